#include <fmt/core.h>

#include "commands.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/report/chart_text.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/chart.hpp"

namespace sengoku::cli {
namespace {

class ValidateCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "Charts (.chart.json, .sm, .ssc or .osu), or folders of them");
    flags.toggle("--strict", strict_, "Fail on warnings too");
    flags.toggle("--no-audio", no_audio_, "Skip the tracks");
    flags.text("--witness DIR", witness_, "For each chart that can starve, write a log that does");
    flags.report("--html OUT", html_, "Also write a page with plots");
    declare_chart_options(flags, request_.options);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags, Format::github);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    request_.audio = !no_audio_;
    ValidationText text(session.style(), session.format() == Format::github);
    Witnesses witnesses(session.workspace(), witness_, request_.options.stage);
    std::vector<ChartReport> kept;
    const auto check = [&](const std::string& file) {
      return validate_file(session.workspace(), file, request_);
    };
    session.each_file(find_charts(session), "charts", check, [&](std::vector<ChartReport> reports) {
      for (ChartReport& report : reports) {
        if (report.refusal) {
          refuse(report, session);
          continue;
        }
        session.print(session.format() == Format::json ? chart_report_json(report) : text.add(report));
        if (strict_ ? !report.findings.empty() : report.count(Severity::error) > 0)
          session.raise(Status::failed);
        if (const std::string log = witness_.empty() ? "" : witnesses.write_for(report); !log.empty())
          session.remark("wrote the witness " + log);
        if (!html_.empty()) kept.push_back(std::move(report));
      }
    });
    if (session.format() != Format::json) session.print(text.total(session.refusals().size()));
    if (!kept.empty())
      session.workspace().disk().write(Output::page, html_, validate_html(kept, session.refusals()));
  }

private:
  static void refuse(const ChartReport& report, Session& session) {
    Finding refusal = *report.refusal;
    refusal.message =
        fmt::format("difficulty {} ({}): {}", report.difficulty_number, report.difficulty, refusal.message);
    session.refuse(report.file, refusal, &report);
  }

  /// Editors' files beside our charts are taken to be their sources, and count only in a folder without ours.
  std::vector<Found> find_charts(Session& session) const {
    const FileKind either{"charts (NAME.chart.json, .sm, .ssc or .osu)",
                          [](std::string_view name) { return is_chart_file(name) || is_editor_file(name); }};
    std::vector<Found> all;
    for (const std::string& path : paths_) {
      std::vector<Found> found = find_files({&path, 1}, either);
      if (std::any_of(found.begin(), found.end(),
                      [](const Found& each) { return is_chart_file(each.path); })) {
        const std::size_t sources =
            std::erase_if(found, [](const Found& each) { return is_editor_file(each.path); });
        if (sources > 0)
          session.remark(fmt::format("{}: passing over {}; name one to check it", path,
                                     counted(sources, "editor file")));
      }
      all.insert(all.end(), found.begin(), found.end());
    }
    return all;
  }

  std::vector<std::string> paths_;
  ValidateRequest request_;
  bool strict_ = false;
  bool no_audio_ = false;
  std::string witness_;
  std::string html_;
};

}  // namespace

std::unique_ptr<Command> validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace sengoku::cli
