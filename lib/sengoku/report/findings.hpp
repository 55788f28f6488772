// A finding as compilers print one, and as a GitHub annotation.
#pragma once

#include <string>

#include "sengoku/base/finding.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// "file:line:column", as far as they are known.
std::string place_text(const Place& place);

/// With its source line, details, help and note.
std::string finding_text(const Finding& finding, Style style = {});

std::string github_annotation(const Finding& finding);

/// Text to print beside annotations, with anything that GitHub would take for a command broken up.
std::string inert_in_github_log(std::string text);

}  // namespace sengoku
