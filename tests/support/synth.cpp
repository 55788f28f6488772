#include "support/synth.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <stdexcept>
#include <utility>

#include "sengoku/audio/sound_file.hpp"

namespace sengoku::testing {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double root_hertz = 49;
constexpr Beats phrase = 16;
/// The root, and the minor second, minor third and fifth above it.
constexpr std::array<double, 4> scale{1, 16.0 / 15, 6.0 / 5, 3.0 / 2};

using Sound = std::vector<float>;

double noise(std::mt19937& random) { return static_cast<double>(random()) / 0x1p31 - 1; }

/// Samples `wave` for `length`, fading out over the last 10 ms.
template <class Wave>
Sound sampled(int rate, Seconds length, Wave wave) {
  Sound sound(static_cast<std::size_t>(length * rate));
  for (std::size_t i = 0; i < sound.size(); ++i) {
    const Seconds time = static_cast<double>(i) / rate;
    sound[i] = static_cast<float>(wave(time) * std::min(1.0, (length - time) / 0.01));
  }
  return sound;
}

Sound kick(const Tune& tune, std::mt19937& random) {
  constexpr Seconds sweep = 0.022;
  return sampled(tune.rate, tune.grid.beat_length() * 0.4, [&](Seconds time) {
    const double cycles =
        root_hertz * time + (tune.voices.kick_hertz - root_hertz) * sweep * (1 - std::exp(-time / sweep));
    return std::sin(turn * cycles) * std::exp(-time / 0.09) +
           tune.voices.click * noise(random) * std::exp(-time / 0.002);
  });
}

/// A sawtooth through a filter that closes.
Sound bass(const Tune& tune, double hertz) {
  double first = 0;
  double second = 0;
  return sampled(tune.rate, tune.grid.beat_length() * 0.22, [&](Seconds time) {
    const double opening =
        tune.voices.raw_bass ? 1 : std::min(1.0, turn * (250 + 1500 * std::exp(-time / 0.02)) / tune.rate);
    first += opening * (2 * std::fmod(hertz * time, 1) - 1 - first);
    second += opening * (first - second);
    return second * std::min(1.0, time / 0.001) * std::exp(-time / 0.15);
  });
}

Sound hat(const Tune& tune, std::mt19937& random) {
  double last = 0;
  return sampled(tune.rate, 0.08, [&](Seconds time) {
    const double before = std::exchange(last, noise(random));
    return (last - before) / 2 * std::exp(-time / 0.02);
  });
}

/// A minor chord that swells and fades over a phrase.
Sound pad(const Tune& tune, double hertz) {
  const Seconds length = tune.grid.beat_length() * phrase;
  return sampled(tune.rate, length, [&](Seconds time) {
    double chord = 0;
    for (const double ratio : {4.0, 4.8, 6.01, 8.02}) chord += std::sin(turn * hertz * ratio * time) / 2;
    return chord * std::sin(turn / 2 * time / length);
  });
}

bool within(const std::vector<BeatRange>& ranges, Beats beat) {
  return std::ranges::any_of(ranges, [&](BeatRange range) { return range.from <= beat && beat < range.to; });
}

/// A bass note and a pad on one note of the scale.
struct Key {
  Sound bass;
  Sound pad;
};

Sound mix(const Tune& tune) {
  std::mt19937 random(tune.seed);
  const Sound kick_sound = kick(tune, random);
  const Sound hat_sound = hat(tune, random);
  std::array<Key, scale.size()> keys;
  Sound mono(static_cast<std::size_t>((tune.time_of(tune.length) + tune.tail) * tune.rate));
  const auto play = [&](const Sound& sound, Beats beat, double level) {
    const long start = std::lround(tune.time_of(beat) * tune.rate);
    const long end = std::min(start + std::ssize(sound), std::ssize(mono));
    for (long i = std::max(start, 0L); i < end; ++i) mono[i] += static_cast<float>(level) * sound[i - start];
  };
  std::size_t note = 0;
  for (int count = 0; count < tune.length; ++count) {
    const Beats beat = count;
    if (std::fmod(beat, phrase) == 0) {
      note = random() % tune.voices.keys;
      const double hertz = tune.voices.bass_hertz * scale[note];
      if (keys[note].pad.empty()) keys[note] = {.bass = bass(tune, hertz), .pad = pad(tune, hertz)};
      play(keys[note].pad, beat, tune.voices.pads * (within(tune.breakdowns, beat) ? 3 : 1));
    }
    if (within(tune.breakdowns, beat)) continue;
    play(kick_sound, beat, tune.voices.kick);
    play(hat_sound, beat + 0.5, tune.voices.hats * (1 + 0.2 * noise(random)));
    if (within(tune.bassless, beat)) continue;
    for (const Beats after : {0.25, 0.5, 0.75}) play(keys[note].bass, beat + after, tune.voices.bass);
  }
  return mono;
}

}  // namespace

Seconds Tune::time_of(Beats beat) const {
  constexpr Beats step = 0.25;
  if (faults.empty()) return grid.beat_to_time(beat);
  Seconds time = grid.offset;
  for (int steps = 0; steps * step < beat; ++steps) {
    const Beats at = steps * step;
    double bpm = grid.bpm;
    for (const Fault& fault : faults) {
      if (at >= fault.at)
        bpm += fault.bpm * std::min(1.0, (at + step - fault.at) / std::max(fault.ramp, step));
    }
    time += std::min(step, beat - at) * 60 / bpm;
  }
  for (const Fault& fault : faults) time += beat >= fault.at ? fault.jump : 0;
  return time;
}

Audio synthesise(const Tune& tune) {
  const Sound mono = mix(tune);
  Audio audio{.rate = tune.rate, .channels = tune.channels, .samples = Sound(mono.size() * tune.channels)};
  for (std::size_t i = 0; i < audio.samples.size(); ++i) audio.samples[i] = mono[i / tune.channels];
  return audio;
}

std::filesystem::path write_audio(const std::filesystem::path& file, const Audio& audio, double compression) {
  const std::map<std::string, int> formats{
      {".wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},          {".rf64", SF_FORMAT_RF64 | SF_FORMAT_PCM_16},
      {".w64", SF_FORMAT_W64 | SF_FORMAT_PCM_16},         {".aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16},
      {".caf", SF_FORMAT_CAF | SF_FORMAT_PCM_16},         {".au", SF_FORMAT_AU | SF_FORMAT_PCM_16},
      {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},       {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
      {".mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  SF_INFO info{
      .samplerate = audio.rate, .channels = audio.channels, .format = formats.at(file.extension().string())};
  const audio::Sound sound(sf_open(file.string().c_str(), SFM_WRITE, &info));
  if (!sound) throw std::runtime_error("cannot write " + file.string());
  sf_command(sound.get(), SFC_SET_COMPRESSION_LEVEL, &compression, sizeof compression);
  // In blocks, because the Vorbis encoder takes stack space in proportion to a write.
  for (std::span rest(audio.samples); !rest.empty();) {
    const sf_count_t count = std::min<sf_count_t>(std::ssize(rest), 4096 * audio.channels);
    if (sf_write_float(sound.get(), rest.data(), count) != count)
      throw std::runtime_error("cannot write audio");
    rest = rest.subspan(count);
  }
  return file;
}

Audio read_audio(const std::filesystem::path& file) {
  audio::Decoder decoder(file);
  Audio audio{.rate = decoder.rate(), .channels = decoder.channels()};
  std::vector<float> block(4096 * audio.channels);
  while (const std::int64_t frames = decoder.read(block)) {
    audio.samples.insert(audio.samples.end(), block.begin(), block.begin() + frames * audio.channels);
  }
  return audio;
}

}  // namespace sengoku::testing
