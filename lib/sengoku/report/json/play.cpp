#include "sengoku/report/json/play.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json judgement_json(const NoteRecord& note) {
  return Json::object({{"beat", note.beat},
                       {"lane", note.lane},
                       {"result", note.result},
                       {"offsetMs", note.offset_ms},
                       {"hold", note.hold}});
}

NoteRecord note_of(const PlayReport& report, std::size_t id) {
  return record_of(report.song->chart.notes[id], report.result.judgements[id], report.rules());
}

Json event_json(const TraceEvent& event, const PlayReport& report) {
  Json json = Json::object({{"frame", event.frame}, {"songTime", event.song_time}, {"topic", event.topic}});
  if (event.jump) json.add("jumpMs", to_ms(*event.jump));
  if (!event.note) return json;
  const NoteRecord note = note_of(report, *event.note);
  json.add("beat", note.beat).add("lane", note.lane);
  if (event.topic == "note.spawn") return json;
  if (note.result != Value()) json.add("result", note.result);
  if (note.offset_ms != Value()) json.add("offsetMs", note.offset_ms);
  if (event.topic == "hold.end") json.add("hold", note.hold);
  return json;
}

void add_facts(Json& json, std::span<const Fact> facts) {
  while (!facts.empty()) {
    const std::string_view name = facts.front().group;
    Json group = Json::object();
    for (; !facts.empty() && facts.front().group == name; facts = facts.subspan(1))
      (name.empty() ? json : group).add(facts.front().name, facts.front().value);
    if (!name.empty()) json.add(name, group);
  }
}

}  // namespace

std::string play_json(const PlayReport& report, bool with_notes) {
  Json json = Json::object({{"file", report.file}});
  add_facts(json, facts_of(report.result, report.rules()));
  json.add("warnings", Json::list(report.warnings)).add("failedGates", Json::list(report.failed_gates));
  if (with_notes) {
    const std::vector<Note>& notes = report.song->chart.notes;
    json.add("judgements", Json::list(notes, [&](const Note& note) {
               return judgement_json(note_of(report, &note - notes.data()));
             }));
  }
  if (!report.trace.empty())
    json.add("trace",
             Json::list(report.trace, [&](const TraceEvent& event) { return event_json(event, report); }));
  return json.line();
}

}  // namespace sengoku
