// A simulated machine's frames.
#pragma once

#include <memory>
#include <vector>

#include "sengoku/players/models.hpp"
#include "sengoku/players/random.hpp"
#include "sengoku/sim/frames.hpp"

namespace sengoku {

/// Simulated frames with jitter, hitches and stalls. On a steady machine they are `SimulatedFrames` exactly.
class MachineFrames : public MadeUpFrames {
public:
  /// Also moves `inputs` from the music's time to this machine's wall time.
  MachineFrames(const ClockSettings& clock, const Machine& machine, Random random,
                std::vector<Input>& inputs);

  Frame next();

private:
  /// Where the music is at a wall time. Times must not decrease.
  Seconds music_at(Seconds now);

  Machine machine_;
  Random random_;
  /// Places in the music. Shared, because the loop copies its frames.
  std::shared_ptr<const std::vector<Seconds>> stalls_;
  SimulatedFrames steady_;
  std::size_t stalls_past_ = 0;
  Seconds now_ = -never;
  Seconds hitch_ends_ = -never;
};

}  // namespace sengoku
