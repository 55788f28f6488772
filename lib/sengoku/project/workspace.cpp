#include "sengoku/project/workspace.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "sengoku/audio/tempo.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/staging.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// Enough for any game's charts, while a folder with a chart for every log stays small.
constexpr std::size_t most_notes_kept = 100'000;

}  // namespace

LoadedSong staged(Chart chart, const Source& source, std::shared_ptr<const GameFile> game,
                  const std::string& stage) {
  const Seconds left_over = put_on_stage(chart, *game, stage, source.name);
  std::optional<Stage> played_on = stage_of(chart, *game);
  if (!played_on) throw no_tempo(chart, *game, source);
  require_playable(chart, played_on->grid, source);
  return {Song(std::move(chart), std::move(*played_on), *game), source.name, std::move(game), {}, left_over};
}

LoadedSong staged(const Difficulty& difficulty, const Source& source, std::shared_ptr<const GameFile> game,
                  const std::string& stage) {
  if (difficulty.refusal) throw Error(*difficulty.refusal);
  LoadedSong song = staged(difficulty.chart, source, std::move(game), stage);
  song.remarks = difficulty.remarks;
  return song;
}

std::shared_ptr<const LoadedSong> Workspace::song(const std::string& file, const PlayOptions& options) {
  const std::string key = file + '\0' + options.stage + '\0' + options.difficulty;
  return songs_.get(key, [&] {
    const Source source = disk_.read(file);
    const auto game = games_.in(folder_of(file));
    LoadedSong song =
        is_editor_file(source.name)
            ? staged(choose_difficulty(parse_editor_file(source), source.name, options.difficulty), source,
                     game, options.stage)
            : staged(parse_chart(source), source, game, options.stage);
    if ((notes_kept_ += song.notes.size()) > most_notes_kept) {
      notes_kept_ = 0;
      songs_.keep_only(key);
    }
    return song;
  });
}

std::vector<LoadedDifficulty> Workspace::songs(const std::string& file, const PlayOptions& options) {
  const Source source = disk_.read(file);
  const auto game = games_.in(folder_of(file));
  if (!is_editor_file(source.name))
    return {{.song = std::make_shared<LoadedSong>(staged(parse_chart(source), source, game, options.stage))}};
  std::vector<Difficulty> all = parse_editor_file(source);
  if (!options.difficulty.empty()) all = {choose_difficulty(all, source.name, options.difficulty)};
  std::vector<LoadedDifficulty> loaded;
  for (const Difficulty& difficulty : all) {
    LoadedDifficulty& one = loaded.emplace_back(LoadedDifficulty{difficulty.number, difficulty.name});
    one.refusal = failure_of(file, [&] {
      one.song = std::make_shared<LoadedSong>(staged(difficulty, source, game, options.stage));
    });
    if (one.refusal && all.size() == 1) throw Error(*one.refusal);
  }
  return loaded;
}

LoadedLog Workspace::log(const std::string& file, const PlayOptions& options) {
  LoadedLog loaded{.source = disk_.read(file)};
  Log& log = loaded.log =
      is_csv_file(loaded.source.name) ? parse_csv_log(loaded.source) : parse_json_log(loaded.source);
  if (options.fps && !log.frames.empty()) {
    throw Error(loaded.source, log.positions.frames,
                "this log has its own frames, so --fps cannot simulate others", "leave out --fps for it");
  }
  if (file == standard_stream && options.chart.empty() && log.chart.empty())
    throw Error(loaded.source.name, "a log on standard input has no chart beside it", "pass --chart");
  const std::string chart = !options.chart.empty() ? options.chart
                            : log.chart.empty()    ? without_endings(file) + ".chart.json"
                                                   : beside(file, log.chart);
  if (options.chart.empty() && !name_exists(chart)) {
    throw Error(loaded.source, log.positions.chart, fmt::format("its chart, {}, does not exist", chart),
                is_csv_file(file)
                    ? "put the chart there, or pass --chart"
                    : R"(name the chart in the log's "chart", relative to the log, or pass --chart)");
  }
  loaded.song = song(chart, {.stage = options.stage.empty() ? log.stage : options.stage,
                             .difficulty = options.difficulty.empty() ? log.difficulty : options.difficulty});
  settle_inputs(log, loaded.source, assigned(loaded.settings(), log.settings).rules, loaded.song->notes);
  return loaded;
}

std::shared_ptr<const TrackFacts> Workspace::track(const std::string& file, std::optional<double> bpm) {
  disk_.count_as_input(file);
  std::error_code unreadable;  // Which the measuring reports.
  const fs::path real = fs::canonical(file, unreadable);
  return tracks_.get(fmt::format("{} {}", bpm.value_or(0), unreadable ? file : real.string()),
                     [&] { return measure_track(file, bpm); });
}

}  // namespace sengoku
