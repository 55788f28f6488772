// What the standard library cannot say about a file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

namespace sengoku::system {

/// A volume, and a number within it. The same for every name of one file.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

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
