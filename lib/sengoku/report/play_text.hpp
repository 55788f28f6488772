// Replays as text: one in full, or many as rows.
#pragma once

#include <set>
#include <string>

#include "sengoku/plays/play_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// Any trace and, `with_notes`, each note's judgement come before the report, which then ends the screen.
std::string play_text(const PlayReport& report, bool with_notes, Style style);

/// A table that is printed a row at a time.
class PlayTable {
public:
  PlayTable(std::size_t name_width, Style style);

  std::string heading() const;
  std::string row(const PlayReport& report);
  std::string total() const;

private:
  struct Totals {
    std::size_t notes = 0;
    std::size_t dropped = 0;
    std::size_t starved = 0;
    std::size_t misses = 0;
    double score = 0;
    PartScore all;
  };

  std::string line(Cell name, const Totals& totals, Cell last) const;

  std::vector<std::size_t> widths_;
  Style style_;
  Totals totals_;
  std::size_t plays_ = 0;
  std::size_t failed_ = 0;
  std::set<std::string> games_;
  std::set<std::string> assumptions_;
};

}  // namespace sengoku
