#include "support/generate.hpp"

#include <fmt/format.h>

#include <map>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/players/machine.hpp"
#include "sengoku/players/player.hpp"

namespace sengoku::testing {
namespace {

constexpr int ticks_per_beat = 12;
constexpr int ticks_per_bar = 48;

/// A bar is cut into one step for each letter: x a tap, c a chord, h a hold for as long as its dashes.
const std::map<std::string, std::vector<std::string_view>> bars_of{
    {"intro", {"x.x.", "xxxx", "xxh-"}},
    {"build", {"x.x.xxx.", "c.x.x.xx", "xxxxh--.", "x..x..xxxx.."}},
    {"drop", {"cxxxxxxx", "c.x.x.xxx.x.x.x.", "xxxx..xxxx..", "h--xxxxx", "cxxxcxxx"}},
    {"breakdown", {"h--x", "h-h-", "h---"}},
    {"climax", {"c.xxx.xxc.x.x.xx", "xxxxxxxxxc..", "c.x.xxxxc.x.h---", "cxxxcxcx"}},
    {"outro", {"xxxx", "x.x.x.xx", "cxh-"}},
};

class Composer {
public:
  explicit Composer(std::uint64_t seed) : random_(seed) {}

  void add_bar(int bar, const std::string& section) {
    const std::vector<std::string_view>& bars = bars_of.at(section);
    const std::string_view steps = bars[random_.bits() % bars.size()];
    const int step = ticks_per_bar / static_cast<int>(steps.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const int tick = bar * ticks_per_bar + static_cast<int>(i) * step;
      const auto dashes =
          static_cast<int>(std::min(steps.size(), steps.find_first_not_of('-', i + 1)) - i - 1);
      if (steps[i] != '.' && steps[i] != '-') add(tick, steps[i] == 'h' ? dashes * step : 0);
      if (steps[i] == 'c') add(tick, 0);
    }
  }

  std::vector<Note> notes;

private:
  /// In any lane that has had half a beat's rest.
  void add(int tick, int length) {
    std::size_t lane = random_.bits() % lane_count;
    while (free_from_[lane] > tick) lane = (lane + 1) % lane_count;
    free_from_[lane] = tick + length + ticks_per_beat / 2;
    notes.push_back({.beat = Fraction{tick, ticks_per_beat}.value(),
                     .lane = static_cast<Lane>(lane + 1),
                     .length = Fraction{length, ticks_per_beat}.value()});
  }

  Random random_;
  PerLane<int> free_from_{};
};

Seconds to_microseconds(Seconds time) { return std::round(time * 1e6) / 1e6; }

}  // namespace

Chart compose(const Stage& stage, std::uint64_t seed) {
  Composer composer(seed);
  for (int bar = 2; bar * beats_per_bar < *stage.length(); ++bar)
    composer.add_bar(bar, stage.phase_at(bar * beats_per_bar)->name);
  sort_into_chart_order(composer.notes);
  return {.stage = stage.id, .bpm = stage.grid.bpm, .notes = composer.notes};
}

Song song_of(std::size_t count, std::uint64_t seed) {
  Composer composer(seed);
  for (int bar = 1; composer.notes.size() < count; ++bar) composer.add_bar(bar, "drop");
  sort_into_chart_order(composer.notes);
  composer.notes.resize(count);
  constexpr double bpm = 143.7;
  return {{.bpm = bpm, .notes = composer.notes}, {.grid = {.bpm = bpm}}};
}

Log stamped_log(const Song& song, const Player& player, std::uint64_t seed) {
  Log log{.inputs = perform(song.notes, player, Random(seed))};
  Random random(seed, 1);
  for (const TimedNote& note : song.notes) {
    log.inputs.push_back({.time = note.end + (note.hold ? 0 : 0.06) + 0.03 * random.uniform(),
                          .lane = note.lane,
                          .action = Action::release});
  }
  for (Input& input : log.inputs) input.time = to_microseconds(input.time);
  sort_inputs(log.inputs);
  return log;
}

Log recorded_log(const Song& song, const Player& player, const Machine& machine, std::uint64_t seed) {
  constexpr Seconds wall_clock = 812.4;
  Log log = stamped_log(song, player, seed);
  MachineFrames frames({}, machine, Random(seed, 2), log.inputs);
  for (const Seconds end = last_end(song.notes) + 1;
       log.frames.empty() || log.frames.back().now < end + wall_clock;) {
    const Frame frame = frames.next();
    log.frames.push_back({.now = to_microseconds(frame.now + wall_clock),
                          .audio = to_microseconds(std::max(0.0, frame.audio))});
  }
  for (Input& input : log.inputs) input.time = to_microseconds(input.time + wall_clock);
  return log;
}

std::string csv_text(const Log& log) {
  std::string text = "time,lane,action\n";
  for (const Input& input : log.inputs)
    text +=
        fmt::format("{},{},{}\n", number_text(input.time), input.lane, name_of(input.action, action_names));
  return text;
}

}  // namespace sengoku::testing
