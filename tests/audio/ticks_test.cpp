#include "sengoku/audio/ticks.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "sengoku/base/finding.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"

using namespace sengoku;
using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

Audio ticked(const std::optional<Audio>& track, const std::vector<Seconds>& times,
             std::string_view extension = ".wav") {
  const Sandbox box;
  std::ofstream out(box / "out", std::ios::binary);
  std::optional<fs::path> file;
  if (track) file = write_audio(box / "track.wav", *track);
  write_ticks(out, extension, file, times);
  CHECK(is_tick_track(box / "out"));
  return read_audio(box / "out");
}

/// The samples at which sound follows at least 100 of silence.
std::vector<long> starts_in(const Audio& audio) {
  std::vector<long> starts;
  for (long i = 0, last = -1000; i < std::ssize(audio.samples); ++i) {
    if (audio.samples[i] == 0) continue;
    if (i - last > 100) starts.push_back(i);
    last = i;
  }
  return starts;
}

}  // namespace

TEST_CASE("a tick starts on the sample nearest to its note") {
  // The third straddles two blocks.
  const std::vector<Seconds> times{0, 2000.4 / 44'100, 4090.6 / 44'100, 1.5};
  for (const char* extension : {".wav", ".flac"}) {
    CHECK(starts_in(ticked({}, times, extension)) == std::vector<long>{0, 2000, 4091, 66'150});
  }
}

TEST_CASE("a chord is one tick, and a note before the track has none") {
  CHECK(ticked({}, {-0.01, 0.5, 0.5, 0.5}).samples == ticked({}, {0.5}).samples);
}

TEST_CASE("the track keeps its rate, channels and length") {
  const Audio track{.rate = 48'000, .channels = 2, .samples = std::vector<float>(96'000, 0.5F)};
  const Audio audio = ticked(track, {0.25});
  CHECK(audio.rate == 48'000);
  CHECK(audio.channels == 2);
  REQUIRE(audio.samples.size() == track.samples.size());
  CHECK(audio.samples[23'999] > 0.1F);
  CHECK(audio.samples[24'000] > audio.samples[23'999] + 0.3F);
  CHECK(audio.samples[24'001] == audio.samples[24'000]);
}

TEST_CASE("a note past the end of the track lengthens the audio") {
  CHECK(starts_in(ticked(Audio{.samples = std::vector<float>(1000)}, {2})) == std::vector<long>{88'200});
}

TEST_CASE("dense ticks on an overloaded track never clip") {
  Audio track = synthesise({.length = 4, .voices = {.kick = 3, .bass = 2}});
  track.samples[500] = std::nanf("");
  std::vector<Seconds> times(1000);
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = 0.001 * static_cast<double>(i);
  for (const char* extension : {".wav", ".flac", ".ogg"}) {
    const auto [lowest, highest] = std::ranges::minmax(ticked(track, times, extension).samples);
    CHECK(std::max(highest, -lowest) > 0.6F);
    CHECK(std::max(highest, -lowest) < 0.99F);
  }
}

TEST_CASE("no notes and no track is still a valid file") {
  for (const char* extension : {".wav", ".flac", ".ogg"}) CHECK(starts_in(ticked({}, {}, extension)).empty());
}

TEST_CASE("a write that fails is an error in every format") {
  const Sandbox box;
  std::fstream read_only(box.write("out", ""), std::ios::in);
  const std::vector<Seconds> times{0.1};
  for (const char* extension : {".wav", ".flac", ".ogg"}) {
    CHECK_THROWS_AS(write_ticks(read_only, extension, {}, times), Error);
  }
}

TEST_CASE("an unknown ending, or a note past the limit, is an error") {
  CHECK_THROWS_AS(ticked({}, {0}, ".mp3"), Error);
  CHECK_THROWS_AS(ticked({}, {4 * 3600}), Error);
}

TEST_CASE("music, other files and no file are not tick tracks") {
  const Sandbox box;
  for (const char* name : {"a.wav", "a.flac", "a.ogg"})
    CHECK_FALSE(is_tick_track(write_tune(box / name, {.length = 1})));
  CHECK_FALSE(is_tick_track(box.write("words.wav", "sengoku ticks")));
  CHECK_FALSE(is_tick_track(box / "absent.wav"));
}
