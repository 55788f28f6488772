// Shorthand for reading an editor's file in a test.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/editor.hpp"

namespace sengoku::testing {

inline Difficulty only_difficulty(const Source& source) {
  return choose_difficulty(parse_editor_file(source), source.name, "");
}

/// "beat:lane" for a tap and "beat:lane~length" for a hold.
inline std::string sketch(const Chart& chart) {
  std::string text;
  for (const Note& note : chart.notes) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : " ", beat_text(note.beat), note.lane);
    if (note.length > 0) text += fmt::format("~{}", beat_text(note.length));
  }
  return text;
}

inline std::string summary(const Finding& finding) {
  return fmt::format("{}:{} {}", finding.place.line, finding.place.column, finding.message);
}

/// The notes, then each remark after a bar; or the refusal; or the error.
inline std::string reading(const Source& source) {
  try {
    const Difficulty difficulty = only_difficulty(source);
    if (difficulty.refusal) return fmt::format("refused {}", summary(*difficulty.refusal));
    std::string text = sketch(difficulty.chart);
    for (const Finding& remark : difficulty.remarks) text += fmt::format(" | {}", summary(remark));
    return text;
  } catch (const Error& error) {
    return fmt::format("error {}", summary(error.finding()));
  }
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) all += text;
  return all;
}

}  // namespace sengoku::testing
