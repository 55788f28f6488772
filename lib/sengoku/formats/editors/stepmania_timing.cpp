#include "sengoku/formats/editors/stepmania_timing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sengoku/base/limits.hpp"

namespace sengoku::editors {
namespace {

using Kind = TimingChange::Kind;
using Entry = TimingChange;

/// Of a tag that is given twice, the last counts.
Slice list_of(std::span<const Tag> tags, std::string_view name, std::string_view alias = {}) {
  Slice list;
  for (const Tag& tag : tags) {
    if (tag.name.is(name) || (!alias.empty() && tag.name.is(alias))) list = tag.value;
  }
  return list;
}

/// Sorts by beat. Of several on one beat, keeps the last.
template <class T>
void keep_last_on_each_beat(std::vector<T>& entries) {
  std::ranges::reverse(entries);
  std::ranges::stable_sort(entries, {}, &T::beat);
  const auto same_beat = [](const T& a, const T& b) { return a.beat == b.beat; };
  entries.erase(std::unique(entries.begin(), entries.end(), same_beat), entries.end());
}

/// A list's `beat=value` entries, by beat, without those of value 0. Throws the refusal of one that is
/// malformed.
std::vector<Entry> read_entries(Slice list, std::string_view name, Kind kind) {
  std::vector<Entry> entries;
  while (!list.empty()) {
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
    // What is past the last beat that a note can have moves none.
    if (*value != 0 && *beat <= limits::beat)
      entries.push_back(
          {.beat = on_a_tick(*beat), .kind = kind, .value = *value, .position = entry.position});
  }
  keep_last_on_each_beat(entries);
  return entries;
}

/// Takes off the tempo that is in force at beat 0, and any that ended before then.
Entry take_first_tempo(std::vector<Entry>& tempos, Position owner) {
  if (tempos.empty()) {
    throw Error({.message = "the chart has no tempo",
                 .help = "add one, such as #BPMS:0=150; a .ssc chart with any timing tag of its own, even "
                         "#OFFSET, needs its own #BPMS",
                 .position = owner});
  }
  const auto later = std::max(tempos.begin() + 1, std::ranges::upper_bound(tempos, 0.0, {}, &Entry::beat));
  const Entry first = *std::prev(later);
  tempos.erase(tempos.begin(), later);
  return first;
}

void add_warps(std::vector<Entry>& changes, std::span<const Entry> warps, std::span<const Entry> stops,
               Dialect dialect) {
  for (Entry warp : warps) {
    if (dialect == Dialect::early_ssc && warp.value > warp.beat) warp.value -= warp.beat;
    const Beats end = on_a_tick(warp.beat + std::min(warp.value, limits::beat));
    if (warp.beat < 0 || end <= warp.beat) continue;
    if (std::ranges::binary_search(stops, warp.beat, {}, &Entry::beat)) warp.kind = Kind::warp_after_pause;
    changes.push_back(warp);
    changes.push_back({.beat = end, .kind = Kind::warp_end, .value = warp.value, .position = warp.position});
  }
}

Timeline read_timeline(std::span<const Tag> tags, Dialect dialect, Position owner) {
  const bool is_sm = dialect == Dialect::sm;
  std::vector<Entry> changes = read_entries(list_of(tags, "BPMS"), "BPMS", Kind::tempo);
  std::vector<Entry> stops =
      read_entries(list_of(tags, "STOPS", is_sm ? "FREEZES" : ""), "STOPS", Kind::stop);
  std::vector<Entry> delays = read_entries(list_of(tags, "DELAYS"), "DELAYS", Kind::delay);
  const auto is_negative = [](const Entry& entry) { return entry.beat < 0 || entry.value < 0; };
  std::erase_if(delays, is_negative);
  if (is_sm) {
    // A stop before beat 0 moves the whole chart, as a delay on beat 0 does.
    for (Entry& stop : stops) {
      if (stop.beat < 0) stop = {.kind = Kind::delay, .value = stop.value, .position = stop.position};
    }
  } else {
    std::erase_if(changes, [](const Entry& tempo) { return tempo.value < 0; });
    std::erase_if(stops, is_negative);
  }
  const Entry first = take_first_tempo(changes, owner);
  changes.insert(changes.end(), stops.begin(), stops.end());
  changes.insert(changes.end(), delays.begin(), delays.end());
  if (!is_sm) add_warps(changes, read_entries(list_of(tags, "WARPS"), "WARPS", Kind::warp), stops, dialect);
  return {first, std::move(changes)};
}

/// Labels move no note, so one that is malformed is passed over.
std::shared_ptr<const std::vector<Label>> read_labels(Slice list) {
  std::vector<Label> labels;
  while (!list.empty()) {
    Slice entry = list.take_until(',');
    const std::optional<double> beat = entry.take_until('=').number();
    if (beat && std::abs(*beat) <= limits::beat && !entry.trimmed().empty())
      labels.push_back({.beat = on_a_tick(*beat), .name = plain_text(entry)});
  }
  keep_last_on_each_beat(labels);
  return labels.empty() ? nullptr : std::make_shared<const std::vector<Label>>(std::move(labels));
}

std::vector<Region> fake_regions(const std::vector<Entry>& entries) {
  std::vector<Region> regions;
  for (const Entry& entry : entries) {
    const Region region{.start = entry.beat, .end = on_a_tick(entry.beat + on_a_tick(entry.value))};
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

Timing read_timing(std::span<const Tag> tags, Dialect dialect, Position owner) {
  try {
    const Slice fakes = dialect != Dialect::sm ? list_of(tags, "FAKES") : Slice();
    return {.timeline = read_timeline(tags, dialect, owner),
            .fakes = fake_regions(read_entries(fakes, "FAKES", {})),
            .labels = read_labels(list_of(tags, "LABELS"))};
  } catch (const Error& refusal) {
    return {.refusal = refusal.finding()};
  }
}

}  // namespace sengoku::editors
