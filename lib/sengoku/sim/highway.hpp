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

/// A *body* is the object that shows a note. Each lane has a fixed pool of them: 10 for taps and 3 for holds.
/// A note claims one when its approach window opens, and frees it when it leaves: on `note.hit`, `hold.end`
/// or `note.miss`, or by the backstop if no judgement ever arrives. A note that finds none free is *starved*,
/// and waits its turn.
///
/// The highway knows only the bus and the song time, and never changes a judgement. The bus must outlive it.
class Highway {
public:
  Highway(Bus& bus, Settings settings) : bus_(bus), settings_(std::move(settings)) {}

  /// Clears the field, subscribes and publishes `highway.corridor`. Mounting again doubles nothing.
  void mount();
  void unmount();

  /// Bodies are freed before they are claimed.
  void tick(Seconds song_time) {
    if (exceeds(song_time, field_.linger_due)) drop_fallen(song_time);
    // The note that set this deadline has usually left. Looking early spares a frame that would find so.
    if (song_time + look_ahead > field_.backstop_due) run_backstop(song_time);
    if (field_.waiting > 0) serve_waiting(song_time);
    open_approaches(song_time);
  }

  /// With no event, no body is freed before this song time.
  Seconds due() const { return std::min(field_.linger_due, field_.backstop_due); }

  /// Whether every spawned note has left.
  bool empty() const { return field_.left == field_.notes.size(); }

  /// Lane 1 is leftmost on the screen, which is the last world x.
  double lane_x(Lane lane) const { return settings_.highway.lane_x[lane_count - lane]; }
  /// Documented: x ±2.85, y -0.6 to 3.4, z -1.5 to 16.5.
  const Corridor& corridor() const { return settings_.highway.corridor; }

  /// The notes that have a body, in chart order, placed for this song time.
  std::vector<ShownNote> shown(Seconds song_time) const;
  HighwayReport report() const;
  const std::vector<Starvation>& starvations() const { return field_.starvations; }

private:
  // No tick reads the whole chart. Notes are in time order, so for each thing that time does to them there is
  // a cursor at the next note to which it will happen, and the time at which it will.
  static constexpr Seconds look_ahead = 0.2;

  enum class State : std::uint8_t { upcoming, waiting, shown, left };

  /// A spawned note.
  struct Entry {
    Seconds time = 0;
    Seconds end = 0;
    NoteId next_waiting = 0;       ///< While it is starved: the note behind it in its pool's queue.
    std::uint32_t starvation = 0;  ///< While it is starved: its place in `Field::starvations`.
    std::uint8_t pool = 0;         ///< 0 to 3 for the lanes' taps, and 4 to 7 for their holds.
    State state = State::upcoming;

    bool hold() const { return pool >= lane_count; }
    Lane lane() const { return pool % lane_count + 1; }
  };

  struct Pool {
    int shown = 0;    ///< Bodies that are out.
    int waiting = 0;  ///< Starved notes.
    int demand = 0;   ///< The most that those two ever came to.
    /// The ends of the queue of starved notes. One that leaves stays in it, and is passed over.
    NoteId first_waiting = 0;
    NoteId last_waiting = 0;
  };

  using Deadline = std::pair<Seconds, NoteId>;

  /// All that a new duel forgets.
  struct Field {
    std::vector<Entry> notes;
    std::array<Pool, 2 * lane_count> pools;

    NoteId approached = 0;  ///< The next note whose approach window will open.

    std::vector<Deadline> falling;  ///< Missed notes, in the order in which they will leave.
    std::size_t fallen = 0;         ///< The next of them.
    Seconds linger_due = never;

    NoteId backstopped = 0;  ///< The next note to reach the backstop.
    /// Holds that the cursor has passed, since their backstop counts from their end. A heap, soonest first.
    std::vector<Deadline> long_holds;
    Seconds backstop_due = never;

    std::vector<Starvation> starvations;
    std::vector<NoteId> gave_up;  ///< Starved notes that have left since the last tick.
    Seconds first_tick = never;   ///< No starvation begins before it.
    std::size_t waiting = 0;      ///< Starvations that have not ended.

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
  void open_approaches(Seconds song_time);
  void starve(NoteId id);

  Bus& bus_;
  Settings settings_;
  Field field_;
  Subscriptions subscriptions_;
};

}  // namespace sengoku
