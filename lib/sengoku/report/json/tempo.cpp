#include "sengoku/report/json/tempo.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/checks/track_mend.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {

std::string tempo_json(const TrackFacts& facts, const TempoVerdict& verdict, const StageNames& names) {
  const Json fault = !verdict.fault
                         ? Json()
                         : Json::object({{"kind", name_of(verdict.fault->kind, tempo_fault_names)},
                                         {"fromSeconds", facts.grid ? Json(verdict.fault->from) : Json()},
                                         {"losesWindowAtSeconds", verdict.loses_window}});
  const auto stretch_json = [](Interval stretch) {
    return Json::object({{"fromSeconds", stretch.from}, {"untilSeconds", stretch.until}});
  };
  const Json stage = !verdict.stage ? Json()
                                    : Json::object({{"id", names.id},
                                                    {"bpm", verdict.stage->bpm},
                                                    {"offsetSeconds", verdict.stage->offset},
                                                    {"track", names.track}});
  const Json mend = !verdict.mend ? Json()
                                  : Json::object({{"speedRatio", verdict.mend->ratio},
                                                  {"trimSeconds", verdict.mend->trim},
                                                  {"command", retiming_command(*verdict.mend, facts.file)}});
  return Json::object({{"file", facts.file},
                       {"bpm", facts.grid ? Json(facts.grid->bpm) : Json()},
                       {"offsetSeconds", facts.grid ? Json(facts.grid->offset) : Json()},
                       {"steady", verdict.steady},
                       {"maxDriftMs", verdict.worst ? Json(to_ms(std::abs(verdict.worst->drift))) : Json()},
                       {"maxDriftAtSeconds", verdict.worst ? Json(verdict.worst->time) : Json()},
                       {"durationSeconds", facts.duration},
                       {"holds", verdict.asked_bpm ? Json(verdict.holds()) : Json()},
                       {"fault", fault},
                       {"measured", verdict.measured},
                       {"unproven", Json::list(verdict.unproven, stretch_json)},
                       {"clearKick", facts.grid ? Json(facts.clear_kick) : Json()},
                       {"untaggedMp3", facts.untagged_mp3},
                       {"stage", stage},
                       {"mend", mend}})
      .line();
}

}  // namespace sengoku
