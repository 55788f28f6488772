#include "commands.hpp"
#include "sengoku/project/export_file.hpp"

namespace sengoku::cli {
namespace {

class ExportCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.argument("CHART", file_, "A chart of ours, or an editor's");
    flags.text("-o,--output OUT", out_, "A .lua table for the game, or a .wav, .flac or .ogg with ticks",
               true);
    flags.toggle("--check", check_, "Write nothing, and fail if the .lua is out of date");
    declare_chart_options(flags, options_);
    session.declare_force(flags);
    session.declare_game(flags);
  }

  void run(Session& session) override {
    const std::shared_ptr<const LoadedSong> song = session.workspace().song(file_, options_);
    session.warn_about(*song);
    if (!check_) {
      if (const auto failure = failure_of(out_, [&] { export_song(session.workspace(), *song, out_); }))
        throw Error(*failure);
      session.remark("wrote " + out_);
    } else if (const std::optional<Finding> stale = stale_export(*song, out_)) {
      session.complain(*stale);
      session.raise(Status::failed);
    } else {
      session.remark(out_ + " is up to date");
    }
  }

private:
  std::string file_;
  std::string out_;
  bool check_ = false;
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace sengoku::cli
