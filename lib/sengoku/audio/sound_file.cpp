#include "sengoku/audio/sound_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sndfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/limits.hpp"

namespace sengoku::audio {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768'000;
constexpr double mp3_slack = 0.01;  // An MP3's length may be an estimate.
constexpr const char* copy_again = "copy or render the track again";

/// libsndfile keeps the reason for a failed open in a global.
std::mutex opening;

std::string reason(int error) { return std::generic_category().message(error); }

std::int64_t size_of(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

/// libsndfile shortens a cut WAV or AIFF to what is there, and admits it only in its log.
bool header_claims_more(SNDFILE* sound) {
  constexpr long long unknown_size = 0x7f00'0000;  // Writers to a pipe claim about 2 or 4 GB.
  std::string log(16384, '\0');
  sf_command(sound, SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size()));
  for (const char* chunk : {"\ndata : ", " SSND : "}) {
    const std::size_t at = log.find(chunk);
    long long claimed = 0;
    long long present = 0;
    if (at != std::string::npos &&
        std::sscanf(&log[at], "%*s : %lld (should be %lld)", &claimed, &present) == 2) {
      return claimed > present && claimed < unknown_size;
    }
  }
  return false;
}

/// libsndfile gives no length for an Ogg that does not end on a page, whether it is cut short or has a tag
/// after it.
bool has_last_ogg_page(int descriptor) {
  constexpr std::size_t header = 27;
  constexpr unsigned end_of_stream = 4;
  const std::int64_t size = size_of(descriptor);
  std::string tail(std::min<std::int64_t>(size, 1 << 20), '\0');
  if (pread(descriptor, tail.data(), tail.size(), size - std::ssize(tail)) != std::ssize(tail)) return false;
  const std::size_t page = tail.rfind("OggS");
  if (page == std::string::npos) return false;
  const auto byte = [&](std::size_t at) { return page + at < tail.size() ? tail[page + at] & 0xffU : 0U; };
  const std::size_t segments = byte(header - 1);
  std::size_t end = page + header + segments;
  for (std::size_t i = 0; i < segments; ++i) end += byte(header + i);
  return end <= tail.size() && (byte(5) & end_of_stream) != 0;
}

/// Without a Xing header, libsndfile stops a variable-rate MP3 at a guessed length, with frames still to
/// come.
bool frames_remain(int descriptor) {
  const off_t at = lseek(descriptor, 0, SEEK_CUR);
  std::array<unsigned char, 2> sync{};
  return pread(descriptor, sync.data(), sync.size(), at) == 2 && sync[0] == 0xff && sync[1] >= 0xe0 &&
         static_cast<double>(at) < (1 - mp3_slack) * static_cast<double>(size_of(descriptor));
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

Decoder::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

Decoder::Decoder(const std::filesystem::path& file)
    : name_(file.string()), descriptor_{open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)} {
  if (descriptor_.number < 0) throw Error(name_, "cannot read the track: " + reason(errno));
  if (size_of(descriptor_.number) < 0) throw Error(name_, "cannot read the track: not a regular file");
  SF_INFO info{};
  {
    const std::lock_guard lock(opening);
    // A copy, because libsndfile closes the descriptor of a file that it rejects, even when told not to.
    sound_.reset(sf_open_fd(fcntl(descriptor_.number, F_DUPFD_CLOEXEC, 0), SFM_READ, &info, SF_TRUE));
    if (!sound_) {
      throw Error(name_, fmt::format("cannot decode the track: {}", sf_strerror(nullptr)),
                  "a track must be an intact WAV, FLAC, Ogg or MP3 file");
    }
  }
  const int container = info.format & SF_FORMAT_TYPEMASK;
  const bool endless = info.frames == SF_COUNT_MAX;
  rate_ = info.samplerate;
  channels_ = info.channels;
  mp3_ = container == SF_FORMAT_MPEG;
  claimed_ = endless ? 0 : info.frames;
  if (rate_ < lowest_rate || rate_ > highest_rate) {
    throw Error(name_, fmt::format("the track's sample rate is {} Hz, outside {} to {}", rate_, lowest_rate,
                                   highest_rate));
  }
  if ((endless && container == SF_FORMAT_OGG && !has_last_ogg_page(descriptor_.number)) ||
      header_claims_more(sound_.get())) {
    throw Error(name_, "the track is truncated: the file holds less audio than it claims", copy_again);
  }
  check_length(claimed_);
}

std::int64_t Decoder::read(std::span<float> samples) {
  const sf_count_t wanted = std::ssize(samples) / channels_;
  const sf_count_t frames = std::max<sf_count_t>(0, sf_readf_float(sound_.get(), samples.data(), wanted));
  read_ += frames;
  check_length(read_);
  if (frames < wanted) check_complete();
  std::fill(samples.begin() + frames * channels_, samples.end(), 0.0F);
  return frames;
}

void Decoder::check_length(std::int64_t frames) const {
  if (static_cast<double>(frames) <= limits::track * rate_) return;
  throw Error(name_, fmt::format("the track is longer than the limit of {} hours", limits::track / 3600));
}

void Decoder::check_complete() const {
  const Seconds decoded = static_cast<double>(read_) / rate_;
  const Seconds claimed = static_cast<double>(claimed_) / rate_;
  if (decoded < claimed * (mp3_ ? 1 - mp3_slack : 1)) {
    throw Error(name_,
                fmt::format("the track is truncated: it decodes to {:.2f} s of the {:.2f} s that it claims",
                            decoded, claimed),
                copy_again);
  }
  if (mp3_ && frames_remain(descriptor_.number)) {
    throw Error(name_, fmt::format("the track decodes to only {:.2f} s, less than the file holds", decoded),
                "a variable-rate MP3 needs a Xing header: encode it again, or use Ogg or FLAC");
  }
}

/// The file behind libsndfile's callbacks. Its Ogg and FLAC writers drop errors, and leak after one, so every
/// write seems to succeed and the first error is kept here.
struct Encoder::Output {
  int descriptor = -1;
  int error = 0;
  sf_count_t position = 0;
  sf_count_t size = 0;

  static Output& of(void* self) { return *static_cast<Output*>(self); }
  static sf_count_t length(void* self) { return of(self).size; }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    Output& out = of(self);
    return out.position = offset + (whence == SEEK_CUR ? out.position : whence == SEEK_END ? out.size : 0);
  }

  static sf_count_t write(const void* bytes, sf_count_t count, void* self) {
    Output& out = of(self);
    for (sf_count_t done = 0; done < count && out.error == 0;) {
      const ssize_t written =
          pwrite(out.descriptor, static_cast<const char*>(bytes) + done, count - done, out.position + done);
      if (written < 0 && errno != EINTR) out.error = errno;
      done += std::max<ssize_t>(written, 0);
    }
    out.position += count;
    out.size = std::max(out.size, out.position);
    return count;
  }

  void check(const char* refusal) const {
    if (error == 0 && refusal == nullptr) return;
    throw Error("", "cannot write the audio: " + (error != 0 ? reason(error) : refusal));
  }
};

Encoder::Encoder(int descriptor, std::string_view extension, int rate, int channels, std::int64_t frames)
    : output_(std::make_unique<Output>(Output{.descriptor = descriptor})) {
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format_for(extension, frames * channels)};
  SF_VIRTUAL_IO calls{
      .get_filelen = Output::length, .seek = Output::seek, .write = Output::write, .tell = Output::tell};
  const std::lock_guard lock(opening);
  sound_.reset(sf_open_virtual(&calls, SFM_WRITE, &info, output_.get()));
  output_->check(sound_ ? nullptr : sf_strerror(nullptr));
}

Encoder::~Encoder() = default;

void Encoder::write(std::span<const float> samples) {
  const bool whole = sf_write_float(sound_.get(), samples.data(), std::ssize(samples)) == std::ssize(samples);
  output_->check(whole ? nullptr : sf_strerror(sound_.get()));
}

void Encoder::finish() {
  const int status = sf_close(sound_.release());
  output_->check(status == 0 ? nullptr : "the encoder could not finish the file");
}

}  // namespace sengoku::audio
