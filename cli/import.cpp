#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/labels.hpp"
#include "sengoku/project/import_file.hpp"
#include "sengoku/project/origin.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku::cli {
namespace {

class ImportCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_,
                "A .sm, .ssc or .osu file; or imported charts, or folders of them, to refresh");
    flags.text("-o,--output OUT", out_,
               "The chart (default: standard output), or a FOLDER/ for every difficulty");
    flags.toggle("--sections", sections_,
                 "Print a stage whose sections are the file's labels, and write no chart");
    declare_chart_options(flags, options_);
    session.declare_force(flags);
    session.declare_game(flags);
  }

  void run(Session& session) override {
    Importer importer(session.workspace(), options_);
    const auto is_ours = [](const std::string& path) { return is_folder(path) || is_chart_file(path); };
    if (sections_) {
      if (paths_.size() > 1 || !out_.empty())
        throw Error("", "--sections takes one file, and no -o",
                    "paste what it prints into sengoku.json's stages");
      session.print(stage_json(importer.stage_from_labels(paths_[0])));
    } else if (names_a_folder(out_)) {
      import_all(importer, session);
    } else if (out_.empty() && std::all_of(paths_.begin(), paths_.end(), is_ours)) {
      refresh(importer, session);
    } else if (paths_.size() == 1 && !is_folder(paths_[0])) {
      write(importer.one(paths_[0], out_.empty() ? std::string(standard_stream) : out_), session);
    } else {
      throw Error("", "several files cannot be imported as one chart",
                  "give a folder for them, as in -o charts/");
    }
  }

private:
  static void write(const Import& made, Session& session) {
    if (made.refusal) throw Error(*made.refusal);
    session.warn_about(made.song);
    session.workspace().disk().write(Output::chart, made.out, made.text);
    if (made.is_tied) {
      session.remark(
          fmt::format("tied to stage {}, with {} left over between the editor's offset and the stage's",
                      in_quotes(made.song.stage.id), signed_ms(made.song.left_over)));
    }
    if (made.out != standard_stream)
      session.remark(fmt::format("wrote {}: {}", made.out, song_summary(made.song)));
  }

  void import_all(Importer& importer, Session& session) const {
    const std::vector<Found> files = find_files(paths_, editor_files);
    std::set<std::string> all;
    for (const Found& file : files) all.insert(file.path);
    for (const Found& file : files) {
      // Editors save both, and StepMania prefers the .ssc.
      if (const std::string newer = without_endings(file.path) + ".ssc";
          has_ending(file.path, ".sm") && all.contains(newer)) {
        session.remark(fmt::format("passing over {} for {}", file.path, newer));
        continue;
      }
      session.attempt(file, [&] {
        for (const Import& made : importer.all(file.path, out_))
          session.attempt(file, [&] { write(made, session); });
      });
    }
  }

  void refresh(Importer& importer, Session& session) const {
    if (!options_.stage.empty() || !options_.difficulty.empty()) {
      throw Error("", "a chart that is refreshed keeps its stage and its difficulty",
                  "leave out --stage and --difficulty, or import the editor's file with -o");
    }
    const Listing listing(paths_);
    std::vector<std::string> sources;
    std::size_t refreshed = 0;
    for (const Found& file : listing.find(chart_files)) {
      if (is_editor_file(file.path)) continue;
      session.attempt(file, [&] {
        const Source saved = read_file(file.path);  // Not an input, since it is to be replaced.
        const Chart chart = parse_chart(saved);
        if (chart.source) sources.push_back(source_of(chart, file.path));
        if (const std::optional<Import> made = importer.again(chart, saved)) {
          write(*made, session);
          ++refreshed;
        }
      });
    }
    session.warn_about(listing.passed_over(chart_files, sources));
    if (sources.empty()) {
      throw Error(paths_[0], "nothing to refresh: no chart here records a source",
                  "import the editors' files first, with -o and a chart or a folder");
    }
    session.remark(fmt::format("refreshed {} of {}", refreshed, counted(sources.size(), "imported chart")));
  }

  std::vector<std::string> paths_;
  std::string out_;
  bool sections_ = false;
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace sengoku::cli
