// A file that takes its name only once it is whole.
#pragma once

#include <ios>
#include <optional>
#include <streambuf>
#include <string>

#include "sengoku/system/program.hpp"

namespace sengoku::system {

/// Unbuffered and seekable. It keeps its first failure, after which it writes nothing. If it never takes a
/// name it leaves nothing behind: not after an interrupt, nor, where the file system allows, after a kill.
class Draft final : public std::streambuf {
public:
  Draft(const std::string& folder, std::optional<unsigned> permissions);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() override;

  /// Waits until the bytes are on the disk, which takes far longer than writing them.
  void make_durable();

  /// Replaces any file of that name, in one step.
  void become(const std::string& path);

  /// An `errno`; 0 if all is well.
  int error() const { return error_; }

private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*unused*/) override;
  pos_type seekpos(pos_type position, std::ios::openmode mode) override;

  bool require(bool done);
  bool link_as(const std::string& path) const;
  void close_file();

  std::string name_;
  std::optional<Uninterrupted> named_;  ///< For as long as the file is called `name_`.
  bool durable_ = false;
  int file_ = -1;
  int error_ = 0;
};

}  // namespace sengoku::system
