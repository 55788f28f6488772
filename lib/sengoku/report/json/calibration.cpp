#include "sengoku/report/json/calibration.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json with_estimate(Json json, const Estimate& estimate, bool known) {
  json.add("calibrationSeconds", known ? Json(estimate.calibration) : Json()).add("hits", estimate.hits);
  return json.add("uncertaintySeconds", known ? Json(estimate.uncertainty()) : Json());
}

Json log_estimate_json(const LogEstimate& log) {
  return with_estimate(Json::object({{"file", log.file}}), log, log.hits > 0)
      .add("playedWithSeconds", log.played_with)
      .add("fps", log.fps);
}

}  // namespace

std::string calibration_json(const CalibrationReport& report) {
  Json json = with_estimate(Json::object(), report.all, report.enough);
  return json.add("warnings", Json::list(report.warnings))
      .add("logs", Json::list(report.logs, log_estimate_json))
      .line();
}

}  // namespace sengoku
