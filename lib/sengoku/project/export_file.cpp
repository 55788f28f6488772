#include "sengoku/project/export_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/audio/ticks.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/output.hpp"
#include "sengoku/project/staging.hpp"

namespace sengoku {

void export_song(Workspace& workspace, const LoadedSong& song, const std::string& out) {
  if (has_ending(out, ".lua"))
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

}  // namespace sengoku
