// An editor's labels as a stage's sections.
#pragma once

#include <span>
#include <string>

#include "sengoku/formats/editor.hpp"
#include "sengoku/game/stage.hpp"

namespace sengoku {

/// Gives the stage a section from each label to the next. The labels are first moved by `shift`. The last
/// section runs to the end of the bar that holds `last_note`, and one called "intro" fills any gap after beat
/// 0.
void add_sections(Stage& stage, std::span<const Label> labels, Beats shift, Beats last_note);

/// An entry for the `stages` of a game file.
std::string stage_json(const Stage& stage);

}  // namespace sengoku
