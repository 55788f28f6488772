// What `validate --fix` does to a chart's notes.
#pragma once

#include <string_view>
#include <vector>

#include "sengoku/checks/chart_report.hpp"

namespace sengoku {

/// Whether `mend` leaves no finding of this check.
bool is_mendable(std::string_view check);

/// The changes that rid a song of such findings, but for those that are waived or turned off, in file order.
/// A note is moved to a lane where it makes no new finding; failing that a hold is shortened or made a tap;
/// failing that a note is removed. Their places are left for the caller to fill in.
std::vector<Mend> mend(const Song& song, const Game& game);

}  // namespace sengoku
