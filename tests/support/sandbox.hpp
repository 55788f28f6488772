// Files and processes for tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sengoku::testing {

/// The checkout.
std::filesystem::path root();

/// A folder of the outside test material in `../shared`. If it is absent, says that the test is skipped.
std::optional<std::filesystem::path> outside(std::string_view folder);

std::string contents(const std::filesystem::path& file);

/// One word for the shell.
std::string shell_word(std::string_view text);

struct Ran {
  int status = 0;
  std::string out;
  std::string err;

  bool says(std::string_view text) const { return (out + err).find(text) != std::string::npos; }
};

/// A temporary folder, removed with this object.
class Sandbox {
public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  std::filesystem::path operator/(const std::filesystem::path& name) const { return folder_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const;
  std::string read(const std::filesystem::path& name) const { return contents(folder_ / name); }

  /// Runs a shell command in the folder, with the programs of this build first on the PATH.
  Ran run(std::string_view command) const;

private:
  std::filesystem::path folder_;
};

}  // namespace sengoku::testing
