// What a driver's function returned, read as the same values are read from our files.
#pragma once

#include <string>
#include <vector>

#include "sengoku/game/record.hpp"
#include "sengoku/game/stage.hpp"
#include "sengoku/lua/state.hpp"

namespace sengoku {

// Each throws `Error`, naming the key and the `subject`, for a value of the wrong shape.

std::vector<Stage> returned_stages(const State& state, const std::string& subject);
std::vector<Note> returned_notes(const State& state, const std::string& subject);
Record returned_record(const State& state, const std::string& subject);

}  // namespace sengoku
