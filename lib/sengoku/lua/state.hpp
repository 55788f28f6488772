// One embedded Lua, with a project's sandbox in it.
#pragma once

#include <atomic>
#include <mutex>
#include <string_view>

#include "sengoku/lua/arena.hpp"
#include "sengoku/lua/limits.hpp"
#include "sengoku/lua/modules.hpp"
#include "sengoku/lua/watchdog.hpp"

struct lua_Debug;
struct lua_State;

namespace sengoku {

/// Lua raises errors with `longjmp`, so a project's code runs only inside `call`, and a function that Lua
/// calls keeps nothing that needs destroying.
class State {
public:
  /// Where these stay on the stack. `host/sandbox.lua` makes them.
  static constexpr int sandbox = 1;
  static constexpr int report = 2;

  State(const Modules& modules, LuaLimits limits);

  lua_State* lua() const { return lua_; }
  const Modules& modules() const { return modules_; }

  /// Pushes what a file of lib/lua returns.
  void push_shipped(const std::string& file);

  /// As `lua_pcall`, within the limits. False if it failed, and the report then has a `fault`.
  bool call(int arguments, int results);

  /// Counts what is held now as ours and not the project's.
  void exempt_memory() { ceiling_ = arena_.held() + (limits_.megabytes << 20); }

  bool ran_out_of_time() const { return stop_ == Stop::time; }

private:
  enum class Stop { no, time, memory };
  static constexpr int blame = 3;

  static State& of(lua_State* lua);
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static int find(lua_State* lua);
  static int make_coroutine(lua_State* lua);
  static void hook(lua_State* lua, lua_Debug* where);

  void open_libraries();
  static bool load(lua_State* lua, const Module& module);
  void stop(Stop why);
  void overdue(Seconds late);
  void push_limit(lua_State* lua) const;

  const Modules& modules_;
  LuaLimits limits_;
  Arena arena_;
  std::size_t ceiling_;
  bool running_ = false;
  std::atomic<Stop> stop_ = Stop::no;
  std::mutex stopping_;  ///< Another thread sets the hook, and walks the calls to do it: none may be freed.
  lua_State* lua_;
  Watch watch_;
};

}  // namespace sengoku
