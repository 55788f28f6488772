#include "flags.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/text.hpp"
#include "session.hpp"

namespace sengoku::cli {
namespace {

constexpr std::size_t help_column = 30;

const CommandEntry* find_command(std::span<const CommandEntry> commands, std::string_view word) {
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : commands) {
    if (entry.name == word) return &entry;
    names.emplace_back(entry.name);
  }
  if (word.starts_with('-')) return nullptr;
  throw Error("", "there is no command " + in_quotes(word), suggest(word, names));
}

/// Backwards, as CLI11 takes them. It would read a folder called "[pack]" as a list, so that gets a "./".
std::vector<std::string> arguments(char** first, char** last) {
  std::vector<std::string> words(std::reverse_iterator{last}, std::reverse_iterator{first});
  for (std::string& word : words) {
    if (word.starts_with('[') && word.ends_with(']') && name_exists(word)) word.insert(0, "./");
  }
  return words;
}

std::string help_with(const CLI::App& app, const std::string& usage) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  for (const std::string& extra : app.remaining()) {
    if (extra.starts_with("--"))
      return suggest(extra, std::vector<std::string_view>(names.begin(), names.end()));
  }
  return fmt::format("see `{} --help`", usage);
}

std::string flag_of(const std::string& name) { return name.substr(0, name.find(' ')); }
std::string value_of(const std::string& name) { return name.substr(name.find(' ') + 1); }

std::function<void(const std::string&)> checked(const std::string& name,
                                                const std::function<void(const std::string&)>& read) {
  return [name, read](const std::string& text) {
    try {
      // An unset variable in a script must not turn a gate or an output off.
      if (text.empty()) throw Error("", "it is empty");
      if (text == standard_stream && value_of(name) == "DIR")
        throw Error("", "a folder cannot be standard output", "name a folder");
      read(text);
    } catch (const Error& error) {
      throw Error("", fmt::format("bad value for {}: {}", flag_of(name), error.what()), error.finding().help);
    }
  };
}

}  // namespace

void Flags::paths(const std::string& name, std::vector<std::string>& into, const std::string& help,
                  bool required) {
  app_.add_option(name, into, help)->required(required)->type_name("");
}

void Flags::argument(const std::string& name, std::string& into, const std::string& help, bool required) {
  app_.add_option(name, into, help)->required(required)->type_name("");
}

void Flags::toggle(const std::string& name, bool& into, const std::string& help) {
  app_.add_flag(name, into, help);
}

void Flags::value(const std::string& name, const std::function<void(const std::string&)>& read,
                  const std::string& help, bool required) {
  app_.add_option_function<std::string>(flag_of(name), checked(name, read), help)
      ->type_name(value_of(name))
      ->required(required);
}

void Flags::values(const std::string& name, const std::function<void(const std::string&)>& read,
                   const std::string& help) {
  app_.add_option_function<std::string>(flag_of(name), checked(name, read), help)
      ->type_name(value_of(name))
      ->trigger_on_parse();
}

void Flags::text(const std::string& name, std::string& into, const std::string& help, bool required) {
  value(
      name, [&into](const std::string& text) { into = text; }, help, required);
}

void Flags::report(const std::string& name, std::string& into, const std::string& help) {
  const auto read = [this, &into](const std::string& file) {
    // With its name forgotten, the flag would take the first of the inputs and write over it.
    if (has_ending(file, ".json") || has_ending(file, ".lua") || is_csv_file(file) || is_editor_file(file) ||
        is_track_file(file)) {
      throw Error("", in_quotes(file) + " is named like one of the inputs",
                  "give the report's own name after the flag");
    }
    into = file;
    reports_to_standard_output_ |= file == standard_stream;
  };
  value(name, read, help);
}

void Flags::number(const std::string& name, std::optional<double>& into, Range range,
                   const std::string& help) {
  value(
      name, [&into, range](const std::string& text) { into = number_in(text, range); }, help);
}

void Flags::count(const std::string& name, std::uint64_t& into, Range range, const std::string& help) {
  const auto read = [&into, range](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), into);
    if (error == std::errc() && end == text.data() + text.size() && range.holds(static_cast<double>(into)))
      return;
    throw Error("", in_quotes(text),
                fmt::format("use a whole number from {:.0f} {}", range.min,
                            range.max == never ? "up" : fmt::format("to {:.0f}", range.max)));
  };
  value(name, read, help);
}

void Flags::choice(const std::string& name, std::optional<std::size_t>& into, Names names,
                   const std::string& help) {
  const auto read = [&into, names](const std::string& text) {
    into = named<std::size_t>(text, names);
    if (!into) throw Error("", in_quotes(text), suggest(text, names));
  };
  value(name, read,
        fmt::format("{}: {}", help, listed(std::vector<std::string>(names.begin(), names.end()), "or")));
}

double number_in(const std::string& text, Range range) {
  const std::optional<double> number = parse_decimal(text);
  if (number && range.holds(*number)) return *number;
  throw Error("", in_quotes(text),
              fmt::format("use a number from {} to {}", number_text(range.min), number_text(range.max)));
}

std::unique_ptr<Command> parse_command_line(int argc, char** argv, std::span<const CommandEntry> commands,
                                            Session& session) {
  if (argc < 2) throw Error("", "no command was given", "see `sengoku --help`");
  // Only the chosen command's flags are built, which keeps the start quick.
  const CommandEntry* entry = find_command(commands, argv[1]);
  const std::string usage = entry != nullptr ? fmt::format("sengoku {}", entry->name) : "sengoku";
  CLI::App app(entry != nullptr ? entry->summary
                                : "Simulates SENGOKU TRANCE without rendering, and verifies its charts",
               usage);
  app.get_formatter()->column_width(help_column);
  app.footer(fmt::format("Exit status: 0 passed, 1 a check failed, 2 could not run.\n\nExample:\n  {}",
                         (entry != nullptr ? entry : commands.data())->example));
  std::unique_ptr<Command> command = entry != nullptr ? entry->make() : nullptr;
  Flags flags(app);
  if (command) {
    command->declare(flags, session);
  } else {
    app.set_version_flag("--version", "sengoku " SENGOKU_VERSION);
    for (const CommandEntry& each : commands) app.add_subcommand(each.name, each.summary)->group("Commands");
  }
  try {
    app.parse(arguments(argv + (command ? 2 : 1), argv + argc));
  } catch (const CLI::CallForHelp&) {
    session.print(app.help());
    return nullptr;
  } catch (const CLI::CallForVersion& version) {
    session.print(std::string(version.what()) + "\n");
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw Error("", error.what(),
                command ? help_with(app, usage) : "put the command first; see `sengoku --help`");
  }
  if (!command) throw Error("", "no command was given", "put the command first; see `sengoku --help`");
  if (flags.reports_to_standard_output()) session.give_up_standard_output();
  return command;
}

}  // namespace sengoku::cli
