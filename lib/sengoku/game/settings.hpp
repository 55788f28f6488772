// Every value that the model depends on. `settings_table.cpp` says what each means, and which are documented
// and which assumed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/time.hpp"
#include "sengoku/game/lane.hpp"

namespace sengoku {

// Where games differ in kind. The first of each is the default.
enum class BeforeAudio : std::uint8_t { waits, runs };
enum class FirstSample : std::uint8_t { sets, nudges };
enum class CountInAudio : std::uint8_t { ignored, heard };
enum class PauseAt : std::uint8_t { frame_end, frame_start, before_audio };
enum class Pick : std::uint8_t { earliest, nearest, locked, front };
enum class Order : std::uint8_t {
  misses_first,
  presses_first,
  holds_first,
  holds_last,
  misses_then_lanes,
  lanes_then_misses,
  lane_by_lane,
  lane_misses_first
};
enum class Keys : std::uint8_t { in_order, every_press, polled, polled_releases_first, key_state };
enum class InputTime : std::uint8_t { this_frame, previous_frame };
enum class CalibrationSign : std::uint8_t { subtracted, added };
enum class Uncalibrated : std::uint8_t { nothing, deadlines, holds };
enum class PressInHold : std::uint8_t { ends_hold, ignored, judged };
enum class Stray : std::uint8_t { free, drops_holds };
enum class Release : std::uint8_t { free, graded };
enum class Overhold : std::uint8_t { dropped, completed };
enum class RegrabFrom : std::uint8_t { release, last_held };
enum class SlipAtEnd : std::uint8_t { completes, lapses_first, waits };
enum class HoldVerdict : std::uint8_t { head, whole, worse };
enum class PausedHold : std::uint8_t { checked_on_resume, kept, released_at_once, let_go, completed };
enum class KnockOut : std::uint8_t { none, player, rival, either };
enum class EndsAt : std::uint8_t { last_input, stage_end, last_note };
enum class ComboCounted : std::uint8_t { before, after };

inline constexpr std::array<std::string_view, 4> pick_names{"earliest", "nearest", "locked", "front"};
inline constexpr std::string_view miss_name = "MISS";

struct ClockSettings {
  double nudge = 0.18;
  Seconds snap = 0.08;
  Seconds frame = 0.0217;
  Seconds quantum = 0.0116;

  Beats count_in_beats = 0;
  Seconds count_in_seconds = 0;
  CountInAudio count_in_audio{};
  BeforeAudio before_audio{};
  FirstSample first_sample{};
  PauseAt pause_at{};

  Grid grid;  ///< The stage's.

  /// A duel begins this long before song time 0.
  Seconds count_in() const { return count_in_beats * 60 / grid.bpm + count_in_seconds; }
};

struct Window {
  std::string name;
  Seconds seconds = 0;  ///< Half the width.
  double score = 0;
  double accuracy = 0;
  double damage = 0;
};

struct Rules {
  /// At least one, narrowest first.
  std::vector<Window> windows{
      {.name = "KIWAMI", .seconds = 0.045, .score = 1000, .accuracy = 1.0, .damage = 3},
      {.name = "SHIN", .seconds = 0.090, .score = 600, .accuracy = 0.7, .damage = 2},
      {.name = "KA", .seconds = 0.140, .score = 300, .accuracy = 0.4, .damage = 1},
  };
  Seconds miss_after = 0.15;
  Pick pick{};
  Seconds calibration = 0;
  Seconds max_calibration = 0.1;
  Seconds hold_grace = 0.14;
  double hold_score = 500;
  int combo_step = 25;
  double max_multiplier = 4;
  double player_health = 100;
  double rival_health = 600;
  double miss_damage = 4;
  PerLane<std::string> keys{"D", "F", "J", "K"};

  // Presses.
  Order order{};
  Keys input{};
  InputTime input_time{};
  Seconds round_to = 0;
  Seconds burn_early = 0;
  Seconds burn_late = 0;
  CalibrationSign calibration_sign{};
  Uncalibrated uncalibrated{};
  PressInHold press_in_hold{};
  Stray stray{};

  // Holds.
  Beats hold_tick_beats = 0;
  Seconds hold_tick_seconds = 0;
  double hold_tick_score = 0;
  Release release{};
  double release_scale = 1;
  Seconds overhold_after = 0.14;
  Overhold overhold{};
  Seconds regrab = 0;
  RegrabFrom regrab_from{};
  SlipAtEnd slip_at_end{};
  HoldVerdict hold_verdict{};
  PausedHold paused_hold{};

  // The duel.
  ComboCounted combo_counted{};
  KnockOut knock_out{};
  EndsAt ends_at{};
  Seconds outro = 0;

  const Window& narrowest() const { return windows.front(); }
  const Window& widest() const { return windows.back(); }

  /// How far behind song time the judging runs: the calibration, with the sign that this game gives it.
  Seconds lag() const { return calibration_sign == CalibrationSign::added ? -calibration : calibration; }
};

/// In world metres, each as {min, max}.
struct Corridor {
  std::array<double, 2> x{-2.85, 2.85};
  std::array<double, 2> y{-0.6, 3.4};
  std::array<double, 2> z{-1.5, 16.5};
};

struct HighwaySettings {
  int tap_slots = 10;
  int hold_slots = 3;
  Seconds backstop = 0.35;
  Seconds miss_linger = 0;
  double note_speed = 10;
  Seconds approach = 1.6;
  Corridor corridor;
  PerLane<double> lane_x{-1.8, -0.6, 0.6, 1.8};  ///< Ascending world x, so lane 1 takes the last.

  int slots(bool hold) const { return hold ? hold_slots : tap_slots; }
};

class Scoring;

/// Makes a scoring for one play; see `sim/score.hpp`.
using MakeScoring = std::function<std::unique_ptr<Scoring>()>;

struct Settings {
  ClockSettings clock;
  Rules rules;
  HighwaySettings highway;
  Seconds track_tolerance = 0.015;  ///< How far a track's beat may stray from its stage's grid.

  // A `Song` works these out, along with the clock's grid.
  Seconds duel_ends = never;  ///< The song time at which time is up.
  MakeScoring scoring;        ///< In place of our own formula.
};

/// The same settings for a player with this calibration.
inline Settings calibrated(Settings settings, Seconds calibration) {
  settings.rules.calibration = calibration;
  return settings;
}

}  // namespace sengoku
