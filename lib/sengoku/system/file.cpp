#include "sengoku/system/file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

namespace sengoku::system {
namespace {

FileId id_of(const struct stat& status) {
  return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

}  // namespace

std::optional<FileFacts> facts_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  FileFacts facts{.id = id_of(status),
                  .is_ordinary = S_ISREG(status.st_mode),
                  .is_folder = S_ISDIR(status.st_mode),
                  .size = static_cast<std::uint64_t>(status.st_size),
                  .permissions = status.st_mode & 0777U};
#ifdef _WIN32
  facts.id.second = hash_value(std::filesystem::weakly_canonical(path));  // Its `stat` numbers no file.
#endif
  return facts;
}

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* standard_stream_to(const FileFacts& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat status {};
    if (fstat(fileno(stream), &status) == 0 && id_of(status) == file.id) return stream;
  }
  return nullptr;
}

}  // namespace sengoku::system
