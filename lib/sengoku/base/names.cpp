#include "sengoku/base/names.hpp"

#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace sengoku {
namespace {

constexpr std::size_t longest_word = 80;
constexpr std::size_t most_choices = 24;

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i <= b.size(); ++i) {
      const std::size_t swapped = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({swapped, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

bool has_ending(std::string_view name, std::string_view ending) {
  return name.size() >= ending.size() && same_word(name.substr(name.size() - ending.size()), ending);
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (!word.empty()) text.append(text.empty() ? "" : separator).append(word);
  }
  return text;
}

std::string listed(std::span<const std::string> words, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " " + std::string(last) + " ";
    text += words[i];
  }
  return text;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  const std::string plural = many.empty() ? std::string(one) + "s" : std::string(many);
  return std::to_string(count) + " " + (count == 1 ? std::string(one) : plural);
}

std::string suggest(std::string_view word, Names known) {
  word = word.substr(0, longest_word);
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string_view name : known) {
    const bool shortened = word.size() >= 3 && same_word(name.substr(0, word.size()), word);
    const std::size_t distance =
        std::min(edit_distance(word, name.substr(0, longest_word)), shortened ? 2 : least);
    if (distance < least) std::tie(least, nearest) = std::pair(distance, name);
  }
  if (!nearest.empty()) return "did you mean " + in_quotes(nearest) + "?";
  std::vector<std::string> choices;
  for (const std::string_view name : known.first(std::min(known.size(), most_choices))) {
    choices.push_back(in_quotes(name));
  }
  if (known.size() > most_choices) choices.emplace_back("another");
  return "use " + listed(choices, "or");
}

std::string in_quotes(std::string_view word) {
  return '"' + std::string(word.substr(0, longest_word)) + (word.size() > longest_word ? "...\"" : "\"");
}

}  // namespace sengoku
