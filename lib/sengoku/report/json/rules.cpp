#include "sengoku/report/json/rules.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/report/json/value.hpp"
#include "sengoku/report/rules_text.hpp"

namespace sengoku {

std::string rules_json(const GameFile& game) {
  const auto setting_json = [&game](const SettingRow& row) {
    const bool is_list = row.setting->key.find("[]") != std::string_view::npos;
    return Json::object(
        {{"key", row.key},
         {"value",
          is_list ? Json::list(row.values, std::mem_fn(&Assignment::value)) : Json(row.values[0].value)},
         {"source", name_of(row.source, origin_names)},
         {"file", row.given > 0 || row.source == Origin::measured ? Json(game.source.name) : Json()}});
  };
  const auto stage_json = [](const Stage& stage) {
    return Json::object({{"id", stage.id},
                         {"bpm", stage.grid.bpm},
                         {"offsetSeconds", stage.grid.offset},
                         {"track", or_null(stage.track)},
                         {"beats", stage.length()}});
  };
  return Json::object({{"file", or_null(game.source.name)},
                       {"settings", Json::list(setting_rows(game), setting_json)},
                       {"stages", Json::list(game.stages, stage_json)}})
      .line();
}

}  // namespace sengoku
