// Where a log's own record of its play contradicts the model's figures.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/game/record.hpp"

namespace sengoku {

struct Contradiction {
  std::string key;
  std::string theirs;
  std::string ours;
};

/// Only of the figures that a report leads with, or a gate reads. Some follow from the record's judgements.
std::vector<Contradiction> contradictions_of(const Record& observed, const Result& result,
                                             const Rules& rules);

std::string contradiction_warning(std::span<const Contradiction> contradictions);

}  // namespace sengoku
