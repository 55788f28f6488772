#include "sengoku/plays/testimony.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

std::string text_of(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? fmt::format("{:.10g}", *number) : value_text(value);
}

/// The totals that a record does not state, but that its judgements settle.
std::vector<Fact> implied_by(const std::vector<NoteRecord>& notes) {
  Tally offsets;
  double dropped = 0;
  bool tells_holds = false;
  for (const NoteRecord& note : notes) {
    if (note.offset() != nullptr && note.result != Value(std::string(miss_name))) offsets.add(*note.offset());
    tells_holds |= note.hold.has_value();
    dropped += note.hold == Value(std::string(name_of(HoldResult::dropped, hold_names))) ? 1 : 0;
  }
  std::vector<Fact> facts;
  if (offsets.mean()) facts.push_back({.name = "meanOffsetMs", .value = *offsets.mean()});
  if (tells_holds) facts.push_back({.group = "holds", .name = "dropped", .value = dropped});
  return facts;
}

}  // namespace

std::vector<Contradiction> contradictions_of(const Record& observed, const Result& result,
                                             const Rules& rules) {
  const Record ours{.facts = facts_of(result, rules)};
  const Record implied{.facts = observed.judgements ? implied_by(*observed.judgements) : std::vector<Fact>()};
  std::vector<Contradiction> found;
  for (const char* key :
       {"score", "maxCombo", "accuracy", "duel.outcome", "meanOffsetMs", "holds.dropped", "pool.starved"}) {
    const Fact* theirs = observed.find(key) != nullptr ? observed.find(key) : implied.find(key);
    const Value& value = ours.find(key)->value;
    if (theirs != nullptr && !theirs->agrees_with(value))
      found.push_back({key, text_of(theirs->value), text_of(value)});
  }
  return found;
}

std::string contradiction_warning(std::span<const Contradiction> contradictions) {
  std::vector<std::string> parts;
  for (const Contradiction& each : contradictions)
    parts.push_back(fmt::format("{} {} (not {})", each.key, each.theirs, each.ours));
  return "these figures are the model's; the log's own observed says that the game had " + listed(parts);
}

}  // namespace sengoku
