// The commands that read logs.
#include <fmt/format.h>

#include "bench/measure.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/log.hpp"
#include "support/generate.hpp"

namespace sengoku::bench {
namespace {

using namespace testing;

/// Distinct recorded plays of one chart, or of a chart each.
std::string write_logs(const Sandbox& sandbox, const std::string& folder, std::size_t count,
                       std::size_t notes, bool chart_each = false) {
  Song song;
  for (std::size_t number = 0; number < count; ++number) {
    const std::string chart = fmt::format("{}.chart.json", chart_each ? number : 0);
    if (chart_each || number == 0) {
      song = song_of(notes, number + 100);
      sandbox.write(std::filesystem::path(folder) / chart, chart_json(song.chart));
    }
    Log log = recorded_log(song, decent_player, {.fps = 1 / ClockSettings().frame, .jitter = 0.001}, number);
    log.chart = chart;
    sandbox.write(fmt::format("{}/{}.replay.json", folder, number), log_json(log));
  }
  return sandbox / folder;
}

Arguments on_one_core(Arguments command) {
  command.insert(command.begin(), "sengoku");
  command.insert(command.end(), {"--jobs", "1"});
  return command;
}

void folders(const Sandbox& sandbox) {
  const std::string shared = write_logs(sandbox, "shared", 200, 1000);
  const std::string own = write_logs(sandbox, "own", 200, 1000, true);
  const Arguments one{"sengoku", "replay", shared + "/0.replay.json"};
  compare("`replay`, one log, wall time", wall(one), "an idle process", wall({"floor"}));
  report_memory("the same", one, sandbox);
  compare("`replay`, 200 logs", cpu(on_one_core({"replay", shared})), "only parsing",
          cpu({"floor", "parse", shared}));
  compare("the same with a chart each", cpu(on_one_core({"replay", own})), "only parsing",
          cpu({"floor", "parse", own}));
  const std::string saved = sandbox / "saved";
  cpu({"sengoku", "simulate", shared + "/0.chart.json", "--plays", "200", "--jitter-ms", "1", "--save",
       saved})();
  compare("the same with 17-digit times", cpu(on_one_core({"replay", saved})), "only parsing",
          cpu({"floor", "parse", saved}));
  compare("200 logs on two cores, wall time", wall({"sengoku", "replay", shared, "--jobs", "2"}), "one core",
          wall(on_one_core({"replay", shared})));
  compare("`calibrate`, 200 logs", cpu(on_one_core({"calibrate", shared})), "`replay`",
          cpu(on_one_core({"replay", shared})));
}

void suite(const Sandbox& sandbox) {
  const std::string folder = write_logs(sandbox, "suite", 1000, 1000);
  cpu({"sengoku", "test", folder, "--update"})();
  compare("`test`, 1,000 logs", cpu(on_one_core({"test", folder})), "`replay`",
          cpu(on_one_core({"replay", folder})));
  report_bytes_read("`test --mutate`", {"sengoku", "test", folder, "--mutate"}, "`test`",
                    {"sengoku", "test", folder});
}

/// Small logs leave many mutants alive, so each is played under all of those.
void small_logs(const Sandbox& sandbox) {
  const std::string folder = write_logs(sandbox, "many", 20'000, 12);
  const Timed update = wall({"sengoku", "test", folder, "--update"});
  const Timed make = [&] {
    sandbox.run("find many -name '*.expected.json' -delete");
    return update();
  };
  int score = 0;
  const Timed rewrite = [&] {
    sandbox.write("many/sengoku.json", fmt::format(R"({{"rules": {{"rivalHealth": {}}}}})", 1000 + ++score));
    return update();
  };
  make();
  compare("`test --update`, rewriting 20,000 goldens, wall time", rewrite, "making them", make);
  update();
  compare("`test --mutate`, 20,000 small logs", cpu(on_one_core({"test", folder, "--mutate"})), "`test`",
          cpu(on_one_core({"test", folder})));
  report_memory("`replay --html`, 20,000 small logs", {"sengoku", "replay", folder, "--html", "/dev/null"},
                sandbox);
}

void streaming(const Sandbox& sandbox) {
  // At twice the tempo, to fit the limit of a play.
  Chart chart = song_of(1'000'000, 1).chart;
  *chart.bpm *= 2;
  const Song song(chart, {.grid = {.bpm = *chart.bpm, .offset = chart.offset.value_or(0)}});
  Log log = recorded_log(song, decent_player, {}, 1);
  log.frames.clear();
  sandbox.write("million.chart.json", chart_json(song.chart));
  const std::string file = sandbox.write("million.replay.json", log_json(log)).string();
  const Arguments all{"sengoku", "replay", file, "--trace", "--notes", "--format", "json"};
  compare("`replay --trace --notes --format json`, a million notes", cpu(all), "plain `replay`",
          cpu({"sengoku", "replay", file}));
  report_memory("the same", all, sandbox);
}

/// People's own presses, whose branches a processor cannot guess.
void real_plays() {
  const auto folder = outside("real/plays");
  if (!folder) return;
  compare("`replay`, 68 real stamped plays", cpu(on_one_core({"replay", folder->string()})),
          "an idle process", cpu({"floor"}));
  compare("`calibrate`, the same", cpu(on_one_core({"calibrate", folder->string()})), "`replay`",
          cpu(on_one_core({"replay", folder->string()})));
}

void scaling(const Sandbox& sandbox) {
  const std::string small = write_logs(sandbox, "small", 1, 10'000);
  const std::string large = write_logs(sandbox, "large", 1, 100'000);
  const auto tenfold = [&](const std::string& name, const Arguments& command) {
    const auto on = [&](const std::string& folder) {
      Arguments all = command;
      all.push_back(folder);
      return cpu(on_one_core(all));
    };
    compare(fmt::format("`{}`, 100,000 notes", name), on(large), "10,000 notes", on(small));
  };
  tenfold("replay", {"replay"});
  tenfold("replay --html", {"replay", "--html", "/dev/null"});
  tenfold("calibrate", {"calibrate"});
  tenfold("test", {"test", "--update"});
}

}  // namespace

void logs(const Sandbox& sandbox) {
  folders(sandbox);
  suite(sandbox);
  small_logs(sandbox);
  streaming(sandbox);
  real_plays();
  scaling(sandbox);
}

}  // namespace sengoku::bench
