#include "sengoku/project/export_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "sengoku/audio/ticks.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/staging.hpp"

namespace sengoku {

void export_song(Workspace& workspace, const LoadedSong& song, const std::string& out) {
  if (has_ending(out, ".lua") || out == standard_stream)
    return workspace.disk().write(Output::lua, out, chart_lua(song.chart, song.stage.grid));
  for (const std::string_view ending : {".wav", ".flac", ".ogg"}) {
    if (!has_ending(out, ending)) continue;
    // Any stage's track, not only this one's: none could be made again from what is written over it.
    for (const Stage& stage : song.game->stages)
      workspace.disk().count_as_input(track_of(stage, *song.game, song.file));
    const std::string track = track_of(song.stage, *song.game, song.file);
    workspace.disk().count_as_input(track);
    std::vector<Seconds> times(song.notes.size());
    std::transform(song.notes.begin(), song.notes.end(), times.begin(),
                   [](const TimedNote& note) { return note.time; });
    return workspace.disk().write(Output::ticks, out, [&](std::ostream& audio) {
      write_ticks(audio, ending, track.empty() ? std::nullopt : std::optional<std::filesystem::path>(track),
                  times);
    });
  }
  throw Error(out, "cannot tell what to export from this name", "end it in .lua, .wav, .flac or .ogg");
}

std::optional<Finding> stale_export(const LoadedSong& song, const std::string& out) {
  if (!has_ending(out, ".lua")) throw Error(out, "only a .lua export can be checked");
  const std::string help = "run the same command without --check, and commit the result";
  if (!name_exists(out))
    return Error(out, fmt::format("{} has not been exported here", song.file), help).finding();
  Source saved = read_file(out);
  std::erase(saved.text, '\r');  // As git may check it out on Windows.
  const std::string fresh = chart_lua(song.chart, song.stage.grid);
  if (saved.text == fresh) return std::nullopt;
  const auto first = std::mismatch(saved.text.begin(), saved.text.end(), fresh.begin(), fresh.end()).first;
  return Error(saved, first - saved.text.begin(),
               fmt::format("this export is out of date: it differs from {} here", song.file), help)
      .finding();
}

std::string export_name(const std::string& chart, std::span<const std::string> paths,
                        const std::string& folder) {
  const std::filesystem::path name = without_endings(chart) + ".lua";
  if (folder.empty()) return name.generic_string();
  for (const std::string& path : paths) {
    const std::string start = path.ends_with('/') ? path : path + '/';
    if (chart.starts_with(start)) return (folder / name.lexically_relative(path)).generic_string();
  }
  return (folder / name.filename()).generic_string();
}

std::vector<std::string> orphan_exports(const Listing& listing, std::span<const std::string> expected) {
  std::set<system::FileId> known;
  for (const std::string& file : expected) {
    if (const std::optional<system::FileFacts> facts = system::facts_of(file)) known.insert(facts->id);
  }
  std::vector<std::string> files =
      listing.in_folders({.matches = [](std::string_view name) { return has_ending(name, ".lua"); }});
  std::erase_if(files, [&known](const std::string& file) {
    const std::optional<system::FileFacts> facts = system::facts_of(file);
    return !facts || !facts->is_ordinary || known.contains(facts->id) ||
           !why_not_replace(Output::lua, file, std::nullopt).empty();
  });
  return files;
}

}  // namespace sengoku
