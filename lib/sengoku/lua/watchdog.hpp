// Stops Lua that takes too long. Counting instructions would halve its speed, so a thread looks in instead.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// Watches one piece of work for as long as it lives.
class Watch {
public:
  /// `overdue(late)` is called from another thread, again and again, once the work has gone `limit` without
  /// progress. `late` is by how much.
  Watch(Seconds limit, std::function<void(Seconds late)> overdue);
  Watch(const Watch&) = delete;
  ~Watch();

  /// Work begins, or has made progress.
  void work() { step_.store(++steps_, std::memory_order_relaxed); }
  void rest() { step_.store(0, std::memory_order_relaxed); }

private:
  friend class Watchdog;

  Seconds limit_;
  std::function<void(Seconds)> overdue_;
  std::uint64_t steps_ = 0;
  std::atomic<std::uint64_t> step_ = 0;  ///< 0 at rest.
  std::uint64_t seen_ = 0;
  Seconds stalled_ = 0;
};

}  // namespace sengoku
