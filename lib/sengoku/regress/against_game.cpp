#include "sengoku/regress/against_game.hpp"

#include <fmt/core.h>

#include "sengoku/base/names.hpp"
#include "sengoku/regress/compare.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr Seconds clock_tolerance = 1e-6;

constexpr std::array<std::string_view, layers.size()> assumed_behaviours{
    "song time stays 0 until there is audio; a repeated sample is ignored",
    "judging runs behind song time by the calibration; a frame settles its misses first, then takes "
    "one press in each lane; stages have offsets; how holds begin and end",
    "every note spawns as the duel begins; a note with no body keeps trying; bodies ignore the "
    "calibration; the backstop waits for a hold's end",
    "the whole formula for score, combo, accuracy and damage; strays are free",
};

struct ClockRun {
  std::vector<Seconds> song_times;  ///< For each frame: the game's, or else ours.
  std::size_t snaps = 0;
  std::optional<Finding> first_difference;
};

/// Ours starts from the game's first song time, not counting the zeros of a game that waits for its audio.
ClockRun run_clock(const Log& log, const ClockSettings& settings) {
  ClockRun run;
  Clock clock(settings);
  bool heard = false;
  bool started = false;
  for (const Frame& frame : log.frames) {
    clock.tick(frame.now, frame.audio);
    heard |= present(frame.audio);
    if (!started && present(frame.song_time) && (heard || frame.song_time != 0)) {
      clock.resume(frame);
      started = true;
    }
    if (const Seconds gap = clock.song_time() - frame.song_time;
        !run.first_difference && std::abs(gap) > clock_tolerance) {
      run.first_difference = {
          .message =
              fmt::format("frame {} (now {}): song time {:.6f} -> {:.6f} s, {:+.3f} ms",
                          run.song_times.size(), frame.now, frame.song_time, clock.song_time(), to_ms(gap)),
          .position = log.positions.frames};
    }
    run.song_times.push_back(present(frame.song_time) ? frame.song_time : clock.song_time());
  }
  run.snaps = clock.snaps();
  return run;
}

class GameComparison {
public:
  GameComparison(const Log& log, const Song& song, const Game& game, PlayOptions options)
      : log_(log),
        song_(song),
        game_(game),
        options_(std::move(options)),
        settings_(assigned(song.settings, log.settings)),
        clock_(run_clock(log, settings_.clock)),
        difference_(difference_under(settings_)) {}

  std::optional<GameDifference> first() const {
    for (const Layer layer : game_.compared) {
      const Difference own = only(layer, difference_);
      const bool clock_differs = layer == Layer::clock && clock_.first_difference;
      if (!clock_differs && !own.any()) continue;
      Finding finding = clock_differs ? *clock_.first_difference : explain(own);
      finding.check = name_of(layer, layer_names);
      finding.message = fmt::format("the game and sengoku first differ in the {} (game -> sengoku): {}",
                                    finding.check, finding.message);
      if (layer == Layer::clock) add_verdict_on_judgements(finding);
      if (layer == Layer::judgements) add_other_picks(finding);
      add_suspects(layer, finding);
      return GameDifference{.layer = layer, .finding = finding};
    }
    return std::nullopt;
  }

private:
  Result play(const Settings& settings) const {
    if (log_.frames.empty()) return replay(settings, song_.notes, log_, options_);
    Play play(calibrated(settings, calibration_of(settings, log_, options_)), song_.notes, log_.inputs);
    for (std::size_t i = 0; i < log_.frames.size(); ++i)
      play.step_at(log_.frames[i].now, clock_.song_times[i]);
    Result result = play.result();
    result.snaps = clock_.snaps;
    return result;
  }

  Difference difference_under(const Settings& settings) const {
    if (!log_.observed) return {};
    const Result result = play(settings);
    return compare(*log_.observed, {song_, settings.rules, result, log_.inputs});
  }

  static Difference only(Layer layer, Difference difference) {
    std::erase_if(difference.totals,
                  [layer](const Difference::Total& total) { return total.layer != layer; });
    return layer == Layer::judgements ? difference : Difference{.totals = difference.totals};
  }

  void add_verdict_on_judgements(Finding& finding) const {
    if (!clock_.first_difference || !log_.observed) return;
    const auto of_judgements = [](const Fact& fact) { return fact.layer == Layer::judgements; };
    if (!log_.observed->judgements &&
        std::none_of(log_.observed->facts.begin(), log_.observed->facts.end(), of_judgements))
      return;
    const Difference own = only(Layer::judgements, difference_);
    finding.details.push_back("on the game's own song times, the judgements " +
                              (own.any() ? "differ too: " + explain(own).message : "agree"));
  }

  void add_other_picks(Finding& finding) const {
    for (const std::string_view name : pick_names) {
      Settings other = settings_;
      other.rules.pick = *named<Pick>(name, pick_names);
      if (other.rules.pick == settings_.rules.pick || only(Layer::judgements, difference_under(other)).any())
        continue;
      finding.details.push_back(fmt::format("with rules.pick set to \"{}\", the judgements agree", name));
    }
  }

  void add_suspects(Layer layer, Finding& finding) const {
    std::vector<std::string> assumed;
    std::vector<std::string> others;
    for (const Setting& each : settings_table()) {
      if (each.layer != layer) continue;
      (game_.assumes(each) && find_assignment(log_.settings, each) == nullptr ? assumed : others)
          .emplace_back(each.key);
    }
    if (!assumed.empty())
      finding.details.push_back("assumed settings that could explain it: " + listed(assumed));
    if (!others.empty())
      finding.details.push_back("documented or given settings that bear on it: " + listed(others));
    finding.note =
        fmt::format("assumed behaviours that could explain it: {}", name_of(layer, assumed_behaviours));
    std::vector<std::string> rest;
    for (const Layer kept : game_.compared) {
      if (kept != layer) rest.push_back(in_quotes(name_of(kept, layer_names)));
    }
    finding.help = fmt::format(
        R"(set the game's real values in {}; if none fits, leave this layer out in sengoku.json: "test": {{"layers": [{}]}})",
        log_.settings.empty() ? "sengoku.json" : "sengoku.json, or in this log's \"settings\", which win",
        joined(rest));
  }

  const Log& log_;
  const Song& song_;
  const Game& game_;
  PlayOptions options_;
  Settings settings_;
  ClockRun clock_;
  Difference difference_;
};

}  // namespace

bool carries_game_record(const Log& log) {
  return (log.observed && (log.observed->judgements || !log.observed->facts.empty())) ||
         std::any_of(log.frames.begin(), log.frames.end(),
                     [](const Frame& frame) { return present(frame.song_time); });
}

std::optional<GameDifference> against_game(const Log& log, const Song& song, const Game& game,
                                           const PlayOptions& options) {
  PlayOptions as_played = options;
  as_played.calibration_ms.reset();  // The game judged with the log's own.
  return GameComparison(log, song, game, as_played).first();
}

}  // namespace sengoku
