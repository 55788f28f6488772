// A `console` block in the manual is a session: each `$` line is run, and must print what follows it, where
// `...` stands for any lines. A command that is meant to fail says so with `# exit 1`.
#include <cctype>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

#include "docs/manual.hpp"

using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

/// Every page starts afresh, with the examples beside it.
struct Reader : Sandbox {
  Reader() {
    for (const char* folder : {"charts", "docs/example"}) {
      fs::create_directories(*this / folder);
      fs::copy(root() / folder, *this / folder, fs::copy_options::recursive);
    }
  }
};

bool shows(std::string_view shown, std::string_view printed) {
  constexpr std::string_view gap = "...\n";
  const std::size_t at = shown.starts_with(gap) ? 0 : shown.find("\n...\n") + 1;
  if (at == 0 && !shown.starts_with(gap)) return shown == printed;
  if (!printed.starts_with(shown.substr(0, at))) return false;
  for (std::size_t skip = at; skip <= printed.size(); ++skip) {
    if (shows(shown.substr(at + gap.size()), printed.substr(skip))) return true;
  }
  return false;
}

/// What the page should show for a command: `shown`, if that is true or empty.
std::string true_output(const Reader& reader, const std::string& command, const std::string& shown) {
  const std::size_t comment = command.find("# exit ");
  const Ran outcome =
      reader.run("exec 2>&1; " + std::regex_replace(command, std::regex("^\\./dev run"), "sengoku"));
  CHECK_MESSAGE(outcome.status == (comment == std::string::npos ? 0 : std::stoi(command.substr(comment + 7))),
                command, "\n", outcome.out);
  return shown.empty() || shows(shown, outcome.out) ? shown : outcome.out;
}

/// What a link may name after its `#`.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  std::istringstream lines(contents(page));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("##")) continue;
    std::string anchor;
    for (const unsigned char each : line.substr(line.find(' ') + 1)) {
      if (each == ' ' || each == '-') anchor += '-';
      if (std::isalnum(each) != 0) anchor += static_cast<char>(std::tolower(each));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST_CASE("every command in the manual runs, and prints what the manual shows") {
  int commands = 0;
  for (const fs::path& page : manual_pages()) {
    const Reader reader;
    std::istringstream lines(contents(page));
    std::string text;
    std::string command;
    std::string shown;
    bool in_session = false;
    for (std::string line; std::getline(lines, line);) {
      if (!command.empty() && (line == "```" || line.starts_with("$ "))) {
        text += true_output(reader, std::exchange(command, {}), std::exchange(shown, {}));
        ++commands;
      }
      (command.empty() ? text : shown) += line + '\n';
      if (line.starts_with("```")) in_session = line == "```console";
      if (in_session && line.starts_with("$ ")) command = line.substr(2);
      CHECK_MESSAGE((in_session || !line.starts_with("sengoku ")), page.string(),
                    " has a command outside a console block: ", line);
    }
    check_current(page, text);
  }
  CHECK(commands > 20);
}

TEST_CASE("each command's help ends with an example that runs") {
  const Reader reader;
  std::istringstream names(
      reader.run(R"(sengoku --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')").out);
  int count = 0;
  for (std::string name; names >> name; ++count) {
    const Ran outcome = reader.run("sengoku " + name + " --help | grep . | tail -n 1 | tee example | bash");
    CHECK_MESSAGE(outcome.status == 0, name, outcome.err);
    CHECK(reader.read("example").starts_with("  sengoku " + name + " "));
  }
  CHECK(count == 12);
}

TEST_CASE("the library's example prints what the manual says") {
  CHECK(Sandbox().run("uses_sim").out == "lane 1: KIWAMI\nlane 2: SHIN\nscore 1600\n");
}

TEST_CASE("the manual's links lead somewhere") {
  const std::regex link(R"(\]\(([^):# ]*)(?:#([^)]+))?\))");
  for (const fs::path& page : manual_pages()) {
    const std::string text = contents(page);
    for (std::sregex_iterator each(text.begin(), text.end(), link), end; each != end; ++each) {
      const fs::path target = each->length(1) == 0 ? page : page.parent_path() / each->str(1);
      const bool leads =
          fs::exists(target) && (each->length(2) == 0 || anchors_of(target).contains(each->str(2)));
      CHECK_MESSAGE(leads, page.string(), ": ", each->str());
    }
  }
}
