#include "sengoku/regress/against_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/names.hpp"
#include "sengoku/plays/heard.hpp"
#include "sengoku/regress/explain.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr Seconds clock_tolerance = 1e-6;

constexpr std::array<std::string_view, layers.size()> assumed_behaviours{
    "a repeated sample is ignored; a pause freezes the clock",
    "stages have offsets; a judgement is never undone; how holds begin and end",
    "every note spawns as the duel begins; a note with no body keeps trying; bodies ignore the "
    "calibration; the backstop waits for a hold's end",
    "the whole formula for score, combo, accuracy and damage; strays are free",
};

bool has_song_times(const Log& log) {
  return std::ranges::any_of(log.frames, [](const Frame& frame) { return present(frame.song_time); });
}

/// The first frame that has two song times, and they differ.
std::optional<Finding> clock_difference(const Log& log, std::span<const Frame> others, const Song& song) {
  for (std::size_t i = 0; i < std::min(log.frames.size(), others.size()); ++i) {
    const Frame& frame = log.frames[i];
    if (const Seconds gap = others[i].song_time - frame.song_time; std::abs(gap) > clock_tolerance) {
      const Beats beat = std::floor(song.stage.grid.time_to_beat(frame.song_time)) + 0.0;
      return Finding{.message = fmt::format(
                         "frame {} (now {}), in {}: song time {:.6f} -> {:.6f} s, {:+.3f} ms", i, frame.now,
                         song.beat_label(beat), frame.song_time, others[i].song_time, to_ms(gap)),
                     .beat = beat,
                     .position = log.positions.frames};
    }
  }
  return std::nullopt;
}

/// What of a driver's record the model answers for. A game's own counts may count other things than ours do.
Record comparable(Record record) {
  std::erase_if(record.facts, [](const Fact& fact) { return fact.layer == Layer::judgements || fact.added; });
  for (NoteRecord& note : *record.judgements) {
    if (!note.hold) note.hold.emplace();
    if (note.result == Value(std::string(miss_name))) note.offset_ms.reset();
  }
  return record;
}

/// A game that gives only whole milliseconds has rounded them, one way or another.
double offset_tolerance_for(const Record& record) {
  const bool whole = std::ranges::all_of(*record.judgements, [](const NoteRecord& note) {
    return note.offset() == nullptr || *note.offset() == std::floor(*note.offset());
  });
  return whole ? 1 : offset_tolerance_ms;
}

class GameComparison {
public:
  GameComparison(const Log& log, const Song& song, Settings settings, PlayOptions options)
      : log_(log),
        song_(song),
        settings_(std::move(settings)),
        options_(std::move(options)),
        theirs_(log.observed) {
    run();
  }

  GameComparison(const GamePlay& play, const Song& song, Settings settings)
      : log_(play.log),
        song_(song),
        settings_(std::move(settings)),
        theirs_(comparable(play.record())),
        from_start_(true),
        ended_(play.ended),
        within_ms_(offset_tolerance_for(play.record())) {
    run();
  }

  std::optional<Finding> difference_in(Layer layer) const {
    std::optional<Finding> finding = layer == Layer::clock ? clock_difference_ : std::nullopt;
    if (const Difference own = only(layer, difference_); !finding && own.any())
      finding = explain(own, scene());
    if (!finding) return std::nullopt;
    finding->check = name_of(layer, layer_names);
    finding->message = fmt::format("the game and sengoku first differ in the {} (game -> sengoku): {}",
                                   finding->check, finding->message);
    return finding;
  }

  std::optional<GameDifference> first(const Game& game) const {
    for (const Layer layer : game.compared) {
      std::optional<Finding> finding = difference_in(layer);
      if (!finding) continue;
      if (layer == Layer::clock) add_verdict_on_judgements(*finding);
      if (layer == Layer::judgements) add_other_picks(*finding);
      add_suspects(layer, game, *finding);
      return GameDifference{.layer = layer, .finding = std::move(*finding)};
    }
    return std::nullopt;
  }

private:
  void run() {
    played_ = {.calibration = log_.calibration,
               .begins_at = log_.begins_at,
               .frames = log_.frames,
               .on_game_clock = true,
               .inputs = log_.inputs};
    if (has_song_times(log_)) run_own_clock();
    difference_ = difference_under(settings_);
  }

  /// A recording may begin at any point, so there ours starts from the game's first song time, not counting
  /// the zeros of a game that waits for its audio.
  void run_own_clock() {
    bool heard = false;
    bool started = from_start_;
    for (Frame& frame : played_.frames) {
      heard |= present(frame.audio);
      const bool starts = !started && present(frame.song_time) && (heard || frame.song_time != 0);
      if (!starts) frame.song_time = absent;
      started |= starts;
    }
    std::vector<Frame> ours;
    Replay replay(settings_, {}, played_, options_);
    snaps_ =
        replay
            .run([&](const Frame& frame) { ours.emplace_back(frame).song_time = replay.play().song_time(); })
            .snaps;
    clock_difference_ = clock_difference(log_, ours, song_);
    played_.frames = log_.frames;
  }

  Difference difference_under(const Settings& settings) const {
    if (!theirs_) return {};
    Result result = replay(settings, song_.notes, played_, options_);
    result.snaps = snaps_.value_or(result.snaps);
    Record ours = record_of(song_.chart.notes, result, settings.rules);
    Difference difference = compare(*theirs_, ours, Coverage::stated, within_ms_);
    if (!ended_ || difference.notes == 0 || played_.frames.size() < 2) return difference;
    excuse_last_frame(settings, *ours.judgements);
    return compare(*theirs_, ours, Coverage::stated, within_ms_);
  }

  /// A game may stop part of the way through its last frame, or settle there whatever is left.
  void excuse_last_frame(const Settings& settings, std::vector<NoteRecord>& ours) const {
    Log shorter = played_;
    shorter.frames.pop_back();
    const Result before = replay(settings, song_.notes, shorter, options_);
    pair_notes(*theirs_->judgements, ours, [&](const NoteRecord* game, const NoteRecord* model) {
      if (model == nullptr) return;
      const auto id = static_cast<std::size_t>(model - ours.data());
      if (game == nullptr && !before.judgements[id].judged()) ours[id].result = Value();
      if (game != nullptr && before.judgements[id].hold == HoldResult::none) ours[id].hold = game->hold;
    });
  }

  Scene scene() const {
    return {.song = song_,
            .rules = &settings_.rules,
            .lag = calibrated(settings_, calibration_of(settings_, played_, options_)).rules.lag(),
            .heard = [this] { return heard_inputs(settings_, song_.notes, played_, options_); }};
  }

  static Difference only(Layer layer, Difference difference) {
    std::erase_if(difference.totals,
                  [layer](const Difference::Total& total) { return total.layer != layer; });
    return layer == Layer::judgements ? difference : Difference{.totals = difference.totals};
  }

  void add_verdict_on_judgements(Finding& finding) const {
    if (!clock_difference_ || std::ranges::count(layers_in(log_), Layer::judgements) == 0) return;
    const Difference own = only(Layer::judgements, difference_);
    finding.details.push_back("on the game's own song times, the judgements " +
                              (own.any() ? "differ too: " + explain(own, {.song = song_}).message : "agree"));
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

  void add_suspects(Layer layer, const Game& game, Finding& finding) const {
    if (from_start_) {
      finding.help = "if the game is meant to have changed, run `sengoku learn` to measure it again";
      finding.note = "test.layers in sengoku.json holds the model to the game on this layer";
      return;
    }
    std::vector<std::string> assumed;
    std::vector<std::string> others;
    for (const Setting& each : settings_table()) {
      if (each.layer != layer || !each.in_play(settings_)) continue;
      (game.assumes(each) && find_assignment(log_.settings, each) == nullptr ? assumed : others)
          .emplace_back(each.key);
    }
    if (!assumed.empty())
      finding.details.push_back("assumed settings that could explain it: " + listed(assumed));
    if (!others.empty())
      finding.details.push_back("documented, measured or given settings that bear on it: " + listed(others));
    finding.note =
        fmt::format("assumed behaviours that could explain it: {}", name_of(layer, assumed_behaviours));
    std::vector<std::string> rest;
    for (const Layer kept : game.compared) {
      if (kept != layer) rest.push_back(in_quotes(name_of(kept, layer_names)));
    }
    finding.help = fmt::format(
        R"(run `sengoku learn`, or set the game's real values in {}; if none fits, leave this layer out in sengoku.json: "test": {{"layers": [{}]}})",
        log_.settings.empty() ? "sengoku.json" : "sengoku.json, or in this log's \"settings\", which win",
        joined(rest));
  }

  const Log& log_;
  const Song& song_;
  Settings settings_;
  PlayOptions options_;
  std::optional<Record> theirs_;
  bool from_start_ = false;  ///< A driver played it, so it has the duel's every frame.
  bool ended_ = false;
  double within_ms_ = offset_tolerance_ms;
  Log played_;  ///< What the model is given.
  std::optional<std::size_t> snaps_;
  std::optional<Finding> clock_difference_;
  Difference difference_;
};

}  // namespace

std::vector<Layer> layers_in(const Log& log) {
  std::vector<Layer> found;
  for (const Layer layer : layers) {
    const bool stated = log.observed && (std::ranges::count(log.observed->facts, layer, &Fact::layer) > 0 ||
                                         (layer == Layer::judgements && log.observed->judgements));
    if (stated || (layer == Layer::clock && has_song_times(log))) found.push_back(layer);
  }
  return found;
}

std::vector<GameDifference> differing_layers(const GamePlay& play, const Song& song,
                                             const Settings& settings) {
  const GameComparison comparison(play, song, settings);
  std::vector<GameDifference> differences;
  for (const Layer layer : layers) {
    if (std::optional<Finding> finding = comparison.difference_in(layer))
      differences.push_back({.layer = layer, .finding = std::move(*finding)});
  }
  return differences;
}

std::optional<GameDifference> against_game(const GamePlay& play, const Song& song, const Game& game) {
  return GameComparison(play, song, song.settings).first(game);
}

std::optional<GameDifference> against_game(const Log& log, const Song& song, const Game& game,
                                           const PlayOptions& options) {
  PlayOptions as_played = options;
  as_played.calibration_ms.reset();  // The game judged with the log's own.
  return GameComparison(log, song, assigned(song.settings, log.settings), as_played).first(game);
}

std::optional<Finding> against_recording(const GamePlay& play, const Log& log, const Song& song) {
  std::optional<Finding> finding = clock_difference(log, play.log.frames, song);
  if (finding || !log.observed) return finding;
  const Difference difference = compare(*log.observed, play.record(), Coverage::shared);
  if (!difference.any()) return std::nullopt;
  return explain(difference,
                 {.song = song, .heard = [&] { return heard_inputs(play.log.inputs, play.log.frames); }});
}

}  // namespace sengoku
