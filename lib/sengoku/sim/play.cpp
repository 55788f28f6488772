#include "sengoku/sim/play.hpp"

#include <cmath>
#include <stdexcept>

namespace sengoku {

Play::Play(const Settings& settings, std::span<const TimedNote> notes, std::span<const Input> inputs)
    : notes_(notes),
      first_input_(inputs.data()),
      unseen_(inputs),
      conductor_(bus_, settings),
      clock_(settings.clock),
      score_(bus_, settings.rules, settings.scoring ? settings.scoring() : nullptr, settings.duel_ends),
      highway_(bus_, settings) {
  require_playable(notes);
  Seconds previous = -never;
  for (const Input& input : inputs) {
    if (!std::isfinite(input.time) || exceeds(previous, input.time) ||
        (!is_lane(input.lane) && input.has_lane()))
      throw std::invalid_argument("inputs must be in time order, in lanes 1 to 4, with finite times");
    previous = input.time;
  }
}

void Play::begin() {
  if (with_highway_) highway_.mount();
  conductor_.begin(notes_);
}

Result Play::result() const {
  Result result{.duel = score_.state(),
                .judgements = conductor_.judgements(),
                .stray_presses = conductor_.stray_presses(),
                .lost_presses = conductor_.lost_presses(),
                .frames = frames_,
                .snaps = clock_.snaps(),
                .pool = highway_.report(),
                .starvations = highway_.starvations()};
  result.judgements.resize(notes_.size());  // Before the first frame, the conductor has no notes.
  for (Starvation& starvation : result.starvations) {
    if (starvation.until == never) starvation.until = song_time_;
  }
  return result;
}

}  // namespace sengoku
