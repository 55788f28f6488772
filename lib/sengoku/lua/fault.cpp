#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <lua.hpp>
#include <sstream>

#include "sengoku/lua/report.hpp"

namespace sengoku {
namespace {

constexpr std::size_t calls_shown = 12;
constexpr std::size_t longest_message = 2000;
constexpr std::string_view recorder_mark = "sengoku_recorder: ";

struct Line {
  const Module* module = nullptr;
  std::size_t number = 0;
};

/// Lua shortens a long name to "..." and its end.
const Module* module_called(const Modules& modules, std::string_view file) {
  for (const auto& [name, module] : modules.known()) {
    if (module->file.empty()) continue;
    if (module->file == file || (file.starts_with("...") && module->file.ends_with(file.substr(3))))
      return module;
  }
  return nullptr;
}

/// Takes "game/core.lua:12: " off the front of a message.
Line take_line(const Modules& modules, std::string& message) {
  const std::size_t colon = message.find(':');
  if (colon == std::string::npos) return {};
  Line line{.module = module_called(modules, std::string_view(message).substr(0, colon))};
  const char* rest = std::from_chars(&message[colon] + 1, message.data() + message.size(), line.number).ptr;
  if (line.module == nullptr || !std::string_view(rest).starts_with(": ")) return {};
  message.erase(0, rest + 2 - message.data());
  return line;
}

/// Where the project sets the group of the first adapter entry that a message of the recorder's names.
Line adapter_line(const Modules& modules, std::string_view message) {
  constexpr std::string_view prefix = "adapter.";
  const std::size_t start = message.find(prefix);
  if (start == std::string_view::npos) return {};
  const std::string_view group =
      message.substr(start + prefix.size(), message.find('.', start + prefix.size()) - start - prefix.size());
  const Module* own_recorder = nullptr;
  const auto line_of = [](const Module* module, const std::string& words) {
    const std::string& text = module->source.text;
    const std::size_t at = text.find(words);
    return at == std::string::npos
               ? Line{}
               : Line{module, 1 + static_cast<std::size_t>(std::count(text.data(), &text[at], '\n'))};
  };
  for (const auto& [name, module] : modules.known()) {
    if (module->file.empty() || module->shipped) continue;
    if (name.ends_with("sengoku_recorder")) {
      own_recorder = module;
    } else if (const Line line = line_of(module, fmt::format("adapter.{} =", group));
               line.module != nullptr) {
      return line;
    }
  }
  return own_recorder != nullptr ? line_of(own_recorder, fmt::format("  {} = {{", group)) : Line{};
}

Place place_of(Line line) {
  const Source& source = line.module->source;
  if (line.number == 0) return {.file = source.name};
  std::size_t start = 0;
  for (std::size_t number = 1; number < line.number && start < source.text.size(); ++number)
    start = std::min(source.text.find('\n', start), source.text.size() - 1) + 1;
  return Locator(source).at(std::min(source.text.find_first_not_of(" \t", start), source.text.size()));
}

/// Calls `each()` with every element of a member on top of the stack.
void each_in(lua_State* lua, int index, const char* key, auto&& each) {
  if (push_member(lua, index, key) == LUA_TTABLE) {
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; ++i) {
      each();
      lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

/// The project's calls, innermost first. The recorder's own say nothing about a complaint that it makes.
std::vector<Line> add_traceback(const State& state, int fault, Finding& finding) {
  std::vector<std::string>& details = finding.details;
  const bool is_complaint = finding.message.starts_with(recorder_mark);
  lua_State* lua = state.lua();
  std::vector<Line> lines;
  each_in(lua, fault, "calls", [&] {
    const Module* module = module_called(state.modules(), text_member(lua, -1, "file"));
    if (module == nullptr || module->shipped || lines.size() == calls_shown) return;
    if (is_complaint && module->file.ends_with("sengoku_recorder.lua")) return;
    push_member(lua, -1, "line");
    lines.push_back({module, static_cast<std::size_t>(std::max<lua_Integer>(0, lua_tointeger(lua, -1)))});
    lua_pop(lua, 1);
    const std::string name = text_member(lua, -1, "name");
    details.push_back(fmt::format("{} {}:{}{}", lines.size() == 1 ? "at" : "from", module->source.name,
                                  lines.back().number, name.empty() || name == "?" ? "" : ", in " + name));
  });
  return lines;
}

std::string help_for(const std::string& message, const std::string& kind) {
  if (kind == "swallowed")
    return "the game caught this error, but it is in code that records the duel, so the result would be "
           "wrong";
  const auto names = [&](std::initializer_list<std::string_view> globals) {
    return std::any_of(globals.begin(), globals.end(), [&](std::string_view global) {
      return message.find(fmt::format("global '{}'", global)) != std::string::npos;
    });
  };
  if (names({"io", "os", "debug", "dofile", "loadfile"}))
    return "a project's Lua gets no io, os or debug; a driver can set a global of that name to a stand-in";
  if (names({"unpack", "setfenv", "getfenv", "loadstring", "bit"}))
    return "if the game is written for LuaJIT or Lua 5.1, run it with `--lua luajit` or `--lua lua5.1`";
  if (message.find("global '") != std::string::npos)
    return "if the engine gives the game this global, the driver must set it";
  return {};
}

}  // namespace

Finding fault_of(const State& state, const std::string& when) {
  lua_State* lua = state.lua();
  push_member(lua, State::report, "fault");
  const int fault = lua_gettop(lua);
  Finding finding{.message = text_member(lua, fault, "message").substr(0, longest_message),
                  .details = {when}};
  Line line = take_line(state.modules(), finding.message);
  if (finding.message.starts_with(recorder_mark)) line = adapter_line(state.modules(), finding.message);
  // A message of several lines, such as the adapter's, goes on in the details.
  std::istringstream lines(finding.message);
  std::getline(lines, finding.message);
  for (std::string more; std::getline(lines, more);) finding.details.insert(finding.details.end() - 1, more);
  const std::vector<Line> calls = add_traceback(state, fault, finding);
  if (line.module == nullptr) line = calls.empty() ? Line{.module = &state.modules().entry()} : calls.front();
  finding.place = place_of(line);
  each_in(lua, State::report, "printed", [&] {
    if (lua_type(lua, -1) == LUA_TSTRING)
      finding.details.push_back(std::string("printed: ") + lua_tostring(lua, -1));
  });

  const std::string kind = text_member(lua, fault, "kind");
  finding.help = help_for(finding.message, kind);
  if (text_member(lua, State::report, "program").empty() &&
      (kind == "syntax" || line.module->file.ends_with(".luau"))) {
    finding.note =
        fmt::format("this ran on Lua 5.4; {} Luau, run the driver with `--lua luau`, or set SENGOKU_LUA",
                    line.module->file.ends_with(".luau") ? "as the file is" : "if the file is");
  }
  lua_settop(lua, fault - 1);
  return finding;
}

}  // namespace sengoku
