#include "sengoku/sim/conductor.hpp"

#include <cmath>

#include "sengoku/sim/deadlines.hpp"

namespace sengoku {

Conductor::Conductor(Bus& bus, Settings settings) : bus_(bus), settings_(std::move(settings)) {
  held_.fill(no_note);
  unjudged_.reset({});
}

void Conductor::begin(std::span<const TimedNote> notes) {
  notes_ = notes;
  judgements_.assign(notes.size(), {});
  unjudged_.reset(notes);
  held_.fill(no_note);
  miss_due_ = miss_deadline(settings_, unjudged_.time(unjudged_.first()));
  hold_due_ = never;
  stray_presses_ = lost_presses_ = 0;
  bus_.emit(DuelBegin{.notes = notes.size()});
  for (NoteId id = 0; id < notes.size(); ++id) bus_.emit(NoteSpawn{.id = id, .note = notes[id]});
}

void Conductor::tick(Seconds song_time, std::span<const Input> inputs, std::uint32_t first_number) {
  if (exceeds(song_time, miss_due_)) miss_overdue(song_time);
  take_inputs(song_time, inputs, first_number);
  if (at_least(song_time, hold_due_)) complete_holds(song_time);
}

void Conductor::miss_overdue(Seconds song_time) {
  while (exceeds(song_time, miss_due_)) {
    const NoteId id = unjudged_.first();
    const NoteMiss miss{.id = id, .lane = notes_[id].lane, .deadline = miss_due_};
    judgements_[id].window = Judgement::miss;
    retire(id, miss.lane);
    bus_.emit(miss);
  }
}

inline void Conductor::take_inputs(Seconds song_time, std::span<const Input> inputs, std::uint32_t number) {
  const Seconds at = song_time - settings_.rules.calibration;
  PerLane<bool> pressed{};
  for (const Input& input : inputs) {
    const bool is_press = input.action == Action::press;
    if (is_press && pressed[input.lane - 1]) {
      ++lost_presses_;
    } else {
      if (const NoteId held = held_[input.lane - 1]; held != no_note) {
        end_hold(input.lane, at_least(at, notes_[held].end - settings_.rules.hold_grace));
      }
      if (is_press) {
        pressed[input.lane - 1] = true;
        press(input.lane, at, number);
      }
    }
    ++number;
  }
}

inline void Conductor::press(Lane lane, Seconds at, std::uint32_t number) {
  const NoteId id = pick(lane, at);
  if (id == no_note) {
    ++stray_presses_;
    return;
  }
  Hit hit{.id = id, .lane = lane, .offset = at - notes_[id].time};
  // Counting the windows passed takes no branch, and which window a press lands in cannot be predicted.
  const std::vector<Window>& windows = settings_.rules.windows;
  for (auto window = windows.begin(); window + 1 != windows.end(); ++window) {
    hit.window += static_cast<int>(exceeds(std::abs(hit.offset), window->seconds));
  }
  judgements_[id] = {.offset = hit.offset, .input = number, .window = static_cast<std::int8_t>(hit.window)};
  retire(id, lane);
  if (notes_[id].hold) {
    set_held(lane, id);
    bus_.emit(HoldBegin{hit});
  } else {
    bus_.emit(NoteHit{hit});
  }
}

inline NoteId Conductor::pick(Lane lane, Seconds at) {
  const Rules& rules = settings_.rules;
  const Seconds reach = rules.widest().seconds;
  const NoteId id = rules.pick == Pick::nearest ? nearest(lane, at) : unjudged_.first_from(lane, at - reach);
  if (exceeds(std::abs(at - unjudged_.time(id)), reach)) return no_note;
  if (rules.pick == Pick::locked) {
    const NoteId predecessor = unjudged_.predecessor(id);
    if (unjudged_.is_note(predecessor) && exceeds(unjudged_.time(predecessor), at)) return no_note;
  }
  return id;
}

NoteId Conductor::nearest(Lane lane, Seconds at) {
  const NoteId after = unjudged_.first_from(lane, at);
  const NoteId before = unjudged_.previous(after);
  if (!unjudged_.is_note(before) || exceeds(at - unjudged_.time(before), unjudged_.time(after) - at))
    return after;
  return unjudged_.first_twin(before, lane);
}

void Conductor::complete_holds(Seconds song_time) {
  for (const Lane lane : lanes) {
    const NoteId held = held_[lane - 1];
    if (held != no_note && at_least(song_time, hold_completes(settings_, notes_[held].end)))
      end_hold(lane, true);
  }
}

void Conductor::set_held(Lane lane, NoteId id) {
  held_[lane - 1] = id;
  hold_due_ = never;
  for (const NoteId held : held_) {
    if (held != no_note) hold_due_ = std::min(hold_due_, hold_completes(settings_, notes_[held].end));
  }
}

void Conductor::end_hold(Lane lane, bool completed) {
  const NoteId id = held_[lane - 1];
  judgements_[id].hold = completed ? HoldResult::completed : HoldResult::dropped;
  set_held(lane, no_note);
  bus_.emit(HoldEnd{.id = id, .lane = lane, .completed = completed});
}

inline void Conductor::retire(NoteId id, Lane lane) {
  unjudged_.remove(id, lane);
  miss_due_ = miss_deadline(settings_, unjudged_.time(unjudged_.first()));
}

}  // namespace sengoku
