// Builders that keep tests of the simulation short. Times are in seconds.
#pragma once

#include <string>
#include <vector>

#include "sengoku/sim/replay.hpp"

namespace sengoku::testing {

inline TimedNote tap(Seconds time, Lane lane = 1) { return {.time = time, .end = time, .lane = lane}; }
inline TimedNote hold(Seconds time, Seconds end, Lane lane = 1) {
  return {.time = time, .end = end, .lane = lane, .hold = true};
}
inline Input press(Seconds time, Lane lane = 1) { return {.time = time, .lane = lane}; }
inline Input release(Seconds time, Lane lane = 1) {
  return {.time = time, .lane = lane, .action = Action::release};
}

/// Taps in lane 1.
inline std::vector<TimedNote> taps(int count, Seconds first, Seconds gap) {
  std::vector<TimedNote> notes(count);
  for (int i = 0; i < count; ++i) notes[i] = tap(first + i * gap);
  return notes;
}

/// Stamped, unless it has frames.
struct Duel {
  std::vector<TimedNote> notes;
  std::vector<Input> inputs;
  std::vector<Frame> frames;
  Settings settings;

  Result play(const PlayOptions& options = {}) const {
    return replay(settings, notes, {.frames = frames, .inputs = inputs}, options);
  }

  /// "KIWAMI MISS -", with "-" for unjudged.
  std::string verdicts() const {
    std::string text;
    for (const Judgement& judgement : play().judgements) {
      text +=
          (text.empty() ? "" : " ") + std::string(judgement.judged() ? judgement.name(settings.rules) : "-");
    }
    return text;
  }
};

/// Frames whose audio is exactly on time.
inline std::vector<Frame> frames_at(std::initializer_list<Seconds> times) {
  std::vector<Frame> frames;
  for (const Seconds time : times) frames.push_back({.now = time, .audio = time});
  return frames;
}

/// A seeded duel with odd settings and a messy player. Its notes and times are on coarse steps, so that many
/// land exactly on an edge. Only if it is `rough` do notes overlap and frames snap, stall and stop early.
Duel random_duel(std::uint64_t seed, bool rough);

/// The same with pauses, and with some of the table's mechanisms, whatever they are, turned on.
Duel with_random_mechanisms(Duel duel, std::uint64_t seed);

/// Every figure of a result as text, with offsets to the nanosecond.
std::string digest(const Result& result, const Rules& rules);

}  // namespace sengoku::testing
