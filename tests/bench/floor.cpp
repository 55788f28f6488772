// The least that any program could do, as baselines. It links only simdjson and libsndfile.
//   floor                  nothing
//   floor parse FOLDER     reads and parses every .json file
//   floor decode FOLDER    decodes every file
//   floor peak COMMAND...  runs a command, and prints its peak memory in KiB on standard error
#include <simdjson.h>
#include <sndfile.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <vector>

namespace {

bool parse(const char* folder) {
  simdjson::dom::parser parser;
  bool parsed = true;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".json") parsed &= parser.load(file.path()).error() == simdjson::SUCCESS;
  }
  return parsed;
}

bool decode(const char* folder) {
  std::vector<float> samples(1 << 14);
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    SF_INFO info{};
    SNDFILE* track = sf_open(file.path().c_str(), SFM_READ, &info);
    if (track == nullptr) continue;
    while (sf_readf_float(track, samples.data(), std::ssize(samples) / info.channels) > 0) continue;
    sf_close(track);
  }
  return true;
}

/// A child's peak starts from its parent's, so a small parent must be the one to measure it.
bool peak(char** command) {
  const pid_t child = fork();
  if (child == 0) _exit(execvp(command[0], command));
  rusage usage{};
  return wait4(child, nullptr, 0, &usage) == child && std::fprintf(stderr, "%ld\n", usage.ru_maxrss) > 0;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) return 0;
  const std::string_view job = argv[1];
  return (job == "parse" ? parse(argv[2]) : job == "decode" ? decode(argv[2]) : peak(argv + 2)) ? 0 : 2;
} catch (const std::exception&) {
  return 2;
}
