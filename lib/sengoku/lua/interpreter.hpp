// Runs a driver's jobs, on the embedded Lua or under another program. Both run `host/job.lua`.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "sengoku/lua/state.hpp"

namespace sengoku {

/// As `host/job.lua` takes it, with NaN for `false`.
struct Job {
  std::string call;
  std::string stage;
  Seconds now = 0;
  Seconds calibration = 0;
  std::vector<double> notes;
  std::vector<double> frames;
  std::vector<double> inputs;
};

/// Safe to use from several threads.
class Interpreter {
public:
  /// An empty `program` is the embedded Lua.
  Interpreter(std::shared_ptr<const Modules> modules, std::string program, LuaLimits limits = {});

  /// A fresh state, whose report says what came of the job. Throws `Error` if the program gives none.
  std::unique_ptr<State> run(const Job& job) const;

private:
  void run_embedded(State& state, const Job& job) const;
  void run_standalone(State& state, const Job& job, LuaLimits limits) const;

  std::shared_ptr<const Modules> modules_;
  std::string program_;
  LuaLimits limits_;
  mutable std::atomic<int> timeouts_ = 0;
};

}  // namespace sengoku
