// What a play comes to.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

enum class HoldResult : std::uint8_t { completed, dropped, none };
inline constexpr std::array<std::string_view, 2> hold_names{"completed", "dropped"};

/// What became of one note.
struct Judgement {
  static constexpr std::int8_t unjudged = -1;
  static constexpr std::int8_t miss = -2;

  Seconds offset = 0;             ///< Of a hit; positive is late.
  std::uint32_t input = 0;        ///< The press that made a hit, counted in time order.
  std::int8_t window = unjudged;  ///< An index into `Rules::windows`, or one of the two values above.
  HoldResult hold = HoldResult::none;

  bool hit() const { return window >= 0; }
  bool judged() const { return window != unjudged; }

  /// The window's name or MISS; empty if unjudged.
  std::string_view name(const Rules& rules) const {
    return hit() ? std::string_view(rules.windows[window].name) : judged() ? miss_name : std::string_view();
  }
};

/// The mean and spread of values that come one at a time.
class Tally {
public:
  void add(double value) {
    // Summing distances from the first value keeps the variance of near-equal values exact.
    if (count_++ == 0) first_ = value;
    sum_ += value - first_;
    squares_ += (value - first_) * (value - first_);
  }

  std::size_t count() const { return count_; }
  std::optional<double> mean() const;
  std::optional<double> deviation() const;  ///< Over n, not n - 1.

private:
  std::size_t count_ = 0;
  double first_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

enum class Outcome { undecided, won, lost };
inline constexpr std::array<std::string_view, 3> outcome_names{"undecided", "won", "lost"};

/// The game's `ST.state`: the live numbers of a duel.
struct DuelState {
  double score = 0;
  int combo = 0;
  int max_combo = 0;
  double player_health = 0;
  double rival_health = 0;
  Outcome outcome = Outcome::undecided;
  bool over = false;  ///< By a knock-out or because time is up. Nothing is judged after that frame.
  std::optional<Seconds> decided_at;  ///< The song time of the frame that settled the outcome.
  std::optional<double> accuracy;     ///< Empty until a note is judged.
  std::vector<std::size_t> hits;      ///< For each window.
  std::size_t misses = 0;
  std::size_t holds_completed = 0;
  std::size_t holds_dropped = 0;
  Tally offsets;

  std::size_t judged() const { return offsets.count() + misses; }
  std::optional<Seconds> mean_offset() const { return offsets.mean(); }
};

/// One value for each of the eight pools.
template <class T>
struct PerPool {
  PerLane<T> taps{};
  PerLane<T> holds{};

  const PerLane<T>& of(bool hold) const { return hold ? holds : taps; }
  T& at(Lane lane, bool hold) { return (hold ? holds : taps)[lane - 1]; }
  const T& at(Lane lane, bool hold) const { return of(hold)[lane - 1]; }
};

/// The game's `highway.report()`.
struct HighwayReport {
  std::size_t in_flight = 0;  ///< Notes that have a body now.
  double pressure = 0;        ///< The share of its bodies that the fullest pool has out now.
  std::size_t hits = 0;
  std::size_t misses = 0;
  std::size_t starved_notes = 0;
  std::size_t never_shown = 0;
  PerPool<int> wanted;  ///< Now, by notes with a body and without.
  PerPool<int> demand;  ///< The most ever wanted.

  bool reported_starved = false;  ///< By the game, which does not say which notes.

  bool ever_starved() const { return starved_notes > 0 || reported_starved; }
};

/// The song time for which a note wanted a body and had none.
struct Starvation {
  NoteId note = 0;
  Seconds from = 0;
  Seconds until = never;
};

struct Result {
  DuelState duel;
  std::vector<Judgement> judgements;  ///< In chart order.
  std::size_t stray_presses = 0;
  std::size_t lost_presses = 0;
  std::size_t frames = 0;
  std::size_t snaps = 0;
  HighwayReport pool;
  std::vector<Starvation> starvations;

  std::size_t unjudged() const { return judgements.size() - duel.judged(); }
};

}  // namespace sengoku
