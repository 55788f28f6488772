#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_set>

#include "sengoku/base/names.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// Gives every spelling of a path the same text. A link to a file stays a file of its own, with its own
/// golden.
class RealNames {
public:
  std::string of(const std::string& file) {
    const auto [folder, is_new] = folders_.try_emplace(folder_of(file));
    std::error_code unreadable;  // Which is reported when the file is read.
    if (is_new) folder->second = fs::weakly_canonical(fs::absolute(folder->first), unreadable);
    return unreadable ? file : (folder->second / fs::path(file).filename()).string();
  }

private:
  std::map<std::string, fs::path> folders_;
};

std::string lower_case_name(std::string_view path) {
  std::string name(path.substr(path.rfind('/') + 1));
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

/// Whether `word` is the last word before `ending`, as in "a-chart.json", "a.chart (1).json", "a.chart
/// copy.json" and "a.chart.json.txt". What tools leave as backups, such as "a.chart.json.orig", does not
/// count.
bool has_last_word(std::string_view path, std::string_view word, std::string_view ending) {
  std::string name = lower_case_name(path);
  if (name.ends_with(".txt")) name.resize(name.size() - 4);
  if (name.find(fmt::format(".{}", word)) != std::string::npos && name.ends_with(word)) return true;
  const std::size_t last_dot = name.rfind('.');
  if (last_dot == std::string::npos || name.compare(last_dot, ending.size(), ending) != 0) return false;
  name.resize(last_dot);
  for (const char* ours : {".chart", ".replay", ".expected", ".schema"}) {
    if (name.ends_with(ours) && word != ours + 1) return false;
  }
  const std::size_t at = name.rfind(word);
  const auto is_letter = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  if (at == std::string::npos || (at > 0 && is_letter(at - 1))) return false;
  const std::size_t end = at + word.size();
  return !is_letter(end) || (name[end] == 's' && !is_letter(end + 1));
}

bool is_backup(std::string_view path) {
  return path.ends_with('~') || has_ending(path, ".orig") || has_ending(path, ".bak");
}

}  // namespace

const FileKind chart_files{"charts (NAME.chart.json, .sm, .ssc or .osu)", is_chart_file, almost_a_chart,
                           is_editor_file};

const FileKind editor_files{"editors' files (.sm, .ssc or .osu)", is_editor_file};

std::string_view almost_a_chart(std::string_view path) {
  if (is_editor_file(path)) return "an editor's file that no chart here records as its source";
  if (is_log_file(path) || is_golden_file(path) || is_backup(path)) return {};
  return has_last_word(path, "chart", ".json") ? "a chart's name ends in .chart.json" : "";
}

std::string_view almost_a_log(std::string_view path) {
  if (is_chart_file(path) || is_golden_file(path) || is_backup(path)) return {};
  if (has_last_word(path, "replay", ".json")) return "a log's name ends in .replay.json";
  const bool is_table =
      has_last_word(path, "replay", ".csv") || has_last_word(path, "replay", ".tsv") ||
      (is_csv_file(path) && name_exists(without_endings(std::string(path)) + ".chart.json"));
  return is_table ? "a log's name ends in .replay.csv or .replay.tsv" : "";
}

class Listing::Walk {
public:
  /// Linked folders wait until the real ones are done, so that a file keeps its own path.
  std::vector<Entry> from(const fs::path& root) {
    for (links_.insert(root); !links_.empty();) {
      const fs::path folder = links_.extract(links_.begin()).value();
      std::error_code unreadable;  // Which entering it reports.
      enter(folder, fs::canonical(folder, unreadable));
    }
    std::sort(found_.begin(), found_.end(), [](const Entry& a, const Entry& b) { return a.path < b.path; });
    return std::move(found_);
  }

private:
  void enter(const fs::path& folder, const fs::path& real) {
    if (!seen_.insert(real).second) return;
    const std::string real_start = (real / "").string();
    std::error_code error;
    for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error))
      visit(*next, real_start);
    if (error) found_.push_back({folder.string(), real.string(), Type::closed_folder, error.message()});
  }

  void visit(const fs::directory_entry& entry, const std::string& real_start) {
    const std::string name = entry.path().filename().string();
    std::error_code broken;
    if (entry.is_directory(broken)) {
      entry.is_symlink(broken) ? void(links_.insert(entry.path())) : enter(entry.path(), real_start + name);
      return;
    }
    // What macOS leaves beside a file on another system's disk, and Emacs beside one that is open.
    if (name.starts_with("._") || name.starts_with(".#")) return;
    const Type type = entry.is_regular_file(broken) ? Type::file
                      : entry.exists(broken)        ? Type::special
                                                    : Type::broken_link;
    found_.push_back({.path = entry.path().generic_string(), .real = real_start + name, .type = type});
  }

  std::set<fs::path> seen_;
  std::set<fs::path> links_;
  std::vector<Entry> found_;
};

Listing::Listing(std::span<const std::string> paths) {
  RealNames real;
  for (const std::string& path : paths) {
    Root& root = roots_.emplace_back(Root{.path = path, .is_folder = is_folder(path)});
    root.entries =
        root.is_folder ? Walk().from(path) : std::vector<Entry>{{.path = path, .real = real.of(path)}};
  }
}

std::vector<const Listing::Entry*> Listing::Root::of(const FileKind& kind) const {
  const auto matches = [&](const Entry& entry) { return kind.matches(entry.path); };
  const bool falls_back = kind.otherwise != nullptr && std::none_of(entries.begin(), entries.end(), matches);
  const FileKind::Test test = falls_back ? kind.otherwise : kind.matches;
  std::vector<const Entry*> chosen;
  for (const Entry& entry : entries) {
    if (!is_folder || entry.type == Type::closed_folder || test(entry.path)) chosen.push_back(&entry);
  }
  return chosen;
}

std::vector<Found> Listing::find(const FileKind& kind) const {
  std::vector<Found> all;
  std::unordered_set<std::string_view> seen;
  const auto refuse = [&all](const std::string& path, const std::string& message) {
    all.push_back({path, Error(path, message).finding()});
  };
  for (const Root& root : roots_) {
    const std::vector<const Entry*> entries = root.of(kind);
    if (entries.empty()) refuse(root.path, fmt::format("nothing to check: this folder has no {}", kind.name));
    for (const Entry* entry : entries) {
      if (roots_.size() > 1 && !seen.insert(entry->real).second) continue;
      if (entry->type == Type::closed_folder) {
        refuse(entry->path, "cannot read this folder: " + entry->problem);
      } else if (entry->type == Type::special) {
        refuse(entry->path, "this is not an ordinary file");
      } else {
        all.push_back({.path = entry->path});  // A broken link fails when it is read.
      }
    }
  }
  return all;
}

std::vector<std::string> Listing::in_folders(const FileKind& kind) const {
  std::vector<std::string> all;
  std::unordered_set<std::string_view> seen;
  for (const Root& root : roots_) {
    if (!root.is_folder) continue;
    for (const Entry* entry : root.of(kind)) {
      if (entry->type != Type::closed_folder && (roots_.size() == 1 || seen.insert(entry->real).second))
        all.push_back(entry->path);
    }
  }
  return all;
}

std::vector<PassedOver> Listing::passed_over(const FileKind& kind,
                                             std::span<const std::string> accounted) const {
  RealNames real;
  std::unordered_set<std::string> known;
  for (const std::string& file : accounted) known.insert(real.of(file));
  for (const Root& root : roots_) {
    for (const Entry* entry : root.of(kind)) known.insert(entry->real);
  }
  std::vector<PassedOver> all;
  for (const Root& root : roots_) {
    for (const Entry& entry : root.entries) {
      if (known.contains(entry.real)) continue;
      const std::string_view reason = entry.type == Type::broken_link ? "a link that leads nowhere"
                                      : kind.near_miss != nullptr     ? kind.near_miss(entry.path)
                                                                      : "";
      if (!reason.empty() && known.insert(entry.real).second)
        all.push_back({entry.path, std::string(reason)});
    }
  }
  return all;
}

std::vector<Found> files_below(const std::string& folder, const FileKind& kind) {
  std::vector<Found> all;
  for (std::string& path : Listing({&folder, 1}).in_folders(kind)) all.push_back({.path = std::move(path)});
  return all;
}

}  // namespace sengoku
