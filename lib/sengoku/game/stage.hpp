// A duel's music: one fixed tempo and a map of its sections.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/source.hpp"
#include "sengoku/base/time.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku {

/// From `start` (included) to `end` (not included).
struct Section {
  std::string name;
  Beats start = 0;
  Beats end = 0;
  Position position = 0;
};

/// Sections follow each other from beat 0.
struct Stage {
  std::string id;
  Grid grid;
  std::string track;  ///< Relative to the file that names it; empty if there is none.
  std::vector<Section> sections;
  Position position = 0;
  std::vector<Assignment> given;          ///< Settings of its own, which win over the game's.
  std::vector<Assignment> measured;       ///< Those that `learn` found.
  std::map<std::string, double> numbers;  ///< For a scoring script.
  bool states_offset =
      false;  ///< With a driver, a file may leave it to the game, as a bpm of 0 leaves the tempo.
  bool from_game = false;  ///< The driver lists it.
  bool track_from_game = false;

  void add_section(std::string name, Beats length, Position where = 0);

  /// The game's `phaseAt`. Null outside the section map.
  const Section* phase_at(Beats beat) const;

  /// Unknown without a section map.
  std::optional<Beats> length() const;
};

/// Null if no stage has that id.
const Stage* find_stage(std::span<const Stage> stages, std::string_view id);

}  // namespace sengoku
