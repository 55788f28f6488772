// Of reports that come one at a time, the few that a page has room for.
#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace sengoku {

/// Keeps those that most need a look, and of equals the earliest.
template <class Report>
class Shortlist {
public:
  static constexpr std::size_t room = 200;

  void add(Report report, double need) {
    kept_.emplace(std::pair(-need, offered_++), std::move(report));
    if (kept_.size() > room) kept_.erase(std::prev(kept_.end()));
  }

  std::size_t offered() const { return offered_; }

  /// In the order in which they came.
  std::vector<const Report*> kept() const {
    std::map<std::size_t, const Report*> by_number;
    for (const auto& [rank, report] : kept_) by_number.emplace(rank.second, &report);
    std::vector<const Report*> reports;
    reports.reserve(by_number.size());
    for (const auto& [number, report] : by_number) reports.push_back(report);
    return reports;
  }

private:
  std::map<std::pair<double, std::size_t>, Report> kept_;
  std::size_t offered_ = 0;
};

}  // namespace sengoku
