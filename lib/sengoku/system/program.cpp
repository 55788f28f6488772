#include "sengoku/system/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sengoku::system {
namespace {

std::atomic<int> guards = 0;
std::atomic<int> waiting_signal = 0;

void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  waiting_signal = signal;
  if (guards == 0) end_by(signal);
}

void catch_interrupt(int signal) {
  // One that the parent ignores, as nohup does, stays ignored.
  if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
}

void release_guard() {
  if (--guards == 0 && waiting_signal != 0) end_by(waiting_signal);
}

}  // namespace

void prepare_program() {
  catch_interrupt(SIGINT);
  catch_interrupt(SIGTERM);
#ifdef _WIN32
  for (std::FILE* stream : {stdin, stdout}) setmode(fileno(stream), O_BINARY);
#else
  catch_interrupt(SIGHUP);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef __GLIBC__
  // Keep one file's memory for the next: getting it again from the kernel costs as much as the parsing.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

Uninterrupted::Uninterrupted() {
  ++guards;
  if (!is_wanted_to_end()) return;
  // Too late to start: the program is ending, now or when another thread lets go.
  release_guard();
  for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));
}

Uninterrupted::~Uninterrupted() { release_guard(); }

bool Uninterrupted::is_wanted_to_end() { return waiting_signal != 0; }

}  // namespace sengoku::system
