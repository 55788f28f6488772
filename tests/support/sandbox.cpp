#include "support/sandbox.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace sengoku::testing {
namespace fs = std::filesystem;

fs::path root() { return SENGOKU_ROOT; }

std::optional<fs::path> outside(std::string_view folder) {
  fs::path path = root().parent_path() / "shared" / folder;
  if (fs::exists(path)) return path;
  fmt::print("SKIPPED: the tests on ../shared/{}, which is not here\n", folder);
  return std::nullopt;
}

std::string contents(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return word + "'";
}

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "sengoku-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = fs::path(name) / "sandbox";
  fs::create_directory(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_.parent_path(), ignored);
}

fs::path Sandbox::write(const fs::path& name, std::string_view text) const {
  fs::path file = folder_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

Ran Sandbox::run(std::string_view command) const {
  const std::string programs = fs::read_symlink("/proc/self/exe").parent_path();
  const std::string line =
      fmt::format("cd {} && PATH={}:$PATH bash -c {} >../out 2>../err </dev/null",
                  shell_word(folder_.string()), shell_word(programs), shell_word(command));
  const int status = std::system(line.c_str());
  return {.status = WEXITSTATUS(status), .out = read("../out"), .err = read("../err")};
}

}  // namespace sengoku::testing
