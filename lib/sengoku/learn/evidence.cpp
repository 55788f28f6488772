#include "sengoku/learn/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "sengoku/base/limits.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

/// A game may report its offsets in whole milliseconds.
constexpr Seconds offset_tolerance = 0.001;
constexpr Seconds clock_tolerance = 1e-6;
constexpr int wrong_verdict = 8;
constexpr int wrong_offset = 2;
constexpr int wrong_combo = 1;

/// From a judged note to the nearest press in its lane, roughly.
Seconds rough_offset(const Trial& trial, const NoteRecord& note) {
  if (const double* offset = note.offset()) return std::abs(from_ms(*offset));
  const Log& log = trial.game.log;
  const Seconds time = trial.song.stage.grid.beat_to_time(note.beat);
  Seconds nearest = 1;
  for (const Input& input : log.inputs) {
    if (input.action != Action::press || input.lane != note.lane) continue;
    const auto frame = std::ranges::lower_bound(log.frames, input.time - instant, {}, &Frame::now);
    const Seconds at = frame == log.frames.end()   ? input.time
                       : present(frame->song_time) ? frame->song_time
                                                   : frame->audio;
    nearest = std::min(nearest, std::abs(at - time));
  }
  return nearest;
}

}  // namespace

Exhibit::Exhibit(const Trial& trial, const Rules& rules, bool on_game_clock)
    : trial_(&trial), log_(trial.game.log) {
  log_.on_game_clock = on_game_clock;
  log_.observed.reset();
  if (!trial.ran() || !trial.game.record().judgements) return;
  const Result blank{.judgements = std::vector(trial.song.notes.size(), Judgement{.offset = absent})};
  judgements_ = game_result(trial.game, trial.song, rules, blank).result.judgements;
}

int Exhibit::distance(Layer layer, Settings& settings) const {
  settings.clock.grid = trial_->song.stage.grid;
  if (layer == Layer::clock) return clock_distance(settings.clock);
  if (layer == Layer::pool ? !trial_->starved() : judgements_.empty()) return 0;
  const Result ours = replay(settings, trial_->song.notes, log_);
  if (layer == Layer::pool) return ours.pool.ever_starved() == *trial_->starved() ? 0 : wrong_verdict;
  int distance = max_combo_ && *max_combo_ != ours.duel.max_combo ? wrong_combo : 0;
  for (std::size_t id = 0; id < judgements_.size(); ++id) {
    const Judgement& game = judgements_[id];
    const Judgement& model = ours.judgements[id];
    if (game.window != model.window || game.hold != model.hold) {
      distance += wrong_verdict;
    } else if (game.hit() && std::abs(game.offset - model.offset) > offset_tolerance) {
      distance += wrong_offset;
    }
  }
  return distance * weight_;
}

int Exhibit::clock_distance(const ClockSettings& settings) const {
  Clock clock(settings);
  if (log_.begins_at) clock.begin_at(*log_.begins_at);
  std::span<const Input> unseen = log_.inputs;
  int distance = 0;
  for (const Frame& frame : log_.frames) {
    clock.tick(frame, take_arrived(unseen, frame.now));
    distance += std::abs(clock.song_time() - frame.song_time) > clock_tolerance ? 1 : 0;
  }
  return distance;
}

std::vector<Exhibit> exhibits_of(std::span<const Trial* const> trials, const Rules& rules,
                                 bool on_game_clock) {
  std::vector<Exhibit> exhibits;
  for (const Trial* trial : trials) {
    if (!trial->game.log.frames.empty() || trial->ran()) exhibits.emplace_back(*trial, rules, on_game_clock);
  }
  return exhibits;
}

std::vector<Window> windows_in(std::span<const Trial* const> trials, bool all_seen) {
  std::map<std::string, std::vector<Seconds>> offsets;
  for (const Trial* trial : trials) {
    if (trial->judged() == 0) continue;
    for (const NoteRecord& note : *trial->game.record().judgements) {
      const std::string* name = note.result ? std::get_if<std::string>(&*note.result) : nullptr;
      if (name != nullptr && *name != miss_name &&
          (offsets.size() < limits::windows || offsets.contains(*name)))
        offsets[*name].push_back(rough_offset(*trial, note));
    }
  }
  std::vector<Window> ours = Rules().windows;
  const auto is_ours = [&](const auto& entry) {
    return std::ranges::count(ours, entry.first, &Window::name) > 0;
  };
  // Recordings may lack one of our windows only because nobody hit it.
  const bool all_ours = offsets.empty() || (!all_seen && std::ranges::all_of(offsets, is_ours));
  std::vector<Window> windows = all_ours ? ours : std::vector<Window>();
  for (auto& [name, seen] : offsets) {
    std::ranges::sort(seen);
    const auto known = std::ranges::find(windows, name, &Window::name);
    (known != windows.end() ? *known : windows.emplace_back(Window{.name = name})).seconds =
        std::clamp(seen[seen.size() * 19 / 20], 0.001, 10.0);
  }
  if (all_ours && !std::ranges::is_sorted(windows, {}, &Window::seconds)) return ours;
  std::ranges::stable_sort(windows, {}, &Window::seconds);
  return windows;
}

}  // namespace sengoku
