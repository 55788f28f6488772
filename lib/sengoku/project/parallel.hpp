#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace sengoku {

/// Runs `work(i)` for each `i` below `count` on up to `jobs` threads (0 for all cores), and gives each result
/// to `take`, in order and one at a time. So the number of threads never changes the output.
template <class Work, class Take>
void for_each_in_order(std::size_t count, std::size_t jobs, Work work, Take take) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, decltype(work(count))> waiting;
  std::size_t taken = 0;
  std::exception_ptr failure;
  const auto worker = [&] {
    try {
      for (std::size_t i = 0; (i = next++) < count;) {
        auto result = work(i);
        const std::scoped_lock lock(mutex);
        waiting.emplace(i, std::move(result));
        for (; !waiting.empty() && waiting.begin()->first == taken; ++taken)
          take(std::move(waiting.extract(waiting.begin()).mapped()));
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min(jobs, count)) helpers.emplace_back(worker);
  } catch (const std::exception&) {
    // The threads that did start will do the work.
  }
  worker();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sengoku
