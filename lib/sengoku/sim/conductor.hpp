// Judges: misses, presses and holds.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/result.hpp"
#include "sengoku/sim/bus.hpp"
#include "sengoku/sim/unjudged.hpp"

namespace sengoku {

/// Each note is judged once, and a judgement is never undone. The bus must outlive the conductor.
class Conductor {
public:
  Conductor(Bus& bus, Settings settings);

  /// Starts afresh: publishes `duel.begin` and spawns the notes, which are in chart order and must outlive
  /// the duel.
  void begin(std::span<const TimedNote> notes);

  /// One frame, with the inputs that arrived in it. Judgements number them from `first_number`.
  void tick(Seconds song_time, std::span<const Input> inputs = {}, std::uint32_t first_number = 0);

  bool holding() const { return hold_due_ != never; }

  /// A tick with no input does nothing before this song time. `never` once there is nothing left to do.
  Seconds due() const { return std::min(miss_due_, hold_due_); }

  const std::vector<Judgement>& judgements() const { return judgements_; }
  std::size_t stray_presses() const { return stray_presses_; }
  std::size_t lost_presses() const { return lost_presses_; }

private:
  static constexpr NoteId no_note = ~NoteId{0};

  void miss_overdue(Seconds song_time);
  void take_inputs(Seconds song_time, std::span<const Input> inputs, std::uint32_t number);
  void press(Lane lane, Seconds at, std::uint32_t number);
  NoteId pick(Lane lane, Seconds at);
  NoteId nearest(Lane lane, Seconds at);
  void complete_holds(Seconds song_time);
  void set_held(Lane lane, NoteId id);
  void end_hold(Lane lane, bool completed);
  void retire(NoteId id, Lane lane);

  Bus& bus_;
  Settings settings_;
  std::span<const TimedNote> notes_;
  std::vector<Judgement> judgements_;
  Unjudged unjudged_;
  PerLane<NoteId> held_{};
  Seconds miss_due_ = never;
  Seconds hold_due_ = never;
  std::size_t stray_presses_ = 0;
  std::size_t lost_presses_ = 0;
};

}  // namespace sengoku
