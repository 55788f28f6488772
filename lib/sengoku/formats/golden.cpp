#include "sengoku/formats/golden.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/record.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

constexpr std::string_view kind = "expected";
constexpr std::array<std::string_view, 5> keys{"result", "chart", "settings", "options", "game"};
constexpr Range frame_counts{0, 2e9};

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

Checkpoint read_checkpoint(JsonValue& entry) {
  Checkpoint checkpoint{.position = entry.position()};
  int count = 0;
  entry.elements("a checkpoint's number", 3, [&](JsonValue value) {
    if (count == 0) checkpoint.frame = static_cast<std::size_t>(value.whole_number(frame_counts));
    if (count == 1) checkpoint.song_time = value.number();
    if (count == 2) checkpoint.checksum = value.number();
    ++count;
  });
  if (count < 3) entry.fail("a checkpoint is [frame, songTime, checksum]");
  return checkpoint;
}

GameClock read_game_clock(JsonValue& object) {
  static constexpr std::array<std::string_view, 3> names{"frames", "ended", "songTime"};
  GameClock clock{.position = object.position()};
  object.members(names, names.size(), [&](std::string_view key, JsonValue value) {
    if (key == "frames") clock.frames = static_cast<std::size_t>(value.whole_number(frame_counts));
    if (key == "ended") clock.ended = value.flag();
    if (key == "songTime") {
      value.elements("a checkpoint", limits::inputs,
                     [&](JsonValue entry) { clock.checkpoints.push_back(read_checkpoint(entry)); });
    }
  });
  return clock;
}

std::string game_clock_json(const GameClock& clock) {
  std::string json = fmt::format(R"({{"frames": {}, "ended": {}, "songTime": [)", clock.frames, clock.ended);
  for (const Checkpoint& each : clock.checkpoints) {
    json += fmt::format("{}\n    [{}, {:.6f}, {:.7f}]", json.back() == '[' ? "" : ",", each.frame,
                        each.song_time + 0.0, each.checksum + 0.0);
  }
  return json + "\n  ]}";
}

/// Sorted, and without the last digits, in which two interpreters or two ways to write a sum may differ.
std::vector<Figure> steadied(std::vector<Figure> figures) {
  std::ranges::stable_sort(figures, {}, &Figure::name);
  for (Figure& figure : figures) {
    figure.members = steadied(std::move(figure.members));
    if (auto* number = std::get_if<double>(&figure.value))
      *number = *number == std::floor(*number)
                    ? *number + 0.0
                    : parse_decimal(fmt::format("{:.13g}", *number)).value_or(*number);
  }
  return figures;
}

/// The totals, as the game gave them: ours and its own in one tree.
std::vector<Figure> totals_of(const Record& record) {
  std::vector<Figure> totals = record.figures;
  for (const Fact& fact : record.facts) {
    std::vector<Figure>* home = &totals;
    if (!fact.group.empty()) {
      auto group = std::ranges::find(totals, fact.group, &Figure::name);
      if (group == totals.end())
        group = totals.insert(group, {.name = std::string(fact.group), .shape = Figure::Shape::object});
      home = &group->members;
    }
    home->push_back({.name = fact.name, .value = fact.value});
  }
  return steadied(std::move(totals));
}

std::string note_json(const NoteRecord& note) {
  std::string json = fmt::format(R"({{"beat": {}, "lane": {}, "result": {})", json_beat(note.beat), note.lane,
                                 json_value(note.result.value_or(Null())));
  if (const double* offset = note.offset())
    json += fmt::format(R"(, "offsetMs": {:.3f})", std::round(*offset * 1000) / 1000 + 0.0);
  if (note.hold.value_or(Null()) != Value()) json += R"(, "hold": )" + json_value(*note.hold);
  if (!note.figures.empty()) json += ", " + figures_json(steadied(note.figures), ", ");
  return json + "}";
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

std::string whole_golden(const Song& song, const PlayOptions& options, std::string_view result,
                         const GameClock* clock, std::string_view settings_json) {
  const Fingerprint chart = fingerprint(song);
  JsonFile file(kind);
  if (options != PlayOptions{}) file.add("options", options_json(options));
  file.add("result", result);
  if (clock != nullptr) file.add("game", game_clock_json(*clock));
  file.add("chart", fmt::format(R"({{"bpm": {}, "offsetSeconds": {}, "notesHash": "{}"}})",
                                number_text(chart.bpm), number_text(chart.offset), chart.notes));
  file.add("settings", settings_json);
  return file.finish();
}

}  // namespace

Golden parse_golden(const Source& source, GoldenPart part) {
  Golden golden;
  read_json(source, kind, keys, 3, [&](std::string_view key, JsonValue& value) {
    if (key == "result") golden.result = read_record(value);
    if (key == "chart") golden.chart = read_fingerprint(value);
    if (key == "settings" && part == GoldenPart::all) golden.settings = read_carried_settings(value);
    if (key == "options") read_options(value);
    if (key == "game") golden.game = read_game_clock(value);
  });
  if (!golden.result.judgements) golden.result.judgements.emplace();
  return golden;
}

PlayOptions parse_golden_options(const Source& source) {
  PlayOptions options;
  // Most goldens need no parse at all. The search is quick from a letter that the notes' lines lack.
  if (source.text.find("ptions\"") == std::string::npos) return options;
  read_json_member(source, kind, "options", [&](JsonValue& value) { options = read_options(value); });
  return options;
}

PlayOptions salvage_golden_options(const Source& source) {
  const std::size_t start = source.text.find(R"("options":)");
  for (std::size_t end = start;
       (end = source.text.find('}', end)) != std::string::npos && end - start < 10'000;) {
    try {
      return parse_golden_options(
          {.name = source.name, .text = "{" + source.text.substr(start, ++end - start) + "}"});
    } catch (const Error&) {
      continue;  // The brace may have been in a file's name.
    }
  }
  return {};
}

std::string golden_settings_json(const Settings& settings) {
  std::vector<Assignment> kept = list_settings(settings);
  std::erase_if(kept, [&](const Assignment& each) {
    return (!each.setting->layer && !each.setting->of_window()) || !each.setting->in_play(settings);
  });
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
  return whole_golden(song, options, record, nullptr, settings_json);
}

std::string game_golden_json(const Song& song, const Record& record, const GameClock& clock,
                             const PlayOptions& options) {
  std::string result = "{\n    " + figures_json(totals_of(record), ",\n    ");
  result += result.back() == ' ' ? R"("judgements": [)" : ",\n    \"judgements\": [";
  for (const NoteRecord& note : *record.judgements)
    result += (result.back() == '[' ? "\n      " : ",\n      ") + note_json(note);
  // The only settings that reach the game, through made-up frames or a log with no calibration of its own.
  std::vector<Assignment> given;
  for (const char* key : {"clock.frameSeconds", "clock.quantumSeconds", "rules.calibrationSeconds"})
    given.push_back(value_of(setting(key), song.settings));
  return whole_golden(song, options, result + "\n    ]\n  }", &clock, settings_json(given));
}

}  // namespace sengoku
