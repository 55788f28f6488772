#include "sengoku/sim/simulator.hpp"

#include "sengoku/sim/machine.hpp"
#include "sengoku/sim/player.hpp"

namespace sengoku {
namespace {

constexpr double most_shared_frames = 500'000;
constexpr Seconds shared_tail = 3;

}  // namespace

Simulator::Simulator(Settings settings, std::span<const TimedNote> notes, const Player& player,
                     const Machine& machine, std::uint64_t seed)
    : settings_(std::move(settings)), notes_(notes), player_(player), machine_(machine), seed_(seed) {
  const double count = (last_end(notes) + shared_tail) * machine.fps;
  if (!machine.steady() || count < 0 || count > most_shared_frames) return;
  Clock clock(settings_.clock);
  SimulatedFrames frames(settings_.clock, machine.fps);
  clock_run_.resize(static_cast<std::size_t>(count));
  for (Frame& frame : clock_run_) {
    frame = frames.next();
    clock.tick(frame.now, frame.audio);
    frame.song_time = clock.song_time();
  }
  if (clock.snaps() > 0) clock_run_.clear();  // Each play would need its own count of them.
}

Result Simulator::play(std::uint64_t number, Log* log) const {
  std::vector<Input> inputs = perform(notes_, player_, Random(seed_, 2 * number));
  const MachineFrames frames(settings_.clock, machine_, Random(seed_, 2 * number + 1), inputs);
  if (log == nullptr && !clock_run_.empty() && first_frame(inputs, machine_.fps) == 0) {
    Play play(settings_, notes_, inputs);
    for (const Frame& frame : clock_run_) {
      play.step_at(frame.now, frame.song_time);
      if (play.finished()) return play.result();
    }
    // This play outlasts the shared run, so it needs a clock of its own.
  }
  Play play(settings_, notes_, inputs);
  run_to_end(play, frames, [log](const Frame& frame) {
    if (log != nullptr) log->frames.push_back(frame);
  });
  if (log != nullptr) {
    log->inputs = inputs;
    log->calibration = settings_.rules.calibration;
  }
  return play.result();
}

}  // namespace sengoku
