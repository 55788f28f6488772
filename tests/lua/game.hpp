// A project with Lua in it, run inside the test.
#pragma once

#include <cstdlib>
#include <iostream>

#include "sengoku/lua/driver.hpp"
#include "sengoku/lua/interpreter.hpp"
#include "sengoku/project/files.hpp"
#include "support/refusal.hpp"
#include "support/sandbox.hpp"

namespace sengoku::testing {

/// Debian has no Luau, so its tests need SENGOKU_TEST_LUAU to name the program.
inline std::string luau() {
  const char* program = std::getenv("SENGOKU_TEST_LUAU");
  if (program == nullptr) std::cout << "SKIPPED: Luau, as SENGOKU_TEST_LUAU is not set\n";
  return program == nullptr ? "" : program;
}

/// The embedded Lua, and each other one.
inline std::vector<std::string> interpreters() {
  std::vector<std::string> programs{"", "lua5.1", "lua5.4", "luajit"};
  if (const std::string program = luau(); !program.empty()) programs.push_back(program);
  return programs;
}

/// "file:line: message", then each further line of the `Error` that the call throws; or "accepted".
inline std::string fault_in(auto&& call) {
  try {
    call();
    return "accepted";
  } catch (const Error& error) {
    const Finding& finding = error.finding();
    return finding.place.file + ":" + std::to_string(finding.place.line) + ": " + finding.message + "\n" +
           joined(finding.details, "\n") + "\n" + finding.help + "\n" + finding.note;
  }
}

struct LuaProject : Sandbox {
  std::string program;
  LuaLimits limits;
  std::vector<std::string> paths;

  explicit LuaProject(std::string lua = {}) : program(std::move(lua)) {}

  std::shared_ptr<const Modules> modules(const std::string& entry) const {
    return std::make_shared<const Modules>((*this / "p/sengoku.json").string(), entry, paths, read_file);
  }

  /// A driver that does nothing, but for the code that is given, which is on its second line.
  Driver driver(const std::string& code) const {
    write("p/driver.lua",
          "local d = {begin = function() end, frame = function(now) return now end, "
          "finish = function() return {judgements = {}} end}\n" +
              code + "\nreturn d\n");
    return {"driver.lua", std::make_shared<const Interpreter>(modules("driver.lua"), program, limits)};
  }

  static GameRun play(const Driver& driver) {
    static const std::vector<Frame> frames{{.now = 1}, {.now = 2, .audio = 0.5}, {.now = 3, .audio = 1.5}};
    return driver.play({.stage = "one", .frames = frames, .name = "a.replay.json"});
  }

  /// The text that the body of a function returns, at the end of a duel.
  std::string says(const std::string& body) const {
    const GameRun run =
        play(driver("d.finish = function() return {judgements = {}, said = tostring((function() " + body +
                    " end)())} end"));
    return value_text(run.record.figures.at(0).value);
  }

  std::string fault(const std::string& code) const {
    return fault_in([&] { play(driver(code)); });
  }
};

}  // namespace sengoku::testing
