#include "sengoku/project/output.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "sengoku/project/files.hpp"
#include "sengoku/system/draft.hpp"
#include "sengoku/system/file.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

void require(bool done, const std::string& path) {
  if (!done) throw system_failure(path, "write");
}

/// What is there now, if anything. Throws `Error` if it cannot be written to.
std::optional<system::FileFacts> writable_facts(const std::string& path) {
  const std::optional<system::FileFacts> old = system::facts_of(path);
  if (old && old->is_folder) throw Error(path, "cannot write it: it is a folder", "name a file");
  require(old ? system::may_write(path) : errno == ENOENT, path);
  if (!old && name_exists(path)) throw Error(path, "cannot write it: it is a link that leads nowhere");
  return old;
}

std::string text_of(const Fill& fill) {
  std::ostringstream bytes;
  fill(bytes);
  return std::move(bytes).str();
}

void send(std::string_view bytes, std::FILE* stream, const std::string& name) {
  std::fflush(stdout);
  require(std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0,
          name);
}

void require_sound(const system::Draft& draft, const std::string& path) {
  errno = draft.error();
  require(draft.error() == 0, path);
}

}  // namespace

void require_writable(const std::string& path) {
  if (path == standard_stream || writable_facts(path)) return;
  std::string folder = folder_of(path);
  while (!name_exists(folder) && folder != folder_of(folder)) folder = folder_of(folder);
  require(system::may_write(folder), path);
}

void write_file(const std::string& path, const Fill& fill, Durable durable) {
  if (path == standard_stream) return send(text_of(fill), stdout, "standard output");
  const std::optional<system::FileFacts> old = writable_facts(path);
  // Such as /dev/stdout, which may lead to a log that is being added to.
  if (std::FILE* stream = old ? system::standard_stream_to(*old) : nullptr)
    return send(text_of(fill), stream, path);
  if (old && !old->is_ordinary) {
    std::ofstream device(path, std::ios::binary);
    return require((device << text_of(fill)).flush().good(), path);
  }
  const std::string target = old && fs::is_symlink(path) ? fs::canonical(path).string() : path;
  std::error_code error;
  if (!old) fs::create_directories(folder_of(target), error);
  if (error) throw Error(path, "cannot make its folder: " + error.message());

  system::Draft draft(folder_of(target), old ? std::optional(old->permissions) : std::nullopt);
  require_sound(draft, path);
  std::ostream out(&draft);
  try {
    fill(out);
  } catch (const Error&) {
    require_sound(draft, path);  // Which knows the cause better.
    throw;
  }
  if (durable == Durable::yes) draft.make_durable();
  draft.become(target);
  require_sound(draft, path);
}

void write_file(const std::string& path, std::string_view text, Durable durable) {
  write_file(
      path, [text](std::ostream& out) { out << text; }, durable);
}

}  // namespace sengoku
