#include <algorithm>
#include <optional>

#include "commands.hpp"
#include "sengoku/project/replay_file.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/play.hpp"
#include "sengoku/report/play_text.hpp"
#include "what_if.hpp"

namespace sengoku::cli {
namespace {

/// Past this many notes, JSON that lists them is written as it is made, and not ahead on another thread.
constexpr std::size_t most_notes_held = 20'000;

struct Played {
  PlayReport report;
  std::optional<PlayReport> unchanged;  ///< Without --set.
  std::string text;                     ///< If it was made ahead.

  const PlayReport* before() const { return unchanged ? &*unchanged : nullptr; }
};

class ReplayCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    Gates& gates = request_.gates;
    constexpr Range any{0, 1e300};
    flags.paths("LOG", paths_, "Logs (.replay.json, .csv or .tsv), or folders of them");
    declare_play_options(flags, request_.options);
    flags.toggle("--notes", notes_, "List every note's judgement");
    flags.toggle("--trace", request_.trace, "List every bus event and clock snap");
    flags.report("--html OUT", html_, "Also write a page with plots");
    flags.number("--min-accuracy SHARE", gates.min_accuracy, {0, 1},
                 "Gate: fail below this accuracy, from 0 to 1");
    flags.number("--min-score N", gates.min_score, any, "Gate: fail below this score");
    flags.number("--max-mean-offset-ms MS", gates.max_mean_offset_ms, {-1e6, 1e6},
                 "Gate: fail beyond this, early or late");
    flags.number("--max-dropped-holds N", gates.max_dropped_holds, any, "Gate: fail above this many");
    flags.toggle("--no-starvation", gates.no_starvation, "Gate: fail if a pool starves");
    flags.toggle("--partial", gates.partial, "Let a recording that stops early pass the gates");
    what_if_.declare(flags);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    check_play_options(request_.options);
    Disk& disk = session.workspace().disk();
    if (!html_.empty()) disk.claim(Output::page, html_);
    changed_ = what_if_.workspace(session);
    request_.what_if = changed_ != nullptr;
    request_.timeline = !html_.empty();
    const Listing listing(paths_);
    const std::vector<Found> files = listing.find(log_files);
    session.warn_about(listing.passed_over(log_files));
    const bool json = session.format() == Format::json;
    if (!json && files.size() > 1 && !notes_ && !request_.trace) {
      std::size_t width = 0;
      for (const Found& file : files) width = std::max(width, display_width(printable(file.path)));
      session.print(table_.emplace(width, request_.what_if, session.style()).heading());
    }
    ReplayPage page;
    Playtest playtest;
    std::size_t read = 0;
    session.each_file(
        files, "logs", [&](const std::string& file) { return play(file, session); },
        [&](Played&& played) {
          ++read;
          show(played, session);
          if (!json && !table_ && files.size() > 1) session.print("\n");
          if (files.size() > 1 && (!json || !html_.empty())) playtest.add(played.report);
          if (!html_.empty()) page.add(std::move(played.report));
        });
    const std::vector<ChartMisses> missed = playtest.most_missed();
    if (table_) session.print(table_->total());
    if (!json) session.print(most_missed_text(missed, session.style()));
    if (html_.empty()) return;
    read == 0 ? disk.discard(Output::page, html_)
              : disk.write(Output::page, html_, page.html(session.refusals(), missed));
  }

private:
  Played play(const std::string& file, Session& session) const {
    Played played{.report =
                      replay_file(changed_ != nullptr ? *changed_ : session.workspace(), file, request_)};
    if (changed_ != nullptr) played.unchanged = replay_file(session.workspace(), file, request_);
    if (session.format() != Format::json) {
      if (!table_) played.text = play_text(played.report, notes_, session.style(), played.before());
    } else if (played.report.song->notes.size() <= most_notes_held) {
      write_play_json(
          played.report, notes_, [&](std::string_view piece) { played.text += piece; }, played.before());
    }
    return played;
  }

  void show(const Played& played, Session& session) {
    if (!played.report.failed_gates.empty()) session.raise(Status::failed);
    if (table_) return session.print(table_->row(played.report, played.before()));
    if (!played.text.empty()) return session.print(played.text);
    write_play_json(
        played.report, notes_, [&](std::string_view piece) { session.print(piece); }, played.before());
  }

  std::vector<std::string> paths_;
  ReplayRequest request_;
  bool notes_ = false;
  std::string html_;
  WhatIf what_if_;
  Workspace* changed_ = nullptr;
  std::optional<PlayTable> table_;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace sengoku::cli
