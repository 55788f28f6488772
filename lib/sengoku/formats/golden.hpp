// `NAME.expected.json`.
#pragma once

#include <string>

#include "sengoku/regress/golden.hpp"

namespace sengoku {

/// The settings only explain a failure, and take longer to read than a short play's result.
enum class GoldenPart { all, without_settings };
Golden parse_golden(const Source& source, GoldenPart part = GoldenPart::all);

/// Only the options that it remembers, which are needed before the play. Its chart is relative to the golden.
PlayOptions parse_golden_options(const Source& source);

/// Those that can still be made out in a golden that cannot be read.
PlayOptions salvage_golden_options(const Source& source);

/// The settings that a golden records. The same for all of a game's goldens, so worth keeping.
std::string golden_settings_json(const Settings& settings);

/// One note a line, with offsets to the microsecond. The same result always gives the same bytes.
std::string golden_json(const Song& song, const Rules& rules, const Result& result,
                        const PlayOptions& options, std::string_view settings_json);

/// The same for what the game itself decided, whichever interpreter ran it.
std::string game_golden_json(const Song& song, const Record& record, const GameClock& clock,
                             const PlayOptions& options);

}  // namespace sengoku
