#include "sengoku/report/simulation_text.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sengoku/base/names.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

constexpr std::size_t hardest_shown = 3;

Cells distribution_row(const char* name, const std::optional<Distribution>& values, auto&& text_of) {
  if (!values) return {name, "-", "-", "-", "-"};
  return {name,
          {text_of(values->mean), Tone::strong},
          text_of(values->p5),
          text_of(values->p50),
          text_of(values->p95)};
}

std::string hardest_sections(const SimulationReport& report, const RateSummary& rate) {
  std::vector<std::size_t> order(rate.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return rate.parts[a].accuracy() < rate.parts[b].accuracy();
  });
  std::vector<std::string> hardest;
  for (const std::size_t i : std::span(order).first(std::min(order.size(), hardest_shown))) {
    if (rate.parts[i].accuracy() < 1)
      hardest.push_back(fmt::format("{} ({})", report.parts[i].name, percent(rate.parts[i].accuracy())));
  }
  return hardest.empty() ? "none" : listed(hardest);
}

std::string offset_text(double milliseconds) { return signed_ms(from_ms(milliseconds)); }

std::string rate_text(const SimulationReport& report, const RateSummary& rate, Style style) {
  Cells heading = headings({"", "mean", "p5", "p50", "p95"});
  heading[0] = {rate_name(rate.fps, *report.game), Tone::strong};
  return table({heading,
                distribution_row("accuracy", rate.accuracy, [](double share) { return percent(share); }),
                distribution_row("score", rate.score, grouped),
                distribution_row("mean offset", rate.mean_offset_ms, offset_text)},
               "<>", style) +
         fmt::format("  {} of plays win the duel; {} starve the pool\n  hardest sections: {}\n",
                     percent(rate.won_share, 1),
                     style(rate.starved_share > 0 ? Tone::bad : Tone::plain, percent(rate.starved_share, 1)),
                     printable(hardest_sections(report, rate)));
}

std::string across_rates(const SimulationReport& report, Style style) {
  const RateSummary& first = report.rates.front();
  std::vector<Cells> rows{headings(
      {"frame rate", "accuracy", "mean offset", "if calibrated at " + rate_name(first.fps, *report.game)})};
  for (const RateSummary& rate : report.rates) {
    rows.push_back({rate_name(rate.fps, *report.game), rate.accuracy ? percent(rate.accuracy->mean) : "-",
                    rate.mean_offset_ms ? offset_text(rate.mean_offset_ms->mean) : "-",
                    offset_if_calibrated(report, rate)});
  }
  return table(rows, "<>", style);
}

}  // namespace

std::string simulation_text(const SimulationReport& report, Style style) {
  std::string text =
      fmt::format("{}: {}\n\n", style(Tone::strong, report.file), printable(song_summary(*report.song)));
  for (const RateSummary& rate : report.rates) text += rate_text(report, rate, style) + "\n";
  if (report.rates.size() > 1) text += across_rates(report, style) + "\n";
  return text + table({{{"player", Tone::faint}, player_summary(report)},
                       {{"machine", Tone::faint}, machine_summary(report)},
                       {{"plays", Tone::faint}, plays_summary(report)},
                       {{"game", Tone::faint}, game_in_force(*report.game)},
                       {{"note", Tone::faint}, assumptions(*report.game)}},
                      "<", style);
}

}  // namespace sengoku
