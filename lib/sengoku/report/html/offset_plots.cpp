#include "sengoku/report/html/offset_plots.hpp"

#include <fmt/format.h>

#include <utility>

#include "sengoku/base/names.hpp"
#include "sengoku/report/histogram.hpp"
#include "sengoku/report/html/page.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::html {
namespace {

constexpr std::size_t dots_in_a_column = 5;
constexpr std::size_t least_in_mean = 25;
constexpr std::size_t means_in_a_play = 40;
constexpr std::size_t most_means = 300;
constexpr std::size_t finest_histogram = 56;
constexpr std::size_t most_bands = 4;
constexpr double least_named_band = 14;

std::string_view window_colour(std::size_t window) {
  constexpr std::array<std::string_view, 3> colours{"blue", "teal", "doubtful"};
  return colours[window % colours.size()];
}

std::string note_hint(const PlayReport& report, NoteId id) {
  const Note& note = report.song->chart.notes[id];
  const Judgement& judgement = report.result.judgements[id];
  std::string hint = fmt::format("{}, lane {}: {}", report.song->beat_label(note.beat), note.lane,
                                 judgement.judged() ? judgement.name(report.rules()) : "unjudged");
  if (judgement.hit()) hint += " " + signed_ms(judgement.offset);
  if (judgement.hold != HoldResult::none)
    hint += fmt::format(", hold {}", name_of(judgement.hold, hold_names));
  return hint;
}

/// Calls `shade(offsets)` for each window, so that the shades add up toward the middle. With many windows,
/// every other one is shaded, on both sides.
void each_band(const Rules& rules, auto&& shade) {
  const std::vector<Window>& windows = rules.windows;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Seconds edge = windows[i].seconds;
    if (i == 0 || windows.size() <= most_bands) {
      shade(Extent{-edge, edge});
    } else if (i % 2 == 0) {
      shade(Extent{windows[i - 1].seconds, edge});
      shade(Extent{-edge, -windows[i - 1].seconds});
    }
  }
}

/// Zero, then the widest window's edges, then the rest: the first have first claim on room for a label.
std::vector<Tick> window_edges(const Rules& rules) {
  std::vector<Tick> ticks{{0, "0"}};
  for (std::size_t i = rules.windows.size(); i-- > 0;) {
    for (const Seconds edge : {rules.windows[i].seconds, -rules.windows[i].seconds})
      ticks.push_back({edge, fmt::format("{:+.5g}", to_ms(edge))});
  }
  return ticks;
}

void name_windows(Plot& plot, const Rules& rules) {
  Seconds inner = 0;
  for (const Window& window : rules.windows) {
    const Extent band{std::exchange(inner, window.seconds), window.seconds};
    if (plot.pixels(band) >= least_named_band) plot.tag({plot.across().low, -band.at(0.5)}, window.name);
  }
}

std::vector<NoteId> hits_of(const Result& result) {
  std::vector<NoteId> hits;
  for (NoteId id = 0; id < result.judgements.size(); ++id) {
    if (result.judgements[id].hit()) hits.push_back(id);
  }
  return hits;
}

/// Shades each column from its earliest hit to its latest, and returns those.
std::vector<NoteId> thin(Plot& plot, const PlayReport& report, const TimeAxis& axis,
                         std::span<const NoteId> hits) {
  const auto column = [&](NoteId id) { return axis.column_of(report.song->notes[id].time); };
  const auto offset = [&](NoteId id) { return report.result.judgements[id].offset; };
  std::vector<NoteId> kept;
  std::vector<Slice> between;
  for (auto first = hits.begin(); first != hits.end();) {
    const auto past =
        std::find_if(first, hits.end(), [&](NoteId id) { return column(id) != column(*first); });
    const auto [earliest, latest] = std::ranges::minmax(std::span(first, past), {}, offset);
    kept.push_back(earliest);
    if (latest != earliest) kept.push_back(latest);
    axis.extend(between, column(*first), {offset(earliest), offset(latest)});
    first = past;
  }
  plot.area("haze blue", between);
  return kept;
}

/// The mean of `reach` hits around each of about `points` hits.
std::vector<Point> running_mean(const PlayReport& report, std::span<const NoteId> hits, std::size_t reach,
                                std::size_t points) {
  std::vector<Seconds> sums{0};
  for (const NoteId id : hits) sums.push_back(sums.back() + report.result.judgements[id].offset);
  std::vector<Point> means;
  points = std::min(points, hits.size());
  for (std::size_t point = 0; point < points; ++point) {
    const std::size_t middle = point * (hits.size() - 1) / std::max<std::size_t>(points - 1, 1);
    const std::size_t first = std::min(middle - std::min(middle, reach / 2), hits.size() - reach);
    means.push_back({report.song->notes[hits[middle]].time,
                     (sums[first + reach] - sums[first]) / static_cast<double>(reach)});
  }
  return means;
}

/// Draws the notes that were not hit, and the holds that were dropped, in a row. Returns their keys.
Html mark_losses(Plot& plot, const PlayReport& report, const TimeAxis& axis, double height) {
  MarkRow misses(axis);
  MarkRow dropped(axis);
  Extent unjudged;
  for (NoteId id = 0; id < report.song->notes.size(); ++id) {
    const Judgement& judgement = report.result.judgements[id];
    const Seconds time = report.song->notes[id].time;
    const auto hint = [&] { return note_hint(report, id); };
    if (!judgement.judged()) unjudged.include(time);
    if (judgement.window == Judgement::miss) misses.add(time, hint);
    if (judgement.hold == HoldResult::dropped) dropped.add(time, hint);
  }
  if (!unjudged.empty())
    plot.box("over faint", unjudged, plot.up(), counted(report.result.unjudged(), "note") + " unjudged");
  dropped.draw(plot, height, "violet", "▽");
  misses.draw(plot, height, "bad", "✕");
  return key("bad", "✕", miss_name) +
         (report.result.duel.holds_dropped > 0 ? key("violet", "▽", "hold dropped") : Html()) +
         (unjudged.empty() ? Html() : key("faint", "▒", "unjudged"));
}

}  // namespace

Html offsets_figure(const PlayReport& report, const TimeAxis& axis) {
  const Rules& rules = report.rules();
  const Seconds reach = rules.widest().seconds;
  Plot plot = axis.plot("each hit's offset", {-reach, 1.18 * reach}, 250);
  each_band(rules, [&](Extent band) { plot.box("band blue", axis.times(), band); });
  for (const Tick& edge : window_edges(rules)) plot.level(edge.at == 0 ? "faint" : "", edge);
  const Html loss_keys = mark_losses(plot, report, axis, 1.09 * reach);

  const std::vector<NoteId> hits = hits_of(report.result);
  const bool thinned = hits.size() > dots_in_a_column * axis.columns();
  for (const NoteId id : thinned ? thin(plot, report, axis, hits) : hits) {
    const Judgement& hit = report.result.judgements[id];
    plot.dot(window_colour(hit.window), {report.song->notes[id].time, hit.offset}, note_hint(report, id));
  }
  const std::size_t points = std::min(axis.columns(), most_means);
  const std::size_t in_mean =
      std::min(hits.size(), std::max(least_in_mean, hits.size() / std::min(points, means_in_a_play)));
  plot.line("line ink", running_mean(report, hits, in_mean, points));
  name_windows(plot, rules);

  const Html mean_key = hits.empty() ? Html() : key("ink", "━", "mean of " + counted(in_mean, "hit"));
  return figure({"Offset", "ms; up is late", key("blue", "●", "hit") + mean_key + loss_keys},
                axis.framed({plot}) + aside(thinned ? "Thinned: the dots are each stretch's earliest and "
                                                      "latest hit, and the rest lie in the shade."
                                                    : ""));
}

Html histogram_figure(const PlayReport& report, std::size_t most_bins) {
  const std::optional<Seconds> mean = report.result.duel.mean_offset();
  if (!mean) return no_figure("Hits by offset", "no note was hit");
  const Seconds reach = report.rules().widest().seconds;
  const std::vector<std::size_t> bins =
      offset_histogram(report.result, reach, std::min(finest_histogram, most_bins));
  Plot plot("histogram of offsets", {-to_ms(reach), to_ms(reach)},
            {0, 1.08 * static_cast<double>(std::ranges::max(bins))}, 150);
  each_band(report.rules(), [&](Extent band) {
    plot.box("band blue", {to_ms(band.low), to_ms(band.high)}, plot.up());
  });
  plot.levels(round_ticks(plot.up(), std::min(4, static_cast<int>(plot.up().high))));
  const double width = plot.across().size() / static_cast<double>(bins.size());
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (bins[bin] == 0) continue;
    const double from = plot.across().low + width * static_cast<double>(bin);
    plot.box("bar blue", {from, from + width}, {0, static_cast<double>(bins[bin])},
             fmt::format("{} to {}: {}", signed_ms(from_ms(from)), signed_ms(from_ms(from + width)),
                         counted(bins[bin], "hit")));
  }
  plot.upright("line dashed ink", to_ms(*mean));
  plot.label_below(round_ticks(plot.across(), 6));
  return figure({"Hits by offset", "ms", key("ink", "╎", "mean " + signed_ms(mean))}, stacked(plot.svg()));
}

}  // namespace sengoku::html
