#include "sengoku/regress/sweeps.hpp"

namespace sengoku {
namespace {

/// Builds a sweep in whole milliseconds, so that its files have short, exact numbers.
class Builder {
public:
  Builder(std::string name, std::string title)
      : sweep_{.name = std::move(name), .title = "Generated sweep: " + std::move(title)} {}

  void note(int at, Lane lane, int length = 0) {
    sweep_.chart.notes.push_back({.beat = from_ms(at), .lane = lane, .length = from_ms(length)});
  }
  void input(int at, Lane lane, Action action = Action::press) {
    sweep_.log.inputs.push_back({.time = from_ms(at), .lane = lane, .action = action});
  }
  void frame(int now, int audio) {
    sweep_.log.frames.push_back({.now = from_ms(now), .audio = from_ms(audio)});
  }

  Sweep finish() {
    sweep_.chart.title = sweep_.title;
    sweep_.chart.bpm = 60;
    sweep_.log.calibration = 0;  // So that the game's own does not move a sweep off its edges.
    sort_into_chart_order(sweep_.chart.notes);
    sort_inputs(sweep_.log.inputs);
    return std::move(sweep_);
  }

private:
  Sweep sweep_;
};

constexpr int start = 4000;
constexpr int reach = 300;  ///< Past any window, grace or snap that a rhythm game would use.

Lane lane_for(int count) { return (count % lane_count + lane_count) % lane_count + 1; }

Sweep offsets(std::string name, std::string title, int first, int last, int step) {
  Builder sweep(std::move(name), std::move(title));
  for (int offset = first, at = start; offset <= last; offset += step, at += 1000) {
    sweep.note(at, lane_for(at / 1000));
    sweep.input(at + offset, lane_for(at / 1000));
  }
  return sweep.finish();
}

Sweep hold_releases() {
  Builder sweep("hold-releases", "holds let go a millisecond sooner each");
  for (int early = 0; early <= reach; ++early) {
    const int at = start + 1000 * early;
    sweep.note(at, lane_for(early), 500);
    sweep.input(at, lane_for(early));
    sweep.input(at + 500 - early, lane_for(early), Action::release);
  }
  return sweep.finish();
}

Sweep close_pairs() {
  Builder sweep("close-pairs", "neighbours ever further apart, with a skipped note and then a double press");
  for (int gap = 5, at = start; gap <= 100; gap += 5, at += 2000) {
    for (const Lane lane : {1, 2}) {
      sweep.note(at, lane);
      sweep.note(at + gap, lane);
    }
    sweep.input(at + gap, 1);
    sweep.input(at - 4, 2);
    sweep.input(at - 2, 2);
  }
  return sweep.finish();
}

/// The audio jumps by a growing error, and then by a second, which any clock snaps to and starts afresh from.
Sweep clock_errors() {
  Builder sweep("clock-errors", "audio errors a millisecond apart");
  int now = 0;
  int audio = start;
  for (int error = 1; error <= reach; ++error, now += 40, audio += 1040) {
    sweep.frame(now, audio);
    sweep.frame(now + 20, audio + 20 + error);
    if (error % 10 != 1) continue;
    sweep.note(audio + 20, lane_for(error / 10));
    sweep.input(now + 20, lane_for(error / 10));
  }
  return sweep.finish();
}

Sweep stopped_recording() {
  Builder sweep("miss-deadline", "a recording that stops among notes a millisecond apart");
  for (int late = 0; late <= 400; ++late) sweep.note(start - late, lane_for(late));
  sweep.frame(0, 0);
  sweep.frame(start, start);
  return sweep.finish();
}

/// The gaps shrink to 8 ms and stay there for longer than a note is on the highway.
Sweep dense_lanes() {
  Builder sweep("dense-lanes", "a lane of taps and a lane of holds that grow ever denser");
  int at = start;
  for (int gap = 1000; gap > 8; at += gap, gap = gap * 9 / 10) {
    sweep.note(at, 1);
    sweep.note(at, 2, 1);
  }
  for (int count = 0; count < 1000; ++count, at += 8) {
    sweep.note(at, 1);
    if (count < 100) sweep.note(at, 2, 1);
  }
  return sweep.finish();
}

/// A late one leaves each note to the backstop, and an early one keeps the backstop from hiding a long fall.
Sweep dense_lanes_calibrated(std::string name, Seconds calibration) {
  Sweep sweep = Builder(std::move(name), "the dense lanes with a large calibration").finish();
  sweep.log = {.chart = "dense-lanes.chart.json", .calibration = calibration};
  return sweep;
}

Sweep combo_and_collapse() {
  Builder sweep("combo", "a long combo, then a long collapse");
  for (int count = 0; count < 1100; ++count) {
    sweep.note(start + 500 * count, lane_for(count));
    if (count < 1000) sweep.input(start + 500 * count, lane_for(count));
  }
  return sweep.finish();
}

/// Short, with one miss, so that both duellists end with health to count.
Sweep game_frames() {
  Sweep sweep = offsets("game-frames", "a short play on the game's own frames", -6, 5, 1);
  sweep.log.inputs.pop_back();
  sweep.log.calibration.reset();
  sweep.options.fps = PlayOptions::game_fps;
  return sweep;
}

}  // namespace

std::vector<Sweep> sweeps() {
  return {offsets("offsets", "presses a millisecond apart", -reach, reach, 1),
          offsets("damage", "few enough presses that the rival survives", -reach, 0, 5),
          hold_releases(),
          close_pairs(),
          clock_errors(),
          stopped_recording(),
          dense_lanes(),
          dense_lanes_calibrated("backstop", 3),
          dense_lanes_calibrated("miss-linger", -1),
          combo_and_collapse(),
          game_frames()};
}

}  // namespace sengoku
