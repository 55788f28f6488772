#include "sengoku/plays/calibrate.hpp"
#include "commands.hpp"
#include "sengoku/project/replay_file.hpp"
#include "sengoku/report/calibration_text.hpp"
#include "sengoku/report/json/calibration.hpp"

namespace sengoku::cli {
namespace {

class CalibrateCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("LOG", paths_, "One player's logs, or folders of them");
    declare_play_options(flags, options_);
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    check_play_options(options_);
    std::vector<LogEstimate> logs;
    const Listing listing(paths_);
    session.warn_about(listing.passed_over(log_files));
    session.each_file(
        listing.find(log_files), "logs",
        [&](const std::string& file) { return calibrate_file(session.workspace(), file, options_); },
        [&](LogEstimate log) { logs.push_back(std::move(log)); });
    if (logs.empty()) return;
    const CalibrationReport report = combine(std::move(logs));
    session.print(session.format() == Format::json ? calibration_json(report)
                                                   : calibration_text(report, session.style()));
    if (!report.enough) session.raise(Status::failed);
  }

private:
  std::vector<std::string> paths_;
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<Command> calibrate_command() { return std::make_unique<CalibrateCommand>(); }

}  // namespace sengoku::cli
