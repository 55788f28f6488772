#include "sengoku/learn/script.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sengoku/sim/frames.hpp"

namespace sengoku {
namespace {

/// A power of two, so that the game's sums of beats are exact.
constexpr double ticks_a_beat = 256;
constexpr int padding_notes = 240;
constexpr Seconds wall_at_zero = 70;  ///< Past any count-in, as no engine's clock is negative.
constexpr Seconds count_in_step = 0.05;
constexpr Seconds idle_step = 0.5;
constexpr Seconds busy_margin = 0.7;

/// To a microsecond, and then a little off it. So no time ties with a value that an author typed, or rounds
/// either way in a golden, and the last bit of the game's arithmetic decides nothing.
Seconds untied(Seconds time) {
  constexpr std::array last_digits{1, 2, 3, 4, 6, 7, 8};
  const std::int64_t microseconds = std::llround(time * 1e6);
  return static_cast<double>(microseconds * 10 + last_digits[std::abs(microseconds) % last_digits.size()]) /
         1e7;
}

/// Letters and digits, for a file's name.
std::string slug(std::string_view id) {
  std::string text;
  for (const unsigned char byte : id.substr(0, 40)) {
    constexpr std::string_view hex = "0123456789abcdef";
    const bool plain = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                       (byte >= '0' && byte <= '9') || byte == '-';
    text += plain ? std::string{static_cast<char>(byte)} : std::string{'_', hex[byte / 16], hex[byte % 16]};
  }
  return text;
}

}  // namespace

TimedNote Script::note(Seconds time, Lane lane, Seconds length) {
  const Grid& grid = venue_->stage.grid;
  // Not on half a millisecond, which a game that counts in whole ones could round either way.
  const auto on_tick = [&](Beats beat) {
    const double tick = std::round(beat * ticks_a_beat);
    const bool on_half =
        std::abs(std::abs(std::remainder(to_ms(grid.beat_to_time(tick / ticks_a_beat)), 1)) - 0.5) < 1e-4;
    return tick + (on_half ? 1 : 0);
  };
  const double head = on_tick(std::max(0.0, grid.time_to_beat(time)));
  const double ticks =
      length > 0 ? std::max(1.0, on_tick(head / ticks_a_beat + length / grid.beat_length()) - head) : 0;
  notes_.push_back({.beat = head / ticks_a_beat, .lane = lane, .length = ticks / ticks_a_beat});
  return place_notes({&notes_.back(), 1}, grid).front();
}

void Script::tap(Seconds time, Lane lane) {
  press(time, lane);
  release(time + 2 * step, lane);
}

void Script::pause(Seconds at, Seconds length, std::vector<Input> during) {
  const auto later = std::ranges::upper_bound(pauses_, at, {}, &Pause::at);
  pauses_.insert(later, {std::round(at * 1e6) / 1e6, length, std::move(during)});
}

Chart Script::chart() const {
  Script whole = *this;
  const Seconds from = stop_ + 30 < venue_->end() ? venue_->end() - 20 : std::max(venue_->end(), stop_) + 30;
  for (int i = 0; venue_->padded && i < padding_notes; ++i)
    whole.note(from + i * 19.0 / padding_notes, i % lane_count + 1);
  sort_into_chart_order(whole.notes_);
  return {.stage = venue_->stage.id,
          .bpm = venue_->stage.grid.bpm,
          .offset = venue_->stage.grid.offset,
          .notes = std::move(whole.notes_)};
}

/// Far from any note they are few, which keeps a play late in its stage as small as an early one.
std::vector<Seconds> Script::frame_times(std::span<const TimedNote> notes) const {
  const Seconds start = first_wait - venue_->lead_in;
  const auto in_hitch = [this](Seconds time) {
    return std::ranges::any_of(
        hitches_, [=](Interval hitch) { return exceeds(time, hitch.from) && exceeds(hitch.until, time); });
  };
  std::vector<Seconds> asked = frames_;
  for (const Input& input : stamped ? inputs_ : std::span<const Input>()) asked.push_back(input.time);
  std::erase_if(asked, in_hitch);
  for (const Pause& pause : pauses_) asked.push_back(pause.at);
  std::erase_if(asked, [&](Seconds time) { return time <= start || time >= stop_; });
  asked.push_back(start);
  std::ranges::sort(asked);

  std::vector<Seconds> busy_until(notes.size() + 1, -never);
  for (std::size_t i = 0; i < notes.size(); ++i)
    busy_until[i + 1] = std::max(busy_until[i], notes[i].end + busy_margin);
  std::vector<Seconds> times;
  for (Seconds time = stop_; !asked.empty();) {
    if (time == stop_ || time == asked.back() || !in_hitch(time)) times.push_back(time);
    while (!asked.empty() && asked.back() > time - 2e-6) asked.pop_back();
    if (asked.empty()) break;
    const auto before =
        std::ranges::upper_bound(notes, time + busy_margin, {}, &TimedNote::time) - notes.begin();
    const Seconds gap = time < busy_until[before] || time == stop_ ? step
                        : time < 0.5                               ? count_in_step
                                                                   : idle_step;
    time = time - asked.back() < 1.3 * gap ? asked.back() : time - gap;
  }
  std::ranges::reverse(times);
  return times;
}

Seconds Script::audio_at(Seconds time) const {
  if (time < 0) return absent;
  for (const AudioFault& fault : faults_) {
    if (time < fault.span.from || time > fault.span.until) continue;
    if (fault.kind == AudioFault::Kind::missing) return absent;
    time = fault.kind == AudioFault::Kind::stale ? fault.span.from : std::max(0.0, time + fault.shift);
    break;
  }
  return untied(quantum > 0 ? quantised(time, quantum) : time);
}

Seconds Script::wall_time(Seconds time) const {
  Seconds wall = wall_at_zero + time;
  for (const Pause& pause : pauses_) wall += exceeds(time, pause.at) ? pause.length : 0;
  return wall;
}

Trial Script::trial(const std::string& name, std::string title) const {
  Trial trial{.name = slug(venue_->stage.id) + "-" + name,
              .title = std::move(title),
              .song = Song(chart(), venue_->stage)};
  Log& log = trial.log;
  log.calibration = calibration_;
  log.begins_at = untied(wall_time(-venue_->lead_in));
  for (const Input& input : inputs_) {
    if (at_most(input.time, stop_))
      log.inputs.push_back({untied(wall_time(input.time)), input.lane, input.action});
  }
  for (const Seconds time : frame_times(trial.song.notes))
    log.frames.push_back({.now = untied(wall_time(time)), .audio = audio_at(time)});
  for (const Pause& pause : pauses_) {
    if (pause.at >= stop_) break;
    const Seconds from = wall_time(pause.at);
    log.inputs.push_back({.time = untied(from), .action = Action::pause});
    for (const Input& input : pause.during)
      log.inputs.push_back({untied(from + input.time), input.lane, input.action});
    log.inputs.push_back({.time = untied(from + pause.length), .action = Action::resume});
    for (int left = 0; left * count_in_step < pause.length - 1e-3; ++left)
      log.frames.push_back(
          {.now = untied(from + pause.length - left * count_in_step), .audio = audio_at(pause.at)});
  }
  std::ranges::stable_sort(log.frames, {}, &Frame::now);
  sort_inputs(log.inputs);
  return trial;
}

}  // namespace sengoku
