// The command line. CLI11 stays behind this header, because it is slow to compile and to lint.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/base/names.hpp"
#include "sengoku/game/settings_table.hpp"

namespace CLI {
class App;
}

namespace sengoku::cli {

/// Declares a command's arguments. A name is like "--seed N" or "-o,--output OUT", with the value's name
/// last.
class Flags {
public:
  explicit Flags(CLI::App& app) : app_(app) {}

  void paths(const std::string& name, std::vector<std::string>& into, const std::string& help,
             bool required = true);
  void argument(const std::string& name, std::string& into, const std::string& help, bool required = true);
  void toggle(const std::string& name, bool& into, const std::string& help);
  void text(const std::string& name, std::string& into, const std::string& help, bool required = false);
  void report(const std::string& name, std::string& into, const std::string& help);  ///< A file to write.
  void number(const std::string& name, std::optional<double>& into, Range range, const std::string& help);
  void count(const std::string& name, std::uint64_t& into, Range range, const std::string& help);
  void choice(const std::string& name, std::optional<std::size_t>& into, Names names,
              const std::string& help);

  /// `read` throws `Error` for a value that it cannot take.
  void value(const std::string& name, const std::function<void(const std::string&)>& read,
             const std::string& help, bool required = false);

  /// The same for a flag that may be given many times, with one value each time.
  void values(const std::string& name, const std::function<void(const std::string&)>& read,
              const std::string& help);

  /// Whether a report was sent to "-".
  bool reports_to_standard_output() const { return reports_to_standard_output_; }

private:
  CLI::App& app_;
  bool reports_to_standard_output_ = false;
};

/// Throws `Error` unless the text is a number in range.
double number_in(const std::string& text, Range range);

class Session;

class Command {
public:
  virtual ~Command() = default;
  virtual void declare(Flags& flags, Session& session) = 0;
  virtual void run(Session& session) = 0;
};

struct CommandEntry {
  const char* name;
  const char* summary;
  const char* example;
  std::unique_ptr<Command> (*make)();
};

/// Returns the command to run with its arguments read, or nothing after printing help or the version. Throws
/// `Error` for bad usage.
std::unique_ptr<Command> parse_command_line(int argc, char** argv, std::span<const CommandEntry> commands,
                                            Session& session);

}  // namespace sengoku::cli
