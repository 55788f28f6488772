#include "sengoku/project/workspace.hpp"

#include <fmt/core.h>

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

std::shared_ptr<const LoadedSong> Workspace::song(const std::string& file, const PlayOptions& options,
                                                  const std::string& home) {
  const std::string key = file + '\0' + options.stage + '\0' + options.difficulty + '\0' + home;
  return songs_.get(key, [&] {
    const Source source = disk_.read(file);
    LoadedSong song;
    song.file = file;
    song.game = games_.in(home.empty() || games_.in(home)->source.name.empty() ? folder_of(file) : home);
    Chart chart;
    if (is_editor_file(file)) {
      const std::vector<Difficulty> all = parse_editor_file(source);
      const Difficulty& chosen = choose_difficulty(all, file, options.difficulty);
      if (chosen.refusal) throw Error(*chosen.refusal);
      chart = chosen.chart;
      song.remarks = chosen.remarks;
    } else {
      chart = parse_chart(source);
    }
    song.left_over = put_on_stage(chart, *song.game, options.stage, file);
    std::optional<Stage> stage = stage_of(chart, *song.game);
    if (!stage) throw no_tempo(chart, *song.game, source);
    require_playable(chart, stage->grid, source);
    static_cast<Song&>(song) = Song(std::move(chart), std::move(*stage), *song.game);
    if ((notes_kept_ += song.notes.size()) > most_notes_kept) {
      notes_kept_ = 0;
      songs_.keep_only(key);
    }
    return song;
  });
}

LoadedLog Workspace::log(const std::string& file, const PlayOptions& options) {
  LoadedLog loaded{.source = disk_.read(file)};
  Log& log = loaded.log = is_csv_file(file) ? parse_csv_log(loaded.source) : parse_json_log(loaded.source);
  if (options.fps && !log.frames.empty()) {
    throw Error(loaded.source, log.positions.frames,
                "this log has its own frames, so --fps cannot simulate others", "leave out --fps for it");
  }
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
