#include "sengoku/game/settings_table.hpp"

#include <stdexcept>
#include <type_traits>

#include "sengoku/base/limits.hpp"

namespace sengoku {
namespace {

using enum Origin;

constexpr std::optional<Layer> inert;
constexpr Range duration{0, 10};
constexpr Range amount{0, 1e9};
constexpr Range metres{-1e6, 1e6};
constexpr Range slots{0, limits::notes};

template <class T>
SettingField field_of(T& member) {
  if constexpr (std::is_enum_v<T>)
    return reinterpret_cast<std::uint8_t*>(&member);
  else
    return &member;
}

#define FIELD(member) [](Settings& all, [[maybe_unused]] std::size_t i) { return field_of(all.member); }

using Field = decltype(Setting::field);

/// A mechanism that is off at 0, or with `turned_on_by` a number that tunes one.
constexpr Setting number(std::string_view key, Layer layer, Range range, double step, Field field,
                         std::string_view meaning, std::string_view turned_on_by = {}) {
  return {key, assumed, layer, range, step, 1, meaning, field, {}, turned_on_by.empty() ? key : turned_on_by};
}

/// The same for a choice, which is off at the first of its names.
constexpr Setting choice(std::string_view key, Layer layer, Names names, Field field,
                         std::string_view meaning, std::string_view turned_on_by = {}) {
  return {key, assumed, layer, {}, 0, 1, meaning, field, names, turned_on_by.empty() ? key : turned_on_by};
}

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

// Each is in the order of its enum.
constexpr auto count_in_audios = words("ignored", "heard");
constexpr auto before_audios = words("waits", "runs");
constexpr auto first_samples = words("sets", "nudges");
constexpr auto pause_ats = words("frame-end", "frame-start", "before-audio");
constexpr auto orders = words("misses-first", "presses-first", "holds-first", "holds-last",
                              "misses-then-lanes", "lanes-then-misses", "lane-by-lane", "lane-misses-first");
constexpr auto inputs = words("in-order", "every-press", "polled", "polled-releases-first", "key-state");
constexpr auto input_times = words("this-frame", "previous-frame");
constexpr auto signs = words("subtracted", "added");
constexpr auto uncalibrateds = words("nothing", "deadlines", "holds");
constexpr auto presses_in_hold = words("ends-hold", "ignored", "judged");
constexpr auto strays = words("free", "drops-holds");
constexpr auto releases = words("free", "graded");
constexpr auto overholds = words("dropped", "completed");
constexpr auto regrab_froms = words("release", "last-held");
constexpr auto slips_at_end = words("completes", "lapses-first", "waits");
constexpr auto verdicts = words("head", "whole", "worse");
constexpr auto paused_holds = words("checked-on-resume", "kept", "released-at-once", "let-go", "completed");
constexpr auto combo_counts = words("before", "after");
constexpr auto knock_outs = words("none", "player", "rival", "either");
constexpr auto endings = words("last-input", "stage-end", "last-note");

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
  number("clock.countInBeats", Layer::clock, {0, 64}, 0.01, FIELD(clock.count_in_beats),
   "The beats before song time 0 at which a duel begins."),
  number("clock.countInSeconds", Layer::clock, {0, 60}, 0.001, FIELD(clock.count_in_seconds),
   "The same in seconds. The two add up."),
  choice("clock.countInAudio", Layer::clock, count_in_audios, FIELD(clock.count_in_audio),
   "Whether the clock reads the audio on a frame that starts in the count-in."),
  choice("clock.beforeAudio", Layer::clock, before_audios, FIELD(clock.before_audio),
   "Whether song time waits at 0 for the first audio."),
  choice("clock.firstSample", Layer::clock, first_samples, FIELD(clock.first_sample),
   "Whether the first audio sets song time, or is a sample like any other."),
  choice("clock.pauseAt", Layer::clock, pause_ats, FIELD(clock.pause_at),
   "Whether a pause or resume reaches the clock after its frame's tick, before it, or just before the audio is read."),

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
   "Which note a press takes.", FIELD(rules.pick), pick_names},
  {"rules.calibrationSeconds", assumed, Layer::judgements, calibration_range, 0.001, 1,
   "Moves the judging. A log's own value wins.", FIELD(rules.calibration)},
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
  choice("rules.order", Layer::judgements, orders, FIELD(rules.order),
   "The order of a frame's misses, inputs and holds."),
  choice("rules.input", Layer::judgements, inputs, FIELD(rules.input),
   "How a frame reads the keys."),
  choice("rules.inputTime", Layer::judgements, input_times, FIELD(rules.input_time),
   "The frame whose song time judges a press or release."),
  number("rules.roundToSeconds", Layer::judgements, {0, 0.1}, 0.001, FIELD(rules.round_to),
   "Offsets and windows are rounded to this before they are compared."),
  number("rules.burnEarlySeconds", Layer::judgements, duration, 0.001, FIELD(rules.burn_early),
   "A press outside the windows but no earlier than this makes its note a MISS."),
  number("rules.burnLateSeconds", Layer::judgements, duration, 0.001, FIELD(rules.burn_late),
   "The same for a late press."),
  choice("rules.calibrationSign", Layer::judgements, signs, FIELD(rules.calibration_sign),
   "What judging does with the calibration."),
  choice("rules.uncalibrated", Layer::judgements, uncalibrateds, FIELD(rules.uncalibrated),
   "What ignores the calibration: misses and holds' ends, or releases and holds' ends."),
  choice("rules.pressInHold", Layer::judgements, presses_in_hold, FIELD(rules.press_in_hold),
   "What a press does while its lane holds."),
  choice("rules.stray", Layer::judgements, strays, FIELD(rules.stray),
   "Whether a press that takes no note drops every hold."),
  number("rules.holdTickBeats", Layer::score, {0, 64}, 0.01, FIELD(rules.hold_tick_beats),
   "The beats between a held note's ticks."),
  number("rules.holdTickSeconds", Layer::score, duration, 0.001, FIELD(rules.hold_tick_seconds),
   "The same in seconds. The two add up."),
  number("rules.holdTickScore", Layer::score, amount, 1, FIELD(rules.hold_tick_score),
   "Points for a tick."),
  choice("rules.release", Layer::judgements, releases, FIELD(rules.release),
   "Whether a hold completes itself, or must be let go within the grace of its end."),
  number("rules.releaseScale", Layer::score, {0.01, 100}, 0.01, FIELD(rules.release_scale),
   "A release is graded on the windows times this.", "rules.release"),
  number("rules.overholdSeconds", Layer::judgements, duration, 0.001, FIELD(rules.overhold_after),
   "How long past its end a hold waits for its release.", "rules.release"),
  choice("rules.overhold", Layer::judgements, overholds, FIELD(rules.overhold),
   "What becomes of one that is held longer.", "rules.release"),
  number("rules.regrabSeconds", Layer::judgements, duration, 0.001, FIELD(rules.regrab),
   "How long a hold that is let go early waits for a new press."),
  choice("rules.regrabFrom", Layer::judgements, regrab_froms, FIELD(rules.regrab_from),
   "The frame from which that time counts.", "rules.regrabSeconds"),
  choice("rules.slipAtEnd", Layer::judgements, slips_at_end, FIELD(rules.slip_at_end),
   "What a hold that completes itself does if its key is up at its end.", "rules.regrabSeconds"),
  choice("rules.holdVerdict", Layer::judgements, verdicts, FIELD(rules.hold_verdict),
   "Whether a hold is judged at its head, or once at its end: a drop is then a MISS."),
  choice("rules.pausedHold", Layer::judgements, paused_holds, FIELD(rules.paused_hold),
   "What a pause, and a release during it, do to a hold."),
  choice("rules.comboCounted", Layer::score, combo_counts, FIELD(rules.combo_counted),
   "Whether a hit's multiplier is from the combo before it or after it."),
  choice("rules.knockOut", Layer::score, knock_outs, FIELD(rules.knock_out),
   "Whose knock-out ends the duel, once no health or damage is assumed."),
  choice("rules.endsAt", Layer::score, endings, FIELD(rules.ends_at),
   "When time is up."),
  number("rules.outroSeconds", Layer::score, {0, 60}, 0.1, FIELD(rules.outro),
   "How long after that.", "rules.endsAt"),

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

const Settings& defaults() {
  static const Settings settings;
  return settings;
}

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

bool Setting::in_play(const Settings& settings) const {
  if (turned_on_by.empty()) return true;
  const Setting& by = setting(turned_on_by);
  return value_of(by, settings).value != value_of(by, defaults()).value;
}

Setting::Kind Setting::kind() const {
  return static_cast<Kind>(field_in(defaults()).index());  // `Kind` is in `SettingField`'s order.
}

}  // namespace sengoku
