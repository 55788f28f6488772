#include "sengoku/plays/doubts.hpp"

#include "sengoku/base/names.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/generate.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

struct Recording {
  std::string doubts() const { return listed(doubts_about(replay({}, song.notes, log), log, song, {})); }

  Song song = song_of(1000);
  Log log = recorded_log(song, presets[1], {}, 1);
};

}  // namespace

TEST_CASE_FIXTURE(Recording, "a sound recording raises no doubt") { CHECK(doubts().empty()); }

TEST_CASE_FIXTURE(Recording, "a recording that stops early is doubtful") {
  log.frames.resize(1000);
  check_contains(doubts(), "the recording stops early");
}

TEST_CASE_FIXTURE(Recording, "snaps and stalled audio are doubtful") {
  for (std::size_t i = 600; i < 630; ++i) log.frames[i].audio = log.frames[599].audio;
  check_contains(doubts(), "the audio stalled for 500 ms at 9.98 s");
  log.frames[900].audio += 1;
  check_contains(doubts(), "2 clock snaps");
}

TEST_CASE_FIXTURE(Recording, "a lost press is doubtful") {
  log.inputs.insert(log.inputs.begin(), log.inputs.front());
  check_contains(doubts(), "1 lost press");
}

TEST_CASE_FIXTURE(Recording, "offsets that drift steadily, and a chart of another tempo, are doubtful") {
  song = Song(song.chart, {.grid = {.bpm = 143.75}});
  check_contains(doubts(), "as if the music ran at 143.70");
  check_contains(doubts(), "authored at 143.7 BPM");
}

TEST_CASE_FIXTURE(Recording, "a press in a long frame is doubtful") {
  const Seconds pressed = log.inputs.front().time;
  std::erase_if(log.frames, [&](const Frame& frame) { return std::abs(frame.now - pressed) < 0.15; });
  check_contains(doubts(), "in a long frame");
}

TEST_CASE_FIXTURE(Recording, "a press before the first audio that counts as a hit is doubtful") {
  song = Song({.notes = {{.beat = 0, .lane = 1}}}, {});
  log = {.frames = {{.now = 0}, {.now = 0.1}, {.now = 0.2, .audio = 0}}, .inputs = {{.time = 0}}};
  check_contains(doubts(), "200 ms before the first audio");
}

TEST_CASE_FIXTURE(Recording, "key auto-repeat is doubtful, and quick presses that take notes are not") {
  log = {.inputs = {{.time = 2}, {.time = 2.05}, {.time = 2.1}, {.time = 2.15}}};
  song = Song({.notes = {{.beat = 4, .lane = 1, .length = 4}}}, {});
  check_contains(doubts(), "auto-repeat");
  song = Song({.notes = {{.beat = 4}, {.beat = 4.1}, {.beat = 4.2}, {.beat = 4.3}}}, {});
  CHECK(doubts().empty());
}

TEST_CASE_FIXTURE(Recording, "audio that stands still in a pause is not doubtful") {
  for (std::size_t i = 600; i < 630; ++i) log.frames[i].audio = log.frames[599].audio;
  log.inputs.push_back({.time = log.frames[599].now, .action = Action::pause});
  log.inputs.push_back({.time = log.frames[629].now, .action = Action::resume});
  sort_inputs(log.inputs);
  CHECK(doubts().find("stalled") == std::string::npos);
}
