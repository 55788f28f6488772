#include <algorithm>
#include <iterator>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/limits.hpp"
#include "sengoku/lua/driver.hpp"
#include "sengoku/sim/frames.hpp"

namespace sengoku {
namespace {

/// Long enough for any game to miss its last note and free the body.
constexpr Seconds afterwards = 1.5;

}  // namespace

MadeUpDuel make_up_frames(const FrameRecipe& recipe, std::span<const Input> inputs) {
  MadeUpDuel duel{.begins_at = 0 - recipe.lead_in};
  // The model's frames start at the first input, so an input stands in for the duel's beginning.
  std::vector<Input> stamps{{.time = duel.begins_at}};
  std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(stamps),
               [&](const Input& input) { return input.time > duel.begins_at; });
  StampedFrames stamped(recipe.clock, stamps);
  SimulatedFrames steady({.quantum = recipe.clock.quantum, .count_in_seconds = recipe.lead_in},
                         recipe.fps.value_or(1));

  const Seconds end = std::max(recipe.until + afterwards, stamps.back().time);
  while (duel.frames.empty() || exceeds(end, duel.frames.back().now)) {
    Frame frame = recipe.fps ? steady.next() : stamped.next();
    if (exceeds(duel.begins_at, frame.now)) continue;
    if (duel.frames.size() == limits::frames) throw Error("", "the duel needs more than the limit of frames");
    if (frame.now < 0) frame.audio = absent;
    duel.frames.push_back(frame);
  }
  return duel;
}

}  // namespace sengoku
