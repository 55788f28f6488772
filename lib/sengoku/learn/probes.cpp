#include "sengoku/learn/probes.hpp"

#include <fmt/format.h>

namespace sengoku {
namespace {

using enum Family::Watch;
constexpr bool cut_off = true;
constexpr Lane lane = 2;

/// A hold whose head is hit.
TimedNote held(Script& script, Seconds at, Seconds length) {
  const TimedNote note = script.note(at, lane, length);
  script.press(note.time, lane);
  return note;
}

/// The second press finds out whether an early one used the note up.
Seconds one_press(Script& script, Seconds at, Seconds offset) {
  const Seconds time = script.note(at, lane).time;
  script.tap(time + offset, lane);
  if (offset < -0.11) script.tap(time, lane);
  return time + 0.6;
}

Seconds between_two(Script& script, Seconds at, Seconds offset) {
  const Seconds time = script.note(at, lane).time;
  script.tap(time + offset, lane);
  return script.note(at + 0.23, lane).time + 0.6;
}

Seconds late_press(Script& script, Seconds at, Seconds offset) {
  const Seconds time = script.note(at, lane).time + offset;
  script.press(time, lane);
  return time;
}

/// On the first frame for a while, so that the press meets a note that may be overdue.
Seconds overdue_press(Script& script, Seconds at, Seconds offset) {
  const Seconds time = late_press(script, at, offset);
  script.frame(time - offset);
  script.hitch(time - offset, time);
  return time;
}

Seconds no_press(Script& script, Seconds at, Seconds late) { return script.note(at, lane).time + late; }

Seconds let_go(Script& script, Seconds at, Seconds offset) {
  const Seconds time = held(script, at, 0.9).end + offset;
  script.release(time, lane);
  return time;
}

Seconds let_go_and_wait(Script& script, Seconds at, Seconds offset) {
  return let_go(script, at, offset) + 0.9;
}

Seconds keep_holding(Script& script, Seconds at, Seconds late) { return held(script, at, 0.5).end + late; }

Seconds slip(Script& script, Seconds at, Seconds length) {
  const Seconds time = held(script, at, 2).time + 0.4;
  script.release(time, lane);
  return time + length;
}

/// The frame before the release is a short one, to tell whether the time counts from there.
Seconds regrab(Script& script, Seconds at, Seconds length) {
  const Seconds time = slip(script, at, length);
  script.frame(time - length - 0.004);
  script.press(time, lane);
  script.release(at + 2, lane);
  return at + 2.5;
}

/// Three hits, then one frame with a fourth and with whatever `spoil` writes in another lane.
Trial order_probe(const Venue& venue, const std::string& name, Lane hit, auto&& spoil) {
  Script script(venue, 0);
  const Seconds start = venue.start();
  for (int i = 0; i < 3; ++i) script.tap(script.note(start + 0.3 * i, 2).time, 2);
  const Seconds frame = script.note(start + 3, hit).time;
  spoil(script, frame, lane_count + 1 - hit);
  script.press(frame, hit);
  script.stop(frame);
  return script.trial(fmt::format("order-{}-{}", name, hit), "a hit and a broken combo on one frame");
}

}  // namespace

std::vector<Family> press_families() {
  return {{"press", "a press on each side of each edge", {-0.5, 0.5}, one_press, totals},
          {"pair", "a press between two close notes", {0, 0.3}, between_two},
          {"late", "the frame of a late press", {0.06, 0.5}, late_press, verdicts, cut_off},
          {"overdue", "a late press after a long frame", {0.06, 0.5}, overdue_press, verdicts, cut_off},
          {"miss", "a note that is left alone", {-0.05, 0.7}, no_press, verdicts, cut_off}};
}

std::vector<Family> hold_families() {
  return {{"release", "a release on each side of each edge", {-0.6, 0.5}, let_go_and_wait, totals},
          {"let-go", "the frame of a release", {-0.6, 0.5}, let_go, verdicts, cut_off},
          {"overhold", "a hold that is not let go", {-0.3, 0.7}, keep_holding, verdicts, cut_off},
          {"slip", "a hold that is let go early", {0.002, 0.7}, slip, verdicts, cut_off},
          {"regrab", "a hold that is taken again", {0.002, 0.7}, regrab}};
}

Family tick_family() {
  const auto write = [](Script& script, Seconds at, Seconds length) {
    return held(script, at, 3).time + length;
  };
  return {"tick", "a hold's ticks", {0.01, 1.05}, write, totals, cut_off};
}

Family snap_family() {
  const auto write = [](Script& script, Seconds at, Seconds jump) {
    script.disturb({.span = {at - 1e-3, at + 1}, .shift = jump});
    return at;
  };
  return {"snap", "audio that jumps", {-0.41, 0.41}, write, verdicts, cut_off};
}

Family time_up_family(const Venue& venue) {
  const auto write = [](Script& /*script*/, Seconds /*at*/, Seconds time) { return time; };
  return {"time-up", "the duel's last frame", {venue.start() + 0.2, venue.end() + 15}, write, verdicts,
          cut_off};
}

std::vector<Trial> order_probes(const Venue& venue, const Rules& rules) {
  const auto miss = [&](Script& script, Seconds frame, Lane other) {
    script.note(frame - rules.miss_after - script.step / 2, other);
  };
  const auto drop = [&](Script& script, Seconds frame, Lane other) {
    script.press(script.note(frame - 1.2, other, 2).time, other);
    script.release(rules.regrab > 0 ? frame - rules.regrab - script.step / 2 : frame, other);
  };
  std::vector<Trial> probes;
  for (const Lane hit : {1, lane_count}) {
    probes.push_back(order_probe(venue, "miss", hit, miss));
    probes.push_back(order_probe(venue, "drop", hit, drop));
  }
  return probes;
}

std::vector<Trial> long_holds(const Venue& venue) {
  std::vector<Trial> plays;
  for (const bool released : {false, true}) {
    Script script(venue, 0);
    script.step = 0.04;
    for (const Lane each : lanes) {
      const TimedNote note = script.note(venue.start() + 0.3 * each, each, 6);
      script.press(note.time, each);
      if (released) script.release(note.end + 0.01, each);
    }
    script.stop(venue.start() + 8);
    plays.push_back(script.trial(released ? "long-holds" : "long-holds-kept",
                                 "a chart that ends on a long hold in each lane"));
  }
  return plays;
}

Trial blank_probe(const Venue& venue) {
  Script script(venue, 0);
  script.note(5, 1);
  script.stop(0.1);
  return script.trial("blank", "nothing");
}

Trial lanes_probe(const Venue& venue) {
  Script script(venue, 0);
  for (const Lane each : lanes) script.tap(script.note(venue.start() + 0.3 * each, each).time, each);
  script.stop(venue.start() + 2);
  return script.trial("lanes", "a hit in each lane");
}

}  // namespace sengoku
