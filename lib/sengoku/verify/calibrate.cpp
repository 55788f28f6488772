#include "sengoku/verify/calibrate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr Seconds bin = 0.002;
constexpr int bins_each_side = static_cast<int>(calibration_reach / bin);
constexpr int smoothing_bins = 20;
constexpr std::size_t most_notes_a_press = 64;
constexpr std::size_t most_candidates = 6;
constexpr int most_rounds = 8;
constexpr std::size_t enough_hits = 16;
constexpr Seconds least_disagreement = 0.002;

/// A press at the song time of the frame that saw it.
struct Press {
  Seconds song_time = 0;
  std::uint32_t input = 0;
};

class Search {
public:
  Search(const Log& log, std::span<const TimedNote> notes, const Settings& settings, PlayOptions options)
      : log_(log),
        notes_(notes),
        settings_(settings),
        options_(std::move(options)),
        played_with_(calibration_of(settings, log, options_)) {
    Replay replay(settings, notes, log, options_);
    std::uint32_t seen = 0;
    replay.run([&](const Frame&) {
      for (; seen < replay.play().inputs_seen(); ++seen) {
        const Input& input = log.inputs[seen];
        if (input.action == Action::press)
          presses_[input.lane - 1].push_back({replay.play().song_time(), seen});
      }
    });
    for (auto& lane : presses_)
      std::stable_sort(lane.begin(), lane.end(), [](Press a, Press b) { return a.song_time < b.song_time; });
  }

  /// On a regular chart a whole gap's shift fits almost as well, so several lags are tried in the real loop.
  LogEstimate best() const {
    Fit best;
    for (const Seconds candidate : candidates()) {
      const Fit fit = refined(candidate);
      if (fit.quality > best.quality * (1 + 1e-9)) best = fit;
    }
    // Presses that follow no music fill the window evenly, which gives a spread of 0.58 of its half-width.
    if (best.spread > 0.5 * settings_.rules.widest().seconds) best = {};
    return {best, {}, played_with_};
  }

private:
  struct Fit : Estimate {
    double quality = 0;  ///< The hits, each counting less the further it is from the centre.
  };

  /// How often each lag separates a press from a note of its lane.
  std::vector<double> lag_counts() const {
    std::vector<double> counts(2 * bins_each_side + 1);
    PerLane<std::size_t> first{};
    for (const TimedNote& note : notes_) {
      const std::vector<Press>& lane = presses_[note.lane - 1];
      const auto lag = [&](std::size_t i) { return lane[i].song_time - note.time - played_with_; };
      std::size_t& from = first[note.lane - 1];
      while (from < lane.size() && lag(from) < -calibration_reach) ++from;
      for (std::size_t i = from;
           i < std::min(lane.size(), from + most_notes_a_press) && lag(i) <= calibration_reach; ++i) {
        ++counts[std::lround(lag(i) / bin) + bins_each_side];
      }
    }
    return counts;
  }

  /// The highest peaks of the smoothed counts, nearest to the log's own calibration first.
  std::vector<Seconds> candidates() const {
    const std::vector<double> counts = lag_counts();
    const int size = static_cast<int>(counts.size());
    std::vector<double> smooth(counts.size());
    for (int i = 0; i < size; ++i) {
      for (int j = std::max(0, i - smoothing_bins); j < std::min(size, i + smoothing_bins); ++j)
        smooth[i] += counts[j] * (smoothing_bins - std::abs(i - j));
    }
    std::vector<Seconds> lags;
    for (const double highest = *std::max_element(smooth.begin(), smooth.end());
         lags.size() < most_candidates;) {
      const int peak = static_cast<int>(std::max_element(smooth.begin(), smooth.end()) - smooth.begin());
      if (smooth[peak] <= 0.7 * highest) break;
      lags.push_back((peak - bins_each_side) * bin);
      std::fill(smooth.begin() + std::max(0, peak - smoothing_bins),
                smooth.begin() + std::min(size, peak + smoothing_bins), 0);
    }
    std::stable_sort(lags.begin(), lags.end(),
                     [](Seconds a, Seconds b) { return std::abs(a) < std::abs(b); });
    for (Seconds& lag : lags) lag += played_with_;
    return lags;
  }

  /// Replays with a calibration and moves it by the mean offset, until that is nothing.
  Fit refined(Seconds calibration) const {
    Fit fit;
    for (int round = 0; round < most_rounds; ++round) {
      Tally offsets;
      fit.quality = 0;
      for (const Seconds offset : offsets_at(calibration)) {
        offsets.add(offset);
        fit.quality += 1 - std::pow(offset / settings_.rules.widest().seconds, 2);
      }
      calibration += offsets.mean().value_or(0);
      static_cast<Estimate&>(fit) = {
          .hits = offsets.count(), .calibration = calibration, .spread = offsets.deviation().value_or(0)};
      if (std::abs(offsets.mean().value_or(0)) < 1e-7) break;
    }
    return fit;
  }

  /// The hits' offsets. Where a stray press stole a note from a nearer one, the nearer one counts.
  std::vector<Seconds> offsets_at(Seconds calibration) const {
    PlayOptions options = options_;
    options.calibration_ms = to_ms(calibration);
    const Result result = replay(settings_, notes_, log_, options);
    std::vector<bool> used(log_.inputs.size());
    for (const Judgement& judgement : result.judgements) {
      if (judgement.hit()) used[judgement.input] = true;
    }
    PerLane<std::vector<Seconds>> strays;
    for (const Lane lane : lanes) {
      for (const Press& press : presses_[lane - 1]) {
        if (!used[press.input]) strays[lane - 1].push_back(press.song_time - calibration);
      }
    }
    std::vector<Seconds> offsets;
    for (NoteId id = 0; id < notes_.size(); ++id) {
      if (!result.judgements[id].hit()) continue;
      Seconds offset = result.judgements[id].offset;
      const std::vector<Seconds>& lane = strays[notes_[id].lane - 1];
      const auto after = std::lower_bound(lane.begin(), lane.end(), notes_[id].time);
      for (auto near = after - (after == lane.begin() ? 0 : 1); near != lane.end() && near <= after; ++near) {
        if (std::abs(*near - notes_[id].time) < std::abs(offset)) offset = *near - notes_[id].time;
      }
      offsets.push_back(offset);
    }
    return offsets;
  }

  const Log& log_;
  std::span<const TimedNote> notes_;
  const Settings& settings_;
  PlayOptions options_;
  Seconds played_with_;
  PerLane<std::vector<Press>> presses_;
};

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
  LogEstimate estimate = Search(log, notes, settings, options).best();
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
    if (log.hits == 0)
      report.warnings.push_back(log.file + " was left out: its presses do not follow its chart's notes");
  }
  if (std::string warning = disagreement(report.logs); !warning.empty())
    report.warnings.push_back(std::move(warning));
  return report;
}

}  // namespace sengoku
