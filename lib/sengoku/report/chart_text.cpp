#include "sengoku/report/chart_text.hpp"

#include <fmt/core.h>

#include <map>

#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_shown_of_a_rule = 5;

std::string headroom(const ChartReport& report) {
  std::string text;
  for (const bool hold : {false, true}) {
    const int most = std::ranges::max(report.bound->demand.of(hold));
    const int slots = report.song->settings.highway.slots(hold);
    text += fmt::format("{}{}/{} {} ({})", hold ? ", " : "pool at most ", most, slots,
                        hold ? "holds" : "taps", spare_bodies(most, slots));
  }
  return text;
}

std::string summary_line(const ChartReport& report, Style style) {
  const std::string verdict = report.count(Severity::error) > 0 ? style(Tone::bad, "FAIL")
                              : report.findings.empty()         ? style(Tone::good, "ok  ")
                                                                : style(Tone::doubtful, "warn");
  const std::string name = style(Tone::strong, chart_name(report));
  if (!report.bound)
    return fmt::format("{} {}: {}, with no tempo to check them at\n", verdict, name,
                       counted(report.song->notes.size(), "note"));
  const std::vector<std::string> waived = waived_rules(report.song->chart);
  return fmt::format("{} {}: {}\n     {}; {}{}\n", verdict, name, printable(song_summary(*report.song)),
                     headroom(report), audio_summary(report),
                     waived.empty()      ? ""
                     : waived.size() > 2 ? fmt::format("; waives {} rules", waived.size())
                                         : "; waives " + listed(waived));
}

}  // namespace

bool ValidationText::is_new(const ChartReport& report, const Finding& finding) {
  return finding.place.file == report.file ||
         seen_.insert(place_text(finding.place) + finding.message).second;
}

std::string ValidationText::add(const ChartReport& report) {
  ++charts_;
  unheard_ += report.audio == AudioCheck::measured ? 0 : 1;
  std::string text;
  std::map<std::string_view, std::size_t> counts;
  for (const Finding& finding : report.findings) {
    if (!is_new(report, finding)) continue;
    ++(finding.severity == Severity::error ? errors_ : warnings_);
    if (github_) {
      text += github_annotation(finding);
    } else if (++counts[finding.check] <= most_shown_of_a_rule) {
      text += finding_text(finding, style_) + "\n";
    }
  }
  for (const auto& [rule, count] : counts) {
    if (count > most_shown_of_a_rule)
      text += fmt::format("... and {} more of [{}], which --format json lists\n\n",
                          count - most_shown_of_a_rule, rule);
  }
  return github_ ? text : text + summary_line(report, style_) + (text.empty() ? "" : "\n");
}

std::string ValidationText::total(std::size_t unreadable) const {
  std::string text = fmt::format("{} checked: {}, {}", counted(charts_, "chart"), counted(errors_, "error"),
                                 counted(warnings_, "warning"));
  if (unreadable > 0) text += fmt::format("; {} could not be read", unreadable);
  if (unheard_ > 0) text += fmt::format("; audio not checked for {}", unheard_);
  return style_(errors_ + unreadable > 0 ? Tone::bad
                : warnings_ > 0          ? Tone::doubtful
                                         : Tone::good,
                text) +
         "\n";
}

}  // namespace sengoku
