#include "sengoku/regress/compare.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace sengoku {
namespace {

std::string text_of(const Value& value, std::string_view if_null, bool is_offset = false) {
  if (std::holds_alternative<Null>(value)) return std::string(if_null);
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr || (*number == std::floor(*number) && !is_offset)) return value_text(value);
  return is_offset ? fmt::format("{:.3f}", *number) : fmt::format("{:.10g}", *number);
}

/// One value among a game's figures, by a key such as "pool.peak" or "rounds[2].score".
struct Leaf {
  std::string key;
  const Figure* figure = nullptr;
};

void add_leaves(const std::vector<Figure>& figures, const std::string& prefix, bool listed,
                std::vector<Leaf>& into) {
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures[i];
    const std::string key =
        listed ? fmt::format("{}[{}]", prefix, i) : prefix + (prefix.empty() ? "" : ".") + figure.name;
    if (figure.members.empty()) into.push_back({.key = key, .figure = &figure});
    add_leaves(figure.members, key, figure.shape == Figure::Shape::list, into);
  }
}

std::string text_of(const Figure* figure) {
  if (figure == nullptr) return "not listed";
  return figure->shape == Figure::Shape::value ? text_of(figure->value, "null") : "empty";
}

class Comparison {
public:
  Comparison(Coverage coverage, double offsets_within_ms)
      : coverage_(coverage), offsets_within_ms_(offsets_within_ms) {}

  void of_notes(const NoteRecord* was, const NoteRecord* now, Difference& into) const {
    std::string change = change_in(was, now);
    if (change.empty()) return;
    const NoteRecord& note = was != nullptr ? *was : *now;
    if (into.notes++ > 0 &&
        std::pair(note.beat, note.lane) >= std::pair(into.first.note().beat, into.first.note().lane))
      return;
    const bool in_hold =
        was != nullptr && now != nullptr && !differ(was->result, now->result) && differ(was->hold, now->hold);
    into.first = {.change = std::move(change), .in_hold = in_hold};
    if (was != nullptr) into.first.was = *was;
    if (now != nullptr) into.first.now = *now;
  }

  void of_facts(const Record& was, const Record& now, Difference& into) const {
    for (const Fact& fact : was.facts) {
      const Fact* other = now.find(fact.key());
      if (other != nullptr ? fact.agrees_with(other->value) : coverage_ == Coverage::shared) continue;
      const std::string_view lacking = fact.group == "counts" ? "no such window" : "not listed";
      into.totals.push_back(
          {.layer = fact.layer,
           .change =
               fmt::format("{}: {} -> {}", fact.key(), text_of(fact.value, "null", fact.is_offset()),
                           other != nullptr ? text_of(other->value, "null", fact.is_offset()) : lacking),
           .position = fact.position});
    }
    for (const Fact& fact : now.facts) {
      if (coverage_ != Coverage::everything || was.find(fact.key()) != nullptr) continue;
      into.totals.push_back({.layer = fact.layer,
                             .change = fact.key() + ": not listed -> " + text_of(fact.value, "null"),
                             .position = was.position});
    }
  }

  std::vector<Difference::Total> of_figures(const std::vector<Figure>& was,
                                            const std::vector<Figure>& now) const {
    std::vector<Difference::Total> changes;
    if (coverage_ == Coverage::stated || (was.empty() && now.empty())) return changes;
    std::map<std::string, std::array<const Figure*, 2>> pairs;
    for (const std::size_t side : {0, 1}) {
      std::vector<Leaf> leaves;
      add_leaves(side == 0 ? was : now, "", false, leaves);
      for (Leaf& leaf : leaves) pairs[std::move(leaf.key)][side] = leaf.figure;
    }
    for (const auto& [key, pair] : pairs) {
      const auto [a, b] = pair;
      const bool both = a != nullptr && b != nullptr;
      if (both ? a->shape == b->shape && agree(a->value, b->value) : coverage_ == Coverage::shared) continue;
      changes.push_back({.layer = Layer::score,
                         .change = fmt::format("{}: {} -> {}", key, text_of(a), text_of(b)),
                         .position = a != nullptr ? a->position : 0});
    }
    return changes;
  }

private:
  bool differ(const std::optional<Value>& was, const std::optional<Value>& now, double within = 0) const {
    if ((!was && coverage_ != Coverage::everything) || (!now && coverage_ == Coverage::shared)) return false;
    return !agree(was.value_or(Null()), now.value_or(Null()), within);
  }

  /// Empty if there is none.
  std::string change_in(const NoteRecord* was, const NoteRecord* now) const {
    const auto text = [](const std::optional<Value>& value, std::string_view if_null,
                         bool is_offset = false) {
      return text_of(value.value_or(Null()), if_null, is_offset);
    };
    if (was == nullptr) return now->judged() ? "not listed -> " + text(now->result, "") : "";
    if (now == nullptr)
      return coverage_ == Coverage::shared && was->result == Value()
                 ? ""
                 : text(was->result.value_or("listed"), "unjudged") + " -> ";
    if (differ(was->result, now->result))
      return text(was->result, "unjudged") + " -> " + text(now->result, "unjudged");
    if (differ(was->hold, now->hold))
      return "hold " + text(was->hold, "not ended") + " -> " + text(now->hold, "not ended");
    if (differ(was->offset_ms, now->offset_ms, offsets_within_ms_))
      return fmt::format("offset {} -> {} ms", text(was->offset_ms, "none", true),
                         text(now->offset_ms, "none", true));
    const std::vector<Difference::Total> changes = of_figures(was->figures, now->figures);
    return changes.empty() ? "" : changes.front().change;
  }

  Coverage coverage_;
  double offsets_within_ms_;
};

}  // namespace

Difference compare(const Record& was, const Record& now, Coverage coverage, double offsets_within_ms) {
  const Comparison comparison(coverage, offsets_within_ms);
  Difference difference{.position = was.position};
  if (was.judgements && now.judgements) {
    pair_notes(*was.judgements, *now.judgements,
               [&](const NoteRecord* a, const NoteRecord* b) { comparison.of_notes(a, b, difference); });
  }
  comparison.of_facts(was, now, difference);
  for (Difference::Total& total : comparison.of_figures(was.figures, now.figures))
    difference.totals.push_back(std::move(total));
  return difference;
}

}  // namespace sengoku
