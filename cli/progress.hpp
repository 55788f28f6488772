#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace sengoku::cli {

/// A line on standard error, if that is a terminal, once the work has taken a second.
class Progress {
public:
  /// A `total` of 0 is not known.
  Progress(std::size_t total, std::string things);
  ~Progress();

  void advance(std::size_t count = 1) { done_ += count; }

  /// Clears the line, and keeps it clear for as long as the lock is held.
  std::unique_lock<std::mutex> make_way();

private:
  void show();

  std::size_t total_;
  std::string things_;
  std::atomic<std::size_t> done_ = 0;
  std::mutex mutex_;
  bool showing_ = false;
  bool over_ = false;
  std::condition_variable ended_;
  std::thread ticker_;
};

}  // namespace sengoku::cli
