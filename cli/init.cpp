#include <fmt/core.h>

#include "commands.hpp"
#include "sengoku/project/init.hpp"

namespace sengoku::cli {
namespace {

class InitCommand final : public Command {
public:
  void declare(Flags& flags, Session& /*session*/) override {
    flags.argument("FOLDER", folder_, "Where to make it (default: this folder); nothing is overwritten",
                   false);
  }

  void run(Session& session) override {
    const std::size_t files = init_project(folder_).size();
    const std::vector<Cells> contents{
        {"sengoku.json", "the game: copy your stages and settings into it"},
        {"charts/", "a generated chart, with its Lua export, a log and a golden"},
        {"sweeps/", "generated plays whose goldens notice any change to a setting"},
        {"schemas/", "for completion and checking in your editor"},
        {".github/workflows/", "the checks below, for GitHub Actions"}};
    session.print(fmt::format("Wrote {} files in {}\n\n", files, printable(folder_)));
    session.print(table(contents, "<", session.style()) + "\nIn that folder, try:\n\n");
    session.print("  sengoku validate .\n  sengoku test .\n  sengoku test . --mutate\n");
  }

private:
  std::string folder_ = ".";
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace sengoku::cli
