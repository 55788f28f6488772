#include "sengoku/audio/ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sengoku/audio/sound_file.hpp"
#include "sengoku/base/finding.hpp"
#include "sengoku/base/limits.hpp"

namespace sengoku {
namespace {

constexpr const char* software = "sengoku ticks";
constexpr int rate_without_track = 44'100;
constexpr std::int64_t block_frames = 4096;
// Together well under 1, which leaves room for a lossy encoder's overshoot.
constexpr float track_gain = 0.4F;
constexpr float tick_gain = 0.4F;

/// 25 ms of a fading 2 kHz triangle wave, at its loudest on the first sample.
std::vector<float> tick_sound(int rate) {
  const double cycles_per_frame = std::min(2000.0 / rate, 0.25);
  std::vector<float> sound(rate / 40);
  for (std::size_t i = 0; i < sound.size(); ++i) {
    const auto frame = static_cast<double>(i);
    const double wave = std::abs(4 * std::fmod(frame * cycles_per_frame, 1) - 2) - 1;
    const double fade = 1 - frame / static_cast<double>(sound.size());
    sound[i] = tick_gain * static_cast<float>(wave * fade * fade);
  }
  return sound;
}

std::vector<std::int64_t> tick_frames(std::span<const Seconds> times, int rate) {
  std::vector<std::int64_t> frames;
  for (const Seconds time : times) {
    if (time > limits::track) {
      throw Error("", fmt::format("a note at {:.0f} s is past the limit of {} hours of audio", time,
                                  limits::track / 3600));
    }
    if (time * rate > -0.5) frames.push_back(std::llround(time * rate));
  }
  return frames;
}

/// Decoded samples may exceed 1, or not be numbers at all.
float turned_down(float sample) {
  constexpr float loudest = 1.25F;
  return std::isfinite(sample) ? track_gain * std::clamp(sample, -loudest, loudest) : 0;
}

/// The ticks, a frame at a time. A tick cuts off the one before it, so they never add up.
class Ticker {
public:
  Ticker(std::span<const Seconds> times, int rate)
      : starts_(tick_frames(times, rate)), sound_(tick_sound(rate)) {}

  /// The frame after the last tick; without ticks, a tick's length of silence.
  std::int64_t end() const { return (starts_.empty() ? 0 : starts_.back()) + std::ssize(sound_); }

  /// Frames must be asked for in ascending order.
  float at(std::int64_t frame) {
    while (started_ < starts_.size() && starts_[started_] <= frame) ++started_;
    if (started_ == 0) return 0;
    const std::int64_t age = frame - starts_[started_ - 1];
    return age < std::ssize(sound_) ? sound_[age] : 0;
  }

private:
  std::vector<std::int64_t> starts_;
  std::vector<float> sound_;
  std::size_t started_ = 0;
};

}  // namespace

void write_ticks(std::ostream& out, std::string_view extension,
                 const std::optional<std::filesystem::path>& track, std::span<const Seconds> times) {
  std::optional<audio::Decoder> decoder;
  if (track) decoder.emplace(*track);
  const int rate = decoder ? decoder->rate() : rate_without_track;
  const int channels = decoder ? decoder->channels() : 1;
  Ticker ticker(times, rate);
  audio::Encoder encoder(out, {.extension = extension,
                               .rate = rate,
                               .channels = channels,
                               .frames = std::max(ticker.end(), decoder ? decoder->frames_claimed() : 0),
                               .software = software});
  std::vector<float> block(block_frames * channels);
  for (std::int64_t first = 0, frames = block_frames; frames == block_frames; first += frames) {
    if (!decoder) std::ranges::fill(block, 0.0F);
    const std::int64_t music = decoder ? decoder->read(block) : 0;
    frames = std::clamp(ticker.end() - first, music, block_frames);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      const float tick = ticker.at(first + frame);
      for (float& sample : std::span(block).subspan(frame * channels, channels)) {
        sample = turned_down(sample) + tick;
      }
    }
    encoder.write(std::span(block).first(frames * channels));
  }
  encoder.finish();
}

bool is_tick_track(const std::filesystem::path& file) try {
  return audio::Decoder(file).software().starts_with(software);
} catch (const Error&) {
  return false;
}

}  // namespace sengoku
