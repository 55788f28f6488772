#include "sengoku/project/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/text.hpp"
#include "sengoku/project/descriptor.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// Spare room after the text saves the JSON reader a copy.
constexpr std::size_t spare_bytes = 128;
constexpr std::size_t first_read_of_a_stream = 1 << 16;

bool ends_with_any(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::any_of(endings.begin(), endings.end(),
                     [name](std::string_view ending) { return has_ending(name, ending); });
}

class Walk {
public:
  explicit Walk(const FileKind& kind) : kind_(kind) {}

  /// Linked folders wait until the real ones are done, so that a file keeps its own path.
  std::vector<Found> from(const fs::path& root) {
    for (links_.insert(root); !links_.empty();) enter(links_.extract(links_.begin()).value());
    std::sort(found_.begin(), found_.end(), [](const Found& a, const Found& b) { return a.path < b.path; });
    return std::move(found_);
  }

private:
  void enter(const fs::path& folder) {
    struct stat status {};
    if (stat(folder.c_str(), &status) == 0 && !seen_.emplace(status.st_dev, status.st_ino).second) return;
    std::error_code error;
    for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error))
      visit(*next);
    if (error)
      found_.push_back({folder, Error(folder, "cannot read this folder: " + error.message()).finding()});
  }

  void visit(const fs::directory_entry& entry) {
    std::error_code broken;  // A link that leads nowhere fails when it is read.
    if (entry.is_directory(broken)) {
      entry.is_symlink(broken) ? void(links_.insert(entry.path())) : enter(entry.path());
    } else if (kind_.matches(entry.path().native()) && !entry.path().filename().native().starts_with("._")) {
      // "._NAME" is what macOS leaves beside a file on another system's disk.
      Found& found = found_.emplace_back(Found{.path = entry.path()});
      if (entry.is_other(broken)) found.failure = Error(found.path, "this is not an ordinary file").finding();
    }
  }

  const FileKind& kind_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::set<fs::path> links_;
  std::vector<Found> found_;
};

}  // namespace

Source read_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) throw system_failure(path, "read");
  if (static_cast<std::size_t>(status.st_size) > limits::file_bytes) throw file_too_large(path);

  Source source{.name = path};
  std::string& text = source.text;
  text.resize(S_ISREG(status.st_mode) ? status.st_size + spare_bytes : first_read_of_a_stream);
  std::size_t size = 0;
  for (ssize_t got = 0; (got = read(file.get(), &text[size], text.size() - size)) != 0;) {
    if (got < 0) throw system_failure(path, "read");
    size += got;
    if (text[0] == '\0') break;  // Not text, which its parser will say. It may have no end.
    if (size > limits::file_bytes) throw file_too_large(path);
    if (size == text.size()) text.resize(std::min(2 * size, limits::file_bytes + spare_bytes));
  }
  text.resize(size);
  return source;
}

bool name_exists(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0;
}

std::string folder_of(const std::string& file) {
  const std::size_t slash = file.rfind('/');
  return slash == std::string::npos ? "." : file.substr(0, std::max<std::size_t>(slash, 1));
}

std::string beside(const std::string& file, const std::string& path) {
  return path.starts_with('/') ? path : file.substr(0, file.rfind('/') + 1) + path;
}

std::string seen_from(const std::string& folder, const std::string& file) {
  const auto real = [](const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); };
  return (real(folder_of(file)) / fs::path(file).filename()).lexically_relative(real(folder));
}

std::string without_endings(const std::string& file) {
  std::string name = fs::path(file).replace_extension();
  if (ends_with_any(name, {".replay", ".chart", ".expected"})) name.erase(name.rfind('.'));
  return name;
}

bool is_chart_file(std::string_view name) { return has_ending(name, ".chart.json"); }
bool is_log_file(std::string_view name) {
  return ends_with_any(name, {".replay.json", ".replay.csv", ".replay.tsv"});
}
bool is_golden_file(std::string_view name) { return has_ending(name, ".expected.json"); }
bool is_track_file(std::string_view name) {
  return ends_with_any(name, {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff"});
}

std::vector<Found> files_below(const std::string& folder, const FileKind& kind) {
  std::error_code error;
  return fs::is_directory(folder, error) ? Walk(kind).from(folder) : std::vector<Found>{{.path = folder}};
}

std::vector<Found> find_files(std::span<const std::string> paths, const FileKind& kind) {
  std::vector<Found> all;
  for (const std::string& path : paths) {
    std::vector<Found> found = files_below(path, kind);
    if (found.empty())
      found.push_back(
          {path, Error(path, fmt::format("nothing to check: this folder has no {}", kind.name)).finding()});
    std::move(found.begin(), found.end(), std::back_inserter(all));
  }
  return all;
}

std::optional<Finding> failure_of(const std::string& file, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    Finding finding = error.finding();
    if (finding.place.file.empty()) finding.place.file = file;
    return finding;
  } catch (const std::bad_alloc&) {
    return Error(file, "there is not enough memory for this",
                 "a JSON file needs up to 8 times its size in address space, and each of --jobs reads one")
        .finding();
  } catch (const std::exception& error) {
    return Error(file, error.what()).finding();
  }
}

Error system_failure(const std::string& file, std::string_view verb, std::string help) {
  return {file, fmt::format("cannot {} it: {}", verb, std::generic_category().message(errno)),
          std::move(help)};
}

}  // namespace sengoku
