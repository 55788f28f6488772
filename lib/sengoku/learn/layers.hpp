// Measuring the clock, the judgements and the pool from plays that the game has judged.
#pragma once

#include "sengoku/learn/fit.hpp"

namespace sengoku {

using Trials = std::vector<const Trial*>;

/// The model as far as it has been fitted, and what may be said of it.
struct Knowledge {
  Settings settings;
  Conclusions conclusions;
  bool thorough = false;    ///< The plays were made to order, and not merely recorded.
  Seconds blur = 0;         ///< How far to distrust an edge, in a game that the model does not quite fit.
  bool clock_fits = false;  ///< So the model can judge on its own clock.

  std::vector<Exhibit> exhibits(const Trials& trials) const {
    return exhibits_of(trials, settings.rules, !clock_fits);
  }
};

/// A first fit of the presses' or the holds' settings alone, on plays that show nothing else.
void rough_in_presses(const Trials& trials, Knowledge& known);
void rough_in_holds(const Trials& trials, Knowledge& known);

/// The count-in comes out in seconds.
void measure_clock(const Trials& trials, Knowledge& known);

/// `probes` each show one thing, and outweigh the `trials`, in which a quirk of the game's may mislead.
/// `orders` are `order_probes`.
void measure_judgements(const Trials& trials, const Trials& probes, const Trials& orders, Knowledge& known);

void measure_pool(const Trials& trials, Knowledge& known);

/// The play that would pin down a setting.
std::string_view play_to_settle(const Setting& which);

}  // namespace sengoku
