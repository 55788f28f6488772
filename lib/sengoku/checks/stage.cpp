// A chart against its stage, and the stage against its track.
#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {

void unknown_stage(const Context& in, Findings& out) {
  if (in.chart.stage.empty() || !in.stage.id.empty()) return;
  Finding finding = no_such_stage(in.game, in.chart.stage);
  finding.position = in.chart.positions.stage;
  out.add(finding);
}

void no_stage(const Context& in, Findings& out) {
  if (!in.chart.stage.empty() || in.game.stages.empty()) return;
  out.add({.message = "the chart names no stage, so nothing ties it to a track",
           .help = fmt::format("add a stage, such as \"stage\": {}; for an editor's file, pass --stage",
                               in_quotes(in.game.stages.front().id)),
           .position = in.chart.positions.bpm});
}

void bpm_mismatch(const Context& in, Findings& out) {
  if (in.mismatch.tempo.empty()) return;
  out.add({.message = in.mismatch.tempo,
           .help = fmt::format("time the chart to the stage's track at {} BPM, then set its \"bpm\" to that",
                               in.stage.grid.bpm),
           .position = in.chart.positions.bpm});
}

void offset_mismatch(const Context& in, Findings& out) {
  if (in.mismatch.offset.empty()) return;
  out.add({.message = in.mismatch.offset,
           .help = fmt::format(
               "check the notes against the stage's track, then set the chart's \"offsetSeconds\" to {}; "
               "`sengoku import --stage` does both for an editor's file",
               in.stage.grid.offset),
           .position = in.chart.positions.offset});
}

void editor_offset(const Context& in, Findings& out) {
  if (in.kind != ChartKind::editor) return;
  const Seconds usual = has_ending(in.chart_text.at(0).file, ".osu") ? 0.050 : 0.015;
  if (at_most(std::abs(in.left_over), usual)) return;
  out.add({.message = fmt::format("the file's beats fall {:.1f} ms {} those of stage {}, and such files "
                                  "ordinarily differ by {:g} ms at most",
                                  to_ms(std::abs(in.left_over)), in.left_over > 0 ? "after" : "before",
                                  in_quotes(in.stage.id), to_ms(usual)),
           .help = fmt::format(
               "check that it was made for this stage's track, and put a beat at {} s in the editor",
               number_text(in.stage.grid.offset)),
           .position = in.chart.positions.offset});
}

void outside_stage(const Context& in, Findings& out) {
  const Seconds stage_end = in.stage.length() ? in.stage.grid.beat_to_time(*in.stage.length()) : never;
  const Seconds track_end = in.track != nullptr ? in.track->duration : never;
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const TimedNote& note = in.notes[id];
    if (in.is_in_stage(note) && at_most(note.end, track_end)) continue;
    out.add(in.chart.notes[id], [&] {
      const std::string why =
          exceeds(0, note.time) ? fmt::format("is {:.3f} s before the track starts", -note.time)
          : exceeds(note.end, stage_end)
              ? "ends after the stage's last section, at beat " + beat_text(*in.stage.length())
              : fmt::format("ends at {:.3f} s, after the track's {:.3f} s", note.end, track_end);
      return in.at(id, fmt::format("the note at {} in lane {} {}", in.label(id), note.lane, why),
                   note.hold && note.time >= 0 ? "shorten, move or remove it" : "move or remove it");
    });
  }
}

void no_tempo(const Context& in, Findings& out) {
  if (in.chart.bpm || !in.stage.track.empty()) return;
  out.add({.message = "no tempo was compared: the chart has no bpm of its own, and its stage has no track",
           .help = "add the \"bpm\" that the chart was authored at, or give the stage its \"track\"",
           .position = in.chart.positions.stage});
}

void track_missing(const Context& in, Findings& out) {
  if (in.track_error.empty()) return;
  out.add(
      {.message = fmt::format("the track {} cannot be read: {}", in_quotes(in.stage.track), in.track_error),
       .help = "put the whole track there as WAV, FLAC, Ogg or MP3; its path is relative to this file",
       .position = in.stage.position});
}

void track_fault(const Context& in, Findings& out) {
  if (!in.music) return;
  for (Finding finding : in.music->findings) {
    if (finding.check != out.check()) continue;
    finding.position = finding.beat ? in.position_at(*finding.beat) : in.stage.position;
    out.add(finding);
  }
}

}  // namespace sengoku::checks
