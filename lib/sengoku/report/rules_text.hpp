// The settings in force, and the validation rules' pages.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/checks/check_page.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// A setting with all of its values.
struct SettingRow {
  const Setting* setting = nullptr;
  std::string key;
  Origin source = Origin::assumed;
  std::vector<Assignment> values;
  std::size_t given = 0;  ///< How many of them the game file sets.
};

std::vector<SettingRow> setting_rows(const Game& game);

std::string rules_text(const GameFile& game, Style style);

std::string check_page_text(const CheckPage& rule, Style style);
std::string check_list_text(std::span<const CheckPage> rules, Style style);

}  // namespace sengoku
