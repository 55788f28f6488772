#include <algorithm>
#include <functional>

#include "commands.hpp"
#include "sengoku/project/test_file.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/json/test.hpp"
#include "sengoku/report/test_text.hpp"

namespace sengoku::cli {
namespace {

class TestCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "Logs, or folders of them");
    flags.toggle("--update", request_.update, "Rewrite the goldens that differ, and make the missing ones");
    flags.toggle("--mutate", mutate_,
                 "Change each of the model's settings a little, and fail if no golden notices");
    flags.toggle("--strict", request_.strict, "Fail on warnings too");
    flags.report("--junit OUT", junit_, "Also write the results as JUnit XML");
    declare_play_options(flags, request_.options);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags, Format::github);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    check_play_options(request_.options);
    Disk& disk = session.workspace().disk();
    if (!junit_.empty()) {
      disk.claim(Output::junit, junit_);
      disk.discard(Output::junit, junit_);  // So that a run which stops leaves no earlier run's pass.
    }
    MutationRun mutation_run;
    if (mutate_) request_.mutation = &mutation_run;
    Suite suite(session.workspace(), paths_, request_);
    session.warn_about(suite.passed_over());
    std::vector<TestReport> reports;
    const auto take = [&](TestReport report) {
      if (mutate_ && !report.driver.empty()) {
        throw Error(
            report.driver,
            "--mutate changes only the model's settings, so it says nothing of a game that has a driver",
            "leave out --mutate; `sengoku learn` writes sweeps that pin the game itself down");
      }
      show(reports.emplace_back(std::move(report)), session);
    };
    session.each(
        suite.logs(), "logs", [&](const Found& log) { return suite.test(log); }, take);
    for (TestReport& failure : suite.untested()) take(std::move(failure));
    session.count_repeats();
    say(test_total(reports, session.style()), {}, session);

    std::vector<MutationReport> mutations;
    if (mutate_ && std::all_of(reports.begin(), reports.end(), std::mem_fn(&TestReport::passed))) {
      mutations = mutation_run.reports();
      for (const MutationReport& report : mutations) show(report, session);
      say(mutation_total(mutations, session.style()), {}, session);
    } else if (mutate_) {
      session.remark("--mutate has no verdict until the suite passes");
    }
    if (!junit_.empty()) disk.write(Output::junit, junit_, junit_xml(reports, mutations));
  }

private:
  /// GitHub shows only ten annotations a step, so its log has the text as well.
  static void say(const std::string& text, std::span<const Finding> findings, Session& session) {
    if (session.format() == Format::text) session.print(text);
    if (session.format() != Format::github) return;
    for (const Finding& finding : findings) session.annotate(finding);
    session.print(text);
  }

  void show(const TestReport& report, Session& session) {
    if (report.unreadable) return session.refuse(report.file, report.findings.front());
    if (!report.passed()) session.raise(Status::failed);
    if (session.format() == Format::json) return session.print(test_json(report));
    say(text_.add(report, session.style()), report.findings, session);
  }

  static void show(const MutationReport& report, Session& session) {
    if (session.format() == Format::json) session.print(mutation_json(report));
    const std::optional<Finding> survivors = survivors_finding(report);
    if (!survivors) return;
    session.raise(Status::failed);
    say(finding_text(*survivors, session.style()), {&*survivors, 1}, session);
  }

  std::vector<std::string> paths_;
  TestRequest request_;
  bool mutate_ = false;
  std::string junit_;
  SuiteText text_;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<TestCommand>(); }

}  // namespace sengoku::cli
