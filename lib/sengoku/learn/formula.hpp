// The numbers of our formula for score, accuracy and health, where it is the game's.
#pragma once

#include "sengoku/learn/layers.hpp"

namespace sengoku {

/// Each of the four figures is solved for by itself, from the plays whose judgements the model gets right.
/// Its numbers are given only if they reproduce it in every one of those plays.
std::vector<Assignment> measure_formula(const Trials& trials, const Knowledge& known);

}  // namespace sengoku
