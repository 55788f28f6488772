#include "sengoku/report/html/plot.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace sengoku::html {
namespace {

constexpr double text_height = 13;
constexpr double gap_below = 5;

Html hinted(std::string_view hint) { return hint.empty() ? Html() : markup("<title>{}</title>", hint); }

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  for (double power = 1e-6;; power *= 10) {
    for (const double digit : {1, 2, 5}) {
      if (digit * power * (1 + 1e-9) >= least) return digit * power;
    }
  }
}

}  // namespace

Extent Extent::padded(double least) const {
  const double middle = empty() ? 0 : at(0.5);
  const double half = std::max(least, 1.2 * size()) / 2;
  return {middle - half, middle + half};
}

std::vector<double> multiples(Extent extent, double step) {
  std::vector<double> values;
  const auto last = std::llround(std::floor(extent.high / step + 1e-9));
  for (auto count = std::llround(std::ceil(extent.low / step - 1e-9)); count <= last; ++count)
    values.push_back(std::clamp(static_cast<double>(count) * step, extent.low, extent.high));
  return values;
}

std::vector<Tick> round_ticks(Extent extent, int steps, std::string_view unit) {
  std::vector<Tick> ticks;
  for (const double value : multiples(extent, round_step(extent.size() / steps)))
    ticks.push_back({value, fmt::format("{:g}{}", value, unit)});
  return ticks;
}

double Plot::y(double value) const { return std::round(10 * height_ * (1 - up_.share(value))) / 10; }

void Plot::level(std::string_view look, const Tick& tick) {
  if (!up_.holds(tick.at)) return;
  const double place = y(tick.at);
  if (!look.empty()) marks_ += markup(R"(<line class="{}" x2="100%" y1="{}" y2="{}"/>)", look, place, place);
  const auto in_the_way = [&](double other) { return std::abs(other - place) < text_height; };
  if (tick.label.empty() || std::ranges::any_of(labelled_, in_the_way)) return;
  labelled_.push_back(place);
  marks_ += markup(R"(<text class="y" y="{}">{}</text>)", place, tick.label);
}

void Plot::levels(std::span<const Tick> ticks) {
  for (const Tick& tick : ticks) level("grid", tick);
}

void Plot::upright(std::string_view look, double at) {
  marks_ += markup(R"(<line class="{}" x1="{}%" x2="{}%" y2="{}"/>)", look, x(at), x(at), height_);
}

void Plot::uprights(std::span<const double> places) {
  std::vector<Stroke> lines;
  lines.reserve(places.size());
  for (const double place : places) lines.push_back({{place, up_.high}, {place, up_.low}});
  strokes("grid", lines);
}

void Plot::label_below(std::span<const Tick> ticks) {
  below_ += text_height + (below_ == 0 ? 6 : 2);  // The first is clear of the lowest label in the margin.
  for (const Tick& tick : ticks) {
    marks_ += markup(R"(<text class="{}" x="{}%" y="{}">{}</text>)", tick.minor ? "x minor" : "x", x(tick.at),
                     height_ + below_, tick.label);
  }
}

void Plot::box(std::string_view look, Extent across, Extent up, std::string_view hint) {
  marks_ += markup(R"(<rect class="{}" x="{}%" y="{}" width="{}%" height="{}">{}</rect>)", look,
                   x(across.low), y(up.high), x(across.high) - x(across.low), pixels(up), hinted(hint));
}

Html Plot::route(std::span<const Point> points) const {
  Html route;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double across = x(points[i].x);
    const double down = y(points[i].y);
    if (i == 0) {
      route += markup("{} {}", across, down);
    } else if (down != y(points[i - 1].y)) {
      route += across == x(points[i - 1].x) ? markup("V{}", down) : markup("L{} {}", across, down);
    } else if (i + 1 == points.size() || down != y(points[i + 1].y)) {
      route += markup("H{}", across);  // One stroke for a whole level run.
    }
  }
  return route;
}

// A path cannot be given in percent, so it goes in a box of its own that stretches.
void Plot::path(std::string_view look, const Html& route) {
  if (route.empty()) return;
  marks_ += markup(
      R"(<svg viewBox="0 0 100 {}" height="{}" preserveAspectRatio="none"><path class="{}" d="{}"/></svg>)",
      height_, height_, look, route);
}

void Plot::line(std::string_view look, std::span<const Point> points) {
  if (!points.empty()) path(look, markup("M{}", route(points)));
}

void Plot::strokes(std::string_view look, std::span<const Stroke> all) {
  Html routes;
  for (const Stroke& stroke : all) routes += markup("M{}", route(std::array{stroke.from, stroke.to}));
  path(look, routes);
}

void Plot::area(std::string_view look, std::span<const Slice> slices) {
  if (slices.empty()) return;
  std::vector<Point> there;
  std::vector<Point> back;
  for (const Slice& slice : slices) there.push_back({slice.x, slice.y.high});
  for (const Slice& slice : slices) back.push_back({slice.x, slice.y.low});
  std::ranges::reverse(back);
  path(look, markup("M{}L{}Z", route(there), route(back)));
}

void Plot::dot(std::string_view look, Point at, std::string_view hint) {
  marks_ += markup("<circle class=\"{}\" cx=\"{}%\" cy=\"{}\" r=\"2.2\">{}</circle>\n", look, x(at.x),
                   y(at.y), hinted(hint));
}

void Plot::ring(std::string_view look, double at, Extent up, const Link& link) {
  const Html ring = markup(R"(<rect class="ring {}" x="{}%" y="{}" width="14" height="{}" rx="7">{}</rect>)",
                           look, x(at), y(up.high), pixels(up), hinted(link.hint));
  marks_ +=
      link.id.empty() ? ring : markup("<a id=\"{}\" href=\"#{}\">{}</a>\n", link.id, link.leads_to, ring);
}

void Plot::glyph(std::string_view look, Point at, std::string_view shape, std::string_view hint) {
  marks_ += markup("<text class=\"glyph {}\" x=\"{}%\" y=\"{}\">{}{}</text>\n", look, x(at.x), y(at.y), shape,
                   hinted(hint));
}

void Plot::tag(Point at, std::string_view text) {
  marks_ += markup(R"(<text class="tag" x="{}%" y="{}">{}</text>)", x(at.x), y(at.y), text);
}

Html Plot::svg() const {
  return markup("<svg height=\"{}\" role=\"img\" aria-label=\"{}\">{}</svg>\n", height_ + below_ + gap_below,
                name_, marks_);
}

Html stacked(const Html& plots) { return markup(R"(<div class="plots">{}</div>)", plots); }

}  // namespace sengoku::html
