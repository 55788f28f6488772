// Tables of a song's sections, which may be too many to list.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/song.hpp"
#include "sengoku/report/html/markup.hpp"
#include "sengoku/sim/part_score.hpp"

namespace sengoku::html {

/// The places of all the scores, or of the `most` least accurate, in the song's order.
std::vector<std::size_t> hardest(std::span<const PartScore> scores, std::size_t most);

/// Says that some were left out, if so.
Html hardest_remark(std::size_t shown, std::size_t all);

}  // namespace sengoku::html
