// The play that reaches the pool bound.
#include <algorithm>

#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

constexpr double most_frames = 100'000;

class Witness {
public:
  Witness(std::span<const TimedNote> notes, const Settings& settings, const PoolBound& bound)
      : notes_(notes), worst_(most_calibrated(settings)), rules_(worst_.rules), bound_(bound) {}

  /// The player misses every note but the holds that a peak needs held, and there is a frame on each peak.
  Log reckless() {
    for (const Lane lane : lanes) {
      for (const bool hold : {false, true}) {
        if (bound_.demand.at(lane, hold) > 0) reach_peak(lane, hold);
      }
    }
    return log_until(std::max(0.0, miss_deadline(worst_, last_end(notes_))) + worst_.highway.miss_linger + 1);
  }

  /// The player hits the notes before the first peak that starves, and stops there.
  Log careful() {
    NoteId first = static_cast<NoteId>(notes_.size()) - 1;
    for (const Lane lane : lanes) {
      for (const bool hold : {false, true}) {
        if (bound_.demand.at(lane, hold) > worst_.highway.slots(hold))
          first = std::min(first, bound_.peak.at(lane, hold));
      }
    }
    const TimedNote& crowded = notes_[first];
    const Seconds peak = reach_peak(crowded.lane, crowded.hold);
    for (NoteId id = 0; id < first; ++id) {
      const TimedNote& note = notes_[id];
      if (note.lane == crowded.lane && bound_.spans[id].until >= peak) continue;
      add(note.time, note.lane, Action::press);
      add(note.end + 0.005, note.lane, Action::release);
    }
    return log_until(std::max(peak, 0.0) + 0.5);
  }

private:
  Seconds reach_peak(Lane lane, bool hold) {
    const Seconds peak = moments_.emplace_back(bound_.spans[bound_.peak.at(lane, hold)].from);
    // The hold that is there only if it is being held. A lane has one at most.
    const auto held = std::ranges::find_if(notes_, [&](const TimedNote& note) {
      return hold && note.lane == lane && missed_until(worst_, note) < peak &&
             peak <= worst_span(worst_, note).until;
    });
    // So late that no earlier note can take the press.
    const Seconds lateness =
        rules_.pick == Pick::nearest ? 0 : std::min(rules_.widest().seconds, rules_.miss_after);
    if (held != notes_.end()) add(held->time + lateness, lane, Action::press);
    return peak;
  }

  void add(Seconds judged_at, Lane lane, Action action) {
    log_.inputs.push_back({moments_.emplace_back(judged_at + rules_.lag()), lane, action});
  }

  /// A duel with a count-in, or whose clock does not wait for the audio, begins when the game says.
  Log log_until(Seconds end) {
    const ClockSettings& clock = worst_.clock;
    const bool set_start = clock.count_in() > 0 || clock.before_audio == BeforeAudio::runs;
    const Seconds start = set_start ? -clock.count_in() : std::ranges::min(moments_);
    const Seconds step = std::max(clock.frame, (end - start) / most_frames);
    for (double count = 0; start + (count - 1) * step < end;) moments_.push_back(start + ++count * step);
    if (set_start) moments_.push_back(start);
    std::erase_if(moments_, [&](Seconds moment) { return moment < start || moment > end + 2 * step; });
    std::ranges::sort(moments_);
    for (const Seconds moment : moments_)
      log_.frames.push_back({.now = moment, .audio = set_start && moment < 0 ? absent : moment});
    std::erase_if(log_.inputs, [&](const Input& input) { return input.time > moments_.back(); });
    sort_inputs(log_.inputs);
    log_.calibration = rules_.calibration;
    return std::move(log_);
  }

  std::span<const TimedNote> notes_;
  Settings worst_;
  const Rules& rules_;
  const PoolBound& bound_;
  Log log_;
  std::vector<Seconds> moments_{0};
};

}  // namespace

Log witness(std::span<const TimedNote> notes, const Settings& settings, const PoolBound& bound,
            bool can_fall) {
  Witness play(notes, settings, bound);
  can_fall |= settings.rules.knock_out != KnockOut::none || settings.scoring != nullptr;
  return can_fall && bound.starves(settings.highway) ? play.careful() : play.reckless();
}

}  // namespace sengoku
