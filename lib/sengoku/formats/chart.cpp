#include "sengoku/formats/chart.hpp"

#include <fmt/format.h>

#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_waivers = 1000;

[[gnu::flatten]] Note read_note(JsonValue& entry) {
  static constexpr std::array<std::string_view, 3> keys{"beat", "lane", "length"};
  Note note{.position = entry.position()};
  entry.members(keys, 2, [&](std::string_view key, JsonValue value) {
    if (key == "beat") note.beat = read_beats(value);
    if (key == "lane") note.lane = read_lane(value);
    if (key == "length") note.length = read_beats(value, ranges::length);
  });
  return note;
}

Waiver read_waiver(JsonValue& entry) {
  static constexpr std::array<std::string_view, 4> keys{"rule", "from", "to", "lane"};
  Waiver waiver{.position = entry.position()};
  if (!entry.is(JsonValue::Type::object)) {
    waiver.check = entry.word();
    return waiver;
  }
  entry.members(keys, 1, [&](std::string_view key, JsonValue value) {
    if (key == "rule") waiver.check = value.word();
    if (key == "from") waiver.from = read_beats(value);
    if (key == "to") waiver.to = read_beats(value);
    if (key == "lane") waiver.lane = read_lane(value);
  });
  if (waiver.from && waiver.to && *waiver.to < *waiver.from)
    throw Error(entry.source(), waiver.position, "this waiver ends before it starts",
                R"(swap "from" and "to")");
  return waiver;
}

ChartSource read_source(JsonValue& entry) {
  static constexpr std::array<std::string_view, 4> keys{"file", "difficulty", "read", "written"};
  ChartSource source{.position = entry.position()};
  entry.members(keys, 1, [&](std::string_view key, JsonValue value) {
    if (key == "file") source.file = value.word();
    if (key == "difficulty") source.difficulty = value.word();
    if (key == "read") source.read = value.word();
    if (key == "written") source.written = value.word();
  });
  return source;
}

std::string source_json(const ChartSource& source) {
  std::string json = R"({"file": )" + json_string(source.file);
  const auto add = [&json](std::string_view key, const std::string& text) {
    if (!text.empty()) json += fmt::format(R"(, "{}": {})", key, json_string(text));
  };
  add("difficulty", source.difficulty);
  add("read", source.read);
  add("written", source.written);
  return json + '}';
}

void read_chart_member(std::string_view key, JsonValue& value, Chart& chart) {
  if (key == "notes") {
    chart.positions.notes = value.position();
    value.elements("a note", limits::notes,
                   [&](JsonValue entry) { chart.notes.push_back(read_note(entry)); });
  } else if (key == "stage") {
    chart.positions.stage = value.position();
    chart.stage = value.word();
  } else if (key == "bpm") {
    chart.positions.bpm = value.position();
    chart.bpm = value.number(ranges::bpm);
  } else if (key == "offsetSeconds") {
    chart.positions.offset = value.position();
    chart.offset = value.number(ranges::song_time);
  } else if (key == "track") {
    chart.positions.track = value.position();
    chart.track = value.word();
  } else if (key == "allow") {
    value.elements("a rule", most_waivers,
                   [&](JsonValue entry) { chart.allow.push_back(read_waiver(entry)); });
  } else if (key == "source") {
    chart.source = read_source(value);
  } else {
    (key == "title" ? chart.title : chart.author) = value.text();
  }
}

}  // namespace

Chart parse_chart(const Source& source) {
  static constexpr std::array<std::string_view, 9> keys{"notes", "stage", "bpm",    "offsetSeconds", "track",
                                                        "allow", "title", "author", "source"};
  Chart chart;
  chart.notes.reserve(count_brackets(source, '{', limits::notes, "notes"));
  read_json(source, "chart", keys, 1,
            [&](std::string_view key, JsonValue& value) { read_chart_member(key, value, chart); });
  sort_into_chart_order(chart.notes);
  return chart;
}

void require_playable(const Chart& chart, Grid grid, const Source& source) {
  const Beats first = std::max(-limits::beat, grid.time_to_beat(-limits::play));
  const Beats last = std::min(limits::beat, grid.time_to_beat(limits::play));
  for (const Note& note : chart.notes) {
    if (note.beat < first || note.beat > last) throw past_the_limit(source, note.position, "this note");
    if (note.beat + note.length > last) throw past_the_limit(source, note.position, "this hold's end");
  }
}

Error past_the_limit(const Source& source, Position position, std::string_view what) {
  return {source, position,
          fmt::format("{} is more than {} hours from the track's start", what, limits::play / 3600),
          "that is the limit of a play; check the units"};
}

std::string note_json(const Note& note) {
  const std::string length = note.length > 0 ? R"(, "length": )" + json_beat(note.length) : "";
  return fmt::format(R"({{"beat": {}, "lane": {}{}}})", json_beat(note.beat), note.lane, length);
}

std::string waiver_json(const Waiver& waiver) {
  if (!waiver.from && !waiver.to && !waiver.lane) return json_string(waiver.check);
  std::string json = R"({"rule": )" + json_string(waiver.check);
  if (waiver.from) json += R"(, "from": )" + json_beat(*waiver.from);
  if (waiver.to) json += R"(, "to": )" + json_beat(*waiver.to);
  if (waiver.lane) json += fmt::format(R"(, "lane": {})", *waiver.lane);
  return json + '}';
}

std::string chart_json(const Chart& chart, std::string_view schema) {
  JsonFile file("chart", schema);
  file.add_text("title", chart.title);
  file.add_text("author", chart.author);
  file.add_text("stage", chart.stage);
  file.add_number("bpm", chart.bpm);
  file.add_number("offsetSeconds", chart.offset);
  file.add_text("track", chart.track);
  if (chart.source) file.add("source", source_json(*chart.source));
  if (!chart.allow.empty()) file.add_list("allow", chart.allow, waiver_json);
  file.add_list("notes", chart.notes, note_json);
  return file.finish();
}

}  // namespace sengoku
