#include "sengoku/report/json.hpp"

#include <nlohmann/json.hpp>

#include "sengoku/core/names.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/rules_text.hpp"

namespace sengoku {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }
std::string line(const Json& json) { return dump(json) + '\n'; }

/// A whole number without its ".0".
Json number(double value) {
  return std::abs(value) < 1e15 && value == std::floor(value) ? Json(static_cast<std::int64_t>(value))
                                                              : Json(value);
}

Json number(std::optional<double> value, double factor = 1) {
  return value ? number(*value * factor) : Json();
}
Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

struct ToJson {
  Json operator()(Null /*unused*/) const { return {}; }
  Json operator()(bool flag) const { return flag; }
  Json operator()(double value) const { return number(value); }
  Json operator()(const std::string& text) const { return text; }
  Json operator()(const PerLane<double>& values) const { return list(values, *this); }

  static Json list(const auto& items, auto&& json_of) {
    Json json = Json::array();
    for (const auto& item : items) json.push_back(json_of(item));
    return json;
  }
};

Json list(const auto& items, auto&& json_of) { return ToJson::list(items, json_of); }
Json value_json(const auto& value) { return std::visit(ToJson{}, value); }

/// Adds a list to a dumped object an element at a time, since a million notes as one tree take a gigabyte.
void append_list(std::string& object, std::string_view key, std::size_t count, auto&& json_of) {
  object.back() = ',';
  object += dump(key) + ":[";
  for (std::size_t i = 0; i < count; ++i) object += (i == 0 ? "" : ",") + dump(json_of(i));
  object += "]}";
}

Json judgement_json(const NoteRecord& note) {
  Json json;
  json["beat"] = number(note.beat);
  json["lane"] = note.lane;
  json["result"] = value_json(*note.result);
  json["offsetMs"] = value_json(*note.offset_ms);
  json["hold"] = value_json(*note.hold);
  return json;
}

Json event_json(const TraceEvent& event, const PlayReport& report) {
  Json json{{"frame", event.frame}, {"songTime", number(event.song_time)}, {"topic", event.topic}};
  if (event.jump) json["jumpMs"] = to_ms(*event.jump);
  if (!event.note) return json;
  const Json note = judgement_json(record_of(report.song->chart.notes[*event.note],
                                             report.result.judgements[*event.note], report.rules()));
  for (const auto& [key, value] : note.items()) {
    const bool known = key == "beat" || key == "lane" ||
                       (key == "hold" ? event.topic == "hold.end" : event.topic != "note.spawn");
    if (known && !value.is_null()) json[key] = value;
  }
  return json;
}

Json finding_json(const Finding& finding) {
  const auto count = [](std::size_t value) { return value == 0 ? Json() : Json(value); };
  return {{"rule", or_null(finding.rule)},     {"severity", name_of(finding.severity, severity_names)},
          {"message", finding.message},        {"file", finding.place.file},
          {"line", count(finding.place.line)}, {"column", count(finding.place.column)},
          {"beat", number(finding.beat)},      {"lane", finding.lane ? Json(*finding.lane) : Json()},
          {"details", finding.details},        {"help", or_null(finding.help)},
          {"note", or_null(finding.note)}};
}

Json failure_object(const std::string& file, const Finding& failure) {
  return {{"file", file},
          {"error", place_text(failure.place) + ": " + failure.message +
                        (failure.help.empty() ? "" : "; " + failure.help)}};
}

Json distribution_json(const std::optional<Distribution>& values) {
  Json json;
  for (const auto& [key, member] : {std::pair("mean", &Distribution::mean),
                                    {"p5", &Distribution::p5},
                                    {"p50", &Distribution::p50},
                                    {"p95", &Distribution::p95}}) {
    json[key] = values ? number((*values).*member) : Json();
  }
  return json;
}

Json estimate_json(const Estimate& estimate, bool known) {
  return {{"calibrationSeconds", known ? Json(estimate.calibration) : Json()},
          {"hits", estimate.hits},
          {"uncertaintySeconds", known ? Json(estimate.uncertainty()) : Json()}};
}

Json layer_json(Layer layer) { return name_of(layer, layer_names); }

}  // namespace

std::string play_json(const PlayReport& report, bool with_notes) {
  Json json{{"file", report.file}};
  for (const Fact& fact : facts_of(report.result, report.rules())) {
    (fact.group.empty() ? json : json[std::string(fact.group)])[fact.name] = value_json(fact.value);
  }
  json["warnings"] = report.warnings;
  json["failedGates"] = report.failed_gates;
  std::string text = dump(json);
  const std::vector<Note>& notes = report.song->chart.notes;
  if (with_notes) {
    append_list(text, "judgements", notes.size(), [&](std::size_t id) {
      return judgement_json(record_of(notes[id], report.result.judgements[id], report.rules()));
    });
  }
  if (!report.trace.empty()) {
    append_list(text, "trace", report.trace.size(),
                [&](std::size_t i) { return event_json(report.trace[i], report); });
  }
  return text + '\n';
}

std::string chart_report_json(const ChartReport& report) {
  constexpr std::array<std::string_view, 4> audio_names{"measured", "unreadable", "skipped", "no-track"};
  Json json = report.refusal ? failure_object(report.file, *report.refusal) : Json{{"file", report.file}};
  if (report.difficulty_number > 0)
    json["difficulty"] = {{"number", report.difficulty_number}, {"name", report.difficulty}};
  if (report.refusal) return line(json);
  json["findings"] = list(report.findings, finding_json);
  json["pool"] = {{"tapDemand", report.bound ? Json(report.bound->demand.taps) : Json()},
                  {"holdDemand", report.bound ? Json(report.bound->demand.holds) : Json()}};
  json["audio"] = name_of(report.audio, audio_names);
  return line(json);
}

std::string tempo_json(const std::string& file, const TrackFacts& facts, const TempoVerdict& verdict) {
  Json json{{"file", file},
            {"bpm", facts.grid ? Json(facts.grid->bpm) : Json()},
            {"offsetSeconds", facts.grid ? Json(facts.grid->offset) : Json()},
            {"steady", verdict.steady},
            {"maxDriftMs", verdict.worst ? Json(to_ms(std::abs(verdict.worst->drift))) : Json()},
            {"maxDriftAtSeconds", verdict.worst ? Json(verdict.worst->time) : Json()},
            {"durationSeconds", facts.duration},
            {"holds", verdict.asked_bpm ? Json(verdict.holds()) : Json()},
            {"fault", Json()}};
  if (verdict.fault) {
    json["fault"] = {{"kind", name_of(verdict.fault->kind, tempo_fault_names)},
                     {"fromSeconds", facts.grid ? Json(verdict.fault->from) : Json()},
                     {"losesWindowAtSeconds", number(verdict.loses_window)}};
  }
  return line(json);
}

std::string test_json(const TestReport& report) {
  constexpr std::array<std::string_view, 3> change_names{"", "created", "updated"};
  return line({{"file", report.file},
               {"passed", report.passed()},
               {"findings", list(report.findings, finding_json)},
               {"golden", or_null(name_of(report.change, change_names))},
               {"changes", report.changes},
               {"comparedWithGame", report.against_game},
               {"layer", report.differs ? layer_json(*report.differs) : Json()},
               {"layersLeftOut", list(report.left_out, layer_json)}});
}

std::string mutation_json(const MutationReport& report) {
  const auto change_json = [](const MutationReport::Change& each) {
    return Json{{"key", each.key}, {"change", each.change}};
  };
  return line({{"mutants", report.tried},
               {"survivors", list(report.survivors, change_json)},
               {"notTried", report.untried}});
}

std::string calibration_json(const CalibrationReport& report) {
  Json json = estimate_json(report.all, report.enough);
  json["warnings"] = report.warnings;
  json["logs"] = list(report.logs, [](const LogEstimate& log) {
    Json each{{"file", log.file}};
    each.update(estimate_json(log, log.hits > 0));
    each.update({{"playedWithSeconds", number(log.played_with)}, {"fps", number(log.fps)}});
    return each;
  });
  return line(json);
}

std::string rules_json(const GameFile& game) {
  const auto setting_json = [&game](const SettingRow& row) {
    const Json values = list(row.values, [](const Assignment& each) { return value_json(each.value); });
    return Json{
        {"key", row.key},
        {"value", row.setting->key.find("[]") != std::string_view::npos ? values : values[0]},
        {"source", row.given == row.values.size() ? "set" : name_of(row.setting->origin, origin_names)},
        {"file", row.given > 0 ? Json(game.source.name) : Json()}};
  };
  const auto stage_json = [](const Stage& stage) {
    return Json{{"id", stage.id},
                {"bpm", number(stage.grid.bpm)},
                {"offsetSeconds", number(stage.grid.offset)},
                {"track", or_null(stage.track)},
                {"beats", number(stage.length())}};
  };
  return line({{"file", or_null(game.source.name)},
               {"settings", list(setting_rows(game), setting_json)},
               {"stages", list(game.stages, stage_json)}});
}

std::string rule_json(const RulePage& rule) {
  return line({{"rule", rule.name},
               {"severity", name_of(rule.severity, severity_names)},
               {"summary", rule.summary},
               {"why", rule.why},
               {"mend", rule.mend}});
}

std::string simulation_json(const SimulationReport& report) {
  std::string text;
  for (const RateSummary& rate : report.rates) {
    Json sections = Json::array();
    for (std::size_t i = 0; i < rate.parts.size(); ++i) {
      sections.push_back({{"name", report.parts[i].name},
                          {"accuracy", number(rate.parts[i].accuracy())},
                          {"meanOffsetMs", number(rate.parts[i].mean_offset(), to_ms(1))}});
    }
    text += line({{"fps", number(rate.fps)},
                  {"plays", rate.plays},
                  {"accuracy", distribution_json(rate.accuracy)},
                  {"score", distribution_json(rate.score)},
                  {"meanOffsetMs", distribution_json(rate.mean_offset_ms)},
                  {"wonShare", number(rate.won_share)},
                  {"starvedShare", number(rate.starved_share)},
                  {"sections", sections}});
  }
  return text;
}

std::string failure_json(const std::string& file, const Finding& failure) {
  return line(failure_object(file, failure));
}

}  // namespace sengoku
