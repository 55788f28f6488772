#include "sengoku/checks/track_mend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr Seconds least_trim = 0.0005;

/// One word that no shell expands, and that ffmpeg takes for neither a flag nor a protocol.
std::string file_argument(std::string file) {
  const std::size_t colon = file.find(':');
  const bool drive = colon == 1 && file.find_first_of("/\\") == 2;
  if (file.starts_with('-') || (colon < file.find('/') && !drive)) file.insert(0, "./");
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  if (file.find_first_not_of(plain) == std::string::npos) return file;
  std::string word = "'";
  for (const char letter : file) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

}  // namespace

Retiming retiming(Grid own, Grid stage) {
  const double octave = std::exp2(std::round(std::log2(stage.bpm / own.bpm)));
  const double ratio = stage.bpm / own.bpm / octave;
  return {.ratio = ratio, .trim = std::remainder(own.offset / ratio - stage.offset, stage.beat_length())};
}

std::string retiming_text(const Retiming& change) {
  const std::string_view start = change.ratio == 1 ? "the start of the track" : "its start";
  std::vector<std::string> steps;
  if (change.ratio != 1)
    steps.push_back(fmt::format("play the track at {:.6f} times its speed and pitch", change.ratio));
  if (change.trim >= least_trim)
    steps.push_back(fmt::format("trim {:.0f} ms from {}", to_ms(change.trim), start));
  if (change.trim <= -least_trim)
    steps.push_back(fmt::format("add {:.0f} ms of silence to {}", to_ms(-change.trim), start));
  return joined(steps, ", then ");
}

std::string retiming_command(const Retiming& change, const std::string& file) {
  std::vector<std::string> filters;
  // A sample rate is a whole number, so only a high one can state the ratio finely enough.
  if (change.ratio != 1)
    filters.push_back(
        fmt::format("aresample=960000,asetrate={:.0f},aresample=48000", 960'000 * change.ratio));
  // By counted samples, since ffmpeg's own times for an Ogg can be 10 ms out.
  if (change.trim >= least_trim)
    filters.push_back(fmt::format("asetpts=N/SR/TB,atrim={:.4f},asetpts=N/SR/TB", change.trim));
  if (change.trim <= -least_trim) filters.push_back(fmt::format("adelay={:.1f}:all=1", to_ms(-change.trim)));
  const std::string_view ending = has_ending(file, ".wav")    ? ".wav"
                                  : has_ending(file, ".flac") ? ".flac"
                                                              : ".ogg";
  const std::size_t dot = file.find_last_of("./");
  const std::string stem = dot != std::string::npos && file[dot] == '.' ? file.substr(0, dot) : file;
  return fmt::format("ffmpeg -i {} -vn -af {} {}{}", file_argument(file), joined(filters, ","),
                     ending == ".ogg" ? "-q:a 8 " : "",
                     file_argument(fmt::format("{}-fitted{}", stem, ending)));
}

Grid simplest_grid(const TrackFacts& facts) {
  const Grid own = *facts.grid;
  double bpm = own.bpm;
  for (const double scale : {1.0, 2.0, 10.0, 100.0, 1000.0, 10'000.0}) {
    bpm = std::round(own.bpm * scale) / scale;
    if (std::abs(bpm - own.bpm) <= bpm_precision(facts)) break;
  }
  // The two grids meet in the middle of the music.
  const Seconds middle = (facts.drift.front().time + facts.drift.back().time) / 2;
  const Seconds offset = middle - own.time_to_beat(middle) * 60 / bpm;
  return {.bpm = bpm, .offset = std::max(0.0, std::round(to_ms(offset))) / 1000};
}

}  // namespace sengoku
