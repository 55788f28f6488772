#include "sengoku/report/json/simulation.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json distribution_json(const std::optional<Distribution>& values) {
  Json json = Json::object();
  for (const auto& [key, member] : {std::pair("mean", &Distribution::mean),
                                    {"p5", &Distribution::p5},
                                    {"p50", &Distribution::p50},
                                    {"p95", &Distribution::p95}}) {
    json.add(key, values ? Json((*values).*member) : Json());
  }
  return json;
}

}  // namespace

std::string simulation_json(const SimulationReport& report) {
  std::string text;
  for (const RateSummary& rate : report.rates) {
    const auto section_json = [&](const PartScore& part) {
      return Json::object({{"name", report.parts[&part - rate.parts.data()].name},
                           {"accuracy", part.accuracy()},
                           {"meanOffsetMs", in_ms(part.mean_offset())}});
    };
    text += Json::object({{"fps", rate.fps},
                          {"plays", rate.plays},
                          {"accuracy", distribution_json(rate.accuracy)},
                          {"score", distribution_json(rate.score)},
                          {"meanOffsetMs", distribution_json(rate.mean_offset_ms)},
                          {"wonShare", rate.won_share},
                          {"starvedShare", rate.starved_share},
                          {"sections", Json::list(rate.parts, section_json)}})
                .line();
  }
  return text;
}

}  // namespace sengoku
