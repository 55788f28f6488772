// The work of `import`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sengoku/formats/editor.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

/// One difficulty, ready to be written as a chart.
struct Import {
  std::string out;  ///< "-" for standard output, where a chart cannot record the way to its source.
  LoadedSong song;
  std::string text;
  bool is_tied = false;            ///< To a stage.
  std::optional<Finding> refusal;  ///< Instead of the rest.
};

/// Everything throws `Error` for a file that cannot be used. Nothing is written.
class Importer {
public:
  /// Of the options, only the stage and the difficulty matter.
  Importer(Workspace& workspace, PlayOptions options) : workspace_(workspace), options_(std::move(options)) {}

  /// The file's only difficulty, or the one that is named.
  Import one(const std::string& file, const std::string& out);

  /// Every difficulty, or the one that is named, each as `folder`/NAME-DIFFICULTY.chart.json.
  std::vector<Import> all(const std::string& file, const std::string& folder);

  /// A chart from its source again, if it is stale. One that was edited by hand is refused, unless forced.
  std::optional<Import> again(const Chart& chart, const Source& saved);

  /// A stage with a section for each of the file's labels.
  Stage stage_from_labels(const std::string& file);

private:
  Source read(const std::string& file);
  std::shared_ptr<const GameFile> game_for(const std::string& file, const std::string& out);
  Import make(const Source& source, const Difficulty& difficulty, const std::string& recorded_as,
              const std::string& stage, const std::string& out);

  Workspace& workspace_;
  PlayOptions options_;
  std::set<std::string> names_;  ///< That `all` has given.
};

}  // namespace sengoku
