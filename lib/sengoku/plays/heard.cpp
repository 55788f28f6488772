#include "sengoku/plays/heard.hpp"

#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

void hear(std::span<const Input>& unseen, Seconds now, Seconds song_time, std::vector<Input>& heard) {
  for (const Input& input : take_arrived(unseen, now)) heard.emplace_back(input).time = song_time;
}

}  // namespace

std::vector<Input> heard_inputs(std::span<const Input> inputs, std::span<const Frame> frames) {
  std::vector<Input> heard;
  Seconds song_time = 0;
  for (const Frame& frame : frames) {
    if (present(frame.song_time)) song_time = frame.song_time;
    hear(inputs, frame.now, song_time, heard);
  }
  return heard;
}

std::vector<Input> heard_inputs(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
                                const PlayOptions& options) {
  std::vector<Input> heard;
  std::span<const Input> unseen = log.inputs;
  const Seconds latency = from_ms(options.latency_ms.value_or(0));
  const bool a_frame_behind = settings.rules.input_time == InputTime::previous_frame;
  Seconds previous = 0;
  Replay replay(settings, notes, log, options);
  replay.run([&](const Frame& frame) {
    hear(unseen, frame.now - latency, a_frame_behind ? previous : replay.play().song_time(), heard);
    previous = replay.play().song_time();
  });
  return heard;
}

}  // namespace sengoku
