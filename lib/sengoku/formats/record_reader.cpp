// Reads results by the JSON report's names. Any other key is a figure of the game's own.
#include <algorithm>
#include <set>
#include <utility>

#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/record.hpp"

namespace sengoku {
namespace {

using Type = JsonValue::Type;

/// Calls `each(key, value)`, and refuses a repeated key.
void distinct_members(JsonValue& object, auto&& each) {
  std::set<std::string_view> seen;
  object.any_members([&](std::string_view key, Position where, JsonValue value) {
    if (!seen.insert(key).second) object.refuse_key(key, where, std::array{key});
    each(key, value);
  });
}

Figure read_figure(std::string_view name, JsonValue& value, int depth = 1) {
  if (depth > limits::nesting) value.skip(depth);  // Which refuses it.
  Figure figure{.name = std::string(name), .position = value.position()};
  if (value.is(Type::object)) {
    figure.shape = Figure::Shape::object;
    distinct_members(value, [&](std::string_view key, JsonValue& member) {
      figure.members.push_back(read_figure(key, member, depth + 1));
    });
  } else if (value.is(Type::array)) {
    figure.shape = Figure::Shape::list;
    value.elements("a figure", limits::frames,
                   [&](JsonValue element) { figure.members.push_back(read_figure("", element, depth + 1)); });
  } else if (value.is(Type::string)) {
    figure.value = std::string(value.text());
  } else if (value.is(Type::boolean)) {
    figure.value = value.flag();
  } else if (!value.is_null()) {
    figure.value = value.number();
  }
  return figure;
}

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
  std::array<bool, keys.size()> seen{};
  std::set<std::string_view> others;
  entry.any_members([&](std::string_view key, Position where, JsonValue value) {
    const std::optional<std::size_t> index = named<std::size_t>(key, keys);
    if (index ? std::exchange(seen[*index], true) : !others.insert(key).second) {
      entry.refuse_key(key, where, std::array{key});
    }
    if (!index) {
      note.figures.push_back(read_figure(key, value));
    } else if (key == "beat") {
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
  if (!seen[0] || !seen[1]) entry.refuse_absence(keys[seen[0] ? 1 : 0]);
  return note;
}

bool is_table(JsonValue& value) { return value.is(Type::object) || value.is(Type::array); }

/// These mean the same in every game. A game may have another use for a name such as `notes` or `clock`.
bool is_reserved(std::string_view key) {
  static constexpr std::array<std::string_view, 5> names{"score", "maxCombo", "accuracy", "duel", "pool"};
  return named<std::size_t>(key, names).has_value();
}

/// False if the value is not one of our totals, and is still to be read.
bool read_fact(JsonValue& value, std::string_view group, std::string_view name, std::vector<Fact>& into) {
  const bool is_count = group == "counts";  // The windows can have any names.
  for (const Fact& known : fact_shapes()) {
    if (known.group != group || (known.name != name && !is_count)) continue;
    if (is_table(value) && !is_reserved(group.empty() ? name : group)) return false;
    Fact& fact = into.emplace_back(known);
    fact.name = name;
    fact.position = value.position();
    fact.value = read_like(value, known.value);
    return true;
  }
  return false;
}

bool is_group(std::string_view key, JsonValue& value) {
  const auto in_it = [&](const Fact& fact) { return !key.empty() && fact.group == key; };
  return std::any_of(fact_shapes().begin(), fact_shapes().end(), in_it) &&
         (value.is(Type::object) || is_reserved(key));
}

void read_group(std::string_view group, JsonValue& value, Record& record) {
  if (value.is(Type::array)) {  // As Lua gives an empty table.
    value.elements(group, 1, [&](JsonValue element) {
      element.fail(std::string(group) + " must have keys, and not be a list");
    });
    return;
  }
  Figure own{.name = std::string(group), .shape = Figure::Shape::object, .position = value.position()};
  const std::size_t most = record.facts.size() + limits::windows + 1;
  distinct_members(value, [&](std::string_view name, JsonValue& member) {
    if (record.facts.size() == most || !read_fact(member, group, name, record.facts)) {
      own.members.push_back(read_figure(name, member));
    }
  });
  if (!own.members.empty()) record.figures.push_back(std::move(own));
}

}  // namespace

Record read_record(JsonValue& value) {
  Record record{.position = value.position()};
  distinct_members(value, [&](std::string_view key, JsonValue& member) {
    if (key == "judgements") {
      record.judgements.emplace();
      member.elements("a judgement", limits::notes,
                      [&](JsonValue entry) { record.judgements->push_back(read_note_record(entry)); });
    } else if (is_group(key, member)) {
      read_group(key, member, record);
    } else if (!read_fact(member, "", key, record.facts)) {
      record.figures.push_back(read_figure(key, member));
    }
  });
  return record;
}

}  // namespace sengoku
