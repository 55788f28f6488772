#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sengoku/game/chart.hpp"

namespace sengoku {

/// The notes still to be judged, as a ring for each lane. A ring passes through one extra entry, whose id is
/// past the chart's and whose time is `never`, so no search needs to test for an end.
class Unjudged {
public:
  void reset(std::span<const TimedNote> notes) {
    count_ = static_cast<NoteId>(notes.size());
    links_.assign(notes.size() + lane_count, {});
    PerLane<NoteId> last{};
    for (const Lane lane : lanes) last[lane - 1] = twins_[lane - 1] = ring(lane);
    for (NoteId id = 0; id < count_; ++id) {
      NoteId& previous = last[notes[id].lane - 1];
      links_[id] = {.time = notes[id].time, .previous = previous, .predecessor = previous};
      links_[previous].next = id;
      previous = id;
    }
    for (const Lane lane : lanes) {
      links_[last[lane - 1]].next = ring(lane);
      links_[ring(lane)].previous = last[lane - 1];
      fingers_[lane - 1] = next(ring(lane));
    }
  }

  bool is_note(NoteId id) const { return id < count_; }
  Seconds time(NoteId id) const { return links_[id].time; }
  NoteId previous(NoteId id) const { return links_[id].previous; }

  /// The note before this one in its lane, judged or not.
  NoteId predecessor(NoteId id) const { return links_[id].predecessor; }

  /// The first in chart order.
  NoteId first() const {
    const Link* rings = &links_[count_];
    return std::min(std::min(rings[0].next, rings[1].next), std::min(rings[2].next, rings[3].next));
  }

  /// The lane's first at or after `from`. It starts from the last answer, so a crowded lane costs no more.
  NoteId first_from(Lane lane, Seconds from) {
    NoteId id = fingers_[lane - 1];
    while (exceeds(from, time(id))) id = next(id);
    while (is_note(previous(id)) && at_least(time(previous(id)), from)) id = previous(id);
    return fingers_[lane - 1] = id;
  }

  /// The first of the notes that share this one's time.
  NoteId first_twin(NoteId id, Lane lane) {
    const auto twin = [&](NoteId other) {
      return is_note(other) && at_most(std::abs(time(id) - time(other)), 0);
    };
    // The last answer has most likely been removed since, and still leads to the note that followed it.
    NoteId& first = twins_[lane - 1];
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
    if (fingers_[lane - 1] == id) fingers_[lane - 1] = link.next;
  }

private:
  struct Link {
    Seconds time = never;
    NoteId previous = 0;
    NoteId next = 0;
    NoteId predecessor = 0;
    bool removed = false;
  };

  NoteId ring(Lane lane) const { return count_ + lane - 1; }
  NoteId next(NoteId id) const { return links_[id].next; }

  NoteId count_ = 0;
  std::vector<Link> links_;
  PerLane<NoteId> fingers_{};
  PerLane<NoteId> twins_{};
};

}  // namespace sengoku
