#include "sengoku/report/html/timeline_plots.hpp"

#include <fmt/format.h>

#include "sengoku/audio/track.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/pool_plot.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::html {
namespace {

/// Calls `each(time, step)` for the steps that had a frame.
void each_step(const Timeline& timeline, auto&& each) {
  for (std::size_t i = 0; i < timeline.steps.size(); ++i) {
    if (timeline.steps[i].frames > 0)
      each(timeline.start + (static_cast<double>(i) + 0.5) * timeline.step, timeline.steps[i]);
  }
}

/// A column between two frames keeps the one before it.
std::vector<PerPool<int>> wanted_by_column(const Timeline& timeline, const TimeAxis& axis) {
  std::vector<PerPool<int>> columns;
  each_step(timeline, [&](Seconds time, const Timeline::Step& step) {
    const std::size_t column = axis.column_of(time);
    if (column >= columns.size()) {
      columns.resize(column, columns.empty() ? PerPool<int>() : columns.back());
      columns.emplace_back();
    }
    for (const Lane lane : lanes) {
      for (const bool hold : {false, true})
        columns.back().at(lane, hold) = std::max(columns.back().at(lane, hold), step.wanted.at(lane, hold));
    }
  });
  return columns;
}

/// In milliseconds, for each column that had a fresh audio sample.
std::vector<Slice> clock_errors(const Timeline& timeline, const TimeAxis& axis) {
  std::vector<Extent> columns(axis.columns());
  each_step(timeline, [&](Seconds time, const Timeline::Step& step) {
    if (step.least_error > step.most_error) return;
    for (const Seconds error : {step.least_error, step.most_error})
      columns[axis.column_of(time)].include(to_ms(error));
  });
  std::vector<Slice> errors;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!columns[column].empty()) axis.extend(errors, column, columns[column]);
  }
  return errors;
}

void mark_snaps(Plot& plot, const Timeline& timeline, const TimeAxis& axis, double height) {
  MarkRow snaps(axis);
  each_step(timeline, [&](Seconds time, const Timeline::Step& step) {
    const Seconds error = step.most_error > -step.least_error ? step.most_error : step.least_error;
    for (std::size_t snap = 0; snap < step.snaps; ++snap)
      snaps.add(time,
                [&] { return fmt::format("snap near {}, by {}", track_time_text(time), signed_ms(-error)); });
  });
  snaps.draw(plot, height, "bad", "◆");
}

/// In percent of `full`, as each column ends.
std::vector<Point> health_line(const Timeline& timeline, const TimeAxis& axis, double Timeline::Step::*health,
                               double full) {
  std::vector<Point> points;
  each_step(timeline, [&](Seconds time, const Timeline::Step& step) {
    if (points.size() > 1 && axis.column_of(points.back().x) == axis.column_of(time)) points.pop_back();
    points.push_back({time, 100 * step.*health / full});
  });
  return points;
}

/// A driver reports only how a play ended, so what led there is always the model's.
std::string titled(const PlayReport& report, const std::string& title) {
  return report.driver.empty() ? title : title + " in the model";
}

/// A scoring script has bars of its own, of which we know only the most that they held.
double full_health(const PlayReport& report, double Timeline::Step::*health, double in_the_rules) {
  if (!report.song->settings.scoring) return in_the_rules;
  double most = 0;
  each_step(report.timeline,
            [&](Seconds /*time*/, const Timeline::Step& step) { most = std::max(most, step.*health); });
  return most > 0 ? most : in_the_rules;
}

}  // namespace

Html demand_figure(const PlayReport& report, const TimeAxis& axis) {
  const std::string starved = starvation_summary(report);
  return pool_figure({.title = titled(report, "Pool demand"),
                      .starved = "starved",
                      .remark = starved.empty() ? "" : "Starved " + starved + "."},
                     axis, wanted_by_column(report.timeline, axis), report.song->settings.highway);
}

Html clock_figure(const PlayReport& report, const TimeAxis& axis) {
  const std::string title = titled(report, "Clock error");
  if (report.source == FrameSource::stamped) return no_figure(title, "the log has no frames of its own");
  const std::vector<Slice> errors = clock_errors(report.timeline, axis);
  if (errors.empty()) return no_figure(title, "no frame has an audio position");

  const ClockSettings& clock = report.song->settings.clock;
  Extent reached{-to_ms(clock.quantum), to_ms(clock.quantum)};
  for (const Slice& error : errors)
    reached = {std::min(reached.low, error.y.low), std::max(reached.high, error.y.high)};
  const Extent up{reached.at(-0.05), reached.at(report.result.snaps > 0 ? 1.2 : 1.05)};
  Plot plot = axis.plot("clock error", up, 110);
  for (const double limit : {to_ms(clock.snap), -to_ms(clock.snap)})
    plot.level("dashed bad", {limit, fmt::format("{:g}", limit)});
  plot.levels(round_ticks(up, 5));
  plot.area("area blue", errors);
  plot.level("faint", {.at = 0});
  mark_snaps(plot, report.timeline, axis, reached.at(1.11));
  const Html keys = key("blue", "■", "least to most") +
                    key("bad", "◆", fmt::format("snap, beyond ±{:g} ms", to_ms(clock.snap)));
  return figure({title, "ms; up is ahead of the audio", keys}, axis.framed({plot}));
}

Html health_figure(const PlayReport& report, const TimeAxis& axis) {
  const Rules& rules = report.rules();
  const double player = full_health(report, &Timeline::Step::player_health, rules.player_health);
  const double rival = full_health(report, &Timeline::Step::rival_health, rules.rival_health);
  Plot plot = axis.plot("health", {0, 108}, 90);
  plot.levels(round_ticks({0, 100}, 2, "%"));
  plot.line("line dashed violet", health_line(report.timeline, axis, &Timeline::Step::rival_health, rival));
  plot.line("line good", health_line(report.timeline, axis, &Timeline::Step::player_health, player));
  const Html keys = key("good", "━", fmt::format("player, of {:.10g}", player)) +
                    key("violet", "╍", fmt::format("rival, of {:.10g}", rival));
  return figure({.title = titled(report, "Health"), .keys = keys}, axis.framed({plot}));
}

}  // namespace sengoku::html
