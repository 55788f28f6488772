// The game's `game.highway`, with no drawing: which notes have a body, and where they are.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sengoku/game/result.hpp"
#include "sengoku/sim/bus.hpp"

namespace sengoku {

struct ShownNote {
  NoteId id = 0;
  Lane lane = 1;
  bool hold = false;
  double x = 0;
  double z = 0;  ///< Metres from the receptor plane.
};

/// Knows only the bus and the song time, and never changes a judgement. After a tick, a pool has a note
/// waiting only if all of its bodies are out. The bus must outlive the highway.
class Highway {
public:
  Highway(Bus& bus, Settings settings) : bus_(bus), settings_(std::move(settings)) {}

  /// Clears the field, subscribes and publishes `highway.corridor`. Mounting again doubles nothing.
  void mount();
  void unmount();

  void tick(Seconds song_time) {
    free_bodies(song_time);
    open_approaches(song_time);
  }

  /// A tick's first half. Until another event, it does nothing before one of the two times below.
  void free_bodies(Seconds song_time) {
    if (exceeds(song_time, field_.linger_due)) drop_fallen(song_time);
    if (exceeds(song_time, field_.backstop_due)) run_backstop(song_time);
    if (field_.waiting > 0) serve_waiting(song_time);
  }
  Seconds linger_due() const { return field_.linger_due; }
  Seconds backstop_due() const { return field_.backstop_due; }

  /// A tick's second half. It can wait until just before the next event or first half, given the furthest
  /// song time since, because nothing that it does depends on the frame that does it.
  void open_approaches(Seconds song_time);

  /// Whether every spawned note has left.
  bool empty() const { return field_.left == field_.notes.size(); }

  double lane_x(Lane lane) const { return settings_.highway.lane_x[lane_count - lane]; }
  const Corridor& corridor() const { return settings_.highway.corridor; }

  /// The notes that have a body, in chart order, placed for this song time.
  std::vector<ShownNote> shown(Seconds song_time) const;
  HighwayReport report() const;
  const std::vector<Starvation>& starvations() const { return field_.starvations; }

private:
  enum class State : std::uint8_t { upcoming, waiting, shown, left };

  struct Entry {
    Seconds time = 0;
    Seconds end = 0;
    NoteId next_waiting = 0;
    std::uint32_t starvation = 0;
    std::uint8_t pool = 0;  ///< The lanes' taps, then the lanes' holds.
    State state = State::upcoming;

    bool hold() const { return pool >= lane_count; }
    Lane lane() const { return pool % lane_count + 1; }
  };

  /// Its queue runs through `Entry::next_waiting`, and may still hold notes that have left.
  struct Pool {
    int shown = 0;
    int waiting = 0;
    int demand = 0;
    NoteId first_waiting = 0;
    NoteId last_waiting = 0;
  };

  using Deadline = std::pair<Seconds, NoteId>;

  /// All that a new duel forgets.
  struct Field {
    std::vector<Entry> notes;
    std::array<Pool, 2 * lane_count> pools;
    NoteId approached = 0;             ///< Notes before this have had their approach window open.
    NoteId backstopped = 0;            ///< Notes before this have left, or are in `long_holds`.
    std::vector<Deadline> long_holds;  ///< A heap of holds still there after their head's backstop.
    std::vector<Deadline> falling;     ///< Missed notes, in order; those before `fallen` have left.
    std::size_t fallen = 0;
    std::vector<NoteId> gave_up;  ///< Left without a body since the last tick.
    std::vector<Starvation> starvations;
    Seconds first_tick = never;
    Seconds linger_due = never;
    Seconds backstop_due = never;
    std::size_t waiting = 0;
    std::size_t left = 0;
    std::size_t hits = 0;
    std::size_t misses = 0;
    std::size_t never_shown = 0;
  };

  void begin(std::size_t notes);
  void spawn(const NoteSpawn& event);
  void miss(const NoteMiss& event);
  void leave(NoteId id);
  void drop_fallen(Seconds song_time);
  void run_backstop(Seconds song_time);
  void serve_waiting(Seconds song_time);
  void starve(NoteId id);

  Bus& bus_;
  Settings settings_;
  Field field_;
  Subscriptions subscriptions_;
};

}  // namespace sengoku
