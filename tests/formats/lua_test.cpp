#include "sengoku/formats/lua.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "support/sandbox.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// Runs `script` in each Lua, with the export as `chart`.
void check_prints(const std::string& lua, std::string_view script, const std::string& expected) {
  const Sandbox sandbox;
  sandbox.write("song.lua", lua);
  sandbox.write("check.lua", fmt::format("local chart = require('song')\n{}", script));
  for (const std::string_view program : {"lua5.1", "lua5.4", "luajit"}) {
    const Ran outcome = sandbox.run(fmt::format("{} check.lua", program));
    INFO(program, ": ", outcome.err);
    CHECK(outcome.out == expected);
  }
}

}  // namespace

TEST_CASE("the export has one note a line") {
  const Chart chart{.title = "Dawn", .notes = {{.beat = 16}, {.beat = 16.25, .lane = 4, .length = 2}}};
  CHECK(chart_lua(chart, {.bpm = 138, .offset = 0.012}).ends_with(R"(
local chart = {
  title = "Dawn",
  bpm = 138,
  offsetSeconds = 0.012,
  notes = {
    {beat = 16, lane = 1, length = 0},
    {beat = 16.25, lane = 4, length = 2},
  },
}
return chart
)"));
}

TEST_CASE("exported numbers load as the same doubles") {
  const Chart chart{.notes = {{.beat = 49.0 / 3, .lane = 2, .length = 1.0 / 7}}};
  check_prints(chart_lua(chart, {.bpm = 60000 / 333.333, .offset = -1e-7}),
               "local note = chart.notes[1]\n"
               "print(note.beat == 49 / 3, note.length == 1 / 7, chart.bpm == 60000 / 333.333,"
               "      chart.offsetSeconds == -1e-7)",
               "true\ttrue\ttrue\ttrue\n");
}

TEST_CASE("exported text loads as the same bytes, whatever they are") {
  Chart chart{.stage = "\"]] error() --\\"};
  for (int code = 0; code < 256; ++code) chart.title += {static_cast<char>(code), '7'};
  check_prints(chart_lua(chart, {}), "io.write(chart.title, chart.stage)", chart.title + chart.stage);
}

TEST_CASE("a chart with more constants than one Lua function may have still loads, in order") {
  Chart chart;
  for (int index = 1; index <= 140'000; ++index)
    chart.notes.push_back({.beat = Fraction{index, 3}.value(), .length = 1.0 / (index + 3)});
  check_prints(chart_lua(chart, {}),
               "for index, note in ipairs(chart.notes) do assert(note.beat == index / 3) end\n"
               "print(#chart.notes)",
               "140000\n");
}
