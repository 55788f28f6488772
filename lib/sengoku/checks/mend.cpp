// One sweep through the song. The notes behind it are free of faults, and each new note is made to fit them.
#include "sengoku/checks/mend.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <set>
#include <span>

#include "sengoku/base/fraction.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/checks/grid.hpp"
#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/checks/spacing.hpp"

namespace sengoku {
namespace {

using namespace checks;

constexpr std::string_view starvation_check = "pool-starvation";
constexpr std::string_view duplicate_check = "duplicate-note";
constexpr std::string_view overlap_check = "overlap";
constexpr std::string_view too_fast_check = "too-fast";
constexpr std::string_view off_grid_check = "off-grid";

constexpr NoteId whole_song = std::numeric_limits<NoteId>::max();
constexpr std::size_t most_culprits = 16;
constexpr Beats hold_step = 0.25;  ///< A shortened hold is a whole number of these.

/// A note in one lane and at one length.
struct Placed {
  Note note;
  TimedNote timed;
  Interval span;
};

/// The notes as they stand, by lane and by pool. Their ids are in order of time.
class Board {
public:
  Board(const std::vector<Note>& notes, const Song& song)
      : grid_(song.stage.grid), settings_(most_calibrated(song.settings)), placed_(notes.size()) {
    for (NoteId id = 0; id < notes.size(); ++id) put(id, place(notes[id], notes[id].lane, notes[id].length));
  }

  const Placed& operator[](NoteId id) const { return placed_[id]; }
  bool has(NoteId id) const { return lanes_[placed_[id].note.lane - 1].contains(id); }

  Placed place(Note note, Lane lane, Beats length) const {
    note.lane = lane;
    note.length = length;
    const TimedNote timed = place_notes({&note, 1}, grid_).front();
    return {note, timed, worst_span(settings_, timed)};
  }

  void remove(NoteId id) {
    const TimedNote& note = placed_[id].timed;
    lanes_[note.lane - 1].erase(id);
    pools_.at(note.lane, note.hold).erase(id);
  }

  void put(NoteId id, const Placed& placed) {
    remove(id);
    placed_[id] = placed;
    lanes_[placed.note.lane - 1].insert(id);
    pools_.at(placed.note.lane, placed.timed.hold).insert(id);
  }

  std::optional<NoteId> note_before(NoteId id, Lane lane) const { return before(id, lanes_[lane - 1]); }
  std::optional<NoteId> hold_before(NoteId id, Lane lane) const { return before(id, pools_.at(lane, true)); }

  std::optional<NoteId> note_after(NoteId id, Lane lane) const {
    const auto next = lanes_[lane - 1].upper_bound(id);
    return next == lanes_[lane - 1].end() ? std::nullopt : std::optional(*next);
  }

  /// The earlier notes of its pool that can still have a body when it wants one, latest first, up to a
  /// poolful.
  std::vector<NoteId> sharing_with(NoteId id, const Placed& placed) const {
    const std::set<NoteId>& pool = pools_.at(placed.note.lane, placed.timed.hold);
    std::vector<NoteId> sharing;
    for (auto each = std::make_reverse_iterator(pool.lower_bound(id));
         each != pool.rend() && sharing.size() < slots(placed) &&
         placed_[*each].span.until >= placed.span.from;
         ++each)
      sharing.push_back(*each);
    return sharing;
  }

  /// Whether its pool would have a body for it, and still one for each note up to `horizon`.
  bool has_body(NoteId id, const Placed& placed, NoteId horizon) const {
    const std::set<NoteId>& pool = pools_.at(placed.note.lane, placed.timed.hold);
    const std::vector<NoteId> earlier = sharing_with(id, placed);
    std::size_t spare = slots(placed);
    if (earlier.size() == spare) return false;
    // Each later note that arrives while this one is there needs one more of the earlier ones to have left.
    for (auto next = pool.upper_bound(id); next != pool.end() && *next <= horizon; ++next) {
      const Seconds arrives = placed_[*next].span.from;
      if (arrives > placed.span.until) break;
      if (--spare == 0) return false;
      if (spare <= earlier.size() && placed_[earlier[spare - 1]].span.until >= arrives) return false;
    }
    return true;
  }

  /// Whether two notes of a lane are far enough apart for every check, warnings included.
  bool are_apart(const TimedNote& a, const TimedNote& b) const {
    return !leave_short_gap(a, b) && !can_steal(a, b, settings_) &&
           at_least(b.time - a.end, settings_.clock.frame);
  }

  /// Whether it would be apart from its lane's other notes.
  bool has_space(NoteId id, const Placed& placed) const {
    const Lane lane = placed.note.lane;
    for (const std::optional<NoteId> earlier : {note_before(id, lane), hold_before(id, lane)}) {
      if (earlier && !are_apart(placed_[*earlier].timed, placed.timed)) return false;
    }
    const std::optional<NoteId> next = note_after(id, lane);
    return !next || are_apart(placed.timed, placed_[*next].timed);
  }

  /// Whether another note sounds with it, so that the rhythm would not miss it.
  bool is_in_chord(NoteId id) const {
    const auto sounds_with = [&](std::optional<NoteId> other) {
      return other && placed_[*other].note.beat == placed_[id].note.beat;
    };
    return std::ranges::any_of(lanes, [&](Lane lane) {
      return sounds_with(note_before(id, lane)) || sounds_with(note_after(id, lane));
    });
  }

private:
  static std::optional<NoteId> before(NoteId id, const std::set<NoteId>& notes) {
    const auto next = notes.lower_bound(id);
    return next == notes.begin() ? std::nullopt : std::optional(*std::prev(next));
  }

  std::size_t slots(const Placed& placed) const { return settings_.highway.slots(placed.timed.hold); }

  Grid grid_;
  Settings settings_;
  std::vector<Placed> placed_;
  PerLane<std::set<NoteId>> lanes_;
  PerPool<std::set<NoteId>> pools_;
};

/// What is wrong with a note, and the notes of which any one could make way, in order of preference.
struct Fault {
  std::string_view check;
  std::vector<NoteId> culprits;
};

bool is_checked(std::string_view check, const Note& note, const Chart& chart, const Game& game) {
  return level_of(check, game) != Severity::off &&
         std::ranges::none_of(chart.allow, [&](const Waiver& waiver) {
           return waiver.check == check && waiver.covers(note.beat, note.lane);
         });
}

class Mender {
public:
  /// `notes` are the song's in chart order, once they are on the grid.
  Mender(const std::vector<Note>& notes, const Song& song, const Game& game)
      : notes_(notes), song_(song), game_(game), board_(notes, song), reasons_(notes.size()) {
    for (now_ = 0; now_ < notes.size(); ++now_) {
      while (const std::optional<Fault> fault = fault_of(now_)) {
        if (!move_one(*fault, whole_song) && !move_one(*fault, now_) && !move_two(*fault) &&
            !shorten_one(*fault))
          remove_one(*fault);
      }
    }
    // A later change may have made room for a note that an earlier one cut or displaced.
    for (NoteId id = 0; id < notes.size(); ++id) {
      if (!reasons_[id].empty()) restore(id);
    }
  }

  std::optional<Note> note(NoteId id) const {
    return board_.has(id) ? std::optional(board_[id].note) : std::nullopt;
  }

  /// The check for which the note was changed, if it was.
  std::string_view reason(NoteId id) const { return reasons_[id]; }

private:
  std::optional<Fault> fault_of(NoteId id) const {
    if (!board_.has(id)) return std::nullopt;
    const Placed& placed = board_[id];
    const auto checked = [&](std::string_view check) {
      return is_checked(check, placed.note, song_.chart, game_);
    };
    const std::optional<NoteId> previous = board_.note_before(id, placed.note.lane);
    const std::optional<NoteId> hold = board_.hold_before(id, placed.note.lane);
    if (previous && are_together(board_[*previous].timed, placed.timed)) {
      // Of a tap and a hold, the tap gives way.
      const bool stays = placed.timed.hold && !board_[*previous].timed.hold;
      if (checked(duplicate_check))
        return Fault{duplicate_check, {stays ? *previous : id, stays ? id : *previous}};
    } else if (hold && is_held_over(board_[*hold].timed, placed.timed) && checked(overlap_check)) {
      // Moving a hold that covers several notes is one change in place of several.
      const std::optional<NoteId> next = board_.note_after(id, placed.note.lane);
      const bool several = next && is_held_over(board_[*hold].timed, board_[*next].timed);
      return Fault{overlap_check, {several ? *hold : id, several ? id : *hold}};
    } else if (previous && share_a_frame(board_[*previous].timed, placed.timed, song_.settings) &&
               checked(too_fast_check)) {
      return Fault{too_fast_check, {id, *previous}};
    }
    if (board_.has_body(id, placed, id) || !checked(starvation_check)) return std::nullopt;
    Fault fault{starvation_check, board_.sharing_with(id, placed)};
    fault.culprits.insert(fault.culprits.begin(), id);
    fault.culprits.resize(std::min(fault.culprits.size(), most_culprits));
    return fault;
  }

  /// With a `horizon` short of the whole song, a note may take the body of one that the sweep has yet to
  /// reach. That one has more lanes to choose from when its turn comes, so fewer are lost.
  bool move_one(const Fault& fault, NoteId horizon) {
    return std::ranges::any_of(fault.culprits, [&](NoteId id) {
      return move(id, board_[id].note.length, horizon) && changed(id, fault);
    });
  }

  /// Moves a culprit to a lane that has a body to spare, once the one note in its way there has moved on.
  bool move_two(const Fault& fault) {
    if (fault.check != starvation_check) return false;
    for (const Lane lane : lanes) {
      const Placed& late = board_[now_];
      if (lane == late.note.lane ||
          !board_.has_body(now_, board_.place(late.note, lane, late.note.length), now_))
        continue;
      for (const NoteId id : fault.culprits) {
        for (const std::optional<NoteId> other :
             {board_.note_before(id, lane), board_.note_after(id, lane)}) {
          if (other && displace(id, *other)) return changed(id, fault) && changed(*other, fault);
        }
      }
    }
    return false;
  }

  /// Puts one note in the other's lane, and finds the other a new one; or changes nothing.
  bool displace(NoteId id, NoteId other) {
    const Placed was = board_[id];
    const Placed in_the_way = board_[other];
    board_.remove(other);
    if (try_at(id, in_the_way.note.lane, was.note.length, now_) && move(other, in_the_way.note.length, now_))
      return true;
    board_.put(id, was);
    board_.put(other, in_the_way);
    return false;
  }

  /// To the nearest other lane that has room.
  bool move(NoteId id, Beats length, NoteId horizon) {
    const Lane from = board_[id].note.lane;
    for (const int step : {1, -1, 2, -2, 3, -3}) {
      const Lane lane = from + step;
      if (lane >= 1 && lane <= lane_count && try_at(id, lane, length, horizon)) return true;
    }
    return false;
  }

  bool try_at(NoteId id, Lane lane, Beats length, NoteId horizon) {
    const Placed placed = board_.place(notes_[id], lane, length);
    if (!board_.has_space(id, placed) || !board_.has_body(id, placed, horizon)) return false;
    board_.put(id, placed);
    return true;
  }

  bool shorten_one(const Fault& fault) {
    const Placed& late = board_[now_];
    const auto makes_way = [&](const Placed& hold) {
      return fault.check == starvation_check ? hold.span.until < late.span.from
                                             : board_.are_apart(hold.timed, late.timed);
    };
    if (fault.check != starvation_check && fault.check != overlap_check) return false;
    // In an overlap only the earlier note is in the way. In a pool the oldest hold has least to lose.
    const NoteId oldest = std::ranges::min(fault.culprits);
    if (oldest != now_ && board_[oldest].timed.hold && shorten(oldest, makes_way))
      return changed(oldest, fault);
    if (fault.check == overlap_check) return make_tap(oldest) && changed(oldest, fault);

    std::vector<NoteId> holds = fault.culprits;
    std::ranges::stable_sort(holds, {}, [&](NoteId id) { return board_[id].note.length; });
    return late.timed.hold &&
           std::ranges::any_of(holds, [&](NoteId id) { return make_tap(id) && changed(id, fault); });
  }

  /// By as little as will do.
  bool shorten(NoteId id, const auto& makes_way) {
    const Note note = board_[id].note;
    const auto at = [&](std::int64_t steps) {
      return board_.place(note, note.lane, static_cast<Beats>(steps) * hold_step);
    };
    std::int64_t fits = 0;
    for (auto too_long = static_cast<std::int64_t>(std::ceil(note.length / hold_step));
         too_long - fits > 1;) {
      const std::int64_t middle = (fits + too_long) / 2;
      (makes_way(at(middle)) ? fits : too_long) = middle;
    }
    const Placed shorter = at(fits);
    if (exceeds(very_short, shorter.timed.end - shorter.timed.time)) return false;
    board_.put(id, shorter);
    return true;
  }

  bool make_tap(NoteId id) {
    const Placed tap = board_.place(notes_[id], board_[id].note.lane, 0);
    for (const NoteId horizon : {whole_song, now_}) {
      if (board_.has_body(id, tap, horizon)) {
        board_.put(id, tap);
        return true;
      }
      if (move(id, 0, horizon)) return true;
    }
    return false;
  }

  /// The latest note frees a body for longest, but one of a chord just before it is less missed.
  void remove_one(const Fault& fault) {
    const auto latest = std::span(fault.culprits).first(std::min<std::size_t>(fault.culprits.size(), 2));
    const auto spare = std::ranges::find_if(latest, [&](NoteId id) { return board_.is_in_chord(id); });
    const NoteId id = spare != latest.end() ? *spare : now_;
    board_.remove(id);
    changed(id, fault);
  }

  void restore(NoteId id) {
    const Note& was = notes_[id];
    if (try_at(id, was.lane, was.length, whole_song)) return;
    const bool removed = !board_.has(id);
    if (!removed && board_[id].note.length == was.length) return;
    const auto anywhere = [&](Beats length) {
      return std::ranges::any_of(lanes, [&](Lane lane) { return try_at(id, lane, length, whole_song); });
    };
    if (!anywhere(was.length) && removed && was.length > 0) anywhere(0);
  }

  bool changed(NoteId id, const Fault& fault) {
    if (reasons_[id].empty()) reasons_[id] = fault.check;
    return true;
  }

  const std::vector<Note>& notes_;
  const Song& song_;
  const Game& game_;
  Board board_;
  std::vector<std::string_view> reasons_;
  NoteId now_ = 0;  ///< The note that the sweep has reached.
};

/// A slip is near a plain fraction. Notes that were timed by the clock are near any, and are best left alone.
bool is_meant_for_grid(const std::vector<Note>& notes) {
  const auto odd = static_cast<std::size_t>(std::ranges::count_if(notes, [](const Note& note) {
    const std::optional<Beats> meant = beat_meant(note.beat);
    return meant && !simplest_fraction(*meant, 12);
  }));
  return odd < 10 || odd * 5 < notes.size();
}

}  // namespace

bool is_mendable(std::string_view check) {
  return check == starvation_check || check == duplicate_check || check == overlap_check ||
         check == too_fast_check || check == off_grid_check;
}

std::vector<Mend> mend(const Song& song, const Game& game) {
  const bool snaps = is_meant_for_grid(song.chart.notes);
  std::vector<Mend> mends;
  mends.reserve(song.chart.notes.size());
  for (const Note& note : song.chart.notes) {
    Mend& each = mends.emplace_back(Mend{.check = off_grid_check, .was = note, .now = note});
    const std::optional<Beats> meant = beat_meant(note.beat);
    if (snaps && meant && is_checked(off_grid_check, note, song.chart, game)) each.now->beat = *meant;
  }
  std::ranges::stable_sort(mends, {}, [](const Mend& each) { return each.now->beat; });
  std::vector<Note> notes(mends.size());
  std::ranges::transform(mends, notes.begin(), [](const Mend& each) { return *each.now; });

  const Mender mender(notes, song, game);
  for (NoteId id = 0; id < notes.size(); ++id) {
    const std::optional<Note> now = mends[id].now = mender.note(id);
    if (!now || now->lane != notes[id].lane || now->length != notes[id].length)
      mends[id].check = mender.reason(id);
  }
  std::erase_if(mends, [](const Mend& each) {
    return each.now && each.now->beat == each.was.beat && each.now->lane == each.was.lane &&
           each.now->length == each.was.length;
  });
  std::ranges::stable_sort(mends, {}, [](const Mend& each) { return each.was.position; });
  return mends;
}

}  // namespace sengoku
