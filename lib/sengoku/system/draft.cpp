#include "sengoku/system/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <random>
#include <utility>

#include "sengoku/system/replace.hpp"

namespace sengoku::system {
namespace {

#ifdef _WIN32
constexpr int for_writing = O_WRONLY | O_BINARY | O_NOINHERIT;
int fsync(int file) { return _commit(file); }
#else
constexpr int for_writing = O_WRONLY | O_CLOEXEC;
#endif

constexpr std::streamsize longest_write = 1 << 30;

std::string unused_name(const std::string& folder) {
  static const unsigned run = std::random_device()();
  static std::atomic<unsigned> drafts = 0;
  return fmt::format("{}/.sengoku-{:x}-{}", folder, run, drafts++);
}

/// -1 where the system or the file system has no such files.
int open_nameless([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  static const bool can_link = access("/proc/self/fd", X_OK) == 0;
  if (can_link) return open(folder.c_str(), O_TMPFILE | for_writing, 0666);
#endif
  return -1;
}

}  // namespace

Draft::Draft(const std::string& folder, [[maybe_unused]] std::optional<unsigned> permissions)
    : name_(unused_name(folder)), file_(open_nameless(folder)) {
  if (file_ < 0) {
    named_.emplace();
    file_ = open(name_.c_str(), O_CREAT | O_EXCL | for_writing, 0666);
    if (!require(file_ >= 0)) named_.reset();
  }
#ifndef _WIN32
  if (permissions && file_ >= 0) fchmod(file_, static_cast<mode_t>(*permissions));
#endif
}

Draft::~Draft() {
  close_file();
  if (named_) unlink(name_.c_str());
}

void Draft::make_durable() {
  durable_ = true;
  if (error_ == 0) require(fsync(file_) == 0);
}

void Draft::become(const std::string& path) {
  if (error_ != 0) return;
  if (!named_) {
    if (link_as(path)) return;
    named_.emplace();
    if (!require(link_as(name_))) return;
  }
  close_file();
  if (error_ != 0) return;
  error_ = replace_file(name_, path, durable_);
  if (error_ == 0) named_.reset();
}

std::streamsize Draft::xsputn(const char* bytes, std::streamsize count) {
  if (Uninterrupted::is_wanted_to_end()) error_ = EINTR;
  std::streamsize done = 0;
  while (done < count && error_ == 0) {
    const auto written =
        write(file_, bytes + done, static_cast<unsigned>(std::min(count - done, longest_write)));
    if (require(written >= 0)) done += written;
  }
  return done;
}

Draft::int_type Draft::overflow(int_type byte) {
  if (byte == traits_type::eof()) return traits_type::not_eof(byte);
  const char one = traits_type::to_char_type(byte);
  return xsputn(&one, 1) == 1 ? byte : traits_type::eof();
}

Draft::pos_type Draft::seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*unused*/) {
  const int whence = from == std::ios::beg ? SEEK_SET : from == std::ios::cur ? SEEK_CUR : SEEK_END;
#ifdef _WIN32
  return _lseeki64(file_, offset, whence);
#else
  return lseek(file_, offset, whence);
#endif
}

Draft::pos_type Draft::seekpos(pos_type position, std::ios::openmode mode) {
  return seekoff(position, std::ios::beg, mode);
}

bool Draft::require(bool done) {
  if (!done && error_ == 0) error_ = errno;
  return done;
}

bool Draft::link_as([[maybe_unused]] const std::string& path) const {
#ifdef O_TMPFILE
  const std::string self = fmt::format("/proc/self/fd/{}", file_);
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
  return false;
#endif
}

void Draft::close_file() {
  if (file_ >= 0) require(close(std::exchange(file_, -1)) == 0);
}

}  // namespace sengoku::system
