#include "sengoku/report/json/tempo.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {

std::string tempo_json(const std::string& file, const TrackFacts& facts, const TempoVerdict& verdict) {
  const Json fault = !verdict.fault
                         ? Json()
                         : Json::object({{"kind", name_of(verdict.fault->kind, tempo_fault_names)},
                                         {"fromSeconds", facts.grid ? Json(verdict.fault->from) : Json()},
                                         {"losesWindowAtSeconds", verdict.loses_window}});
  return Json::object({{"file", file},
                       {"bpm", facts.grid ? Json(facts.grid->bpm) : Json()},
                       {"offsetSeconds", facts.grid ? Json(facts.grid->offset) : Json()},
                       {"steady", verdict.steady},
                       {"maxDriftMs", verdict.worst ? Json(to_ms(std::abs(verdict.worst->drift))) : Json()},
                       {"maxDriftAtSeconds", verdict.worst ? Json(verdict.worst->time) : Json()},
                       {"durationSeconds", facts.duration},
                       {"holds", verdict.asked_bpm ? Json(verdict.holds()) : Json()},
                       {"fault", fault}})
      .line();
}

}  // namespace sengoku
