#include "sengoku/checks/check.hpp"

#include <fmt/core.h>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/track.hpp"
#include "sengoku/players/player.hpp"
#include "sengoku/sim/frames.hpp"

namespace sengoku::checks {
namespace {

std::vector<Neighbours> find_neighbours(const std::vector<TimedNote>& notes, Seconds frame) {
  std::vector<Neighbours> all(notes.size());
  PerLane<std::optional<NoteId>> last;
  for (NoteId id = 0; id < notes.size(); ++id) {
    const TimedNote& note = notes[id];
    const std::optional<NoteId> previous = std::exchange(last[note.lane - 1], id);
    Neighbours& near = all[id] = {.previous = previous.value_or(id), .longest = id};
    if (!previous) continue;
    const NoteId longest = all[*previous].longest;
    near.longest = notes[longest].end > notes[*previous].end ? longest : *previous;
    near.duplicate = at_most(note.time, notes[*previous].time);
    near.overlaps =
        !near.duplicate && notes[near.longest].hold && at_most(note.time, notes[near.longest].end);
    near.too_fast = !near.duplicate && exceeds(frame, note.time - notes[*previous].time);
  }
  return all;
}

Result play_flawlessly(const std::vector<TimedNote>& notes, const Settings& settings) {
  const std::vector<Input> inputs = perform(notes);
  Play play(calibrated(settings, 0), notes, inputs);
  run_to_end(play, SimulatedFrames(settings.clock, 1 / settings.clock.frame, inputs));
  return play.result();
}

}  // namespace

Context::Context(const Subject& subject)
    : Subject(subject),
      settings(song.settings),
      chart(song.chart),
      stage(song.stage),
      notes(song.notes),
      neighbours(find_neighbours(notes, settings.clock.frame)),
      mismatch(mismatch_of(song, settings.rules)) {
  if (track != nullptr) track_findings = check_track(*track, stage.grid, settings);
  if (bound != nullptr) autoplay = play_flawlessly(notes, settings);
}

Finding Context::at(NoteId id, std::string message, std::string help) const {
  const Note& note = chart.notes[id];
  return {.message = std::move(message),
          .help = std::move(help),
          .beat = note.beat,
          .lane = note.lane,
          .position = note.position};
}

Position Context::position_at(Beats beat) const {
  if (chart.notes.empty()) return chart.positions.notes;
  return std::partition_point(chart.notes.begin(), chart.notes.end() - 1,
                              [beat](const Note& note) { return exceeds(beat, note.beat); })
      ->position;
}

std::string Context::rests_on(std::initializer_list<std::string_view> keys) const {
  const std::vector<Assignment> values = list_settings(settings);
  std::vector<std::string> assumed;
  for (const std::string_view key : keys) {
    const Setting& which = setting(key);
    if (game.assumes(which))
      assumed.push_back(fmt::format("{} (assumed to be {})", key, values_text(values, which)));
  }
  return assumed.empty() ? "" : "this rests on " + listed(assumed);
}

}  // namespace sengoku::checks
