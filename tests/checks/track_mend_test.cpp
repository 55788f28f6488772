#include "sengoku/checks/track_mend.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "sengoku/audio/tempo.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"
#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

TEST_CASE("a retiming brings the tempo and then the nearest beat onto the stage") {
  const Retiming change = retiming({.bpm = 140, .offset = 0.15}, {.bpm = 150, .offset = 0.5});
  CHECK(change.ratio == Approx(150.0 / 140));
  CHECK(change.trim == Approx(0.04));
  CHECK(retiming({.bpm = 70}, {.bpm = 150}).ratio == Approx(150.0 / 140));
}

TEST_CASE("a file's name stays one argument, and is never a flag or a protocol") {
  const auto command = [](const std::string& file) { return retiming_command({.trim = -0.03}, file); };
  CHECK(command("a/b.wav") == "ffmpeg -i a/b.wav -vn -af adelay=30.0:all=1 a/b-fitted.wav");
  CHECK(command("it's $5.mp3").starts_with(R"(ffmpeg -i 'it'\''s $5.mp3' )"));
  CHECK(command("it's $5.mp3").ends_with(R"( 'it'\''s $5-fitted.ogg')"));
  CHECK(command("-y.flac").starts_with("ffmpeg -i ./-y.flac "));
  CHECK(command("act:1.flac").starts_with("ffmpeg -i './act:1.flac' "));
}

TEST_CASE("a trim is counted in samples, not by the file's own times") {
  CHECK(retiming_command({.trim = 0.05}, "a.ogg").find("-af asetpts=N/SR/TB,atrim=0.0500,") !=
        std::string::npos);
}

TEST_CASE("the command puts a track on its stage, if ffmpeg is installed") {
  const Sandbox box;
  if (box.run("command -v ffmpeg").status != 0) return;
  const Tune tune{.length = 48};
  for (const auto& [name, stage] : {std::pair{"it's a.mp3", Grid{.bpm = 145, .offset = 0.02}},
                                    {"it's a.ogg", Grid{.bpm = 140, .offset = 0.2}}}) {
    write_tune(box / name, tune);
    REQUIRE(box.run(retiming_command(retiming(tune.grid, stage), name)).status == 0);
    const Grid grid = measure_track(box / "it's a-fitted.ogg").grid.value_or(Grid{});
    CHECK(std::abs(grid.bpm - stage.bpm) < 0.005);
    CHECK(std::abs(grid.offset - stage.offset) < 0.002);
    std::filesystem::remove(box / "it's a-fitted.ogg");
  }
}

TEST_CASE("a stage has the simplest tempo that the measurement allows") {
  const auto simplest = [](double bpm) { return simplest_grid(track_on({.bpm = bpm})).bpm; };
  CHECK(simplest(209.999) == 210);
  CHECK(simplest(137.501) == 137.5);
  CHECK(simplest(143.3704) == 143.37);
  CHECK(simplest(150.005) == 150.005);
}
