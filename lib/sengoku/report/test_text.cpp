#include "sengoku/report/test_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"

namespace sengoku {
namespace {

using Reports = std::span<const TestReport>;

constexpr std::size_t most_named = 3;
constexpr std::size_t most_groups = 20;
constexpr std::size_t most_told_whole = 5;

std::size_t count(Reports reports, auto&& is) {
  return static_cast<std::size_t>(std::ranges::count_if(reports, is));
}

/// A line for each distinct text that `say` gives, with the first few logs that it was given for.
std::string grouped_lines(Reports reports, const std::function<std::string(const TestReport&)>& say,
                          Style style) {
  std::map<std::string, std::vector<std::string>> groups;
  for (const TestReport& each : reports) {
    if (const std::string text = say(each); !text.empty()) groups[text].push_back(each.file);
  }
  std::string lines;
  std::size_t shown = 0;
  for (auto& [text, files] : groups) {
    if (shown++ == most_groups)
      return lines +
             fmt::format("and {} more such lines; --format json has them all\n", groups.size() - most_groups);
    if (const std::size_t all = files.size(); all > most_named) {
      files.resize(most_named - 1);
      files.push_back(fmt::format("{} more", all - files.size()));
    }
    lines += style(Tone::plain, text + ": " + listed(files)) + "\n";
  }
  return lines;
}

std::string who_played(Reports reports, Style style) {
  std::map<std::string, std::size_t> drivers;
  for (const TestReport& each : reports) {
    if (each.ran_the_game()) ++drivers[each.driver];
  }
  std::string text;
  for (const auto& [driver, logs] : drivers)
    text += fmt::format("the game played {}, through {}\n", counted(logs, "log"), printable(driver));
  text += grouped_lines(
      reports,
      [](const TestReport& each) {
        return each.model_only.empty() ? "" : "run on the model only, as " + each.model_only;
      },
      style);
  const std::size_t undriven = count(reports, [](const TestReport& each) {
    return each.of_a_log && !each.unreadable && each.driver.empty();
  });
  if (undriven == 0) return text;
  return text +
         style(Tone::doubtful,
               fmt::format("the game was not run, as no driver is named: {} ran on sengoku's model",
                           counted(undriven, "log"))) +
         "\n";
}

std::string comparisons(Reports reports, Style style) {
  std::string text;
  if (const std::size_t live =
          count(reports, [](const TestReport& each) { return each.against_game && each.ran_the_game(); });
      live > 0)
    text += fmt::format("the model was held to the game: {}\n", counted(live, "log"));
  if (const std::size_t recorded =
          count(reports, [](const TestReport& each) { return each.against_game && !each.ran_the_game(); });
      recorded > 0)
    text += fmt::format("compared with the game's own record: {}\n", counted(recorded, "log"));
  std::set<Layer> left_out;
  for (const TestReport& each : reports) {
    // With a driver, none is the default, and the game itself is what is tested.
    if (each.driver.empty() || each.left_out.size() < layers.size())
      left_out.insert(each.left_out.begin(), each.left_out.end());
  }
  std::vector<std::string> names;
  names.reserve(left_out.size());
  for (const Layer layer : left_out) names.emplace_back(name_of(layer, layer_names));
  return names.empty()
             ? text
             : text +
                   style(Tone::doubtful, "layers left out of comparisons with the game: " + listed(names)) +
                   "\n";
}

}  // namespace

std::string test_text(const TestReport& report, Style style) {
  std::string text;
  if (!report.passed() && report.of_a_log)
    text += fmt::format("{} {}\n", style(Tone::bad, "FAIL"), style(Tone::strong, report.file));
  for (const Finding& finding : report.findings) text += finding_text(finding, style) + "\n";
  if (report.change == GoldenChange::none) return text;
  text += fmt::format("{} the golden of {}\n",
                      style(Tone::good, report.change == GoldenChange::created ? "created" : "updated"),
                      style(Tone::strong, report.file));
  for (const std::string& change : report.changes) text += fmt::format("      {}\n", printable(change));
  return text;
}

std::string SuiteText::add(const TestReport& report, Style style) {
  const bool may_be_short = !report.passed() && report.change == GoldenChange::none;
  if (!may_be_short || ++failures_ <= most_told_whole) return test_text(report, style);
  const Finding& first = *std::ranges::find(report.findings, Severity::error, &Finding::severity);
  return fmt::format("{}{} {}: {}{}\n",
                     failures_ == most_told_whole + 1
                         ? "Further failures, in short; test one by itself to see it whole:\n"
                         : "",
                     style(Tone::bad, "FAIL"), style(Tone::strong, report.file), printable(first.message),
                     first.check.empty() ? "" : style(Tone::faint, " [" + first.check + "]"));
}

std::string test_total(std::span<const TestReport> reports, Style style) {
  std::string text;
  const std::size_t created =
      count(reports, [](const TestReport& each) { return each.change == GoldenChange::created; });
  const std::size_t updated =
      count(reports, [](const TestReport& each) { return each.change == GoldenChange::updated; });
  if (created + updated > 0) text += fmt::format("goldens: {} created, {} updated\n", created, updated);
  text += grouped_lines(
      reports,
      [](const TestReport& each) {
        return each.remembered.empty() ? "" : "with " + each.remembered + ", as its golden remembers";
      },
      style);
  text += grouped_lines(
      reports,
      [](const TestReport& each) {
        return each.could_hold.empty()
                   ? ""
                   : "an older golden could hold more (" + listed(each.could_hold) + "), which --update adds";
      },
      style);
  text += who_played(reports, style) + comparisons(reports, style);
  const std::size_t failed = count(reports, [](const TestReport& each) { return !each.passed(); });
  return text +
         style(failed > 0 ? Tone::bad : Tone::good,
               fmt::format("{} passed, {} failed", reports.size() - failed, failed)) +
         "\n";
}

std::optional<Finding> survivors_finding(const MutationReport& report) {
  if (report.survivors.empty()) return std::nullopt;
  Finding finding{.check = "survivor",
                  .message = fmt::format("no golden would notice {} of {} to the settings:",
                                         report.survivors.size(), counted(report.tried, "small change")),
                  .help = "add plays that depend on these; `sengoku init` writes sweeps for that purpose",
                  .place = {.file = report.game}};
  for (const MutationReport::Change& each : report.survivors)
    finding.details.push_back(each.key + " " + each.change);
  return finding;
}

std::string mutation_total(std::span<const MutationReport> reports, Style style) {
  if (reports.empty()) return {};
  std::string text = fmt::format(
      "not tried, as no replay's figures depend on them: {}\n{}\n", listed(reports.front().untried),
      style(Tone::doubtful, "mutants change only the model's settings; the game was not run"));
  for (const MutationReport& report : reports) {
    const std::size_t survived = report.survivors.size();
    const std::string game = reports.size() == 1   ? ""
                             : report.game.empty() ? "the defaults: "
                                                   : report.game + ": ";
    text += style(survived > 0 ? Tone::bad : Tone::good,
                  fmt::format("{}{}: {} caught, {} survived", game, counted(report.tried, "mutant"),
                              report.tried - survived, survived)) +
            "\n";
  }
  return text;
}

}  // namespace sengoku
