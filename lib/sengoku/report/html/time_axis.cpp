#include "sengoku/report/html/time_axis.hpp"

#include <fmt/format.h>

#include "sengoku/audio/track.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku::html {
namespace {

constexpr std::size_t most_columns = 600;
constexpr std::size_t least_columns = 24;
constexpr std::size_t columns_of_a_page = 2400;
constexpr double most_time_steps = 7;
constexpr double most_bar_steps = 10;
constexpr double narrow_section = 1.0 / 80;
constexpr double widest_group = 1.0 / 8;

std::vector<Tick> time_ticks(Extent times) {
  constexpr std::array<Seconds, 15> steps{0.5, 1,   2,   5,    10,   15,   30,  60,
                                          120, 300, 600, 1200, 1800, 3600, 7200};
  const Seconds least = times.size() / most_time_steps;
  const auto* const step = std::ranges::lower_bound(steps, least);
  std::vector<Tick> ticks;
  for (const Seconds time : multiples(times, step != steps.end() ? *step : 7200 * std::ceil(least / 5400))) {
    std::string label = (time < 0 ? "-" : "") + track_time_text(std::abs(time));
    if (label.ends_with(".0")) label.resize(label.size() - 2);
    ticks.push_back({time, label});
  }
  return ticks;
}

std::vector<Tick> bar_ticks(Extent times, Grid grid) {
  const Extent beats{std::max(0.0, grid.time_to_beat(times.low)),
                     grid.time_to_beat(times.at(0.96))};  // A later label would be cut off.
  Beats step = beats_per_bar;
  while (times.size() / grid.beat_length() > step * (beats.high < 4000 ? most_bar_steps : most_bar_steps / 2))
    step *= 2;
  std::vector<Tick> ticks;
  if (beats.empty()) return ticks;
  for (const Beats beat : multiples(beats, step))
    ticks.push_back({.at = grid.beat_to_time(beat), .label = bar_name(beat), .minor = ticks.size() % 2 == 1});
  return ticks;
}

}  // namespace

std::string bar_name(Beats beat) { return fmt::format("bar {:.0f}", std::floor(beat / beats_per_bar) + 1); }

std::size_t columns_for(std::size_t songs) {
  return std::clamp(columns_of_a_page / std::max<std::size_t>(songs, 1), least_columns, most_columns);
}

TimeAxis::TimeAxis(const Song& song, Extent times, std::size_t columns)
    : grid_(song.stage.grid), times_(times), columns_(columns) {
  mark_sections(song.stage);
}

// Neighbours that are each too narrow to see are marked as one.
void TimeAxis::mark_sections(const Stage& stage) {
  const std::vector<Section>& sections = stage.sections;
  const auto share = [&](Beats beat) { return times_.share(stage.grid.beat_to_time(beat)); };
  const auto narrow = [&](std::size_t i) {
    return share(sections[i].end) - share(sections[i].start) < narrow_section;
  };
  for (std::size_t first = 0, past = 1; first < sections.size(); first = past++) {
    const double from = share(sections[first].start);
    while (past < sections.size() && narrow(first) && narrow(past) &&
           share(sections[past].start) - from < widest_group)
      ++past;
    const std::string name = past - first == 1 ? sections[first].name : counted(past - first, "section");
    edges_.push_back(times_.at(from));
    ruler_ += markup(R"(<span style="left:{}%;width:{}%" title="{}">{}</span>)", 100 * from,
                     100 * (share(sections[past - 1].end) - from), name, name);
  }
  if (!ruler_.empty()) ruler_ = markup("<div class=\"ruler\">{}</div>\n", ruler_);
}

std::size_t TimeAxis::column_of(Seconds time) const {
  return std::min(static_cast<std::size_t>(times_.share(time) * static_cast<double>(columns_)), columns_ - 1);
}

Seconds TimeAxis::start_of(std::size_t column) const {
  return times_.at(static_cast<double>(column) / static_cast<double>(columns_));
}

void TimeAxis::extend(std::vector<Slice>& area, std::size_t column, Extent values) const {
  for (const std::size_t edge : {column, column + 1}) area.push_back({start_of(edge), values});
}

Plot TimeAxis::plot(std::string name, Extent up, double height) const {
  Plot plot(std::move(name), times_, up, height);
  plot.uprights(edges_);
  return plot;
}

Html TimeAxis::framed(std::vector<Plot> plots) const {
  plots.back().label_below(time_ticks(times_));
  plots.back().label_below(bar_ticks(times_, grid_));
  Html all = ruler_;
  for (const Plot& plot : plots) all += plot.svg();
  return stacked(all);
}

void MarkRow::draw(Plot& plot, double height, std::string_view colour, std::string_view glyph) const {
  for (const auto& [count, first] : columns_) {
    if (count == 0) continue;
    plot.glyph(colour, {first.at, height}, glyph,
               count == 1 ? first.label : fmt::format("{} (and {} more near it)", first.label, count - 1));
  }
}

}  // namespace sengoku::html
