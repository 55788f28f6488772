#include "sengoku/project/simulate_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "sengoku/base/limits.hpp"
#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/players/simulator.hpp"
#include "sengoku/players/summary.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/parallel.hpp"
#include "sengoku/project/validate_game.hpp"

namespace sengoku {
namespace {

/// The same whatever the number of threads, because it fixes the order in which sums are taken.
constexpr std::size_t plays_a_batch = 16;

Simulator simulator_for(const Song& song, const Settings& settings, const SimulateRequest& request,
                        double fps) {
  Machine machine = request.machine;
  machine.fps = fps;
  Simulator simulator(settings, song.notes, request.player, machine, request.seed);
  if (!pool_bound(song.notes, settings).starves(settings.highway)) simulator.trust_the_pool();
  return simulator;
}

/// The plays of a chart at one frame rate.
class Plays {
public:
  Plays(Disk& disk, const LoadedSong& song, const Settings& settings, const SimulateRequest& request,
        double rate)
      : disk_(disk),
        song_(song),
        request_(request),
        fps_(frame_rate(rate, settings.clock)),
        simulator_(simulator_for(song, settings, request, fps_)) {}

  /// Throws `Error` if saving would fail part way.
  void require_savable() const {
    if ((last_end(song_.notes) + 60) * fps_ > limits::frames) {
      throw Error(song_.file,
                  fmt::format("a saved play would be past the limit of {} frames", limits::frames),
                  "use a lower --fps, or leave out --save");
    }
    const auto check = [&](std::size_t number) {
      if (const std::string file = file_of(number); name_exists(file))
        disk_.claim(Output::play, file, recorded(number).second);
      return true;
    };
    for_each_in_order(request_.plays, request_.jobs, check, [](bool /*checked*/) {});
  }

  RateSummary run(std::span<const Part> parts, const PlaysDone& progress) const {
    const auto play_batch = [&](std::size_t batch) {
      PlayTally tally;
      const std::size_t end = std::min<std::size_t>(request_.plays, (batch + 1) * plays_a_batch);
      for (std::size_t number = batch * plays_a_batch; number < end; ++number)
        tally.add(play(number), song_.settings.rules, parts);
      return tally;
    };
    PlayTally all;
    for_each_in_order((request_.plays + plays_a_batch - 1) / plays_a_batch, request_.jobs, play_batch,
                      [&](const PlayTally& batch) {
                        all.merge(batch);
                        if (progress) progress(batch.plays());
                      });
    return std::move(all).summarise(fps_);
  }

private:
  Result play(std::size_t number) const {
    if (request_.save.empty()) return simulator_.play(number);
    auto [result, text] = recorded(number);
    disk_.write(Output::play, file_of(number), text);
    return std::move(result);
  }

  /// A play, and the text of its log.
  std::pair<Result, std::string> recorded(std::size_t number) const {
    Log log{.chart = seen_from(request_.save, song_.file),
            .stage = request_.options.stage,
            .difficulty = request_.options.difficulty};
    Result result = simulator_.play(number, &log);
    return {std::move(result),
            log_json(log, fmt::format("Generated: simulated play {} of seed {}", number + 1, request_.seed))};
  }

  std::string file_of(std::size_t number) const {
    const std::filesystem::path stem =
        request_.save / std::filesystem::path(without_endings(song_.file)).filename();
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(request_.plays).size());
    return fmt::format("{}-{:.6g}fps-{:0{}}.replay.json", stem.string(), fps_, number + 1, digits);
  }

  Disk& disk_;
  const LoadedSong& song_;
  const SimulateRequest& request_;
  double fps_;
  Simulator simulator_;
};

}  // namespace

std::vector<LoadedDifficulty> games_own_charts(Workspace& workspace, const std::string& folder,
                                               const std::string& stage) {
  const std::shared_ptr<const GameFile> game = workspace.games().in(folder);
  std::vector<LoadedDifficulty> charts;
  for (const std::string& id : driven_stages(*game)) {
    if (!stage.empty() && id != stage) continue;
    const std::shared_ptr<const Driver> driver = workspace.games().driver(*game);
    std::optional<std::vector<Note>> notes = driver->chart(id);
    if (!notes) break;
    LoadedSong song =
        staged(Chart{.stage = id, .notes = std::move(*notes)}, {.name = driver->file()}, game, "");
    charts.push_back({.name = id, .song = std::make_shared<const LoadedSong>(std::move(song))});
  }
  return charts;
}

SimulationReport simulate_chart(Disk& disk, const LoadedDifficulty& chart, const SimulateRequest& request,
                                const PlaysDone& progress) {
  const LoadedSong& song = *chart.song;
  if (song.notes.empty()) throw Error(song.file, "nothing to simulate: the chart has no notes");
  const Settings settings = calibrated(song.settings, calibration_of(song.settings, {}, request.options));
  SimulationReport report{.file = song.file,
                          .difficulty = chart.number > 0 ? chart.name : "",
                          .difficulty_number = chart.number,
                          .games_own = chart.number == 0 && !chart.name.empty(),
                          .game = song.game,
                          .song = chart.song,
                          .player = request.player,
                          .machine = request.machine,
                          .calibration = settings.rules.calibration,
                          .seed = request.seed,
                          .parts = parts_of(song)};
  if (!request.save.empty()) {
    if (report.games_own)
      throw Error(song.file, "a saved play needs a chart file, and these notes are in the game's Lua");
    for (const double rate : request.rates) Plays(disk, song, settings, request, rate).require_savable();
  }
  for (const double rate : request.rates)
    report.rates.push_back(Plays(disk, song, settings, request, rate).run(report.parts, progress));
  return report;
}

}  // namespace sengoku
