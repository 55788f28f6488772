#include "sengoku/formats/editors/stepmania_timing.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace sengoku::editors {
namespace {

struct Entry {
  Beats beat = 0;
  double value = 0;
  Position position = 0;
};

/// The `beat=value` entries of every tag with one name, by beat. Throws the refusal of one that is malformed.
std::vector<Entry> read_entries(std::span<const Tag> tags, std::string_view name) {
  std::vector<Entry> entries;
  for (const Tag& tag : tags) {
    for (Slice list = tag.name.is(name) ? tag.value : Slice{}; !list.empty();) {
      const Slice entry = list.take_until(',').trimmed();
      if (entry.empty()) continue;
      Slice rest = entry;
      const std::optional<double> beat = rest.take_until('=').number();
      const std::optional<double> value = rest.number();
      if (!beat || !value) {
        throw Error({.message = fmt::format("#{} has {}, which is not beat=number", name, entry.quoted()),
                     .help = "write entries such as 0=150.5, with a decimal point and never a decimal comma",
                     .position = entry.position});
      }
      entries.push_back({.beat = *beat, .value = *value, .position = entry.position});
    }
  }
  std::ranges::stable_sort(entries, {}, &Entry::beat);
  return entries;
}

Entry only_tempo(std::vector<Entry> tempos, Position owner) {
  std::erase_if(tempos, [](const Entry& tempo) { return tempo.value == 0; });
  std::optional<Entry> first;
  for (std::size_t index = 0; index < tempos.size(); ++index) {
    const Entry& tempo = tempos[index];
    const bool replaced = index + 1 < tempos.size() && tempos[index + 1].beat == tempo.beat;
    if (replaced) continue;
    if (tempo.value < 0)
      throw Error(not_one_tempo(tempo.position, fmt::format("a negative BPM warps at beat {}", tempo.beat)));
    if (!first) first = tempo;
    if (tempo.value != first->value) {
      throw Error(not_one_tempo(tempo.position, fmt::format("it changes from {} to {} BPM at beat {}",
                                                            first->value, tempo.value, tempo.beat)));
    }
  }
  if (first) return *first;
  throw Error({.message = "the chart has no tempo",
               .help = "add one, such as #BPMS:0=150; a .ssc chart with any timing tag of its own, even "
                       "#OFFSET, needs its own #BPMS",
               .position = owner});
}

void check_no_pauses(std::span<const Tag> tags) {
  struct Kind {
    std::string_view tag, noun, unit;
  };
  for (const Kind kind : {Kind{"STOPS", "stop", "s"}, Kind{"FREEZES", "stop", "s"},
                          Kind{"DELAYS", "delay", "s"}, Kind{"WARPS", "warp", "beats"}}) {
    const std::vector<Entry> entries = read_entries(tags, kind.tag);
    if (entries.empty()) continue;
    const Entry& first = entries.front();
    throw Error(not_one_tempo(first.position, fmt::format("it has a {} of {} {} at beat {}", kind.noun,
                                                          first.value, kind.unit, first.beat)));
  }
}

std::vector<Region> fake_regions(const std::vector<Entry>& entries) {
  const auto ticks = [](Beats beats) { return std::nearbyint(beats * ticks_per_beat); };
  std::vector<Region> regions;
  for (const Entry& entry : entries) {
    const Region region{.start = ticks(entry.beat) / ticks_per_beat,
                        .end = (ticks(entry.beat) + ticks(entry.value)) / ticks_per_beat};
    if (regions.empty() || region.end > regions.back().end) regions.push_back(region);
  }
  return regions;
}

}  // namespace

bool Timing::is_fake(Beats beat) const {
  const auto later = std::ranges::upper_bound(fakes, beat, {}, &Region::start);
  return later != fakes.begin() && beat < std::prev(later)->end;
}

bool is_timing_tag(const Tag& tag) {
  constexpr std::array<std::string_view, 13> names{
      "OFFSET", "BPMS",    "STOPS",  "FREEZES", "DELAYS",     "WARPS",         "FAKES",
      "SPEEDS", "SCROLLS", "COMBOS", "LABELS",  "TICKCOUNTS", "TIMESIGNATURES"};
  return std::ranges::any_of(names, [&](std::string_view name) { return tag.name.is(name); });
}

Timing read_timing(std::span<const Tag> tags, Position owner) {
  try {
    const Entry tempo = only_tempo(read_entries(tags, "BPMS"), owner);
    check_no_pauses(tags);
    return {.bpm = tempo.value,
            .bpm_position = tempo.position,
            .fakes = fake_regions(read_entries(tags, "FAKES"))};
  } catch (const Error& refusal) {
    return {.refusal = refusal.finding()};
  }
}

}  // namespace sengoku::editors
