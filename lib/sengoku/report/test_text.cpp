#include "sengoku/report/test_text.hpp"

#include <fmt/core.h>

#include <set>

#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"

namespace sengoku {

std::string test_text(const TestReport& report, Style style) {
  std::string text;
  if (!report.passed() && !report.orphan)
    text += fmt::format("{} {}\n", style(Tone::bad, "FAIL"), style(Tone::strong, report.file));
  for (const Finding& finding : report.findings) text += finding_text(finding, style) + "\n";
  if (report.change == GoldenChange::none) return text;
  text += fmt::format("{} the golden of {}\n",
                      style(Tone::good, report.change == GoldenChange::created ? "created" : "updated"),
                      style(Tone::strong, report.file));
  for (const std::string& change : report.changes) text += fmt::format("      {}\n", printable(change));
  return text;
}

std::string test_total(std::span<const TestReport> reports, Style style) {
  const auto count = [&](auto&& is) {
    return static_cast<std::size_t>(std::count_if(reports.begin(), reports.end(), is));
  };
  std::string text;
  const std::size_t created =
      count([](const TestReport& each) { return each.change == GoldenChange::created; });
  const std::size_t updated =
      count([](const TestReport& each) { return each.change == GoldenChange::updated; });
  if (created + updated > 0) text += fmt::format("goldens: {} created, {} updated\n", created, updated);
  if (const std::size_t compared = count([](const TestReport& each) { return each.against_game; });
      compared > 0) {
    text += fmt::format("compared with the game's own record: {}\n", counted(compared, "log"));
  }
  std::set<Layer> left_out;
  for (const TestReport& each : reports) left_out.insert(each.left_out.begin(), each.left_out.end());
  std::vector<std::string> names;
  names.reserve(left_out.size());
  for (const Layer layer : left_out) names.emplace_back(name_of(layer, layer_names));
  if (!names.empty())
    text += style(Tone::doubtful, "layers left out of comparisons with the game: " + listed(names)) + "\n";
  const std::size_t failed = count([](const TestReport& each) { return !each.passed(); });
  const std::size_t passed = count([](const TestReport& each) { return each.passed() && !each.orphan; });
  return text +
         style(failed > 0 ? Tone::bad : Tone::good, fmt::format("{} passed, {} failed", passed, failed)) +
         "\n";
}

std::optional<Finding> survivors_finding(const MutationReport& report) {
  if (report.survivors.empty()) return std::nullopt;
  Finding finding{.check = "survivor",
                  .message = fmt::format("no golden would notice {} of {} to the settings:",
                                         report.survivors.size(), counted(report.tried, "small change")),
                  .help = "add plays that depend on these; `sengoku init` writes sweeps for that purpose"};
  for (const MutationReport::Change& each : report.survivors)
    finding.details.push_back(each.key + " " + each.change);
  return finding;
}

std::string mutation_total(const MutationReport& report, Style style) {
  const std::size_t survived = report.survivors.size();
  return fmt::format("not tried, as no replay's figures depend on them: {}\n{}\n", listed(report.untried),
                     style(survived > 0 ? Tone::bad : Tone::good,
                           fmt::format("{}: {} caught, {} survived", counted(report.tried, "mutant"),
                                       report.tried - survived, survived)));
}

}  // namespace sengoku
