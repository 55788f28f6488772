#include "sengoku/lua/interpreter.hpp"

#include <fmt/format.h>

#include <cmath>
#include <lua.hpp>
#include <set>

#include "sengoku/lua/report.hpp"
#include "sengoku/lua/shipped.hpp"
#include "sengoku/system/process.hpp"

namespace sengoku {
namespace {

/// After this many, the rest of a project's duels would only each wait for the limit in turn.
constexpr int most_timeouts = 2;

/// Another program cannot be watched frame by frame, so it gets one deadline for the whole job.
constexpr Seconds standalone_frame = 0.0002;

void set_numbers(lua_State* lua, const char* key, const std::vector<double>& numbers) {
  lua_createtable(lua, static_cast<int>(numbers.size()), 0);
  lua_Integer index = 0;
  for (const double number : numbers) {
    std::isnan(number) ? lua_pushboolean(lua, 0) : lua_pushnumber(lua, number);
    lua_rawseti(lua, -2, ++index);
  }
  lua_setfield(lua, -2, key);
}

/// A long string, whose brackets the text does not have.
std::string quoted_lua(const std::string& text) {
  std::string level = "=";
  while ((text + "]").find("]" + level + "]") != std::string::npos) level += level;
  return fmt::format(" [{0}[\n{1}]{0}] ", level, text);
}

/// Each with a point, so that Lua 5.4 reads a float as the embedded one is given.
std::string numbers_lua(const std::vector<double>& numbers) {
  std::string text = "'";
  for (const double number : numbers) {
    if (std::isnan(number)) {
      text += "none ";
    } else {
      fmt::format_to(std::back_inserter(text), "{:#} ", number);
    }
  }
  return text + "'";
}

std::string chunk_for(const Job& job, const std::map<std::string, const Module*>& modules) {
  const auto shipped = [](const char* file) {
    return fmt::format("(function()\n{}end)()", shipped_lua(file));
  };
  std::string chunk = fmt::format("local run = {}\nrun({}, {}, {{\n", shipped("host/standalone.lua"),
                                  shipped("host/sandbox.lua"), shipped("host/job.lua"));
  for (const auto& [name, module] : modules) {
    const bool found = !module->file.empty();
    chunk += fmt::format("[{}] = {{text = {}, about = {}}},\n", quoted_lua(name),
                         found ? quoted_lua(module->source.text) : "nil",
                         quoted_lua(found ? module->file : module->problem));
  }
  return chunk + fmt::format(
                     "}}, {{call = '{}', stage = {}, now = {:#}, calibration = {:#},\n"
                     "notes = {}, frames = {}, inputs = {}}})\n",
                     job.call, quoted_lua(job.stage), job.now, job.calibration, numbers_lua(job.notes),
                     numbers_lua(job.frames), numbers_lua(job.inputs));
}

/// Looks up what the modules plainly require. A name that this misses costs one more run of the program.
void find_required(const Modules& modules, const Module& module, std::set<std::string>& seen) {
  constexpr std::string_view word = "require";
  const std::string& text = module.source.text;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    const std::size_t open = text.find_first_not_of(" \t(,", at + word.size());
    if (open == std::string::npos || (text[open] != '"' && text[open] != '\'')) continue;
    const std::string name = text.substr(open + 1, text.find_first_of("\"'\n", open + 1) - open - 1);
    if (seen.insert(name).second) find_required(modules, modules.find(name), seen);
  }
}

/// Puts the report that a program printed in place of the state's own.
bool take_report(State& state, std::string_view output) {
  constexpr std::string_view mark = "\nsengoku reports ";
  const std::size_t start = output.rfind(mark);
  if (start == std::string::npos) return false;
  const std::string_view report = output.substr(start + mark.size());
  const std::string text =
      fmt::format("local unfit = function() end return {}", report.substr(0, report.find('\n')));
  lua_State* lua = state.lua();
  if (luaL_loadbufferx(lua, text.data(), text.size(), "=report", "t") != LUA_OK) return false;
  lua_newtable(lua);
  lua_setupvalue(lua, -2, 1);
  if (!state.call(0, 1) || !lua_istable(lua, -1)) return false;
  lua_replace(lua, State::report);
  return true;
}

}  // namespace

Interpreter::Interpreter(std::shared_ptr<const Modules> modules, std::string program, LuaLimits limits)
    : modules_(std::move(modules)), program_(std::move(program)), limits_(limits) {
  std::set<std::string> seen;
  if (!program_.empty()) find_required(*modules_, modules_->entry(), seen);
}

std::unique_ptr<State> Interpreter::run(const Job& job) const {
  if (timeouts_ >= most_timeouts)
    throw Error(modules_->entry().source.name,
                "not run, since the Lua has already passed its time limit twice");
  LuaLimits limits = limits_;
  // A game keeps a few tables for each note, and the host a time for each frame.
  limits.megabytes += job.notes.size() / 3000 + job.frames.size() / 40'000;
  auto state = std::make_unique<State>(*modules_, limits);
  program_.empty() ? run_embedded(*state, job) : run_standalone(*state, job, limits);
  return state;
}

void Interpreter::run_embedded(State& state, const Job& job) const {
  lua_State* lua = state.lua();
  state.push_shipped("host/job.lua");
  lua_pushvalue(lua, State::sandbox);
  lua_newtable(lua);
  set_member(lua, "call", job.call);
  set_member(lua, "stage", job.stage);
  set_member(lua, "now", job.now);
  set_member(lua, "calibration", job.calibration);
  set_numbers(lua, "notes", job.notes);
  set_numbers(lua, "frames", job.frames);
  set_numbers(lua, "inputs", job.inputs);
  state.exempt_memory();
  state.call(2, 0);
  if (state.ran_out_of_time()) ++timeouts_;
}

void Interpreter::run_standalone(State& state, const Job& job, LuaLimits limits) const {
  const std::string& driver = modules_->entry().source.name;
  const ProcessLimits allowed{
      .time = 2 * limits.stall + std::floor(standalone_frame * static_cast<double>(job.frames.size()) / 2),
      .bytes = 4 * limits.megabytes << 20};
  lua_State* lua = state.lua();
  for (;;) {
    const std::map<std::string, const Module*> carried = modules_->known();
    const ProcessRun run = run_script(program_, chunk_for(job, carried), allowed);
    if (run.timed_out) {
      ++timeouts_;
      throw Error(driver,
                  fmt::format("{} was stopped at the limit of {} s", in_quotes(program_), allowed.time),
                  "look for a loop that never ends");
    }
    if (!take_report(state, run.output)) {
      throw Error(
          {.message = fmt::format("{} gave no results, and {}", in_quotes(program_), run.ending),
           .details = {"printed: " + run.output.substr(0, std::min<std::size_t>(run.output.find('\n'), 300))},
           .help = "--lua needs an interpreter that runs the file given as its argument",
           .place = {.file = driver}});
    }
    if (!has_member(lua, State::report, "wanted")) break;
    const std::string wanted = text_member(lua, State::report, "wanted");
    if (carried.contains(wanted)) throw Error(driver, fmt::format("cannot require {}", in_quotes(wanted)));
    std::set<std::string> seen;
    find_required(*modules_, modules_->find(wanted), seen);
  }
  lua_pushstring(lua, program_.c_str());
  lua_setfield(lua, State::report, "program");
}

}  // namespace sengoku
