#include "sengoku/project/disk.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

/// Nothing for a name that is free, or is a device or a stream, since writing there replaces nothing.
std::optional<system::FileFacts> stored_at(const std::string& file) {
  const std::optional<system::FileFacts> facts =
      file == standard_stream ? std::nullopt : system::facts_of(file);
  return facts && facts->is_ordinary ? facts : std::nullopt;
}

}  // namespace

Source Disk::read(const std::string& file) {
  if (count_as_input(file)) return read_file(file);
  // A pipe can be read only once. Standard input is asked for again by the name that it was given.
  const std::scoped_lock lock(mutex_);
  for (const auto& [path, source] : streams_) {
    if (path == file || source.name == file) return source;
  }
  return streams_.emplace_back(file, read_file(file)).second;
}

bool Disk::count_as_input(const std::string& file) {
  const std::optional<system::FileFacts> facts = stored_at(file);
  const std::scoped_lock lock(mutex_);
  if (facts) inputs_.insert(facts->id);
  return facts.has_value();
}

bool Disk::is_input(system::FileId file) {
  const std::scoped_lock lock(mutex_);
  return inputs_.contains(file);
}

void Disk::require_replaceable(Output kind, const std::string& file, std::optional<std::string_view> text) {
  const std::optional<system::FileFacts> old = stored_at(file);
  if (!old) return;
  // A golden is read before it is updated.
  if (kind != Output::golden && is_input(old->id)) {
    throw Error(file, "this is one of the inputs, so it was not written over",
                "choose another name for the output");
  }
  if (force_ || old->size == 0) return;
  const std::string reason = why_not_replace(kind, file, text);
  if (reason.empty() || system::standard_stream_to(*old) != nullptr) return;
  throw Error(file, fmt::format("this file {}, so it was not written over", reason),
              kind == Output::golden ? "move it away, or pass --force to replace it"
                                     : "choose another name for the output, or pass --force to replace it");
}

void Disk::claim(Output kind, const std::string& file, std::optional<std::string_view> text) {
  require_replaceable(kind, file, text);
  require_writable(file);
}

void Disk::write(Output kind, const std::string& file, std::string_view text) {
  require_replaceable(kind, file, text);
  write_file(file, text);
}

void Disk::write(Output kind, const std::string& file, const Fill& fill) {
  require_replaceable(kind, file, "");
  write_file(file, fill);
}

void Disk::discard(Output kind, const std::string& file) {
  failure_of(file, [&] {
    const std::optional<system::FileFacts> old = stored_at(file);
    if (!old || is_input(old->id) || system::standard_stream_to(*old) != nullptr) return;
    if (!why_not_replace(kind, file, "").empty()) return;
    // A link is kept for the next run to write through.
    std::filesystem::is_symlink(file) ? write_file(file, "") : void(std::filesystem::remove(file));
  });
}

void Disk::amend(const Source& read, std::string_view text) {
  if (!stored_at(read.name)) throw Error(read.name, "this is not an ordinary file, so it cannot be edited");
  if (read_file(read.name).text != read.text)
    throw Error(read.name, "this file has changed since it was read, so it was not edited",
                "run the command again");
  write_file(read.name, text, Durable::yes);
}

}  // namespace sengoku
