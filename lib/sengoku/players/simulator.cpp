#include "sengoku/players/simulator.hpp"

#include <algorithm>
#include <utility>

#include "sengoku/players/machine.hpp"

namespace sengoku {
namespace {

constexpr double most_shared_frames = 500'000;
constexpr Seconds shared_tail = 3;

}  // namespace

Simulator::Simulator(Settings settings, std::span<const TimedNote> notes, const Player& player,
                     const Machine& machine, std::uint64_t seed)
    : settings_(std::move(settings)),
      notes_(notes),
      performer_(notes, player, settings_.rules),
      machine_(machine),
      seed_(seed) {
  const double count = (last_end(notes) + shared_tail) * machine.fps;
  if (!machine.steady() || settings_.clock.count_in() > 0 || count < 0 || count > most_shared_frames) return;
  Clock clock(settings_.clock);
  SimulatedFrames frames(settings_.clock, machine.fps);
  clock_run_.resize(static_cast<std::size_t>(count));
  for (Frame& frame : clock_run_) {
    frame = frames.next();
    clock.tick(frame.now, frame.audio);
    frame.song_time = clock.song_time();
  }
  const auto earlier = [](const Frame& a, const Frame& b) { return a.song_time < b.song_time; };
  if (clock.snaps() > 0 || !std::is_sorted(clock_run_.begin(), clock_run_.end(), earlier)) clock_run_.clear();
}

Result Simulator::play(std::uint64_t number, Log* log) const {
  std::vector<Input> inputs = performer_.perform(Random(seed_, 2 * number));
  const MachineFrames frames(settings_.clock, machine_, Random(seed_, 2 * number + 1), inputs);
  if (log == nullptr && !clock_run_.empty() && first_frame(inputs, machine_.fps) == 0) {
    Play play(settings_, notes_, inputs);
    if (pool_trusted_) play.do_without_highway();
    if (Skipper(play).run_clocked(clock_run_, machine_.fps)) return play.result();
  }
  Play play(settings_, notes_, inputs);
  if (log == nullptr) {
    run_to_end(play, frames);
  } else {
    run_to_end(play, frames, [log](const Frame& frame) { log->frames.push_back(frame); });
    log->inputs = inputs;
    log->calibration = settings_.rules.calibration;
  }
  return play.result();
}

}  // namespace sengoku
