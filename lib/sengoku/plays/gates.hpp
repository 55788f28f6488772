// Scoring checks for CI.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/plays/testimony.hpp"

namespace sengoku {

struct Gates {
  std::optional<double> min_accuracy;
  std::optional<double> min_score;
  std::optional<double> max_mean_offset_ms;  ///< Of either sign.
  std::optional<double> max_dropped_holds;
  bool no_starvation = false;
  bool partial = false;  ///< Unjudged notes do not fail a gate.

  bool any() const {
    return min_accuracy || min_score || max_mean_offset_ms || max_dropped_holds || no_starvation;
  }

  /// Why the play fails, a line for each gate. A gate also fails if its figure does not exist, says nothing
  /// of this play, or is among the `contradicted`.
  std::vector<std::string> failed_by(const Result& result, std::span<const Input> inputs,
                                     std::span<const Contradiction> contradicted = {}) const;
};

}  // namespace sengoku
