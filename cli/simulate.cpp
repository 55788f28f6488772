#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "commands.hpp"
#include "sengoku/formats/ranges.hpp"
#include "sengoku/players/summary.hpp"
#include "sengoku/project/origin.hpp"
#include "sengoku/project/simulate_file.hpp"
#include "sengoku/regress/sweeps.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/simulation.hpp"
#include "sengoku/report/simulation_text.hpp"
#include "what_if.hpp"

namespace sengoku::cli {
namespace {

struct Job {
  LoadedDifficulty chart;
  std::optional<LoadedDifficulty> changed;  ///< With --set.
};

bool holds_a_game(const std::string& path) { return name_exists(path + "/sengoku.json"); }

class SimulateCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    constexpr Range share{0, 1};
    constexpr Range length_ms{0, 2000};
    constexpr Range often{0, 600};
    flags.paths("PATH", paths_, "Charts (.chart.json, .sm, .ssc or .osu), or folders of them");
    flags.count("--plays N", request_.plays, {1, limits::plays}, "Plays at each frame rate (default: 1000)");
    flags.value(
        "--fps F,F...", [this](const std::string& text) { read_rates(text); },
        "Frame rates, or \"game\" (the default)");
    flags.count("--seed N", request_.seed, {0, never}, "The same seed gives the same plays (default: 1)");
    flags.choice("--player MODEL", preset_, preset_names,
                 "A model to start from (default: decent, or flawless if a trait is given)");
    trait(flags, "--spread-ms MS", &Player::spread, length_ms, "Trait: the deviation of the timing error");
    trait(flags, "--bias-ms MS", &Player::bias, ranges::lag_ms, "Trait: how late the player is on average");
    trait(flags, "--skip SHARE", &Player::skips, share, "Trait: the share of notes not pressed, from 0 to 1");
    trait(flags, "--let-go SHARE", &Player::let_go, share, "Trait: the share of holds released early");
    trait(flags, "--pace N", &Player::pace, {0, 1000},
          "Trait: the notes a second at which spread and skips hold, or 0 for all");
    flags.number("--calibration-ms MS", request_.options.calibration_ms, ranges::lag_ms,
                 "The player's calibration");
    Machine& machine = request_.machine;
    quantity(flags, "--jitter-ms MS", machine.jitter, length_ms,
             "Machine: the deviation of a frame's timing");
    quantity(flags, "--latency-ms MS", machine.latency, ranges::lag_ms,
             "Machine: how late the music is heard");
    quantity(flags, "--hitches N", machine.hitches.per_minute, often,
             "Machine: pauses in the frames, a minute");
    quantity(flags, "--hitch-ms MS", machine.hitches.length, length_ms,
             "Machine: a hitch's length (default: 100)");
    quantity(flags, "--stalls N", machine.stalls.per_minute, often, "Machine: pauses in the music, a minute");
    quantity(flags, "--stall-ms MS", machine.stalls.length, length_ms,
             "Machine: a stall's length (default: 120)");
    what_if_.declare(flags);
    flags.text("--save DIR", request_.save, "Write each play as a log");
    flags.report("--html OUT", html_, "Also write a page with plots");
    declare_chart_options(flags, request_.options);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    for (const auto member : {&Machine::hitches, &Machine::stalls}) {
      const Mishap& mishap = request_.machine.*member;
      if (mishap.per_minute == 0 && mishap.length != (Machine().*member).length)
        throw Error("", "--hitch-ms needs --hitches, and --stall-ms needs --stalls");
    }
    request_.jobs = session.jobs();
    request_.player = preset_ ? presets[*preset_] : traits_.empty() ? decent_player : Player();
    for (const auto& [member, value] : traits_) request_.player.*member = value;
    if (!html_.empty()) session.workspace().disk().claim(Output::page, html_);
    const std::vector<Job> jobs = find_jobs(session);
    if (jobs.empty() && session.refusals().empty())
      session.refuse(paths_.front(), Error(paths_.front(), "there is no chart to simulate here").finding());
    if (!request_.save.empty() && (jobs.size() > 1 || what_if_.workspace(session) != nullptr))
      throw Error("", "--save takes one chart, and no --set",
                  "name one chart, and the --difficulty of an editor's file");
    std::vector<SimulationReport> reports = simulate(jobs, session);
    sort_from_easiest(reports);
    if (!request_.save.empty() && !reports.empty()) tell_of_saved(session);
    if (session.format() == Format::json) {
      for (const SimulationReport& report : reports) session.print(simulation_json(report));
    } else {
      session.print(simulation_text(reports, session.style()));
    }
    if (html_.empty()) return;
    Disk& disk = session.workspace().disk();
    reports.empty() ? disk.discard(Output::page, html_)
                    : disk.write(Output::page, html_, simulate_html(reports, session.refusals()));
  }

private:
  std::vector<Job> find_jobs(Session& session) {
    Workspace* const changed = what_if_.workspace(session);
    const auto charts_in = [&](Workspace& workspace, const std::string& path) {
      return holds_a_game(path) ? games_own_charts(workspace, path, request_.options.stage)
                                : workspace.songs(path, request_.options);
    };
    const auto load = [&](const std::string& file) {
      std::vector<Job> jobs;
      for (LoadedDifficulty& chart : charts_in(session.workspace(), file))
        jobs.push_back({.chart = std::move(chart)});
      if (changed != nullptr) {
        std::vector<LoadedDifficulty> charts = charts_in(*changed, file);
        for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].changed = std::move(charts.at(i));
      }
      return std::pair(file, jobs);
    };
    std::vector<Job> all;
    std::vector<std::string> sources;
    const Listing listing(paths_);
    std::vector<Found> files = without_sweeps(listing.find(chart_files), session);
    for (const std::string& path : paths_) {
      if (!holds_a_game(path)) continue;
      // It needs no chart files, since the game may have charts of its own.
      std::erase_if(files, [&](const Found& each) { return each.path == path; });
      files.push_back({.path = path});
    }
    session.each_file(files, "charts", load, [&](const auto& loaded) {
      for (const Job& job : loaded.second) {
        const LoadedDifficulty& last = job.chart.song && job.changed ? *job.changed : job.chart;
        if (last.refusal) {
          refuse(loaded.first, last, *last.refusal, session);
        } else {
          session.warn_about(*job.chart.song);
          all.push_back(job);
          sources.push_back(source_of(job.chart.song->chart, loaded.first));
        }
      }
    });
    session.warn_about(listing.passed_over(chart_files, sources));
    return all;
  }

  /// Sweeps are test plays' charts, which nobody is meant to play. They count only if they were named.
  std::vector<Found> without_sweeps(std::vector<Found> files, Session& session) const {
    const auto is_sweep = [&](const Found& file) {
      const auto leads_into_sweeps = [&](const std::string& path) {
        return file.path.starts_with(path) &&
               is_for_generated_plays(
                   std::filesystem::path(file.path.substr(path.size())).parent_path().filename().string());
      };
      return std::ranges::any_of(paths_, leads_into_sweeps);
    };
    if (const std::size_t sweeps = std::erase_if(files, is_sweep); sweeps > 0)
      session.remark(fmt::format("leaving out {} in sweeps or differences; name such a folder to simulate it",
                                 counted(sweeps, "chart")));
    return files;
  }

  std::vector<SimulationReport> simulate(const std::vector<Job>& jobs, Session& session) {
    const std::size_t runs = what_if_.workspace(session) != nullptr ? 2 : 1;
    Progress progress(runs * jobs.size() * request_.plays * request_.rates.size(), "plays");
    const auto report_on = [&](const LoadedDifficulty& chart) {
      return simulate_chart(session.workspace().disk(), chart, request_,
                            [&](std::size_t plays) { progress.advance(plays); });
    };
    std::vector<SimulationReport> reports;
    for (const Job& job : jobs) {
      const std::optional<Finding> failure = failure_of(job.chart.song->file, [&] {
        SimulationReport report = report_on(job.changed.value_or(job.chart));
        if (job.changed) {
          report.before = report_on(job.chart).rates;
          report.changes = changes_between(job.chart.song->settings, report.song->settings);
        }
        reports.push_back(std::move(report));
      });
      const auto clear = progress.make_way();
      if (failure) refuse(job.chart.song->file, job.chart, *failure, session);
    }
    return reports;
  }

  static void refuse(const std::string& file, const LoadedDifficulty& chart, Finding failure,
                     Session& session) {
    if (chart.number > 0)
      failure.message = fmt::format("difficulty {} ({}): {}", chart.number, chart.name, failure.message);
    session.refuse(file, failure);
  }

  void tell_of_saved(Session& session) const {
    const std::size_t saved = request_.plays * request_.rates.size();
    const std::size_t there = files_below(request_.save, log_files).size();
    session.remark(fmt::format(
        "saved {} in {}{}", counted(saved, "play"), request_.save,
        there > saved ? fmt::format(", beside {} from before", counted(there - saved, "log")) : ""));
  }

  /// In seconds, if the flag is in milliseconds.
  static double quantity_in(const std::string& name, const std::string& text, Range range) {
    return name.ends_with("MS") ? from_ms(number_in(text, range)) : number_in(text, range);
  }

  static void quantity(Flags& flags, const std::string& name, double& into, Range range,
                       const std::string& help) {
    flags.value(
        name, [=, &into](const std::string& text) { into = quantity_in(name, text, range); }, help);
  }

  void trait(Flags& flags, const std::string& name, double Player::*member, Range range,
             const std::string& help) {
    flags.value(
        name,
        [=, this](const std::string& text) { traits_.emplace_back(member, quantity_in(name, text, range)); },
        help);
  }

  void read_rates(const std::string& text) {
    request_.rates.clear();
    for (std::size_t start = 0, comma = 0; comma != std::string::npos; start = comma + 1) {
      comma = text.find(',', start);
      const double rate = frame_rate_in(text.substr(start, comma - start));
      if (std::count(request_.rates.begin(), request_.rates.end(), rate) > 0)
        throw Error("", "a frame rate is repeated");
      request_.rates.push_back(rate);
    }
  }

  std::vector<std::string> paths_;
  WhatIf what_if_;
  SimulateRequest request_;
  std::optional<std::size_t> preset_;
  std::vector<std::pair<double Player::*, double>> traits_;
  std::string html_;
};

}  // namespace

std::unique_ptr<Command> simulate_command() { return std::make_unique<SimulateCommand>(); }

}  // namespace sengoku::cli
