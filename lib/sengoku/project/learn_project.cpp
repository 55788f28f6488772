#include "sengoku/project/learn_project.hpp"

#include <filesystem>
#include <iterator>

#include "sengoku/formats/game.hpp"
#include "sengoku/formats/measured.hpp"
#include "sengoku/learn/oddities.hpp"
#include "sengoku/lua/driver.hpp"
#include "sengoku/lua/scoring.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/game_play.hpp"
#include "sengoku/project/learned_plays.hpp"
#include "sengoku/project/parallel.hpp"
#include "sengoku/regress/against_game.hpp"

namespace sengoku {
namespace {

/// A game may well fail on a play that no person would make, but not on most of them.
constexpr std::size_t most_failures = 50;

std::string folder_at(const std::string& path) {
  return std::filesystem::is_directory(path) ? path : folder_of(path);
}

class Learning {
public:
  Learning(Workspace& workspace, const LearnRequest& request) : workspace_(workspace), request_(request) {
    for (const std::string& path : request.paths) {
      if (!name_exists(path)) throw system_failure(path, "read");
    }
    use(workspace.games().in(folder_at(request.paths.front())));
  }

  LearnReport run() && {
    driver_ ? ask_the_game() : read_the_logs();
    report_.oddities = oddities(report_.lesson);
    report_.contradictions = contradictions(report_.lesson, *game_);
    write_down();
    return std::move(report_);
  }

private:
  void use(std::shared_ptr<const GameFile> game) {
    game_ = std::move(game);
    driver_ = workspace_.games().driver(*game_);
    report_.game_file =
        game_->source.name.empty() ? folder_at(request_.paths.front()) + "/sengoku.json" : game_->source.name;
  }

  void ask_the_game() {
    report_.driver = driver_->file();
    std::vector<Venue> venues;
    for (const Stage& stage : game_->stages) {
      if (game_can_play(*game_, stage))
        venues.push_back({.stage = stage, .lead_in = driver_->lead_in(stage.id)});
    }
    if (venues.empty())
      throw Error(report_.game_file, "the game has no stage to play",
                  R"(give the driver a stages(), or list the game's under "stages")");
    const RunTrials run = [this](std::span<Trial> trials) { play(trials); };
    Lesson& lesson = report_.lesson = learn_from_game(std::move(venues), run);

    std::vector<Trial> plays = fresh_duels(lesson);
    run(plays);
    std::ranges::move(settle_sweeps(), std::back_inserter(plays));
    report_.proofs = prove(lesson.applied_to(*game_), plays, run);
    save_differences();
    offer_scoring();
  }

  void play(std::span<Trial> trials) {
    const auto one = [&](std::size_t i) {
      Trial& trial = trials[i];
      return failure_of(report_.driver, [&] {
        trial.game = play_in_game(*driver_, trial.song, trial.log, {}, "learn's play " + trial.name);
      });
    };
    for_each_in_order(trials.size(), request_.jobs, one, [&](std::optional<Finding> failure) {
      if (request_.progress) request_.progress();
      if (++report_.plays == 1 && failure) throw Error(*failure);
      if (!failure) return;
      if (!report_.failure) report_.failure = std::move(failure);
      if (++report_.failures > most_failures + report_.plays / 10) throw Error(*report_.failure);
    });
  }

  /// Returns the project's sweeps as they now stand, played.
  std::vector<Trial> settle_sweeps() {
    report_.sweeps_folder = beside(report_.game_file, "sweeps");
    std::vector<Trial> sweeps = std::exchange(report_.lesson.sweeps, {});
    const std::vector<std::string> stored = learned_logs(report_.sweeps_folder);
    report_.sweeps_written = stored.empty() || request_.renew_sweeps;
    if (report_.sweeps_written) {
      write_learned_plays(workspace_.disk(), report_.sweeps_folder, sweeps);
    } else {
      sweeps.clear();
      for (const std::string& file : stored) sweeps.push_back(trial_of(file));
      play(sweeps);
    }
    report_.sweeps = sweeps.size();
    return sweeps;
  }

  Trial trial_of(const std::string& file) {
    LoadedLog loaded = workspace_.log(file);
    if (game_->source.name.empty()) use(loaded.song->game);
    return {.name = std::filesystem::path(without_endings(file)).filename().string(),
            .title = file,
            .song = *loaded.song,
            .log = std::move(loaded.log)};
  }

  void save_differences() {
    std::vector<Trial> smallest;
    for (const LayerProof& proof : report_.proofs) {
      if (proof.differing == 0) continue;
      Trial& play = smallest.emplace_back(proof.smallest);
      play.name = name_of(proof.layer, layer_names);
      play.title = "the smallest play on which the model differs from the game";
    }
    const std::vector<std::string> files =
        write_learned_plays(workspace_.disk(), beside(report_.game_file, "differences"), smallest);
    auto file = files.begin();
    for (LayerProof& proof : report_.proofs) {
      if (proof.differing > 0) proof.saved = *file++;
    }
  }

  void offer_scoring() {
    const auto of = [&](Layer layer) -> const LayerProof& {
      return report_.proofs[static_cast<std::size_t>(layer)];
    };
    const std::string file = beside(report_.game_file, "scoring.lua");
    if (!of(Layer::judgements).agrees() || of(Layer::score).differing == 0 || !game_->lua.scoring.empty() ||
        name_exists(file))
      return;
    workspace_.disk().write(Output::play, file, scoring_template());
    report_.scoring = file;
  }

  void read_the_logs() {
    std::vector<Trial> logs;
    for (const Found& found : Listing(request_.paths).find(log_files)) {
      if (found.failure) throw Error(*found.failure);
      Trial log = trial_of(found.path);
      if (request_.progress) request_.progress();
      if (layers_in(log.log).empty()) continue;
      log.game.log = std::exchange(log.log, {});
      logs.push_back(std::move(log));
    }
    if (logs.empty()) {
      throw Error(request_.paths.front(),
                  "nothing to learn from: there is no driver, and no log has the game's own record",
                  R"(name a driver in sengoku.json's "lua", or record some duels with the recorder)");
    }
    report_.plays = logs.size();
    report_.lesson = learn_from_logs(logs);
    report_.lesson.stages.resize(game_->source.name.empty() ? 0 : report_.lesson.stages.size());
    report_.proofs = prove(report_.lesson.applied_to(*game_), logs);
  }

  void write_down() {
    const Lesson& lesson = report_.lesson;
    std::vector<Layer> agreeing;
    for (const LayerProof& proof : report_.proofs) {
      if (proof.agrees()) agreeing.push_back(proof.layer);
    }
    const bool is_new = game_->source.name.empty();
    const std::string before = is_new ? "{\n  \"format\": \"sengoku-game/1\"\n}\n" : game_->source.text;
    const std::string text =
        with_measured(with_layers(before, agreeing), lesson.measured, lesson.stages, lesson.formula_proved);
    parse_game({report_.game_file, text});  // Never leave a file that cannot be read.
    if (is_new) return workspace_.disk().write(Output::play, report_.game_file, text);
    if (text != before) workspace_.disk().amend(game_->source, text);
  }

  Workspace& workspace_;
  const LearnRequest& request_;
  std::shared_ptr<const GameFile> game_;
  std::shared_ptr<const Driver> driver_;
  LearnReport report_;
};

}  // namespace

LearnReport learn_project(Workspace& workspace, const LearnRequest& request) {
  return Learning(workspace, request).run();
}

}  // namespace sengoku
