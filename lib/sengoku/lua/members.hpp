// The members of Lua tables. Reading one ignores metatables, so it runs no code of a project.
#pragma once

#include <string>
#include <string_view>

struct lua_State;

namespace sengoku {

/// Pushes a member of the table at `index`, and returns its type.
int push_member(lua_State* lua, int index, const char* key);

/// Empty unless the member is text.
std::string text_member(lua_State* lua, int index, const char* key);
bool has_member(lua_State* lua, int index, const char* key);  ///< And it is not false.

/// In a table of ours on top of the stack.
void set_member(lua_State* lua, const char* key, double number);
void set_member(lua_State* lua, const char* key, std::string_view text);

}  // namespace sengoku
