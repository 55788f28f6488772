#include "sengoku/sim/bus.hpp"

#include <doctest/doctest.h>

#include <utility>

using namespace sengoku;

namespace {

struct Listening {
  Off say(
      char letter, std::function<void()> then = [] {}) {
    return bus.on<DuelBegin>([this, letter, then = std::move(then)](const DuelBegin&) {
      then();
      heard += letter;
    });
  }

  std::string emit() {
    bus.emit(DuelBegin{});
    return std::exchange(heard, {});
  }

  Bus bus;
  std::string heard;
};

}  // namespace

TEST_CASE("the topics are the game's") {
  CHECK(
      std::ranges::equal(std::span(Bus::topics).first(7),
                         std::array<std::string_view, 7>{"duel.begin", "note.spawn", "note.hit", "note.miss",
                                                         "hold.begin", "hold.end", "highway.corridor"}));
}

TEST_CASE_FIXTURE(Listening, "handlers run in order, until their off or a clear") {
  const Off off = say('a');
  say('b');
  CHECK(emit() == "ab");
  off();
  off();
  CHECK(emit() == "b");
  bus.clear();
  CHECK(emit().empty());
}

TEST_CASE_FIXTURE(Listening, "a handler may unsubscribe itself or another") {
  std::vector<Off> offs;
  offs.push_back(say('a', [&] {
    for (const Off& off : offs) off();
    for (int more = 0; more < 20; ++more) say('.')();
  }));
  offs.push_back(say('b'));
  say('c');
  CHECK(emit() == "ac");
  CHECK(emit() == "c");
}

TEST_CASE_FIXTURE(Listening, "a handler that subscribes during an event hears the next") {
  say('a', [&] {
    bus.clear();
    say('b');
  });
  CHECK(emit() == "a");
  CHECK(emit() == "b");
}

TEST_CASE_FIXTURE(Listening, "a handler may emit") {
  int depth = 0;
  say('a', [&] {
    if (++depth == 1) bus.emit(DuelBegin{});
  });
  say('b');
  CHECK(emit() == "abab");
}

TEST_CASE("an off may outlive its bus, and touches no other") {
  const Off off = Listening().say('a');
  Listening other;
  other.say('b');
  off();
  CHECK(other.emit() == "b");
}
