#include "sengoku/report/simulation_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/audio/track.hpp"
#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

/// Something that each play has a value of.
struct Measure {
  const char* name;
  std::optional<Distribution> RateSummary::*values;
  std::string (*text)(double value);

  std::string of(const RateSummary& rate, double Distribution::*which = &Distribution::mean) const {
    return rate.*values ? text(*(rate.*values).*which) : "-";
  }
};

std::string health_text(double health) {
  return std::abs(health) < 100 ? fmt::format("{:.3g}", health) : grouped(health);
}

constexpr Measure accuracy{"accuracy", &RateSummary::accuracy, [](double share) { return percent(share); }};
constexpr Measure score{"score", &RateSummary::score, grouped};
constexpr Measure offset{"mean offset", &RateSummary::mean_offset_ms,
                         [](double ms) { return signed_ms(from_ms(ms)); }};
constexpr Measure decided{"decided at", &RateSummary::decided_at,
                          [](Seconds time) { return track_time_text(time); }};
constexpr Measure player_health{"player's health", &RateSummary::player_health, health_text};
constexpr Measure rival_health{"rival's health", &RateSummary::rival_health, health_text};

/// One frame rate of a report, with and without its changes.
struct Compared {
  const SimulationReport& report;
  std::size_t rate;

  const RateSummary& after() const { return report.rates[rate]; }
  std::string name() const { return rate_name(after().fps, *report.game); }

  std::string text(auto&& text_of) const {
    return before_and_after(text_of(report.before.empty() ? after() : report.before[rate]), text_of(after()));
  }

  std::string mean(const Measure& figure) const {
    return text([&](const RateSummary& each) { return figure.of(each); });
  }

  std::string share(double RateSummary::*which) const {
    return text([&](const RateSummary& each) { return percent(each.*which, 1); });
  }

  Cell starved() const {
    return {share(&RateSummary::starved_share), after().starved_share > 0 ? Tone::bad : Tone::plain};
  }
};

std::string hardest_text(const SimulationReport& report, const RateSummary& rate) {
  std::vector<std::string> names;
  names.reserve(rate.hardest.size());
  for (const std::size_t i : rate.hardest) {
    const Part& part = report.parts[i];
    const bool has_namesake = std::ranges::count(report.parts, part.name, &Part::name) > 1;
    names.push_back(fmt::format("{}{} ({})", part.name,
                                has_namesake ? " from beat " + beat_text(part.start) : "",
                                percent(rate.parts[i].accuracy())));
  }
  return names.empty() ? "none stands out by more than chance" : listed(names);
}

std::string unless_zero(double value, fmt::format_string<double&> pattern) {
  return value == 0 ? "" : fmt::format(pattern, value);
}

std::string player_text(const SimulationReport& report) {
  const Player& player = report.player;
  const auto preset = std::ranges::find(presets, player);
  const std::string errors = joined({unless_zero(to_ms(player.spread), "spread {:g} ms"),
                                     unless_zero(100 * player.skips, "skips {:g}% of notes")});
  const std::string traits =
      joined({errors.empty() ? "" : errors + unless_zero(player.pace, " at {:g} notes a second"),
              unless_zero(to_ms(player.bias), "bias {:g} ms"),
              unless_zero(100 * player.let_go, "lets {:g}% of holds go early"),
              unless_zero(to_ms(report.calibration), "calibration {:g} ms")});
  return fmt::format("{} (a model, not a measurement){}{}",
                     preset == presets.end() ? "custom" : preset_names[preset - presets.begin()],
                     traits.empty() ? "" : ": ", traits);
}

std::string machine_text(const Machine& machine) {
  const auto mishap = [](std::string_view name, const Mishap& each) {
    return each.per_minute == 0
               ? ""
               : fmt::format("{:g} {} of {:g} ms a minute", each.per_minute, name, to_ms(each.length));
  };
  return joined({machine.steady() ? "steady" : "", unless_zero(to_ms(machine.jitter), "jitter {:g} ms"),
                 mishap("hitches", machine.hitches), mishap("stalls", machine.stalls),
                 unless_zero(to_ms(machine.latency), "latency {:g} ms")});
}

}  // namespace

Table figures_table(const SimulationReport& report, std::size_t rate) {
  const Compared plays{report, rate};
  Table rows{headings({"", "mean", "p5", "p50", "p95"})};
  rows[0][0] = {plays.name(), Tone::strong};
  for (const Measure& figure : {accuracy, score, offset, decided, player_health, rival_health}) {
    Cells& row = rows.emplace_back(Cells{figure.name, {plays.mean(figure), Tone::strong}});
    for (const auto percentile : {&Distribution::p5, &Distribution::p50, &Distribution::p95})
      row.emplace_back(figure.of(plays.after(), percentile));
  }
  return rows;
}

Table outcomes_table(const SimulationReport& report, std::size_t rate) {
  const Compared plays{report, rate};
  const Cell starved = plays.starved();
  return {{"duel",
           fmt::format("{} won, {} lost, {} undecided", plays.share(&RateSummary::won_share),
                       plays.share(&RateSummary::lost_share), plays.share(&RateSummary::undecided_share))},
          {"pool", {starved.text + " of plays starve it", starved.tone}},
          {"hardest section", hardest_text(report, plays.after())}};
}

Table rates_table(const SimulationReport& report) {
  const std::optional<Distribution>& first = report.rates.front().mean_offset_ms;
  Table rows{
      headings({"frame rate", accuracy.name, offset.name, "if calibrated at " + Compared{report, 0}.name()})};
  for (std::size_t rate = 0; rate < report.rates.size(); ++rate) {
    const Compared plays{report, rate};
    const std::optional<Distribution>& own = plays.after().mean_offset_ms;
    rows.push_back({plays.name(), plays.mean(accuracy), plays.mean(offset),
                    own && first ? offset.text(own->mean - first->mean) : "-"});
  }
  return rows;
}

Table charts_table(std::span<const SimulationReport> reports) {
  Table rows{headings({"chart", "notes", accuracy.name, "won", "lost", "undecided", decided.name, "health",
                       "rival's", "starved"})};
  for (const SimulationReport& report : reports) {
    for (std::size_t rate = 0; rate < report.rates.size(); ++rate) {
      const Compared plays{report, rate};
      rows.push_back({chart_name(report) + (report.rates.size() > 1 ? " at " + plays.name() : ""),
                      std::to_string(report.song->notes.size()),
                      {plays.mean(accuracy), Tone::strong},
                      plays.share(&RateSummary::won_share),
                      plays.share(&RateSummary::lost_share),
                      plays.share(&RateSummary::undecided_share),
                      plays.mean(decided),
                      plays.mean(player_health),
                      plays.mean(rival_health),
                      plays.starved()});
    }
  }
  return rows;
}

std::string chart_name(const SimulationReport& report) {
  ChartReport chart;
  chart.file = report.file;
  chart.kind = report.games_own ? ChartKind::game : ChartKind::file;
  chart.difficulty = report.difficulty;
  chart.difficulty_number = report.difficulty_number;
  chart.song = report.song;
  return chart_name(chart);
}

std::vector<std::pair<std::string, std::string>> simulation_facts(const SimulationReport& report) {
  const std::string rates = report.rates.size() == 1 ? Compared{report, 0}.name() : "each frame rate";
  std::vector<std::pair<std::string, std::string>> facts{
      {"player", player_text(report)},
      {"machine", machine_text(report.machine)},
      {"plays", fmt::format("{} at {}, from seed {}", report.rates.front().plays, rates, report.seed)}};
  if (!report.before.empty())
    facts.emplace_back("set",
                       report.changes.empty() ? "nothing that was not so already" : joined(report.changes));
  return facts;
}

}  // namespace sengoku
