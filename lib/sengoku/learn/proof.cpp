#include "sengoku/learn/proof.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sengoku/learn/walks.hpp"
#include "sengoku/plays/heard.hpp"
#include "sengoku/regress/against_game.hpp"
#include "sengoku/regress/lane_timeline.hpp"

namespace sengoku {
namespace {

constexpr std::uint64_t proof_seed = 3000;
constexpr std::size_t fresh_count = 96;
constexpr std::size_t most_shrinking_runs = 600;
constexpr std::size_t most_timeline_rows = 24;

std::vector<GameDifference> differences(const Game& game, const Trial& trial) {
  const Stage* stage = find_stage(game.stages, trial.song.stage.id);
  const Song song(trial.song.chart, stage != nullptr ? *stage : trial.song.stage, game);
  return differing_layers(trial.game, song, song.settings);
}

std::optional<Finding> difference_in(Layer layer, const Game& game, const Trial& trial) {
  for (GameDifference& difference : differences(game, trial)) {
    if (difference.layer == layer) return std::move(difference.finding);
  }
  return std::nullopt;
}

std::size_t size_of(const Trial& trial) { return trial.song.notes.size() + trial.log.inputs.size(); }

/// Takes away ever smaller runs of notes, inputs and last frames, for as long as the difference stays.
class Shrinker {
public:
  Shrinker(Trial& trial, Layer layer, const Game& game, const RunTrials& run)
      : trial_(trial), layer_(layer), game_(game), run_(run) {}

  void shrink() {
    for (std::size_t size = 0; std::exchange(size, size_of(trial_)) != size_of(trial_);) {
      cut_short();
      thin([](Trial & trial) -> auto& { return trial.song.chart.notes; });
      thin([](Trial & trial) -> auto& { return trial.log.inputs; });
    }
    keep_if_it_differs([](Trial& trial) { trial.log.calibration = 0; });
    cut_short();
  }

private:
  bool keep_if_it_differs(auto&& change) {
    if (++runs_ > most_shrinking_runs) return false;
    Trial smaller{.name = trial_.name, .song = trial_.song, .log = trial_.log};
    change(smaller);
    if (smaller.song.chart.notes.empty() || std::ranges::none_of(smaller.log.frames, present, &Frame::audio))
      return false;
    smaller.song = Song(smaller.song.chart, smaller.song.stage);
    run_({&smaller, 1});
    if (smaller.judged() == 0 || !difference_in(layer_, game_, smaller)) return false;
    trial_ = std::move(smaller);
    return true;
  }

  void cut_short() {
    for (std::size_t count = trial_.log.frames.size() / 2; count > 0; count /= 2) {
      const auto cut = [&](Trial& trial) {
        Log& log = trial.log;
        log.frames.resize(log.frames.size() - std::min(count, log.frames.size() - 1));
        std::erase_if(log.inputs,
                      [&](const Input& input) { return exceeds(input.time, log.frames.back().now); });
      };
      while (keep_if_it_differs(cut)) {
      }
    }
  }

  void thin(auto items_of) {
    for (std::size_t count = items_of(trial_).size(); count > 0; count /= 2) {
      for (std::size_t first = 0; first < items_of(trial_).size();) {
        const auto remove = [&](Trial& trial) {
          auto& items = items_of(trial);
          const auto from = items.begin() + static_cast<std::ptrdiff_t>(first);
          items.erase(from, from + static_cast<std::ptrdiff_t>(std::min(count, items.size() - first)));
        };
        if (!keep_if_it_differs(remove)) first += count;
      }
    }
  }

  Trial& trial_;
  Layer layer_;
  const Game& game_;
  const RunTrials& run_;
  std::size_t runs_ = 0;
};

void explain(LayerProof& proof, const Game& game, const RunTrials& run) {
  Trial& trial = proof.smallest;
  if (run) Shrinker(trial, proof.layer, game, run).shrink();
  proof.finding = difference_in(proof.layer, game, trial).value_or(Finding());
  if (!run) return;
  // The whole of so small a play takes the place of one lane's timeline, whose rows are indented.
  std::erase_if(proof.finding.details,
                [](const std::string& line) { return line.starts_with(' ') || line.starts_with('>'); });
  const Log& log = trial.game.log;
  proof.timeline = lane_timeline(trial.song, heard_inputs(log.inputs, log.frames), {-never, never});
  proof.timeline.resize(std::min(proof.timeline.size(), most_timeline_rows));
}

}  // namespace

std::vector<Trial> fresh_duels(const Lesson& lesson) {
  std::vector<Trial> duels;
  for (const Venue& venue : lesson.venues) {
    const std::uint64_t seed = proof_seed + duels.size();
    std::ranges::move(short_walks(venue, lesson.aim, seed, fresh_count / lesson.venues.size() + 1),
                      std::back_inserter(duels));
    std::ranges::move(long_walks(venue, lesson.aim, seed, 2), std::back_inserter(duels));
  }
  return duels;
}

std::vector<LayerProof> prove(const Game& learned, std::span<const Trial> plays, const RunTrials& run) {
  std::vector<LayerProof> proofs;
  proofs.reserve(layers.size());
  for (const Layer layer : layers) proofs.push_back({.layer = layer});
  for (const Trial& play : plays) {
    if (!play.ran() && play.game.log.frames.empty()) continue;
    for (const Layer layer : layers_in(play.game.log)) ++proofs[static_cast<std::size_t>(layer)].compared;
    for (const GameDifference& difference : differences(learned, play)) {
      LayerProof& proof = proofs[static_cast<std::size_t>(difference.layer)];
      if (++proof.differing == 1 || size_of(play) < size_of(proof.smallest)) proof.smallest = play;
    }
  }
  for (LayerProof& proof : proofs) {
    if (proof.differing > 0) explain(proof, learned, run);
  }
  return proofs;
}

}  // namespace sengoku
