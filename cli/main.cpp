
#include "commands.hpp"
#include "sengoku/system/program.hpp"

namespace {

using namespace sengoku;
using namespace sengoku::cli;

constexpr auto commands = std::to_array<CommandEntry>({
    {"replay", "Plays logs against their charts, and reports accuracy, offset and the pool",
     "sengoku replay charts/okehazama.replay.json --min-accuracy 0.9", replay_command},
    {"validate", "Proves charts against their stages, tracks and note pools",
     "sengoku validate charts --strict", validate_command},
    {"import", "Turns .sm, .ssc and .osu charts into ours, or refreshes stale ones",
     "sengoku import charts/editor/drill.sm --difficulty Hard --stage okehazama -o charts/drill.chart.json",
     import_command},
    {"export", "Writes charts as Lua for the game, or as audio with a tick on every note",
     "sengoku export charts/okehazama.chart.json -o okehazama.lua", export_command},
    {"tempo", "Measures tracks' tempo, offset and drift", "sengoku tempo charts/okehazama.ogg --bpm 138",
     tempo_command},
    {"test", "Plays logs through the game or the model, and compares with their goldens",
     "sengoku test charts --junit junit.xml", test_command},
    {"learn", "Measures the game's rules, and writes plays that pin them down", "sengoku learn docs/example",
     learn_command},
    {"simulate", "Plays a chart with simulated players on simulated machines",
     "sengoku simulate charts/okehazama.chart.json --player novice --fps 30,60,144", simulate_command},
    {"calibrate", "Finds the calibration that centres a player",
     "sengoku calibrate charts/okehazama.replay.json", calibrate_command},
    {"rules", "Lists the settings in force, and which are assumed", "sengoku rules charts", rules_command},
    {"explain", "Describes a validation rule, or lists them all", "sengoku explain pool-starvation",
     explain_command},
    {"init", "Makes a new project that passes validate and test", "sengoku init my-game", init_command},
});

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it does not see that `failure_of` catches what a lambda throws.
int main(int argc, char** argv) {
  sengoku::system::prepare_program();
  Session session;
  const std::optional<Finding> failure = failure_of("", [&] {
    if (const std::unique_ptr<Command> command = parse_command_line(argc, argv, commands, session))
      command->run(session);
  });
  if (failure) {
    session.raise(Status::could_not_run);
    failure_of("", [&] { session.complain(*failure); });
  }
  return session.finish();
}
