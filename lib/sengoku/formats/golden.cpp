#include "sengoku/formats/golden.hpp"

#include <fmt/core.h>

#include <charconv>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/record.hpp"

namespace sengoku {
namespace {

constexpr std::string_view kind = "expected";
constexpr std::array<std::string_view, 4> keys{"result", "chart", "settings", "options"};

PlayOptions read_options(JsonValue& object) {
  static constexpr std::array<std::string_view, 6> names{"chart", "stage",     "difficulty",
                                                         "fps",   "latencyMs", "calibrationMs"};
  static constexpr std::array<std::string_view, 1> rates{"game"};
  PlayOptions options;
  object.members(names, 0, [&](std::string_view key, JsonValue value) {
    if (key == "chart") options.chart = value.word();
    if (key == "stage") options.stage = value.word();
    if (key == "difficulty") options.difficulty = value.word();
    if (key == "latencyMs") options.latency_ms = value.number(ranges::lag_ms);
    if (key == "calibrationMs") options.calibration_ms = value.number(ranges::lag_ms);
    if (key == "fps" && value.is(JsonValue::Type::string)) {
      value.choice<std::size_t>(rates);
      options.fps = PlayOptions::game_fps;
    } else if (key == "fps") {
      options.fps = value.number(ranges::fps);
    }
  });
  return options;
}

std::string options_json(const PlayOptions& options) {
  std::vector<Fact> given;
  if (!options.chart.empty()) given.push_back({.name = "chart", .value = options.chart});
  if (!options.stage.empty()) given.push_back({.name = "stage", .value = options.stage});
  if (!options.difficulty.empty()) given.push_back({.name = "difficulty", .value = options.difficulty});
  if (options.fps) {
    given.push_back(
        {.name = "fps", .value = options.fps == PlayOptions::game_fps ? Value("game") : *options.fps});
  }
  if (options.latency_ms) given.push_back({.name = "latencyMs", .value = *options.latency_ms});
  if (options.calibration_ms) given.push_back({.name = "calibrationMs", .value = *options.calibration_ms});
  return "{" + facts_json(given, ", ") + "}";
}

Fingerprint read_fingerprint(JsonValue& object) {
  static constexpr std::array<std::string_view, 3> names{"bpm", "offsetSeconds", "notesHash"};
  Fingerprint chart;
  object.members(names, names.size(), [&](std::string_view key, JsonValue value) {
    if (key == "bpm") chart.bpm = value.number();
    if (key == "offsetSeconds") chart.offset = value.number();
    if (key == "notesHash") chart.notes = value.word();
  });
  return chart;
}

char* put(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

/// `thousandths / 1000`, with three decimals.
char* put_thousandths(char* out, std::int64_t thousandths) {
  *out = '-';
  out += static_cast<int>(thousandths < 0);
  const auto size = static_cast<std::uint64_t>(std::abs(thousandths));
  out = std::to_chars(out, out + 20, size / 1000).ptr;
  const std::uint64_t part = size % 1000;
  *out++ = '.';
  for (const std::uint64_t digit : {part / 100, part / 10 % 10, part % 10})
    *out++ = static_cast<char>('0' + digit);
  return out;
}

char* put_beat(char* out, Beats beat) {
  const std::int64_t thousandths = nearest_whole(beat * 1000);
  if (static_cast<double>(thousandths) / 1000 != beat) return put(out, json_beat(beat));
  out = put_thousandths(out, thousandths);
  while (out[-1] == '0') --out;
  return out[-1] == '.' ? out - 1 : out;
}

/// Straight into a buffer, since `test` writes these lines for every log in order to compare them.
void append_judgements(std::string& json, const Song& song, const Rules& rules, const Result& result) {
  std::vector<std::string> names{json_string(miss_name), "null"};  // From `Judgement::miss` upwards.
  for (const Window& window : rules.windows) names.push_back(json_string(window.name));
  std::size_t longest = 0;
  for (const std::string& name : names) longest = std::max(longest, name.size());
  std::string line(longest + 160, ' ');
  json.reserve(json.size() + 80 * song.notes.size() + 2000);
  for (std::size_t i = 0; i < song.notes.size(); ++i) {
    const Judgement& judgement = result.judgements[i];
    char* out = put_beat(put(line.data(), ",\n      {\"beat\": "), song.chart.notes[i].beat);
    out = put(out, R"(, "lane": )");
    *out++ = static_cast<char>('0' + song.notes[i].lane);
    out = put(put(out, R"(, "result": )"), names[judgement.window - Judgement::miss]);
    if (judgement.hit())
      out = put_thousandths(put(out, R"(, "offsetMs": )"), nearest_whole(judgement.offset * 1e6));
    if (judgement.hold != HoldResult::none) {
      out = put(put(put(out, R"(, "hold": ")"), name_of(judgement.hold, hold_names)), "\"");
    }
    json.append(line.data() + (i == 0 ? 1 : 0), put(out, "}"));
  }
}

}  // namespace

Golden parse_golden(const Source& source) {
  Golden golden;
  read_json(source, kind, keys, 3, [&](std::string_view key, JsonValue& value) {
    if (key == "result") golden.result = read_record(value);
    if (key == "chart") golden.chart = read_fingerprint(value);
    if (key == "settings") golden.settings = read_carried_settings(value);
    if (key == "options") read_options(value);
  });
  // A golden leaves out what does not apply to a note, where `observed` leaves out what it does not know.
  if (!golden.result.judgements) golden.result.judgements.emplace();
  for (NoteRecord& note : *golden.result.judgements) {
    for (std::optional<Value>* field : {&note.result, &note.offset_ms, &note.hold}) {
      if (!*field) field->emplace();
    }
  }
  return golden;
}

PlayOptions parse_golden_options(const Source& source) {
  PlayOptions options;
  // Most goldens need no parse at all. The search is quick from a letter that the notes' lines lack.
  if (source.text.find("ptions\"") == std::string::npos) return options;
  read_json_member(source, kind, "options", [&](JsonValue& value) { options = read_options(value); });
  return options;
}

std::string golden_settings_json(const Settings& settings) {
  std::vector<Assignment> kept = list_settings(settings);
  std::erase_if(kept,
                [](const Assignment& each) { return !each.setting->layer && !each.setting->of_window(); });
  return settings_json(kept);
}

std::string golden_json(const Song& song, const Rules& rules, const Result& result,
                        const PlayOptions& options, std::string_view settings_json) {
  std::vector<Fact> facts = facts_of(result, rules);
  for (Fact& fact : facts) {
    if (auto* number = std::get_if<double>(&fact.value); number != nullptr && fact.is_offset()) {
      *number = static_cast<double>(nearest_whole(*number * 1000)) / 1000;
    }
  }
  std::string record = "{\n    " + facts_json(facts, ",\n    ") + ",\n    \"judgements\": [";
  append_judgements(record, song, rules, result);
  record += "\n    ]\n  }";

  const Fingerprint chart = fingerprint(song);
  JsonFile file(kind);
  if (options != PlayOptions{}) file.add("options", options_json(options));
  file.add("result", record);
  file.add("chart", fmt::format(R"({{"bpm": {}, "offsetSeconds": {}, "notesHash": "{}"}})",
                                number_text(chart.bpm), number_text(chart.offset), chart.notes));
  file.add("settings", settings_json);
  return file.finish();
}

}  // namespace sengoku
