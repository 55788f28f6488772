// One SVG plot. Across, it is laid out in percent and down in pixels, so that it takes any width while its
// text and dots keep their size.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "sengoku/base/time.hpp"
#include "sengoku/report/html/markup.hpp"

namespace sengoku::html {

/// The values from `low` to `high`. It starts empty.
struct Extent {
  double low = never;
  double high = -never;

  bool empty() const { return low > high; }
  double size() const { return high - low; }
  bool holds(double value) const { return value >= low && value <= high; }
  double at(double share) const { return low + share * size(); }

  /// From 0 to 1; values outside go to the nearer end.
  double share(double value) const { return size() > 0 ? std::clamp((value - low) / size(), 0.0, 1.0) : 0; }

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  /// With a margin at both ends, and no smaller than `least`. An empty extent is put around 0.
  Extent padded(double least) const;
};

struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  Point from;
  Point to;
};

/// What a mark says on hover, what links call it, and where it leads. Each may be empty.
struct Link {
  std::string hint;
  std::string id;
  std::string leads_to;
};

/// The values that were reached at one place across.
struct Slice {
  double x = 0;
  Extent y;
};

struct Tick {
  double at = 0;
  std::string label;
  bool minor = false;  ///< Left out of a narrow plot.
};

/// The whole multiples of `step` in an extent.
std::vector<double> multiples(Extent extent, double step);

/// Round numbers, at most `steps` steps from end to end.
std::vector<Tick> round_ticks(Extent extent, int steps, std::string_view unit = {});

/// Later marks cover earlier ones. A `look` is classes of the style sheet, and a `hint` shows on hover.
class Plot {
public:
  /// `name` is for those who cannot see it.
  Plot(std::string name, Extent across, Extent up, double height)
      : name_(std::move(name)), across_(across), up_(up), height_(height) {}

  const Extent& across() const { return across_; }
  const Extent& up() const { return up_; }

  /// The pixels that a run of values takes.
  double pixels(Extent values) const { return y(values.low) - y(values.high); }

  /// A line across, labelled in the margin unless an earlier label is in the way. Nothing if out of range.
  void level(std::string_view look, const Tick& tick);
  void levels(std::span<const Tick> ticks);

  void upright(std::string_view look, double at);
  void uprights(std::span<const double> places);

  /// Each call adds a row.
  void label_below(std::span<const Tick> ticks);

  void box(std::string_view look, Extent across, Extent up, std::string_view hint = {});
  void line(std::string_view look, std::span<const Point> points);
  void strokes(std::string_view look, std::span<const Stroke> all);
  void area(std::string_view look, std::span<const Slice> slices);
  void dot(std::string_view look, Point at, std::string_view hint);
  void ring(std::string_view look, double at, Extent up, const Link& link);
  void glyph(std::string_view look, Point at, std::string_view shape, std::string_view hint);
  void tag(Point at, std::string_view text);

  Html svg() const;

private:
  double x(double value) const { return 100 * across_.share(value); }
  double y(double value) const;
  Html route(std::span<const Point> points) const;
  void path(std::string_view look, const Html& route);

  std::string name_;
  Extent across_;
  Extent up_;
  double height_;
  double below_ = 0;
  std::vector<double> labelled_;
  Html marks_;
};

/// Plots one above another, with a margin for their labels.
Html stacked(const Html& plots);

}  // namespace sengoku::html
