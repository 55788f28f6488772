#pragma once

#include "sengoku/report/html/markup.hpp"

namespace sengoku::html {

/// Light and dark, from a phone's width up.
Html style_sheet();

}  // namespace sengoku::html
