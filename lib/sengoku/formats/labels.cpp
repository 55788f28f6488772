#include "sengoku/formats/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

/// Labels lie on 1/48 beats, and the difference of two doubles need not.
std::string length_json(const Section& section) {
  constexpr std::int64_t ticks = 48;
  return json_beat(Fraction{nearest_whole((section.end - section.start) * ticks), ticks}.value());
}

}  // namespace

void add_sections(Stage& stage, std::span<const Label> labels, Beats shift, Beats last_note) {
  const Beats last_label = labels.empty() ? 0 : labels.back().beat + shift;
  const Beats end = (std::floor(std::max({0.0, last_note, last_label}) / beats_per_bar) + 1) * beats_per_bar;
  std::string name = "intro";
  const auto close_at = [&](Beats beat) {
    if (const Beats start = stage.length().value_or(0); exceeds(beat, start))
      stage.add_section(name, beat - start);
  };
  for (const Label& label : labels) {
    close_at(label.beat + shift);
    name = label.name;
  }
  close_at(end);
}

std::string stage_json(const Stage& stage) {
  std::string json = fmt::format(R"({{"id": {}, "bpm": {}, "offsetSeconds": {},)", json_string(stage.id),
                                 number_text(stage.grid.bpm), number_text(stage.grid.offset));
  if (!stage.track.empty()) json += fmt::format(R"( "track": {},)", json_string(stage.track));
  json += R"( "sections": [)";
  for (const Section& section : stage.sections) {
    json += json.back() == '[' ? "\n  " : ",\n  ";
    json += fmt::format(R"({{"name": {}, "beats": {}}})", json_string(section.name), length_json(section));
  }
  return json + "\n]}\n";
}

}  // namespace sengoku
