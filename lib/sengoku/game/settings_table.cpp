#include "sengoku/game/settings_table.hpp"

#include <stdexcept>

#include "sengoku/base/limits.hpp"

namespace sengoku {
namespace {

using enum Origin;

constexpr std::optional<Layer> inert;
constexpr Range duration{0, 10};
constexpr Range amount{0, 1e9};
constexpr Range metres{-1e6, 1e6};
constexpr Range slots{0, limits::notes};

#define FIELD(member) \
  [](Settings& all, [[maybe_unused]] std::size_t i) -> SettingField { return &all.member; }

// clang-format off
constexpr auto table = std::to_array<Setting>({
  // key, origin, layer, range, step, count
  {"clock.nudge", documented, Layer::clock, {0, 1}, 0.01, 1,
   "The share of its error that the clock takes back on each fresh audio sample.", FIELD(clock.nudge)},
  {"clock.snapSeconds", documented, Layer::clock, duration, 0.001, 1,
   "Beyond this error the clock jumps to the audio.", FIELD(clock.snap)},
  {"clock.frameSeconds", documented, Layer::clock, {1 / limits::fastest_fps, 1 / limits::slowest_fps}, 0.0001, 1,
   "The game's own frame.", FIELD(clock.frame)},
  {"clock.quantumSeconds", documented, Layer::clock, {1e-6, 1}, 0.0001, 1,
   "The step in which the engine reports its audio position.", FIELD(clock.quantum)},

  {"rules.windows[].name", documented, inert, {}, 0, 1,
   "What a hit in this window is called.", FIELD(rules.windows[i].name)},
  {"rules.windows[].seconds", documented, Layer::judgements, {1e-6, 10}, 0.001, 1,
   "Half the window's width. Narrowest first.", FIELD(rules.windows[i].seconds)},
  {"rules.windows[].score", assumed, Layer::score, amount, 1, 1,
   "Points for a hit, before the multiplier.", FIELD(rules.windows[i].score)},
  {"rules.windows[].accuracy", assumed, Layer::score, {0, 1}, 0.01, 1,
   "What a hit counts toward accuracy.", FIELD(rules.windows[i].accuracy)},
  {"rules.windows[].damage", assumed, Layer::score, amount, 1, 1,
   "Health that a hit takes from the rival.", FIELD(rules.windows[i].damage)},
  {"rules.missAfter", assumed, Layer::judgements, duration, 0.001, 1,
   "How late an unjudged note becomes a MISS.", FIELD(rules.miss_after)},
  {"rules.pick", assumed, Layer::judgements, {}, 0, 1,
   "Which note in reach a press takes: earliest, nearest or locked.", FIELD(rules.pick)},
  {"rules.calibrationSeconds", assumed, Layer::judgements, calibration_range, 0.001, 1,
   "Subtracted from song time for judging. A log's own value wins.", FIELD(rules.calibration)},
  {"rules.maxCalibrationSeconds", assumed, inert, calibration_range, 0, 1,
   "The largest calibration that the pool bound allows for.", FIELD(rules.max_calibration)},
  {"rules.holdGraceSeconds", assumed, Layer::judgements, duration, 0.001, 1,
   "How early a hold may be let go and still complete.", FIELD(rules.hold_grace)},
  {"rules.holdScore", assumed, Layer::score, amount, 1, 1,
   "Points for a completed hold.", FIELD(rules.hold_score)},
  {"rules.comboStep", assumed, Layer::score, {1, 1e9}, 1, 1,
   "The combo that raises the multiplier by one.", FIELD(rules.combo_step)},
  {"rules.maxMultiplier", assumed, Layer::score, {1, 1e6}, 1, 1,
   "Where the multiplier stops.", FIELD(rules.max_multiplier)},
  {"rules.playerHealth", assumed, Layer::score, {1e-6, 1e12}, 1, 1,
   "The player's health at the start.", FIELD(rules.player_health)},
  {"rules.rivalHealth", assumed, Layer::score, {1e-6, 1e12}, 1, 1,
   "The rival's health at the start.", FIELD(rules.rival_health)},
  {"rules.missDamage", assumed, Layer::score, amount, 1, 1,
   "Health that a MISS or a dropped hold costs the player.", FIELD(rules.miss_damage)},
  {"rules.keys[]", assumed, inert, {}, 0, lane_count,
   "Each lane's key, left to right. Only D is documented.", FIELD(rules.keys[i])},

  {"highway.tapSlots", documented, Layer::pool, slots, 1, 1,
   "Tap bodies in each lane's pool.", FIELD(highway.tap_slots)},
  {"highway.holdSlots", documented, Layer::pool, slots, 1, 1,
   "Hold bodies in each lane's pool.", FIELD(highway.hold_slots)},
  {"highway.backstopSeconds", documented, Layer::pool, duration, 0.01, 1,
   "How long after missAfter a note leaves with no judgement.", FIELD(highway.backstop)},
  {"highway.missLingerSeconds", assumed, Layer::pool, duration, 0.01, 1,
   "How long a missed note keeps its body while it falls.", FIELD(highway.miss_linger)},
  {"highway.noteSpeed", assumed, inert, {1e-6, 1e6}, 0, 1,
   "Metres a second.", FIELD(highway.note_speed)},
  {"highway.approachSeconds", assumed, Layer::pool, {0, 600}, 0.01, 1,
   "How long before its time a note claims a body. Starvation depends on this most.", FIELD(highway.approach)},
  {"highway.corridor.x[]", documented, inert, metres, 0, 2,
   "The protected volume across the lanes, as [min, max].", FIELD(highway.corridor.x[i])},
  {"highway.corridor.y[]", documented, inert, metres, 0, 2,
   "The protected volume's height, as [min, max].", FIELD(highway.corridor.y[i])},
  {"highway.corridor.z[]", documented, inert, metres, 0, 2,
   "The protected volume along the highway, as [min, max].", FIELD(highway.corridor.z[i])},
  {"highway.laneX[]", assumed, inert, metres, 0, lane_count,
   "The lanes' world x, from lane 4 to lane 1. That order is documented.", FIELD(highway.lane_x[i])},

  {"validate.trackToleranceSeconds", tool, inert, {0.0001, 1}, 0, 1,
   "How far a track's beat may stray from its grid.", FIELD(track_tolerance)},
});
// clang-format on

#undef FIELD

}  // namespace

std::span<const Setting> settings_table() { return table; }

const Setting* find_setting(std::string_view key) {
  for (const Setting& each : table) {
    if (each.key == key) return &each;
  }
  return nullptr;
}

const Setting& setting(std::string_view key) {
  if (const Setting* found = find_setting(key)) return *found;
  throw std::out_of_range("no setting is called " + std::string(key));
}

Setting::Kind Setting::kind() const {
  Settings defaults;
  return static_cast<Kind>(field(defaults, 0).index());  // `Kind` is in `SettingField`'s order.
}

}  // namespace sengoku
