// All that `validate` has to say of one chart.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/checks/track.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// The most that any play can want of each pool.
struct PoolBound {
  std::vector<Interval> spans;  ///< For each note: the song times at which it can want a body.
  std::vector<int> wanted;      ///< For each note: of its pool, as its own span opens.
  PerPool<int> demand;
  PerPool<NoteId> peak;  ///< The first note at which the demand is reached.

  bool starves(const HighwaySettings& highway) const {
    return std::ranges::max(demand.taps) > highway.tap_slots ||
           std::ranges::max(demand.holds) > highway.hold_slots;
  }
};

enum class AudioCheck { measured, unreadable, skipped, no_track };

/// Where a chart's notes are written: in a chart file of ours, an editor's file or the game's Lua.
enum class ChartKind { file, editor, game };

/// What the checks made of a chart.
struct Checked {
  std::vector<Finding> findings;  ///< Those about the game file first, then the chart's in file order.
  /// For each of the chart's waivers, the findings that it hides; nothing if its check was not run.
  std::vector<std::optional<std::size_t>> hidden;
  std::optional<TrackCheck> music;  ///< If the track was measured.
  bool game_played = false;         ///< The autoplay was the game's, and not the model's.
};

/// One note's change.
struct Mend {
  std::string_view check;
  Note was;
  std::optional<Note> now;  ///< Nothing if it is removed.
  Place place;              ///< In the file as it was.
};

struct Fix {
  std::vector<Mend> mends;
  bool made = false;  ///< The file was changed, and the rest of the report is about it as it is now.
  std::string diff;   ///< Of a chart file that was not changed.
};

struct ChartReport : Checked {
  std::string file;  ///< The driver's, for one of the game's own charts.
  ChartKind kind = ChartKind::file;
  std::string difficulty;  ///< Of an editor's file.
  int difficulty_number = 0;
  std::optional<Finding> refusal;  ///< Why this difficulty cannot be read. Nothing below is set then.
  std::shared_ptr<const GameFile> game;
  std::shared_ptr<const Song> song;
  std::optional<PoolBound> bound;  ///< Empty for a chart with no tempo to place it by.
  AudioCheck audio = AudioCheck::no_track;
  std::shared_ptr<const TrackFacts> track;  ///< If it was measured.
  std::string source;                       ///< The editor's file that the chart was imported from.
  bool source_absent = false;
  std::optional<Fix> fix;  ///< If one was asked for.

  std::size_t count(Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [=](const Finding& each) { return each.severity == severity; });
  }
};

}  // namespace sengoku
