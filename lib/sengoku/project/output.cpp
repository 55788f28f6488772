#include "sengoku/project/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <thread>

#include "sengoku/project/descriptor.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// A file that is being written. Where the file system allows, it has no name until it is whole, so that not
/// even a kill leaves anything behind.
class Draft {
public:
  explicit Draft(const std::string& folder)
      : name_(fmt::format("{}/.sengoku-{}-{:x}", folder, getpid(),
                          std::hash<std::thread::id>()(std::this_thread::get_id()))) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
      file_.reset(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
#endif
    if (file_) return;
    file_.reset(open(name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666));
    named_ = static_cast<bool>(file_);
  }

  ~Draft() {
    if (named_) unlink(name_.c_str());
  }

  const Descriptor& file() const { return file_; }

  bool become(const std::string& path) {
    if (!named_ && link_as(path)) return true;
    named_ = named_ || link_as(name_);
    // Flushed first, so that a crash cannot trade the old file for an empty one.
    if (!named_ || fsync(file_.get()) != 0 || rename(name_.c_str(), path.c_str()) != 0) return false;
    named_ = false;
    return true;
  }

private:
  bool link_as(const std::string& path) const {
    return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file_.get()).c_str(), AT_FDCWD, path.c_str(),
                  AT_SYMLINK_FOLLOW) == 0;
  }

  std::string name_;
  Descriptor file_;
  bool named_ = false;
};

}  // namespace

void write_file(const std::string& path, const std::function<void(int descriptor)>& fill) {
  const auto require = [&path](bool done) {
    if (!done) throw system_failure(path, "write");
  };
  struct stat old {};
  const bool replaces = stat(path.c_str(), &old) == 0;
  require(replaces ? access(path.c_str(), W_OK) == 0 : errno == ENOENT && !name_exists(path));
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    // Such as /dev/stdout, which may lead to a log that is being added to.
    struct stat status {};
    if (!replaces || fstat(stream, &status) != 0 || status.st_dev != old.st_dev ||
        status.st_ino != old.st_ino)
      continue;
    std::fflush(stdout);
    return fill(stream);
  }
  if (replaces && !S_ISREG(old.st_mode)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    require(static_cast<bool>(stream));
    return fill(stream.get());
  }
  const std::string target = replaces ? fs::canonical(path).string() : path;  // Through a link, not over it.
  std::error_code error;
  if (!replaces) fs::create_directories(folder_of(target), error);
  if (error) throw Error(path, "cannot make its folder: " + error.message());
  Draft draft(folder_of(target));
  require(static_cast<bool>(draft.file()));
  if (replaces) fchmod(draft.file().get(), old.st_mode & 0777);
  fill(draft.file().get());
  require(draft.become(target));
}

void write_file(const std::string& path, std::string_view text) {
  write_file(path, [&](int descriptor) {
    while (!text.empty()) {
      const ssize_t written = write(descriptor, text.data(), text.size());
      if (written < 0) throw system_failure(path, "write");
      text.remove_prefix(written);
    }
  });
}

}  // namespace sengoku
