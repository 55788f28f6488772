#include <iostream>
#include <sengoku/project/replay_file.hpp>

int main(int argc, char** argv) try {
  sengoku::Workspace workspace;
  for (int i = 1; i < argc; ++i) {
    const sengoku::PlayReport report = sengoku::replay_file(workspace, argv[i]);
    std::cout << report.result.judgements.size() << " notes replayed\n";
  }
} catch (const sengoku::Error& error) {
  std::cerr << error.finding().place.file << ": " << error.what() << '\n';
  return 2;
}
