#include "sengoku/sim/replay.hpp"

#include <stdexcept>

namespace sengoku {
namespace {

std::vector<Input> delayed(std::vector<Input> inputs, Seconds latency) {
  for (Input& input : inputs) input.time += latency;
  return inputs;
}

}  // namespace

Replay::Replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
               const PlayOptions& options)
    : clock_(settings.clock),
      fps_(options.fps),
      frames_(log.frames),
      delayed_(options.latency_ms ? delayed(log.inputs, from_ms(*options.latency_ms)) : std::vector<Input>()),
      inputs_(options.latency_ms ? delayed_ : log.inputs),
      play_(calibrated(settings, calibration_of(settings, log, options)), notes, inputs_) {
  if (!log.keys.empty()) throw std::invalid_argument("the log still names keys; call settle_inputs first");
}

Result replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
              const PlayOptions& options) {
  return Replay(settings, notes, log, options).run();
}

}  // namespace sengoku
