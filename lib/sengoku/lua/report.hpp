// Reads what the sandbox's report holds. None of this runs a project's code: metatables are ignored.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/lua/members.hpp"
#include "sengoku/lua/state.hpp"

namespace sengoku {

/// The report's fault, at the project's own file and line. `when` is its first detail.
Finding fault_of(const State& state, const std::string& when);

/// The report's `value` as JSON, with each table of a list on a line of its own. Tables keep
/// only `kept[N]` of their keys at the Nth level of tables that are not lists, or all where `kept` has run
/// out. Throws `Error`, without a place, for what JSON cannot hold.
std::string value_json(const State& state, std::span<const Names> kept);

}  // namespace sengoku
