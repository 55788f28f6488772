// The work of `validate` on one file, or on one of the game's own charts.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

enum class Fixing { none, preview, in_place };

struct ValidateRequest {
  PlayOptions options;  ///< The stage and the difficulty.
  bool audio = true;
  bool every_finding = false;
  Fixing fixing = Fixing::none;  ///< Only a chart file of ours is ever changed.
};

/// One report for a chart of ours, and one for each difficulty of an editor's file.
std::vector<ChartReport> validate_file(Workspace& workspace, const std::string& file,
                                       const ValidateRequest& request = {});

/// The same, for text that is already read. It changes no file.
std::vector<ChartReport> validate_source(Workspace& workspace, const Source& source,
                                         const std::shared_ptr<const GameFile>& game,
                                         const ValidateRequest& request = {});

/// One report for the notes that the game's driver gives a stage; none if it gives no charts.
std::vector<ChartReport> validate_stage(Workspace& workspace, const std::shared_ptr<const GameFile>& game,
                                        const std::string& stage, const ValidateRequest& request = {});

/// The errors that `validate` finds in a song without its track or its game's Lua.
std::vector<Finding> errors_of(Workspace& workspace, const LoadedSong& song);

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
