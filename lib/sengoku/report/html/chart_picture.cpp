#include "sengoku/report/html/chart_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {
namespace {

constexpr Beats stave_length = 4 * beats_per_bar;
constexpr Beats too_close_to_see = stave_length / 400;
constexpr Beats onset_column = 1.0 / 12;
constexpr std::size_t most_marks = 32;

// In pixels, upward.
constexpr double lane_height = 13;
constexpr double half_a_note = 4.5;
constexpr double lanes_height = lane_count * lane_height;
constexpr double label_height = 19;
constexpr double onsets_height = 20;

double middle_of(Lane lane) { return lanes_height - (lane - 0.5) * lane_height; }

/// Each section starts a new one.
struct Stave {
  Extent beats;
  const Section* section = nullptr;
  std::vector<Listed*> findings;
};

Stave stave_at(const Stage& stage, Beats beat) {
  const Section* section = stage.phase_at(beat);
  const Beats origin = section != nullptr ? section->start : beat < 0 ? 0 : stage.length().value_or(0);
  const Beats start = origin + std::floor((beat - origin + instant) / stave_length) * stave_length;
  return {.beats = {start, std::min(start + stave_length, section != nullptr ? section->end : never)},
          .section = section};
}

/// The staves that have something on them, by their first beats.
class Staves {
public:
  Staves(const Stage& stage, std::size_t room) : stage_(stage), room_(room) {}

  /// Null if it is a new one, and there is no room for it.
  Stave* at(Beats beat) {
    const Stave stave = stave_at(stage_, beat);
    if (all_.size() < room_ || all_.contains(stave.beats.low))
      return &all_.try_emplace(stave.beats.low, stave).first->second;
    cut_short_ = true;
    return nullptr;
  }

  void cover(std::span<const Note> notes) {
    Beats covered = -never;
    for (const Note& note : notes) {
      for (Beats beat = std::max(note.beat, covered);
           beat == note.beat || exceeds(note.beat + note.length, beat); beat = covered) {
        const Stave* stave = at(beat);
        if (stave == nullptr) return;
        covered = std::max(stave->beats.high, std::nextafter(beat, never));
      }
    }
  }

  const std::map<Beats, Stave>& all() const { return all_; }
  bool cut_short() const { return cut_short_; }

private:
  const Stage& stage_;
  std::size_t room_;
  std::map<Beats, Stave> all_;
  bool cut_short_ = false;
};

/// Draws the notes of one stave after another.
class NoteWriter {
public:
  explicit NoteWriter(std::span<const Note> notes) : unwritten_(notes) {}

  void write(Plot& plot, Extent beats) {
    while (!unwritten_.empty() && exceeds(beats.low, unwritten_.front().beat)) take();
    for (const Lane lane : lanes) add_tail(lane, beats.low, beats);
    PerLane<Beats> last{-never, -never, -never, -never};
    std::array<std::vector<Stroke>, 2> heads;
    while (!unwritten_.empty() && exceeds(beats.high, unwritten_.front().beat)) {
      const Note& note = take();
      if (note.beat - last[note.lane - 1] < too_close_to_see) continue;
      last[note.lane - 1] = note.beat;
      const double middle = middle_of(note.lane);
      heads[note.length > 0 ? 1 : 0].push_back(
          {{note.beat, middle - half_a_note}, {note.beat, middle + half_a_note}});
      if (note.length > 0) add_tail(note.lane, note.beat, beats);
    }
    plot.strokes("tail violet", std::exchange(tails_, {}));
    plot.strokes("note teal", heads[0]);
    plot.strokes("note violet", heads[1]);
  }

private:
  const Note& take() {
    const Note& note = unwritten_.front();
    unwritten_ = unwritten_.subspan(1);
    held_until_[note.lane - 1] = std::max(held_until_[note.lane - 1], note.beat + note.length);
    return note;
  }

  void add_tail(Lane lane, Beats from, Extent beats) {
    const Beats until = std::min(held_until_[lane - 1], beats.high);
    if (until > from) tails_.push_back({{from, middle_of(lane)}, {until, middle_of(lane)}});
  }

  std::span<const Note> unwritten_;
  PerLane<Beats> held_until_{-never, -never, -never, -never};
  std::vector<Stroke> tails_;
};

void rule_stave(Plot& plot, Extent beats) {
  for (const Lane lane : lanes) {
    if (lane % 2 == 1)
      plot.box("band faint", beats, {middle_of(lane) - lane_height / 2, middle_of(lane) + lane_height / 2});
  }
  for (const auto& [look, step] : {std::pair<const char*, Beats>("grid", 1), {"faint", beats_per_bar}}) {
    std::vector<Stroke> lines;
    for (const Beats beat : multiples(beats, step)) lines.push_back({{beat, 0}, {beat, lanes_height}});
    plot.strokes(look, lines);
  }
}

/// They hang below the lanes, each column as long as its strongest.
void draw_onsets(Plot& plot, Extent beats, Grid grid, std::span<const float> strength) {
  const auto step_at = [&](Beats beat) {
    const double step = std::round(grid.beat_to_time(beat) / TrackFacts::strength_step);
    return static_cast<std::size_t>(std::clamp(step, 0.0, static_cast<double>(strength.size())));
  };
  std::vector<Stroke> onsets;
  for (const Beats beat : multiples({beats.low, beats.high - onset_column / 2}, onset_column)) {
    const std::size_t first = step_at(beat - onset_column / 2);
    const std::size_t past = std::min(std::max(step_at(beat + onset_column / 2), first + 1), strength.size());
    if (first == past || grid.beat_to_time(beat + onset_column) < 0) continue;
    const double length =
        std::round((onsets_height - 2) * std::ranges::max(strength.subspan(first, past - first)));
    if (length > 0) onsets.push_back({{beat, -2}, {beat, -2 - length}});
  }
  plot.strokes("onset blue", onsets);
}

void mark(Plot& plot, Listed& listed) {
  const Finding& finding = *listed.finding;
  const bool in_a_lane = finding.lane && *finding.lane >= 1 && *finding.lane <= static_cast<int>(lane_count);
  const double middle = in_a_lane ? middle_of(*finding.lane) : lanes_height / 2;
  const double reach = (in_a_lane ? lane_height : lanes_height) / 2 + 2;
  plot.ring(finding.severity == Severity::error ? "bad" : "doubtful", *finding.beat,
            {middle - reach, middle + reach},
            {.hint = finding.message, .id = listed.mark_id(), .leads_to = listed.id});
  listed.marked = true;
}

std::span<const float> onsets_of(const ChartReport& report) {
  return report.track ? std::span<const float>(report.track->strength) : std::span<const float>();
}

Html draw_stave(const ChartReport& report, const Stave& stave, NoteWriter& notes) {
  const Grid grid = report.song->stage.grid;
  const Beats start = stave.beats.low;
  const Seconds time = grid.beat_to_time(start);
  const std::string label = joined({bar_name(start), "beat " + beat_text(start + 0.0),
                                    report.bound && time >= 0 ? track_time_text(time) : ""},
                                   " · ");
  const Extent up{onsets_of(report).empty() ? 0 : -onsets_height, lanes_height + label_height};
  Plot plot(label, {start, start + stave_length}, up, up.size());
  plot.tag({start, lanes_height + label_height / 2}, label);
  rule_stave(plot, stave.beats);
  draw_onsets(plot, stave.beats, grid, onsets_of(report));
  notes.write(plot, stave.beats);
  // Last first, so that errors cover warnings.
  std::for_each(stave.findings.rbegin(), stave.findings.rend(), [&](Listed* listed) { mark(plot, *listed); });
  return plot.svg();
}

}  // namespace

Html chart_picture(const ChartReport& report, std::span<Listed> findings, std::size_t most_staves) {
  const Song& song = *report.song;
  if (song.notes.empty()) return no_figure("The chart", "it has no notes");
  Staves staves(song.stage, most_staves);
  std::size_t unmarked = 0;
  for (Listed& listed : findings) {
    if (!listed.finding->beat) continue;
    Stave* stave = staves.at(*listed.finding->beat);
    const bool has_room = stave != nullptr && stave->findings.size() < most_marks;
    if (has_room) stave->findings.push_back(&listed);
    unmarked += has_room ? 0 : 1;
  }
  staves.cover(song.chart.notes);

  NoteWriter notes(song.chart.notes);
  Html drawn;
  const Section* section = nullptr;
  for (const auto& [start, stave] : staves.all()) {
    if (std::exchange(section, stave.section) != stave.section)
      drawn += markup("<h4>{}</h4>", section != nullptr ? section->name : "(after)");
    drawn += draw_stave(report, stave, notes);
  }
  Html keys = key("teal", "❙", "tap") + key("violet", "▬", "hold");
  if (!onsets_of(report).empty()) keys += key("blue", "╷", "the track's onsets");
  if (std::ranges::any_of(findings, &Listed::marked))
    keys += key("bad", "◯", "error") + key("doubtful", "◯", "warning");
  const std::string left_out = joined(
      {staves.cut_short()
           ? fmt::format("There is room for {} staves, and those with findings come first.", most_staves)
           : "",
       unmarked > 0 ? fmt::format("Too crowded to mark: {}.", counted(unmarked, "finding")) : ""},
      " ");
  return figure({"The chart", "lane 1 is at the top; rests of four bars are left out", keys},
                markup(R"(<div class="staves">{}</div>)", drawn) + aside(left_out));
}

}  // namespace sengoku::html
