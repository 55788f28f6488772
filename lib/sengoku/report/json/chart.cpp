#include "sengoku/report/json/chart.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {

std::string chart_report_json(const ChartReport& report) {
  constexpr std::array<std::string_view, 4> audio_names{"measured", "unreadable", "skipped", "no-track"};
  Json json =
      report.refusal ? failure_json(report.file, *report.refusal) : Json::object({{"file", report.file}});
  if (report.difficulty_number > 0)
    json.add("difficulty", Json::object({{"number", report.difficulty_number}, {"name", report.difficulty}}));
  if (report.refusal) return json.line();
  json.add("findings", Json::list(report.findings, finding_json));
  json.add("pool", Json::object({{"tapDemand", report.bound ? Json(report.bound->demand.taps) : Json()},
                                 {"holdDemand", report.bound ? Json(report.bound->demand.holds) : Json()}}));
  return json.add("audio", name_of(report.audio, audio_names)).line();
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
