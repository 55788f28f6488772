// A folder in which to run the real program.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/refusal.hpp"
#include "support/sandbox.hpp"

namespace sengoku::testing {

using Json = nlohmann::json;

/// Starts with `a.chart.json`, a tap at 2 s and a hold from 3 s to 4 s, and a log that plays it 10 and 60 ms
/// late.
struct Project : Sandbox {
  Project() {
    write("a.chart.json",
          R"({"bpm": 120, "notes": [{"beat": 4, "lane": 1}, {"beat": 6, "lane": 2, "length": 2}]})");
    write("a.replay.json", R"({"inputs": [{"time": 2.01, "lane": 1}, {"time": 3.06, "lane": 2}]})");
  }

  void copy_examples() const {
    std::filesystem::copy(root() / "charts", *this / "charts", std::filesystem::copy_options::recursive);
  }

  /// Runs a command that must exit with `status` and say each of `parts`. Returns its standard output.
  std::string expect(const std::string& command, int status,
                     std::initializer_list<std::string> parts = {}) const {
    const Ran outcome = run(command);
    CHECK_MESSAGE(outcome.status == status, command, "\n", outcome.out.substr(0, 2000), outcome.err);
    for (const std::string& part : parts) check_contains(outcome.out + outcome.err, part);
    return outcome.out;
  }

  /// A list of the lines of a command's JSON output.
  Json json(const std::string& command, int status = 0) const {
    Json lines = Json::array();
    std::istringstream out(expect(command + " --format json", status));
    for (std::string line; std::getline(out, line);) lines.push_back(Json::parse(line));
    return lines;
  }
};

}  // namespace sengoku::testing
