#include <fmt/format.h>

#include "commands.hpp"
#include "sengoku/formats/ranges.hpp"
#include "sengoku/project/simulate_file.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/simulation.hpp"
#include "sengoku/report/simulation_text.hpp"

namespace sengoku::cli {
namespace {

class SimulateCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    constexpr Range share{0, 1};
    constexpr Range length_ms{0, 2000};
    constexpr Range often{0, 600};
    flags.argument("CHART", file_, "A chart of ours, or an editor's");
    flags.count("--plays N", request_.plays, {1, limits::plays}, "Plays at each frame rate (default: 1000)");
    flags.value(
        "--fps F,F...", [this](const std::string& text) { read_rates(text); },
        "Frame rates, or \"game\" (the default)");
    flags.count("--seed N", request_.seed, {0, never}, "The same seed gives the same plays (default: 1)");
    flags.choice("--player MODEL", preset_, preset_names,
                 "A model to start from (default: decent, or flawless if a trait is given)");
    trait(flags, "--spread-ms MS", &Player::spread, length_ms,
          "Trait: the deviation of a normal timing error");
    trait(flags, "--bias-ms MS", &Player::bias, ranges::lag_ms, "Trait: how late the player is on average");
    trait(flags, "--skip SHARE", &Player::skips, share, "Trait: the share of notes not pressed, from 0 to 1");
    trait(flags, "--let-go SHARE", &Player::let_go, share, "Trait: the share of holds released early");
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
    SimulationReport report;
    const std::optional<Finding> failure = failure_of(file_, [&] {
      Progress progress(request_.plays * request_.rates.size(), "plays");
      report = simulate_file(session.workspace(), file_, request_,
                             [&](std::size_t plays) { progress.advance(plays); });
    });
    if (failure) return session.refuse(file_, *failure);
    session.warn_about(*session.workspace().song(file_, request_.options));
    if (const std::size_t saved = request_.plays * request_.rates.size(); !request_.save.empty()) {
      const std::size_t there = files_below(request_.save, log_files).size();
      session.remark(fmt::format(
          "saved {} in {}{}", counted(saved, "play"), request_.save,
          there > saved ? fmt::format(", beside {} from before", counted(there - saved, "log")) : ""));
    }
    session.print(session.format() == Format::json ? simulation_json(report)
                                                   : simulation_text(report, session.style()));
    if (!html_.empty()) session.workspace().disk().write(Output::page, html_, simulate_html(report));
  }

private:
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

  std::string file_;
  SimulateRequest request_;
  std::optional<std::size_t> preset_;
  std::vector<std::pair<double Player::*, double>> traits_;
  std::string html_;
};

}  // namespace

std::unique_ptr<Command> simulate_command() { return std::make_unique<SimulateCommand>(); }

}  // namespace sengoku::cli
