// Generates the example charts and logs for the stages of a folder's game: `make_charts charts`.
#include <cstdio>

#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/output.hpp"
#include "support/generate.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

Song write_chart(const std::string& stem, Chart chart, const std::string& title, const Stage& stage) {
  chart.title = title + " (generated)";
  write_file(stem + ".chart.json", chart_json(chart, "../docs/schemas/chart.schema.json"));
  return {chart, stage};
}

void write_log(const std::string& stem, const Log& log) {
  write_file(stem + ".replay.json", log_json(log, "A generated play", "../docs/schemas/replay.schema.json"));
}

/// A few bars around a run of sixteenths in one lane.
Chart crowded(const Stage& stage) {
  Chart chart{.stage = stage.id,
              .bpm = stage.grid.bpm,
              .allow = {{"pool-starvation"}, {"empty-section"}, {"unbeatable-rival"}}};
  for (int beat = 0; beat < 8; ++beat)
    chart.notes.push_back({.beat = 96.0 + beat, .lane = beat % lane_count + 1});
  for (int step = 0; step < 14; ++step) chart.notes.push_back({.beat = 105 + step / 4.0, .lane = 2});
  for (int beat = 0; beat < 4; ++beat) chart.notes.push_back({.beat = 112.0 + beat, .lane = beat + 1});
  return chart;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make_charts FOLDER");
  const std::string folder = std::string(argv[1]) + "/";
  const std::vector<Stage> stages = parse_game(read_file(folder + "sengoku.json")).stages;
  const auto make = [&](std::size_t number, const std::string& title) {
    return write_chart(folder + stages.at(number).id, compose(stages.at(number), number), title,
                       stages.at(number));
  };
  const Machine machine{
      .fps = 1 / ClockSettings().frame, .jitter = 0.001, .hitches = {.per_minute = 1, .length = 0.06}};
  write_log(folder + "okehazama", recorded_log(make(0, "Okehazama"), plain_decent, machine, 1));

  const Song nagashino = make(1, "Nagashino");
  write_log(folder + "nagashino", stamped_log(nagashino, plain_expert, 2));
  Log slow_machine = stamped_log(nagashino, plain_decent, 3);
  slow_machine.chart = "nagashino.chart.json";
  write_log(folder + "nagashino-30fps", slow_machine);

  write_file(folder + "sekigahara.replay.csv", csv_text(stamped_log(make(2, "Sekigahara"), plain_novice, 4)));
  write_log(folder + "starved",
            stamped_log(write_chart(folder + "starved", crowded(stages[0]), "Starved", stages[0]),
                        plain_expert, 5));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
