#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <condition_variable>
#include <utility>

namespace sengoku::cli {

Progress::Progress(std::size_t total, std::string things) : total_(total), things_(std::move(things)) {
  if (isatty(STDERR_FILENO) != 0) ticker_ = std::jthread([this](const std::stop_token& stop) { show(stop); });
}

Progress::~Progress() {
  ticker_ = {};
  make_way();
}

std::unique_lock<std::mutex> Progress::make_way() {
  std::unique_lock lock(mutex_);
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
  return lock;
}

void Progress::show(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  for (auto pause = 1000ms; !stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
       pause = 100ms) {
    std::fputs(fmt::format("\r\x1b[K{} of {} {}", done_.load(), total_, things_).c_str(), stderr);
    showing_ = true;
  }
}

}  // namespace sengoku::cli
