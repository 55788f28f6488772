// Replays as text: one in full, or many as rows.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "sengoku/plays/playtest.hpp"
#include "sengoku/report/terminal.hpp"
#include "sengoku/sim/part_score.hpp"

namespace sengoku {

/// Any trace and, `with_notes`, each note's judgement come before the report, which then ends the screen.
/// `before` is the same play without `--set`.
std::string play_text(const PlayReport& report, bool with_notes, Style style,
                      const PlayReport* before = nullptr);

std::string most_missed_text(std::span<const ChartMisses> charts, Style style);

/// A table that is printed a row at a time.
class PlayTable {
public:
  /// A `what_if` has room for figures before and after.
  PlayTable(std::size_t name_width, bool what_if, Style style);

  std::string heading() const;
  std::string row(const PlayReport& report, const PlayReport* before = nullptr);
  std::string total() const;

private:
  struct Totals {
    std::size_t notes = 0;
    std::size_t dropped = 0;
    std::size_t starved = 0;
    std::size_t misses = 0;
    std::size_t won = 0;
    double score = 0;
    PartScore all;

    Totals& add(const PlayReport& report);
    std::vector<std::string> texts() const;
  };

  std::string line(Cell name, const Totals& before, const Totals& totals, Cell last) const;

  std::vector<std::size_t> widths_;
  bool what_if_;
  Style style_;
  Totals before_;
  Totals totals_;
  std::size_t plays_ = 0;
  std::size_t failed_ = 0;
  std::set<std::string> games_;
  std::set<std::string> deciders_;
  std::set<std::string> assumptions_;
  std::set<std::string> changes_;
};

}  // namespace sengoku
