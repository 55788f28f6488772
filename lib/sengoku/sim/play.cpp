#include "sengoku/sim/play.hpp"

#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

/// Waking early does no harm, as each part makes its own exact comparison.
constexpr Seconds early = 1e-6;

}  // namespace

Play::Play(const Settings& settings, std::span<const TimedNote> notes, std::span<const Input> inputs,
           Grid grid)
    : notes_(notes),
      first_input_(inputs.data()),
      unseen_(inputs),
      clock_(settings.clock, grid),
      conductor_(bus_, settings),
      score_(bus_, settings.rules),
      highway_(bus_, settings),
      backstop_can_be_first_(linger_ends(settings, miss_deadline(settings, 0)) + early >
                             backstop_deadline(settings, 0)) {}

void Play::work(Seconds now) {
  if (frames_ == 1) {
    highway_.mount();
    conductor_.begin(notes_);
  }
  settle();
  const auto first = static_cast<std::uint32_t>(inputs_seen());
  conductor_.tick(song_time_, take_arrived(unseen_, now), first);
  highway_.free_bodies(song_time_);

  if (!conductor_.holding()) {
    while (unseen_.size() > 1 && unseen_.front().action == Action::release) unseen_ = unseen_.subspan(1);
  }
  input_due_ = unseen_.empty() ? never : unseen_.front().time - early;
  const Seconds judging_due = conductor_.due();
  // Once judging is over, the backstop also ends a play whose highway was cut off from the bus.
  const Seconds backstop_due =
      backstop_can_be_first_ || judging_due == never ? highway_.backstop_due() : never;
  song_due_ = std::min({judging_due, highway_.linger_due(), backstop_due}) - early;
  finished_ = unseen_.empty() && judging_due == never && highway_.empty();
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
