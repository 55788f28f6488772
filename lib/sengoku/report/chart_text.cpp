#include "sengoku/report/chart_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/regress/sweeps.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/mend_text.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_shown_of_a_check = 5;
constexpr std::string_view indent = "     ";

int most_wanted(const ChartReport& report, bool hold) {
  return std::ranges::max(report.bound->demand.of(hold));
}

std::string headroom(const ChartReport& report) {
  std::string text;
  for (const bool hold : {false, true}) {
    const int most = most_wanted(report, hold);
    const int slots = report.song->settings.highway.slots(hold);
    text += fmt::format("{}{}/{} {} ({})", hold ? ", " : "pool at most ", most, slots,
                        hold ? "holds" : "taps", spare_bodies(most, slots));
  }
  return text;
}

std::string_view verdict_of(const ChartReport& report) {
  return report.count(Severity::error) > 0 ? "FAIL" : report.findings.empty() ? "ok" : "warn";
}

std::string what_if(const ChartReport& before, const ChartReport& after) {
  std::vector<std::string> moved;
  const auto compare = [&](std::string_view name, const auto& figure) {
    if (figure(before) != figure(after))
      moved.push_back(fmt::format("{} {} -> {}", name, figure(before), figure(after)));
  };
  compare("verdict", verdict_of);
  compare("errors", [](const ChartReport& report) { return report.count(Severity::error); });
  compare("warnings", [](const ChartReport& report) { return report.count(Severity::warning); });
  for (const bool hold : {false, true}) {
    if (!after.bound) break;
    compare(hold ? "holds" : "taps", [hold](const ChartReport& report) {
      return fmt::format("{}/{}", most_wanted(report, hold), report.song->settings.highway.slots(hold));
    });
  }
  return "with --set: " + (moved.empty() ? "no change" : joined(moved));
}

std::string summary_lines(const ChartReport& report, const ChartReport* before, Style style) {
  const Tone tone = report.count(Severity::error) > 0 ? Tone::bad
                    : report.findings.empty()         ? Tone::good
                                                      : Tone::doubtful;
  std::string text = fmt::format(
      "{} {}: {}{}\n", style(tone, fmt::format("{:4}", verdict_of(report))),
      style(Tone::strong, chart_name(report)), report.kind == ChartKind::game ? "the game's own chart, " : "",
      report.bound ? printable(song_summary(*report.song))
                   : counted(report.song->notes.size(), "note") + ", with no tempo to check them at");
  const std::vector<std::string> lines{
      joined({report.bound ? headroom(report) : "", report.game_played ? "autoplayed in the game" : "",
              report.bound ? audio_summary(report) : ""},
             "; "),
      report.music ? report.music->summary() : "",
      report.source_absent ? fmt::format("not compared with its source, {}, which is not here", report.source)
                           : "",
      waivers_summary(report),
      fix_summary(report),
      before != nullptr ? what_if(*before, report) : ""};
  for (const std::string& line : lines) {
    if (!line.empty()) text += fmt::format("{}{}\n", indent, printable(line));
  }
  return text;
}

/// The folder, if this is a generated chart with no finding of its own. Those break rules on purpose, and are
/// many.
std::optional<std::string> generated_folder(const ChartReport& report) {
  const auto is_the_games = [&](const Finding& each) { return each.place.file == report.game->source.name; };
  const std::size_t slash = report.file.find_last_of("/\\");
  if (slash == std::string::npos || !std::ranges::all_of(report.findings, is_the_games) ||
      report.song->chart.allow.empty())
    return std::nullopt;
  const std::string folder = report.file.substr(0, slash);
  const std::string name = folder.substr(folder.find_last_of("/\\") + 1);
  return is_for_generated_plays(name) ? std::optional(folder) : std::nullopt;
}

}  // namespace

std::string waivers_summary(const ChartReport& report) {
  std::vector<std::string> each;
  for (std::size_t i = 0; i < report.hidden.size(); ++i) {
    each.push_back(fmt::format("{} ({})", report.song->chart.allow[i].check,
                               report.hidden[i] ? counted(*report.hidden[i], "finding") : "not run"));
  }
  return each.empty() ? "" : "waives " + listed(each);
}

std::vector<Finding> ValidationText::news(const ChartReport& report) {
  std::vector<Finding> news;
  std::ranges::copy_if(report.findings, std::back_inserter(news), [&](const Finding& finding) {
    return finding.place.file == report.file ||
           seen_.insert(place_text(finding.place) + finding.message).second;
  });
  std::stable_partition(news.begin(), news.end(),
                        [](const Finding& each) { return each.severity == Severity::error; });
  return news;
}

std::string ValidationText::add(const ChartReport& report, const std::vector<Finding>& news,
                                const ChartReport* before) {
  count(report, before);
  for (const Finding& finding : news) ++(finding.severity == Severity::error ? errors_ : warnings_);
  if (const auto folder = generated_folder(report);
      folder && !every_finding_ && !(report.fix && report.fix->made)) {
    generated_.folders.insert(*folder);
    ++generated_.charts;
    for (const std::optional<std::size_t>& hidden : report.hidden) generated_.hidden += hidden.value_or(0);
    return findings_text(report, news);
  }
  unheard_ += report.audio == AudioCheck::measured ? 0 : 1;
  const std::string mends = report.fix ? mends_text(report, style_) : "";
  const std::string text = mends + (mends.empty() ? "" : "\n") + findings_text(report, news);
  return text + summary_lines(report, before, style_) + (text.empty() ? "" : "\n");
}

void ValidationText::count(const ChartReport& report, const ChartReport* before) {
  ++charts_;
  const std::vector<std::string> off = checks_off(*report.game);
  footnotes_.insert("game: " + game_in_force(*report.game) +
                    (off.empty() ? "" : ", which turns off " + listed(off)));
  if (before != nullptr) {
    const std::vector<std::string> changes = changes_between(before->song->settings, report.song->settings);
    footnotes_.insert("set: " + (changes.empty() ? "nothing that was not so already" : joined(changes)));
  }
  if (!report.bound) return;
  const HighwaySettings& highway = report.song->settings.highway;
  if (!report.bound->starves(highway) ||
      std::ranges::count(report.findings, "pool-starvation", &Finding::check) == 0)
    return;
  ++starving_;
  taps_wanted_ = std::max({taps_wanted_, highway.tap_slots, most_wanted(report, false)});
  holds_wanted_ = std::max({holds_wanted_, highway.hold_slots, most_wanted(report, true)});
}

std::string ValidationText::findings_text(const ChartReport& report, const std::vector<Finding>& findings) {
  std::set<std::string_view> listed_as_mends;
  if (report.fix && !report.fix->made) {
    for (const Mend& mend : report.fix->mends) listed_as_mends.insert(mend.check);
  }
  std::string text;
  std::map<std::string, std::size_t> counts;
  for (Finding finding : findings) {
    if (listed_as_mends.contains(finding.check) && !every_finding_) continue;
    if (++counts[finding.check] > most_shown_of_a_check && !every_finding_) continue;
    // A note starts with what the finding rests on, and may go on to something of its own.
    const std::size_t own = finding.note.find("; ");
    if (!premises_.insert(finding.note.substr(0, own)).second)
      finding.note = own == std::string::npos ? "" : finding.note.substr(own + 2);
    text += finding_text(finding, style_) + "\n";
  }
  for (const auto& [check, count] : counts) {
    if (count > most_shown_of_a_check && !every_finding_)
      text +=
          fmt::format("... and {} more of [{}], which --all lists\n\n", count - most_shown_of_a_check, check);
  }
  return text;
}

std::string ValidationText::total(std::size_t unreadable, std::size_t passed_over) const {
  std::string text;
  if (generated_.charts > 0) {
    const std::vector<std::string> folders(generated_.folders.begin(), generated_.folders.end());
    text += fmt::format("{} {}: {}, whose waivers hide {}\n", style_(Tone::good, "ok  "),
                        style_(Tone::strong, listed(folders)), counted(generated_.charts, "chart"),
                        counted(generated_.hidden, "finding"));
  }
  for (const std::string& footnote : footnotes_) text += style_(Tone::faint, footnote) + "\n";
  if (starving_ > 0) {
    text += fmt::format("{} can starve; {} tap slots and {} hold slots a lane would make every chart safe\n",
                        counted(starving_, "chart"), taps_wanted_, holds_wanted_);
  }
  std::string sum = fmt::format("{} checked: {}, {}", counted(charts_, "chart"), counted(errors_, "error"),
                                counted(warnings_, "warning"));
  if (unreadable > 0) sum += fmt::format("; {} could not be read", unreadable);
  if (passed_over > 0) sum += fmt::format("; {} passed over", counted(passed_over, "file"));
  if (unheard_ > 0) sum += fmt::format("; audio not checked for {}", unheard_);
  const Tone tone = errors_ + unreadable > 0 ? Tone::bad : warnings_ > 0 ? Tone::doubtful : Tone::good;
  return text + style_(tone, sum) + "\n";
}

}  // namespace sengoku
