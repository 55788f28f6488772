// What many plays of one chart say of it: the notes that people miss most.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sengoku/plays/play_report.hpp"

namespace sengoku {

struct MissedNote {
  NoteId id = 0;
  std::size_t misses = 0;
  std::size_t plays = 0;  ///< That got as far as this note.
};

struct ChartMisses {
  std::string file;
  std::shared_ptr<const Song> song;
  std::size_t plays = 0;
  std::vector<MissedNote> notes;  ///< The most missed first. Each was missed more than once.
};

/// Takes any number of plays, one at a time, and keeps only their misses.
class Playtest {
public:
  void add(const PlayReport& report);

  /// Up to `most` notes of each chart that has any.
  std::vector<ChartMisses> most_missed(std::size_t most = 10) const;

private:
  struct Plays {
    std::string file;
    std::shared_ptr<const Song> song;  ///< Kept from the second play on, since most charts get only one.
    std::vector<NoteId> misses;
    std::vector<NoteId> reaches;  ///< For each play, the note after the last that it judged.
  };

  std::map<std::string, Plays> charts_;
  std::shared_ptr<const Song> last_song_;
  Plays* last_ = nullptr;
};

}  // namespace sengoku
