#include "sengoku/game/record.hpp"

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

Value number(auto count) { return static_cast<double>(count); }
Value scaled(std::optional<double> value, double factor) { return value ? Value(*value * factor) : Value(); }

Value numbers(const PerLane<int>& counts) {
  PerLane<double> values{};
  std::copy(counts.begin(), counts.end(), values.begin());
  return values;
}

struct Text {
  std::string operator()(Null /*unused*/) const { return "null"; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(double value) const { return number_text(value); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const PerLane<double>& values) const {
    std::vector<std::string> texts(values.size());
    std::transform(values.begin(), values.end(), texts.begin(), number_text);
    return "[" + joined(texts) + "]";
  }
};

}  // namespace

std::string value_text(const Value& value) { return std::visit(Text{}, value); }

bool agree(const Value& a, const Value& b, double within) {
  const auto* x = std::get_if<double>(&a);
  const auto* y = std::get_if<double>(&b);
  if (x == nullptr || y == nullptr) return a == b;
  const bool whole = *x == std::floor(*x) && *y == std::floor(*y);
  return std::abs(*x - *y) <= std::max(within, whole ? 0 : std::max(1e-9, 1e-12 * std::abs(*x)));
}

std::vector<Fact> facts_of(const Result& result, const Rules& rules) {
  using enum Layer;
  const DuelState& duel = result.duel;
  std::vector<Fact> facts{{"", "notes", judgements, number(result.judgements.size())},
                          {"", "unjudged", judgements, number(result.unjudged())}};
  for (std::size_t i = 0; i < duel.hits.size(); ++i) {
    facts.push_back({"counts", rules.windows[i].name, judgements, number(duel.hits[i])});
  }
  facts.insert(facts.end(),
               {
                   {"counts", std::string(miss_name), judgements, number(duel.misses)},
                   {"holds", "completed", judgements, number(duel.holds_completed)},
                   {"holds", "dropped", judgements, number(duel.holds_dropped)},
                   {"", "strayPresses", judgements, number(result.stray_presses)},
                   {"", "lostPresses", judgements, number(result.lost_presses)},
                   {"", "score", score, duel.score},
                   {"", "maxCombo", score, number(duel.max_combo)},
                   {"", "accuracy", score, scaled(duel.accuracy, 1)},
                   {"", "meanOffsetMs", judgements, scaled(duel.offsets.mean(), to_ms(1))},
                   {"", "offsetStdDevMs", judgements, scaled(duel.offsets.deviation(), to_ms(1))},
                   {.name = "duelEnded", .layer = score, .value = duel.over, .added = true},
                   {"duel", "outcome", score, std::string(name_of(duel.outcome, outcome_names))},
                   {"duel", "playerHealth", score, duel.player_health},
                   {"duel", "rivalHealth", score, duel.rival_health},
                   {"clock", "snaps", clock, number(result.snaps)},
                   {"pool", "starved", pool, result.pool.ever_starved()},
                   {"pool", "starvedNotes", pool, number(result.pool.starved_notes)},
                   {"pool", "neverShown", pool, number(result.pool.never_shown)},
                   {"pool", "tapDemand", pool, numbers(result.pool.demand.taps)},
                   {"pool", "holdDemand", pool, numbers(result.pool.demand.holds)},
               });
  return facts;
}

const Fact* Record::find(std::string_view key) const {
  const std::size_t dot = key.find('.');
  const std::string_view group = key.substr(0, dot == std::string_view::npos ? 0 : dot);
  const std::string_view name = key.substr(dot + 1);
  const auto found = std::find_if(facts.begin(), facts.end(),
                                  [&](const Fact& fact) { return fact.name == name && fact.group == group; });
  return found == facts.end() ? nullptr : &*found;
}

Record record_of(std::span<const Note> notes, const Result& result, const Rules& rules) {
  Record record{.facts = facts_of(result, rules), .judgements = std::vector<NoteRecord>()};
  record.judgements->reserve(notes.size());
  for (std::size_t id = 0; id < notes.size(); ++id)
    record.judgements->push_back(record_of(notes[id], result.judgements[id], rules));
  return record;
}

NoteRecord record_of(const Note& note, const Judgement& judgement, const Rules& rules) {
  const bool ended = judgement.hold != HoldResult::none;
  return {.beat = note.beat,
          .lane = note.lane,
          .result = judgement.judged() ? Value(std::string(judgement.name(rules))) : Value(),
          .offset_ms = judgement.hit() ? Value(to_ms(judgement.offset)) : Value(),
          .hold = ended ? Value(std::string(name_of(judgement.hold, hold_names))) : Value()};
}

}  // namespace sengoku
