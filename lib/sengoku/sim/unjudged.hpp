// The conductor's list of the notes that it has yet to judge.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sengoku/game/chart.hpp"

namespace sengoku {

/// Answers "which is this lane's next note?" without reading the chart again, however crowded the lane.
///
/// Each lane's unjudged notes are a doubly linked list in time order. The list starts and ends at the lane's
/// *stop*, an extra entry whose time is `never`. A search that runs out of notes returns the stop, and as no
/// press is in reach of it, callers need no test for "none".
class Unjudged {
public:
  void reset(std::span<const TimedNote> notes) {
    count_ = static_cast<NoteId>(notes.size());
    links_.assign(notes.size() + lane_count, {});
    PerLane<NoteId> last{};
    for (const Lane lane : lanes) last[lane - 1] = last_twin_[lane - 1] = stop(lane);
    for (NoteId id = 0; id < count_; ++id) {
      NoteId& previous = last[notes[id].lane - 1];
      links_[id] = {.time = notes[id].time, .previous = previous, .predecessor = previous};
      links_[previous].next = id;
      previous = id;
    }
    for (const Lane lane : lanes) {
      links_[last[lane - 1]].next = stop(lane);
      links_[stop(lane)].previous = last[lane - 1];
      last_found_[lane - 1] = first(lane);
    }
  }

  /// False for a stop.
  bool is_note(NoteId id) const { return id < count_; }
  Seconds time(NoteId id) const { return links_[id].time; }
  NoteId previous(NoteId id) const { return links_[id].previous; }

  /// Of the note before this one in its lane, judged or not.
  Seconds predecessor_time(NoteId id) const {
    const NoteId predecessor = links_[id].predecessor;
    return is_note(predecessor) ? time(predecessor) : -never;
  }

  NoteId first(Lane lane) const { return next(stop(lane)); }
  /// In chart order, which is the order of the ids. The stops' ids come after every note's.
  NoteId first() const { return std::min(std::min(first(1), first(2)), std::min(first(3), first(4))); }

  /// The lane's first at or after `from`. It walks from its last answer, which is nearly always close.
  NoteId first_from(Lane lane, Seconds from) {
    NoteId id = last_found_[lane - 1];
    while (exceeds(from, time(id))) id = next(id);
    while (is_note(previous(id)) && at_least(time(previous(id)), from)) id = previous(id);
    return last_found_[lane - 1] = id;
  }

  /// A faulty chart can stack notes at one time in one lane. This is the first of those stacked with `id`.
  NoteId first_twin(NoteId id, Lane lane) {
    const auto twin = [&](NoteId other) {
      return is_note(other) && at_most(std::abs(time(id) - time(other)), 0);
    };
    // Starting after the last answer, which has most likely been judged since, spares walking a tall stack.
    NoteId& first = last_twin_[lane - 1];
    if (links_[first].removed) first = next(first);
    if (links_[first].removed || !twin(first)) first = id;
    while (twin(previous(first))) first = previous(first);
    return first;
  }

  void remove(NoteId id, Lane lane) {
    Link& link = links_[id];
    link.removed = true;
    links_[link.previous].next = link.next;
    links_[link.next].previous = link.previous;
    if (last_found_[lane - 1] == id) last_found_[lane - 1] = link.next;
  }

private:
  struct Link {
    Seconds time = never;
    NoteId previous = 0;
    NoteId next = 0;
    NoteId predecessor = 0;  ///< `previous`, as it was before any note was judged.
    bool removed = false;
  };

  NoteId stop(Lane lane) const { return count_ + lane - 1; }
  NoteId next(NoteId id) const { return links_[id].next; }

  NoteId count_ = 0;
  std::vector<Link> links_;  ///< By id: the notes, then the four stops.
  PerLane<NoteId> last_found_{};
  PerLane<NoteId> last_twin_{};
};

}  // namespace sengoku
