// Where two records of one play differ: a golden and a result, or the game's and the model's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/game/record.hpp"

namespace sengoku {

/// What it means that one record leaves something out. In each, a note that is not listed is unjudged.
enum class Coverage {
  everything,  ///< A difference, whichever leaves it out.
  stated,      ///< The first may leave out what it does not know. Its own figures are passed over.
  shared,      ///< Either may.
};

struct Difference {
  struct Total {
    Layer layer = Layer::judgements;
    std::string change;  ///< "score: 1000 -> 600".
    Position position = 0;
  };

  struct FirstNote {
    std::optional<NoteRecord> was;  ///< Empty in the record that does not list it.
    std::optional<NoteRecord> now;
    std::string change;    ///< "KIWAMI -> SHIN"; it stops at the arrow if there is no `now`.
    bool in_hold = false;  ///< The change is in how the hold ended.

    const NoteRecord& note() const { return was ? *was : *now; }
  };

  std::size_t notes = 0;  ///< How many differ.
  FirstNote first;
  std::vector<Total> totals;
  Position position = 0;  ///< Of the first record.

  bool any() const { return notes > 0 || !totals.empty(); }
};

/// Positions are those in `was`. The notes are compared only if both list them.
Difference compare(const Record& was, const Record& now, Coverage coverage,
                   double offsets_within_ms = offset_tolerance_ms);

}  // namespace sengoku
