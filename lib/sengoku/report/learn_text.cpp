#include "sengoku/report/learn_text.hpp"

#include <fmt/format.h>

#include "sengoku/learn/layers.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

std::string block(std::string_view heading, const std::string& body, Style style) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", style(Tone::strong, heading), body);
}

std::string lines(const std::vector<std::string>& texts, std::string_view lead = "  ") {
  std::string all;
  for (const std::string& text : texts) all += fmt::format("{}{}\n", lead, printable(text));
  return all;
}

/// A mechanism that the game turned out not to have is left to `sengoku rules`.
std::string measured_text(const Lesson& lesson, Style style) {
  const Settings settings = assigned({}, lesson.measured);
  const std::vector<Assignment> defaults = list_settings({});
  std::vector<Cells> rows;
  for (const Setting& each : settings_table()) {
    const std::string values = values_text(lesson.measured, each);
    if (values.empty() || !each.in_play(settings)) continue;
    const std::string before = values_text(defaults, each);
    rows.push_back({each.key,
                    values,
                    {before == values ? "" : fmt::format("{} {}", name_of(each.origin, origin_names), before),
                     Tone::faint}});
  }
  for (const Stage& stage : lesson.stages) {
    for (const Setting& each : settings_table()) {
      if (const std::string values = values_text(stage.measured, each); !values.empty())
        rows.push_back({each.key, values, "on " + stage.id});
    }
  }
  return rows.empty() ? "  nothing\n" : table(rows, "<", style);
}

std::string unsettled_text(const Lesson& lesson, Style style) {
  std::vector<Cells> rows;
  for (const Unsettled& each : lesson.unsettled)
    rows.push_back({each.key, fmt::format("{}{}to settle it, {}", each.evidence,
                                          each.evidence.empty() ? "" : "; ", play_to_settle(*each.setting))});
  std::vector<std::string> of_the_formula;
  for (const Setting& each : settings_table()) {
    if (each.layer == Layer::score && each.turned_on_by.empty() &&
        find_assignment(lesson.measured, each) == nullptr)
      of_the_formula.emplace_back(each.key);
  }
  return (rows.empty() ? "" : table(rows, "<", style)) +
         (of_the_formula.empty()
              ? ""
              : fmt::format("  no numbers make our formula give the game's figures in these plays: {}\n",
                            listed(of_the_formula)));
}

std::string proofs_text(const LearnReport& report, Style style) {
  std::vector<Cells> rows;
  std::string differences;
  for (const LayerProof& proof : report.proofs) {
    const std::string_view layer = name_of(proof.layer, layer_names);
    rows.push_back({layer, proof.compared == 0 ? Cell("not reported by the game", Tone::faint)
                           : proof.agrees()
                               ? Cell("agrees on " + counted(proof.compared, "play"), Tone::good)
                               : Cell(fmt::format("differs on {} of {}", proof.differing, proof.compared),
                                      Tone::doubtful)});
    if (proof.differing == 0) continue;
    differences += block(
        (proof.saved.empty() ? proof.smallest.title : proof.saved) + ":",
        lines({proof.finding.message}) + lines(proof.finding.details) + lines(proof.timeline, "    "), style);
  }
  return block(report.driver.empty() ? "The model against those logs:"
                                     : "The model against the game, on fresh duels and the sweeps:",
               table(rows, "<", style), style) +
         differences;
}

std::string written_text(const LearnReport& report) {
  std::vector<std::string> written{report.game_file +
                                   R"(: "measured", and the layers that agree as "test.layers")"};
  if (report.sweeps_written) {
    written.push_back(fmt::format("{}/: {}; `sengoku test . --update` makes their goldens",
                                  report.sweeps_folder, counted(report.sweeps, "sweep")));
  } else if (report.sweeps > 0) {
    written.push_back(fmt::format("not {}/, whose {} stay as they are unless you pass --sweeps",
                                  report.sweeps_folder, counted(report.sweeps, "sweep")));
  }
  if (!report.scoring.empty())
    written.push_back(report.scoring +
                      R"(: our formula; make it the game's, name it as "scoring" in "lua", and learn again)");
  return lines(written);
}

}  // namespace

std::string learn_text(const LearnReport& report, Style style) {
  const std::string heading = report.driver.empty()
                                  ? fmt::format("Measured from {}:", counted(report.plays, "log"))
                                  : fmt::format("Measured by playing {} duels through {}:",
                                                grouped(static_cast<double>(report.plays)), report.driver);
  const std::string failure = report.failure ? finding_text(*report.failure, style) : "";
  return block(heading, measured_text(report.lesson, style), style).substr(1) +
         block("Still assumed:", unsettled_text(report.lesson, style), style) +
         block("Set by hand, and so still in force; remove each to use the game's:",
               lines(report.contradictions), style) +
         block("These may be bugs in the game:", lines(report.oddities, "  - "), style) +
         block(fmt::format("The game raised an error on {}, which were left out. The first:",
                           counted(report.failures, "play")),
               failure, style) +
         proofs_text(report, style) + block("Wrote:", written_text(report), style);
}

}  // namespace sengoku
