#include <fmt/format.h>

#include "commands.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/project/init.hpp"

namespace sengoku::cli {
namespace {

class InitCommand final : public Command {
public:
  void declare(Flags& flags, Session& /*session*/) override {
    flags.argument(
        "FOLDER", folder_,
        "A game's folder, or where to make an example (default: this folder); nothing is overwritten", false);
  }

  void run(Session& session) override {
    const Initialised result = init_project(folder_);
    session.print(
        fmt::format("Wrote {} in {}\n\n", counted(result.written.size(), "file"), printable(folder_)));
    result.for_a_game ? show_driver(result, session) : show_examples(session);
  }

private:
  static void show_driver(const Initialised& result, Session& session) {
    for (const std::string& file : result.written) session.print("  " + printable(file) + "\n");
    for (const std::string& file : result.kept)
      session.print("  " + printable(file) + " was there, and is unchanged\n");
    if (!result.to_add.empty())
      session.print("\nAdd this to sengoku.json: " + printable(result.to_add) + "\n");
    if (result.is_luau)
      session.print("\nThe game is Luau, so set SENGOKU_LUA=luau, or give each command --lua luau.\n");
    session.print(
        "\nIn that folder, fit the driver and the adapter to the game until the first of these passes:\n\n"
        "  sengoku validate .\n  sengoku learn\n  sengoku test . --update\n");
  }

  static void show_examples(Session& session) {
    const std::vector<Cells> contents{
        {"sengoku.json", "the game: copy your stages and settings into it"},
        {"charts/", "a generated chart, with its Lua export, a log and a golden"},
        {"sweeps/", "generated plays on the edges that ordinary plays miss"},
        {"schemas/", "for completion and checking in your editor"},
        {".github/workflows/", "the checks below, for GitHub Actions"}};
    session.print(table(contents, "<", session.style()) + "\nIn that folder, try:\n\n");
    session.print("  sengoku validate .\n  sengoku test .\n  sengoku test . --mutate\n");
  }

  std::string folder_ = ".";
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace sengoku::cli
