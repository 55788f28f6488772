// The axis that a song's plots share: song time, with the stage's sections, cut into equal columns.
#pragma once

#include <vector>

#include "sengoku/game/song.hpp"
#include "sengoku/report/html/plot.hpp"

namespace sengoku::html {

/// The columns for each song of a page that has this many. All thinning follows from it, so that a page
/// stays small however long its songs are and however many.
std::size_t columns_for(std::size_t songs);

/// "bar 17", for beat 64. Bars count from 1.
std::string bar_name(Beats beat);

class TimeAxis {
public:
  TimeAxis(const Song& song, Extent times, std::size_t columns);

  const Extent& times() const { return times_; }
  std::size_t columns() const { return columns_; }

  /// Times outside go to the nearer end.
  std::size_t column_of(Seconds time) const;
  Seconds start_of(std::size_t column) const;

  /// Makes an area go on through a whole column.
  void extend(std::vector<Slice>& area, std::size_t column, Extent values) const;

  /// An empty plot, but for the sections' edges.
  Plot plot(std::string name, Extent up, double height) const;

  /// One or more plots, with the sections' names above and the times and bars below.
  Html framed(std::vector<Plot> plots) const;

private:
  void mark_sections(const Stage& stage);

  Grid grid_;
  Extent times_;
  std::size_t columns_;
  std::vector<Seconds> edges_;
  Html ruler_;
};

/// Events in a row, one glyph for all that fall in a column.
class MarkRow {
public:
  explicit MarkRow(const TimeAxis& axis) : axis_(axis), columns_(axis.columns()) {}

  /// `hint` is called for the first of a column alone.
  void add(Seconds time, auto&& hint) {
    Column& column = columns_[axis_.column_of(time)];
    if (column.count++ == 0) column.first = {time, hint()};
  }

  void draw(Plot& plot, double height, std::string_view colour, std::string_view glyph) const;

private:
  struct Column {
    std::size_t count = 0;
    Tick first;
  };

  const TimeAxis& axis_;
  std::vector<Column> columns_;
};

}  // namespace sengoku::html
