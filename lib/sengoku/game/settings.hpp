// Every number that the model depends on. `settings_table.hpp` says which are documented and which assumed.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/time.hpp"
#include "sengoku/game/lane.hpp"

namespace sengoku {

struct ClockSettings {
  double nudge = 0.18;
  Seconds snap = 0.08;
  Seconds frame = 0.0217;
  Seconds quantum = 0.0116;
};

struct Window {
  std::string name;
  Seconds seconds = 0;  ///< Half the width.
  double score = 0;
  double accuracy = 0;
  double damage = 0;
};

/// Which note a press takes when several are in reach.
enum class Pick { earliest, nearest, locked };
inline constexpr std::array<std::string_view, 3> pick_names{"earliest", "nearest", "locked"};

inline constexpr std::string_view miss_name = "MISS";

struct Rules {
  /// At least one, narrowest first.
  std::vector<Window> windows{
      {.name = "KIWAMI", .seconds = 0.045, .score = 1000, .accuracy = 1.0, .damage = 3},
      {.name = "SHIN", .seconds = 0.090, .score = 600, .accuracy = 0.7, .damage = 2},
      {.name = "KA", .seconds = 0.140, .score = 300, .accuracy = 0.4, .damage = 1},
  };
  Seconds miss_after = 0.15;
  Pick pick = Pick::earliest;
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

  const Window& narrowest() const { return windows.front(); }
  const Window& widest() const { return windows.back(); }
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

struct Settings {
  ClockSettings clock;
  Rules rules;
  HighwaySettings highway;
  Seconds track_tolerance = 0.015;  ///< How far a track's beat may stray from its stage's grid.
};

/// The same settings for a player with this calibration.
inline Settings calibrated(Settings settings, Seconds calibration) {
  settings.rules.calibration = calibration;
  return settings;
}

}  // namespace sengoku
