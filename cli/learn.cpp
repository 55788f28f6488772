#include "sengoku/report/json/learn.hpp"

#include "commands.hpp"
#include "sengoku/project/learn_project.hpp"
#include "sengoku/report/learn_text.hpp"

namespace sengoku::cli {
namespace {

class LearnCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "The project's folder (default: this one); without a driver, recorded logs",
                false);
    flags.toggle("--sweeps", request_.renew_sweeps, "Write the sweeps afresh, in place of those from before");
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    if (!paths_.empty()) request_.paths = paths_;
    request_.jobs = session.jobs();
    const LearnReport report = [&] {
      Progress progress(0, "plays");
      request_.progress = [&] { progress.advance(); };
      return learn_project(session.workspace(), request_);
    }();
    session.print(session.format() == Format::json ? learn_json(report)
                                                   : learn_text(report, session.style()));
  }

private:
  std::vector<std::string> paths_;
  LearnRequest request_;
};

}  // namespace

std::unique_ptr<Command> learn_command() { return std::make_unique<LearnCommand>(); }

}  // namespace sengoku::cli
