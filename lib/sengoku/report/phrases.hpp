// Figures and facts in words, shared by the text reports and the pages. They return plain, unescaped text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/plays/play_report.hpp"

namespace sengoku {

/// "96.42%", or "-". Only all is "100.00%".
std::string percent(std::optional<double> share, int decimals = 2);

/// "+5.1 ms", or "-".
std::string signed_ms(std::optional<Seconds> offset);

/// "late", "early" or "on time"; "no hits".
std::string early_or_late(std::optional<Seconds> offset);

/// "2,345,000".
std::string grouped(double number);

/// "Okehazama, stage okehazama, 138 BPM, 812 notes".
std::string song_summary(const Song& song);

/// The game file's name, or that the defaults are in force.
std::string game_in_force(const GameFile& game);

/// Which of the model's figures rest on assumed settings, and which on measured ones.
std::string assumptions(const Game& game);

/// The same for one play; if the game decided it, which figures it left to the model.
std::string assumptions(const PlayReport& report);

/// "the game, through sengoku_driver.lua", or the model and why.
std::string decided_by(const PlayReport& report);

/// "100 -> 80", or "100" if they are the same.
std::string before_and_after(const std::string& before, const std::string& after);

std::string frame_source(const PlayReport& report);
std::string dropped_holds(const DuelState& duel);

/// "late, spread 27.3 ms".
std::string offset_summary(const DuelState& duel);

/// "player 60, rival 0".
std::string healths(const DuelState& duel);
std::string duel_summary(const DuelState& duel);

/// "4 notes found no body; 0 never shown".
std::string starved_notes(const HighwayReport& pool);

/// Where starvation began and for how long notes went unseen; empty if the pool never starved.
std::string starvation_summary(const PlayReport& report);

/// The file, and an editor's difficulty.
std::string chart_name(const ChartReport& report);
std::string audio_summary(const ChartReport& report);

/// "3 spare", or "4 short".
std::string spare_bodies(int wanted, int slots);

/// "60 fps", or "46.08 fps (game)".
std::string rate_name(double fps, const Game& game);

}  // namespace sengoku
