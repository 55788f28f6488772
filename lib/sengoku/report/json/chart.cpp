#include "sengoku/report/json/chart.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json note_of(const Note& note) {
  return Json::object({{"beat", note.beat}, {"lane", note.lane}, {"length", note.length}});
}

Json fix_json(const Fix& fix) {
  const auto change = [](const Mend& mend) {
    return Json::object({{"rule", mend.check},
                         {"line", mend.place.line == 0 ? Json() : Json(mend.place.line)},
                         {"was", note_of(mend.was)},
                         {"now", mend.now ? note_of(*mend.now) : Json()}});
  };
  return Json::object(
      {{"written", fix.made}, {"changes", Json::list(fix.mends, change)}, {"diff", or_null(fix.diff)}});
}

Json waivers_json(const ChartReport& report) {
  const std::vector<Waiver>& waivers = report.song->chart.allow;
  return Json::list(waivers, [&](const Waiver& waiver) {
    return Json::object({{"rule", waiver.check},
                         {"from", waiver.from},
                         {"to", waiver.to},
                         {"lane", waiver.lane},
                         {"hides", report.hidden[&waiver - waivers.data()]}});
  });
}

Json report_json(const ChartReport& report) {
  constexpr std::array<std::string_view, 4> audio_names{"measured", "unreadable", "skipped", "no-track"};
  Json json =
      report.refusal ? failure_json(report.file, *report.refusal) : Json::object({{"file", report.file}});
  if (report.difficulty_number > 0)
    json.add("difficulty", Json::object({{"number", report.difficulty_number}, {"name", report.difficulty}}));
  if (report.refusal) return json;
  const Stage& stage = report.song->stage;
  json.add("findings", Json::list(report.findings, [&](const Finding& finding) {
             const Section* section = finding.beat ? stage.phase_at(*finding.beat) : nullptr;
             return finding_json(finding).add("section", section != nullptr ? Json(section->name) : Json());
           }));
  json.add("pool", Json::object({{"tapDemand", report.bound ? Json(report.bound->demand.taps) : Json()},
                                 {"holdDemand", report.bound ? Json(report.bound->demand.holds) : Json()}}));
  json.add("audio", name_of(report.audio, audio_names));
  if (report.music)
    json.add("notesMeasured", report.music->measured)
        .add("musicFit", name_of(report.music->fit, music_fit_names));
  json.add("stage", or_null(stage.id)).add("autoplayedBy", report.game_played ? "game" : "model");
  json.add("game", or_null(report.game->source.name)).add("rulesOff", Json::list(checks_off(*report.game)));
  json.add("waivers", waivers_json(report));
  if (report.fix) json.add("fix", fix_json(*report.fix));
  return json;
}

}  // namespace

std::string chart_report_json(const ChartReport& report, const ChartReport* before) {
  Json json = report_json(report);
  if (before != nullptr) json.add("before", report_json(*before));
  return json.line();
}

std::string check_json(const CheckPage& check) {
  return Json::object({{"rule", check.name},
                       {"severity", name_of(check.severity, severity_names)},
                       {"summary", check.summary},
                       {"why", check.why},
                       {"mend", check.mend}})
      .line();
}

}  // namespace sengoku
