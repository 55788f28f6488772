#include "sengoku/system/replace.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

namespace sengoku::system {
namespace {

#if defined(RENAME_EXCHANGE) && defined(O_PATH)

/// A deleted file's blocks are freed at its last close, and some disks take milliseconds over that. One close
/// in so many is timed, and while they are slow the rest are made side by side.
class Closer {
public:
  ~Closer() { close_all(batch_); }

  void take(int file) {
    std::unique_lock lock(mutex_);
    if (taken_++ % timed_one_in != 0 && slow_in_a_row_ > 2) return add_to_batch(file);
    lock.unlock();
    const auto start = std::chrono::steady_clock::now();
    close(file);
    const bool was_slow = std::chrono::steady_clock::now() - start > slow;
    lock.lock();
    slow_in_a_row_ = was_slow ? slow_in_a_row_ + 1 : 0;
  }

private:
  static constexpr std::size_t timed_one_in = 128;
  static constexpr std::size_t batch_size = 8;
  static constexpr std::size_t most_batches = 24;
  static constexpr std::chrono::microseconds slow{150};

  static void close_all(const std::vector<int>& files) {
    for (const int file : files) close(file);
  }

  void add_to_batch(int file) {
    batch_.push_back(file);
    if (batch_.size() < batch_size) return;
    if (closing_.size() == most_batches) {
      closing_.front().wait();
      closing_.pop_front();
    }
    closing_.push_back(std::async(close_all, std::exchange(batch_, {})));
  }

  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::size_t slow_in_a_row_ = 0;
  std::vector<int> batch_;
  std::deque<std::future<void>> closing_;
};

/// As atomic as a rename, which on ext4 also sends the new file to the disk at once, at many times the cost.
bool swap_in(const std::string& from, const std::string& to) {
  static Closer closer;
  const int old = open(to.c_str(), O_PATH | O_CLOEXEC);
  if (old < 0) return false;
  const bool swapped = renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0;
  if (swapped) unlink(from.c_str());
  closer.take(old);
  return swapped;
}

#else

bool swap_in(const std::string& /*from*/, const std::string& /*to*/) { return false; }

#endif

}  // namespace

int replace_file(const std::string& from, const std::string& to, bool durable) {
  std::error_code failure;
  if (durable || !swap_in(from, to)) std::filesystem::rename(from, to, failure);
  return failure.default_error_condition().value();
}

}  // namespace sengoku::system
