#include "sengoku/lua/members.hpp"

#include <lua.hpp>

namespace sengoku {

int push_member(lua_State* lua, int index, const char* key) {
  if (!lua_istable(lua, index)) {
    lua_pushnil(lua);
    return LUA_TNIL;
  }
  index = lua_absindex(lua, index);
  lua_pushstring(lua, key);
  return lua_rawget(lua, index);
}

std::string text_member(lua_State* lua, int index, const char* key) {
  std::size_t length = 0;
  const char* bytes = push_member(lua, index, key) == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : "";
  std::string text(bytes, length);
  lua_pop(lua, 1);
  return text;
}

bool has_member(lua_State* lua, int index, const char* key) {
  push_member(lua, index, key);
  const bool has = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return has;
}

void set_member(lua_State* lua, const char* key, double number) {
  lua_pushnumber(lua, number);
  lua_setfield(lua, -2, key);
}

void set_member(lua_State* lua, const char* key, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
  lua_setfield(lua, -2, key);
}

}  // namespace sengoku
