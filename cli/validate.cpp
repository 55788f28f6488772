#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "commands.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/project/validate_game.hpp"
#include "sengoku/report/chart_text.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/chart.hpp"
#include "what_if.hpp"

namespace sengoku::cli {
namespace {

/// The charts of one file or stage, and with --set the same charts without it.
struct Reports {
  std::vector<ChartReport> now;
  std::vector<ChartReport> before;
};

class ValidateCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "Charts (.chart.json, .sm, .ssc or .osu), or folders of them");
    flags.toggle("--fix", fix_, "Mend starvation, clashes and mistyped beats in place");
    flags.toggle("--diff", diff_, "Show what --fix would change, and change nothing");
    flags.toggle("--all", request_.every_finding, "List every finding, and not just the first few of a rule");
    flags.toggle("--strict", strict_, "Fail on warnings too");
    flags.toggle("--no-audio", no_audio_, "Skip the tracks");
    flags.text("--witness DIR", witness_, "For each chart that can starve, write a log that does");
    flags.report("--html OUT", html_, "Also write a page with pictures and plots");
    declare_chart_options(flags, request_.options);
    what_if_.declare(flags);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags, Format::github);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    prepare(session);
    const Listing listing(paths_);
    std::vector<Found> files = listing.find(chart_files);
    for (const std::string& path : paths_) {
      bool has_own_charts = false;
      for (const std::string& folder : game_folders(path, listing))
        has_own_charts |= check_game(folder, files, session);
      // Then a folder without chart files is not one with nothing to check.
      if (has_own_charts)
        std::erase_if(files, [&](const Found& each) { return each.failure && each.path == path; });
    }
    check_each(files, session, [&](Workspace& workspace, const std::string& file) {
      return validate_file(workspace, file, request_);
    });

    session.count_repeats();
    const std::vector<PassedOver> passed_over = listing.passed_over(chart_files, sources_);
    session.warn_about(passed_over);
    if (session.format() != Format::json)
      session.print(text_->total(session.refusals().size(), passed_over.size()));
    if (html_.empty()) return;
    Disk& disk = session.workspace().disk();
    charts_ > 0 ? disk.write(Output::page, html_, page_.html(session.refusals()))
                : disk.discard(Output::page, html_);
  }

private:
  void prepare(Session& session) {
    request_.audio = !no_audio_;
    request_.fixing = diff_ ? Fixing::preview : fix_ ? Fixing::in_place : Fixing::none;
    changed_ = what_if_.workspace(session);
    if (changed_ != nullptr && (request_.fixing == Fixing::in_place || !witness_.empty())) {
      throw Error("", "--set only asks what would happen, so it cannot go with --fix or --witness",
                  "put the value in sengoku.json once the game has it");
    }
    if (!html_.empty()) session.workspace().disk().claim(Output::page, html_);
    text_.emplace(session.style(), request_.every_finding);
    witnesses_.emplace(session.workspace(), witness_, request_.options.stage);
  }

  /// Checks the charts that the folder's game has in its Lua, unless another folder has led to that game.
  /// Returns whether it has any.
  bool check_game(const std::string& folder, const std::vector<Found>& files, Session& session) {
    std::shared_ptr<const GameFile> game;
    if (const auto failure = failure_of(folder, [&] { game = session.workspace().games().in(folder); })) {
      // Each chart there will say the same.
      if (std::ranges::none_of(
              files, [&](const Found& each) { return !each.failure && is_within(each.path, folder); }))
        session.refuse(folder, *failure);
      return false;
    }
    if (game->lua.driver.empty()) return false;
    const auto [entry, is_new] =
        has_charts_.try_emplace(std::filesystem::weakly_canonical(game->source.name));
    if (is_new) {
      std::vector<Found> stages;
      for (const std::string& id : driven_stages(*game)) stages.push_back({.path = id});
      const std::size_t earlier = charts_ + session.refusals().size();
      check_each(stages, session, [&](Workspace& workspace, const std::string& stage) {
        return validate_stage(workspace, workspace.games().in(folder), stage, request_);
      });
      entry->second = charts_ + session.refusals().size() > earlier;
      if (!entry->second)
        session.remark(game->source.name +
                       ": its driver gives no charts, so the game's own were not checked");
    }
    return entry->second;
  }

  void check_each(const std::vector<Found>& things, Session& session, const auto& check) {
    const auto both = [&](const std::string& thing) {
      std::vector<ChartReport> usual = check(session.workspace(), thing);
      return changed_ != nullptr ? Reports{check(*changed_, thing), std::move(usual)}
                                 : Reports{std::move(usual)};
    };
    session.each_file(things, "charts", both, [&](Reports reports) {
      for (std::size_t i = 0; i < reports.now.size(); ++i) {
        const bool compared = i < reports.before.size() && !reports.before[i].refusal;
        take(std::move(reports.now[i]), compared ? &reports.before[i] : nullptr, session);
      }
    });
  }

  void take(ChartReport report, const ChartReport* before, Session& session) {
    if (report.refusal) return refuse(report, session);
    ++charts_;
    if (session.format() == Format::json) {
      session.print(chart_report_json(report, before));
    } else {
      const std::vector<Finding> news = text_->news(report);
      session.print(text_->add(report, news, before));
      for (const Finding& finding : news) {
        if (session.format() == Format::github) session.annotate(finding);
      }
    }
    const bool would_change = diff_ && !report.fix->mends.empty();
    if (would_change || (strict_ ? !report.findings.empty() : report.count(Severity::error) > 0))
      session.raise(Status::failed);
    if (const std::string log = witness_.empty() ? "" : witnesses_->write_for(report); !log.empty())
      session.remark("wrote the witness " + log);
    if (!report.source.empty()) sources_.push_back(report.source);
    if (!html_.empty()) page_.add(std::move(report));
  }

  static void refuse(const ChartReport& report, Session& session) {
    Finding refusal = *report.refusal;
    refusal.message =
        fmt::format("difficulty {} ({}): {}", report.difficulty_number, report.difficulty, refusal.message);
    session.refuse(report.file, refusal, &report);
  }

  std::vector<std::string> paths_;
  ValidateRequest request_;
  bool fix_ = false;
  bool diff_ = false;
  bool strict_ = false;
  bool no_audio_ = false;
  std::string witness_;
  std::string html_;
  WhatIf what_if_;

  Workspace* changed_ = nullptr;
  std::optional<ValidationText> text_;
  std::optional<Witnesses> witnesses_;
  ValidatePage page_;
  std::map<std::filesystem::path, bool> has_charts_;  ///< By game file.
  std::vector<std::string> sources_;
  std::size_t charts_ = 0;
};

}  // namespace

std::unique_ptr<Command> validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace sengoku::cli
