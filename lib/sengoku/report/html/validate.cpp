// The page of `validate`.
#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/report/chart_text.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/html/chart_picture.hpp"
#include "sengoku/report/html/chart_plots.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/mend_text.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace html {
namespace {

constexpr std::size_t staves_of_a_page = 1600;
constexpr std::size_t staves_of_a_chart = 400;
constexpr std::size_t findings_of_a_page = 1000;

Tile verdict(const ChartReport& report) {
  const std::size_t errors = report.count(Severity::error);
  std::string counts = counted(errors, "error") + ", " + counted(report.count(Severity::warning), "warning");
  std::size_t hidden = 0;
  for (const std::optional<std::size_t>& each : report.hidden) hidden += each.value_or(0);
  if (!report.hidden.empty()) counts += fmt::format("; {} waived", hidden);
  if (errors > 0) return {"verdict", "FAIL", counts, Tone::bad};
  if (!report.findings.empty()) return {"verdict", "warn", counts, Tone::doubtful};
  return {"verdict", "ok", counts, Tone::good};
}

Tile headroom(const ChartReport& report, bool hold) {
  const std::string name = hold ? "hold bodies, at worst" : "tap bodies, at worst";
  if (!report.bound) return {name, "-", "no tempo to check them at"};
  const int most = std::ranges::max(report.bound->demand.of(hold));
  const int slots = report.song->settings.highway.slots(hold);
  return {name, fmt::format("{} of {}", most, slots), spare_bodies(most, slots),
          most > slots ? Tone::bad : Tone::plain};
}

Tile track(const ChartReport& report) {
  if (!report.track || !report.track->grid) return {"track", "-", audio_summary(report)};
  return {"track", fmt::format("{:.3f} BPM", report.track->grid->bpm),
          "measured over " + track_time_text(report.track->duration)};
}

Html plots(const ChartReport& report, std::size_t columns) {
  if (!report.bound) return aside("No plots: the chart has no tempo to place its notes by.");
  const Interval extent = report.song->extent();
  Extent times{extent.from, extent.until + 1};
  if (report.track) times.include(report.track->duration);
  const TimeAxis axis(*report.song, times, columns);
  return density_figure(report, axis) + bound_figure(report, axis) + drift_figure(report, axis);
}

std::vector<Fact> facts_of(const ChartReport& report) {
  const std::vector<std::string> off = checks_off(*report.game);
  std::vector<Fact> facts{
      {"autoplay", report.game_played ? "in the game itself" : ""},
      {"track", report.music ? report.music->summary() : ""},
      {"source",
       report.source_absent ? report.source + " is not here, so it was not compared" : report.source},
      {"waivers", waivers_summary(report)},
      {"turned off", listed(off)},
      {"--fix", fix_summary(report)}};
  std::erase_if(facts, [](const Fact& fact) { return fact.text.empty(); });
  return facts;
}

Html chart_part(const ChartReport& report, std::size_t number, std::size_t charts) {
  std::vector<Listed> findings = list_findings(report.findings, number, findings_of_a_page / charts);
  const Html picture =
      chart_picture(report, findings, std::min(staves_of_a_chart, staves_of_a_page / charts));
  return tiles({verdict(report), headroom(report, false), headroom(report, true), track(report)}) +
         notices(findings) + card(picture) + card(plots(report, columns_for(charts))) +
         provenance(facts_of(report), *report.game, assumptions(*report.game));
}

Html chart_table(std::span<const ChartReport* const> reports, std::size_t offered) {
  if (reports.empty()) return {};
  const auto cell = [](const Tile& tile) { return toned(tile.tone, tile.value); };
  std::vector<Row> rows;
  for (const ChartReport* report : reports) {
    rows.push_back({link_to(rows.size(), chart_name(*report)), cell(verdict(*report)),
                    report->count(Severity::error), report->count(Severity::warning),
                    report->song->notes.size(), cell(headroom(*report, false)), cell(headroom(*report, true)),
                    cell(track(*report))});
  }
  return table({"chart", "verdict", "errors", "warnings", "notes", "taps", "holds", "track"}, rows) +
         shortlist_remark(rows.size(), offered, "errors, then warnings");
}

}  // namespace
}  // namespace html

void ValidatePage::add(ChartReport report) {
  const bool failed = report.count(Severity::error) > 0;
  failed_ += failed ? 1 : 0;
  const double need = failed ? 2 : report.findings.empty() ? 0 : 1;
  charts_.add(std::move(report), need);
}

std::string ValidatePage::html(std::span<const Finding> failures) const {
  using namespace html;
  const std::vector<const ChartReport*> reports = charts_.kept();
  const bool alone = reports.size() == 1 && failures.empty();
  const std::string title = alone ? chart_name(*reports.front()) : counted(charts_.offered(), "chart");
  Html body = alone ? Html()
                    : overview(title, fmt::format("{} with errors", failed_),
                               chart_table(reports, charts_.offered()), failures);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const ChartReport& report = *reports[i];
    // The stand-in tempo of a chart that has none is no fact about it.
    const std::string summary =
        report.bound ? song_summary(*report.song) : counted(report.song->notes.size(), "note");
    body += article(i, chart_name(report), summary, chart_part(report, i, reports.size()));
  }
  return page("validate", title, body);
}

}  // namespace sengoku
