#include "sengoku/learn/pools.hpp"

#include <fmt/format.h>

namespace sengoku {
namespace {

constexpr Seconds crowd_gap = 0.01;
/// Later than any approach window opens.
constexpr Seconds far = 8.5;

/// Notes so close that they all want a body together. They are never reached. Returns the last one's time.
Seconds crowd(Script& script, Seconds from, Lane lane, bool hold, int count) {
  Seconds last = from;
  for (int i = 0; i < count; ++i)
    last = script.note(from + i * crowd_gap, lane, hold ? crowd_gap / 2 : 0).time;
  return last;
}

/// `leave` writes a note, and returns the earliest moment at which it can leave. Just after that a note too
/// many wants a body, but no frame runs until the wait is over.
Family freeing(const std::string& name, Lane lane, bool hold, const HighwaySettings& highway, auto leave) {
  const auto write = [=](Script& script, Seconds at, Seconds wait) {
    const Seconds moment = leave(script, at + highway.approach, lane);
    crowd(script, moment + highway.approach + 0.01, lane, hold, 1);
    const int others = highway.slots(hold) - 1;
    crowd(script, moment + highway.approach - (others + 2) * crowd_gap, lane, hold, others);
    script.frame(moment);
    script.hitch(moment, moment + wait);
    return moment + wait;
  };
  return {"freed-" + name, "the frame that frees a body", {0.02, 0.6 * highway.approach},
          write,           Family::Watch::verdicts,       true};
}

/// Hits a note, lets go after `held`, and returns then.
auto played(Seconds length, Seconds held) {
  return [=](Script& script, Seconds at, Lane lane) {
    const TimedNote note = script.note(at, lane, length);
    script.press(note.time, lane);
    if (length > 0) script.release(note.time + held, lane);
    return note.time + held;
  };
}

auto missed(Seconds length) {
  return [=](Script& script, Seconds at, Lane lane) { return script.note(at, lane, length).time; };
}

}  // namespace

Family slots_family(Lane lane, bool hold) {
  const auto write = [=](Script& script, Seconds at, double count) {
    crowd(script, at + 1, lane, hold, static_cast<int>(count));
    return at + 0.9;
  };
  return {fmt::format("{}-slots-lane{}", hold ? "hold" : "tap", lane),
          "a pool that is full, or one note over",
          {1, 48},
          write,
          Family::Watch::verdicts,
          true,
          true};
}

Family approach_family(const HighwaySettings& highway) {
  const auto write = [=](Script& script, Seconds at, Seconds ahead) {
    return crowd(script, at + far, 1, false, highway.tap_slots + 1) - ahead;
  };
  return {"approach",
          "the frame on which a note claims its body",
          {0.1 + highway.tap_slots * crowd_gap, far},
          write,
          Family::Watch::verdicts,
          true};
}

std::vector<Family> freeing_families(const HighwaySettings& highway) {
  return {freeing("by-miss", 1, false, highway, missed(0)),
          freeing("by-missed-hold", 2, true, highway, missed(0.4)),
          freeing("by-hit", 3, false, highway, played(0, 0)),
          freeing("by-hold", 1, true, highway, played(0.4, 0.41)),
          freeing("by-drop", 3, true, highway, played(0.6, 0.1))};
}

void end_on_full_pools(Script& script, Seconds from, const HighwaySettings& highway) {
  const Seconds start = from + highway.approach + 1;
  for (const Lane lane : lanes)
    crowd(script, crowd(script, start, lane, false, highway.tap_slots) + crowd_gap, lane, true,
          highway.hold_slots);
  script.stop(start - 0.1);
}

std::vector<Trial> full_pools(const Venue& venue, const HighwaySettings& highway) {
  std::vector<Trial> plays;
  for (const Lane lane : lanes) {
    for (const bool hit : {true, false}) {
      Script script(venue, 0);
      Seconds time = venue.start() + highway.approach;
      const auto add = [&](int count, Seconds gap, Seconds length) {
        for (int i = 0; i < count; ++i, time += gap) {
          const TimedNote note = script.note(time, lane, length);
          if (hit) script.press(note.time, lane);
          if (hit) script.release(note.end + gap / 4, lane);
        }
      };
      add(highway.tap_slots, 0.9 * highway.approach / highway.tap_slots, 0);
      add(highway.hold_slots, 0.9 * highway.approach / highway.hold_slots,
          0.4 * highway.approach / highway.hold_slots);
      end_on_full_pools(script, time, highway);
      plays.push_back(script.trial(fmt::format("full-of-{}-lane{}", hit ? "hits" : "misses", lane),
                                   "a lane's pools filled to the last body"));
    }
  }
  return plays;
}

}  // namespace sengoku
