// A result by the names that files give it. The JSON report, goldens and the game's own `observed` all share
// these names, so any two can be compared.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sengoku/game/layer.hpp"
#include "sengoku/game/result.hpp"

namespace sengoku {

using Null = std::monostate;
using Value = std::variant<Null, bool, double, std::string, PerLane<double>>;

std::string value_text(const Value& value);

/// One total, such as `score`, or `completed` in the group `holds`.
struct Fact {
  std::string_view group;
  std::string name;
  Layer layer = Layer::judgements;
  Value value;
  bool added = false;  ///< By a release after the first, so a golden may lack it.
  Position position = 0;

  bool is_offset() const { return group.empty() && name.ends_with("Ms"); }
  std::string key() const { return group.empty() ? name : std::string(group) + "." + name; }
};

/// Every total, with a group's members together.
std::vector<Fact> facts_of(const Result& result, const Rules& rules);

/// Something that a game reports under a name of its own: one value, or a table of further figures.
struct Figure {
  enum class Shape { value, object, list };

  std::string name;  ///< Empty in a list.
  Shape shape = Shape::value;
  Value value;
  std::vector<Figure> members;
  Position position = 0;
};

/// A field that is empty was not stated; one that is `Null` was stated not to apply.
struct NoteRecord {
  Beats beat = 0;
  Lane lane = 1;
  std::optional<Value> result;
  std::optional<Value> offset_ms;
  std::optional<Value> hold;
  std::vector<Figure> figures;
  Position position = 0;
};

NoteRecord record_of(const Note& note, const Judgement& judgement, const Rules& rules);

/// What a file says of a play: any of the totals, and perhaps the notes.
struct Record {
  std::vector<Fact> facts;
  std::optional<std::vector<NoteRecord>> judgements;
  std::vector<Figure>
      figures;  ///< One such as `pool.peak` is in an object `pool`, without the group's facts.
  Position position = 0;

  /// A total by its key, such as "score" or "duel.outcome", if it is stated.
  const Value* find(std::string_view key) const;
};

}  // namespace sengoku
