// Judges misses, presses and holds, and reports each fact on the bus. `conductor.cpp` has the frame and the
// presses, and `conductor_holds.cpp` the holds.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/result.hpp"
#include "sengoku/sim/bus.hpp"
#include "sengoku/sim/unjudged.hpp"
#include "sengoku/sim/windows.hpp"

namespace sengoku {

/// Throws std::invalid_argument unless the notes are in order, with real lanes and times.
void require_playable(std::span<const TimedNote> notes);

/// Each note is judged once, and a judgement is never undone. The bus must outlive the conductor. Notes,
/// inputs or settings that cannot be meant throw std::invalid_argument.
class Conductor {
public:
  Conductor(Bus& bus, Settings settings);

  /// Starts afresh: publishes `duel.begin` and spawns the notes, which are in chart order and must outlive
  /// the duel.
  void begin(std::span<const TimedNote> notes);

  /// One frame, with the inputs that arrived in it.
  void tick(Seconds song_time, std::span<const Input> inputs = {});

  /// A tick with no input does nothing before this song time.
  Seconds due() const {
    return paused_ ? never : looks_back_ && !done() ? -never : std::min(miss_due_, hold_due_);
  }
  /// Whether it matters on which frame this input arrives, if no other comes first.
  bool awaits(const Input& input) const {
    return input.action != Action::release || hold_due_ != never || polled_;
  }
  /// No note is left to judge or hold.
  bool done() const { return miss_due_ == never && hold_due_ == never; }
  bool paused() const { return paused_; }

  const std::vector<Judgement>& judgements() const { return judgements_; }
  std::size_t stray_presses() const { return stray_presses_; }
  std::size_t lost_presses() const { return lost_presses_; }

private:
  static constexpr NoteId no_note = ~NoteId{0};
  static constexpr Lane every_lane = 0;

  struct Key {
    bool down = false;
    bool was_down = false;  ///< On the last frame.
    bool pressed = false;   ///< On this frame; likewise `released`.
    bool released = false;
    std::uint32_t press = 0;  ///< That press's number among the duel's inputs.
  };

  struct Hold {
    Hit head{.id = no_note};
    std::uint32_t press = 0;
    int ticks = 0;
    Seconds slipped = never;  ///< When its key came up, if it is waiting to be regrabbed.
    Seconds due = never;      ///< The song time of its next tick or deadline.

    bool held() const { return head.id != no_note; }
    bool slipping() const { return slipped != never; }
  };

  const Rules& rules() const { return settings_.rules; }
  /// The song time at which this frame's inputs count.
  Seconds input_time() const {
    return rules().input_time == InputTime::previous_frame ? previous_time_ : song_time_;
  }

  void judge_frame();
  void take_misses(Lane lane = every_lane);
  void take_inputs();
  void take_holds();
  void take_lane(Lane lane);

  void read_keys();
  void take_event(const Input& input, std::uint32_t number);
  void poll(Lane lane);
  void set_paused(bool paused);

  void press(Lane lane, std::uint32_t number);
  NoteId pick(Lane lane, Seconds at);
  NoteId nearest(Lane lane, Seconds at);
  void hit(const Hit& hit, std::uint32_t number);
  void miss(NoteId id, bool burned);
  void stray(Lane lane, Seconds at);
  void retire(NoteId id);

  void begin_hold(const Hit& head, std::uint32_t number);
  bool press_in_hold(Lane lane);
  void release(Lane lane);
  void tend_hold(Lane lane);
  void tick_hold(Lane lane);
  void end_hold(Lane lane, bool completed, Seconds offset);
  void schedule_hold(Lane lane);
  bool can_complete(const Hold& hold) const;
  Seconds next_tick(const Hold& hold) const;
  Seconds from_end(Lane lane, Seconds at) const { return at - notes_[holds_[lane - 1].head.id].end; }
  Seconds release_time() const;
  bool in_grace(Seconds offset) const;

  Bus& bus_;
  Settings settings_;
  Windows windows_;
  Windows release_windows_;
  Interval reach_;   ///< The offsets at which a press takes a note.
  bool polled_;      ///< The keys are read as states, a lane at a time, and not as events.
  bool looks_back_;  ///< A rule reads the previous frame's time, so no frame is idle.

  std::span<const TimedNote> notes_;
  std::vector<Judgement> judgements_;
  Unjudged unjudged_;
  PerLane<Key> keys_;
  PerLane<Hold> holds_;
  std::span<const Input> inputs_;  ///< This frame's.
  std::uint32_t inputs_seen_ = 0;  ///< Before this frame.
  Seconds song_time_ = 0;
  Seconds previous_time_ = 0;
  Seconds miss_due_ = never;
  Seconds hold_due_ = never;
  bool paused_ = false;
  std::size_t stray_presses_ = 0;
  std::size_t lost_presses_ = 0;
};

}  // namespace sengoku
