#include "sengoku/lua/stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// Beyond the digits that anyone types.
bool differ(double a, double b) { return std::abs(a - b) > 1e-6; }

std::string section_text(const Stage& stage, std::size_t index) {
  if (index >= stage.sections.size()) return "absent";
  const Section& section = stage.sections[index];
  return fmt::format("{} for {} beats", in_quotes(section.name), number_text(section.end - section.start));
}

void disagree(GameFile& game, const Stage& stage, std::string message, std::string help) {
  game.disagreements.push_back({.check = "stage-disagrees",
                                .message = std::move(message),
                                .help = std::move(help),
                                .position = stage.position,
                                .place = Locator(game.source).at(stage.position)});
}

void compare(const Stage& written, const Stage& real, GameFile& game) {
  const auto tell = [&](const std::string& what, const std::string& here, const std::string& there) {
    disagree(
        game, written,
        fmt::format("{} of stage {} is {} here, and {} in the game", what, in_quotes(real.id), here, there),
        "the game's is used; correct whichever is wrong, or run `sengoku learn` again if it wrote this");
  };
  if (written.grid.bpm != 0 && differ(written.grid.bpm, real.grid.bpm))
    tell("the bpm", number_text(written.grid.bpm), number_text(real.grid.bpm));
  if (written.states_offset && differ(written.grid.offset, real.grid.offset))
    tell("the offsetSeconds", number_text(written.grid.offset), number_text(real.grid.offset));
  if (written.sections.empty() || real.sections.empty()) return;
  const auto same = [](const Section& a, const Section& b) {
    return a.name == b.name && !differ(a.end, b.end);
  };
  const auto [ours, theirs] = std::ranges::mismatch(written.sections, real.sections, same);
  if (ours == written.sections.end() && theirs == real.sections.end()) return;
  const auto index = static_cast<std::size_t>(ours - written.sections.begin());
  tell(fmt::format("section {}", index + 1), section_text(written, index), section_text(real, index));
}

}  // namespace

void merge_stages(std::optional<std::vector<Stage>> listed, GameFile& game) {
  if (!listed) {
    for (Stage& stage : game.stages) {
      if (stage.grid.bpm == 0)
        throw Error(game.source, stage.position, R"(a stage needs "bpm", as the driver has no `stages`)");
      stage.from_game = true;
    }
    return;
  }
  std::vector<Stage> merged;
  std::vector<std::string_view> ids;
  for (const Stage& real : *listed) {
    ids.push_back(real.id);
    const Stage* written = find_stage(game.stages, real.id);
    if (written != nullptr) compare(*written, real, game);
    Stage& stage = merged.emplace_back(written != nullptr ? *written : Stage{.id = real.id});
    stage.from_game = true;
    stage.grid = real.grid;
    if (!real.sections.empty()) stage.sections = real.sections;
    for (Section& section : stage.sections) section.position = stage.position;
    stage.track_from_game = stage.track.empty() && !real.track.empty();
    if (stage.track_from_game) stage.track = real.track;
  }
  for (const Stage& written : game.stages) {
    if (find_stage(*listed, written.id) != nullptr) continue;
    disagree(game, written, fmt::format("the game has no stage {}", in_quotes(written.id)),
             suggest(written.id, ids));
    if (written.grid.bpm != 0) merged.push_back(written);
  }
  game.stages = std::move(merged);
}

}  // namespace sengoku
