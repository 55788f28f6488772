// The conductor's rules for holds. The game's notes state none: all of this is assumed, or measured by
// `learn`.
#include <utility>

#include "sengoku/sim/conductor.hpp"
#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

constexpr Seconds shortest_tick = 0.001;

Judgement judgement_of(const Hit& hit, std::uint32_t press) {
  return {.offset = hit.offset, .input = press, .window = static_cast<std::int8_t>(hit.window)};
}

}  // namespace

void Conductor::begin_hold(const Hit& head, std::uint32_t number) {
  holds_[head.lane - 1] = {.head = head, .press = number};
  schedule_hold(head.lane);
  if (rules().hold_verdict == HoldVerdict::head) judgements_[head.id] = judgement_of(head, number);
  bus_.emit(HoldBegin{head});
}

/// Returns whether the press goes on to look for a note.
bool Conductor::press_in_hold(Lane lane) {
  Hold& hold = holds_[lane - 1];
  const Seconds offset = from_end(lane, release_time());
  if (hold.slipping()) {
    tick_hold(lane);
    hold.slipped = never;
    schedule_hold(lane);
    bus_.emit(HoldRegrab{{.id = hold.head.id, .lane = lane, .offset = offset, .time = song_time_}});
    return rules().press_in_hold == PressInHold::judged;
  }
  if (rules().press_in_hold == PressInHold::ends_hold) {
    tick_hold(lane);
    end_hold(lane, in_grace(offset), offset);
  }
  return rules().press_in_hold != PressInHold::ignored;
}

void Conductor::release(Lane lane) {
  Hold& hold = holds_[lane - 1];
  if (!hold.held() || (paused_ && rules().paused_hold != PausedHold::released_at_once)) return;
  tick_hold(lane);
  const Seconds offset = from_end(lane, release_time());
  bus_.emit(HoldRelease{{.id = hold.head.id, .lane = lane, .offset = offset, .time = song_time_}});
  // With no grace at all, even a release after the end is only a slip.
  const bool slips =
      !in_grace(offset) || (rules().hold_grace == 0 && rules().slip_at_end != SlipAtEnd::completes);
  if (!slips || rules().regrab == 0) return end_hold(lane, in_grace(offset), offset);
  hold.slipped =
      rules().regrab_from == RegrabFrom::last_held ? std::min(hold.slipped, previous_time_) : input_time();
  schedule_hold(lane);
}

/// What time alone does to a hold.
void Conductor::tend_hold(Lane lane) {
  const Hold& hold = holds_[lane - 1];
  if (!at_least(song_time_, hold.due) || paused_) return;
  tick_hold(lane);
  const Seconds offset = from_end(lane, song_time_ - hold_lag(rules()));
  const bool reached = at_least(song_time_, hold_completes(settings_, notes_[hold.head.id].end));
  const bool lapsed = exceeds(song_time_, hold.slipped + rules().regrab);
  if (reached && can_complete(hold) && !(lapsed && rules().slip_at_end == SlipAtEnd::lapses_first)) {
    const bool overheld = rules().release == Release::graded;
    end_hold(lane, !overheld || (rules().overhold == Overhold::completed && keys_[lane - 1].down), offset);
  } else if (lapsed) {
    end_hold(lane, false, offset);
  }
}

/// Whether reaching its deadline ends it.
bool Conductor::can_complete(const Hold& hold) const {
  return !hold.slipping() || (rules().release == Release::free && rules().slip_at_end != SlipAtEnd::waits);
}

/// Pays the ticks that are due. Those that pass while the key is up are lost.
void Conductor::tick_hold(Lane lane) {
  for (Hold& hold = holds_[lane - 1]; at_least(song_time_, next_tick(hold));) {
    const Seconds offset = from_end(lane, next_tick(hold) - hold_lag(rules()));
    ++hold.ticks;
    schedule_hold(lane);
    if (!hold.slipping())
      bus_.emit(HoldTick{{.id = hold.head.id, .lane = lane, .offset = offset, .time = song_time_}});
  }
}

void Conductor::end_hold(Lane lane, bool completed, Seconds offset) {
  Hold hold = std::exchange(holds_[lane - 1], {});
  schedule_hold(lane);
  const int window = release_windows_.grade(offset);
  if (rules().hold_verdict == HoldVerdict::worse && rules().release == Release::graded)
    hold.head.window = std::max(hold.head.window, window);
  Judgement& judgement = judgements_[hold.head.id];
  if (rules().hold_verdict != HoldVerdict::head)
    judgement = completed ? judgement_of(hold.head, hold.press) : Judgement{.window = Judgement::miss};
  judgement.hold = completed ? HoldResult::completed : HoldResult::dropped;
  bus_.emit(HoldEnd{.id = hold.head.id,
                    .lane = lane,
                    .completed = completed,
                    .window = window,
                    .offset = offset,
                    .head = hold.head,
                    .time = song_time_});
}

/// Every moment at which `tend_hold` can act must be here, since it is not called before the first of them.
void Conductor::schedule_hold(Lane lane) {
  if (Hold& hold = holds_[lane - 1]; hold.held()) {
    hold.due = std::min({next_tick(hold), hold.slipped + rules().regrab,
                         can_complete(hold) ? hold_completes(settings_, notes_[hold.head.id].end) : never});
  }
  hold_due_ = std::min({holds_[0].due, holds_[1].due, holds_[2].due, holds_[3].due});
}

/// Ticks count from the note's own time, and stop short of its end.
Seconds Conductor::next_tick(const Hold& hold) const {
  if (rules().hold_tick_beats == 0 && rules().hold_tick_seconds == 0) return never;
  const Seconds gap =
      rules().hold_tick_beats * settings_.clock.grid.beat_length() + rules().hold_tick_seconds;
  const TimedNote& note = notes_[hold.head.id];
  const Seconds tick = note.time + (hold.ticks + 1) * std::max(gap, shortest_tick);
  return exceeds(note.end, tick) ? tick + hold_lag(rules()) : never;
}

Seconds Conductor::release_time() const {
  return input_time() - (rules().uncalibrated == Uncalibrated::holds ? 0 : rules().lag());
}

bool Conductor::in_grace(Seconds offset) const {
  if (rules().release == Release::free) return at_least(offset, -rules().hold_grace);
  return at_most(std::abs(offset), edge_of(rules().hold_grace, rules()));
}

}  // namespace sengoku
