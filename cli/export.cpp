#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "commands.hpp"
#include "sengoku/project/export_file.hpp"
#include "sengoku/project/origin.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/regress/sweeps.hpp"

namespace sengoku::cli {
namespace {

struct Loaded {
  std::string file;
  std::shared_ptr<const LoadedSong> song;
  std::vector<Finding> errors;
};

class ExportCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("PATH", paths_, "Charts of ours or an editor's, or folders of them");
    flags.text("-o,--output OUT", out_,
               "A .lua table for the game, a .wav, .flac or .ogg with ticks, or a FOLDER/ for the tables "
               "(default: NAME.lua beside each chart)");
    flags.toggle("--check", check_, "Write nothing, and fail if a .lua is missing or out of date");
    declare_chart_options(flags, options_);
    session.declare_force(flags);
    session.declare_game(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    if (out_.empty() && paths_ == std::vector{std::string(standard_stream)}) out_ = standard_stream;
    const bool to_one_file = !out_.empty() && !names_a_folder(out_);
    if (to_one_file && (paths_.size() > 1 || is_folder(paths_[0])))
      throw Error("", "several charts cannot be exported as one file",
                  "leave out -o, or give a folder: -o lua/");
    const auto name_for = [&](const std::string& file) {
      return to_one_file ? out_ : export_name(file, paths_, out_);
    };

    const Listing listing(paths_);
    std::vector<Found> charts = listing.find(chart_files);
    std::erase_if(charts, [&](const Found& found) { return has_no_export(found, session); });
    if (charts.empty()) session.remark("no chart files to export");
    std::map<std::string, std::string> owners;
    std::vector<std::string> exports;
    for (Found& chart : charts) {
      const auto [owner, is_first] = owners.emplace(exports.emplace_back(name_for(chart.path)), chart.path);
      if (!is_first)
        chart.failure =
            Error(chart.path, "this chart would share its export with " + owner->second).finding();
    }
    std::vector<std::string> sources;
    const auto load = [&](const std::string& file) {
      Loaded loaded{.file = file, .song = session.workspace().song(file, options_)};
      loaded.errors = errors_of(session.workspace(), *loaded.song);
      return loaded;
    };
    session.each_file(charts, "charts", load, [&](const Loaded& loaded) {
      if (loaded.song->chart.source) sources.push_back(source_of(loaded.song->chart, loaded.file));
      const std::string out = name_for(loaded.file);
      session.attempt({.path = out}, [&] { take(loaded, out, session); });
    });
    session.warn_about(listing.passed_over(chart_files, sources));
    if (check_ && out_.empty()) fail_orphans(orphan_exports(listing, exports), session);
  }

private:
  /// The charts of generated plays, unless they are asked for; and a folder whose charts are in its game's
  /// Lua.
  bool has_no_export(const Found& found, Session& session) const {
    namespace fs = std::filesystem;
    if (found.failure) {
      return check_ && is_folder(found.path) && std::ranges::count(paths_, found.path) > 0 &&
             !session.workspace().games().in(found.path)->lua.driver.empty();
    }
    const fs::path folder = fs::path(found.path).parent_path();
    const auto asks = [&](const std::string& path) {
      return path == found.path || fs::path(path) / "" == folder / "";
    };
    return is_for_generated_plays(folder.filename().string()) && std::ranges::none_of(paths_, asks) &&
           !name_exists(export_name(found.path, paths_, out_));
  }

  void take(const Loaded& loaded, const std::string& out, Session& session) const {
    session.warn_about(*loaded.song);
    if (!loaded.errors.empty()) {
      const Finding& first = loaded.errors.front();
      session.complain(
          {.severity = Severity::warning,
           .message = fmt::format("this chart has {}, such as: {} [{}]",
                                  counted(loaded.errors.size(), "error"), first.message, first.check),
           .help = "see `sengoku validate` before the game gets it",
           .place = {.file = loaded.song->file}});
    }
    if (!check_) {
      export_song(session.workspace(), *loaded.song, out);
      if (out != standard_stream) session.remark("wrote " + out);
    } else if (const std::optional<Finding> stale = stale_export(*loaded.song, out)) {
      session.complain(*stale);
      session.raise(Status::failed);
    } else {
      session.remark(out + " is up to date");
    }
  }

  static void fail_orphans(const std::vector<std::string>& files, Session& session) {
    for (const std::string& file : files) {
      session.complain(Error(file, "this export has no chart of its name beside it, so it cannot be checked",
                             "bring its chart back, or delete it")
                           .finding());
      session.raise(Status::failed);
    }
  }

  std::vector<std::string> paths_;
  std::string out_;
  bool check_ = false;
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace sengoku::cli
