// A result by the names that files give it. The JSON report, goldens and the game's own `observed` all share
// these names, so any two can be compared.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sengoku/game/layer.hpp"
#include "sengoku/game/result.hpp"

namespace sengoku {

using Null = std::monostate;
using Value = std::variant<Null, bool, double, std::string, PerLane<double>>;

std::string value_text(const Value& value);

/// Offsets agree to a microsecond, and other numbers but for rounding.
inline constexpr double offset_tolerance_ms = 0.001;
bool agree(const Value& a, const Value& b, double within = 0);

/// One total, such as `score`, or `completed` in the group `holds`.
struct Fact {
  std::string_view group;
  std::string name;
  Layer layer = Layer::judgements;
  Value value;
  bool added = false;  ///< By a release after the first, so a golden may lack it.
  Position position = 0;

  bool is_offset() const { return group.empty() && name.ends_with("Ms"); }
  bool agrees_with(const Value& other) const {
    return agree(value, other, is_offset() ? offset_tolerance_ms : 0);
  }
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

  /// Null unless a number is stated.
  const double* offset() const { return offset_ms ? std::get_if<double>(&*offset_ms) : nullptr; }
  bool judged() const { return result && *result != Value(); }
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
  const Fact* find(std::string_view key) const;
};

/// Everything in a result, as a file would state it.
Record record_of(std::span<const Note> notes, const Result& result, const Rules& rules);

/// Matches two lists of notes by lane and beat. Calls `each(a, b)` with pointers into them, one of which is
/// null for a note that the other list lacks.
template <class A, class B>
void pair_notes(const std::vector<A>& first, const std::vector<B>& second, auto&& each) {
  constexpr Beats same_beat = 1e-6;
  const auto by_lane = []<class T>(const std::vector<T>& notes) {
    PerLane<std::vector<const T*>> sorted;
    for (const T& note : notes) sorted[note.lane - 1].push_back(&note);
    for (std::vector<const T*>& lane : sorted)
      std::stable_sort(lane.begin(), lane.end(), [](const T* a, const T* b) { return a->beat < b->beat; });
    return sorted;
  };
  const auto firsts = by_lane(first);
  const auto seconds = by_lane(second);
  for (std::size_t lane = 0; lane < firsts.size(); ++lane) {
    auto a = firsts[lane].begin();
    auto b = seconds[lane].begin();
    while (a != firsts[lane].end() || b != seconds[lane].end()) {
      const Beats at_a = a != firsts[lane].end() ? (*a)->beat : never;
      const Beats at_b = b != seconds[lane].end() ? (*b)->beat : never;
      each(at_a <= at_b + same_beat ? *a++ : nullptr, at_b <= at_a + same_beat ? *b++ : nullptr);
    }
  }
}

}  // namespace sengoku
