// A seeded psytrance synthesiser, so that a test knows exactly where every beat of a track is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "sengoku/base/time.hpp"

namespace sengoku::testing {

/// From `from` (included) to `to` (not included).
struct BeatRange {
  Beats from = 0;
  Beats to = 0;
};

/// From beat `at` on, the music comes `jump` later and runs `bpm` faster, a tempo reached over `ramp` beats.
struct Fault {
  Beats at = 0;
  Seconds jump = 0;
  double bpm = 0;
  Beats ramp = 0;
};

/// Peak levels, and the kick's shape.
struct Voices {
  double kick = 0.5;
  double bass = 0.25;
  double hats = 0.1;
  double pads = 0.04;
  double kick_hertz = 220;  ///< Where its sweep starts.
  double click = 0.3;       ///< Noise in its attack.
  double bass_hertz = 49;   ///< Of its lowest note.
  std::size_t keys = 4;     ///< How many notes of the scale the phrases choose from: 1 to 4.
  bool raw_bass = false;    ///< Unfiltered, so that every cycle has an edge.
};

struct Tune {
  Grid grid{.bpm = 143.37, .offset = 0.1};
  Beats length = 96;
  Seconds tail = 0.5;
  std::vector<BeatRange> breakdowns;  ///< Pads alone.
  std::vector<BeatRange> bassless;
  std::vector<Fault> faults;
  Voices voices;
  int rate = 44'100;
  int channels = 1;
  std::uint32_t seed = 1;

  /// When a beat sounds, faults included.
  Seconds time_of(Beats beat) const;
};

/// Interleaved samples.
struct Audio {
  int rate = 44'100;
  int channels = 1;
  std::vector<float> samples;
};

/// A kick on every beat, bass on the three sixteenths after it, a hat on the off-beat, and pads.
Audio synthesise(const Tune& tune);

/// By the file's ending: .wav (floating point), .flac, .ogg, .mp3, .rf64, .w64, .aiff, .caf or .au.
/// `compression` is 0 to 1.
std::filesystem::path write_audio(const std::filesystem::path& file, const Audio& audio,
                                  double compression = 0.6);

Audio read_audio(const std::filesystem::path& file);

inline std::filesystem::path write_tune(const std::filesystem::path& file, const Tune& tune) {
  return write_audio(file, synthesise(tune));
}

}  // namespace sengoku::testing
