#include "sengoku/sim/play.hpp"

namespace sengoku {
namespace {

/// Waking early does no harm, as each part makes its own exact comparison.
constexpr Seconds early = 1e-6;

}  // namespace

Play::Play(const Settings& settings, std::span<const TimedNote> notes, std::span<const Input> inputs,
           Grid grid)
    : notes_(notes),
      unseen_(inputs),
      clock_(settings.clock, grid),
      conductor_(bus_, settings),
      score_(bus_, settings.rules),
      highway_(bus_, settings) {}

void Play::work(Seconds now) {
  if (frames_ == 1) {
    highway_.mount();
    conductor_.begin(notes_);
  }
  conductor_.tick(song_time_, take_arrived(unseen_, now));
  highway_.tick(song_time_);
  input_due_ = unseen_.empty() ? never : unseen_.front().time - early;
  song_due_ = std::min(conductor_.due(), highway_.due()) - early;
  finished_ = unseen_.empty() && conductor_.due() == never && highway_.empty();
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
