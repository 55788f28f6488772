#include "sengoku/report/json/test.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

Json layer_json(Layer layer) { return name_of(layer, layer_names); }

}  // namespace

std::string test_json(const TestReport& report) {
  constexpr std::array<std::string_view, 3> change_names{"", "created", "updated"};
  return Json::object({{"file", report.file},
                       {"passed", report.passed()},
                       {"findings", Json::list(report.findings, finding_json)},
                       {"golden", or_null(name_of(report.change, change_names))},
                       {"changes", Json::list(report.changes)},
                       {"comparedWithGame", report.against_game},
                       {"layer", report.differs ? layer_json(*report.differs) : Json()},
                       {"layersLeftOut", Json::list(report.left_out, layer_json)},
                       {"decidedBy", !report.of_a_log        ? Json()
                                     : report.ran_the_game() ? "game"
                                                             : "model"},
                       {"modelOnly", or_null(report.model_only)},
                       {"rememberedFlags", or_null(report.remembered)},
                       {"couldHold", Json::list(report.could_hold)}})
      .line();
}

std::string mutation_json(const MutationReport& report) {
  const auto change_json = [](const MutationReport::Change& each) {
    return Json::object({{"key", each.key}, {"change", each.change}});
  };
  return Json::object({{"mutants", report.tried},
                       {"survivors", Json::list(report.survivors, change_json)},
                       {"notTried", Json::list(report.untried)},
                       {"game", or_null(report.game)},
                       {"ranGame", false}})
      .line();
}

}  // namespace sengoku
