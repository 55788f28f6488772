// The model read a second time, as plainly as docs/model.md says it: every note on every frame, with no
// queues and no skipped work. The real loop must agree with it.
#pragma once

#include <algorithm>
#include <cmath>

#include "support/duel.hpp"

namespace sengoku::testing {

class PlainModel {
public:
  explicit PlainModel(const Duel& duel)
      : duel_(duel), rules_(duel.settings.rules), notes_(duel.notes.size()) {
    result_.judgements.resize(notes_.size());
    result_.duel = {
        .player_health = rules_.player_health, .rival_health = rules_.rival_health, .hits = {0, 0, 0}};
  }

  Result result() const {
    Result result = result_;
    const auto judged = static_cast<double>(result.duel.judged());
    double weights = 0;
    for (std::size_t i = 0; i < 3; ++i)
      weights += static_cast<double>(result.duel.hits[i]) * rules_.windows[i].accuracy;
    if (judged > 0) result.duel.accuracy = weights / judged;
    return result;
  }

  /// The frames on which each note wanted a body and had none.
  std::vector<Starvation> starvations() const {
    std::vector<Starvation> all;
    for (NoteId id = 0; id < notes_.size(); ++id) {
      if (notes_[id].starved) all.push_back({id, notes_[id].starved_from, notes_[id].starved_until});
    }
    return all;
  }

  void step(const Frame& frame) {
    const Seconds now = frame.now;
    const Seconds song_time = tick_clock(frame);
    const Seconds at = song_time - rules_.calibration;
    for (std::size_t id = 0; id < notes_.size(); ++id) {
      if (!judged(id).judged() && exceeds(at - note(id).time, rules_.miss_after)) {
        judged(id).window = Judgement::miss;
        ++result_.duel.misses;
        hurt();
      }
    }
    PerLane<bool> pressed{};
    for (; seen_ < duel_.inputs.size() && at_most(duel_.inputs[seen_].time, now); ++seen_)
      take(duel_.inputs[seen_], at, pressed);
    for (std::size_t id = 0; id < notes_.size(); ++id) {
      if (notes_[id].held && at_least(at, note(id).end)) end_hold(id, true);
      leave_if_due(id, song_time, at);
    }
    hand_out_bodies(song_time);
  }

private:
  struct State {
    bool held = false;
    bool opened = false;
    bool shown = false;
    bool starved = false;
    bool left = false;
    Seconds starved_from = 0;
    Seconds starved_until = 0;
  };

  Seconds tick_clock(const Frame& frame) {
    if (present(last_audio_)) song_time_ += frame.now - last_now_;
    last_now_ = frame.now;
    if (!present(frame.audio) || frame.audio == last_audio_) return song_time_;
    const Seconds error = frame.audio - song_time_;
    const bool first = !present(std::exchange(last_audio_, frame.audio));
    const bool snaps = !first && exceeds(std::abs(error), duel_.settings.clock.snap);
    result_.snaps += snaps ? 1 : 0;
    return song_time_ = first || snaps ? frame.audio : song_time_ + duel_.settings.clock.nudge * error;
  }

  void score(const Judgement& hit) {
    DuelState& duel = result_.duel;
    const Window& window = rules_.windows[hit.window];
    duel.score +=
        window.score * std::min(rules_.max_multiplier, 1 + std::floor(1.0 * duel.combo / rules_.combo_step));
    duel.max_combo = std::max(duel.max_combo, ++duel.combo);
    ++duel.hits[hit.window];
    duel.offsets.add(hit.offset);
    duel.rival_health = std::max(0.0, duel.rival_health - window.damage);
    if (duel.rival_health == 0 && duel.outcome == Outcome::undecided) duel.outcome = Outcome::won;
  }

  void hurt() {
    DuelState& duel = result_.duel;
    duel.combo = 0;
    duel.player_health = std::max(0.0, duel.player_health - rules_.miss_damage);
    if (duel.player_health == 0 && duel.outcome == Outcome::undecided) duel.outcome = Outcome::lost;
  }

  const TimedNote& note(std::size_t id) const { return duel_.notes[id]; }
  Judgement& judged(std::size_t id) { return result_.judgements[id]; }

  void take(const Input& input, Seconds at, PerLane<bool>& pressed) {
    if (input.action == Action::press && std::exchange(pressed[input.lane - 1], true)) {
      ++result_.lost_presses;
      return;
    }
    for (std::size_t id = 0; id < notes_.size(); ++id) {
      if (notes_[id].held && note(id).lane == input.lane)
        end_hold(id, at_least(at, note(id).end - rules_.hold_grace));
    }
    if (input.action == Action::release) return;
    const std::optional<std::size_t> id = pick(input.lane, at);
    if (!id) {
      ++result_.stray_presses;
      return;
    }
    judged(*id) = {.offset = at - note(*id).time, .window = 0};
    while (exceeds(std::abs(judged(*id).offset), rules_.windows[judged(*id).window].seconds))
      ++judged(*id).window;
    notes_[*id].held = note(*id).hold;
    score(judged(*id));
  }

  std::optional<std::size_t> pick(Lane lane, Seconds at) {
    const auto distance = [&](std::size_t id) { return std::abs(at - note(id).time); };
    std::optional<std::size_t> best;
    Seconds predecessor = -never;
    for (std::size_t id = 0; id < notes_.size(); ++id) {
      if (note(id).lane != lane) continue;
      if (!judged(id).judged() && at_most(distance(id), rules_.widest().seconds)) {
        if (rules_.pick == Pick::locked && exceeds(predecessor, at)) return std::nullopt;
        if (rules_.pick != Pick::nearest) return id;
        if (!best || exceeds(distance(*best), distance(id))) best = id;
      }
      predecessor = note(id).time;
    }
    return best;
  }

  void end_hold(std::size_t id, bool completed) {
    notes_[id].held = false;
    judged(id).hold = completed ? HoldResult::completed : HoldResult::dropped;
    ++(completed ? result_.duel.holds_completed : result_.duel.holds_dropped);
    completed ? void(result_.duel.score += rules_.hold_score) : hurt();
  }

  void leave_if_due(std::size_t id, Seconds song_time, Seconds at) {
    const HighwaySettings& highway = duel_.settings.highway;
    State& state = notes_[id];
    const bool done =
        judged(id).hit()
            ? !state.held
            : judged(id).judged() && exceeds(at - note(id).time, rules_.miss_after + highway.miss_linger);
    if (state.left || !(done || exceeds(song_time - note(id).end, rules_.miss_after + highway.backstop)))
      return;
    state.left = true;
    if (!state.starved || state.shown) return;
    ++result_.pool.never_shown;
    state.starved_until = song_time;
  }

  void hand_out_bodies(Seconds song_time) {
    if (!present(first_song_time_)) first_song_time_ = song_time;
    PerPool<int> out;
    PerPool<int>& wanted = result_.pool.wanted = {};
    for (std::size_t id = 0; id < notes_.size(); ++id)
      out.at(note(id).lane, note(id).hold) += notes_[id].shown && !notes_[id].left ? 1 : 0;
    for (std::size_t id = 0; id < notes_.size(); ++id) {
      State& state = notes_[id];
      const auto [time, end, lane, is_hold] = note(id);
      state.opened |= at_most(time - song_time, duel_.settings.highway.approach);
      if (!state.opened || state.left) continue;
      int& demand = result_.pool.demand.at(lane, is_hold);
      demand = std::max(demand, ++wanted.at(lane, is_hold));
      if (state.shown) continue;
      state.shown = out.at(lane, is_hold) < duel_.settings.highway.slots(is_hold);
      out.at(lane, is_hold) += state.shown ? 1 : 0;
      state.starved_until = song_time;
      if (state.shown || std::exchange(state.starved, true)) continue;
      ++result_.pool.starved_notes;
      state.starved_from = std::max(first_song_time_, time - duel_.settings.highway.approach);
    }
  }

  const Duel& duel_;
  const Rules& rules_;
  std::vector<State> notes_;
  std::size_t seen_ = 0;
  Seconds song_time_ = 0;
  Seconds first_song_time_ = absent;
  Seconds last_now_ = 0;
  Seconds last_audio_ = absent;
  Result result_;
};

}  // namespace sengoku::testing
