#include "sengoku/report/json/learn.hpp"

#include "sengoku/learn/layers.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json values_json(std::span<const Assignment> values) {
  Json json = Json::object();
  for (const Assignment& each : values) json.add(each.key(), each.value);
  return json;
}

Json stage_json(const Stage& stage) {
  return Json::object({{"id", stage.id}, {"measured", values_json(stage.measured)}});
}

Json unsettled_json(const Unsettled& each) {
  return Json::object(
      {{"key", each.key}, {"evidence", or_null(each.evidence)}, {"play", play_to_settle(*each.setting)}});
}

Json proof_json(const LayerProof& proof) {
  return Json::object({{"layer", name_of(proof.layer, layer_names)},
                       {"agrees", proof.agrees()},
                       {"plays", proof.compared},
                       {"differing", proof.differing},
                       {"difference", or_null(proof.finding.message)},
                       {"file", or_null(proof.saved)}});
}

}  // namespace

std::string learn_json(const LearnReport& report) {
  return Json::object({{"file", report.game_file},
                       {"plays", report.plays},
                       {"measured", values_json(report.lesson.measured)},
                       {"stages", Json::list(report.lesson.stages, stage_json)},
                       {"unsettled", Json::list(report.lesson.unsettled, unsettled_json)},
                       {"contradictions", Json::list(report.contradictions)},
                       {"oddities", Json::list(report.oddities)},
                       {"gameError", report.failure ? finding_json(*report.failure) : Json()},
                       {"layers", Json::list(report.proofs, proof_json)},
                       {"sweeps", report.sweeps},
                       {"sweepsWritten", report.sweeps_written},
                       {"scoring", or_null(report.scoring)}})
      .line();
}

}  // namespace sengoku
