// The work of `validate` on one file.
#pragma once

#include <set>

#include <set>
#include <string>
#include <vector>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

struct ValidateRequest {
  PlayOptions options;  ///< The stage and the difficulty.
  bool audio = true;
};

/// One report for a chart of ours, and one for each difficulty of an editor's file.
std::vector<ChartReport> validate_file(Workspace& workspace, const std::string& file,
                                       const ValidateRequest& request = {});

/// The same, for text that is already read.
std::vector<ChartReport> validate_source(Workspace& workspace, const Source& source,
                                         const std::shared_ptr<const GameFile>& game,
                                         const ValidateRequest& request = {});

/// Writes logs that starve their charts' pools into one folder, each under a name of its own.
class Witnesses {
public:
  Witnesses(Workspace& workspace, std::string folder, std::string stage)
      : workspace_(workspace), folder_(std::move(folder)), stage_(std::move(stage)) {}

  /// Returns the log's path; empty if the chart's pools cannot starve.
  std::string write_for(const ChartReport& report);

private:
  Workspace& workspace_;
  std::string folder_;
  std::string stage_;
  std::set<std::string> names_;
};

}  // namespace sengoku
