#include <doctest/doctest.h>

#include "sengoku/audio/tempo.hpp"
#include "sengoku/base/finding.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"

using namespace sengoku;
using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

bool refused(const fs::path& file, std::string_view because) {
  try {
    measure_track(file);
  } catch (const Error& error) {
    return error.finding().place.file == file.string() &&
           error.finding().message.find(because) != std::string::npos;
  }
  return false;
}

/// The header of a mono, 8-bit WAV.
std::string wav_header(std::uint32_t rate, std::uint32_t bytes) {
  const auto word = [](std::uint32_t value) {
    std::string text;
    for (const int shift : {0, 8, 16, 24}) text += static_cast<char>(value >> shift);
    return text;
  };
  return "RIFF" + word(bytes + 36) + "WAVEfmt " + word(16) + word(0x1'0001) + word(rate) + word(rate) +
         word(0x8'0001) + "data" + word(bytes);
}

/// Without its first frame, which holds the Xing header and the LAME tag.
std::string headless(const std::string& mp3) {
  return mp3.substr(mp3.find(mp3.substr(0, 2), mp3.find("LAME") + 36));
}

}  // namespace

TEST_CASE("a file that is missing, a folder or not audio is an error that names it") {
  const Sandbox box;
  CHECK(refused(box / "absent.ogg", "No such file"));
  CHECK(refused(box / ".", "not a regular file"));
  CHECK(refused(box.write("empty.wav", ""), "cannot decode"));
  CHECK(refused(box.write("words.flac", std::string(5000, 'x')), "cannot decode"));
}

TEST_CASE("a truncated track is an error in every format") {
  const Sandbox box;
  const Audio audio = synthesise({.length = 24});
  for (const std::string name : {"track.wav", "track.flac", "track.ogg", "track.mp3", "track.rf64",
                                 "track.w64", "track.aiff", "track.caf", "track.au"}) {
    INFO(name);
    const fs::path file = write_audio(box / name, audio);
    CHECK(read_audio(file).samples.size() == audio.samples.size());
    fs::resize_file(file, fs::file_size(file) * 199 / 200);
    CHECK(refused(file, "truncated"));
  }
}

TEST_CASE("a tag after the audio is not truncation") {
  const Sandbox box;
  const Tune tune{.length = 4};
  for (const std::string name : {"track.wav", "track.flac", "track.ogg", "track.mp3"}) {
    INFO(name);
    const std::string tagged = contents(write_tune(box / name, tune)) + "TAG" + std::string(125, ' ');
    CHECK(measure_track(box.write(name, tagged)).duration ==
          doctest::Approx(tune.time_of(4) + tune.tail).epsilon(1e-4));
  }
}

TEST_CASE("a variable-rate MP3 that has lost its header is never measured in part") {
  const Sandbox box;
  // Dense frames first, so that the length guessed from them is too short.
  const Tune tune{.grid = {.offset = 0}, .length = 16, .tail = 20};
  const std::string whole = contents(write_tune(box / "whole.mp3", tune));
  CHECK(refused(box.write("headless.mp3", headless(whole)), "less than the file holds"));
}

TEST_CASE("a WAV written to a pipe has no length to fall short of") {
  const Sandbox box;
  const fs::path file = box.write("piped.wav", wav_header(8000, 0x7fff'f000) + std::string(8000, '\x80'));
  CHECK(measure_track(file).duration == 1);
}

TEST_CASE("a track over three hours, or at an absurd rate, is refused") {
  const Sandbox box;
  constexpr std::uint32_t bytes = 1000 * (3 * 3600 + 2);
  fs::resize_file(box.write("long.wav", wav_header(1000, bytes)), bytes + 44);
  CHECK(refused(box / "long.wav", "limit of 3 hours"));
  CHECK(refused(box.write("slow.wav", wav_header(10, 100) + std::string(100, '\x80')), "sample rate"));
}

TEST_CASE("a long comment does not hide that a WAV is cut") {
  const Sandbox box;
  std::string wav = wav_header(8000, 8000);
  wav.insert(36, std::string("LIST\x0c\x10\0\0INFOICMT\0\x10\0\0", 20) + std::string(4096, 'x'));
  CHECK(measure_track(box.write("whole.wav", wav + std::string(8000, '\x80'))).duration == 1);
  CHECK(refused(box.write("cut.wav", wav + std::string(7000, '\x80')), "truncated"));
}

TEST_CASE("a FLAC that is damaged, or cut with no length in its header, is an error") {
  const Sandbox box;
  std::string flac = contents(write_tune(box / "whole.flac", {.length = 8}));
  CHECK(refused(box.write("damaged.flac", std::string(flac).replace(flac.size() / 2, 9, "scratched")),
                "damaged"));
  flac.replace(22, 4, 4, '\0');
  CHECK(measure_track(box.write("piped.flac", flac)).duration == measure_track(box / "whole.flac").duration);
  CHECK(refused(box.write("cut.flac", flac.substr(0, flac.size() / 2)), "truncated"));
}

TEST_CASE("an Ogg cut between two pages is truncated") {
  const Sandbox box;
  const std::string ogg = contents(write_tune(box / "whole.ogg", {.length = 8}));
  CHECK(refused(box.write("cut.ogg", ogg.substr(0, ogg.rfind("OggS"))), "truncated"));
}

TEST_CASE("every stream of a chained Ogg is read") {
  const Sandbox box;
  const std::string one = contents(write_tune(box / "one.ogg", {.length = 4}));
  const std::string two = contents(write_tune(box / "two.ogg", {.length = 8}));
  std::vector<float> both = read_audio(box / "one.ogg").samples;
  for (const float sample : read_audio(box / "two.ogg").samples) both.push_back(sample);
  CHECK(read_audio(box.write("chain.ogg", one + "a tag between them" + two)).samples == both);
  CHECK(refused(box.write("cut.ogg", one + two.substr(0, two.size() - 9)), "truncated"));
  const std::string slow = contents(write_tune(box / "slow.ogg", {.length = 4, .rate = 22'050}));
  CHECK(refused(box.write("mixed.ogg", one + slow), "differ in sample rate"));
}

TEST_CASE("cover art and an APE tag are not counted as an untagged MP3's audio") {
  const Sandbox box;
  // Silence first, so that the length guessed from the first frame is too long.
  const std::string mp3 =
      headless(contents(write_tune(box / "whole.mp3", {.grid = {.offset = 1}, .length = 8})));
  const std::string art = std::string("ID3\3\0\0\0\4\0\0", 10) + std::string(1 << 16, 'x');
  const std::string ape =
      std::string(0x10000 - 32, 'x') + std::string("APETAGEX\xd0\7\0\0\0\0\1\0", 16) + std::string(16, '\0');
  const TrackFacts bare = measure_track(box.write("bare.mp3", mp3));
  CHECK(measure_track(box.write("tagged.mp3", art + mp3 + ape)).duration == bare.duration);
  CHECK(bare.duration > measure_track(box / "whole.mp3").duration);
  CHECK(bare.untagged_mp3);
  CHECK_FALSE(measure_track(box / "whole.mp3").untagged_mp3);
}
