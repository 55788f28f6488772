#include "sengoku/report/html/chart_plots.hpp"

#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/pool_plot.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::html {
namespace {

constexpr std::size_t most_density_bars = 150;

/// The notes of a run of bars.
struct Run {
  Beats start = 0;
  std::size_t notes = 0;
};

std::vector<Run> runs_of(const Chart& chart, Beats length) {
  std::vector<Run> runs;
  for (const Note& note : chart.notes) {
    const Beats start = std::floor(note.beat / length) * length + 0.0;
    if (runs.empty() || runs.back().start != start) runs.push_back({.start = start});
    ++runs.back().notes;
  }
  return runs;
}

Html mark_findings(Plot& plot, const ChartReport& report, const TimeAxis& axis, double height) {
  MarkRow errors(axis);
  MarkRow warnings(axis);
  bool any = false;
  for (const Finding& finding : report.findings) {
    if (!finding.beat) continue;
    any = true;
    (finding.severity == Severity::error ? errors : warnings)
        .add(report.song->stage.grid.beat_to_time(*finding.beat), [&] { return finding.message; });
  }
  warnings.draw(plot, height, "doubtful", "▽");
  errors.draw(plot, height, "bad", "✕");
  return any ? key("bad", "✕", "error") + key("doubtful", "▽", "warning") : Html();
}

/// A column's most is wanted as it starts, or as one of its spans opens.
std::vector<PerPool<int>> bound_by_column(const ChartReport& report, const TimeAxis& axis) {
  std::vector<PerPool<int>> most(axis.columns());
  std::vector<PerPool<int>> change(axis.columns() + 1);
  for (NoteId id = 0; id < report.song->notes.size(); ++id) {
    const TimedNote& note = report.song->notes[id];
    const Interval span = report.bound->spans[id];
    if (span.until < span.from) continue;
    int& opening = most[axis.column_of(span.from)].at(note.lane, note.hold);
    opening = std::max(opening, report.bound->wanted[id]);
    ++change[axis.column_of(span.from) + 1].at(note.lane, note.hold);
    --change[axis.column_of(span.until) + 1].at(note.lane, note.hold);
  }
  for (const Lane lane : lanes) {
    for (const bool hold : {false, true}) {
      int open = 0;
      for (std::size_t column = 0; column < most.size(); ++column) {
        open += change[column].at(lane, hold);
        most[column].at(lane, hold) = std::max(most[column].at(lane, hold), open);
      }
    }
  }
  return most;
}

/// The furthest of each column.
std::vector<Drift> thinned(std::span<const Drift> drift, const TimeAxis& axis) {
  std::vector<Drift> kept;
  for (const Drift& point : drift) {
    if (kept.empty() || axis.column_of(kept.back().time) != axis.column_of(point.time)) kept.push_back(point);
    if (std::abs(point.drift) > std::abs(kept.back().drift)) kept.back() = point;
  }
  return kept;
}

}  // namespace

Html density_figure(const ChartReport& report, const TimeAxis& axis) {
  const Grid grid = report.song->stage.grid;
  const double bars = axis.times().size() / grid.beat_length() / beats_per_bar;
  const double in_run = std::ceil(bars / static_cast<double>(std::min(most_density_bars, axis.columns())));
  const Beats length = in_run * beats_per_bar;
  const std::vector<Run> runs = runs_of(report.song->chart, length);
  const auto rate = [&](const Run& run) {
    return static_cast<double>(run.notes) / (length * grid.beat_length());
  };
  const double most = runs.empty() ? 1 : rate(std::ranges::max(runs, {}, &Run::notes));

  Plot plot = axis.plot("note density", {0, 1.16 * most}, 140);
  plot.levels(round_ticks({0, most}, 5));
  for (const Run& run : runs) {
    plot.box("bar blue", {grid.beat_to_time(run.start), grid.beat_to_time(run.start + length)},
             {0, rate(run)},
             fmt::format("from {}: {}, {:.1f} a second", report.song->beat_label(run.start),
                         counted(run.notes, "note"), rate(run)));
  }
  const Html keys = key("blue", "■", in_run == 1 ? "each bar" : fmt::format("each {} bars", in_run));
  const Html finding_keys = mark_findings(plot, report, axis, 1.08 * most);
  return figure({"Density", "notes a second", keys + finding_keys}, axis.framed({plot}));
}

Html bound_figure(const ChartReport& report, const TimeAxis& axis) {
  const Settings& settings = report.song->settings;
  const Seconds calibration = std::max(settings.rules.calibration, settings.rules.max_calibration);
  const std::string remark =
      fmt::format("The most that any play can want, if calibrated up to {}.", signed_ms(calibration));
  return pool_figure({.title = "Worst-case pool", .starved = "can starve", .remark = remark}, axis,
                     bound_by_column(report, axis), settings.highway);
}

Html drift_figure(const ChartReport& report, const TimeAxis& axis) {
  if (!report.music || report.music->drift.empty())
    return figure({.title = "Track drift"},
                  aside(report.music ? report.music->summary() : audio_summary(report)));
  const std::vector<Drift> drift = thinned(report.music->drift, axis);
  const Seconds tolerance = report.song->settings.track_tolerance;
  const Extent allowed{-to_ms(tolerance), to_ms(tolerance)};
  Extent reached = allowed;
  for (const Drift& point : drift) reached.include(to_ms(point.drift));

  Plot plot = axis.plot("track drift", reached.padded(0), 130);
  plot.box("band good", axis.times(), allowed);
  plot.levels(round_ticks(plot.up(), 5));
  for (const double limit : {allowed.low, allowed.high}) plot.level("dashed good", {.at = limit});
  for (const Drift& point : drift) {
    plot.dot(exceeds(std::abs(point.drift), tolerance) ? "bad" : "blue", {point.time, to_ms(point.drift)},
             track_time_text(point.time) + ": " + signed_ms(point.drift));
  }
  const Html keys = key("blue", "●", "its beat against the stage's") +
                    key("good", "- -", fmt::format("tolerance ±{:g} ms", allowed.high));
  return figure({"Track drift", "ms; up is late", keys}, axis.framed({plot}));
}

}  // namespace sengoku::html
