#include "commands.hpp"
#include "sengoku/project/replay_file.hpp"
#include "sengoku/report/html.hpp"
#include "sengoku/report/json/play.hpp"
#include "sengoku/report/play_text.hpp"

namespace sengoku::cli {
namespace {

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
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    check_play_options(request_.options);
    request_.timeline = !html_.empty();
    const std::vector<Found> files = find_files(paths_, log_files);
    const bool json = session.format() == Format::json;
    std::optional<PlayTable> table;
    if (!json && files.size() > 1 && !notes_ && !request_.trace) {
      std::size_t width = 0;
      for (const Found& file : files) width = std::max(width, display_width(printable(file.path)));
      session.print(table.emplace(width, session.style()).heading());
    }
    std::vector<PlayReport> kept;
    const auto play = [&](const std::string& file) {
      PlayReport report = replay_file(session.workspace(), file, request_);
      std::string text = json    ? play_json(report, notes_)
                         : table ? ""
                                 : play_text(report, notes_, session.style());
      return std::pair(std::move(report), std::move(text));
    };
    session.each_file(files, "logs", play, [&](std::pair<PlayReport, std::string>&& played) {
      auto& [report, text] = played;
      session.print(table ? table->row(report) : json || files.size() == 1 ? text : text + "\n");
      if (!report.failed_gates.empty()) session.raise(Status::failed);
      if (!html_.empty()) kept.push_back(std::move(report));
    });
    if (table) session.print(table->total());
    if (!kept.empty())
      session.workspace().disk().write(Output::page, html_, replay_html(kept, session.refusals()));
  }

private:
  std::vector<std::string> paths_;
  ReplayRequest request_;
  bool notes_ = false;
  std::string html_;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace sengoku::cli
