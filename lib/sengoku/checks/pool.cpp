// The pool bound, as one finding for each stretch that can starve.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"
#include "sengoku/checks/pool_bound.hpp"

namespace sengoku::checks {
namespace {

constexpr std::size_t beats_listed = 6;

/// A run of one pool's notes in which it can starve. The numbers are places in `members`.
struct Stretch {
  const std::vector<NoteId>* members = nullptr;
  std::size_t slots = 0;
  std::size_t first = 0;  ///< The first that can find no body.
  std::size_t last = 0;
  std::size_t peak = 0;

  NoteId operator[](std::size_t place) const { return (*members)[place]; }
};

/// Starved notes are one stretch for as long as each arrives while the one before can still be there. A
/// waiver's edge ends one too, so that a waiver hides nothing beyond it.
void find_stretches(const Context& in, const Findings& out, const std::vector<NoteId>& members, int slots,
                    std::vector<Stretch>& into) {
  const PoolBound& bound = *in.bound;
  Seconds until = -never;
  const Waiver* waiver = nullptr;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const NoteId id = members[place];
    if (bound.wanted[id] <= slots) continue;
    const Waiver* before = std::exchange(waiver, out.waiver_at(in.chart.notes[id].beat, in.notes[id].lane));
    if (bound.spans[id].from > until || waiver != before)
      into.push_back({&members, static_cast<std::size_t>(slots), place, place, place});
    Stretch& stretch = into.back();
    stretch.last = place;
    if (bound.wanted[id] > bound.wanted[stretch[stretch.peak]]) stretch.peak = place;
    until = bound.spans[id].until;
  }
}

/// Dropping each note that finds the pool full drops the fewest.
std::string thinning(const Context& in, const Stretch& stretch) {
  std::vector<NoteId> kept;
  std::vector<std::string> beats;
  std::size_t dropped = 0;
  const std::size_t start = stretch.first - stretch.slots;
  for (std::size_t place = start; place <= stretch.last; ++place) {
    const NoteId id = stretch[place];
    const bool full = stretch.slots == 0 ||
                      (kept.size() >= stretch.slots &&
                       in.bound->spans[kept[kept.size() - stretch.slots]].until >= in.bound->spans[id].from);
    if (!full) {
      kept.push_back(id);
    } else if (++dropped <= beats_listed) {
      beats.push_back(beat_text(in.chart.notes[id].beat));
    }
  }
  if (dropped > beats_listed) beats.push_back(fmt::format("{} more", dropped - beats_listed));
  return fmt::format("run `sengoku validate --fix`, or thin beats {} to {} by {}: remove {} {}",
                     beat_text(in.chart.notes[stretch[start]].beat),
                     beat_text(in.chart.notes[stretch[stretch.last]].beat), counted(dropped, "note"),
                     dropped == 1 ? "the one at beat" : "those at beats", listed(beats));
}

/// The least time by which a note arrives after the one whose body it needs has left; negative if it starves.
Seconds slack(const Context& in, const Stretch& stretch, const Settings& settings,
              Interval (*span_of)(const Settings&, const TimedNote&)) {
  Seconds least = never;
  for (std::size_t place = stretch.first; place <= stretch.last; ++place) {
    least = std::min(least, in.bound->spans[stretch[place]].from -
                                span_of(settings, in.notes[stretch[place - stretch.slots]]).until);
  }
  return least;
}

std::string who_starves(const Context& in, const Stretch& stretch) {
  const Settings uncalibrated = calibrated(in.settings, 0);
  if (slack(in, stretch, uncalibrated, flawless_span) <= 0) return "even a flawless player starves it";
  const Seconds spare = slack(in, stretch, uncalibrated, worst_span);
  if (spare <= 0) return "a player who is late or misses starves it, even with no calibration";
  return fmt::format("a player who misses starves it only from a calibration of {:.0f} ms on",
                     std::ceil(to_ms(spare) - 1e-3) + 0.0);
}

Finding describe(const Context& in, const Stretch& stretch, const std::string& assumed) {
  const NoteId peak = stretch[stretch.peak];
  const TimedNote& note = in.notes[peak];
  Finding finding = in.at(
      peak,
      fmt::format("lane {} needs {} at {}; the pool has {}", note.lane,
                  note.hold ? counted(in.bound->wanted[peak], "hold body", "hold bodies")
                            : counted(in.bound->wanted[peak], "tap body", "tap bodies"),
                  in.label(peak), stretch.slots),
      thinning(in, stretch) + in.or_waive("pool-starvation", in.chart.notes[stretch[stretch.first]].beat,
                                          in.chart.notes[stretch[stretch.last]].beat, note.lane));
  finding.details.push_back(who_starves(in, stretch));
  finding.note = assumed;
  const Seconds fitting =
      in.settings.highway.approach + slack(in, stretch, most_calibrated(in.settings), worst_span);
  if (fitting > 0.01) {
    finding.note += fmt::format("{}the notes would fit if the game's approach were {:.2f} s",
                                assumed.empty() ? "" : "; ", std::floor(fitting * 100) / 100);
  }
  return finding;
}

/// The bound rests on what we know of the game, so the game has the last word. Returns whether the finding
/// stands; otherwise it is left as a warning.
bool confirm(const Context& in, const Stretch& stretch, Finding& finding) {
  const auto wanted = static_cast<std::size_t>(in.bound->wanted[stretch[stretch.peak]]);
  const auto notes = std::span(*stretch.members).first(stretch.peak + 1).last(wanted);
  if (can_starve(*in.real, in.song, notes) != false) return true;
  finding.check = "pool-starvation";
  finding.severity = Severity::warning;
  finding.details = {"the game's own pool did not starve on these notes; `sengoku learn` measures it"};
  return false;
}

/// The game's pool may be smaller than we know, or leak.
void ask_the_game(const Context& in, Findings& out) {
  const auto spares_the_game = [](const Waiver& waiver) {
    return waiver.check == "autoplay" && waiver.covers({}, {});
  };
  if (std::ranges::any_of(in.chart.allow, spares_the_game)) return;
  const std::optional<NoteId> id = in.game_autoplay().starved;
  if (!id) return;
  const Note& note = in.chart.notes[*id];
  if (out.waiver_at(note.beat, note.lane) != nullptr && in.bound->starves(in.settings.highway)) return;
  out.add(in.at(
      *id,
      fmt::format("the game's own pool has no body for the note at {} in lane {}, even in a flawless play",
                  in.label(*id), note.lane),
      "check the game's slots, and that it frees every body; if they are right, run `sengoku learn` so "
      "that `--fix` knows them"));
}

}  // namespace

void pool_starvation(const Context& in, Findings& out) {
  PerPool<std::vector<NoteId>> members;
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const TimedNote& note = in.notes[id];
    const bool starves = in.bound->demand.at(note.lane, note.hold) > in.settings.highway.slots(note.hold);
    if (starves) members.at(note.lane, note.hold).push_back(id);
  }
  std::vector<Stretch> stretches;
  for (const Lane lane : lanes) {
    for (const bool hold : {false, true})
      find_stretches(in, out, members.at(lane, hold), in.settings.highway.slots(hold), stretches);
  }
  std::ranges::sort(stretches, {}, [](const Stretch& stretch) { return stretch[stretch.peak]; });
  const std::string assumed = stretches.empty()
                                  ? ""
                                  : in.rests_on({"highway.approachSeconds", "rules.missAfter",
                                                 "highway.missLingerSeconds", "rules.maxCalibrationSeconds"});
  bool certain = in.real == nullptr;  // Once the game has starved, it need not be asked again.
  for (const Stretch& stretch : stretches) {
    out.add(in.chart.notes[stretch[stretch.peak]], [&] {
      Finding finding = describe(in, stretch, assumed);
      certain = certain || confirm(in, stretch, finding);
      return finding;
    });
  }
  if (!certain) ask_the_game(in, out);
}

}  // namespace sengoku::checks
