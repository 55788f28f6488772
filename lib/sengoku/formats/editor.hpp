// Charts from the editors that authors use: StepMania's .sm and .ssc, and osu!mania's .osu.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/source.hpp"
#include "sengoku/game/chart.hpp"

namespace sengoku {

/// A name that the author gave to the music from that beat on.
struct Label {
  Beats beat = 0;
  std::string name;
};

/// One four-lane chart of an editor's file. Its texts keep the file's bytes, in whatever encoding.
struct Difficulty {
  int number = 0;  ///< From 1, in file order.
  std::string name;
  Chart chart;                     ///< With a `bpm` and an `offset`; without notes if it is refused.
  std::optional<Finding> refusal;  ///< Why it cannot be imported.
  std::vector<Finding> remarks;    ///< What was left out or changed: one warning a kind, at its first case.
  std::shared_ptr<const std::vector<Label>> labels;  ///< By beat. Null if there are none.
};

/// By the name's ending, in any letter case.
bool is_editor_file(std::string_view name);
void require_editor_file(const std::string& name);

/// At least one. Throws `Error` if the file as a whole cannot be used.
std::vector<Difficulty> parse_editor_file(const Source& source);

/// By number, else by name in any letter case; with neither, the only one. Otherwise throws an `Error` that
/// lists them. The result may have a refusal.
const Difficulty& choose_difficulty(const std::vector<Difficulty>& difficulties, const std::string& file,
                                    std::string_view name_or_number);

}  // namespace sengoku
