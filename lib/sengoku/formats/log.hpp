// `NAME.replay.json` and `NAME.replay.csv`.
#pragma once

#include <string>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/log.hpp"

namespace sengoku {

bool is_csv_file(std::string_view name);

/// The readers leave the inputs in file order, and lanes that are given as keys for `settle_inputs`.
Log parse_json_log(const Source& source);
Log parse_csv_log(const Source& source);

/// Once the log's game and chart are known: turns keys into lanes and sorts the inputs. Throws `Error` for a
/// log that cannot be meant, such as one in milliseconds.
void settle_inputs(Log& log, const Source& source, const Rules& rules, std::span<const TimedNote> notes);

Error input_past_the_limit(const Source& source, std::size_t position, Seconds time);

/// Every number reads back as the same double. `observed` and `settings` are the game's to write, not ours.
std::string log_json(const Log& log, std::string_view title = {}, std::string_view schema = {});

}  // namespace sengoku
