// A result against a record of what it should be: a golden, or the game's own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/regress/golden.hpp"

namespace sengoku {

/// A result with what explains it.
struct Played {
  const Song& song;
  const Rules& rules;
  const Result& result;
  std::span<const Input> inputs;
};

/// Everything in a result, as a file would state it.
Record record_of(const Played& played);

struct Difference {
  struct Total {
    Layer layer = Layer::judgements;
    std::string change;  ///< "score: 1000 -> 600", from the record to the result.
    Position position = 0;
  };

  std::size_t notes = 0;  ///< How many differ.
  Finding first_note;     ///< Where, how and by how much, if any does.
  std::vector<Total> totals;

  bool any() const { return notes > 0 || !totals.empty(); }
};

/// Compares what the record states, with offsets to a microsecond. If it lists judgements, a note that it
/// leaves out counts as unjudged.
Difference compare(const Record& record, const Played& played);

/// Why a play fails its golden, with what has changed since the golden was made; nothing if it passes.
std::optional<Finding> against_golden(const Golden& golden, const Played& played, const Settings& settings);

/// A difference in words: the first note, how many follow, then the totals.
Finding explain(const Difference& difference);

}  // namespace sengoku
