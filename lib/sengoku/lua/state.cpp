#include "sengoku/lua/state.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <lua.hpp>
#include <new>
#include <stdexcept>

#include "sengoku/lua/shipped.hpp"

namespace sengoku {
namespace {

/// A coroutine has a hook of its own, which another thread cannot find, so it is always set.
constexpr int instructions_between_looks = 10'000;

/// No hook runs inside a library function or a finalizer.
constexpr Seconds beyond_reach = 3;

const Module& shipped_module(const std::string& file) {
  static std::mutex mutex;
  static std::map<std::string, Module> modules;
  const std::scoped_lock lock(mutex);
  Module& module = modules[file];
  if (module.file.empty()) {
    module.file = "(sengoku)/" + file;
    module.source.text = shipped_lua(file);
  }
  return module;
}

int append(lua_State* /*lua*/, const void* bytes, std::size_t size, void* text) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  return 0;
}

}  // namespace

State::State(const Modules& modules, LuaLimits limits)
    : modules_(modules),
      limits_(limits),
      ceiling_(limits.megabytes << 20),
      lua_(lua_newstate(allocate, this)),
      watch_(limits.stall, [this](Seconds late) { overdue(late); }) {
  if (lua_ == nullptr) throw std::bad_alloc();
  lua_gc(lua_, LUA_GCSTOP);
  open_libraries();
  const std::array<luaL_Reg, 4> platform{{{"find", find},
                                          {"stopped",
                                           [](lua_State* lua) {
                                             lua_pushboolean(lua, of(lua).stop_ != Stop::no ? 1 : 0);
                                             return 1;
                                           }},
                                          {"progress",
                                           [](lua_State* lua) {
                                             of(lua).watch_.work();
                                             return 0;
                                           }},
                                          {nullptr, nullptr}}};
  push_shipped("host/sandbox.lua");
  lua_newtable(lua_);
  luaL_setfuncs(lua_, platform.data(), 0);
  lua_call(lua_, 1, 1);
  lua_getfield(lua_, sandbox, "report");
  lua_getfield(lua_, sandbox, "blame");
  lua_gc(lua_, LUA_GCRESTART);
}

void State::open_libraries() {
  const std::array<luaL_Reg, 7> libraries{{{LUA_GNAME, luaopen_base},
                                           {LUA_STRLIBNAME, luaopen_string},
                                           {LUA_TABLIBNAME, luaopen_table},
                                           {LUA_MATHLIBNAME, luaopen_math},
                                           {LUA_UTF8LIBNAME, luaopen_utf8},
                                           {LUA_DBLIBNAME, luaopen_debug},
                                           {LUA_COLIBNAME, luaopen_coroutine}}};
  for (const luaL_Reg& library : libraries) luaL_requiref(lua_, library.name, library.func, 1);
  for (const char* maker : {"create", "wrap"}) {
    lua_getfield(lua_, -1, maker);
    lua_pushcclosure(lua_, make_coroutine, 1);
    lua_setfield(lua_, -2, maker);
  }
  lua_settop(lua_, 0);
}

void State::push_shipped(const std::string& file) {
  if (!load(lua_, shipped_module(file))) throw std::logic_error(lua_tostring(lua_, -1));
  lua_call(lua_, 0, 1);
}

bool State::call(int arguments, int results) {
  running_ = true;
  watch_.work();
  const bool returned = lua_pcall(lua_, arguments, results, blame) == LUA_OK;
  watch_.rest();
  running_ = false;
  if (returned && stop_ == Stop::no) return true;
  // `blame` keeps the first fault, but is not called when memory is refused, and can itself fail.
  lua_sethook(lua_, nullptr, 0, 0);
  lua_pushvalue(lua_, blame);
  if (stop_ == Stop::no) {
    lua_pushliteral(lua_, "an error was raised that cannot be shown");
  } else {
    push_limit(lua_);
  }
  lua_pcall(lua_, 1, 0, 0);
  return false;
}

State& State::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<State*>(self);
}

void* State::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  State& state = *static_cast<State*>(self);
  if (size > 0 && state.arena_.held() + size > state.ceiling_ && state.running_) [[unlikely]] {
    state.stop(Stop::memory);
    // A little more is allowed, so that the hook can say where it was.
    if (state.arena_.held() + size > state.ceiling_ + state.ceiling_ / 8) return nullptr;
  }
  if (state.stop_.load(std::memory_order_relaxed) == Stop::no)
    return state.arena_.resize(block, old_size, size);
  const std::scoped_lock lock(state.stopping_);
  return state.arena_.resize(block, old_size, size);
}

/// Pushes the chunk, or else a message.
bool State::load(lua_State* lua, const Module& module) {
  std::unique_lock lock(module.mutex);
  if (!module.bytecode.empty()) {
    lock.unlock();
    return luaL_loadbufferx(lua, module.bytecode.data(), module.bytecode.size(), "", "b") == LUA_OK;
  }
  const std::string& text = module.source.text;
  if (luaL_loadbufferx(lua, text.data(), text.size(), ("@" + module.file).c_str(), "t") != LUA_OK)
    return false;
  lua_dump(lua, append, &module.bytecode, 0);
  return true;
}

/// The sandbox's `platform.find`, with the globals for the chunk as a second argument.
int State::find(lua_State* lua) {
  std::size_t length = 0;
  const char* name = luaL_checklstring(lua, 1, &length);
  const Module& module = of(lua).modules_.find(std::string(name, length));
  if (module.file.empty()) {
    lua_pushnil(lua);
  } else if (load(lua, module)) {
    lua_pushvalue(lua, 2);
    lua_setupvalue(lua, -2, 1);
  } else {
    // The sandbox compiles it again, and reports the error.
    lua_pushlstring(lua, module.source.text.data(), module.source.text.size());
  }
  lua_pushstring(lua, (module.file.empty() ? module.problem : module.file).c_str());
  return 2;
}

/// Around `coroutine.create` or `coroutine.wrap`.
int State::make_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_settop(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, 1, 1);
  if (lua_isfunction(lua, 1)) lua_getupvalue(lua, 1, 1);
  lua_sethook(lua_tothread(lua, -1), hook, LUA_MASKCOUNT, instructions_between_looks);
  lua_settop(lua, 1);
  return 1;
}

/// Past a limit every instruction fails, so no `pcall` can carry on.
void State::hook(lua_State* lua, lua_Debug* /*where*/) {
  if (of(lua).stop_ == Stop::no) return;
  lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
  of(lua).push_limit(lua);
  lua_error(lua);
}

void State::push_limit(lua_State* lua) const {
  std::array<char, 100> text{};
  if (stop_ == Stop::time) {
    fmt::format_to(text.data(), "the Lua ran for the limit of {} s without returning", limits_.stall);
  } else {
    fmt::format_to(text.data(), "the Lua used more than the limit of {} MB", limits_.megabytes);
  }
  lua_pushstring(lua, text.data());
}

void State::stop(Stop why) {
  const std::scoped_lock lock(stopping_);
  Stop none = Stop::no;
  // The watchdog waits a round before it sets the hook, so that the allocator has seen the need to lock.
  if (stop_.compare_exchange_strong(none, why) == (why == Stop::memory))
    lua_sethook(lua_, hook, LUA_MASKCOUNT, 1);
}

void State::overdue(Seconds late) {
  stop(Stop::time);
  if (late < beyond_reach) return;
  fmt::print(stderr,
             "{}: error: the Lua ran past the limit of {} s inside a library function or a finalizer\n"
             "help: look for a string pattern that backtracks\n",
             modules_.entry().source.name, limits_.stall);
  std::fflush(stdout);
  std::_Exit(2);
}

}  // namespace sengoku
