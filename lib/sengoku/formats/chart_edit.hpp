// Changes to the notes of a chart's file that leave every other byte as it was.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/game/chart.hpp"

namespace sengoku {

/// Puts `text` in place of the bytes from `from` (included) to `to` (not included).
struct Splice {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string text;
};

struct NoteEdit {
  Note was;                 ///< As it was parsed.
  std::optional<Note> now;  ///< Nothing to remove it.
};

/// For a chart that parses, and edits in file order. The splices are in order, and apart.
std::vector<Splice> splices_for(const Source& source, std::span<const NoteEdit> edits);

std::string spliced(std::string_view text, std::span<const Splice> splices);

/// The same changes as `patch` reads them.
std::string unified_diff(const Source& source, std::span<const Splice> splices);

}  // namespace sengoku
