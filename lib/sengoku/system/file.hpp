// What the standard library cannot say about a file.
#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

namespace sengoku::system {

/// The same for every name of one file.
struct FileId {
  std::uint64_t volume = 0;
  std::uint64_t number = 0;

  auto operator<=>(const FileId&) const = default;
};

struct FileFacts {
  FileId id;
  bool is_ordinary = false;
  bool is_folder = false;
  std::uint64_t size = 0;
  unsigned permissions = 0;
};

/// Follows links. If there is nothing, `errno` says why.
std::optional<FileFacts> facts_of(const std::string& path);

/// If not, `errno` says why.
bool may_write(const std::string& path);

/// Standard output or standard error, if that is where the file is written; otherwise null.
std::FILE* standard_stream_to(const FileFacts& file);

}  // namespace sengoku::system
