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

/// How much wall time a duel has spent paused.
class Pauses {
public:
  explicit Pauses(std::span<const Input> inputs) : unseen_(inputs) {}

  /// For each frame in turn. A pause and a resume take effect on the frame that sees them.
  Seconds before(Seconds now) {
    if (paused_) total_ += now - last_;
    last_ = now;
    for (const Input& input : take_arrived(unseen_, now)) {
      if (!input.has_lane()) paused_ = input.action == Action::pause;
    }
    return total_;
  }

  bool inputs_are_over() const { return unseen_.empty(); }
  bool paused() const { return paused_; }

private:
  std::span<const Input> unseen_;
  Seconds last_ = 0;
  Seconds total_ = 0;
  bool paused_ = false;
};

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

  Pauses pauses(inputs);
  for (bool over = false; !over;) {
    const Seconds now = recipe.fps ? steady.next().now : stamped.next().now;
    if (exceeds(duel.begins_at, now)) continue;
    if (duel.frames.size() == limits::frames) throw Error("", "the duel needs more than the limit of frames");
    const Seconds song_time = now - pauses.before(now);
    const Seconds audio = recipe.fps ? quantised(song_time, recipe.clock.quantum) : song_time;
    duel.frames.push_back({.now = now, .audio = song_time < 0 ? absent : audio});
    over = pauses.inputs_are_over() && (pauses.paused() || song_time >= recipe.until + afterwards);
  }
  return duel;
}

}  // namespace sengoku
