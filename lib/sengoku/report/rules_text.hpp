// The settings in force, and the validation rules' pages.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/core/game.hpp"
#include "sengoku/core/rule.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// A setting with all of its values.
struct SettingRow {
  const Setting* setting = nullptr;
  std::string key;
  std::vector<Assignment> values;
  std::size_t given = 0;  ///< How many of them the game file sets.
};

std::vector<SettingRow> setting_rows(const Game& game);

std::string rules_text(const GameFile& game, Style style);

std::string rule_page_text(const RulePage& rule, Style style);
std::string rule_list_text(std::span<const RulePage> rules, Style style);

}  // namespace sengoku
