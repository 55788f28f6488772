#include "sengoku/report/tempo_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/track_mend.hpp"
#include "sengoku/report/json/value.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {
namespace {

constexpr int columns = 60;
constexpr int rows_each_way = 3;

std::string row(std::string_view label, std::string_view text) {
  return fmt::format("  {:<8}{}\n", label, text);
}

/// The worst drift in each column. A point reaches a beat either way, and a column with no beat is empty.
std::vector<std::optional<Seconds>> worst_by_column(const TrackFacts& facts, Seconds beat) {
  const auto column_of = [&](Seconds time) {
    return std::clamp(static_cast<int>(time / facts.duration * columns), 0, columns - 1);
  };
  std::vector<std::optional<Seconds>> worst(columns);
  for (const Drift& point : facts.drift) {
    for (int column = column_of(point.time - beat); column <= column_of(point.time + beat); ++column) {
      if (std::abs(point.drift) >= std::abs(worst[column].value_or(0))) worst[column] = point.drift;
    }
  }
  return worst;
}

std::string plot(const TrackFacts& facts, Seconds beat, Seconds worst, Seconds tolerance) {
  const Seconds top = std::max({std::abs(worst), tolerance, 0.001});
  std::vector<std::string> lines(2 * rows_each_way + 1, std::string(columns, ' '));
  int column = 0;
  for (const std::optional<Seconds> drift : worst_by_column(facts, beat)) {
    if (drift) {
      const long line = rows_each_way - std::lround(*drift / top * rows_each_way);
      lines[line][column] = exceeds(std::abs(*drift), tolerance) ? '!' : '*';
    }
    ++column;
  }
  std::string text;
  for (int line = 0; line <= 2 * rows_each_way; ++line) {
    std::string label = line == rows_each_way ? "0" : "";
    if (line == 0) label = fmt::format("{:.0f} ms late", to_ms(top));
    if (line == 2 * rows_each_way) label = fmt::format("{:.0f} ms early", to_ms(top));
    lines[line].erase(lines[line].find_last_not_of(' ') + 1);
    text += fmt::format("  {:>14} |{}\n", label, lines[line]);
  }
  return text + fmt::format("  {:16}0:00{:>{}}\n", "", track_time_text(facts.duration), columns - 4);
}

std::string fault_text(const TempoChange& fault, Seconds tolerance) {
  if (fault.kind != TempoFault::other_tempo) return change_text(fault);
  return fmt::format("another tempo, more than {:g} ms off from {}", to_ms(tolerance),
                     track_time_text(fault.from));
}

std::string verdict_rows(const TempoVerdict& verdict, const Settings& settings) {
  if (!verdict.fault) {
    if (!verdict.asked_bpm) return "";
    return row("verdict", fmt::format("holds {} BPM {}", *verdict.asked_bpm,
                                      verdict.unproven.empty() ? "throughout" : "where it was measured"));
  }
  const std::string tempo = verdict.asked_bpm ? fmt::format("{} BPM", *verdict.asked_bpm) : "one tempo";
  if (verdict.fault->kind == TempoFault::unproven)
    return row("verdict",
               fmt::format("not shown to hold {}: most of the track has no beat to measure", tempo));
  const std::string& window = settings.rules.narrowest().name;
  const std::string player =
      verdict.loses_window ? fmt::format("loses {} from {}", window, track_time_text(*verdict.loses_window))
                           : fmt::format("keeps {}, with less room for error", window);
  return row("verdict", fmt::format("does not hold {}: {}", tempo,
                                    fault_text(*verdict.fault, settings.track_tolerance))) +
         row("", "a flawless player following the music " + player);
}

std::string measurement_rows(const TrackFacts& facts, const TempoVerdict& verdict) {
  constexpr double ordinary_precision = 0.01;
  const Drift worst = verdict.worst.value_or(Drift{});
  const double precision = bpm_precision(facts);
  std::vector<std::string> gaps;
  for (const Interval& stretch : verdict.unproven) gaps.push_back(stretch_text(stretch));
  return row("tempo",
             fmt::format("{:.3f} BPM, {}{}", facts.grid->bpm, verdict.steady ? "steady" : "not steady",
                         precision > ordinary_precision
                             ? fmt::format(", give or take {:.2f} on so few beats", precision)
                             : "")) +
         row("offset", fmt::format("{:.4f} s to the first beat{}", facts.grid->offset,
                                   facts.clear_kick ? "" : ", or to the off-beat: there is no clear kick")) +
         (facts.untagged_mp3 ? row("", mp3_delay) : "") +
         row("drift", fmt::format("at worst {:.1f} ms {}, at {}", to_ms(std::abs(worst.drift)),
                                  worst.drift > 0 ? "late" : "early", track_time_text(worst.time))) +
         row("covers", fmt::format("{:.0f}% of the track{}", std::floor(100 * verdict.measured),
                                   gaps.empty() ? "" : "; nothing was measured " + listed(gaps, "or")));
}

std::string advice_rows(const TrackFacts& facts, const TempoVerdict& verdict, const StageNames& names) {
  std::string rows;
  if (verdict.mend) {
    rows += row("mend", retiming_text(*verdict.mend) + ", which puts a beat at 0:") +
            row("", printable(retiming_command(*verdict.mend, facts.file)));
  }
  if (verdict.stage) {
    rows += row("stage", fmt::format(R"({{"id": {}, "bpm": {}, "offsetSeconds": {}, "track": {}}})",
                                     Json(names.id).text(), verdict.stage->bpm, verdict.stage->offset,
                                     Json(names.track).text()));
  }
  return rows;
}

}  // namespace

std::string tempo_text(const TrackFacts& facts, const TempoVerdict& verdict, const Settings& settings,
                       const StageNames& names) {
  if (!facts.grid || !verdict.worst) {
    return fmt::format("  no beat found in {:.1f} s of audio\n", facts.duration);
  }
  return measurement_rows(facts, verdict) + verdict_rows(verdict, settings) +
         advice_rows(facts, verdict, names) +
         plot(facts, facts.grid->beat_length(), verdict.worst->drift, settings.track_tolerance) +
         row("limits",
             "not seen: a fault of a few beats, a change of tempo by a simple ratio, where bars start,") +
         row("", "and a splice by whole beats, or by whole sixteenths outside the main groove");
}

}  // namespace sengoku
