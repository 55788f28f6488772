#include "support/duel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/game/record.hpp"
#include "sengoku/game/settings_table.hpp"
#include "sengoku/players/random.hpp"

namespace sengoku::testing {
namespace {

class Dice {
public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_.bits() % limit); }
  Seconds ms(int least, int most) { return from_ms(least + 5 * below((most - least) / 5 + 1)); }
  double one_of(std::initializer_list<double> values) {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

private:
  Random random_;
};

Settings random_settings(Dice& dice) {
  Settings settings;
  settings.rules.pick = static_cast<Pick>(dice.below(3));
  settings.rules.miss_after = dice.one_of({0.15, 0.15, 0.1, 0.3, 0});
  settings.rules.calibration = dice.one_of({0, 0, 0.05, -0.05, 0.35, 0.6});
  settings.rules.hold_grace = dice.one_of({0.14, 0});
  settings.rules.combo_step = 3;
  settings.rules.rival_health = 40;
  settings.highway.tap_slots = dice.below(5);
  settings.highway.hold_slots = dice.below(3);
  settings.highway.approach = dice.one_of({1.6, 0.5, 0.05});
  settings.highway.miss_linger = dice.one_of({0, 0, 0.2, 0.5});
  settings.highway.backstop = dice.one_of({0.35, 0.35, 0});
  return settings;
}

std::vector<TimedNote> random_notes(Dice& dice, bool rough) {
  std::vector<Note> notes;
  for (const Lane lane : lanes) {
    int at = 5 * dice.below(300);
    for (int count = dice.below(14); count > 0; --count) {
      const int length = dice.below(3) == 0 ? 20 + 20 * dice.below(dice.below(2) == 0 ? 5 : 60) : 0;
      notes.push_back({.beat = from_ms(at), .lane = lane, .length = from_ms(length)});
      at += (rough ? 0 : length + 5) + 25 * dice.below(dice.below(2) == 0 ? 4 : 30);
    }
  }
  sort_into_chart_order(notes);
  return place_notes(notes, {.bpm = 60});
}

std::vector<Frame> random_frames(Dice& dice, Seconds until) {
  std::vector<Frame> frames;
  Seconds shift = dice.below(4) == 0 ? 1 : 0;
  for (int now = 0; from_ms(now) < until; now += dice.below(50) == 0 ? 700 : 5 * dice.below(8)) {
    if (dice.below(60) == 0) shift += dice.ms(-300, 300);
    const int kind = dice.below(8);
    frames.push_back({.now = from_ms(now),
                      .audio = kind == 0                      ? absent
                               : kind == 1 && !frames.empty() ? frames.back().audio
                                                              : from_ms(now) + shift});
  }
  return frames;
}

}  // namespace

Duel random_duel(std::uint64_t seed, bool rough) {
  Dice dice(seed);
  Duel duel;
  duel.settings = random_settings(dice);
  duel.notes = random_notes(dice, rough);
  for (const TimedNote& note : duel.notes) {
    const Seconds lag = duel.settings.rules.calibration;
    for (int count = (dice.below(6) + 3) / 4; count > 0; --count)
      duel.inputs.push_back(press(note.time + lag + dice.ms(-160, 160), note.lane));
    if (dice.below(2) == 0) duel.inputs.push_back(release(note.end + lag + dice.ms(-200, 200), note.lane));
  }
  sort_inputs(duel.inputs);
  if (rough && dice.below(2) == 0)
    duel.frames = random_frames(dice, last_end(duel.notes) + dice.ms(100, 2000));
  return duel;
}

Duel with_random_mechanisms(Duel duel, std::uint64_t seed) {
  Dice dice(seed + 1'000'000);
  for (const Setting& each : settings_table()) {
    if ((each.turned_on_by.empty() && each.choices.empty()) || dice.below(3) != 0) continue;
    const SettingValue value =
        each.choices.empty() ? SettingValue(std::clamp(dice.one_of({0.001, 0.05, 0.1, 0.2, 0.5}),
                                                       each.range.min, each.range.max))
                             : std::string(each.choices[dice.below(static_cast<int>(each.choices.size()))]);
    Assignment{.setting = &each, .value = value}.write_to(duel.settings);
  }
  if (dice.below(3) == 0) duel.settings.duel_ends = dice.ms(500, 8000);
  for (int pauses = dice.below(3); pauses > 0; --pauses) {
    const Seconds from = dice.ms(0, 5000);
    duel.inputs.push_back({.time = from, .action = Action::pause});
    duel.inputs.push_back({.time = from + dice.ms(0, 700), .action = Action::resume});
  }
  sort_inputs(duel.inputs);
  return duel;
}

std::string digest(const Result& result, const Rules& rules) {
  std::string text;
  for (const Fact& fact : facts_of(result, rules)) {
    if (!fact.is_offset() && !fact.added) text += fmt::format("{}={} ", fact.key(), value_text(fact.value));
  }
  for (const Judgement& each : result.judgements) {
    text += fmt::format("{}/{}/{} ", each.name(rules), std::llround(each.offset * 1e9),
                        static_cast<int>(each.hold));
  }
  return text;
}

}  // namespace sengoku::testing
