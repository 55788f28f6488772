// Reads results by the JSON report's names.
#include <set>

#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/record.hpp"

namespace sengoku {
namespace {

using Type = JsonValue::Type;

/// A value of the same type as `like`, where `Null` stands for a number that may be null.
Value read_like(JsonValue& value, const Value& like) {
  if (std::holds_alternative<bool>(like)) return value.flag();
  if (std::holds_alternative<std::string>(like)) {
    return std::string(name_of(value.choice<Outcome>(outcome_names), outcome_names));
  }
  if (std::holds_alternative<PerLane<double>>(like)) {
    PerLane<double> numbers{};
    std::size_t count = 0;
    value.elements("a demand", lane_count, [&](JsonValue element) { numbers[count++] = element.number(); });
    if (count < numbers.size()) value.fail("a demand needs a number for each of the 4 lanes");
    return numbers;
  }
  return std::holds_alternative<Null>(like) && value.is_null() ? Value() : Value(value.number());
}

NoteRecord read_note_record(JsonValue& entry) {
  static constexpr std::array<std::string_view, 5> keys{"beat", "lane", "result", "offsetMs", "hold"};
  NoteRecord note{.position = entry.position()};
  entry.members(keys, 2, [&](std::string_view key, JsonValue value) {
    if (key == "beat") {
      note.beat = read_beats(value);
    } else if (key == "lane") {
      note.lane = read_lane(value);
    } else if (key == "result") {
      note.result = value.is_null() ? Value() : Value(std::string(value.text()));
    } else if (key == "offsetMs") {
      note.offset_ms = read_like(value, Null());
    } else {
      note.hold =
          value.is_null() ? Value() : std::string(name_of(value.choice<HoldResult>(hold_names), hold_names));
    }
  });
  return note;
}

/// The windows can have any names.
void read_counts(JsonValue& counts, std::vector<Fact>& into) {
  std::set<std::string_view> seen;
  counts.any_members([&](std::string_view key, Position where, JsonValue value) {
    if (!seen.insert(key).second) counts.refuse_key(key, where, std::array{key});
    if (seen.size() > limits::windows + 1) value.fail("counts has more entries than a game can have windows");
    into.push_back({.group = "counts", .name = std::string(key), .value = value.number(), .position = where});
  });
}

void read_fact(JsonValue& value, std::string_view group, std::string_view name, std::vector<Fact>& into) {
  for (const Fact& known : fact_shapes()) {
    if (known.group != group || known.name != name) continue;
    Fact& fact = into.emplace_back(known);
    fact.position = value.position();
    fact.value = read_like(value, known.value);
  }
}

std::vector<std::string_view> keys_in(std::string_view group) {
  std::vector<std::string_view> keys;
  for (const Fact& fact : fact_shapes()) {
    const bool nested = group.empty() && !fact.group.empty();
    if (!nested && fact.group != group) continue;
    const std::string_view key = nested ? fact.group : fact.name;
    if (keys.empty() || keys.back() != key) keys.push_back(key);
  }
  return keys;
}

}  // namespace

Record read_record(JsonValue& value) {
  Record record{.position = value.position()};
  std::vector<std::string_view> keys = keys_in("");
  keys.emplace_back("judgements");
  keys.insert(keys.end(), report_only_keys.begin(), report_only_keys.end());
  value.members(keys, 0, [&](std::string_view key, JsonValue member) {
    if (named<std::size_t>(key, report_only_keys)) {
      member.skip();
    } else if (key == "judgements") {
      record.judgements.emplace();
      member.elements("a judgement", limits::notes,
                      [&](JsonValue entry) { record.judgements->push_back(read_note_record(entry)); });
    } else if (key == "counts") {
      read_counts(member, record.facts);
    } else if (const std::vector<std::string_view> names = keys_in(key); !names.empty()) {
      member.members(
          names, 0, [&](std::string_view name, JsonValue fact) { read_fact(fact, key, name, record.facts); });
    } else {
      read_fact(member, "", key, record.facts);
    }
  });
  return record;
}

}  // namespace sengoku
