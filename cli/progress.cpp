#include "progress.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "sengoku/system/program.hpp"

namespace sengoku::cli {

Progress::Progress(std::size_t total, std::string things) : total_(total), things_(std::move(things)) {
  if (system::is_terminal(stderr)) ticker_ = std::thread([this] { show(); });
}

Progress::~Progress() {
  {
    const auto lock = make_way();
    over_ = true;
  }
  ended_.notify_one();
  if (ticker_.joinable()) ticker_.join();
}

std::unique_lock<std::mutex> Progress::make_way() {
  std::unique_lock lock(mutex_);
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
  return lock;
}

void Progress::show() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  for (auto pause = 1000ms; !ended_.wait_for(lock, pause, [this] { return over_; }); pause = 100ms) {
    const std::string of = total_ == 0 ? "" : fmt::format(" of {}", total_);
    std::fputs(fmt::format("\r\x1b[K{}{} {}", done_.load(), of, things_).c_str(), stderr);
    showing_ = true;
  }
}

}  // namespace sengoku::cli
