#include "sengoku/checks/catalogue.hpp"

#include "sengoku/checks/check.hpp"

namespace sengoku {
namespace {

using enum Severity;
using enum Check::Needs;
using enum Check::File;
constexpr bool folded = true;

// clang-format off
constexpr auto registry = std::to_array<Check>({
  {{"unknown-stage", error, "No stage in the game file has the chart's `stage` as its id.",
    "The stage gives a chart its tempo, offset, sections and track.",
    "Correct the chart's `stage`. If the game has that stage, copy it into `sengoku.json`."},
   checks::unknown_stage, beats},
  {{"no-stage", error, "The chart names no stage, though the game has some.",
    "A chart that stands alone is held against no stage's tempo or track.",
    "Add `stage` to the chart. For an editor's file, pass `--stage`."},
   checks::no_stage, beats},
  {{"stage-disagrees", error, "A stage in `sengoku.json` differs from the one that the driver gives.",
    "The game plays its own stage, so whatever was made for the other is out of time.",
    "Mend whichever is wrong, or leave the value to the game."},
   checks::stage_disagrees, beats, game},
  {{"stale-chart", error, "The editor's file has changed since the chart was imported from it.",
    "The chart that is checked and exported is not the one that its author sees.",
    "Import it again."},
   checks::stale_chart, beats},
  {{"bpm-mismatch", error, "The chart's tempo moves a note more than 2 ms from its stage's.",
    "The game plays every chart at its stage's tempo, so the notes slide away from where they were authored.",
    "Time the chart to the stage's track, then correct its `bpm`."},
   checks::bpm_mismatch},
  {{"offset-mismatch", error, "The chart's beat 0 is more than 2 ms from its stage's.",
    "The game takes the stage's offset, so every note is early or late by the difference.",
    "Import the chart with `--stage`, or check it against the track and correct its `offsetSeconds`."},
   checks::offset_mismatch},
  {{"duplicate-note", error, "Two notes share a beat and a lane.",
    "One press takes one note, so the other is a certain MISS.",
    "Run `--fix`, or remove one."},
   checks::duplicate_note, beats},
  {{"overlap", error, "A note is due before its lane's hold is over, or just as it ends.",
    "A key that is held down cannot be pressed.",
    "Run `--fix`, or shorten the hold."},
   checks::overlap, beats},
  {{"too-fast", error, "Two presses in one lane are less than a frame apart.",
    "Input is sampled once a frame. A second press of a lane within one is assumed to be lost.",
    "Run `--fix`, or remove one."},
   checks::too_fast},
  {{"outside-stage", error, "A note comes before the track starts, or ends after the last section or the track.",
    "There is no music to play it to, and the duel may be over.",
    "Move, shorten or remove the note."},
   checks::outside_stage},
  {{"pool-starvation", error, "Some play can want more note bodies than a lane's pool has.",
    "A note with no body is judged unseen. The bound covers every play calibrated up to "
    "`rules.maxCalibrationSeconds`, and `--witness DIR` writes one that reaches it.",
    "Run `--fix`, or remove the notes that the finding names."},
   checks::pool_starvation},
  {{"autoplay", error, "A flawless player on the game's own frames does not score 100%.",
    "A press is seen up to a frame late, which can push it out of a narrow window or onto a neighbour. A duplicate, "
    "an overlap or too fast a pair is left to those rules. With a driver, the game itself is played.",
    "Give the note more room in its lane, or widen the game's window."},
   checks::autoplay, tempo, chart, folded},
  {{"track-missing", error, "The track cannot be read, or is cut short.",
    "A tempo that was not measured is not proved.",
    "Put the whole track at that path, as WAV, FLAC, Ogg or MP3. `--no-audio` skips all tracks."},
   checks::track_missing, track, stage},
  {{"track-bpm", error, "The track runs at another tempo than its stage, or has no beat to measure.",
    "A track that is 0.05 BPM off drifts about 60 ms in three minutes, and the game would not notice.",
    "Change its speed with the command in the finding."},
   checks::track_fault, track, stage},
  {{"track-drift", error, "The track does not hold one tempo under the notes.",
    "After a step, a ramp or a splice, a player who follows the music is judged against a grid that did not. Drift "
    "that is slight and soon over is a warning.",
    "Mend the edit, or stretch the track onto one tempo. `sengoku tempo` plots where it strays."},
   checks::track_fault, track, stage},
  {{"track-offset", error, "The track's beats are not where `offsetSeconds` says.",
    "Every note is early or late by the difference.",
    "Trim or pad the start of the track with the command in the finding."},
   checks::track_fault, track, stage},
  {{"over-silence", error, "Notes lie where the track is silent.",
    "There is no music to play them to. The track may be cut short, or be another stage's.",
    "Put the whole track there, or remove the notes."},
   checks::track_fault, track, stage},

  {{"track-unproven", warning, "No beat was measured under a long run of notes. Under most of them, it is an error.",
    "Nothing shows that the track holds its tempo there.",
    "Listen to that passage with `sengoku export -o sync.flac`, and waive it if the ticks are in time."},
   checks::track_fault, track, stage},
  {{"off-music", warning, "The notes fit the track's onsets better at another shift, or no better than chance.",
    "The chart may be a beat or a bar out, or be another song's.",
    "Shift the notes by what the finding says, or check the chart's `stage`."},
   checks::track_fault, track, stage},
  {{"off-grid", warning, "A note is on no usual grid, such as 0.33 typed for 1/3.",
    "The usual grids divide a beat by 1 to 9, 12, 16, 24, 32 or 48.",
    "Run `--fix`, or write a fraction, such as `\"16+1/3\"`."},
   checks::off_grid, beats, chart, folded},
  {{"rare-divisor", warning, "A grid of thirds, fifths or sevenths is used by only a note or three.",
    "A grid that under 1 in 200 notes use is often a slip, such as 1/3 for 1/4.",
    "Check the note against the music."},
   checks::rare_divisor, beats, chart, folded},
  {{"short-gap", warning, "A lane has under 30 ms between one note's end and the next.",
    "That is too little time to let go and press again.",
    "End the first note sooner, or move the second."},
   checks::short_gap, tempo, chart, folded},
  {{"short-hold", warning, "A hold lasts under 30 ms.",
    "It plays as a tap, and takes one of the lane's few hold bodies.",
    "Make it a tap, or lengthen it."},
   checks::short_hold, tempo, chart, folded},
  {{"pick-steal", warning, "Neighbours in a lane are so close that their narrowest windows overlap.",
    "A press that deserves the best verdict for one can be given to the other, and the error runs on down the lane.",
    "Move one of them to another lane."},
   checks::pick_steal, tempo, chart, folded},
  {{"too-dense", warning, "More than 20 notes come within half a second.",
    "No hands could play it. Of 224 real charts, only two ask for as much.",
    "Thin the chords."},
   checks::too_dense, tempo, chart, folded},
  {{"short-lead-in", warning, "The first note comes too soon to be seen approaching.",
    "It appears part of the way down the highway as the song starts.",
    "Start the notes later."},
   checks::short_lead_in},
  {{"empty-section", warning, "A section of the stage has no notes.",
    "The chart may be unfinished, or bars away from its music.",
    "Add notes, or waive the rule if the section is a rest."},
   checks::empty_section, tempo, chart, folded},
  {{"unused-lane", warning, "A lane has no notes.",
    "The lanes may have been numbered wrongly.",
    "Use lanes 1 to 4."},
   checks::unused_lane, beats},
  {{"no-notes", warning, "The chart has no notes.",
    "Every other check passes on an empty chart.",
    "Add notes, or bring them in with `sengoku import`."},
   checks::no_notes, beats},
  {{"unbeatable-rival", warning, "A flawless play does not defeat the rival.",
    "The duel cannot be won. Without a driver, damage and health are assumed until `sengoku.json` sets them.",
    "Add notes."},
   checks::unbeatable_rival},
  {{"no-tempo", warning, "The chart has no `bpm` and its stage no track, so no tempo was compared.",
    "A pass would say nothing of whether the notes fit the music.",
    "Add the `bpm` that the chart was authored at, or give the stage its `track`."},
   checks::no_tempo},
  {{"import-loss", warning, "An editor's file has things that the game cannot play as they are, such as mines.",
    "They are left out or changed, so the chart is not quite what the editor shows.",
    "Remove them in the editor, or accept the result of `sengoku import`."},
   checks::import_loss, beats},
  {{"editor-offset", warning, "An editor's beats are over 15 ms from its stage's, or 50 ms for an `.osu`.",
    "Editors and decoders differ by up to that much. More suggests that the chart was timed to another cut of the track.",
    "Time the chart to the stage's track."},
   checks::editor_offset},
  {{"lost-windows", warning, "`rules.windows` lists only some of KIWAMI, SHIN and KA.",
    "The list replaces the default one, so a press in a window that it leaves out hits nothing.",
    "List every window that the game has."},
   checks::lost_windows, beats, game},
  {{"outside-corridor", warning, "A note's approach starts beyond the corridor, or a lane lies outside it.",
    "The highway keeps its geometry inside the corridor, so one of these settings is probably not the game's.",
    "Check the speed, approach, lanes and corridor against the game's Lua."},
   checks::outside_corridor, beats, game},
  {{"miss-cuts-window", warning, "`rules.missAfter` is inside the widest window.",
    "A late press that the window allows finds its note already missed.",
    "Check it against the game's Lua, and turn the rule off if the game means it."},
   checks::miss_cuts_window, beats, game},
  {{"partial-bar", warning, "A section is not a whole number of four-beat bars.",
    "Its length may be mistyped, which moves every section after it.",
    "Count the section's beats in the track."},
   checks::partial_bar, beats, game, folded},
  // No check of its own: it is known only once the others have run.
  {{"unused-waiver", warning, "The chart's `allow` waives a rule that it does not break.",
    "The waiver would hide the fault if it came back.",
    "Remove it from `allow`."},
   nullptr, beats},
});
// clang-format on

}  // namespace

std::span<const Check> all_checks() { return registry; }

std::vector<std::string_view> check_names() {
  std::vector<std::string_view> names;
  for (const Check& check : all_checks()) names.push_back(check.name);
  return names;
}

const Check* find_check(std::string_view name) {
  for (const Check& check : registry) {
    if (check.name == name) return &check;
  }
  return nullptr;
}

std::optional<Severity> level_of(std::string_view check, const Game& game) {
  for (const CheckLevel& level : game.levels) {
    if (level.check == check) return level.severity;
  }
  return std::nullopt;
}

std::vector<std::string> checks_off(const Game& game) {
  std::vector<std::string> names;
  for (const CheckLevel& level : game.levels) {
    if (level.severity == Severity::off) names.push_back(level.check);
  }
  return names;
}

}  // namespace sengoku
