#include "sengoku/plays/gates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// Weights such as 0.7 are not exact, and a play that is on a gate passes it.
constexpr double rounding = 1e-12;

// Each of these says why a figure fails, or nothing.

std::string accuracy_below(double least, std::optional<double> accuracy) {
  if (!accuracy) return "no note was judged";
  return *accuracy < least - rounding ? fmt::format("accuracy is {:.6g}", *accuracy) : "";
}

std::string offset_beyond(double most_ms, std::optional<Seconds> mean) {
  if (!mean) return "no note was hit";
  return exceeds(std::abs(*mean), from_ms(std::abs(most_ms)))
             ? fmt::format("the mean offset is {:+.3f} ms", to_ms(*mean))
             : "";
}

std::string starvation(const HighwayReport& pool) {
  if (!pool.ever_starved()) return {};
  return pool.starved_notes > 0 ? counted(pool.starved_notes, "note") + " starved"
                                : "the game says that its pool starved";
}

/// Nobody drops a hold who never presses a key.
std::string emptiness(const Result& result, std::span<const Input> inputs) {
  if (result.judgements.empty()) return "the chart has no notes, so nothing was checked";
  if (std::ranges::count(inputs, Action::press, &Input::action) == 0)
    return "the log has no presses, so nothing was checked";
  return result.duel.judged() == 0 ? "no note was judged" : "";
}

}  // namespace

std::vector<std::string> Gates::failed_by(const Result& result, std::span<const Input> inputs,
                                          std::span<const Contradiction> contradicted) const {
  std::vector<std::string> failures;
  if (!any()) return failures;
  const std::string empty = emptiness(result, inputs);
  const auto gate = [&](std::string_view flag, std::optional<double> limit, std::string_view key,
                        std::string why) {
    if (const auto found = std::ranges::find(contradicted, key, &Contradiction::key);
        found != contradicted.end())
      why = fmt::format("the log's own observed contradicts the model, with {} {} and not {}", key,
                        found->theirs, found->ours);
    if (why.empty()) why = empty;
    if (!why.empty())
      failures.push_back(fmt::format("{}{}: {}", flag, limit ? " " + number_text(*limit) : "", why));
  };
  const DuelState& duel = result.duel;
  if (min_accuracy)
    gate("--min-accuracy", min_accuracy, "accuracy", accuracy_below(*min_accuracy, duel.accuracy));
  if (min_score)
    gate("--min-score", min_score, "score",
         duel.score < *min_score ? "the score is " + number_text(duel.score) : "");
  if (max_mean_offset_ms)
    gate("--max-mean-offset-ms", max_mean_offset_ms, "meanOffsetMs",
         offset_beyond(*max_mean_offset_ms, duel.mean_offset()));
  if (max_dropped_holds) {
    gate("--max-dropped-holds", max_dropped_holds, "holds.dropped",
         static_cast<double>(duel.holds_dropped) > *max_dropped_holds
             ? counted(duel.holds_dropped, "hold was", "holds were") + " dropped"
             : "");
  }
  if (no_starvation) gate("--no-starvation", {}, "pool.starved", starvation(result.pool));
  if (!partial && !duel.over && result.unjudged() > 0)
    failures.push_back(counted(result.unjudged(), "note is", "notes are") +
                       " unjudged; --partial allows that");
  return failures;
}

}  // namespace sengoku
