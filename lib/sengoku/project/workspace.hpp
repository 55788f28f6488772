// From a log to its chart to its game and track, reading each once.
#pragma once

#include <atomic>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sengoku/core/game.hpp"
#include "sengoku/core/log.hpp"
#include "sengoku/core/song.hpp"
#include "sengoku/core/track.hpp"
#include "sengoku/project/cache.hpp"

namespace sengoku {

struct LoadedSong : Song {
  std::string file;
  std::shared_ptr<const GameFile> game;
  std::vector<Finding> remarks;  ///< An importer's.
  Seconds left_over = 0;         ///< From tying an editor's chart to a stage.
};

struct LoadedLog {
  Source source;
  Log log;  ///< With its inputs settled.
  std::shared_ptr<const LoadedSong> song;

  const Settings& settings() const { return song->game->settings; }
};

/// One run's files. Safe to use from several threads. Everything throws `Error` for input that cannot be
/// used.
class Workspace {
public:
  /// Without a `game_file`, a chart's game is the nearest `sengoku.json` in or above its folder.
  explicit Workspace(std::string game_file = {}) : game_file_(std::move(game_file)) {}

  std::shared_ptr<const GameFile> game_for(const std::string& folder);

  /// A chart of ours, or an editor's. Of the options, only the stage and the difficulty matter. A game for
  /// `home`, where the chart is going, wins over the one for where it is.
  std::shared_ptr<const LoadedSong> song(const std::string& file, const PlayOptions& options = {},
                                         const std::string& home = {});

  LoadedLog log(const std::string& file, const PlayOptions& options = {});
  std::shared_ptr<const TrackFacts> track(const std::string& file, std::optional<double> bpm);

  /// Reads a file, and counts it as an input.
  Source read(const std::string& file);
  void count_as_input(const std::string& file);

  /// Throws `Error` if `file` is one of the run's inputs, by any name.
  void refuse_input(const std::string& file);

  /// Whole or not at all, and never over an input.
  void write(const std::string& file, std::string_view text);

private:
  std::string game_file_;
  Cache<std::string> game_paths_;
  Cache<GameFile> games_;
  Cache<LoadedSong> songs_;
  Cache<TrackFacts> tracks_;
  std::atomic<std::size_t> notes_kept_ = 0;
  std::mutex inputs_mutex_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_;  ///< By device and inode.
};

}  // namespace sengoku
