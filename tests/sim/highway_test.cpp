#include <doctest/doctest.h>

#include "sengoku/players/player.hpp"
#include "sengoku/sim/demo.hpp"
#include "support/duel.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

namespace {

/// A highway with nothing but a bus.
struct Field {
  explicit Field(const std::vector<TimedNote>& notes, const Settings& settings = {})
      : highway(bus, settings) {
    highway.mount();
    bus.emit(DuelBegin{notes.size()});
    for (NoteId id = 0; id < notes.size(); ++id) bus.emit(NoteSpawn{id, notes[id]});
  }

  std::vector<NoteId> shown_at(Seconds song_time) {
    highway.tick(song_time);
    std::vector<NoteId> ids;
    for (const ShownNote& note : highway.shown(song_time)) ids.push_back(note.id);
    return ids;
  }

  Bus bus;
  Highway highway;
};

using Ids = std::vector<NoteId>;

}  // namespace

TEST_CASE("a note claims a body once its approach window opens, and keeps it if song time goes back") {
  Field field({tap(5)});
  CHECK(field.shown_at(3.399).empty());
  CHECK(field.shown_at(3.4) == Ids{0});
  CHECK(field.shown_at(1) == Ids{0});
}

TEST_CASE("a shown note is at (time - songTime) * noteSpeed, and lane 1 is at the last world x") {
  Field field({tap(5, 1), hold(5, 6, 4)});
  field.highway.tick(4.5);
  const std::vector<ShownNote> shown = field.highway.shown(4.5);
  CHECK(shown[0].z == 5);
  CHECK(shown[0].x == 1.8);
  CHECK(shown[1].x == -1.8);
  CHECK(field.highway.report().in_flight == 2);
  CHECK(field.highway.report().pressure == Approx(1.0 / 3));
}

TEST_CASE("a note leaves on note.hit or hold.end, and not on hold.begin") {
  Field field({tap(2), hold(2, 3, 2)});
  field.bus.emit(NoteHit{{.id = 0}});
  field.bus.emit(HoldBegin{{.id = 1}});
  CHECK(field.shown_at(2) == Ids{1});
  field.bus.emit(HoldEnd{.id = 1});
  CHECK(field.shown_at(2.1).empty());
  CHECK(field.highway.report().hits == 2);
}

TEST_CASE("a missed note keeps its body for missLingerSeconds after the event's deadline") {
  Field field({tap(2)}, {.highway = {.miss_linger = 0.2}});
  field.bus.emit(NoteMiss{.id = 0, .deadline = 2.15});
  CHECK(field.shown_at(2.35) == Ids{0});
  CHECK(field.shown_at(2.351).empty());
  CHECK(field.highway.report().misses == 1);
}

TEST_CASE("the backstop takes a note with no judgement, counting a hold's from its end") {
  Field field({hold(1, 4), tap(2, 2)});
  CHECK(field.shown_at(2.5) == Ids{0, 1});
  CHECK(field.shown_at(2.501) == Ids{0});
  CHECK(field.shown_at(4.5) == Ids{0});
  CHECK(field.shown_at(4.501).empty());
}

TEST_CASE("a starved note asks again, and free bodies go out in chart order") {
  Field field(taps(3, 2, 0.1), {.highway = {.tap_slots = 1}});
  CHECK(field.shown_at(1) == Ids{0});
  field.bus.emit(NoteHit{{.id = 0}});
  CHECK(field.shown_at(2) == Ids{1});
  CHECK(field.highway.starvations()[0].until == 2);
  field.bus.emit(NoteHit{{.id = 2}});
  field.highway.tick(2.05);
  const HighwayReport report = field.highway.report();
  CHECK(report.starved_notes == 2);
  CHECK(report.never_shown == 1);
  CHECK(report.demand.taps[0] == 3);
}

TEST_CASE("ten taps fit a lane, and the eleventh starves but is judged") {
  CHECK(!Duel{taps(10, 2, 0.15)}.play().pool.ever_starved());
  const std::vector<TimedNote> notes = taps(11, 2, 0.15);
  const Result result = Duel{notes, perform(notes)}.play();
  CHECK(result.pool.starved_notes == 1);
  CHECK(result.duel.hits[0] == 11);
}

TEST_CASE("a lane's holds have a pool of three, apart from its taps and from other lanes") {
  const HighwayReport pool =
      Duel{{hold(2, 2.1), hold(2.2, 2.3), hold(2.4, 2.5), tap(2.6), hold(2.6, 2.7, 2), hold(2.8, 2.9)}}
          .play()
          .pool;
  CHECK(pool.starved_notes == 1);
  CHECK(pool.demand.holds == PerLane<int>{4, 1, 0, 0});
  CHECK(pool.demand.taps == PerLane<int>{1, 0, 0, 0});
}

TEST_CASE("bodies are freed before they are claimed") {
  const std::vector<TimedNote> notes = taps(11, 2, 0.16);
  CHECK(!Duel{notes, perform(notes)}.play().pool.ever_starved());
}

TEST_CASE("mounting twice doubles nothing, and an unmounted highway hears nothing") {
  Field field({tap(1)});
  int corridors = 0;
  field.bus.on<HighwayCorridor>(
      [&](const HighwayCorridor& event) { corridors += event.corridor.z[1] == 16.5 ? 1 : 0; });
  field.highway.mount();
  field.bus.emit(NoteSpawn{0, tap(1)});
  field.bus.emit(NoteMiss{.id = 0, .deadline = 9});
  CHECK(corridors == 1);
  CHECK(field.shown_at(1) == Ids{0});
  CHECK(field.highway.report().misses == 1);
  field.highway.unmount();
  field.bus.emit(NoteSpawn{0, tap(1)});
  CHECK(field.shown_at(1).empty());
}

TEST_CASE("the demo runs on its own clock, publishes what a conductor would, and ends by itself") {
  Field field({});
  const Score score(field.bus, {});
  Demo demo(field.bus, field.highway, {});
  demo.start(10);
  for (int frame = 0; frame < 1000 && demo.running(); ++frame) demo.tick(0.02);
  CHECK(!demo.running());
  CHECK(score.state().judged() == 33);
  CHECK(score.state().misses == 4);
  CHECK(score.state().holds_completed == 4);
  CHECK(score.state().holds_dropped == 2);
  CHECK(field.highway.report().hits == 29);
  CHECK(!field.highway.report().ever_starved());
}

TEST_CASE("stopping the demo clears the field") {
  Field field({});
  Demo demo(field.bus, field.highway, {});
  demo.start(10);
  demo.tick(1.5);
  CHECK(field.highway.report().in_flight > 0);
  demo.stop();
  demo.tick(1);
  CHECK(field.highway.report().in_flight == 0);
}
