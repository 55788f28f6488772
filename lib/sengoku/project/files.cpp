#include "sengoku/project/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/text.hpp"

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

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::unique_ptr<std::FILE, Closer> open_to_read(const std::string& path) {
  std::unique_ptr<std::FILE, Closer> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw system_failure(path, "read");
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  return file;
}

std::string read_all(std::FILE* file, std::size_t first_read, const std::string& name) {
  std::string text(first_read, '\0');
  std::size_t size = 0;
  while ((size += std::fread(&text[size], 1, text.size() - size, file)) == text.size()) {
    if (text[0] == '\0') break;  // Not text, which its parser will say. It may have no end.
    if (size > limits::file_bytes) throw file_too_large(name);
    text.resize(std::min(2 * size, limits::file_bytes + spare_bytes));
  }
  if (std::ferror(file) != 0) throw system_failure(name, "read");
  text.resize(size);
  return text;
}

}  // namespace

Source read_file(const std::string& path) {
  if (path == standard_stream) {
    Source source{.text = read_all(stdin, first_read_of_a_stream, "standard input")};
    source.name = fmt::format("{}{}", standard_input_name, likely_ending(source.text));
    return source;
  }
  const auto file = open_to_read(path);
  std::error_code is_stream;
  const std::uintmax_t size = fs::file_size(path, is_stream);
  if (!is_stream && size > limits::file_bytes) throw file_too_large(path);
  return {.name = path,
          .text = read_all(file.get(), is_stream ? first_read_of_a_stream : size + spare_bytes, path)};
}

std::string read_start(const std::string& path, std::size_t bytes) {
  std::string text(bytes, '\0');
  text.resize(std::fread(text.data(), 1, bytes, open_to_read(path).get()));
  return text;
}

bool name_exists(const std::string& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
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
  return (real(folder_of(file)) / fs::path(file).filename())
      .lexically_relative(real(folder))
      .generic_string();
}

std::string without_endings(const std::string& file) {
  std::string name = fs::path(file).replace_extension().string();
  if (ends_with_any(name, {".replay", ".chart", ".expected"})) name.erase(name.rfind('.'));
  return name;
}

bool is_folder(const std::string& path) {
  std::error_code absent;
  return path != standard_stream && fs::is_directory(path, absent);
}

bool names_a_folder(const std::string& out) { return out.ends_with('/') || is_folder(out); }

bool is_chart_file(std::string_view name) { return has_ending(name, ".chart.json"); }
bool is_log_file(std::string_view name) {
  return ends_with_any(name, {".replay.json", ".replay.csv", ".replay.tsv"});
}
bool is_golden_file(std::string_view name) { return has_ending(name, ".expected.json"); }
bool is_track_file(std::string_view name) {
  return ends_with_any(name, {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff"});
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
