#include "sengoku/checks/pool_bound.hpp"

#include <algorithm>
#include <queue>

#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

constexpr double most_witness_frames = 100'000;

// The last moment of a span that ends "after" a deadline, and of one that ends "at" it.
Seconds through(Seconds deadline) { return deadline + instant; }
Seconds short_of(Seconds deadline) { return deadline - instant; }

Seconds missed_until(const Settings& settings, const TimedNote& note) {
  return through(linger_ends(settings, miss_deadline(settings, note.time)));
}

Interval span_until(const Settings& settings, const TimedNote& note, Seconds until) {
  return {.from = approach_opens(settings, note.time),
          .until = std::min(until, through(backstop_deadline(settings, note.end)))};
}

/// One pool's spans, given in the order that they open.
class OpenSpans {
public:
  /// How many are open as this one opens.
  int count_with(Interval span) {
    while (closed_ < in_order_.size() && in_order_[closed_] < span.from) ++closed_;
    while (!others_.empty() && others_.top() < span.from) others_.pop();
    if (span.until >= span.from) {
      in_order_.empty() || span.until >= in_order_.back() ? in_order_.push_back(span.until)
                                                          : others_.push(span.until);
    }
    return static_cast<int>(in_order_.size() - closed_ + others_.size());
  }

private:
  // Spans close in the order that they open unless holds overlap, so a queue does for nearly all.
  std::vector<Seconds> in_order_;
  std::size_t closed_ = 0;
  std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> others_;
};

/// The hold that is there at `moment` only if it is being held. A lane has one at most.
const TimedNote* must_be_held(std::span<const TimedNote> notes, const Settings& settings, Lane lane,
                              Seconds moment) {
  const auto found = std::find_if(notes.begin(), notes.end(), [&](const TimedNote& note) {
    return note.lane == lane && missed_until(settings, note) < moment &&
           moment <= worst_span(settings, note).until;
  });
  return found == notes.end() ? nullptr : &*found;
}

}  // namespace

Settings most_calibrated(const Settings& settings) {
  return calibrated(settings, std::max(settings.rules.calibration, settings.rules.max_calibration));
}

Interval worst_span(const Settings& settings, const TimedNote& note) {
  return span_until(settings, note,
                    std::max(missed_until(settings, note), short_of(hold_completes(settings, note.end))));
}

Interval flawless_span(const Settings& settings, const TimedNote& note) {
  return span_until(settings, note, short_of(hold_completes(settings, note.end)));
}

PoolBound pool_bound(std::span<const TimedNote> notes, const Settings& settings) {
  const Settings worst = most_calibrated(settings);
  PoolBound bound;
  bound.spans.reserve(notes.size());
  bound.wanted.reserve(notes.size());
  PerPool<OpenSpans> open;
  for (NoteId id = 0; id < notes.size(); ++id) {
    const TimedNote& note = notes[id];
    const Interval span = bound.spans.emplace_back(worst_span(worst, note));
    const int wanted = bound.wanted.emplace_back(open.at(note.lane, note.hold).count_with(span));
    if (wanted > bound.demand.at(note.lane, note.hold)) {
      bound.demand.at(note.lane, note.hold) = wanted;
      bound.peak.at(note.lane, note.hold) = id;
    }
  }
  return bound;
}

// The player misses every note but the holds that a peak needs held, and there is a frame on each peak.
Log witness(std::span<const TimedNote> notes, const Settings& settings, const PoolBound& bound) {
  const Settings worst = most_calibrated(settings);
  const Rules& rules = worst.rules;
  // So late that no earlier note can take the press.
  const Seconds lateness =
      rules.pick == Pick::nearest ? 0 : std::min(rules.widest().seconds, rules.miss_after);
  Log log{.calibration = rules.calibration};
  std::vector<Seconds> moments{0};
  for (const Lane lane : lanes) {
    for (const bool hold : {false, true}) {
      if (bound.demand.at(lane, hold) == 0) continue;
      const Seconds peak = moments.emplace_back(bound.spans[bound.peak.at(lane, hold)].from);
      if (const TimedNote* held = hold ? must_be_held(notes, worst, lane, peak) : nullptr) {
        log.inputs.push_back(
            {.time = moments.emplace_back(held->time + lateness + rules.calibration), .lane = lane});
      }
    }
  }
  const Seconds start = *std::min_element(moments.begin(), moments.end());
  const Seconds end = std::max(0.0, miss_deadline(worst, last_end(notes))) + worst.highway.miss_linger + 1;
  const Seconds step = std::max(worst.clock.frame, (end - start) / most_witness_frames);
  for (double count = 0; start + (count - 1) * step < end;) moments.push_back(start + ++count * step);
  std::sort(moments.begin(), moments.end());
  for (const Seconds moment : moments) log.frames.push_back({.now = moment, .audio = moment});
  sort_inputs(log.inputs);
  return log;
}

}  // namespace sengoku
