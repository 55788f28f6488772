// Whether a chart's notes follow the sounds of a track.
#pragma once

#include <optional>
#include <span>

#include "sengoku/audio/onsets.hpp"
#include "sengoku/game/chart.hpp"

namespace sengoku::audio {

struct NoteFit {
  enum class Verdict {
    follows,
    shifted,  ///< The notes fit clearly better if moved by `best`.
    chance,   ///< They fit no better than unrelated notes would.
    unknown,  ///< The notes or the music are too sparse or too even to tell.
  };
  Verdict verdict = Verdict::unknown;
  /// How much later the notes would fit best, up to two bars either way. Empty if they plainly fit nowhere.
  std::optional<Beats> best;
};

/// `notes` are in chart order, and `grid` must be one that the music keeps to.
NoteFit fit_notes(const Features& features, Grid grid, std::span<const Note> notes);

}  // namespace sengoku::audio
