// The game's `ST.bus`, with a type for each topic.
#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "sengoku/sim/events.hpp"

namespace sengoku {

/// Ends a subscription. It may be called twice, from inside a handler, or after the bus is gone.
using Off = std::function<void()>;

/// Handlers run in the order they subscribed, and may do anything to the bus but destroy it. One that
/// subscribes during an event hears the next; one that is removed during an event hears no more of it.
template <class... Events>
class BasicBus {
public:
  static constexpr std::array topics{Events::topic...};

  BasicBus() = default;
  BasicBus(const BasicBus&) = delete;
  BasicBus& operator=(const BasicBus&) = delete;

  template <class Event>
  Off on(std::function<void(const Event&)> handler) {
    auto& listeners = std::get<Listeners<Event>>(listeners_);
    sweep(listeners);
    listeners.push_back(std::make_shared<Listener<Event>>(Listener<Event>{std::move(handler)}));
    return [weak = std::weak_ptr(listeners.back())] {
      if (const auto listener = weak.lock()) listener->live = false;
    };
  }

  template <class Event>
  void emit(const Event& event) {
    const auto& listeners = std::get<Listeners<Event>>(listeners_);
    const Emitting emitting(depth_);
    // By index, because a handler that subscribes may move the vector.
    for (std::size_t i = 0, count = listeners.size(); i < count; ++i) {
      if (listeners[i]->live) listeners[i]->handler(event);
    }
  }

  void clear() { (clear(std::get<Listeners<Events>>(listeners_)), ...); }

private:
  template <class Event>
  struct Listener {
    std::function<void(const Event&)> handler;
    bool live = true;
  };

  template <class Event>
  using Listeners = std::vector<std::shared_ptr<Listener<Event>>>;

  struct Emitting {
    explicit Emitting(int& counter) : depth(counter) { ++depth; }
    ~Emitting() { --depth; }
    int& depth;
  };

  void clear(auto& listeners) {
    for (const auto& listener : listeners) listener->live = false;
    sweep(listeners);
  }

  /// Not during an event, when a dead handler may still be running.
  void sweep(auto& listeners) {
    if (depth_ == 0) std::erase_if(listeners, [](const auto& listener) { return !listener->live; });
  }

  std::tuple<Listeners<Events>...> listeners_;
  int depth_ = 0;
};

using Bus = BasicBus<DuelBegin, NoteSpawn, NoteHit, NoteMiss, HoldBegin, HoldEnd, HighwayCorridor, HoldTick,
                     HoldRelease, HoldRegrab, StrayPress, LostPress, DuelPause, DuelResume>;

/// Subscriptions that end with their owner.
class Subscriptions {
public:
  Subscriptions() = default;
  Subscriptions(const Subscriptions&) = delete;
  Subscriptions& operator=(const Subscriptions&) = delete;
  ~Subscriptions() { end(); }

  void add(Off off) { offs_.push_back(std::move(off)); }

  void end() {
    for (const Off& off : offs_) off();
    offs_.clear();
  }

private:
  std::vector<Off> offs_;
};

}  // namespace sengoku
