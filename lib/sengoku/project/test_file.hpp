// The work of `test` on one log, and on a suite's goldens.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "sengoku/project/files.hpp"
#include "sengoku/project/workspace.hpp"
#include "sengoku/regress/mutation.hpp"
#include "sengoku/regress/test_report.hpp"

namespace sengoku {

struct TestRequest {
  PlayOptions options;  ///< These win over what a golden remembers.
  bool update = false;
  bool strict = false;              ///< Warnings fail.
  MutationRun* mutation = nullptr;  ///< Given each log that matches its golden. No log with a driver is run.
};

class Suite {
public:
  /// Throws `Error` for a request that would bind many goldens to one log's flags.
  Suite(Workspace& workspace, std::span<const std::string> paths, TestRequest request);

  /// Two that would share a golden are failures.
  const std::vector<Found>& logs() const { return logs_; }
  const std::vector<PassedOver>& passed_over() const { return passed_over_; }

  /// Safe to call from several threads.
  TestReport test(const Found& log);

  /// Once the logs are tested: a failure for each golden that has no log, and each game that played none.
  std::vector<TestReport> untested() const;

private:
  class LogTest;

  Workspace& workspace_;
  TestRequest request_;
  std::vector<Found> logs_;
  std::vector<PassedOver> passed_over_;
  std::vector<std::string> orphans_;
  Cache<std::string> settings_texts_;
  Cache<std::string> game_names_;
  std::mutex mutex_;
  std::map<std::string, bool> played_;  ///< For each game file with a driver, whether the game played a log.
};

}  // namespace sengoku
