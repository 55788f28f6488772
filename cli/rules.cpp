#include <filesystem>

#include "commands.hpp"
#include "sengoku/report/json/rules.hpp"
#include "sengoku/report/rules_text.hpp"

namespace sengoku::cli {
namespace {

class RulesCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.argument("PATH", path_, "A chart or folder whose game to show (default: this folder)", false);
    session.declare_game(flags);
    session.declare_format(flags);
  }

  void run(Session& session) override {
    if (!name_exists(path_)) throw system_failure(path_, "read");
    const auto game =
        session.workspace().games().in(std::filesystem::is_directory(path_) ? path_ : folder_of(path_));
    session.print(session.format() == Format::json ? rules_json(*game) : rules_text(*game, session.style()));
  }

private:
  std::string path_ = ".";
};

}  // namespace

std::unique_ptr<Command> rules_command() { return std::make_unique<RulesCommand>(); }

}  // namespace sengoku::cli
