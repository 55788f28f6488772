#include "sengoku/lua/watchdog.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace sengoku {

class Watchdog {
public:
  static Watchdog& shared() {
    static Watchdog watchdog;
    return watchdog;
  }

  ~Watchdog() {
    change([this] { over_ = true; });
    wake_.notify_one();
    thread_.join();
  }

  void add(Watch* watch) {
    change([&] { watches_.push_back(watch); });
  }
  void remove(Watch* watch) {
    change([&] { std::erase(watches_, watch); });
  }

private:
  void change(auto&& how) {
    const std::scoped_lock lock(mutex_);
    how();
  }

  /// Counts its own rounds and not the clock, so that a suspended process loses no time.
  void patrol() {
    constexpr Seconds round = 0.05;
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, std::chrono::duration<double>(round), [this] { return over_; })) {
      for (Watch* watch : watches_) {
        const std::uint64_t step = watch->step_.load(std::memory_order_relaxed);
        watch->stalled_ = step != 0 && step == watch->seen_ ? watch->stalled_ + round : 0;
        watch->seen_ = step;
        if (watch->stalled_ > watch->limit_) watch->overdue_(watch->stalled_ - watch->limit_);
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Watch*> watches_;
  bool over_ = false;
  std::thread thread_{[this] { patrol(); }};
};

Watch::Watch(Seconds limit, std::function<void(Seconds)> overdue)
    : limit_(limit), overdue_(std::move(overdue)) {
  Watchdog::shared().add(this);
}

Watch::~Watch() { Watchdog::shared().remove(this); }

}  // namespace sengoku
