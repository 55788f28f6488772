// The work of `test` on one log, and on a suite's goldens.
#pragma once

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
  MutationRun* mutation = nullptr;  ///< Given each log that matches its golden.
};

class Suite {
public:
  Suite(Workspace& workspace, std::span<const std::string> paths, TestRequest request);

  /// Two that would share a golden are failures.
  const std::vector<Found>& logs() const { return logs_; }

  /// Safe to call from several threads.
  TestReport test(const Found& log);

  /// A report for each golden that has no log.
  std::vector<TestReport> orphans() const;

private:
  void run(TestReport& report);
  Severity warning() const { return request_.strict ? Severity::error : Severity::warning; }

  Workspace& workspace_;
  TestRequest request_;
  std::vector<Found> logs_;
  std::vector<std::string> orphans_;
  Cache<std::string> settings_texts_;
};

}  // namespace sengoku
