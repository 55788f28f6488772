#include "sengoku/checks/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/spacing.hpp"
#include "sengoku/players/player.hpp"
#include "sengoku/sim/frames.hpp"

namespace sengoku::checks {
namespace {

std::vector<Neighbours> find_neighbours(const std::vector<TimedNote>& notes, const Settings& settings) {
  std::vector<Neighbours> all(notes.size());
  PerLane<std::optional<NoteId>> last;
  for (NoteId id = 0; id < notes.size(); ++id) {
    const TimedNote& note = notes[id];
    const std::optional<NoteId> previous = std::exchange(last[note.lane - 1], id);
    Neighbours& near = all[id] = {.previous = previous.value_or(id), .longest = id};
    if (!previous) continue;
    const NoteId longest = all[*previous].longest;
    near.longest = notes[longest].end > notes[*previous].end ? longest : *previous;
    near.duplicate = are_together(notes[*previous], note);
    near.overlaps = !near.duplicate && is_held_over(notes[near.longest], note);
    near.too_fast = !near.duplicate && share_a_frame(notes[*previous], note, settings);
  }
  return all;
}

ModelAutoplay play_flawlessly(const std::vector<TimedNote>& notes, Settings settings) {
  settings.rules.calibration = 0;
  settings.rules.knock_out = KnockOut::none;  // So that the notes after one are checked too.
  std::vector<Input> inputs = perform(notes, {}, Random(0), settings.rules);
  Play play(settings, notes, inputs);
  run_to_end(play, SimulatedFrames(settings.clock, 1 / settings.clock.frame, inputs));
  Result result = play.result();
  return {std::move(inputs), std::move(result)};
}

}  // namespace

Context::Context(const Subject& subject)
    : Subject(subject),
      settings(song.settings),
      chart(song.chart),
      stage(song.stage),
      notes(song.notes),
      neighbours(find_neighbours(notes, settings)),
      mismatch(mismatch_of(song, settings.rules)) {
  if (track != nullptr) music = check_track(*track, song);
}

const ModelAutoplay& Context::autoplay() const {
  return autoplay_ ? *autoplay_ : autoplay_.emplace(play_flawlessly(notes, settings));
}

const GameAutoplay& Context::game_autoplay() const {
  if (game_autoplay_) return *game_autoplay_;
  // The others have findings of their own, and would spoil their neighbours.
  std::vector<NoteId> playable;
  for (NoteId id = 0; id < notes.size(); ++id) {
    if (!neighbours[id].clashes() && is_in_stage(notes[id])) playable.push_back(id);
  }
  return game_autoplay_.emplace(autoplay_in(*real, song, playable));
}

bool Context::is_in_stage(const TimedNote& note) const {
  return at_least(note.time, 0) &&
         (!stage.length() || at_most(note.end, stage.grid.beat_to_time(*stage.length())));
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

std::string Context::or_waive(std::string_view check, Beats from, Beats to, std::optional<Lane> lane) const {
  if (kind != ChartKind::file) return {};
  const auto typed = [](Beats beat) {
    const std::string text = beat_text(beat);
    return text.find('/') == std::string::npos ? text : in_quotes(text);
  };
  return fmt::format(
      R"(; if it is meant, add {{"rule": "{}", "from": {}, "to": {}{}}} to the chart's "allow")", check,
      typed(from), typed(to), lane ? fmt::format(R"(, "lane": {})", *lane) : "");
}

Findings::Findings(std::string_view check, std::size_t most, std::span<const Waiver> waivers)
    : check_(check), most_(most) {
  for (const Waiver& waiver : waivers) {
    if (waiver.check == check) waived_.push_back({&waiver});
  }
}

const Waiver* Findings::waiver_at(std::optional<Beats> beat, std::optional<Lane> lane) const {
  const auto found =
      std::ranges::find_if(waived_, [&](const Waived& each) { return each.waiver->covers(beat, lane); });
  return found == waived_.end() ? nullptr : found->waiver;
}

bool Findings::admits(std::optional<Beats> beat, std::optional<Lane> lane) {
  const Waiver* waiver = waiver_at(beat, lane);
  if (waiver == nullptr) return count_++ < most_;
  ++std::ranges::find(waived_, waiver, &Waived::waiver)->count;
  return false;
}

}  // namespace sengoku::checks
