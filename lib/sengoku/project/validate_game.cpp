#include "sengoku/project/validate_game.hpp"

#include <algorithm>
#include <filesystem>

#include "sengoku/project/game_play.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

class DrivenGame final : public RealGame {
public:
  DrivenGame(std::shared_ptr<const Driver> driver, const Song& song, std::string name)
      : driver_(std::move(driver)), song_(song), name_(std::move(name)) {}

  Seconds count_in() const override { return driver_->lead_in(song_.stage.id); }

  Played play(const Trial& trial) const override {
    const MadeUpDuel made = make_up_frames(
        {.clock = song_.settings.clock, .lead_in = count_in(), .until = trial.until, .fps = trial.fps},
        trial.inputs);
    GameRun run = play_these_notes(*driver_, {.stage = song_.stage.id,
                                              .notes = trial.notes,
                                              .calibration = trial.calibration,
                                              .begins_at = made.begins_at,
                                              .frames = made.frames,
                                              .inputs = trial.inputs,
                                              .name = name_});
    if (run.ended && run.song_times.size() == 1 && run.record.judgements->empty() && !trial.notes.empty()) {
      throw Error({.message = "`frame` says that the duel is over on its first frame, before any note",
                   .details = {"for " + name_},
                   .help = "its second result must be false or nil until the game ends the duel; check that, "
                           "and that `begin` does begin one",
                   .place = {.file = driver_->file()}});
    }
    // By the wall, since a game may reset its song time as a duel ends.
    return {std::move(run.record), run.ended ? made.frames[run.song_times.size() - 1].now : never};
  }

private:
  std::shared_ptr<const Driver> driver_;
  const Song& song_;
  std::string name_;
};

}  // namespace

bool is_within(const std::string& path, const std::string& folder) {
  const fs::path way =
      fs::path(path).lexically_normal().lexically_relative(fs::path(folder).lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

std::vector<std::string> game_folders(const std::string& path, const Listing& listing) {
  std::error_code unreadable;  // Which the listing reports.
  if (!fs::is_directory(path, unreadable)) return {};
  constexpr FileKind game_files{
      "games", [](std::string_view file) { return fs::path(file).filename() == "sengoku.json"; }};
  std::vector<std::string> folders{path};
  for (const std::string& file : listing.in_folders(game_files)) {
    if (is_within(file, path) && !is_within(path, folder_of(file))) folders.push_back(folder_of(file));
  }
  return folders;
}

std::vector<std::string> driven_stages(const GameFile& game) {
  std::vector<std::string> ids;
  if (game.lua.driver.empty()) return ids;
  const bool lists_its_own = std::ranges::any_of(game.stages, &Stage::from_game);
  for (const Stage& stage : game.stages) {
    if (stage.from_game || !lists_its_own) ids.push_back(stage.id);
  }
  return ids;
}

std::unique_ptr<const RealGame> real_game(Games& games, const GameFile& game, const Song& song,
                                          const std::string& name) {
  if (std::ranges::count(driven_stages(game), song.stage.id) == 0) return nullptr;
  return std::make_unique<DrivenGame>(games.driver(game), song, name);
}

}  // namespace sengoku
