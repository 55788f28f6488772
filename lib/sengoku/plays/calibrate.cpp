#include "sengoku/plays/calibrate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/plays/heard.hpp"
#include "sengoku/plays/lag.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr int most_rounds = 12;
constexpr Seconds off_centre = 0.001;
constexpr std::size_t enough_hits = 16;
constexpr Seconds least_disagreement = 0.002;

/// Each at the song time of the frame that saw it. Those in a pause aim at no note.
Presses presses_of(const Log& log, std::span<const TimedNote> notes, const Settings& settings,
                   const PlayOptions& options) {
  Presses presses;
  bool paused = false;
  for (const Input& input : heard_inputs(settings, notes, log, options)) {
    if (!input.has_lane()) paused = input.action == Action::pause;
    if (input.action == Action::press && !paused) presses[input.lane - 1].push_back(input.time);
  }
  for (std::vector<Seconds>& lane : presses) std::sort(lane.begin(), lane.end());
  return presses;
}

/// Hits on the wrong notes pull a replay's mean away from the player's lag. The answer follows that pull only
/// as far as is slight for the player's own scatter: 2 ms for a spread of 15 ms, and 5 ms for one of 25.
Seconds slight_pull(Seconds spread) { return std::max(off_centre, spread * spread / 0.12); }

/// From the player's lag to the calibration nearby at which a replay's mean offset is nothing, if there is
/// one.
void centre(LogEstimate& estimate, const Lag& lag, auto&& replay_with) {
  Result result = replay_with(lag.calibration);
  estimate.left_over = result.duel.mean_offset().value_or(0);
  if (std::abs(estimate.left_over) > slight_pull(lag.spread)) return;
  Seconds calibration = lag.calibration;
  for (int round = 0; round < most_rounds && result.duel.mean_offset(); ++round) {
    const Tally& offsets = result.duel.offsets;
    if (std::abs(*offsets.mean()) < std::abs(estimate.left_over) || round == 0) {
      static_cast<Estimate&>(estimate) = {
          .hits = offsets.count(), .calibration = calibration, .spread = *offsets.deviation()};
      estimate.left_over = *offsets.mean();
    }
    calibration += *offsets.mean();
    if (std::abs(*offsets.mean()) < instant ||
        std::abs(calibration - lag.calibration) > lag.spread + off_centre)
      break;
    result = replay_with(calibration);
  }
}

std::string doubt_about(const LogEstimate& log) {
  if (log.hits == 0) return log.file + " was left out: its presses do not follow its chart's notes";
  if (log.hits < enough_hits) return {};
  if (log.rival) {
    return fmt::format("{} fits {:+.1f} ms almost as well as {:+.1f}, because its chart is so regular",
                       log.file, to_ms(*log.rival), to_ms(log.calibration));
  }
  if (std::abs(log.left_over) <= off_centre) return {};
  return fmt::format(
      "{} will still replay {:+.1f} ms off centre, because strays or skipped notes send some presses to the "
      "wrong notes",
      log.file, to_ms(log.left_over));
}

/// Of the logs with enough hits, the two furthest apart, if chance cannot explain the gap.
std::string disagreement(const std::vector<LogEstimate>& logs) {
  constexpr double errors = 2;
  const LogEstimate* low = nullptr;
  const LogEstimate* high = nullptr;
  const auto top = [](const Estimate& log) { return log.calibration + errors * log.uncertainty(); };
  const auto bottom = [](const Estimate& log) { return log.calibration - errors * log.uncertainty(); };
  for (const LogEstimate& log : logs) {
    if (log.hits < enough_hits) continue;
    if (low == nullptr || top(log) < top(*low)) low = &log;
    if (high == nullptr || bottom(log) > bottom(*high)) high = &log;
  }
  if (low == nullptr || bottom(*high) <= top(*low) ||
      high->calibration - low->calibration < least_disagreement)
    return {};
  const bool rates_differ = low->fps && high->fps && std::abs(*low->fps / *high->fps - 1) > 0.05;
  return fmt::format("the logs disagree: {} suggests {:+.1f} ms and {} {:+.1f} ms; {}", low->file,
                     to_ms(low->calibration), high->file, to_ms(high->calibration),
                     rates_differ ? fmt::format("they ran at {:.0f} and {:.0f} fps, and a calibration does "
                                                "not carry over between frame rates",
                                                *low->fps, *high->fps)
                                  : "calibrate each player, machine and frame rate apart");
}

}  // namespace

LogEstimate estimate_calibration(const Log& log, std::span<const TimedNote> notes, const Settings& settings,
                                 const PlayOptions& options) {
  const Seconds played_with = calibration_of(settings, log, options);
  const Seconds window = settings.rules.widest().seconds;
  // The search is for the player's lag. A game that adds its calibration needs the opposite of that.
  const double sign = calibrated(settings, 1).rules.lag();
  const Lag lag = find_lag(presses_of(log, notes, settings, options), notes, sign * played_with, window);
  // Presses that follow no music fill the window evenly, which gives a spread of 0.58 of its half-width.
  if (lag.hits == 0 || lag.spread > 0.5 * window) return {.played_with = played_with};

  LogEstimate estimate{lag, {}, played_with};
  if (lag.rival) estimate.rival = sign * *lag.rival;
  centre(estimate, lag, [&](Seconds calibration) {
    PlayOptions with = options;
    with.calibration_ms = to_ms(sign * calibration);
    return replay(settings, notes, log, with);
  });
  estimate.calibration *= sign;
  const Seconds span = log.frames.empty() ? 0 : log.frames.back().now - log.frames.front().now;
  if (span > 0) estimate.fps = static_cast<double>(log.frames.size() - 1) / span;
  if (options.fps) estimate.fps = frame_rate(*options.fps, settings.clock);
  return estimate;
}

CalibrationReport combine(std::vector<LogEstimate> logs) {
  CalibrationReport report{.logs = std::move(logs)};
  Estimate& all = report.all;
  for (const LogEstimate& log : report.logs) all.hits += log.hits;
  const auto share = [&](const Estimate& log) {
    return static_cast<double>(log.hits) / static_cast<double>(std::max<std::size_t>(1, all.hits));
  };
  for (const LogEstimate& log : report.logs) all.calibration += share(log) * log.calibration;
  for (const LogEstimate& log : report.logs)
    all.spread += share(log) * (std::pow(log.spread, 2) + std::pow(log.calibration - all.calibration, 2));
  all.spread = std::sqrt(all.spread);
  report.enough = all.hits >= enough_hits;
  if (!report.enough) {
    report.warnings.push_back(fmt::format(
        "too few hits to suggest a calibration: {}, where it takes at least {}", all.hits, enough_hits));
  }
  for (const LogEstimate& log : report.logs) {
    report.warnings.push_back(doubt_about(log));
  }
  report.warnings.push_back(disagreement(report.logs));
  if (std::ranges::any_of(report.logs, &LogEstimate::sign_unmeasured))
    report.warnings.emplace_back(
        "this assumes that the game subtracts its calibration; run `sengoku learn` to measure that");
  std::erase(report.warnings, "");
  return report;
}

}  // namespace sengoku
