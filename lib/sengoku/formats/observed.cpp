// A log's `observed`: a record that must have something to compare.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/record.hpp"

namespace sengoku {
namespace {

/// The same but for case and punctuation, or for one letter added or dropped or two swapped.
bool is_slip_for(std::string_view word, std::string_view key) {
  const auto letters = [](std::string_view text) {
    std::string kept;
    for (const unsigned char byte : text) {
      if (std::isalnum(byte) != 0) kept += static_cast<char>(std::tolower(byte));
    }
    return kept;
  };
  if (key.size() < 4 || word == key || word.size() > 2 * key.size()) return false;
  std::string a = letters(word);
  std::string b = letters(key);
  if (a.size() < b.size()) a.swap(b);
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (a.size() > b.size()) return a.erase(at, 1) == b;
  if (at + 1 < a.size()) std::swap(a[at], a[at + 1]);
  return a == b;
}

/// Any other key is taken for the game's own, so one that is a slip away from a key that is missing must be
/// caught here, or it would go unchecked.
void refuse_misspelt(const Source& source, const std::vector<Figure>& figures, Names missing) {
  for (const Figure& figure : figures) {
    for (const std::string_view key : missing) {
      if (!is_slip_for(figure.name, key)) continue;
      throw Error(
          source, figure.position, fmt::format("unknown key {} in observed", in_quotes(figure.name)),
          fmt::format("did you mean {}? If not, give the game's figure another name", in_quotes(key)));
    }
  }
}

void check_spelling(const Source& source, const Record& observed) {
  const auto missing_from = [&](std::string_view group) {
    std::vector<std::string_view> keys;
    if (group.empty() && !observed.judgements) keys.emplace_back("judgements");
    for (const Fact& fact : fact_shapes()) {
      if (fact.group == group && observed.find(fact.key()) == nullptr) keys.emplace_back(fact.name);
      const auto in_its_group = [&](const Fact& other) { return other.group == fact.group; };
      if (group.empty() && std::ranges::none_of(observed.facts, in_its_group)) keys.push_back(fact.group);
    }
    return keys;
  };
  refuse_misspelt(source, observed.figures, missing_from(""));
  for (const Figure& group : observed.figures) {
    if (!group.name.empty()) refuse_misspelt(source, group.members, missing_from(group.name));
  }
  if (!observed.judgements) return;
  for (const NoteRecord& note : *observed.judgements) {
    refuse_misspelt(
        source, note.figures,
        std::array<std::string_view, 3>{note.result ? "" : "result", note.offset_ms ? "" : "offsetMs",
                                        note.hold ? "" : "hold"});
  }
}

}  // namespace

Record read_observed(JsonValue& value) {
  Record observed = read_record(value);
  if (!observed.figures.empty() || observed.judgements) check_spelling(value.source(), observed);
  if (observed.facts.empty() && !observed.judgements) {
    throw Error(value.source(), observed.position,
                "observed is empty: it has no figure that could be compared",
                "fill it with what the game decided, such as judgements or score, or leave the key out");
  }
  return observed;
}

}  // namespace sengoku
