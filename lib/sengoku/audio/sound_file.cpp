#include "sengoku/audio/sound_file.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/limits.hpp"

namespace sengoku::audio {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768'000;
constexpr const char* copy_again = "copy or render the track again";
constexpr const char* intact_file = "a track must be an intact WAV, FLAC, Ogg or MP3 file";

Port& port_of(void* self) { return *static_cast<Port*>(self); }
sf_count_t length(void* self) { return port_of(self).range.to - port_of(self).range.from; }
sf_count_t tell(void* self) { return port_of(self).position; }

sf_count_t seek(sf_count_t offset, int whence, void* self) {
  Port& port = port_of(self);
  const sf_count_t base = whence == SEEK_CUR ? port.position : whence == SEEK_END ? length(self) : 0;
  // Clamped, since a damaged header can ask for any offset.
  port.position = std::max<sf_count_t>(0, base + std::clamp<sf_count_t>(offset, -(1LL << 48), 1LL << 48));
  port.bytes->pubseekpos(port.range.from + port.position);
  return port.position;
}

sf_count_t read_bytes(void* bytes, sf_count_t count, void* self) try {
  Port& port = port_of(self);
  count = std::min(count, length(self) - port.position);
  count = count > 0 ? port.bytes->sgetn(static_cast<char*>(bytes), count) : 0;
  port.position += count;
  return count;
} catch (const std::ios::failure&) {
  return 0;  // It must not unwind through C, and the track then falls short.
}

/// libsndfile's Ogg and FLAC writers drop errors, and leak after one, so every write seems to succeed.
sf_count_t write_bytes(const void* bytes, sf_count_t count, void* self) {
  Port& port = port_of(self);
  port.failed = port.failed || port.bytes->sputn(static_cast<const char*>(bytes), count) != count;
  port.position += count;
  port.range.to = std::max(port.range.to, port.position);
  return count;
}

/// Null on failure, with the reason in `refusal`.
Sound open(Port& port, int mode, SF_INFO& info, std::string& refusal) {
  static std::mutex opening;  // libsndfile keeps the reason for a failed open in a global.
  SF_VIRTUAL_IO calls{
      .get_filelen = length, .seek = seek, .read = read_bytes, .write = write_bytes, .tell = tell};
  seek(0, SEEK_SET, &port);
  const std::lock_guard lock(opening);
  Sound sound(sf_open_virtual(&calls, mode, &info, &port));
  if (!sound) refusal = sf_strerror(nullptr);
  return sound;
}

int format_for(std::string_view extension, std::int64_t samples) {
  constexpr std::int64_t most_in_wav = 2'000'000'000;
  if (extension == ".wav") return (samples > most_in_wav ? SF_FORMAT_RF64 : SF_FORMAT_WAV) | SF_FORMAT_PCM_16;
  if (extension == ".flac") return SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
  if (extension == ".ogg") return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
  throw Error("", fmt::format("cannot write audio as \"{}\"", extension), "use .wav, .flac or .ogg");
}

}  // namespace

void CloseSound::operator()(SNDFILE* sound) const { sf_close(sound); }

Decoder::Decoder(const std::filesystem::path& file) : name_(file.string()) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error))
    throw Error(name_, "cannot read the track: " + (error ? error.message() : "not a regular file"));
  file_.open(file, std::ios::binary | std::ios::ate);
  if (!file_) throw Error(name_, "cannot read the track: it cannot be opened", "check its permissions");
  container_ = inspect(file_, file_.tellg());
  if (container_.cut)
    throw Error(name_, "the track is truncated: the file holds less audio than it claims", copy_again);
  open_next_stream();
}

void Decoder::open_next_stream() {
  sound_.reset();
  port_ = {.bytes = file_.rdbuf(), .range = container_.streams[opened_++]};
  SF_INFO info{};
  std::string refusal;
  sound_ = open(port_, SFM_READ, info, refusal);
  if (!sound_) throw Error(name_, "cannot decode the track: " + refusal, intact_file);
  if (opened_ > 1 && (info.samplerate != rate_ || info.channels != channels_)) {
    throw Error(name_, "the track is a chain of Ogg streams that differ in sample rate or channels",
                "encode it again as one stream");
  }
  rate_ = info.samplerate;
  channels_ = info.channels;
  mp3_ = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  claimed_ = info.frames == SF_COUNT_MAX || (mp3_ && !container_.counts_frames) ? 0 : info.frames;
  stream_start_ = read_;
  if (rate_ < lowest_rate || rate_ > highest_rate) {
    throw Error(name_, fmt::format("the track's sample rate is {} Hz, outside {} to {}", rate_, lowest_rate,
                                   highest_rate));
  }
  check_length(claimed_);
}

std::string_view Decoder::software() const {
  const char* name = sf_get_string(sound_.get(), SF_STR_SOFTWARE);
  return name == nullptr ? "" : name;
}

std::int64_t Decoder::read(std::span<float> samples) {
  const std::int64_t before = read_;
  while (!samples.empty()) {
    const sf_count_t frames = std::max<sf_count_t>(
        0, sf_readf_float(sound_.get(), samples.data(), std::ssize(samples) / channels_));
    check_length(read_ += frames);
    // Bytes after the last frame that the header counts are no part of the track.
    if (sf_error(sound_.get()) != SF_ERR_NO_ERROR && (claimed_ == 0 || read_ - stream_start_ < claimed_)) {
      throw Error(
          name_,
          fmt::format("the track is truncated or damaged at {:.2f} s", static_cast<double>(read_) / rate_),
          copy_again);
    }
    samples = samples.subspan(frames * channels_);
    if (samples.empty()) break;
    check_complete();
    if (opened_ == container_.streams.size()) break;
    open_next_stream();
  }
  std::ranges::fill(samples, 0.0F);
  return read_ - before;
}

void Decoder::check_length(std::int64_t frames) const {
  if (static_cast<double>(frames) <= limits::track * rate_) return;
  throw Error(name_, fmt::format("the track is longer than the limit of {} hours", limits::track / 3600));
}

void Decoder::check_complete() {
  constexpr std::int64_t mp3_slack = 2 * 1152;  // Encoders differ on whether the header's own frame counts.
  const auto seconds = [&](std::int64_t frames) { return static_cast<double>(frames) / rate_; };
  if (read_ - stream_start_ < claimed_ - (mp3_ ? mp3_slack : 0)) {
    throw Error(name_,
                fmt::format("the track is truncated: it decodes to {:.2f} s of the {:.2f} s that it claims",
                            seconds(read_), seconds(stream_start_ + claimed_)),
                copy_again);
  }
  // Without a Xing header, libsndfile stops a variable-rate MP3 at a guessed length, with frames still to
  // come.
  if (mp3_ && port_.position < length(&port_) / 100 * 99 && port_.bytes->sgetc() == 0xff) {
    throw Error(name_,
                fmt::format("the track decodes to only {:.2f} s, less than the file holds", seconds(read_)),
                "a variable-rate MP3 needs a Xing header: encode it again, or use Ogg or FLAC");
  }
}

Encoder::Encoder(std::ostream& out, const Format& format) : port_{.bytes = out.rdbuf(), .failed = !out} {
  SF_INFO info{.samplerate = format.rate,
               .channels = format.channels,
               .format = format_for(format.extension, format.frames * format.channels)};
  std::string refusal;
  sound_ = open(port_, SFM_WRITE, info, refusal);
  check(sound_ ? nullptr : refusal.c_str());
  sf_set_string(sound_.get(), SF_STR_SOFTWARE, format.software);
}

void Encoder::write(std::span<const float> samples) {
  const bool whole = sf_write_float(sound_.get(), samples.data(), std::ssize(samples)) == std::ssize(samples);
  check(whole ? nullptr : sf_strerror(sound_.get()));
}

void Encoder::finish() {
  const int status = sf_close(sound_.release());
  port_.failed = port_.failed || port_.bytes->pubsync() != 0;
  check(status == 0 ? nullptr : "the encoder could not finish the file");
}

void Encoder::check(const char* refusal) const {
  if (port_.failed) throw Error("", "cannot write the audio", "check that the disk is not full");
  if (refusal != nullptr) throw Error("", fmt::format("cannot write the audio: {}", refusal));
}

}  // namespace sengoku::audio
