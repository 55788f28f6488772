// Audio files as streams of interleaved samples. The only code that calls libsndfile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct sf_private_tag;

namespace sengoku::audio {

struct CloseSound {
  void operator()(sf_private_tag* sound) const;
};
using Sound = std::unique_ptr<sf_private_tag, CloseSound>;

/// Reads a track from its start. Throws `Error` if it is unreadable, cut short or over `limits::track`.
class Decoder {
public:
  explicit Decoder(const std::filesystem::path& file);

  int rate() const { return rate_; }
  int channels() const { return channels_; }
  std::int64_t frames_claimed() const { return claimed_; }

  /// Fills `samples`, a whole number of frames, padding with silence. Returns how many frames were real.
  std::int64_t read(std::span<float> samples);

private:
  struct Descriptor {
    int number;
    ~Descriptor();
  };

  void check_length(std::int64_t frames) const;
  void check_complete() const;

  std::string name_;
  Descriptor descriptor_;
  Sound sound_;
  int rate_ = 0;
  int channels_ = 0;
  bool mp3_ = false;
  std::int64_t claimed_ = 0;  ///< 0 if the header does not say.
  std::int64_t read_ = 0;
};

/// Writes ".wav", ".flac" or ".ogg" to a descriptor, which stays open. Throws `Error` if any write fails.
class Encoder {
public:
  Encoder(int descriptor, std::string_view extension, int rate, int channels, std::int64_t frames);
  ~Encoder();
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  void write(std::span<const float> samples);
  void finish();

private:
  struct Output;
  std::unique_ptr<Output> output_;
  Sound sound_;
};

}  // namespace sengoku::audio
