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

/// In place of a path: standard input, or standard output.
inline constexpr std::string_view standard_stream = "-";
inline constexpr std::string_view standard_input_name = "<stdin>";

/// Throws `Error`. Standard input is given a name by what it holds, such as "<stdin>.csv".
Source read_file(const std::string& path);

/// At most that many of a file's first bytes. Throws `Error`.
std::string read_start(const std::string& path, std::size_t bytes);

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

bool is_folder(const std::string& path);

/// Whether an output names a folder to write into: one that exists, or any name that ends in a slash.
bool names_a_folder(const std::string& out);

bool is_chart_file(std::string_view name);
bool is_log_file(std::string_view name);
bool is_golden_file(std::string_view name);
bool is_track_file(std::string_view name);

struct Found {
  std::string path;
  std::optional<Finding> failure;  ///< Why the path gives nothing to work on.
};

struct FileKind {
  using Test = bool (*)(std::string_view path);

  std::string_view name;
  Test matches;
  /// Why a file that does not match may have been meant to; empty if it plainly was not.
  std::string_view (*near_miss)(std::string_view path) = nullptr;
  Test otherwise = nullptr;  ///< What to take from a folder in which nothing matches.
};

std::string_view almost_a_chart(std::string_view path);
std::string_view almost_a_log(std::string_view path);

/// Editors' files beside our charts are taken to be their sources, and count only in a folder without ours.
extern const FileKind chart_files;
extern const FileKind editor_files;
inline constexpr FileKind log_files{"logs (NAME.replay.json or NAME.replay.csv)", is_log_file, almost_a_log};
inline constexpr FileKind golden_files{"goldens (NAME.expected.json)", is_golden_file};
inline constexpr FileKind track_files{"tracks (WAV, FLAC, Ogg or MP3)", is_track_file};

/// A file that a folder's check left out, though its owner may think that it was checked.
struct PassedOver {
  std::string path;
  std::string reason;  ///< Such as "a chart's name ends in .chart.json".
};

/// The files that some paths stand for, from one walk. Each is given once, however many of the paths lead to
/// it. Links are followed, but never round a loop.
class Listing {
public:
  explicit Listing(std::span<const std::string> paths);

  /// The paths in order, with each folder standing for the files of that kind below it, sorted. A folder with
  /// none is a failure.
  std::vector<Found> find(const FileKind& kind) const;

  /// Only what the folders hold, and no failures.
  std::vector<std::string> in_folders(const FileKind& kind) const;

  /// Near misses and broken links that `find` leaves out, except those `accounted` for, by any spelling.
  std::vector<PassedOver> passed_over(const FileKind& kind,
                                      std::span<const std::string> accounted = {}) const;

private:
  enum class Type { file, broken_link, special, closed_folder };
  struct Entry {
    std::string path;
    std::string real;  ///< With its folder's links resolved.
    Type type = Type::file;
    std::string problem;
  };
  struct Root {
    std::string path;
    bool is_folder = false;
    std::vector<Entry> entries;

    std::vector<const Entry*> of(const FileKind& kind) const;
  };
  class Walk;

  std::vector<Root> roots_;
};

inline std::vector<Found> find_files(std::span<const std::string> paths, const FileKind& kind) {
  return Listing(paths).find(kind);
}

/// Every file of a kind below a folder, sorted by path.
std::vector<Found> files_below(const std::string& folder, const FileKind& kind);

/// Runs the work on one file, and turns whatever stops it into a finding.
std::optional<Finding> failure_of(const std::string& file, const std::function<void()>& work);

/// An error for a system call that has just failed: "cannot read it: No such file or directory".
Error system_failure(const std::string& file, std::string_view verb, std::string help = {});

}  // namespace sengoku
