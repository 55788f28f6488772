// The running program: its terminal, its signals and its heap.
#pragma once

#include <cstdio>

namespace sengoku::system {

/// For a program's `main`, before any thread starts. Makes a closed pipe or a file-size limit a failed write,
/// and lets an `Uninterrupted` put off an interrupt.
void prepare_program();

bool is_terminal(std::FILE* stream);

/// While any of these lives, an interrupt waits. The program ends, by that signal, when the last one goes.
class Uninterrupted {
public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

  /// Whether an interrupt is waiting, so that long work should give up.
  static bool is_wanted_to_end();
};

}  // namespace sengoku::system
