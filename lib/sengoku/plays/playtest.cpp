#include "sengoku/plays/playtest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sengoku {

void Playtest::add(const PlayReport& report) {
  // By what it holds, since logs in several folders name one chart by several paths, or each have a copy.
  if (report.song != last_song_) {
    const Fingerprint chart = fingerprint(*report.song);
    last_song_ = report.song;
    last_ = &charts_[fmt::format("{} {} {}", chart.notes, chart.bpm, report.song->stage.id)];
  }
  Plays& plays = *last_;
  if (plays.reaches.empty()) plays.file = report.chart_file;
  if (plays.reaches.size() == 1) plays.song = report.song;
  NoteId reach = 0;
  for (NoteId id = 0; id < report.result.judgements.size(); ++id) {
    const Judgement& judgement = report.result.judgements[id];
    if (judgement.judged()) reach = id + 1;
    if (judgement.window == Judgement::miss) plays.misses.push_back(id);
  }
  plays.reaches.push_back(reach);
}

std::vector<ChartMisses> Playtest::most_missed(std::size_t most) const {
  std::vector<ChartMisses> all;
  for (const auto& [key, plays] : charts_) {
    if (!plays.song) continue;
    std::vector<MissedNote> notes(plays.song->notes.size());
    for (const NoteId id : plays.misses) notes[id] = {.id = id, .misses = notes[id].misses + 1};
    std::erase_if(notes, [](const MissedNote& note) { return note.misses < 2; });
    std::ranges::stable_sort(notes, std::greater(), &MissedNote::misses);
    notes.resize(std::min(notes.size(), most));
    for (MissedNote& note : notes)
      note.plays = static_cast<std::size_t>(
          std::ranges::count_if(plays.reaches, [&](NoteId reach) { return reach > note.id; }));
    if (!notes.empty())
      all.push_back(
          {.file = plays.file, .song = plays.song, .plays = plays.reaches.size(), .notes = std::move(notes)});
  }
  std::ranges::stable_sort(all, {}, &ChartMisses::file);
  return all;
}

}  // namespace sengoku
