#include "sengoku/learn/formula.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr std::size_t plays_to_sift_by = 24;
constexpr int most_combo_step = 250;
constexpr int most_multiplier = 16;

/// What happened in a play that the formula counts.
struct Deeds {
  const Trial* trial = nullptr;
  DuelState duel;
  std::vector<std::pair<int, int>> hits;  ///< Each one's window, and the combo before it.
  double ticks = 0;
};

Deeds deeds_in(const Exhibit& exhibit, const Settings& settings) {
  Deeds deeds{.trial = &exhibit.trial()};
  Replay replay(settings, exhibit.trial().song.notes, exhibit.log());
  Play& play = replay.play();
  const auto note = [&](const Hit& hit) {
    const DuelState& state = play.score().state();
    if (state.offsets.count() > deeds.hits.size()) deeds.hits.emplace_back(hit.window, state.combo - 1);
  };
  play.bus().on<NoteHit>(note);
  play.bus().on<HoldBegin>(note);
  play.bus().on<HoldEnd>([&](const HoldEnd& end) { note(end.head); });
  play.bus().on<HoldTick>([&](const HoldTick&) { ++deeds.ticks; });
  deeds.duel = replay.run().duel;
  return deeds;
}

/// A figure, and how many times each unknown counts towards it.
struct Equation {
  std::vector<double> counts;
  double total = 0;
};

/// Least squares, by elimination. An unknown that never counts is `absent`; so are all, if any cannot be told
/// from the others or no equation is left over to check them by.
std::vector<double> best_fit(const std::vector<Equation>& equations, std::size_t unknowns) {
  std::vector<std::vector<double>> rows(unknowns, std::vector<double>(unknowns + 1));
  for (const auto& [counts, total] : equations) {
    for (std::size_t i = 0; i < unknowns; ++i) {
      for (std::size_t j = 0; j <= unknowns; ++j)
        rows[i][j] += counts[i] * (j < unknowns ? counts[j] : total);
    }
  }
  std::vector<double> values(unknowns, absent);
  std::vector<double> sizes;
  for (std::size_t i = 0; i < unknowns; ++i) sizes.push_back(rows[i][i]);
  if (equations.size() <=
      static_cast<std::size_t>(std::ranges::count_if(sizes, [](double size) { return size > 0; })))
    return values;
  for (std::size_t i = 0; i < unknowns; ++i) {
    if (sizes[i] == 0) continue;
    if (rows[i][i] < 1e-10 * sizes[i]) return values;
    for (std::size_t other = 0; other < unknowns; ++other) {
      const double share = other == i ? 0 : rows[other][i] / rows[i][i];
      for (std::size_t j = 0; j <= unknowns; ++j) rows[other][j] -= share * rows[i][j];
    }
  }
  for (std::size_t i = 0; i < unknowns; ++i) {
    const double value = rows[i][unknowns] / rows[i][i];
    const double slack = 1e-7 * std::max(1.0, std::abs(value));
    if (sizes[i] > 0) values[i] = simplest_between(value - slack, value + slack);
  }
  return values;
}

/// The unknowns that the equations fix, if they all hold exactly.
std::vector<Assignment> solve(const std::vector<Equation>& equations, std::vector<Assignment> unknowns) {
  const std::vector<double> values = best_fit(equations, unknowns.size());
  for (const auto& [counts, total] : equations) {
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) sum += counts[i] == 0 ? 0 : counts[i] * values[i];
    if (!(std::abs(sum - total) <= 1e-9 * std::max(1.0, std::abs(total)))) return {};
  }
  std::vector<Assignment> solved;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!present(values[i])) continue;
    if (!unknowns[i].setting->range.holds(values[i])) return {};
    solved.emplace_back(unknowns[i]).value = values[i];
  }
  return solved;
}

class Formula {
public:
  Formula(std::vector<Deeds> plays, const Settings& settings)
      : plays_(std::move(plays)), settings_(settings) {}

  std::vector<Assignment> accuracy() const {
    return solved("accuracy", plays_, {"rules.windows[].accuracy"}, [](const Deeds& play, double) {
      return play.duel.judged() == 0 ? std::vector<double>()
                                     : hits_times(play, 1 / static_cast<double>(play.duel.judged()));
    });
  }

  // Health stops at 0, where it says nothing more.
  std::vector<Assignment> rival() const {
    return solved("duel.rivalHealth", plays_, {"rules.windows[].damage", "rules.rivalHealth"},
                  [](const Deeds& play, double health) {
                    std::vector<double> counts = hits_times(play, -1);
                    counts.push_back(1);
                    return health > 0 ? counts : std::vector<double>();
                  });
  }

  std::vector<Assignment> player() const {
    const bool drops_count = settings_.rules.hold_verdict == HoldVerdict::head;
    return solved("duel.playerHealth", plays_, {"rules.playerHealth", "rules.missDamage"},
                  [=](const Deeds& play, double health) {
                    const auto blows =
                        static_cast<double>(play.duel.misses + (drops_count ? play.duel.holds_dropped : 0));
                    return health > 0 ? std::vector<double>{1, -blows} : std::vector<double>();
                  });
  }

  /// The multiplier is not linear, so each is tried. Only one may fit.
  std::vector<Assignment> score() const {
    std::vector<std::vector<Assignment>> fits;
    const std::span<const Deeds> few = std::span(plays_).first(std::min(plays_.size(), plays_to_sift_by));
    Rules rules;
    for (int most = 1; most <= most_multiplier; ++most) {
      for (int step = 1; step <= (most == 1 ? 1 : most_combo_step); step += step < 50 ? 1 : 5) {
        for (const ComboCounted counted : {ComboCounted::before, ComboCounted::after}) {
          std::tie(rules.max_multiplier, rules.combo_step, rules.combo_counted) =
              std::tuple(most, step, counted);
          if ((most == 1 && counted == ComboCounted::after) || score_with(rules, few).empty()) continue;
          if (std::vector<Assignment> fit = score_with(rules, plays_); !fit.empty())
            fits.push_back(std::move(fit));
        }
      }
    }
    if (fits.empty()) return {};
    std::vector<Assignment> agreed = fits.front();
    std::erase_if(agreed, [&](const Assignment& each) {
      return std::ranges::any_of(fits, [&](const std::vector<Assignment>& other) {
        const Assignment* same = find_assignment(other, *each.setting, each.index);
        return same == nullptr || same->value != each.value;
      });
    });
    return agreed;
  }

private:
  static std::vector<double> hits_times(const Deeds& play, double factor) {
    std::vector<double> counts;
    for (const std::size_t hits : play.duel.hits) counts.push_back(factor * static_cast<double>(hits));
    return counts;
  }

  /// `counts_of(play, figure)` is empty for a play that says nothing.
  std::vector<Assignment> solved(std::string_view figure, std::span<const Deeds> plays,
                                 std::initializer_list<std::string_view> keys, auto counts_of) const {
    std::vector<Equation> equations;
    for (const Deeds& play : plays) {
      const std::optional<double> total = play.trial->number(figure);
      if (std::vector<double> counts = total ? counts_of(play, *total) : std::vector<double>();
          !counts.empty())
        equations.push_back({std::move(counts), *total});
    }
    std::vector<Assignment> unknowns;
    for (const std::string_view key : keys) {
      for (std::size_t i = 0; i < setting(key).count_in(settings_); ++i)
        unknowns.push_back({.setting = &setting(key), .index = i});
    }
    return solve(equations, std::move(unknowns));
  }

  std::vector<Assignment> score_with(const Rules& rules, std::span<const Deeds> plays) const {
    std::vector<Assignment> fit =
        solved("score", plays, {"rules.windows[].score", "rules.holdScore", "rules.holdTickScore"},
               [&](const Deeds& play, double) {
                 std::vector<double> counts(play.duel.hits.size());
                 for (const auto& [window, combo] : play.hits) counts[window] += multiplier(combo, rules);
                 counts.insert(counts.end(), {static_cast<double>(play.duel.holds_completed), play.ticks});
                 return counts;
               });
    if (fit.empty()) return fit;
    for (const char* key : {"rules.maxMultiplier", "rules.comboStep", "rules.comboCounted"})
      fit.push_back(value_of(setting(key), {.rules = rules}));
    return fit;
  }

  std::vector<Deeds> plays_;
  const Settings& settings_;
};

}  // namespace

std::vector<Assignment> measure_formula(const Trials& trials, const Knowledge& known) {
  Settings settings = known.settings;
  std::vector<Deeds> plays;
  for (const Exhibit& exhibit : known.exhibits(trials)) {
    if (exhibit.trial().ran() && exhibit.distance(Layer::judgements, settings) == 0)
      plays.push_back(deeds_in(exhibit, settings));
  }
  // The longer plays come first, as they refute the most.
  std::stable_partition(plays.begin(), plays.end(),
                        [](const Deeds& play) { return play.hits.size() > 12 && play.hits.size() < 400; });
  const Formula formula(std::move(plays), settings);
  std::vector<Assignment> all;
  for (const std::vector<Assignment>& figure :
       {formula.score(), formula.accuracy(), formula.rival(), formula.player()})
    all.insert(all.end(), figure.begin(), figure.end());
  return all;
}

}  // namespace sengoku
