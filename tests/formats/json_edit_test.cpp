#include "sengoku/formats/json_edit.hpp"

#include <doctest/doctest.h>

#include <array>

using namespace sengoku;

namespace {

constexpr std::array<std::string_view, 2> path{"test", "layers"};

}  // namespace

TEST_CASE("a member is added after the last one and its comment, in the file's own line endings") {
  CHECK(with_member("{}", path, "[1]") == "{\n  \"test\": {\"layers\": [1]}\n}");
  CHECK(with_member("{\r\n  \"a\": \"}\" // Why.\r\n}\r\n", path, "[1]") ==
        "{\r\n  \"a\": \"}\", // Why.\r\n  \"test\": {\"layers\": [1]}\r\n}\r\n");
  CHECK(with_member(R"({"meta": {"test": 1}, "test": {}})", path, "2") ==
        "{\"meta\": {\"test\": 1}, \"test\": {\n  \"layers\": 2\n}}");
}

TEST_CASE("replacing or removing a member keeps the comments in it") {
  const std::string text = "\xEF\xBB\xBF{\"test\": {\"layers\": [\"a/b\" /* Mine. */], \"b\": 1}}";
  CHECK(with_member(text, path, "[]") == "\xEF\xBB\xBF{\"test\": {/* Mine. */\n  \"layers\": [], \"b\": 1}}");
  CHECK(without_member(text, path) == "\xEF\xBB\xBF{\"test\": {/* Mine. */\n   \"b\": 1}}");
  CHECK(without_member(R"({"test": {"b": 1, "layers": null}})", path) == R"({"test": {"b": 1 }})");
  CHECK(without_member(R"({"b": 1})", path) == R"({"b": 1})");
}
