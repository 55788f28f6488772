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
