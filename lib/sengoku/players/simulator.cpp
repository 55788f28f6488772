#include "sengoku/players/simulator.hpp"

#include "sengoku/players/machine.hpp"
#include "sengoku/players/player.hpp"

namespace sengoku {
namespace {

constexpr double most_shared_frames = 500'000;
constexpr Seconds shared_tail = 3;

/// Goes straight to each frame that has work. False if the play outlasts the frames.
bool run_shared(Play& play, const std::vector<Frame>& frames, double fps) {
  const auto last = static_cast<std::int64_t>(frames.size() - 1);
  play.step_at(frames[0].now, frames[0].song_time);
  for (std::int64_t done = 0; !play.finished();) {
    if (done == last) return false;
    const Seconds until = std::min(play.input_due(), play.song_due());
    // Song time trails the wall clock by a little, so this guess at the last quiet frame is right or close.
    auto quiet =
        std::max(done, static_cast<std::int64_t>(std::min(until * fps, static_cast<double>(last - 1))));
    while (quiet > done && frames[quiet].song_time >= play.song_due()) --quiet;
    const Frame& next = frames[quiet + 1];
    play.pass(next.now, next.song_time,
              {.frames = static_cast<std::size_t>(quiet - done), .furthest = frames[quiet].song_time});
    done = quiet + 1;
  }
  return true;
}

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
  const auto earlier = [](const Frame& a, const Frame& b) { return a.song_time < b.song_time; };
  if (clock.snaps() > 0 || !std::is_sorted(clock_run_.begin(), clock_run_.end(), earlier)) clock_run_.clear();
}

Result Simulator::play(std::uint64_t number, Log* log) const {
  std::vector<Input> inputs = perform(notes_, player_, Random(seed_, 2 * number));
  const MachineFrames frames(settings_.clock, machine_, Random(seed_, 2 * number + 1), inputs);
  if (log == nullptr && !clock_run_.empty() && first_frame(inputs, machine_.fps) == 0) {
    Play play(settings_, notes_, inputs);
    if (run_shared(play, clock_run_, machine_.fps)) return play.result();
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
