#include "sengoku/report/simulation_text.hpp"

#include <fmt/format.h>

#include <set>

#include "sengoku/base/names.hpp"
#include "sengoku/report/phrases.hpp"
#include "sengoku/report/simulation_phrases.hpp"

namespace sengoku {
namespace {

std::string one_chart(const SimulationReport& report, Style style) {
  std::string text = fmt::format("{}: {}\n\n", style(Tone::strong, chart_name(report)),
                                 printable(song_summary(*report.song)));
  for (std::size_t rate = 0; rate < report.rates.size(); ++rate)
    text += table(figures_table(report, rate), "<>", style) +
            table(outcomes_table(report, rate), "<", style) + "\n";
  return report.rates.size() > 1 ? text + table(rates_table(report), "<>", style) + "\n" : text;
}

std::string many_charts(std::span<const SimulationReport> reports, Style style) {
  return fmt::format("{}, from easiest to hardest\n\n{}\n",
                     style(Tone::strong, counted(reports.size(), "chart")),
                     table(charts_table(reports), "<>", style));
}

/// Charts of several games may differ in these, so each is said once.
std::string footnotes(std::span<const SimulationReport> reports, Style style) {
  Table rows;
  std::set<std::string> said;
  for (const SimulationReport& report : reports) {
    auto facts = simulation_facts(report);
    facts.insert(facts.end(), {{"game", game_in_force(*report.game)}, {"note", assumptions(*report.game)}});
    for (const auto& [name, text] : facts) {
      if (said.insert(text).second) rows.push_back({{name, Tone::faint}, text});
    }
  }
  return table(rows, "<", style);
}

}  // namespace

std::string simulation_text(std::span<const SimulationReport> reports, Style style) {
  if (reports.empty()) return {};
  return (reports.size() == 1 ? one_chart(reports.front(), style) : many_charts(reports, style)) +
         footnotes(reports, style);
}

}  // namespace sengoku
