#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace sengoku {

/// Makes each key's value once, or fails to once, however many threads ask.
template <class T>
class Cache {
public:
  std::shared_ptr<const T> get(const std::string& key, auto&& make) {
    const std::shared_ptr<Entry> entry = find(key);
    const std::scoped_lock lock(entry->mutex);
    try {
      if (!entry->value && !entry->failure) entry->value = std::make_shared<const T>(make());
    } catch (...) {
      entry->failure = std::current_exception();
    }
    if (entry->failure) std::rethrow_exception(entry->failure);
    return entry->value;
  }

  /// Forgets every value but one. Those in use live on.
  void keep_only(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&key](const auto& entry) { return entry.first != key; });
  }

private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const T> value;
    std::exception_ptr failure;
  };

  std::shared_ptr<Entry> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Entry>& entry = entries_[key];
    if (!entry) entry = std::make_shared<Entry>();
    return entry;
  }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace sengoku
