// The frame loop, in memory and through `simulate`, over a loop that runs only the clock.
#include "bench/measure.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/players/simulator.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/workspace.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/generate.hpp"

namespace sengoku::bench {
namespace {

using namespace testing;

/// Where results go, so that the work that makes them is not optimised away.
volatile double sink = 0;

const Machine game_machine{.fps = 1 / ClockSettings().frame, .jitter = 0.001};

[[gnu::noinline]] void run_clock(const std::vector<Frame>& frames) {
  Clock clock;
  for (const Frame& frame : frames) clock.tick(frame.now, frame.audio);
  sink = clock.song_time();
}

Timed each_of(std::size_t count, const Timed& all) {
  return [=] { return all() / static_cast<double>(count); };
}

/// Several charts and plays in turn, so that the processor cannot learn one by heart.
void recorded_plays(const std::string& work, std::size_t notes, std::size_t count) {
  std::vector<std::pair<Song, Log>> plays;
  for (std::size_t seed = 1; seed <= count; ++seed) {
    const Song song = song_of(notes, seed);
    plays.emplace_back(song, recorded_log(song, decent_player, game_machine, seed));
  }
  const Settings settings;
  const Timed ours = call([&] {
    for (const auto& [song, log] : plays) sink = replay(settings, song.notes, log).duel.score;
  });
  const Timed bare = call([&] {
    for (const auto& play : plays) run_clock(play.second.frames);
  });
  compare(work, each_of(count, ours), "only the clock", each_of(count, bare));
}

/// People's plays, whose branches a processor cannot guess.
void real_plays() {
  const auto folder = outside("real/plays/taps");
  if (!folder) return;
  Workspace workspace;
  std::vector<LoadedLog> plays;
  double notes = 0;
  for (const Found& log : find_files(std::array{folder->string()}, log_files))
    notes += static_cast<double>(plays.emplace_back(workspace.log(log.path)).song->notes.size());
  const auto per_thousand_notes = [&](auto play) {
    return [=, all = call([&plays, play] { std::ranges::for_each(plays, play); })] {
      return all() * 1000 / notes;
    };
  };
  const Timed whole = per_thousand_notes(
      [](const LoadedLog& play) { sink = replay(play.settings(), play.song->notes, play.log).duel.score; });
  const Timed judging = per_thousand_notes([](const LoadedLog& play) {
    Bus bus;
    Conductor conductor(bus, play.settings());
    conductor.begin(play.song->notes);
    for (std::span<const Input> unseen = play.log.inputs; !unseen.empty();) {
      const Seconds now = unseen.front().time;
      conductor.tick(now, take_arrived(unseen, now));
    }
    sink = static_cast<double>(conductor.stray_presses());
  });
  compare("library: 1,000 notes of real stamped plays", whole, "the conductor alone", judging);
}

void simulations(const Sandbox& sandbox) {
  constexpr std::size_t plays = 10'000;
  const Song song = song_of(1000);
  Log one;
  Simulator({}, song.notes, decent_player, {.fps = game_machine.fps}, 1).play(0, &one);
  const Timed bare = call([&] {
    for (std::size_t play = 0; play < plays; ++play) run_clock(one.frames);
  });
  const auto simulate =
      [&, chart = sandbox.write("a.chart.json", chart_json(song.chart)).string()](const char* jobs) {
        return Arguments{"sengoku", "simulate", chart, "--plays", std::to_string(plays), "--jobs", jobs};
      };
  compare("`simulate`, 10,000 plays", cpu(simulate("1")), "only the clock", bare);
  Arguments plain = simulate("1");
  plain.insert(plain.end(), {"--spread-ms", "28"});
  compare("the same with a plain normal player", cpu(plain), "only the clock", bare);
  compare("`simulate` on two cores, wall time", wall(simulate("2")), "one core", wall(simulate("1")));
  report_memory("the same", simulate("2"), sandbox);
}

}  // namespace

void library(const Sandbox& sandbox) {
  recorded_plays("library: a recorded play", 1000, 16);
  recorded_plays("library: a recorded play of 100,000 notes", 100'000, 1);
  real_plays();
  simulations(sandbox);
}

}  // namespace sengoku::bench
