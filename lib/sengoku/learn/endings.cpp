#include "sengoku/learn/endings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "sengoku/learn/probes.hpp"

namespace sengoku {
namespace {

constexpr int miss = -1;
constexpr int most_hits = 900;
constexpr int most_misses = 120;
/// Past 255, 500, 999 and 1,024, where a counter might stop.
constexpr int longest = 1100;
constexpr Seconds note_gap = 0.066;
constexpr Seconds overtime = 8;

/// So many notes in a row, each hit in that window, or missed.
struct Run {
  int count = 0;
  int window = 0;
};

class Endings {
public:
  Endings(const Venue& venue, const Rules& rules, const RunTrials& run)
      : venue_(venue), rules_(rules), run_(run) {}

  /// Writes the runs, and returns when they have been judged. The rest of a long stage is left idle.
  Seconds write(Script& script, Seconds time, const std::vector<Run>& runs) const {
    script.step = rules_.input_time == InputTime::previous_frame ? note_gap / 2 : note_gap;
    Lane lane = 0;
    for (const Run& each : runs) {
      for (int i = 0; i < each.count && time < venue_.end() - 3; ++i, time += note_gap) {
        const Seconds due = script.note(time, lane = lane % lane_count + 1).time;
        if (each.window != miss) script.tap(due + aim(each.window), lane);
      }
      if (each.count > 0) time += 0.6;
    }
    return time;
  }

  Trial play(const std::string& name, const std::string& title, const std::vector<Run>& runs,
             bool to_the_end) const {
    Script script(venue_, 0);
    const Seconds end = write(script, venue_.start(), runs);
    script.stop(to_the_end ? venue_.end() + overtime : end);
    return script.trial(name, title);
  }

  std::vector<Trial> all(bool close_calls) {
    Exploration hits = explored("won", most_hits, [](int count) { return std::vector<Run>{{count}}; });
    Exploration misses = explored("lost", most_misses, [](int count) {
      return std::vector<Run>{{count, miss}};
    });
    if (close_calls)
      add_close_calls(first_to_empty(hits, "duel.rivalHealth"), first_to_empty(misses, "duel.playerHealth"));
    run_(plays_);
    return std::move(plays_);
  }

private:
  void add_close_calls(int to_win, int to_lose) {
    const int bruises = std::max(1, to_lose / 3);
    explored("bruised", to_win, [=](int count) { return std::vector<Run>{{count}, {bruises, miss}}; });
    explored("ahead", to_lose, [=](int count) { return std::vector<Run>{{to_win * 3 / 4}, {count, miss}}; });
    explored("beaten", to_lose, [=](int count) { return std::vector<Run>{{to_win}, {count, miss}}; });
    add_ties(to_win, to_lose);
    // A whole chart, for a game that counts in shares of one.
    const bool padded = std::exchange(venue_.padded, false);
    explored("share", 38, [](int count) { return std::vector<Run>{{count}, {40 - count, miss}}; });
    venue_.padded = padded;
    for (const Lane hit : {1, lane_count}) plays_.push_back(double_knock_out(to_win, to_lose, hit));
  }

  int widest() const { return static_cast<int>(rules_.windows.size()) - 1; }

  /// The middle of a window's band, on the late side.
  Seconds aim(int window) const {
    const Seconds frame = rules_.input_time == InputTime::previous_frame ? note_gap / 2 : 0;
    return frame + (window == 0 ? 0
                                : (rules_.windows[window - 1].seconds +
                                   std::min(rules_.windows[window].seconds, rules_.miss_after - frame)) /
                                      2);
  }

  /// Keeps a play on each side of each count at which the duel ends another way.
  Exploration explored(const std::string& name, int most, const std::function<std::vector<Run>(int)>& runs) {
    const auto to_the_end = [=, this](Script& script, Seconds at, double count) {
      write(script, at, runs(static_cast<int>(count)));
      return venue_.end() + overtime;
    };
    Exploration found{{name,
                       "a duel that one note more would end another way",
                       {0, std::max(most + 2.0, 3.0)},
                       to_the_end,
                       Family::Watch::ending,
                       true,
                       true},
                      &venue_};
    explore({&found, 1}, run_);
    std::ranges::move(found.sweeps(venue_), std::back_inserter(plays_));
    return found;
  }

  /// How many notes it takes to empty a health; a fair number if none does.
  static int first_to_empty(const Exploration& found, std::string_view health) {
    double least = never;
    for (std::size_t i = 0; i < found.trials.size(); ++i) {
      if (found.trials[i].number(health).value_or(1) <= 0) least = std::min(least, found.quantities[i]);
    }
    return static_cast<int>(least == never ? found.family.range.until / 6 : least);
  }

  /// Equal healths, and equal shares of health, when time is up.
  void add_ties(int to_win, int to_lose) {
    Trial blank = blank_probe(venue_);
    run_({&blank, 1});
    const std::optional<double> player = blank.number("duel.playerHealth");
    const std::optional<double> rival = blank.number("duel.rivalHealth");
    if (!player || !rival) return;
    add_tie("tie", 1, to_win, to_lose);
    add_tie("tie-in-shares", *rival / *player, to_win, to_lose);
  }

  /// Looks for a play that leaves the rival `scale` times the player's health: the most hits that leave it at
  /// least that, and then a few weaker ones in place of the last.
  void add_tie(const std::string& name, double scale, int to_win, int to_lose) {
    const auto lead = [=](const Trial& trial) {
      return trial.number("duel.rivalHealth").value_or(0) -
             scale * trial.number("duel.playerHealth").value_or(0);
    };
    const auto ran = [&](std::vector<Trial> trials) {
      run_(trials);
      return trials;
    };
    for (int misses = 1; misses < std::min(to_lose, 11); ++misses) {
      const auto attempt = [&](int best, int middling, int worst) {
        return play(name, "a duel that ends level",
                    {{worst, widest()}, {middling, widest() / 2}, {best}, {misses, miss}}, true);
      };
      int most = 0;
      for (int over = to_win + 2; over - most > 1;) {
        const int half = (most + over) / 2;
        (lead(ran({attempt(half, 0, 0)}).front()) >= 0 ? most : over) = half;
      }
      std::vector<Trial> tries;
      for (int fewer = 0; fewer <= std::min(most, 1); ++fewer) {
        for (int i = 0; i < 9; ++i) tries.push_back(attempt(most - fewer, i / 3, i % 3));
      }
      for (Trial& trial : ran(std::move(tries))) {
        if (std::abs(lead(trial)) < 1e-9 && trial.number("duel.playerHealth") > 0)
          return plays_.push_back(std::move(trial));
      }
    }
  }

  /// Both are one blow from the end, and one frame has a hit and three misses.
  Trial double_knock_out(int to_win, int to_lose, Lane hit) const {
    Script script(venue_, 0);
    // The families that counted the blows began with a hit, a second before their runs.
    script.tap(script.note(venue_.start(), lane_count).time, lane_count);
    const Seconds frame =
        script.note(write(script, venue_.start() + 1.5, {{to_win - 1}, {to_lose - 2, miss}}) + 1, hit).time;
    script.press(frame, hit);
    for (const Lane lane : lanes) {
      if (lane != hit) script.note(frame - rules_.miss_after - 0.01, lane);
    }
    script.stop(venue_.end() + overtime);
    return script.trial(fmt::format("double-knock-out-{}", hit), "both fall on one frame");
  }

  Venue venue_;
  const Rules& rules_;
  const RunTrials& run_;
  std::vector<Trial> plays_;
};

}  // namespace

std::vector<Trial> endings(const Venue& venue, const Rules& rules, const RunTrials& run, bool close_calls) {
  return Endings(venue, rules, run).all(close_calls);
}

Trial longest_combo(std::span<const Venue> venues, const Rules& rules, const RunTrials& run) {
  std::vector<Trial> tries;
  for (const Venue& venue : venues) {
    for (int window = 0; window < static_cast<int>(rules.windows.size()); ++window)
      tries.push_back(Endings(venue, rules, run)
                          .play("longest-combo", "the longest combo that the rival survives",
                                {{longest, window}, {1, miss}, {30}}, false));
  }
  run(tries);
  return std::move(*std::ranges::max_element(tries, {}, [](const Trial& trial) {
    return trial.number("maxCombo").value_or(static_cast<double>(trial.judged()));
  }));
}

std::vector<Trial> single_blows(const Venue& venue, const Rules& rules) {
  const RunTrials unused;
  const Endings writer(venue, rules, unused);
  std::vector<Trial> plays;
  for (int window = 0; window < static_cast<int>(rules.windows.size()); ++window) {
    Script script(venue, 0);
    // After misses, so that there is room to heal.
    script.stop(writer.write(script, venue.start(), {{2, miss}, {2 + window, window}}));
    plays.push_back(
        script.trial(fmt::format("blows-{}", window + 1), "two misses, and a few hits in one window"));
  }
  return plays;
}

}  // namespace sengoku
