#include "sengoku/sim/conductor.hpp"

#include <stdexcept>
#include <utility>

#include "sengoku/game/settings_table.hpp"
#include "sengoku/sim/deadlines.hpp"

namespace sengoku {
namespace {

Settings usable(Settings settings) {
  require_usable(settings);
  return settings;
}

}  // namespace

void require_playable(std::span<const TimedNote> notes) {
  Seconds previous = -never;
  for (const TimedNote& note : notes) {
    if (!is_lane(note.lane) || !std::isfinite(note.time + note.end) || note.end < note.time ||
        note.time < previous)
      throw std::invalid_argument("notes must be in chart order, in lanes 1 to 4, with finite times");
    previous = note.time;
  }
}

Conductor::Conductor(Bus& bus, Settings settings)
    : bus_(bus),
      settings_(usable(std::move(settings))),
      windows_(rules()),
      release_windows_(rules(), rules().release_scale),
      reach_{.from = -std::max(windows_.widest(), rules().burn_early),
             .until = std::max(windows_.widest(), rules().burn_late)},
      polled_(rules().input >= Keys::polled || rules().order >= Order::misses_then_lanes),
      looks_back_(rules().input_time == InputTime::previous_frame ||
                  rules().regrab_from == RegrabFrom::last_held) {
  unjudged_.reset({});
}

void Conductor::begin(std::span<const TimedNote> notes) {
  require_playable(notes);
  notes_ = notes;
  judgements_.assign(notes.size(), {});
  unjudged_.reset(notes);
  keys_ = {};
  holds_ = {};
  song_time_ = 0 - settings_.clock.count_in();
  miss_due_ = miss_deadline(settings_, unjudged_.time(unjudged_.first()));
  hold_due_ = never;
  paused_ = false;
  stray_presses_ = lost_presses_ = inputs_seen_ = 0;
  bus_.emit(DuelBegin{.notes = notes.size()});
  for (NoteId id = 0; id < notes.size(); ++id) bus_.emit(NoteSpawn{.id = id, .note = notes[id]});
}

// ---- A frame

void Conductor::tick(Seconds song_time, std::span<const Input> inputs) {
  previous_time_ = std::exchange(song_time_, song_time);
  inputs_ = inputs;
  for (Key& key : keys_) key.pressed = key.released = false;
  if (polled_) read_keys();
  judge_frame();
  inputs_seen_ += static_cast<std::uint32_t>(inputs.size());
}

inline void Conductor::judge_frame() {
  // clang-format off
  switch (rules().order) {
    case Order::misses_first:      take_misses(); take_inputs(); take_holds(); break;
    case Order::presses_first:     take_inputs(); take_holds(); take_misses(); break;
    case Order::holds_first:       take_holds(); take_misses(); take_inputs(); break;
    case Order::holds_last:        take_inputs(); take_misses(); take_holds(); break;
    case Order::misses_then_lanes: take_misses(); for (const Lane lane : lanes) take_lane(lane); break;
    case Order::lanes_then_misses: for (const Lane lane : lanes) take_lane(lane); take_misses(); break;
    case Order::lane_by_lane:      for (const Lane lane : lanes) { take_lane(lane); take_misses(lane); } break;
    case Order::lane_misses_first: for (const Lane lane : lanes) { take_misses(lane); take_lane(lane); } break;
  }
  // clang-format on
}

inline void Conductor::take_misses(Lane lane) {
  while (exceeds(song_time_, miss_due_) && !paused_) {
    const NoteId id = lane == every_lane ? unjudged_.first() : unjudged_.first(lane);
    if (!exceeds(song_time_, miss_deadline(settings_, unjudged_.time(id)))) return;
    miss(id, false);
  }
}

inline void Conductor::take_inputs() {
  if (polled_) {
    for (const Lane lane : lanes) poll(lane);
  } else {
    std::uint32_t number = inputs_seen_;
    for (const Input& input : inputs_) take_event(input, number++);
  }
}

inline void Conductor::take_holds() {
  if (!at_least(song_time_, hold_due_)) return;
  for (const Lane lane : lanes) tend_hold(lane);
}

void Conductor::take_lane(Lane lane) {
  poll(lane);
  tend_hold(lane);
}

// ---- Keys

inline void Conductor::take_event(const Input& input, std::uint32_t number) {
  if (!input.has_lane()) return set_paused(input.action == Action::pause);
  Key& key = keys_[index_of(input.lane)];
  key.down = input.action == Action::press;
  if (!key.down) {
    if (holds_[input.lane - 1].held()) release(input.lane);
  } else if (!paused_ && std::exchange(key.pressed, true) && rules().input != Keys::every_press) {
    ++lost_presses_;
    bus_.emit(LostPress{{.lane = input.lane, .time = song_time_, .judged_at = input_time() - rules().lag()}});
  } else if (!paused_) {
    press(input.lane, number);
  }
}

void Conductor::read_keys() {
  const bool paused = paused_after(inputs_, paused_);
  for (const Input& input : inputs_) {
    if (!input.has_lane()) continue;
    Key& key = keys_[index_of(input.lane)];
    key.down = input.action == Action::press;
    key.released |= !key.down;
    if (!key.down || paused) continue;
    if (std::exchange(key.pressed, true)) {
      ++lost_presses_;
      bus_.emit(
          LostPress{{.lane = input.lane, .time = song_time_, .judged_at = input_time() - rules().lag()}});
    } else {
      key.press = inputs_seen_ + static_cast<std::uint32_t>(&input - inputs_.data());
    }
  }
  set_paused(paused);
  if (rules().input != Keys::key_state) return;
  // A game that only asks whether a key is down misses whatever is over by the frame's end.
  for (Key& key : keys_) key.pressed = !std::exchange(key.was_down, key.down) && key.down && !paused;
}

void Conductor::poll(Lane lane) {
  const Key& key = keys_[lane - 1];
  const bool releases_first = rules().input == Keys::polled_releases_first;
  if (key.released && releases_first) release(lane);
  if (key.pressed) press(lane, key.press);
  if (key.released && !key.down && !releases_first) release(lane);
}

void Conductor::set_paused(bool paused) {
  if (paused == paused_) return;
  for (const Lane lane : lanes) {
    if (!paused || !holds_[lane - 1].held()) continue;
    if (rules().paused_hold == PausedHold::let_go) release(lane);
    if (rules().paused_hold == PausedHold::completed) end_hold(lane, true, from_end(lane, release_time()));
  }
  paused_ = paused;
  paused ? bus_.emit(DuelPause{song_time_}) : bus_.emit(DuelResume{song_time_});
  if (paused || rules().paused_hold != PausedHold::checked_on_resume) return;
  for (const Lane lane : lanes) {
    if (keys_[lane - 1].down || holds_[lane - 1].slipping()) continue;
    polled_ ? void(keys_[lane - 1].released = true) : release(lane);
  }
}

// ---- Presses

inline void Conductor::press(Lane lane, std::uint32_t number) {
  if (holds_[lane - 1].held() && !press_in_hold(lane)) return;
  const Seconds at = input_time() - rules().lag();  // The player's `calibrationSeconds`.
  const NoteId id = pick(lane, at);
  const Seconds offset = at - unjudged_.time(id);
  if (exceeds(reach_.from, offset) || exceeds(offset, reach_.until)) return stray(lane, at);
  if (rules().pick == Pick::locked && exceeds(unjudged_.predecessor_time(id), at)) return stray(lane, at);
  if (exceeds(std::abs(offset), windows_.widest())) return miss(id, true);
  hit({.id = id, .lane = lane, .window = windows_.grade(offset), .offset = offset, .time = song_time_},
      number);
}

/// The one note that a press may take, whether or not it is in reach.
inline NoteId Conductor::pick(Lane lane, Seconds at) {
  switch (rules().pick) {
    case Pick::nearest: return nearest(lane, at);
    case Pick::front: return unjudged_.first(lane);
    default: return unjudged_.first_from(lane, at - reach_.until);
  }
}

/// The earlier on a tie.
NoteId Conductor::nearest(Lane lane, Seconds at) {
  const NoteId after = unjudged_.first_from(lane, at);
  const NoteId before = unjudged_.previous(after);
  if (!unjudged_.is_note(before) || exceeds(at - unjudged_.time(before), unjudged_.time(after) - at))
    return after;
  return unjudged_.first_twin(before, lane);
}

inline void Conductor::hit(const Hit& hit, std::uint32_t number) {
  retire(hit.id);
  if (notes_[hit.id].hold) return begin_hold(hit, number);
  judgements_[hit.id] = {
      .offset = hit.offset, .input = number, .window = static_cast<std::int8_t>(hit.window)};
  bus_.emit(NoteHit{hit});
}

void Conductor::miss(NoteId id, bool burned) {
  const Seconds deadline =
      std::min(miss_deadline(settings_, notes_[id].time), burned ? song_time_ - 2 * instant : never);
  judgements_[id].window = Judgement::miss;
  retire(id);
  bus_.emit(NoteMiss{
      .id = id, .lane = notes_[id].lane, .deadline = deadline, .burned = burned, .time = song_time_});
}

void Conductor::stray(Lane lane, Seconds at) {
  ++stray_presses_;
  bus_.emit(StrayPress{{.lane = lane, .time = song_time_, .judged_at = at}});
  if (rules().stray != Stray::drops_holds || holds_[lane - 1].held()) return;
  for (const Lane other : lanes) {
    if (holds_[other - 1].held()) end_hold(other, false, from_end(other, release_time()));
  }
}

inline void Conductor::retire(NoteId id) {
  unjudged_.remove(id, notes_[id].lane);
  miss_due_ = miss_deadline(settings_, unjudged_.time(unjudged_.first()));
}

}  // namespace sengoku
