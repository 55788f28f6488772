#include "sengoku/learn/layers.hpp"

#include <algorithm>
#include <cmath>

namespace sengoku {
namespace {

using KeyList = std::vector<std::string_view>;

struct Question {
  std::string_view key;
  std::string_view play;
};

// In the order in which they are fitted: what spoils the most when it is wrong comes first.
constexpr auto questions = std::to_array<Question>({
    {"clock.beforeAudio", "record frames, with their song times, before the audio starts"},
    {"clock.firstSample", "record frames, with their song times, before the audio starts"},
    {"clock.countInAudio", "record a count-in, with its song times"},
    {"clock.pauseAt", "pause and resume, recording the song times"},
    {"clock.snapSeconds", "make the audio jump by a little less and a little more than the snap"},
    {"clock.nudge", "record each frame's song time"},
    {"rules.calibrationSign", "play with a calibration"},
    {"rules.inputTime", "record offsets, on uneven frames"},
    {"rules.windows[].seconds", "press at many offsets around the window's edge"},
    {"rules.missAfter", "stop recordings at several moments after an unplayed note"},
    {"rules.burnEarlySeconds", "press too early, and again on time"},
    {"rules.burnLateSeconds", "press too late for one note, with the next close behind"},
    {"rules.pick", "skip the first of two close notes in a lane"},
    {"rules.order", "press on the frame on which a note is missed"},
    {"rules.release", "keep holding past a hold's end"},
    {"rules.overhold", "keep holding past a hold's end"},
    {"rules.overholdSeconds", "stop recordings at several moments after a held note's end"},
    {"rules.holdGraceSeconds", "let holds go at many moments before their end"},
    {"rules.regrabSeconds", "let a hold go early, and press again soon after"},
    {"rules.regrabFrom", "let a hold go early, and press again soon after"},
    {"rules.slipAtEnd", "let a hold go just before its end"},
    {"rules.holdVerdict", "drop a hold"},
    {"rules.pressInHold", "press a lane while it holds"},
    {"rules.input", "release and press one lane within a frame, in a hold"},
    {"rules.stray", "press an empty lane during a hold"},
    {"rules.pausedHold", "pause in a hold, and let go"},
    {"rules.uncalibrated", "miss notes and end holds with a calibration"},
    {"highway.tapSlots", "record pool.starved for charts with more and more taps at once in a lane"},
    {"highway.holdSlots", "record pool.starved for charts with more and more holds at once in a lane"},
    {"highway.approachSeconds", "record pool.starved for one note too many, at several spacings"},
    {"highway.missLingerSeconds", "record pool.starved for a full lane that is missed"},
});

KeyList keys_of(Layer layer) {
  KeyList keys;
  for (const Question& question : questions) {
    if (setting(question.key).layer == layer) keys.push_back(question.key);
  }
  return keys;
}

std::optional<double> median(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// What is wrong by a hair is as wrong as can be, so no search could find these two.
std::optional<double> nudge_in(const Trials& trials) {
  std::vector<double> shares;
  for (const Trial* trial : trials) {
    const std::vector<Frame>& frames = trial->game.log.frames;
    for (std::size_t i = 1; i < frames.size(); ++i) {
      const Seconds free_run = frames[i - 1].song_time + frames[i].now - frames[i - 1].now;
      const Seconds error = frames[i].audio - free_run;
      const double share = (frames[i].song_time - free_run) / error;
      if (frames[i].audio != frames[i - 1].audio && std::abs(error) > 0.002 && std::abs(error) < 0.03 &&
          share >= 0 && share <= 1)
        shares.push_back(share);
    }
  }
  return median(std::move(shares));
}

std::optional<Seconds> count_in_of(const Trials& trials) {
  std::vector<Seconds> lengths;
  for (const Trial* trial : trials) {
    const Log& log = trial->game.log;
    if (log.frames.empty() || !log.begins_at || present(log.frames[0].audio) ||
        !present(log.frames[0].song_time))
      continue;
    const Frame& first = log.frames[0];
    lengths.push_back(first.song_time < 0 ? first.now - *log.begins_at - first.song_time : 0);
  }
  return median(std::move(lengths));
}

/// A game that compares whole milliseconds has each edge half of one further out than its author typed.
void try_whole_milliseconds(Fit& fit, Knowledge& known) {
  constexpr Seconds unit = 0.001;
  const Settings before = known.settings;
  const int distance = fit.distance();
  Rules& rules = known.settings.rules;
  const auto typed = [](Seconds edge) { return std::round((edge - unit / 2) / unit) / 1000; };
  const auto at_half = [&](const Window& window) {
    return std::abs(typed(window.seconds) + unit / 2 - window.seconds) < unit / 10;
  };
  const bool plausible = std::ranges::all_of(rules.windows, at_half) && rules.narrowest().seconds > unit;
  if (plausible) {
    rules.round_to = unit;
    for (Window& window : rules.windows) window.seconds = typed(window.seconds);
    if (rules.release == Release::graded) rules.hold_grace = std::max(0.0, typed(rules.hold_grace));
    if (fit.distance() > distance) known.settings = before;
  }
  if (known.thorough || rules.round_to > 0) known.conclusions.add("rules.roundToSeconds", rules.round_to);
}

/// The windows stand or fall together, as a file lists them whole.
void conclude_windows(Knowledge& known) {
  Conclusions& conclusions = known.conclusions;
  const Setting& widths = setting("rules.windows[].seconds");
  const std::vector<Window>& windows = known.settings.rules.windows;
  if (std::ranges::count(conclusions.unsettled, &widths, &Unsettled::setting) > 0) {
    std::erase_if(conclusions.measured, [&](const Assignment& each) { return each.setting == &widths; });
    return;
  }
  for (std::size_t i = 0; i < windows.size(); ++i)
    conclusions.add("rules.windows[].name", windows[i].name, i);
}

}  // namespace

void rough_in_presses(const Trials& trials, Knowledge& known) {
  known.settings.rules.windows = windows_in(trials, known.thorough);
  const KeyList keys{"rules.inputTime",
                     "rules.windows[].seconds",
                     "rules.missAfter",
                     "rules.burnEarlySeconds",
                     "rules.burnLateSeconds",
                     "rules.pick",
                     "rules.order"};
  const std::vector<Exhibit> exhibits = known.exhibits(trials);
  Fit(Layer::judgements, known.settings, exhibits).improve(keys);
}

void rough_in_holds(const Trials& trials, Knowledge& known) {
  const KeyList keys{"rules.holdVerdict",     "rules.release",          "rules.overhold",
                     "rules.overholdSeconds", "rules.holdGraceSeconds", "rules.regrabSeconds",
                     "rules.regrabFrom",      "rules.slipAtEnd"};
  const std::vector<Exhibit> exhibits = known.exhibits(trials);
  Fit(Layer::judgements, known.settings, exhibits).improve(keys);
}

void measure_clock(const Trials& trials, Knowledge& known) {
  Trials timed = trials;
  // A calibration may be part of the game's song time, where it is not of ours.
  std::erase_if(timed, [&](const Trial* trial) {
    const Log& log = trial->game.log;
    return log.frames.empty() || !present(log.frames.front().song_time) ||
           (known.thorough && log.calibration != 0.0);
  });
  ClockSettings& clock = known.settings.clock;
  if (const std::optional<double> nudge = nudge_in(timed))
    clock.nudge = simplest_between(*nudge - 1e-6, *nudge + 1e-6);
  if (const std::optional<Seconds> count_in = count_in_of(timed);
      count_in && setting("clock.countInSeconds").range.holds(*count_in)) {
    clock.count_in_seconds = *count_in;
    known.conclusions.add("clock.countInSeconds", *count_in);
  }
  const std::vector<Exhibit> exhibits = known.exhibits(timed);
  KeyList keys = keys_of(Layer::clock);
  Fit fit(Layer::clock, known.settings, exhibits);
  fit.improve(std::span(keys).first(keys.size() - 1));
  known.clock_fits = !timed.empty() && known.thorough && fit.distance() == 0;
  fit.conclude(keys, known.thorough, known.conclusions);
}

void measure_judgements(const Trials& trials, const Trials& probes, const Trials& orders, Knowledge& known) {
  std::vector<Exhibit> exhibits = known.exhibits(trials);
  for (Exhibit& exhibit : known.exhibits(probes)) exhibits.emplace_back(std::move(exhibit)).weigh(20);
  const KeyList keys = keys_of(Layer::judgements);
  Fit(Layer::judgements, known.settings, exhibits).improve(keys);

  for (Exhibit& exhibit : known.exhibits(orders)) exhibits.emplace_back(std::move(exhibit)).weigh_combo();
  Fit fit(Layer::judgements, known.settings, exhibits);
  if (!orders.empty()) fit.improve(KeyList{"rules.order", "rules.input"});
  try_whole_milliseconds(fit, known);
  if (known.thorough && fit.share_agreeing() < 0.95) known.blur = 0.0011;
  fit.conclude(keys, known.thorough, known.conclusions, known.blur);
  conclude_windows(known);
}

void measure_pool(const Trials& trials, Knowledge& known) {
  const std::vector<Exhibit> exhibits = known.exhibits(trials);
  const KeyList keys = keys_of(Layer::pool);
  Fit fit(Layer::pool, known.settings, exhibits);
  fit.improve(keys);
  fit.conclude(keys, false, known.conclusions, known.blur);
}

std::string_view play_to_settle(const Setting& which) {
  const auto* question = std::ranges::find(questions, which.key, &Question::key);
  return question != questions.end() ? question->play : "";
}

}  // namespace sengoku
