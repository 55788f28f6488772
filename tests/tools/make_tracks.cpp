// Generates the example stages' tracks: `make_tracks charts`.
#include <cstdio>
#include <exception>

#include "support/synth.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// An intro of 32 beats, a build, a drop, a breakdown, a climax as long as the drop, and an outro of 32.
struct Plan {
  const char* file;
  Grid grid;
  Beats build;
  Beats drop;
  Beats breakdown;
};

constexpr Plan plans[] = {
    {.file = "okehazama.ogg",
     .grid = {.bpm = 138, .offset = 0.012},
     .build = 64,
     .drop = 128,
     .breakdown = 32},
    {.file = "nagashino.ogg", .grid = {.bpm = 145, .offset = 0}, .build = 64, .drop = 128, .breakdown = 48},
    {.file = "sekigahara.ogg",
     .grid = {.bpm = 150, .offset = 0.02},
     .build = 32,
     .drop = 160,
     .breakdown = 32},
};

Tune tune_for(const Plan& plan) {
  constexpr Beats intro = 32;
  constexpr Beats outro = 32;
  const Beats breakdown = intro + plan.build + plan.drop;
  const Beats climax = breakdown + plan.breakdown;
  const Beats end = climax + plan.drop + outro;
  return {.grid = plan.grid,
          .length = end,
          .tail = 2,
          .breakdowns = {{.from = breakdown, .to = climax}},
          .bassless = {{.from = 0, .to = intro}, {.from = end - outro, .to = end}},
          .rate = 22'050,  // Keeps the files small.
          .seed = static_cast<std::uint32_t>(plan.grid.bpm)};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make_tracks FOLDER");
  for (const Plan& plan : plans) {
    write_audio(std::filesystem::path(argv[1]) / plan.file, synthesise(tune_for(plan)), 1.0);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
