#include "sengoku/report/json/test.hpp"
#include "commands.hpp"
#include "sengoku/project/test_file.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/test_text.hpp"

namespace sengoku::cli {
namespace {

class TestCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "Logs, or folders of them");
    flags.toggle("--update", request_.update, "Rewrite the goldens that differ, and make the missing ones");
    flags.toggle("--mutate", mutate_, "Change each setting a little, and fail if no golden notices");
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
    MutationRun mutation_run;
    if (mutate_) request_.mutation = &mutation_run;
    Suite suite(session.workspace(), paths_, request_);
    std::vector<TestReport> reports;
    const auto take = [&](TestReport report) { show(reports.emplace_back(std::move(report)), session); };
    session.each(
        suite.logs(), "logs", [&](const Found& log) { return suite.test(log); }, take);
    for (TestReport& orphan : suite.orphans()) take(std::move(orphan));
    if (session.format() != Format::json) session.print(test_total(reports, session.style()));

    std::optional<MutationReport> mutation;
    if (mutate_ && std::all_of(reports.begin(), reports.end(), std::mem_fn(&TestReport::passed))) {
      show(mutation.emplace(mutation_run.report()), session);
    } else if (mutate_) {
      session.remark("--mutate has no verdict until the suite passes");
    }
    if (!junit_.empty())
      session.workspace().disk().write(Output::junit, junit_, junit_xml(reports, mutation));
  }

private:
  static void show(const TestReport& report, Session& session) {
    if (report.unreadable) return session.refuse(report.file, report.findings.front());
    if (!report.passed()) session.raise(Status::failed);
    if (session.format() != Format::github) {
      return session.print(session.format() == Format::json ? test_json(report)
                                                            : test_text(report, session.style()));
    }
    for (const Finding& finding : report.findings) session.print(github_annotation(finding));
  }

  static void show(const MutationReport& report, Session& session) {
    const std::optional<Finding> survivors = survivors_finding(report);
    if (survivors) session.raise(Status::failed);
    if (session.format() == Format::json) return session.print(mutation_json(report));
    if (survivors)
      session.print(session.format() == Format::github ? github_annotation(*survivors)
                                                       : finding_text(*survivors, session.style()));
    session.print(mutation_total(report, session.style()));
  }

  std::vector<std::string> paths_;
  TestRequest request_;
  bool mutate_ = false;
  std::string junit_;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<TestCommand>(); }

}  // namespace sengoku::cli
