#include "sengoku/report/json/simulation.hpp"

#include <algorithm>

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

Json rate_json(const SimulationReport& report, const RateSummary& rate) {
  const auto section_json = [&](const PartScore& part) {
    const auto place = static_cast<std::size_t>(&part - rate.parts.data());
    return Json::object({{"name", report.parts[place].name},
                         {"accuracy", part.accuracy()},
                         {"meanOffsetMs", in_ms(part.mean_offset())},
                         {"hardest", std::ranges::count(rate.hardest, place) > 0}});
  };
  return Json::object(
      {{"file", report.file},
       {"difficulty", or_null(report.difficulty)},
       {"difficultyNumber", report.difficulty_number == 0 ? Json() : Json(report.difficulty_number)},
       {"stage", or_null(report.song->stage.id)},
       {"notes", report.song->notes.size()},
       {"fps", rate.fps},
       {"plays", rate.plays},
       {"accuracy", distribution_json(rate.accuracy)},
       {"score", distribution_json(rate.score)},
       {"meanOffsetMs", distribution_json(rate.mean_offset_ms)},
       {"wonShare", rate.won_share},
       {"lostShare", rate.lost_share},
       {"undecidedShare", rate.undecided_share},
       {"decidedAtSeconds", distribution_json(rate.decided_at)},
       {"playerHealth", distribution_json(rate.player_health)},
       {"rivalHealth", distribution_json(rate.rival_health)},
       {"starvedShare", rate.starved_share},
       {"sections", Json::list(rate.parts, section_json)}});
}

}  // namespace

std::string simulation_json(const SimulationReport& report) {
  std::string text;
  for (std::size_t i = 0; i < report.rates.size(); ++i) {
    Json json = rate_json(report, report.rates[i]);
    if (!report.before.empty()) json.add("before", rate_json(report, report.before[i]));
    text += json.line();
  }
  return text;
}

}  // namespace sengoku
