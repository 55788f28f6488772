// What one run reads and writes, and the one rule on what it may replace.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sengoku/base/source.hpp"
#include "sengoku/project/output.hpp"
#include "sengoku/project/ownership.hpp"
#include "sengoku/system/file.hpp"

namespace sengoku {

/// An output replaces only an earlier one of its kind, or an empty file. When forced, it replaces anything
/// but one of the run's inputs. "-" is standard input or output. Safe to use from several threads. Everything
/// throws `Error`.
class Disk {
public:
  explicit Disk(bool force = false) : force_(force) {}

  /// Reads a file, and counts it as an input.
  Source read(const std::string& file);
  /// Returns whether it is an ordinary file, since nothing else can be written over.
  bool count_as_input(const std::string& file);

  /// Throws what `write` would, and writes nothing: for before the work starts. Without its text, a chart or
  /// a play is checked only for being writable and no input.
  void claim(Output kind, const std::string& file, std::optional<std::string_view> text = std::nullopt);

  /// Whole or not at all.
  void write(Output kind, const std::string& file, std::string_view text);
  void write(Output kind, const std::string& file, const Fill& fill);

  /// Removes an earlier run's output, when this one has nothing to put there. Leaves any other file, even
  /// when forced, and never fails.
  void discard(Output kind, const std::string& file);

  /// Edits an input in place, whole or not at all, unless it has changed since it was `read`.
  void amend(const Source& read, std::string_view text);

  bool forced() const { return force_; }

private:
  bool is_input(system::FileId file);
  void require_replaceable(Output kind, const std::string& file, std::optional<std::string_view> text);

  bool force_;
  std::mutex mutex_;
  std::set<system::FileId> inputs_;
  std::vector<std::pair<std::string, Source>> streams_;  ///< By the path that each was read from.
};

}  // namespace sengoku
