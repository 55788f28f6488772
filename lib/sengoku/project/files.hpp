// Reading and finding files. Paths are kept as the user gave them, since messages show them.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/finding.hpp"

namespace sengoku {

/// Throws `Error`.
Source read_file(const std::string& path);

/// Whether anything has that name, even a broken link.
bool name_exists(const std::string& path);

/// "." for a bare name.
std::string folder_of(const std::string& file);

/// What a `path` written in `file` refers to.
std::string beside(const std::string& file, const std::string& path);

/// The path to write in a file in `folder`, to refer to `file`.
std::string seen_from(const std::string& folder, const std::string& file);

/// The path without its endings: "a/b" for "a/b.replay.json", "a/b.chart.json" or "a/b.csv".
std::string without_endings(const std::string& file);

bool is_chart_file(std::string_view name);
bool is_log_file(std::string_view name);
bool is_golden_file(std::string_view name);
bool is_track_file(std::string_view name);

struct Found {
  std::string path;
  std::optional<Finding> failure;  ///< Why the path gives nothing to work on.
};

struct FileKind {
  std::string_view name;
  bool (*matches)(std::string_view name);
};

inline constexpr FileKind log_files{"logs (NAME.replay.json or NAME.replay.csv)", is_log_file};
inline constexpr FileKind track_files{"tracks (WAV, FLAC, Ogg or MP3)", is_track_file};

/// Every file of a kind below a folder, sorted by path; anything but a folder is itself. Links are followed,
/// but never round a loop.
std::vector<Found> files_below(const std::string& folder, const FileKind& kind);

/// The paths in order, with each folder standing for the files below it. An empty folder is a failure.
std::vector<Found> find_files(std::span<const std::string> paths, const FileKind& kind);

/// Runs the work on one file, and turns whatever stops it into a finding.
std::optional<Finding> failure_of(const std::string& file, const std::function<void()>& work);

/// An error for a system call that has just failed: "cannot read it: No such file or directory".
Error system_failure(const std::string& file, std::string_view verb, std::string help = {});

}  // namespace sengoku
