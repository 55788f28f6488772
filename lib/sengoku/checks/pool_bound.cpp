#include "sengoku/checks/pool_bound.hpp"

#include <algorithm>
#include <queue>

#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

// The last moment of a span that ends "after" a deadline, and of one that ends "at" it.
Seconds through(Seconds deadline) { return deadline + instant; }
Seconds short_of(Seconds deadline) { return deadline - instant; }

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

}  // namespace

Seconds missed_until(const Settings& settings, const TimedNote& note) {
  return through(linger_ends(settings, miss_deadline(settings, note.time)));
}

Settings most_calibrated(const Settings& settings) {
  const Rules& rules = settings.rules;
  const Seconds lag = std::max(rules.lag(), rules.max_calibration);
  return calibrated(settings, rules.calibration_sign == CalibrationSign::added ? -lag : lag);
}

Interval worst_span(const Settings& settings, const TimedNote& note) {
  const Rules& rules = settings.rules;
  // A hold that is let go too late and waits to be regrabbed, or that the next hold cuts off, has no
  // deadline.
  const bool can_outstay =
      note.hold &&
      ((rules.regrab > 0 && (rules.release == Release::graded || rules.slip_at_end == SlipAtEnd::waits)) ||
       rules.press_in_hold == PressInHold::judged);
  const Seconds held_until = can_outstay ? never
                             : note.hold ? short_of(hold_completes(settings, note.end))
                                         : -never;
  return span_until(settings, note, std::max(missed_until(settings, note), held_until));
}

Interval flawless_span(const Settings& settings, const TimedNote& note) {
  return span_until(settings, note, short_of(note.end + hold_lag(settings.rules)));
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

}  // namespace sengoku
