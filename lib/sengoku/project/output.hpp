// Writing files whole or not at all. Commands go through `Disk`, which decides what may be replaced.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace sengoku {

/// Writes a file's bytes to an empty, seekable stream.
using Fill = std::function<void(std::ostream&)>;

/// Whether to wait for the disk before replacing a file. That is slow, and is for what cannot be made again.
enum class Durable : bool { no, yes };

/// The file takes the name `path` only once it is complete, so a failure or an interrupt leaves what was
/// there before. Makes any folders that are missing. "-" is standard output. Throws `Error`.
void write_file(const std::string& path, const Fill& fill, Durable durable = Durable::no);
void write_file(const std::string& path, std::string_view text, Durable durable = Durable::no);

/// Throws the `Error` that `write_file` would for a place where it has no right to write.
void require_writable(const std::string& path);

}  // namespace sengoku
