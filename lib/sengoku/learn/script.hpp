// Plays made to order: written in song time, and turned into a chart and a log that a game can play.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sengoku/plays/game_play.hpp"

namespace sengoku {

/// A play, and what the game made of it.
struct Trial {
  std::string name;  ///< Fit for a file.
  std::string title;
  Song song;
  Log log;
  GamePlay game;  ///< With no `observed` until it has run, or if the game failed on it.

  bool ran() const { return game.log.observed.has_value(); }
  std::size_t judged() const {
    return ran() && game.record().judgements ? game.record().judgements->size() : 0;
  }
  /// One of the game's totals, such as "duel.rivalHealth", if it gives it.
  template <class T>
  std::optional<T> total(std::string_view key) const {
    const Fact* fact = ran() ? game.record().find(key) : nullptr;
    const T* value = fact != nullptr ? std::get_if<T>(&fact->value) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }
  std::optional<double> number(std::string_view key) const { return total<double>(key); }
  std::optional<bool> starved() const { return total<bool>("pool.starved"); }
};

/// A stage, and how to write plays for it.
struct Venue {
  Stage stage;
  Seconds lead_in = 0;
  /// Some games scale their damage by the chart's length, so that one note of two is a knock-out. Their
  /// plays get more notes, which they never reach.
  bool padded = false;

  /// When a play's first note is due.
  Seconds start() const { return std::max(0.0, stage.grid.offset) + 1; }
  /// The stage's end, or a guess where it has no sections.
  Seconds end() const { return stage.length() ? stage.grid.beat_to_time(*stage.length()) : 90; }
};

/// The audio that the engine reports between two song times.
struct AudioFault {
  enum class Kind { missing, stale, shifted };

  Kind kind = Kind::shifted;
  Interval span;
  Seconds shift = 0;
};

class Script {
public:
  Script(const Venue& venue, Seconds calibration) : venue_(&venue), calibration_(calibration) {}

  /// Returns it as it lands on the stage's grid, a millisecond or so from where it was asked for.
  TimedNote note(Seconds time, Lane lane, Seconds length = 0);

  void press(Seconds time, Lane lane) { inputs_.push_back({.time = time, .lane = lane}); }
  void release(Seconds time, Lane lane) {
    inputs_.push_back({.time = time, .lane = lane, .action = Action::release});
  }
  /// A press, and its release two frames later.
  void tap(Seconds time, Lane lane);
  /// The times of the inputs `during` it count from its start.
  void pause(Seconds at, Seconds length, std::vector<Input> during = {});

  void frame(Seconds time) { frames_.push_back(time); }
  /// No frame runs strictly between the two.
  void hitch(Seconds from, Seconds until) { hitches_.push_back({from, until}); }
  void disturb(const AudioFault& fault) { faults_.push_back(fault); }
  /// The last frame.
  void stop(Seconds time) { stop_ = time; }

  Trial trial(const std::string& name, std::string title) const;

  const Venue& venue() const { return *venue_; }
  Seconds calibration() const { return calibration_; }

  /// Frames that are not asked for lead up to those that are in steps of this.
  Seconds step = 0.0173;
  bool stamped = true;     ///< Each input has a frame of its own.
  Seconds quantum = 0;     ///< Of the audio, if it is not exact.
  Seconds first_wait = 0;  ///< From the duel's beginning to its first frame.

private:
  struct Pause {
    Seconds at = 0;
    Seconds length = 0;
    std::vector<Input> during;
  };

  Chart chart() const;
  std::vector<Seconds> frame_times(std::span<const TimedNote> notes) const;
  Seconds audio_at(Seconds time) const;
  Seconds wall_time(Seconds time) const;

  const Venue* venue_;
  Seconds calibration_;
  std::vector<Note> notes_;
  std::vector<Input> inputs_;
  std::vector<Pause> pauses_;
  std::vector<Seconds> frames_;
  std::vector<Interval> hitches_;
  std::vector<AudioFault> faults_;
  Seconds stop_ = 0;
};

}  // namespace sengoku
