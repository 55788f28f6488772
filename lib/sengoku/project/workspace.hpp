// From a log to its chart to its game and track, reading each once.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/project/games.hpp"

namespace sengoku {

struct Difficulty;

struct LoadedSong : Song {
  std::string file;
  std::shared_ptr<const GameFile> game;
  std::vector<Finding> remarks;  ///< An importer's.
  Seconds left_over = 0;         ///< From tying an editor's chart to a stage.
};

/// Puts a chart on the stage that is asked for, or else on its own. Throws `Error`.
LoadedSong staged(Chart chart, const Source& source, std::shared_ptr<const GameFile> game,
                  const std::string& stage);
LoadedSong staged(const Difficulty& difficulty, const Source& source, std::shared_ptr<const GameFile> game,
                  const std::string& stage);

/// One of the charts in a file.
struct LoadedDifficulty {
  int number = 0;  ///< 0 for a chart of ours.
  std::string name;
  std::shared_ptr<const LoadedSong> song;
  std::optional<Finding> refusal;  ///< Instead of a song.
};

struct LoadedLog {
  Source source;
  Log log;  ///< With its inputs settled.
  std::shared_ptr<const LoadedSong> song;

  const Settings& settings() const { return song->settings; }
};

struct RunOptions {
  GameOptions games;
  bool force = false;  ///< An output may replace any file but an input.
};

/// One run's files. Safe to use from several threads. Everything throws `Error` for input that cannot be
/// used.
class Workspace {
public:
  explicit Workspace(const RunOptions& options = {}) : disk_(options.force), games_(disk_, options.games) {}

  Disk& disk() { return disk_; }
  Games& games() { return games_; }

  /// A chart of ours, or an editor's. Of the options, only the stage and the difficulty matter.
  std::shared_ptr<const LoadedSong> song(const std::string& file, const PlayOptions& options = {});

  /// The same, but with no difficulty named it gives all of an editor's file. Of several, one that cannot be
  /// used has a refusal.
  std::vector<LoadedDifficulty> songs(const std::string& file, const PlayOptions& options = {});

  LoadedLog log(const std::string& file, const PlayOptions& options = {});
  std::shared_ptr<const TrackFacts> track(const std::string& file, std::optional<double> bpm);

private:
  Disk disk_;
  Games games_;
  Cache<LoadedSong> songs_;
  Cache<TrackFacts> tracks_;
  std::atomic<std::size_t> notes_kept_ = 0;
};

}  // namespace sengoku
