// What one run reads and writes.
#pragma once

#include <mutex>
#include <set>

#include "sengoku/base/source.hpp"

namespace sengoku {

/// What a command is writing.
enum class Output { page, junit, witness, play, chart, lua, ticks, golden };

/// Safe to use from several threads. Everything throws `Error`.
class Disk {
public:
  explicit Disk(bool force = false) : force_(force) {}

  /// Reads a file, and counts it as an input.
  Source read(const std::string& file);
  void count_as_input(const std::string& file);
  /// Throws `Error` if `file` is one of the run's inputs, by any name.
  void refuse_input(const std::string& file);
  /// Whole or not at all, and never over an input.
  void write(Output kind, const std::string& file, std::string_view text);

  bool forced() const { return force_; }

private:
  bool force_;
  std::mutex inputs_mutex_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_;  ///< By device and inode.
};

}  // namespace sengoku
