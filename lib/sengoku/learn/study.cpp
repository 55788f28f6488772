#include "sengoku/learn/study.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include "sengoku/learn/endings.hpp"
#include "sengoku/learn/pools.hpp"
#include "sengoku/learn/probes.hpp"
#include "sengoku/learn/walks.hpp"

namespace sengoku {
namespace {

constexpr std::array<Seconds, 3> calibrations{0, 0.05, -0.037};
constexpr std::span<const Seconds> uncalibrated(calibrations.data(), 1);
constexpr std::uint64_t sweep_seed = 1000;
constexpr std::uint64_t fit_seed = 2000;
constexpr std::size_t walks_to_fit = 90;
constexpr std::size_t walks_to_compare = 24;
constexpr double walks_to_keep = 72;

void append(Trials& to, const Trials& more) { to.insert(to.end(), more.begin(), more.end()); }

Trials pointers(const auto& trials) {
  Trials all;
  for (const Trial& trial : trials) all.push_back(&trial);
  return all;
}

/// Every trial that had no calibration.
Trials plain_trials(std::span<Exploration* const> explorations) {
  Trials all;
  for (const Exploration* each : explorations) {
    if (each->calibration == 0) append(all, pointers(each->trials));
  }
  return all;
}

Trials closest_trials(std::span<Exploration* const> explorations) {
  Trials all;
  for (const Exploration* each : explorations) append(all, each->closest());
  return all;
}

double simplest_at(Edge edge) { return simplest_between(edge.below - 2e-6, edge.above + 2e-6); }

}  // namespace

Study::Study(const Venue& venue, const RunTrials& run, double share, const Study* earlier)
    : venue_(venue),
      run_(run),
      walks_(std::max<std::size_t>(2, static_cast<std::size_t>(walks_to_keep * share))) {
  if (earlier == nullptr || !takes_over(*earlier)) {
    if (earlier != nullptr)
      std::tie(known_.settings, known_.blur) = std::pair(earlier->known_.settings, earlier->known_.blur);
    study_judgements();
    study_pool();
  }
  known_.conclusions.add("clock.countInSeconds", known_.settings.clock.count_in_seconds = venue.lead_in);
  study_ticks();
  const std::uint64_t seed = sweep_seed * (1 + std::llround(venue.stage.grid.bpm));
  kept(short_walks(venue, known_.settings, seed,
                   std::max(walks_, std::min(walks_ * 2, 2 * venue.stage.sections.size()))));
  kept(long_walks(venue, known_.settings, seed, earlier == nullptr ? 4 : share > 0.1 ? 2 : 1));
  kept(single_blows(venue, known_.settings.rules));
  std::ranges::move(endings(venue, known_.settings.rules, run, earlier == nullptr),
                    std::back_inserter(sweeps_));
  study_the_end();
  explorations_.resize(earlier == nullptr ? explorations_.size() : 0);
}

Trials Study::plays() const { return pointers(sweeps_); }

std::vector<Exploration*> Study::explored(const std::vector<Family>& families,
                                          std::span<const Seconds> with) {
  std::vector<Exploration> fresh;
  for (const Family& family : families) {
    for (const Seconds calibration : with) fresh.push_back({family, &venue_, calibration});
  }
  explore(fresh, run_);
  std::vector<Exploration*> all;
  all.reserve(fresh.size());
  for (Exploration& each : fresh) all.push_back(&explorations_.emplace_back(std::move(each)));
  return all;
}

Exploration& Study::explored(const Family& family) { return *explored({family}, uncalibrated).front(); }

Trials Study::kept(std::vector<Trial> trials) {
  run_(trials);
  Trials all;
  for (Trial& trial : trials) all.push_back(&sweeps_.emplace_back(std::move(trial)));
  return all;
}

Trials Study::kept_sweeps(std::span<Exploration* const> explorations) {
  std::vector<Trial> all;
  for (const Exploration* each : explorations)
    std::ranges::move(each->sweeps(venue_), std::back_inserter(all));
  return kept(std::move(all));
}

void Study::study_judgements() {
  const std::vector<Exploration*> presses = explored(press_families(), calibrations);
  const std::vector<Exploration*> holds = explored(hold_families(), calibrations);
  rough_in_presses(plain_trials(presses), known_);
  rough_in_holds(plain_trials(holds), known_);

  std::vector<Trial> walks = short_walks(venue_, known_.settings, fit_seed, walks_to_fit);
  run_(walks);
  Exploration* snaps = &explored(snap_family());
  Trials timed = pointers(snaps->trials);
  append(timed, pointers(walks));
  measure_clock(timed, known_);

  Trials judged = closest_trials(presses);
  append(judged, closest_trials(holds));
  measure_judgements(pointers(walks), judged, kept(order_probes(venue_, known_.settings.rules)), known_);
  study_release_scale();
  kept(long_holds(venue_));
  for (const std::vector<Exploration*>& group : {presses, holds, {snaps}}) kept_sweeps(group);
}

/// Each step needs the one before: the slots to find the approach, and both to find when a body is freed.
void Study::study_pool() {
  HighwaySettings& highway = known_.settings.highway;
  std::vector<Family> families;
  for (const Lane lane : lanes)
    families.insert(families.end(), {slots_family(lane, false), slots_family(lane, true)});
  std::vector<Exploration*> all = explored(families, uncalibrated);
  if (!all[0]->edges.empty() && !all[1]->edges.empty()) {
    highway.tap_slots = static_cast<int>(all[0]->edges.front().below);
    highway.hold_slots = static_cast<int>(all[1]->edges.front().below);
    all.push_back(&explored(approach_family(highway)));
    if (!all.back()->edges.empty()) highway.approach = all.back()->edges.front().value();
    for (Exploration* each : explored(freeing_families(highway), uncalibrated)) all.push_back(each);
  }
  Trials trials = plain_trials(all);
  measure_pool(trials, known_);
  // Of a pool that is exactly full, the plays below say more.
  for (Exploration* each : all) {
    if (each->family.whole && !each->edges.empty()) each->edges.front().below = each->edges.front().above;
  }
  kept_sweeps(all);
  kept(full_pools(venue_, highway));
}

bool Study::takes_over(const Study& earlier) {
  Knowledge known = earlier.known_;
  const auto agrees = [&](const Trial& trial) {
    known.settings.clock.count_in_seconds =
        trial.song.stage.id == venue_.stage.id ? venue_.lead_in : earlier.venue_.lead_in;
    const Exhibit exhibit(trial, known.settings.rules, true);
    return exhibit.distance(Layer::judgements, known.settings) +
               exhibit.distance(Layer::pool, known.settings) ==
           0;
  };
  const auto still_holds = [&](std::vector<Trial> there, std::vector<Trial>& here) {
    run_(there);
    run_(here);
    return !std::ranges::all_of(there, agrees) || std::ranges::all_of(here, agrees);
  };
  std::vector<Trial> walks = short_walks(venue_, known.settings, fit_seed, walks_to_compare);
  if (!still_holds(short_walks(earlier.venue_, known.settings, fit_seed, walks_to_compare), walks))
    return false;
  std::vector<Trial> worth_keeping;
  for (const Exploration& each : earlier.explorations_) {
    if (each.calibration != 0 || each.family.name == "time-up" || each.family.name == "tick") continue;
    std::vector<Trial> here = each.sweeps(venue_);
    if (!still_holds(each.sweeps(earlier.venue_), here)) return false;
    if (!each.family.cut_off || each.family.name == "approach" || each.family.name == "miss")
      std::ranges::move(here, std::back_inserter(worth_keeping));
  }
  std::ranges::move(worth_keeping, std::back_inserter(sweeps_));
  known_ = std::move(known);
  return true;
}

/// Ticks show only in the totals, which step up at even gaps.
void Study::study_ticks() {
  Exploration* ticks = &explored(tick_family());
  const std::vector<Edge>& edges = ticks->edges;
  const bool even =
      edges.size() == 1 || (edges.size() > 1 && std::abs(edges[1].value() - 2 * edges[0].value()) < 1e-4);
  const bool steady = std::ranges::all_of(ticks->trials, [&](const Trial& trial) {
    return trial.number("score") == ticks->trials[0].number("score");
  });
  if (even)
    known_.conclusions.add("rules.holdTickSeconds",
                           known_.settings.rules.hold_tick_seconds = edges[0].value());
  if (!even && steady && ticks->trials[0].number("score"))
    known_.conclusions.add("rules.holdTickSeconds", known_.settings.rules.hold_tick_seconds = 0);
  kept_sweeps({&ticks, 1});
}

/// The grade of a release also shows only in the totals.
void Study::study_release_scale() {
  Rules& rules = known_.settings.rules;
  if (rules.release != Release::graded) return;
  const double ratio = rules.hold_grace / rules.widest().seconds;
  const double scale = simplest_between(ratio * 0.995, ratio * 1.005);
  const auto releases =
      std::ranges::find(explorations_, "release", [](const Exploration& each) { return each.family.name; });
  const auto at_narrowest = [&](Edge edge) {
    return std::abs(std::abs(edge.value()) - scale * rules.narrowest().seconds) < 0.0015;
  };
  if (setting("rules.releaseScale").range.holds(scale) && std::ranges::any_of(releases->edges, at_narrowest))
    known_.conclusions.add("rules.releaseScale", rules.release_scale = scale);
}

void Study::study_the_end() {
  Exploration time_up{time_up_family(venue_), &venue_};
  explore({&time_up, 1}, run_);
  kept(time_up.sweeps(venue_));
  Conclusions& conclusions = known_.conclusions;
  const Seconds ends = time_up.edges.empty() ? never : time_up.edges.back().value();
  const bool with_stage = venue_.stage.length() && ends > venue_.end() - 1e-4;
  const Seconds from = with_stage ? venue_.end() : last_end(time_up.trials.front().song.notes);
  if (ends != never && (with_stage || std::abs(ends - from - 5) < 5)) {
    conclusions.add("rules.endsAt", std::string(with_stage ? "stage-end" : "last-note"));
    conclusions.add(
        "rules.outroSeconds",
        std::max(0.0, simplest_at({time_up.edges.back().below - from, time_up.edges.back().above - from})));
  }

  // Whose fall ended a duel before its time, and whose did not.
  const auto ends_on = [&](const char* fallen, const char* other) -> std::optional<bool> {
    for (const Trial& trial : sweeps_) {
      if (trial.number(fallen).value_or(1) > 0 || trial.number(other).value_or(0) <= 0) continue;
      const Seconds time = with_stage ? ends : last_end(trial.song.notes) + ends - from;
      if (trial.log.frames.back().audio > time)
        return trial.game.ended && trial.game.log.frames.back().audio < time - 0.3;
    }
    return std::nullopt;
  };
  const std::optional<bool> player = ends_on("duel.playerHealth", "duel.rivalHealth");
  const std::optional<bool> rival = ends_on("duel.rivalHealth", "duel.playerHealth");
  if (player && rival)
    conclusions.add("rules.knockOut", std::string(*player && *rival ? "either"
                                                  : *player         ? "player"
                                                  : *rival          ? "rival"
                                                                    : "none"));

  // The healths at the start, unless they depend on the chart.
  std::array blanks{blank_probe({venue_.stage, venue_.lead_in}),
                    blank_probe({venue_.stage, venue_.lead_in, true})};
  run_(blanks);
  for (const auto& [figure, key] :
       {std::pair("duel.playerHealth", "rules.playerHealth"), {"duel.rivalHealth", "rules.rivalHealth"}}) {
    const std::optional<double> health = blanks[0].number(figure);
    if (health && health == blanks[1].number(figure) && setting(key).range.holds(*health))
      conclusions.add(key, *health);
  }
}

}  // namespace sengoku
