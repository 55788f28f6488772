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
    return error.finding().place.file == file && error.finding().message.find(because) != std::string::npos;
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
  for (const std::string name : {"track.wav", "track.flac", "track.ogg", "track.mp3"}) {
    INFO(name);
    const fs::path file = write_audio(box / name, audio);
    fs::resize_file(file, fs::file_size(file) * 9 / 10);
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
  const std::size_t second_frame = whole.find(whole.substr(0, 2), whole.find("LAME") + 36);
  CHECK(refused(box.write("headless.mp3", whole.substr(second_frame)), "less than the file holds"));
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
