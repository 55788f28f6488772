#include "sengoku/learn/walks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/learn/pools.hpp"
#include "sengoku/players/random.hpp"

namespace sengoku {
namespace {

class Walker {
public:
  Walker(const Venue& venue, const Settings& aim, const Walk& plan)
      : plan_(plan), aim_(aim), random_(plan.seed), script_(venue, one_of({0, 0, 0.035, -0.045, 0.09})) {
    aim_.rules.calibration = script_.calibration();
    script_.stamped = false;
    script_.step = plan.length > 20 ? 0.031 : one_of({0.0217, 0.0217, 0.0167, 0.0333, 0.0083});
    script_.quantum = aim.clock.quantum;
    script_.first_wait = one_of({0, 0.0167});
  }

  Script write() {
    const Seconds until = std::min(plan_.from + plan_.length, script_.venue().end() - 1);
    PerLane<Seconds> free_from{};
    Seconds time = plan_.from;
    for (; time < until; time += one_of({0, 0.11, 0.11, 0.22, 0.22, 0.33, 0.44})) {
      const Lane lane = 1 + static_cast<int>(random_.bits() % lane_count);
      if (time >= free_from[lane - 1]) free_from[lane - 1] = play_note(time, lane);
    }
    const Seconds stop = until + between(-0.3, 1.5);
    if (plan_.rough) roughen(stop);
    for (Seconds frame = plan_.from - 0.6; frame < stop; frame += script_.step * between(0.8, 1.2))
      script_.frame(frame);
    script_.stop(stop);
    if (plan_.fills_pools) end_on_full_pools(script_, until + 1.5, aim_.highway);
    return script_;
  }

private:
  double between(double least, double most) { return least + (most - least) * random_.uniform(); }
  double one_of(std::initializer_list<double> values) {
    return values.begin()[random_.bits() % values.size()];
  }
  /// Which of `count` kinds of mischief to get up to, from 1; 0 for none.
  std::uint64_t mischief(std::uint64_t count) {
    return random_.chance(plan_.mischief) ? 1 + random_.bits() % count : 0;
  }
  /// The moment of a press that is meant for this time.
  Seconds well(Seconds time) { return time + aim_.rules.lag() + 0.024 * random_.normal() - script_.step / 2; }

  /// Returns when its lane is free for another.
  Seconds play_note(Seconds time, Lane lane) {
    if (random_.chance(0.25))
      return play_hold(script_.note(
          time, lane, one_of({0.2, 0.45, 0.9, 1.4, 2 * script_.venue().stage.grid.beat_length()})));
    const TimedNote note = script_.note(time, lane);
    const Seconds good = well(note.time);
    switch (mischief(9)) {
      case 1: break;
      case 2:
      case 3: script_.tap(good + between(-0.15, 0.15), lane); break;
      case 4:  // Too early, and again.
        script_.tap(good - between(0.1, 0.3), lane);
        script_.tap(good, lane);
        break;
      case 5:  // A stray in another lane, or a second press in this one.
        script_.tap(good, lane);
        script_.tap(good + between(0, 0.2), 1 + static_cast<int>(random_.bits() % lane_count));
        break;
      case 6: script_.tap(good + between(0.12, 0.24), lane); break;
      case 7:
      case 8: return play_pair(note);
      case 9: return miss_together(note);
      default: script_.tap(good, lane);
    }
    return note.time + 0.1;
  }

  /// Two close notes, with a press for either or both, or two presses on one frame.
  Seconds play_pair(const TimedNote& first) {
    const Seconds second = script_.note(first.time + between(0.06, 0.22), first.lane).time;
    const Seconds press = well(between(first.time, second + 0.06));
    script_.press(press, first.lane);
    script_.release(press + 0.001, first.lane);
    if (random_.chance(0.6)) script_.tap(press + one_of({0.002, 0.06, 0.12}), first.lane);
    return second + 0.1;
  }

  /// Two notes of one lane that fall due on one long frame.
  Seconds miss_together(const TimedNote& first) {
    const Seconds second = script_.note(first.time + 0.07, first.lane).time;
    const Seconds due = first.time + aim_.rules.lag() + aim_.rules.miss_after;
    script_.hitch(due - 0.02, due + 0.09);
    if (random_.chance(0.5)) script_.tap(due + 0.05, first.lane);
    return second + 0.1;
  }

  Seconds play_hold(const TimedNote& note) {
    const Lane lane = note.lane;
    const Seconds press = well(note.time);
    const Seconds middle = press + between(0.1, 0.7) * (note.end - note.time);
    Seconds release = std::max(press + 0.01, well(note.end));
    switch (mischief(9)) {
      case 1: return note.end + 0.1;
      case 2: release = middle; break;
      case 3: release = std::max(press + 0.01, release + between(-0.3, 0.3)); break;
      case 4: release += between(0.2, 0.5); break;
      case 5: release = press + 0.001; break;
      case 6:  // A slip, perhaps within one frame.
        script_.release(middle, lane);
        script_.press(middle + one_of({0.001, 0.03, 0.06, 0.1, 0.15, 0.25}), lane);
        break;
      case 7: script_.tap(middle, lane % lane_count + 1); break;
      case 8:  // The lane's next note, pressed with no release.
        script_.press(press, lane);
        script_.tap(well(script_.note(note.end + 0.06, lane).time) - 0.08, lane);
        return note.end + 0.2;
      case 9: pause_in_hold(middle, lane); break;
      default: break;
    }
    script_.press(press, lane);
    script_.release(release, lane);
    return note.end + 0.1;
  }

  void pause_in_hold(Seconds at, Lane lane) {
    std::vector<Input> during;
    if (random_.chance(0.7)) during.push_back({.time = 0.06, .lane = lane, .action = Action::release});
    if (random_.chance(0.4)) during.push_back({.time = 0.17, .lane = lane});
    script_.pause(at, 0.3, during);
  }

  /// With a press in every lane while it lasts.
  void pause_and_press(Seconds at) {
    std::vector<Input> during;
    for (const Lane lane : lanes) {
      during.push_back({.time = 0.03 * lane, .lane = lane});
      during.push_back({.time = 0.03 * lane + 0.06, .lane = lane, .action = Action::release});
    }
    script_.pause(at, one_of({0.3, 0.6}), random_.chance(0.6) ? during : std::vector<Input>());
  }

  void roughen(Seconds stop) {
    using enum AudioFault::Kind;
    const Seconds count_in = script_.venue().lead_in;
    if (count_in > 0.2 && random_.chance(0.4)) pause_and_press(between(0.1 - count_in, -0.1));
    if (count_in > 0.2 && random_.chance(0.4)) script_.tap(between(0.1 - count_in, 0), 1);
    if (random_.chance(0.5)) script_.disturb({missing, {0, between(0.02, 0.3)}});
    script_.disturb({shifted, {0, 0.4}, -between(0, 0.06)});
    for (Seconds time = plan_.from + between(0.4, 1.5); time < stop; time += between(0.8, 2.5)) {
      const Interval span{time, time + between(0.05, 0.35)};
      switch (random_.bits() % 6) {
        case 0: script_.hitch(span.from, span.until); break;
        case 1: script_.disturb({stale, span}); break;
        case 2: script_.disturb({missing, span}); break;
        case 3: script_.disturb({shifted, span, between(-0.2, 0.2)}); break;
        default: pause_and_press(time);
      }
    }
  }

  Walk plan_;
  Settings aim_;
  Random random_;
  Script script_;
};

}  // namespace

Trial walk(const Venue& venue, const Settings& aim, const Walk& plan, const std::string& name) {
  return Walker(venue, aim, plan).write().trial(name, "a seeded walk of hits, misses and strays");
}

std::vector<Trial> short_walks(const Venue& venue, const Settings& aim, std::uint64_t seed,
                               std::size_t count) {
  const std::vector<Section>& sections = venue.stage.sections;
  std::vector<Trial> walks;
  for (std::size_t i = 0; i < count; ++i) {
    const Beats start = i % 2 == 0 || sections.empty() ? 0 : sections[i / 2 % sections.size()].start;
    const Walk plan{.seed = seed + i,
                    .from = std::max(0.0, venue.stage.grid.beat_to_time(std::max(0.0, start - 4))),
                    .mischief = i % 3 == 0 ? 0.25 : 0.6,
                    .rough = i % 4 != 3,
                    .fills_pools = i % 4 == 2};
    walks.push_back(walk(venue, aim, plan, fmt::format("walk-{}", i + 1)));
  }
  return walks;
}

std::vector<Trial> long_walks(const Venue& venue, const Settings& aim, std::uint64_t seed,
                              std::size_t count) {
  std::vector<Trial> walks;
  for (std::size_t i = 1; i <= count; ++i) {
    const Walk plan{.seed = seed + i,
                    .from = 2,
                    .length = venue.end() * static_cast<double>(i) / static_cast<double>(count),
                    .mischief = i % 2 == 0 ? 0.03 : 0.1};
    walks.push_back(walk(venue, aim, plan, fmt::format("long-walk-{}", i)));
  }
  return walks;
}

}  // namespace sengoku
