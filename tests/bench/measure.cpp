#include "bench/measure.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>

namespace sengoku::bench {
namespace {

constexpr double seconds_a_row = 2;
constexpr int least_turns = 3;

double clock_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// Returns its CPU time. Exit status 1 is a finding, which is work like any other.
double spawn(Arguments command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
      WEXITSTATUS(status) > 1) {
    throw std::runtime_error(fmt::format("could not run {} {}", command.front(), command.back()));
  }
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// By this process and the children that it has waited for.
double bytes_read() {
  const std::string counts = testing::contents("/proc/self/io");
  return std::stod(counts.substr(counts.find(' ')));
}

std::string duration(double seconds) {
  return seconds < 1e-3 ? fmt::format("{:.3g} µs", seconds * 1e6)
         : seconds < 1  ? fmt::format("{:.3g} ms", seconds * 1e3)
                        : fmt::format("{:.3g} s", seconds);
}

void row(const std::string& work, const std::string& cost, const std::string& baseline,
         const std::string& ratio) {
  fmt::print("| {} | {} | {} | {} |\n", work, cost, baseline, ratio);
  std::fflush(stdout);
}

}  // namespace

Timed call(std::function<void()> work) {
  return [work = std::move(work)] {
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    work();
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
  };
}

Timed cpu(Arguments command) {
  return [command = std::move(command)] { return spawn(command); };
}

Timed wall(Arguments command) {
  return [command = std::move(command)] {
    const double start = clock_seconds(CLOCK_MONOTONIC);
    spawn(command);
    return clock_seconds(CLOCK_MONOTONIC) - start;
  };
}

void compare(const std::string& work, const Timed& ours, const std::string& baseline, const Timed& theirs) {
  double our_best = 1e9;
  double their_best = 1e9;
  const double until = clock_seconds(CLOCK_MONOTONIC) + seconds_a_row;
  for (int turn = 0; turn < least_turns || clock_seconds(CLOCK_MONOTONIC) < until; ++turn) {
    our_best = std::min(our_best, ours());
    their_best = std::min(their_best, theirs());
  }
  row(work, duration(our_best), baseline, fmt::format("{:.2f}", our_best / their_best));
}

void report_memory(const std::string& work, const Arguments& command, const testing::Sandbox& sandbox) {
  std::string line = "floor peak";
  for (const std::string& word : command) line += " " + testing::shell_word(word);
  const std::string kibibytes = sandbox.run(line + " 2>&1 >/dev/null | tail -n 1").out;
  row(work + ": peak memory", fmt::format("{:.1f} MB", std::stod(kibibytes) * 1024 / 1e6), "", "");
}

void report_bytes_read(const std::string& work, const Arguments& ours, const std::string& baseline,
                       const Arguments& theirs) {
  const auto read_by = [](const Arguments& command) {
    const double before = bytes_read();
    spawn(command);
    return bytes_read() - before;
  };
  const double bytes = read_by(ours);
  row(work + ": bytes read", fmt::format("{:.0f} MB", bytes / 1e6), baseline,
      fmt::format("{:.2f}", bytes / read_by(theirs)));
}

}  // namespace sengoku::bench
