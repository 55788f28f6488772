#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <lua.hpp>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/lua/report.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_bytes = std::size_t{1} << 28;

class Writer {
public:
  explicit Writer(lua_State* lua) : lua_(lua) { luaL_checkstack(lua, 4 * limits::nesting, nullptr); }

  std::string finish() { return std::move(json_); }

  /// Writes the value on top of the stack.
  void value(std::span<const Names> kept) {
    switch (lua_type(lua_, -1)) {
      case LUA_TNIL: json_ += "null"; break;
      case LUA_TBOOLEAN: json_ += lua_toboolean(lua_, -1) != 0 ? "true" : "false"; break;
      case LUA_TNUMBER: number(lua_tonumber(lua_, -1)); break;
      case LUA_TSTRING: text(text_at(-1)); break;
      case LUA_TTABLE: table(kept); break;
      default: refuse();
    }
    if (json_.size() > most_bytes)
      throw Error("", fmt::format("it is past the limit of {} MB", most_bytes >> 20));
  }

private:
  /// A key on the way to the value: a name, or a place in a list.
  struct Step {
    std::string_view name;
    lua_Integer index = 0;
  };

  std::string_view text_at(int index) const {
    std::size_t length = 0;
    const char* bytes = lua_tolstring(lua_, index, &length);
    return {bytes, length};
  }

  void text(std::string_view text) {
    if (std::all_of(text.begin(), text.end(),
                    [](char byte) { return byte > '"' && byte <= 'z' && byte != '\\'; })) {
      ((json_ += '"') += text) += '"';
    } else {
      json_ += json_string(text);
    }
  }

  void number(double number) {
    std::array<char, 32> digits{};
    if (std::isfinite(number)) {
      json_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number + 0.0));
    } else if (std::isinf(number)) {
      json_ += number > 0 ? R"("inf")" : R"("-inf")";
    } else {
      // With no note judged, a game's accuracy may well be 0 / 0.
      json_ += path_.size() == 1 && path_[0].name == "accuracy" ? "null" : R"("nan")";
    }
  }

  void table(std::span<const Names> kept) {
    if (path_.size() + 8 > limits::nesting) refuse();
    const auto length = static_cast<lua_Integer>(lua_rawlen(lua_, -1));
    lua_Integer members = 0;
    bool listed = true;
    for (lua_pushnil(lua_); listed && lua_next(lua_, -2) != 0; ++members) {
      listed =
          lua_isinteger(lua_, -2) != 0 && lua_tointeger(lua_, -2) >= 1 && lua_tointeger(lua_, -2) <= length;
      lua_pop(lua_, listed ? 1 : 2);
    }
    listed&& members == length ? list(length, kept) : object(kept);
  }

  void list(lua_Integer length, std::span<const Names> kept) {
    json_ += '[';
    for (lua_Integer i = 1; i <= length; ++i) {
      if (i > 1) json_ += ',';
      if (lua_rawgeti(lua_, -1, i) == LUA_TTABLE) json_ += '\n';
      member({.index = i}, kept);
    }
    json_ += length > 0 ? "\n]" : "]";
  }

  /// In order of name, since the order of `next` changes from run to run.
  void object(std::span<const Names> kept) {
    const int table = lua_gettop(lua_);
    std::vector<std::pair<std::string_view, int>> members;
    members.reserve(8);
    // Each name and value stays on the stack. The name is a copy, since reading a number as text changes it.
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      const int type = lua_type(lua_, -2);
      if ((type != LUA_TSTRING && type != LUA_TNUMBER) || lua_checkstack(lua_, 4 * limits::nesting) == 0)
        refuse();
      lua_pushvalue(lua_, -2);
      const std::string_view name = text_at(-3);
      if (kept.empty() || named<std::size_t>(name, kept.front()))
        members.emplace_back(name, lua_gettop(lua_) - 1);
    }
    std::sort(members.begin(), members.end());
    json_ += '{';
    for (const auto& [name, place] : members) {
      if (json_.back() != '{') json_ += path_.empty() ? ",\n" : ", ";
      text(name);
      json_ += ": ";
      lua_pushvalue(lua_, place);
      member({.name = name}, kept.subspan(kept.empty() ? 0 : 1));
    }
    json_ += '}';
    lua_settop(lua_, table);
  }

  /// Writes the value on top of the stack, and pops it.
  void member(Step step, std::span<const Names> kept) {
    path_.push_back(step);
    value(kept);
    path_.pop_back();
    lua_pop(lua_, 1);
  }

  [[noreturn]] void refuse() const {
    constexpr std::size_t steps_shown = 6;
    std::string path;
    for (const Step& step : std::span(path_).first(std::min(path_.size(), steps_shown)))
      path += step.index > 0 ? fmt::format("[{}]", step.index)
                             : (path.empty() ? "" : ".") + std::string(step.name);
    throw Error("", fmt::format("{} cannot be stored", path.empty() ? "it" : in_quotes(path)),
                "return only numbers, text, booleans, and tables that do not hold themselves");
  }

  lua_State* lua_;
  std::string json_;
  std::vector<Step> path_;
};

}  // namespace

std::string value_json(const State& state, std::span<const Names> kept) {
  Writer writer(state.lua());
  push_member(state.lua(), State::report, "value");
  writer.value(kept);
  lua_pop(state.lua(), 1);
  return writer.finish();
}

}  // namespace sengoku
