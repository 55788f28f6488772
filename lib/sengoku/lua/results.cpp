#include "sengoku/lua/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/json_fields.hpp"
#include "sengoku/lua/report.hpp"

namespace sengoku {
namespace {

/// Calls `read` with the value as a JSON file's one member. Its errors are then placed in the driver.
auto read_returned(const State& state, const std::string& subject, std::string_view key,
                   std::span<const Names> kept, auto&& read) {
  try {
    return read(Source{"result", fmt::format("{{\"{}\":\n{}\n}}", key, value_json(state, kept))});
  } catch (const Error& error) {
    const Finding& cause = error.finding();
    Finding finding{.message = fmt::format("`{}` returned the wrong shape: {}",
                                           text_member(state.lua(), State::report, "call"), cause.message),
                    .details = {"for " + subject},
                    .help = cause.help,
                    .place = {.file = state.modules().entry().source.name}};
    if (cause.place.excerpt.find(':') != std::string::npos)
      finding.details.push_back("near " + cause.place.excerpt);
    throw Error(std::move(finding));
  }
}

std::vector<Stage> parse_stages(const Source& source) {
  std::vector<Stage> stages;
  read_json_member(source, "game", "stages", [&](JsonValue& list) { stages = read_stages(list); });
  for (Stage& stage : stages) {
    if (stage.grid.bpm == 0) throw Error(source, stage.position, R"(a stage has no "bpm")");
    stage.position = 0;
    for (Section& section : stage.sections) section.position = 0;
  }
  return stages;
}

Record parse_record(const Source& source) {
  Record record;
  read_json_member(source, "replay", "result", [&](JsonValue& value) {
    if (value.is(JsonValue::Type::object)) record = read_record(value);
  });
  if (!record.judgements)
    throw Error("", R"(there is no "judgements")", "return a table such as {judgements = {...}, score = 0}");
  for (const NoteRecord& note : *record.judgements) {
    if (!note.result) throw Error(source, note.position, R"(a judgement has no "result")");
  }
  std::ranges::stable_sort(*record.judgements, {},
                           [](const NoteRecord& note) { return std::pair(note.beat, note.lane); });
  return record;
}

}  // namespace

// A game's own stages and notes have further keys, which mean nothing to us.

std::vector<Stage> returned_stages(const State& state, const std::string& subject) {
  static constexpr std::array<std::string_view, 5> stage{"id", "bpm", "offsetSeconds", "track", "sections"};
  static constexpr std::array<std::string_view, 2> section{"name", "beats"};
  return read_returned(state, subject, "stages", std::array<Names, 2>{stage, section}, parse_stages);
}

std::vector<Note> returned_notes(const State& state, const std::string& subject) {
  static constexpr std::array<std::string_view, 3> note{"beat", "lane", "length"};
  std::vector<Note> notes =
      read_returned(state, subject, "notes", std::array<Names, 1>{note}, parse_chart).notes;
  for (Note& each : notes) each.position = 0;
  return notes;
}

Record returned_record(const State& state, const std::string& subject) {
  return read_returned(state, subject, "result", {}, parse_record);
}

}  // namespace sengoku
