#include "sengoku/formats/log.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

Seconds read_reading(JsonValue& value) {
  return value.is(JsonValue::Type::number) || !value.is_null() ? value.number() : absent;
}

Frame read_frame(JsonValue& entry) {
  Frame frame;
  int count = 0;
  entry.elements("a frame's time", 3, [&](JsonValue value) {
    if (count == 0) frame.now = value.number();
    if (count == 1) frame.audio = read_reading(value);
    if (count == 2) frame.song_time = read_reading(value);
    ++count;
  });
  if (count < 2) entry.fail("a frame is [now, audio] or [now, audio, songTime]", "write null for no audio");
  if (std::abs(frame.audio) > limits::play || std::abs(frame.song_time) > limits::play) {
    entry.fail(fmt::format("this frame is past the limit of {} hours into the song", limits::play / 3600),
               "audio and song time are in seconds from the track's start, not milliseconds or samples");
  }
  return frame;
}

// Flattened, so that simdjson's iterators stay in registers: a fifth of the time of a replay.
[[gnu::flatten]] void read_frames(JsonValue& list, Log& log) {
  log.positions.frames = list.position();
  bool audio = false;
  Seconds previous = -never;
  list.elements("a frame", limits::frames, [&](JsonValue entry) {
    const Frame frame = read_frame(entry);
    if (exceeds(previous, frame.now)) {
      entry.fail(fmt::format("now goes back, from {} to {}", previous, frame.now),
                 "list the frames in order, timed by a clock that never goes back");
    }
    previous = frame.now;
    audio |= present(frame.audio);
    log.frames.push_back(frame);
  });
  if (!audio) {
    list.fail("no frame has audio, so the song never starts",
              "record the engine's audio position; or leave \"frames\" out, if the inputs are in song time");
  }
}

void read_input(JsonValue& entry, Log& log) {
  static constexpr std::array<std::string_view, 4> keys{"time", "lane", "action", "key"};
  Input input{.lane = 0};
  bool keyed = false;
  entry.members(keys, 1, [&](std::string_view key, JsonValue value) {
    if (key == "time") input.time = value.number();
    if (key == "lane") input.lane = read_lane(value);
    if (key == "action") input.action = value.choice<Action>(action_names);
    if (key == "key") {
      keyed = true;
      log.keys.push_back({.input = log.inputs.size(), .key = value.word(), .position = value.position()});
    }
  });
  const bool placed = input.lane != 0 || keyed;
  if (input.has_lane() && !placed) entry.refuse_absence("lane");
  if (!input.has_lane() && placed) {
    entry.fail(fmt::format("a {} has no lane or key", name_of(input.action, action_names)),
               "give it only a time and an action");
  }
  if (!input.has_lane()) input.lane = Input().lane;
  log.inputs.push_back(input);
}

[[gnu::flatten]] void read_inputs(JsonValue& list, Log& log) {
  log.positions.inputs = list.position();
  list.elements("an input", limits::inputs, [&](JsonValue entry) { read_input(entry, log); });
}

std::string reading_json(Seconds reading) { return present(reading) ? number_text(reading) : "null"; }

}  // namespace

bool is_csv_file(std::string_view name) { return has_ending(name, ".csv") || has_ending(name, ".tsv"); }

Log parse_json_log(const Source& source) {
  static constexpr std::array<std::string_view, 9> keys{"inputs",   "frames",   "chart", "calibrationSeconds",
                                                        "observed", "settings", "stage", "difficulty",
                                                        "beginsAt"};
  Log log;
  log.frames.reserve(count_brackets(source, '[', limits::frames, "frames"));
  read_json(source, "replay", keys, 1, [&](std::string_view key, JsonValue& value) {
    if (key == "inputs") read_inputs(value, log);
    if (key == "chart") {
      log.positions.chart = value.position();
      log.chart = value.word();
    }
    if (key == "frames") read_frames(value, log);
    if (key == "calibrationSeconds") log.calibration = value.number(ranges::calibration);
    if (key == "observed") log.observed = read_observed(value);
    if (key == "settings") log.settings = read_carried_settings(value);
    if (key == "beginsAt") {
      log.positions.begins_at = value.position();
      log.begins_at = value.number();
    }
    if (key == "stage") log.stage = value.word();
    if (key == "difficulty") log.difficulty = value.word();
  });
  return log;
}

std::string log_json(const Log& log, std::string_view title, std::string_view schema) {
  JsonFile file("replay", schema);
  file.add_text("title", title);
  file.add_text("chart", log.chart);
  file.add_text("stage", log.stage);
  file.add_text("difficulty", log.difficulty);
  file.add_number("calibrationSeconds", log.calibration);
  file.add_number("beginsAt", log.begins_at);
  if (!log.frames.empty()) {
    file.add_list("frames", log.frames, [](const Frame& frame) {
      const std::string song_time = present(frame.song_time) ? ", " + number_text(frame.song_time) : "";
      return fmt::format("[{}, {}{}]", number_text(frame.now), reading_json(frame.audio), song_time);
    });
  }
  file.add_list("inputs", log.inputs, [](const Input& input) {
    if (!input.has_lane()) {
      return fmt::format(R"({{"time": {}, "action": "{}"}})", number_text(input.time),
                         name_of(input.action, action_names));
    }
    return fmt::format(R"({{"time": {}, "lane": {}{}}})", number_text(input.time), input.lane,
                       input.action == Action::release ? R"(, "action": "release")" : "");
  });
  return file.finish();
}

}  // namespace sengoku
