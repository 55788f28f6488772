#include "sengoku/project/simulate_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/players/simulator.hpp"
#include "sengoku/players/summary.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/parallel.hpp"

namespace sengoku {
namespace {

/// The same whatever the number of threads, because it fixes the order in which sums are taken.
constexpr std::size_t plays_a_batch = 16;

class Saver {
public:
  Saver(Workspace& workspace, const LoadedSong& song, const SimulateRequest& request, double fps)
      : workspace_(workspace),
        request_(request),
        chart_(seen_from(request.save, song.file)),
        stem_(fmt::format(
            "{}-{:.6g}fps",
            (request.save / std::filesystem::path(without_endings(song.file)).filename()).string(), fps)) {
    if ((last_end(song.notes) + 60) * fps > limits::frames) {
      throw Error(song.file, fmt::format("a saved play would be past the limit of {} frames", limits::frames),
                  "use a lower --fps, or leave out --save");
    }
  }

  Result play(const Simulator& simulator, std::size_t number) const {
    Log log{.chart = chart_, .stage = request_.options.stage, .difficulty = request_.options.difficulty};
    Result result = simulator.play(number, &log);
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(request_.plays).size());
    workspace_.disk().write(
        Output::play, fmt::format("{}-{:0{}}.replay.json", stem_, number + 1, digits),
        log_json(log, fmt::format("Generated: simulated play {} of seed {}", number + 1, request_.seed)));
    return result;
  }

private:
  Workspace& workspace_;
  const SimulateRequest& request_;
  std::string chart_;
  std::string stem_;
};

}  // namespace

SimulationReport simulate_file(Workspace& workspace, const std::string& file, const SimulateRequest& request,
                               const std::function<void(std::size_t plays)>& progress) {
  const std::shared_ptr<const LoadedSong> song = workspace.song(file, request.options);
  if (song->notes.empty()) throw Error(file, "nothing to simulate: the chart has no notes");
  const Settings settings = calibrated(song->settings, calibration_of(song->settings, {}, request.options));
  SimulationReport report{.file = file,
                          .game = song->game,
                          .song = song,
                          .player = request.player,
                          .machine = request.machine,
                          .calibration = settings.rules.calibration,
                          .seed = request.seed,
                          .parts = parts_of(*song)};
  for (const double rate : request.rates) {
    Machine machine = request.machine;
    machine.fps = frame_rate(rate, settings.clock);
    const Simulator simulator(settings, song->notes, request.player, machine, request.seed);
    std::optional<Saver> saver;
    if (!request.save.empty()) saver.emplace(workspace, *song, request, machine.fps);
    const auto play_batch = [&](std::size_t batch) {
      PlayTally tally;
      for (std::size_t number = batch * plays_a_batch;
           number < std::min(request.plays, (batch + 1) * plays_a_batch); ++number) {
        tally.add(saver ? saver->play(simulator, number) : simulator.play(number), settings.rules,
                  report.parts);
      }
      return tally;
    };
    PlayTally all;
    for_each_in_order((request.plays + plays_a_batch - 1) / plays_a_batch, request.jobs, play_batch,
                      [&](const PlayTally& batch) {
                        all.merge(batch);
                        if (progress) progress(batch.plays());
                      });
    report.rates.push_back(std::move(all).summarise(machine.fps));
  }
  return report;
}

}  // namespace sengoku
