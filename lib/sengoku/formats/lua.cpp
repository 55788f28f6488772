#include "sengoku/formats/lua.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sengoku/base/fraction.hpp"

namespace sengoku {
namespace {

/// LuaJIT allows one function 65,536 constants, so each further part of a big chart gets its own function.
constexpr std::size_t notes_per_part = 16'000;

constexpr std::string_view part_adder = R"(
-- In parts, because Lua limits the constants in one function.
local function add(part)
  for _, note in ipairs(part()) do table.insert(chart.notes, note) end
end
)";

/// Decimal escapes are the only numeric kind that Lua 5.1 has.
std::string lua_string(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '"' || byte == '\\') literal += '\\';
    literal += code >= ' ' && code <= '~' ? std::string(1, byte) : fmt::format("\\{:03}", code);
  }
  return literal + '"';
}

/// Writes the next part's notes, and takes them off `notes`.
void write_part(std::string& lua, std::span<const Note>& notes) {
  const std::size_t count = std::min(notes.size(), notes_per_part);
  for (const Note& note : notes.first(count)) {
    lua += fmt::format("    {{beat = {}, lane = {}, length = {}}},\n", number_text(note.beat), note.lane,
                       number_text(note.length));
  }
  notes = notes.subspan(count);
}

}  // namespace

std::string chart_lua(const Chart& chart, Grid grid) {
  std::string lua =
      fmt::format("{} Edit the chart and export it again.\nlocal chart = {{\n", lua_export_mark);
  lua += fmt::format("  title = {},\n", lua_string(chart.title));
  if (!chart.stage.empty()) lua += fmt::format("  stage = {},\n", lua_string(chart.stage));
  lua += fmt::format("  bpm = {},\n  offsetSeconds = {},\n  notes = {{\n", number_text(grid.bpm),
                     number_text(grid.offset));
  std::span<const Note> notes = chart.notes;
  write_part(lua, notes);
  lua += "  },\n}\n";
  if (!notes.empty()) lua += part_adder;
  while (!notes.empty()) {
    lua += "add(function()\n  return {\n";
    write_part(lua, notes);
    lua += "  }\nend)\n";
  }
  lua += "return chart\n";
  return lua;
}

}  // namespace sengoku
