// The game's `highway.demo`: a self-timed run of notes that needs no chart, player or audio.
#pragma once

#include <vector>

#include "sengoku/sim/conductor.hpp"
#include "sengoku/sim/highway.hpp"

namespace sengoku {

/// Plays a pattern of ours (the game's is not published) through a private conductor, so the bus carries
/// exactly what a duel would. The bus and the mounted highway must outlive it.
class Demo {
public:
  Demo(Bus& bus, Highway& highway, Settings settings);

  /// Taps and holds for about `length`, with some missed and some dropped.
  void start(Seconds length);

  /// Advances the demo's clock and ticks the highway. The demo ends by itself once the field is empty.
  void tick(Seconds elapsed);

  /// Ends it early, and clears the field.
  void stop();

  bool running() const { return running_; }
  Seconds song_time() const { return song_time_; }

private:
  Highway& highway_;
  Seconds lead_in_;
  Seconds calibration_;
  Conductor conductor_;
  std::vector<TimedNote> notes_;
  std::vector<Input> inputs_;
  std::span<const Input> unseen_;
  Seconds song_time_ = 0;
  bool running_ = false;
};

}  // namespace sengoku
