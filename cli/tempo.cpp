#include "sengoku/audio/tempo.hpp"

#include <filesystem>

#include "commands.hpp"
#include "sengoku/checks/track.hpp"
#include "sengoku/formats/ranges.hpp"
#include "sengoku/report/json/tempo.hpp"
#include "sengoku/report/tempo_text.hpp"

namespace sengoku::cli {
namespace {

class TempoCommand final : public Command {
public:
  void declare(Flags& flags, Session& session) override {
    flags.paths("TRACK", paths_, "WAV, FLAC, Ogg or MP3 files, or folders of them");
    flags.number("--bpm B", bpm_, ranges::bpm, "Fail unless the track is shown to hold this tempo");
    session.declare_game(flags);
    session.declare_format(flags);
    session.declare_jobs(flags);
  }

  void run(Session& session) override {
    const auto measure = [&](const std::string& file) {
      const auto game = session.workspace().games().in(folder_of(file));
      const Settings& settings = game->settings;
      const TrackFacts facts = measure_track(file, bpm_);
      const TempoVerdict verdict = judge_tempo(facts, bpm_, settings);
      const StageNames names{.id = std::filesystem::path(file).stem().string(),
                             .track = seen_from(folder_of(game->source.name), file)};
      const bool passed = bpm_ ? verdict.holds() : facts.grid.has_value();
      if (session.format() == Format::json) return std::pair(tempo_json(facts, verdict, names), passed);
      return std::pair(
          session.style()(Tone::strong, file) + "\n" + tempo_text(facts, verdict, settings, names), passed);
    };
    session.each_file(find_files(paths_, track_files), "tracks", measure,
                      [&](const std::pair<std::string, bool>& measured) {
                        session.print(measured.first);
                        if (!measured.second) session.raise(Status::failed);
                      });
  }

private:
  std::vector<std::string> paths_;
  std::optional<double> bpm_;
};

}  // namespace

std::unique_ptr<Command> tempo_command() { return std::make_unique<TempoCommand>(); }

}  // namespace sengoku::cli
