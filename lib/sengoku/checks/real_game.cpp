#include "sengoku/checks/real_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sengoku {
namespace {

constexpr Seconds run_up = 4;          ///< Longer than any approach.
constexpr Seconds longest_outro = 30;  ///< After its stage's end, for a duel to be decided.
constexpr Seconds unsettled = 0.25;    ///< A duel that ends this soon after a note may have cut it off.
constexpr Seconds moment = 0.001;
constexpr double fine_fps = 240;

/// Some of a song's notes, as a chart of their own.
struct Excerpt {
  /// With `early`, they are moved by whole bars to near the start, so that no frames are spent waiting.
  Excerpt(const Song& song, std::span<const NoteId> chosen, bool early) : ids(chosen.begin(), chosen.end()) {
    const Beats wait = ids.empty() ? 0 : song.chart.notes[ids[0]].beat - song.stage.grid.time_to_beat(run_up);
    const Beats shift = early ? std::max(0.0, std::floor(wait / beats_per_bar) * beats_per_bar) : 0;
    for (const NoteId id : ids) notes.emplace_back(song.chart.notes[id]).beat -= shift;
    timed = place_notes(notes, song.stage.grid);
  }

  std::vector<NoteId> ids;
  std::vector<Note> notes;
  std::vector<TimedNote> timed;
};

/// No one release suits every game: some grade it, and some drop a hold that is a frame short.
enum class LettingGo { promptly, late };

std::vector<Input> flawless_inputs(std::span<const TimedNote> notes, const ClockSettings& clock,
                                   LettingGo style) {
  // The game's clock can be a quantum of audio behind the player's.
  const Seconds past_tail = clock.quantum + (style == LettingGo::promptly ? moment : 2 * clock.frame);
  const Seconds before_next = style == LettingGo::promptly ? clock.frame + moment : moment;
  std::vector<Input> inputs;
  PerLane<std::optional<std::size_t>> last_release;
  for (const TimedNote& note : notes) {
    if (const std::optional<std::size_t> last = last_release[note.lane - 1]) {
      inputs[*last].time =
          std::max(inputs[*last - 1].time, std::min(inputs[*last].time, note.time - before_next));
    }
    inputs.push_back({.time = note.time, .lane = note.lane});
    last_release[note.lane - 1] = inputs.size();
    inputs.push_back({.time = note.end + (note.hold ? past_tail : 2 * clock.frame),
                      .lane = note.lane,
                      .action = Action::release});
  }
  sort_inputs(inputs);
  return inputs;
}

template <class T>
const T* stated(const std::optional<Value>& value) {
  return value ? std::get_if<T>(&*value) : nullptr;
}

std::optional<bool> starved_in(const Record& record) {
  const bool* starved = total_in<bool>(record, "pool.starved");
  return starved != nullptr ? std::optional(*starved) : std::nullopt;
}

/// For each note, the game's judgement of it or null.
std::vector<const NoteRecord*> judgements_of(const std::vector<Note>& notes, const Record& record) {
  std::vector<const NoteRecord*> found(notes.size());
  if (!record.judgements) return found;
  pair_notes(notes, *record.judgements, [&](const Note* note, const NoteRecord* judged) {
    if (note != nullptr) found[note - notes.data()] = judged;
  });
  return found;
}

/// The narrowest window's name or, in a game whose windows have other names, its commonest verdict for a hit.
std::string best_verdict(const Record& record, const Rules& rules) {
  std::map<std::string, std::size_t> hits;
  if (record.judgements) {
    for (const NoteRecord& judged : *record.judgements) {
      const auto* result = stated<std::string>(judged.result);
      if (result != nullptr && *result != miss_name) ++hits[*result];
    }
  }
  const auto is_used = [&](const Window& window) { return hits.contains(window.name); };
  if (hits.empty() || std::ranges::any_of(rules.windows, is_used)) return rules.narrowest().name;
  return std::ranges::max_element(hits, {}, [](const auto& each) { return each.second; })->first;
}

/// Empty if nothing is wrong.
std::string flaw_of(const NoteRecord* judged, const std::string& best) {
  if (judged == nullptr) return "gets no verdict: the game never judges it";
  const auto* result = stated<std::string>(judged->result);
  const auto* hold = stated<std::string>(judged->hold);
  const auto* offset = stated<double>(judged->offset_ms);
  if (result != nullptr && *result == miss_name) return "misses it";
  if (hold != nullptr && *hold == "dropped") return "drops it";
  if (result == nullptr || *result == best) return {};
  return fmt::format("gets {}{}", *result, offset != nullptr ? fmt::format(", {:+.1f} ms off", *offset) : "");
}

class Autoplayer {
public:
  Autoplayer(const RealGame& game, const Song& song, LettingGo style)
      : game_(game), song_(song), style_(style) {}

  GameAutoplay run(std::vector<NoteId> left) const {
    GameAutoplay all;
    std::string best;
    for (bool first = true; !left.empty(); first = false) {
      const Excerpt part(song_, left, !first);
      RealGame::Played played = play(part, first);
      if (first) best = best_verdict(played.record, song_.settings.rules);
      if (!all.starved && starved_in(played.record) == true) all.starved = first_starved(left, !first);
      left = review(part, played, best, all.flaws);
      if (first) all.whole = std::move(played.record);
    }
    std::ranges::sort(all.flaws, {}, &GameAutoplay::Flaw::note);
    return all;
  }

private:
  RealGame::Played play(const Excerpt& part, bool to_the_end) const {
    const ClockSettings& clock = song_.settings.clock;
    const std::vector<Input> inputs = flawless_inputs(part.timed, clock, style_);
    return game_.play({.notes = part.notes,
                       .inputs = inputs,
                       .until = to_the_end ? song_.extent().until + longest_outro : last_end(part.timed),
                       .fps = 1 / clock.frame});
  }

  /// Adds the flaws of a duel, and returns the notes that its end cut off.
  static std::vector<NoteId> review(const Excerpt& part, const RealGame::Played& played,
                                    const std::string& best, std::vector<GameAutoplay::Flaw>& flaws) {
    const std::vector<const NoteRecord*> judged = judgements_of(part.notes, played.record);
    const auto is_cut_off = [&](std::size_t i) {
      if (part.timed[i].end + unsettled < played.ended_at) return false;
      return !flaw_of(judged[i], best).empty() ||
             (part.timed[i].hold && stated<std::string>(judged[i]->hold) == nullptr);
    };
    std::vector<NoteId> left;
    for (std::size_t i = 0; i < judged.size(); ++i) {
      if (is_cut_off(i)) left.push_back(part.ids[i]);
    }
    // The same notes again would end the same way. Only those that the duel reached can be blamed.
    const bool stuck = left.size() == judged.size();
    if (stuck) left.clear();
    for (std::size_t i = 0; i < judged.size(); ++i) {
      if (stuck && i > 0 && part.timed[i].time > played.ended_at) {
        left.push_back(part.ids[i]);
      } else if (stuck || !is_cut_off(i)) {
        std::string what = flaw_of(judged[i], best);
        if (!what.empty()) flaws.push_back({part.ids[i], std::move(what)});
      }
    }
    return left;
  }

  /// The game says only whether it starved, so look for the shortest start of the chart that does.
  NoteId first_starved(std::span<const NoteId> notes, bool early) const {
    return *std::partition_point(notes.begin(), notes.end() - 1, [&](const NoteId& last) {
      const Excerpt start(song_, {notes.data(), &last + 1}, early);
      return starved_in(play(start, false).record) != true;
    });
  }

  const RealGame& game_;
  const Song& song_;
  LettingGo style_;
};

/// A driver that ignores the notes that it is given passes on the game's own chart. Given all but the first,
/// it judges that one too, which `play` refuses.
void try_without_the_first(const RealGame& game, const Song& song, std::span<const NoteId> notes) {
  if (notes.size() < 2) return;
  const Excerpt rest(song, notes.subspan(1), false);
  game.play({.notes = rest.notes, .until = rest.timed.front().end, .fps = 1 / song.settings.clock.frame});
}

}  // namespace

GameAutoplay autoplay_in(const RealGame& game, const Song& song, const std::vector<NoteId>& notes) {
  GameAutoplay prompt = Autoplayer(game, song, LettingGo::promptly).run(notes);
  try_without_the_first(game, song, notes);
  if (prompt.flaws.empty()) return prompt;
  GameAutoplay late = Autoplayer(game, song, LettingGo::late).run(notes);
  const bool late_is_better = late.flaws.size() < prompt.flaws.size();
  GameAutoplay& better = late_is_better ? late : prompt;
  const GameAutoplay& other = late_is_better ? prompt : late;
  std::erase_if(better.flaws, [&](const GameAutoplay::Flaw& flaw) {
    return !std::ranges::binary_search(other.flaws, flaw.note, {}, &GameAutoplay::Flaw::note);
  });
  return std::move(better);
}

// A body stays longest if its note is missed or, for a hold, never let go. The calibration's sign is the
// game's own affair, so both are tried.
std::optional<bool> can_starve(const RealGame& game, const Song& song, std::span<const NoteId> notes) {
  const Excerpt part(song, notes, true);
  const Seconds most = song.settings.rules.max_calibration;
  const TimedNote& first = part.timed.front();
  const Input press{.time = first.time + most, .lane = first.lane};
  for (const std::span<const Input> inputs : {std::span(&press, first.hold ? 1 : 0), std::span(&press, 0)}) {
    for (const Seconds calibration : {most, -most}) {
      const std::optional<bool> starved = starved_in(game.play({.notes = part.notes,
                                                                .inputs = inputs,
                                                                .until = part.timed.back().time,
                                                                .fps = fine_fps,
                                                                .calibration = calibration})
                                                         .record);
      if (starved != false) return starved;
    }
    if (!first.hold) break;
  }
  return false;
}

}  // namespace sengoku
