// The page of `replay`.
#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/names.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/html/offset_plots.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/html/sections.hpp"
#include "sengoku/report/html/timeline_plots.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace html {
namespace {

constexpr std::size_t most_in_full = 50;

Tile pool_tile(const HighwayReport& pool, const HighwaySettings& highway) {
  if (pool.ever_starved()) {
    return {"pool", "STARVED", starved_notes(pool), Tone::bad};
  }
  return {"pool", "never starved",
          fmt::format("{}/{} taps, {}/{} holds", std::ranges::max(pool.demand.taps), highway.tap_slots,
                      std::ranges::max(pool.demand.holds), highway.hold_slots),
          Tone::good};
}

/// Says so if the game decided the play but left this figure to the model.
Tile credited(const PlayReport& report, std::string_view key, Tile tile) {
  if (std::ranges::count(report.from_model, key) > 0) tile.name += " (model)";
  return tile;
}

Html headline(const PlayReport& report) {
  const DuelState& duel = report.result.duel;
  return tiles({
      credited(report, "accuracy", {"accuracy", percent(duel.accuracy), dropped_holds(duel)}),
      credited(report, "meanOffsetMs", {"mean offset", signed_ms(duel.mean_offset()), offset_summary(duel)}),
      credited(report, "pool.starved", pool_tile(report.result.pool, report.song->settings.highway)),
      credited(report, "score", {"score", grouped(duel.score), fmt::format("max combo {}", duel.max_combo)}),
      credited(report, "duel.outcome",
               {"duel", std::string(name_of(duel.outcome, outcome_names)), healths(duel)}),
  });
}

Html remarks(const PlayReport& report) {
  Html all;
  for (const std::string& gate : report.failed_gates) all += notice(Tone::bad, "failed", gate);
  for (const std::string& warning : report.warnings) all += notice(Tone::doubtful, "warning", warning);
  return all;
}

Html counts(const PlayReport& report) {
  const Result& result = report.result;
  std::vector<Tile> all;
  const auto add = [&](std::string_view name, const std::string& window, std::size_t count, Tone tone) {
    const auto notes = static_cast<double>(result.judgements.size());
    all.push_back({std::string(name), std::to_string(count),
                   joined({notes == 0 ? "" : percent(static_cast<double>(count) / notes, 1), window}),
                   count > 0 ? tone : Tone::plain});
  };
  for (std::size_t i = 0; i < result.duel.hits.size(); ++i) {
    const Window& window = report.rules().windows[i];
    add(window.name, fmt::format("±{:g} ms", to_ms(window.seconds)), result.duel.hits[i], Tone::plain);
  }
  add(miss_name, "", result.duel.misses, Tone::bad);
  if (result.unjudged() > 0) add("unjudged", "", result.unjudged(), Tone::doubtful);
  if (result.stray_presses > 0)
    all.push_back({.name = "stray presses", .value = std::to_string(result.stray_presses)});
  return markup(R"(<div class="counts">{}</div>)", tiles(all));
}

Html lanes_figure(const PlayReport& report) {
  PerLane<PartScore> scores;
  PerLane<Tally> offsets;
  for (NoteId id = 0; id < report.song->notes.size(); ++id) {
    const Lane lane = report.song->notes[id].lane;
    const Judgement& judgement = report.result.judgements[id];
    scores[lane - 1].add({.first = id, .last = id + 1}, report.result, report.rules());
    if (judgement.hit()) offsets[lane - 1].add(judgement.offset);
  }
  std::vector<Row> rows;
  for (const Lane lane : lanes) {
    const PartScore& score = scores[lane - 1];
    const std::optional<Seconds> spread = offsets[lane - 1].deviation();
    rows.push_back({fmt::format("{} ({})", lane, report.rules().keys[lane - 1]), score.judged - score.hits,
                    percent(score.accuracy()), signed_ms(score.mean_offset()),
                    spread ? fmt::format("{:.1f} ms", to_ms(*spread)) : "-"});
  }
  return figure({.title = "Timing by lane"}, table({"lane", "misses", "accuracy", "offset", "spread"}, rows));
}

Html sections_figure(const PlayReport& report, std::size_t most) {
  const std::vector<Part> parts = parts_of(*report.song);
  if (parts.empty()) return no_figure("Sections", "the chart has no notes");
  std::vector<PartScore> scores(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) scores[i].add(parts[i], report.result, report.rules());
  std::vector<Row> rows;
  for (const std::size_t i : hardest(scores, most)) {
    rows.push_back({parts[i].name, parts[i].last - parts[i].first, scores[i].judged - scores[i].hits,
                    percent(scores[i].accuracy()), signed_ms(scores[i].mean_offset())});
  }
  return figure({.title = "Sections"}, table({"section", "notes", "misses", "accuracy", "offset"}, rows) +
                                           hardest_remark(rows.size(), parts.size()));
}

TimeAxis axis_of(const PlayReport& report, std::size_t columns) {
  const Timeline& timeline = report.timeline;
  Extent times{timeline.start, timeline.start + timeline.step * static_cast<double>(timeline.steps.size())};
  times.include(report.song->extent().until);
  return {*report.song, times, columns};
}

Html all_figures(const PlayReport& report, const TimeAxis& axis) {
  return card(offsets_figure(report, axis) + demand_figure(report, axis) + clock_figure(report, axis) +
              health_figure(report, axis)) +
         pair(histogram_figure(report, axis.columns()) + lanes_figure(report),
              sections_figure(report, axis.columns()));
}

/// The offsets, and whatever went wrong.
Html brief_figures(const PlayReport& report, const TimeAxis& axis) {
  Html figures = offsets_figure(report, axis);
  if (report.result.pool.ever_starved()) figures += demand_figure(report, axis);
  if (report.result.snaps > 0) figures += clock_figure(report, axis);
  return card(figures);
}

Html play_part(const PlayReport& report, std::size_t logs) {
  const TimeAxis axis = axis_of(report, columns_for(logs));
  return headline(report) + counts(report) + remarks(report) +
         (logs <= most_in_full ? all_figures(report, axis) : brief_figures(report, axis)) +
         provenance({{"decided by", decided_by(report)},
                     {"chart", report.chart_file},
                     {"frames", frame_source(report)}},
                    *report.game, assumptions(report));
}

Row index_row(const PlayReport& report, std::size_t number) {
  const Result& result = report.result;
  return {link_to(number, report.file),
          percent(result.duel.accuracy),
          signed_ms(result.duel.mean_offset()),
          toned(result.pool.ever_starved() ? Tone::bad : Tone::plain, result.pool.starved_notes),
          result.duel.misses,
          result.duel.holds_dropped,
          result.judgements.size(),
          grouped(result.duel.score),
          !report.failed_gates.empty() ? toned(Tone::bad, "failed a gate")
          : report.warnings.empty()    ? Html()
                                       : toned(Tone::doubtful, counted(report.warnings.size(), "warning"))};
}

Html log_table(std::span<const PlayReport* const> reports, std::size_t offered) {
  if (reports.empty()) return {};
  std::vector<Row> rows;
  for (const PlayReport* report : reports) rows.push_back(index_row(*report, rows.size()));
  const std::string brief = fmt::format(
      "With more than {} logs, the parts are brief. Replay fewer for all of the plots.", most_in_full);
  return table({"log", "accuracy", "offset", "starved", "misses", "dropped", "notes", "score", "remarks"},
               rows) +
         shortlist_remark(rows.size(), offered,
                          "failed gates, then starved pools, warnings and low accuracy") +
         aside(reports.size() > most_in_full ? brief : "");
}

Html most_missed(std::span<const ChartMisses> charts) {
  Html figures;
  for (const ChartMisses& chart : charts.first(std::min(charts.size(), most_in_full))) {
    std::vector<Row> rows;
    for (const MissedNote& missed : chart.notes) {
      const Note& note = chart.song->chart.notes[missed.id];
      rows.push_back({chart.song->beat_label(note.beat), note.lane, bar_name(note.beat),
                      fmt::format("{} of {}", missed.misses, counted(missed.plays, "play"))});
    }
    figures += figure({.title = "The notes missed most", .unit = chart.file},
                      table({"note", "lane", "in", "missed in"}, rows));
  }
  if (charts.size() > most_in_full)
    figures +=
        aside(fmt::format("The text report has the notes of {} more charts.", charts.size() - most_in_full));
  return figures;
}

}  // namespace
}  // namespace html

void ReplayPage::add(PlayReport report) {
  const bool failed = !report.failed_gates.empty();
  const bool starved = report.result.pool.ever_starved();
  failed_ += failed ? 1 : 0;
  starved_ += starved ? 1 : 0;
  const double need = (failed ? 8 : 0) + (starved ? 4 : 0) + (report.warnings.empty() ? 0 : 2) -
                      report.result.duel.accuracy.value_or(0);
  report.trace = std::vector<TraceEvent>();
  plays_.add(std::move(report), need);
}

std::string ReplayPage::html(std::span<const Finding> failures, std::span<const ChartMisses> missed) const {
  using namespace html;
  const std::vector<const PlayReport*> reports = plays_.kept();
  const bool alone = reports.size() == 1 && failures.empty();
  const std::string title = alone ? reports.front()->file : counted(plays_.offered(), "log");
  const std::string summary = fmt::format("{} starved the pool{}", starved_,
                                          failed_ == 0 ? "" : fmt::format("; {} failed a gate", failed_));
  Html body =
      alone ? Html()
            : overview(title, summary, log_table(reports, plays_.offered()) + most_missed(missed), failures);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const PlayReport& report = *reports[i];
    body += article(i, report.file, song_summary(*report.song), play_part(report, reports.size()));
  }
  return page("replay", title, body);
}

}  // namespace sengoku
