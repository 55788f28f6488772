// The page of `simulate`.
#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/sections.hpp"
#include "sengoku/report/html/time_axis.hpp"
#include "sengoku/report/phrases.hpp"
#include "sengoku/report/simulation_phrases.hpp"

namespace sengoku {
namespace html {
namespace {

constexpr std::size_t most_sections = 100;
constexpr std::size_t most_charts_drawn = 60;
constexpr double rate_height = 30;
constexpr std::array<std::string_view, 5> colours{"blue", "doubtful", "teal", "violet", "ink"};
constexpr std::array<std::string_view, colours.size()> glyphs{"●", "▲", "■", "◆", "▼"};

/// One of the two figures that are plotted, as a number on an axis and in words.
struct Measure {
  std::string_view name;
  std::string_view unit;
  std::optional<Distribution> RateSummary::*of_plays;
  double plays_to_axis;
  std::optional<double> (PartScore::*of_part)() const;
  double part_to_axis;
  std::string (*text)(double on_axis);
  Extent possible;

  Extent axis_for(Extent reached) const {
    const Extent wide = reached.padded(1);
    return {std::max(wide.low, possible.low), std::min(wide.high, possible.high)};
  }
};

constexpr Measure accuracy{.name = "Accuracy",
                           .unit = "%",
                           .of_plays = &RateSummary::accuracy,
                           .plays_to_axis = 100,
                           .of_part = &PartScore::accuracy,
                           .part_to_axis = 100,
                           .text = [](double value) { return percent(value / 100); },
                           .possible = {0, 100}};
constexpr Measure offset{.name = "Mean offset",
                         .unit = "ms",
                         .of_plays = &RateSummary::mean_offset_ms,
                         .plays_to_axis = 1,
                         .of_part = &PartScore::mean_offset,
                         .part_to_axis = to_ms(1),
                         .text = [](double value) { return signed_ms(from_ms(value)); },
                         .possible = {-never, never}};

std::optional<Distribution> of_plays(const Measure& measure, const RateSummary& rate) {
  const std::optional<Distribution>& values = rate.*measure.of_plays;
  if (!values) return std::nullopt;
  const double by = measure.plays_to_axis;
  return Distribution{values->mean * by, values->p5 * by, values->p50 * by, values->p95 * by};
}

std::optional<double> of_part(const Measure& measure, const PartScore& part) {
  const std::optional<double> value = (part.*measure.of_part)();
  return value ? std::optional(*value * measure.part_to_axis) : std::nullopt;
}

void draw_spread(Plot& plot, double row, const Measure& measure, const Distribution& values,
                 const std::string& rate) {
  const std::string hint =
      fmt::format("{}: mean {}, p5 {}, p50 {}, p95 {}", rate, measure.text(values.mean),
                  measure.text(values.p5), measure.text(values.p50), measure.text(values.p95));
  plot.box("over blue", {values.p5, values.p95}, {row - 0.25, row + 0.25}, hint);
  plot.glyph("blue", {values.mean, row}, "●", hint);
}

Html by_rate(const SimulationReport& report, const Measure& measure) {
  const std::string title = fmt::format("{} by frame rate", measure.name);
  Extent reached;
  for (const RateSummary& rate : report.rates) {
    if (const std::optional<Distribution> values = of_plays(measure, rate)) {
      for (const double value : {values->mean, values->p5, values->p95}) reached.include(value);
    }
  }
  if (reached.empty()) return no_figure(title, "no play has this figure");
  const auto rows = static_cast<double>(report.rates.size());
  Plot plot(title, measure.axis_for(reached), {0, rows}, rows * rate_height);
  const std::vector<Tick> ticks = round_ticks(plot.across(), 6);
  for (const Tick& tick : ticks) plot.upright(tick.at == 0 ? "faint" : "grid", tick.at);
  plot.label_below(ticks);
  double row = rows + 0.5;
  for (const RateSummary& rate : report.rates) {
    plot.level("", {--row, fmt::format("{:.4g}", rate.fps)});
    if (const std::optional<Distribution> values = of_plays(measure, rate))
      draw_spread(plot, row, measure, *values, rate_name(rate.fps, *report.game));
  }
  return figure({title, std::string(measure.unit), key("blue", "●", "mean") + key("blue", "▭", "p5 to p95")},
                stacked(plot.svg()));
}

/// The frame rates and sections that the plots by section have room for.
struct Shown {
  std::vector<const RateSummary*> rates;
  std::vector<std::size_t> parts;
};

Shown shown_of(const SimulationReport& report) {
  std::vector<PartScore> totals(report.parts.size());
  for (const RateSummary& rate : report.rates) {
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i].add(rate.parts[i]);
  }
  Shown shown{.parts = hardest(totals, most_sections)};
  const std::size_t count = std::min(report.rates.size(), colours.size());
  for (std::size_t i = 0; i < count; ++i)
    shown.rates.push_back(&report.rates[i * (report.rates.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
  return shown;
}

void draw_rate(Plot& plot, const SimulationReport& report, const Measure& measure, const Shown& shown,
               std::size_t series) {
  const RateSummary& rate = *shown.rates[series];
  const Grid grid = report.song->stage.grid;
  // Each rate has its own place along a section, so that equal figures do not hide each other.
  const double along = static_cast<double>(series + 1) / static_cast<double>(shown.rates.size() + 1);
  for (const std::size_t i : shown.parts) {
    const std::optional<double> value = of_part(measure, rate.parts[i]);
    if (!value) continue;
    const Part& part = report.parts[i];
    const Extent times{grid.beat_to_time(part.start),
                       std::min(grid.beat_to_time(part.end), plot.across().high)};
    plot.line(fmt::format("line {}", colours[series]),
              std::array{Point{times.low, *value}, Point{times.high, *value}});
    plot.glyph(
        colours[series], {times.at(along), *value}, glyphs[series],
        fmt::format("{} at {}: {}", part.name, rate_name(rate.fps, *report.game), measure.text(*value)));
  }
}

Html by_section(const SimulationReport& report, const Measure& measure, const Shown& shown) {
  const std::string title = fmt::format("{} by section", measure.name);
  Extent reached;
  for (const RateSummary* rate : shown.rates) {
    for (const std::size_t i : shown.parts) {
      if (const std::optional<double> value = of_part(measure, rate->parts[i])) reached.include(*value);
    }
  }
  if (reached.empty()) return no_figure(title, "no section has this figure");
  const Interval extent = report.song->extent();
  const TimeAxis axis(*report.song, {extent.from, extent.until + 1}, columns_for(1));
  const Extent up = measure.axis_for(reached);
  Plot plot = axis.plot(title, {up.low, up.at(1.05)}, 170);
  plot.levels(round_ticks(up, 6));
  Html keys;
  for (std::size_t series = 0; series < shown.rates.size(); ++series) {
    draw_rate(plot, report, measure, shown, series);
    keys += key(colours[series], glyphs[series], rate_name(shown.rates[series]->fps, *report.game));
  }
  return figure({title, std::string(measure.unit), keys}, axis.framed({plot}));
}

Html sections_table(const SimulationReport& report, const Shown& shown) {
  Row headings{"section", "notes"};
  for (const RateSummary* rate : shown.rates) headings.emplace_back(rate_name(rate->fps, *report.game));
  std::vector<Row> rows;
  for (const std::size_t i : shown.parts) {
    Row& row = rows.emplace_back(Row{report.parts[i].name, report.parts[i].last - report.parts[i].first});
    for (const RateSummary* rate : shown.rates) {
      row.push_back(markup(R"({} <span class="faint">{}</span>)", percent(rate->parts[i].accuracy()),
                           signed_ms(rate->parts[i].mean_offset())));
    }
  }
  const std::string fewer =
      fmt::format("By section, {} of the {} frame rates.", shown.rates.size(), report.rates.size());
  return figure({.title = "Sections", .unit = "accuracy and mean offset"},
                table(headings, rows) + hardest_remark(rows.size(), report.parts.size()) +
                    aside(shown.rates.size() < report.rates.size() ? fewer : ""));
}

Html rate_card(const SimulationReport& report, std::size_t rate) {
  std::vector<Fact> outcomes;
  for (const Cells& row : outcomes_table(report, rate))
    outcomes.push_back({row[0].text, toned(row[1].tone, row[1].text)});
  return card(markup(R"(<div class="figures">{}</div>)", table(figures_table(report, rate))) +
              fact_list(outcomes));
}

Html origin(const SimulationReport& report) {
  std::vector<Fact> facts;
  for (const auto& [name, text] : simulation_facts(report)) facts.push_back({name, text});
  return provenance(facts, *report.game, assumptions(*report.game));
}

Html in_full(const SimulationReport& report) {
  const Shown shown = shown_of(report);
  const bool several = report.rates.size() > 1;
  Html rates = several ? card(table(rates_table(report))) : Html();
  for (std::size_t rate = 0; rate < report.rates.size(); ++rate) rates += rate_card(report, rate);
  const Html body =
      side_by_side(rates) + (several ? pair(by_rate(report, accuracy), by_rate(report, offset)) : Html());
  return body + card(by_section(report, accuracy, shown) + by_section(report, offset, shown)) +
         (report.parts.empty() ? Html() : card(sections_table(report, shown))) + origin(report);
}

Html in_brief(const SimulationReport& report) {
  return side_by_side(rate_card(report, 0) + card(by_section(report, accuracy, shown_of(report)))) +
         origin(report);
}

/// The table of all the charts, whose rows lead to those from `first_drawn` on.
Html simulation_table(std::span<const SimulationReport> reports, std::size_t first_drawn) {
  if (reports.empty()) return {};
  const std::size_t rates = reports.front().rates.size();
  const auto linked = [&](std::size_t row, const std::string& name) {
    return row / rates < first_drawn ? Html(name) : link_to(row / rates, name);
  };
  return table(charts_table(reports), linked) +
         aside(first_drawn == 0 ? ""
                                : fmt::format("Only the {} hardest are drawn below.", most_charts_drawn));
}

}  // namespace
}  // namespace html

std::string simulate_html(std::span<const SimulationReport> reports, std::span<const Finding> failures) {
  using namespace html;
  const bool alone = reports.size() == 1 && failures.empty();
  const std::string title = alone ? chart_name(reports.front()) : counted(reports.size(), "chart");
  const std::size_t first_drawn = reports.size() - std::min(reports.size(), most_charts_drawn);
  Html body =
      alone ? Html()
            : overview(title, "from easiest to hardest", simulation_table(reports, first_drawn), failures);
  for (std::size_t i = first_drawn; i < reports.size(); ++i) {
    const SimulationReport& report = reports[i];
    body += article(i, chart_name(report), song_summary(*report.song),
                    reports.size() == 1 ? in_full(report) : in_brief(report));
  }
  return page("simulate", title, body);
}

}  // namespace sengoku
