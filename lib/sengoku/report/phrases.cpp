#include "sengoku/report/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr Seconds too_small_to_show = 0.00005;

std::string in_ms(std::string_view name, Seconds time) {
  return time == 0 ? "" : fmt::format("{} {:g} ms", name, to_ms(time));
}

}  // namespace

std::string percent(std::optional<double> share, int decimals) {
  if (!share) return "-";
  const double last_digit = std::pow(10.0, -decimals);
  const double shown = *share > 0 && *share < 1 - 1e-12
                           ? std::clamp(100 * *share, last_digit, 100 - last_digit)
                           : 100 * *share;
  return fmt::format("{:.{}f}%", shown, decimals);
}

std::string signed_ms(std::optional<Seconds> offset) {
  if (!offset) return "-";
  return std::abs(*offset) < too_small_to_show ? "0.0 ms" : fmt::format("{:+.1f} ms", to_ms(*offset));
}

std::string early_or_late(std::optional<Seconds> offset) {
  if (!offset) return "no hits";
  return std::abs(*offset) < too_small_to_show ? "on time" : *offset > 0 ? "late" : "early";
}

std::string grouped(double number) {
  std::string text = fmt::format("{:.0f}", number);
  for (std::size_t end = text.size(); end > (text.starts_with('-') ? 4U : 3U); end -= 3)
    text.insert(end - 3, ",");
  return text;
}

std::string song_summary(const Song& song) {
  return joined({song.chart.title, song.stage.id.empty() ? "" : "stage " + song.stage.id,
                 fmt::format("{:.8g} BPM", song.stage.grid.bpm), counted(song.notes.size(), "note")});
}

std::string game_in_force(const GameFile& game) {
  return game.source.name.empty() ? "the defaults, as no sengoku.json was found" : game.source.name;
}

std::string assumptions(const Game& game) {
  constexpr std::array<std::string_view, layers.size()> figures{"the clock", "misses and holds", "the pool",
                                                                "accuracy, score and duel"};
  constexpr std::array<std::string_view, layers.size()> measures{"the clock", "the judgements", "the pool",
                                                                 "the score"};
  const bool scripted = !game.lua.scoring.empty();
  std::vector<std::string> assumed;
  std::vector<std::string> measured;
  for (const Layer layer : layers) {
    if (layer == Layer::score && scripted) continue;
    const auto was_measured = [&](const Setting& each) {
      return each.layer == layer && game.source_of(each) == Origin::measured;
    };
    if (game.assumes(layer)) assumed.emplace_back(name_of(layer, figures));
    if (std::ranges::any_of(settings_table(), was_measured)) measured.emplace_back(name_of(layer, measures));
  }
  return joined({measured.empty() ? "" : "measured settings decide " + listed(measured),
                 assumed.empty() ? "no setting is assumed"
                                 : fmt::format("{} rest{} on assumed settings", joined(assumed),
                                               measured.empty() ? "" : " partly"),
                 scripted              ? game.lua.scoring + " keeps the score"
                 : game.formula_proved ? "the score's formula is measured"
                                       : "the score's formula is assumed",
                 "see `sengoku rules`"},
                "; ");
}

std::string assumptions(const PlayReport& report) {
  if (report.driver.empty()) return assumptions(*report.game);
  if (report.from_model.empty()) return "every figure is the game's own";
  const bool guesses_score = std::ranges::count(report.from_model, "score") > 0 &&
                             report.game->lua.scoring.empty() && !report.game->formula_proved;
  return fmt::format("the model supplies what the game does not report: {}{}", listed(report.from_model),
                     guesses_score ? "; the score's formula is assumed" : "");
}

std::string decided_by(const PlayReport& report) {
  if (!report.driver.empty()) return "the game, through " + report.driver;
  return report.model_only.empty() ? "sengoku's model; the game was not run"
                                   : "the model only, as " + report.model_only;
}

std::string before_and_after(const std::string& before, const std::string& after) {
  return before == after ? after : before + " -> " + after;
}

std::string frame_source(const PlayReport& report) {
  const std::string source =
      report.source == FrameSource::recorded
          ? fmt::format("recorded, {} frames", grouped(static_cast<double>(report.result.frames)))
      : report.source == FrameSource::simulated ? "simulated at " + rate_name(report.fps, *report.game)
      : !report.driver.empty() ? "made up, with one at each input, so the clock is not exercised"
                               : "stamped with song time, so the clock is not exercised";
  return joined({source, in_ms("calibration", report.calibration)});
}

std::string dropped_holds(const DuelState& duel) {
  if (duel.holds_dropped == 0) return duel.holds_completed == 0 ? "" : "no hold dropped";
  return fmt::format("{} of {} dropped", duel.holds_dropped,
                     counted(duel.holds_dropped + duel.holds_completed, "hold"));
}

std::string offset_summary(const DuelState& duel) {
  const std::optional<Seconds> spread = duel.offsets.deviation();
  return early_or_late(duel.mean_offset()) +
         (spread ? fmt::format(", spread {:.1f} ms", to_ms(*spread)) : "");
}

std::string healths(const DuelState& duel) {
  return fmt::format("player {:.10g}, rival {:.10g}", duel.player_health, duel.rival_health);
}

std::string duel_summary(const DuelState& duel) {
  return fmt::format("{} ({})", name_of(duel.outcome, outcome_names), healths(duel));
}

std::string starved_notes(const HighwayReport& pool) {
  if (pool.starved_notes == 0 && pool.reported_starved) return "says the game; the model cannot tell where";
  return fmt::format("{} found no body; {} never shown", counted(pool.starved_notes, "note"),
                     pool.never_shown);
}

std::string starvation_summary(const PlayReport& report) {
  const std::vector<Starvation>& all = report.result.starvations;
  if (all.empty()) return {};
  Seconds longest = 0;
  Seconds total = 0;
  for (const Starvation& each : all) {
    longest = std::max(longest, each.until - each.from);
    total += std::max(0.0, each.until - each.from);
  }
  const Note& first = report.song->chart.notes[all.front().note];
  return fmt::format("from {} in lane {}'s {}; unseen for up to {:.2f} s, {:.2f} s in all",
                     report.song->beat_label(first.beat), first.lane, first.length > 0 ? "holds" : "taps",
                     longest, total);
}

std::string chart_name(const ChartReport& report) {
  if (report.kind == ChartKind::game) return report.file + " (stage " + report.song->stage.id + ")";
  return report.difficulty_number == 0
             ? report.file
             : fmt::format("{} [{} {}]", report.file, report.difficulty_number, report.difficulty);
}

std::string audio_summary(const ChartReport& report) {
  switch (report.audio) {
    case AudioCheck::measured:
      return report.track->grid ? fmt::format("track measured at {:.3f} BPM", report.track->grid->bpm)
                                : "track has no beat";
    case AudioCheck::unreadable: return "audio not checked: the track cannot be read";
    case AudioCheck::skipped: return "audio not checked: skipped by --no-audio";
    default: return "audio not checked: no track";
  }
}

std::string spare_bodies(int wanted, int slots) {
  return fmt::format("{} {}", std::abs(slots - wanted), wanted > slots ? "short" : "spare");
}

std::string rate_name(double fps, const Game& game) {
  return fmt::format("{:.5g} fps{}", fps, fps == 1 / game.settings.clock.frame ? " (game)" : "");
}

}  // namespace sengoku
