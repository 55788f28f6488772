#include "sengoku/plays/gates.hpp"

#include <fmt/core.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// Weights such as 0.7 are not exact, and a play that is on a gate passes it.
constexpr double rounding = 1e-12;

}  // namespace

std::vector<std::string> Gates::failed_by(const Result& result, const Rules& rules) const {
  std::vector<std::string> failures;
  const auto fail = [&](std::string_view gate, double limit, std::string_view why) {
    failures.push_back(fmt::format("{} {}: {}", gate, number_text(limit), why));
  };
  const DuelState& duel = result.duel;
  if (const auto accuracy = duel.accuracy(rules);
      min_accuracy && (!accuracy || *accuracy < *min_accuracy - rounding)) {
    fail("--min-accuracy", *min_accuracy,
         accuracy ? fmt::format("accuracy is {:.6g}", *accuracy) : "no note was judged");
  }
  if (min_score && duel.score < *min_score)
    fail("--min-score", *min_score, "the score is " + number_text(duel.score));
  if (const auto mean = duel.mean_offset();
      max_mean_offset_ms && (!mean || exceeds(std::abs(*mean), from_ms(std::abs(*max_mean_offset_ms))))) {
    fail("--max-mean-offset-ms", *max_mean_offset_ms,
         mean ? fmt::format("the mean offset is {:+.3f} ms", to_ms(*mean)) : "no note was hit");
  }
  if (max_dropped_holds && static_cast<double>(duel.holds_dropped) > *max_dropped_holds) {
    fail("--max-dropped-holds", *max_dropped_holds,
         counted(duel.holds_dropped, "hold was", "holds were") + " dropped");
  }
  if (no_starvation && result.pool.ever_starved()) {
    failures.push_back("--no-starvation: " + counted(result.pool.starved_notes, "note") + " starved");
  }
  if (any() && !partial && result.unjudged() > 0) {
    failures.push_back(counted(result.unjudged(), "note is", "notes are") +
                       " unjudged; --partial allows that");
  }
  return failures;
}

}  // namespace sengoku
