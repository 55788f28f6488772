#include "sengoku/sim/replay.hpp"

#include <stdexcept>

namespace sengoku {
namespace {

std::vector<Input> delayed(std::vector<Input> inputs, Seconds latency) {
  for (Input& input : inputs) input.time += latency;
  return inputs;
}

Settings settings_for(const Settings& settings, const Log& log, const PlayOptions& options) {
  Settings played = calibrated(settings, calibration_of(settings, log, options));
  // Stamped inputs are in song time already, which a clock that counts in or starts slowly would blur.
  if (log.frames.empty() && !options.fps)
    played.clock = {.frame = settings.clock.frame, .grid = settings.clock.grid};
  return played;
}

}  // namespace

Replay::Replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
               const PlayOptions& options)
    : clock_(settings.clock),
      fps_(options.fps),
      frames_(log.frames),
      on_game_clock_(log.on_game_clock && !log.frames.empty()),
      delayed_(options.latency_ms ? delayed(log.inputs, from_ms(*options.latency_ms)) : std::vector<Input>()),
      inputs_(options.latency_ms ? delayed_ : log.inputs),
      play_(settings_for(settings, log, options), notes, inputs_) {
  if (!log.keys.empty()) throw std::invalid_argument("the log still names keys; call settle_inputs first");
  if (log.begins_at && !log.frames.empty()) play_.begin_at(*log.begins_at);
}

Result replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
              const PlayOptions& options) {
  return Replay(settings, notes, log, options).run();
}

}  // namespace sengoku
