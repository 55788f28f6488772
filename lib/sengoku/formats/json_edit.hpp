// Changing one member of a JSON file that a person wrote, and leaving every other byte alone.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sengoku {

/// `path` leads from the top object to the member, and objects on the way are made if need be. The text must
/// be well-formed. Comments inside a value that is replaced or removed are kept, in front of where it was.
std::string with_member(std::string text, std::span<const std::string_view> path, std::string_view json);
std::string without_member(std::string text, std::span<const std::string_view> path);

}  // namespace sengoku
