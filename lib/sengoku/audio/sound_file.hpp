// Audio files as streams of interleaved samples. The only code that calls libsndfile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "sengoku/audio/container.hpp"

struct sf_private_tag;

namespace sengoku::audio {

struct CloseSound {
  void operator()(sf_private_tag* sound) const;
};
using Sound = std::unique_ptr<sf_private_tag, CloseSound>;

/// Part of a stream, which libsndfile takes for a whole file.
struct Port {
  std::streambuf* bytes = nullptr;
  ByteRange range;
  std::int64_t position = 0;  ///< In the range.
  bool failed = false;        ///< A write did.
};

/// Reads a track from its start. Throws `Error` if it is unreadable, damaged, cut short or over
/// `limits::track`.
class Decoder {
public:
  explicit Decoder(const std::filesystem::path& file);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  int rate() const { return rate_; }
  int channels() const { return channels_; }
  /// Of the stream being read; 0 if its header does not say.
  std::int64_t frames_claimed() const { return claimed_; }
  /// Such a file does not say how much silence its encoder put first, so decoders start it at different
  /// times.
  bool is_untagged_mp3() const { return mp3_ && !container_.states_delay; }
  /// The program that the file says wrote it.
  std::string_view software() const;

  /// Fills `samples`, a whole number of frames, padding with silence. Returns how many frames were real.
  std::int64_t read(std::span<float> samples);

private:
  void open_next_stream();
  void check_length(std::int64_t frames) const;
  void check_complete();

  std::string name_;
  std::ifstream file_;
  Container container_;
  std::size_t opened_ = 0;  ///< Streams.
  Port port_;
  Sound sound_;
  int rate_ = 0;
  int channels_ = 0;
  bool mp3_ = false;
  std::int64_t claimed_ = 0;
  std::int64_t read_ = 0;
  std::int64_t stream_start_ = 0;  ///< In frames.
};

/// Writes ".wav", ".flac" or ".ogg" to an empty, seekable stream. Throws `Error` if any write fails.
class Encoder {
public:
  struct Format {
    std::string_view extension;
    int rate = 0;
    int channels = 0;
    std::int64_t frames = 0;  ///< Roughly.
    const char* software = "";
  };

  Encoder(std::ostream& out, const Format& format);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  void write(std::span<const float> samples);
  void finish();

private:
  void check(const char* refusal) const;

  Port port_;
  Sound sound_;
};

}  // namespace sengoku::audio
