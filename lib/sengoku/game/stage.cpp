#include "sengoku/game/stage.hpp"

#include <algorithm>

namespace sengoku {

void Stage::add_section(std::string name, Beats length, Position where) {
  const Beats start = sections.empty() ? 0 : sections.back().end;
  sections.push_back({.name = std::move(name), .start = start, .end = start + length, .position = where});
}

const Section* Stage::phase_at(Beats beat) const {
  const auto found = std::partition_point(sections.begin(), sections.end(), [beat](const Section& section) {
    return at_least(beat, section.end);
  });
  return found != sections.end() && at_least(beat, found->start) ? &*found : nullptr;
}

std::optional<Beats> Stage::length() const {
  if (sections.empty()) return std::nullopt;
  return sections.back().end;
}

const Stage* find_stage(std::span<const Stage> stages, std::string_view id) {
  const auto found =
      std::find_if(stages.begin(), stages.end(), [id](const Stage& stage) { return stage.id == id; });
  return found == stages.end() ? nullptr : &*found;
}

}  // namespace sengoku
