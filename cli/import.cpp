#include <fmt/format.h>

#include "commands.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::cli {
namespace {

class ImportCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.argument("FILE", file_, "A .sm, .ssc or .osu file");
    flags.text("-o,--output OUT", out_, "Where to write the chart (default: standard output)");
    declare_chart_options(flags, options_);
    session.declare_force(flags);
    session.declare_game(flags);
  }

  void run(Session& session) override {
    require_editor_file(file_);
    // The game is the new chart's, wherever the editor keeps its files.
    const std::string home =
        out_.empty() && !session.workspace().games().in(folder_of(file_))->source.name.empty()
            ? ""
            : folder_of(out_);
    const std::shared_ptr<const LoadedSong> song = session.workspace().song(file_, options_, home);
    session.warn_about(*song);
    if (!options_.stage.empty()) {
      session.remark(
          fmt::format("tied to stage {}, with {} left over between the editor's offset and the stage's",
                      in_quotes(options_.stage), signed_ms(song->left_over)));
    }
    if (out_.empty()) return session.print(chart_json(song->chart));
    session.workspace().disk().write(Output::chart, out_, chart_json(song->chart));
    session.remark(fmt::format("wrote {}: {}", out_, song_summary(*song)));
  }

private:
  std::string file_;
  std::string out_;
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace sengoku::cli
