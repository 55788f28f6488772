#include "sengoku/learn/edges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sengoku {
namespace {

constexpr Seconds resolution = 1e-5;
constexpr std::int64_t scan_step = 2500;
constexpr std::int64_t sweep_margin = 5;
/// More than this is a figure that changes smoothly, such as points by the second.
constexpr std::size_t most_edges = 16;
constexpr std::size_t passages_a_play = 8;

/// Times are tried only on this lattice, which no round number lies on.
double quantity_at(const Family& family, std::int64_t step) {
  return family.whole ? static_cast<double>(step) : (static_cast<double>(step) + 0.37) * resolution;
}

std::int64_t step_at(const Family& family, double quantity) {
  return std::llround(family.whole ? quantity : quantity / resolution - 0.37);
}

std::string signature(const Trial& trial, Family::Watch watch) {
  if (!trial.ran()) return "failed";
  const Record& record = trial.game.record();
  const Frame& last = trial.game.log.frames.back();
  std::string duel = fmt::format("{} {} {}", trial.total<std::string>("duel.outcome").value_or(""),
                                 trial.number("duel.playerHealth").value_or(1) > 0,
                                 trial.number("duel.rivalHealth").value_or(1) > 0);
  if (watch == Family::Watch::ending) return duel;
  const bool snapped = std::abs(last.song_time - last.audio) < 2e-6;
  std::string text =
      fmt::format("{} {} {} {}", duel, trial.game.ended, trial.starved().value_or(false), snapped);
  for (const NoteRecord& note : *record.judgements)
    text += fmt::format(" {}:{}:{}", note.lane, value_text(note.result.value_or(Value())),
                        value_text(note.hold.value_or(Value())));
  if (watch == Family::Watch::verdicts) return text;
  for (const char* key : {"score", "maxCombo", "accuracy", "duel.playerHealth", "duel.rivalHealth"})
    text += fmt::format(" {}", trial.number(key).value_or(0));
  return text;
}

/// One exploration's bisection.
class Search {
public:
  explicit Search(Exploration& of) : of_(of), watch_(of.family.watch) {}

  /// The steps to try next; none once every edge is found.
  std::vector<std::int64_t> next() {
    std::vector<std::int64_t> steps;
    if (seen_.empty()) return scan();
    if (changes().size() > most_edges && watch_ == Family::Watch::totals) {
      watch_ = Family::Watch::verdicts;
      for (auto& [step, seen] : seen_) seen.signature = signature(of_.trials[seen.trial], watch_);
    }
    of_.edges.clear();
    for (const auto& [below, above] : changes()) {
      if (of_.edges.size() == most_edges) break;
      if (above - below > 1) steps.push_back(below + (above - below) / 2);
      of_.edges.push_back({quantity_at(of_.family, below), quantity_at(of_.family, above)});
    }
    return steps;
  }

  Trial trial(std::int64_t step) const { return of_.trial_at(quantity_at(of_.family, step)); }

  void learn(std::int64_t step, Trial trial) {
    seen_[step] = {signature(trial, watch_), of_.trials.size()};
    of_.quantities.push_back(quantity_at(of_.family, step));
    of_.trials.push_back(std::move(trial));
  }

private:
  struct Seen {
    std::string signature;
    std::size_t trial = 0;
  };

  std::vector<std::int64_t> scan() const {
    const Family& family = of_.family;
    const std::int64_t first = step_at(family, family.range.from);
    const std::int64_t last = step_at(family, family.range.until);
    const std::int64_t stride = family.whole ? last - first : std::max(scan_step, (last - first) / 40);
    std::vector<std::int64_t> steps;
    for (std::int64_t step = first; step < last; step += stride) steps.push_back(step);
    steps.push_back(last);
    return steps;
  }

  std::vector<std::pair<std::int64_t, std::int64_t>> changes() const {
    std::vector<std::pair<std::int64_t, std::int64_t>> changes;
    for (auto above = std::next(seen_.begin()); above != seen_.end(); ++above) {
      const auto below = std::prev(above);
      if (below->second.signature != above->second.signature)
        changes.emplace_back(below->first, above->first);
    }
    return changes;
  }

  Exploration& of_;
  Family::Watch watch_;
  std::map<std::int64_t, Seen> seen_;
};

/// After one note that is pressed, so that every play judges something.
Trial passages(const Exploration& of, const Venue& venue, std::span<const double> quantities,
               std::size_t number) {
  Script script(venue, of.calibration);
  const Seconds opening = script.note(venue.start(), lane_count).time;
  script.tap(opening, lane_count);
  Seconds end = opening + 0.5;
  for (const double quantity : quantities) end = of.family.write(script, end + 1, quantity);
  script.stop(end);
  const std::string_view side = of.calibration > 0 ? "-plus" : of.calibration < 0 ? "-minus" : "";
  return script.trial(fmt::format("{}{}-{}", of.family.name, side, number), of.family.title);
}

}  // namespace

Trial Exploration::trial_at(double quantity) const { return passages(*this, *venue, {&quantity, 1}, 0); }

std::vector<const Trial*> Exploration::closest() const {
  std::vector<const Trial*> closest;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto beside = [&](Edge edge) { return edge.below == quantities[i] || edge.above == quantities[i]; };
    if ((i % 4 == 0 && i < 40) || std::ranges::any_of(edges, beside)) closest.push_back(&trials[i]);
  }
  return closest;
}

std::vector<Trial> Exploration::sweeps(const Venue& on) const {
  // A little way off, so that the game's arithmetic may be rewritten.
  const double margin = family.whole ? 0 : sweep_margin * resolution;
  std::vector<double> sides;
  for (const Edge& edge : edges) sides.insert(sides.end(), {edge.below - margin, edge.above + margin});
  sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
  if (sides.empty()) sides.push_back(quantities.front());
  if (family.cut_off && sides.size() > 6) sides.erase(sides.begin() + 4, sides.end() - 2);
  std::vector<Trial> plays;
  for (std::span<const double> left = sides; !left.empty();) {
    const std::size_t count = family.cut_off ? 1 : std::min(passages_a_play, left.size());
    plays.push_back(passages(*this, on, left.first(count), plays.size() + 1));
    left = left.subspan(count);
  }
  return plays;
}

void explore(std::span<Exploration> explorations, const RunTrials& run) {
  std::vector<Search> searches(explorations.begin(), explorations.end());
  while (true) {
    std::vector<std::pair<Search*, std::int64_t>> asked;
    std::vector<Trial> trials;
    for (Search& search : searches) {
      for (const std::int64_t step : search.next()) {
        asked.emplace_back(&search, step);
        trials.push_back(search.trial(step));
      }
    }
    if (trials.empty()) return;
    run(trials);
    for (std::size_t i = 0; i < trials.size(); ++i)
      asked[i].first->learn(asked[i].second, std::move(trials[i]));
  }
}

}  // namespace sengoku
