#include "sengoku/sim/highway.hpp"

#include <stdexcept>

#include "sengoku/sim/deadlines.hpp"

namespace sengoku {

void Highway::mount() {
  unmount();
  subscriptions_.add(bus_.on<DuelBegin>([this](const DuelBegin& event) { begin(event.notes); }));
  subscriptions_.add(bus_.on<NoteSpawn>([this](const NoteSpawn& event) { spawn(event); }));
  subscriptions_.add(bus_.on<NoteMiss>([this](const NoteMiss& event) { miss(event); }));
  subscriptions_.add(bus_.on<HoldBegin>([this](const HoldBegin&) { ++field_.hits; }));
  subscriptions_.add(bus_.on<HoldEnd>([this](const HoldEnd& event) { leave(event.id); }));
  subscriptions_.add(bus_.on<NoteHit>([this](const NoteHit& event) {
    ++field_.hits;
    leave(event.id);
  }));
  bus_.emit(HighwayCorridor{.corridor = corridor()});
}

void Highway::unmount() {
  subscriptions_.end();
  field_ = {};
}

void Highway::begin(std::size_t notes) {
  field_ = {};
  // Room for the worst case, so that no frame allocates.
  field_.notes.reserve(notes);
  field_.long_holds.reserve(notes);
  field_.falling.reserve(notes);
  field_.gave_up.reserve(notes);
  field_.starvations.reserve(notes);
}

inline void Highway::spawn(const NoteSpawn& event) {
  const TimedNote& note = event.note;
  if (event.id != field_.notes.size() || (event.id > 0 && note.time < field_.notes.back().time)) {
    throw std::invalid_argument("notes must be spawned in chart order, numbered from 0");
  }
  Entry& entry = field_.notes.emplace_back();
  entry.time = note.time;
  entry.end = note.end;
  entry.pool = static_cast<std::uint8_t>(index_of(note.lane) + lane_count * static_cast<int>(note.hold));
  field_.backstop_due = -never;  // The next tick works it out.
}

void Highway::miss(const NoteMiss& event) {
  ++field_.misses;
  const Deadline leaves{linger_ends(settings_, event.deadline), event.id};
  std::vector<Deadline>& falling = field_.falling;
  falling.insert(
      std::upper_bound(falling.begin() + static_cast<std::ptrdiff_t>(field_.fallen), falling.end(), leaves),
      leaves);
  field_.linger_due = field_.falling[field_.fallen].first;
}

inline void Highway::leave(NoteId id) {
  if (id >= field_.notes.size()) return;  // Spawned before the highway was mounted.
  Entry& note = field_.notes[id];
  const State was = std::exchange(note.state, State::left);
  field_.left += static_cast<std::size_t>(was != State::left);
  if (was == State::shown) {
    --field_.pools[note.pool].shown;
  } else if (was == State::waiting) {
    --field_.pools[note.pool].waiting;
    ++field_.never_shown;
    field_.gave_up.push_back(id);
  }
}

void Highway::drop_fallen(Seconds song_time) {
  const std::vector<Deadline>& falling = field_.falling;
  std::size_t& next = field_.fallen;
  for (; next < falling.size() && exceeds(song_time, falling[next].first); ++next)
    leave(falling[next].second);
  field_.linger_due = next < falling.size() ? falling[next].first : never;
}

void Highway::run_backstop(Seconds song_time) {
  std::vector<Deadline>& heap = field_.long_holds;
  field_.backstop_due = never;
  field_.first_tick = std::min(field_.first_tick, song_time);
  for (NoteId& id = field_.backstopped; id < field_.notes.size(); ++id) {
    const Entry& note = field_.notes[id];
    if (note.state == State::left) continue;
    if (const Seconds soonest = backstop_deadline(settings_, note.time); at_most(song_time, soonest)) {
      field_.backstop_due = soonest;
      break;
    }
    heap.emplace_back(backstop_deadline(settings_, note.end), id);
    std::push_heap(heap.begin(), heap.end(), std::greater{});
  }
  while (!heap.empty()) {
    const auto [deadline, id] = heap.front();
    if (field_.notes[id].state != State::left && at_most(song_time, deadline)) {
      field_.backstop_due = std::min(field_.backstop_due, deadline);
      break;
    }
    leave(id);
    std::pop_heap(heap.begin(), heap.end(), std::greater{});
    heap.pop_back();
  }
}

void Highway::serve_waiting(Seconds song_time) {
  const auto stop_waiting = [&](NoteId id) {
    field_.starvations[field_.notes[id].starvation].until = song_time;
    --field_.waiting;
  };
  for (const NoteId id : field_.gave_up) stop_waiting(id);
  field_.gave_up.clear();
  for (Pool& pool : field_.pools) {
    for (; pool.waiting > 0; pool.first_waiting = field_.notes[pool.first_waiting].next_waiting) {
      Entry& note = field_.notes[pool.first_waiting];
      if (note.state != State::waiting) continue;
      if (pool.shown == settings_.highway.slots(note.hold())) break;
      note.state = State::shown;
      ++pool.shown;
      --pool.waiting;
      stop_waiting(pool.first_waiting);
    }
  }
}

void Highway::open_approaches(Seconds song_time) {
  NoteId id = field_.approached;
  for (const auto count = field_.notes.size(); id < count; ++id) {
    Entry& note = field_.notes[id];
    if (!at_least(song_time, approach_opens(settings_, note.time))) break;
    if (note.state == State::left) continue;
    Pool& pool = field_.pools[note.pool];
    if (pool.shown < settings_.highway.slots(note.hold())) {
      note.state = State::shown;
      ++pool.shown;
    } else {
      starve(id);
    }
    pool.demand = std::max(pool.demand, pool.shown + pool.waiting);
  }
  field_.approached = id;
}

void Highway::starve(NoteId id) {
  Entry& note = field_.notes[id];
  Pool& pool = field_.pools[note.pool];
  note.state = State::waiting;
  note.starvation = static_cast<std::uint32_t>(field_.starvations.size());
  field_.starvations.push_back(
      {.note = id, .from = std::max(field_.first_tick, approach_opens(settings_, note.time))});
  (pool.waiting == 0 ? pool.first_waiting : field_.notes[pool.last_waiting].next_waiting) = id;
  pool.last_waiting = id;
  ++pool.waiting;
  ++field_.waiting;
}

std::vector<ShownNote> Highway::shown(Seconds song_time) const {
  std::vector<ShownNote> shown;
  const auto add = [&](NoteId id) {
    const Entry& note = field_.notes[id];
    if (note.state != State::shown) return;
    shown.push_back({.id = id,
                     .lane = note.lane(),
                     .hold = note.hold(),
                     .x = lane_x(note.lane()),
                     .z = (note.time - song_time) * settings_.highway.note_speed});
  };
  for (const Deadline& hold : field_.long_holds) add(hold.second);
  std::sort(shown.begin(), shown.end(), [](const ShownNote& a, const ShownNote& b) { return a.id < b.id; });
  for (NoteId id = field_.backstopped; id < field_.approached; ++id) add(id);
  return shown;
}

HighwayReport Highway::report() const {
  HighwayReport report{.hits = field_.hits,
                       .misses = field_.misses,
                       .starved_notes = field_.starvations.size(),
                       .never_shown = field_.never_shown};
  const Pool* pool = field_.pools.data();
  for (const bool hold : {false, true}) {
    const double slots = std::max(1, settings_.highway.slots(hold));
    for (const Lane lane : lanes) {
      report.in_flight += pool->shown;
      report.pressure = std::max(report.pressure, pool->waiting > 0 ? 1 : pool->shown / slots);
      report.wanted.at(lane, hold) = pool->shown + pool->waiting;
      report.demand.at(lane, hold) = pool->demand;
      ++pool;
    }
  }
  return report;
}

}  // namespace sengoku
