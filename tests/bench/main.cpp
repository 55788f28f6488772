// `bench [library|logs|charts|tracks|lua]...`: the table of docs/speed.md, on generated inputs.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "bench/measure.hpp"

int main(int argc, char** argv) try {
  using namespace sengoku::bench;
  const std::string programs = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const char* path = std::getenv("PATH");
  setenv("PATH", (programs + ":" + (path != nullptr ? path : "")).c_str(), 1);
  fmt::print("| work | cost | baseline | ratio |\n| --- | ---: | --- | ---: |\n");
  for (const auto& [name, group] : {std::pair("library", &library),
                                    {"logs", &logs},
                                    {"charts", &charts},
                                    {"tracks", &tracks},
                                    {"lua", &lua}}) {
    if (argc == 1 || std::count(argv + 1, argv + argc, std::string_view(name)) > 0)
      group(sengoku::testing::Sandbox());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
