// Awkward names, limits, and a system that does not cooperate.
#include <unistd.h>

#include "sengoku/project/disk.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/report/terminal.hpp"
#include "support/project.hpp"

using namespace sengoku::testing;

TEST_CASE_FIXTURE(Project, "paths with spaces, brackets and Japanese work, and tables stay aligned") {
  expect(
      "mkdir '[曲]'; for name in '桶狭間 の戦い' plain; do cp a.chart.json \"[曲]/$name.chart.json\"; cp "
      "a.replay.json \"[曲]/$name.replay.json\"; done",
      0);
  std::istringstream table(expect("sengoku replay '[曲]' | grep stamped", 0));
  std::vector<std::size_t> widths;
  for (std::string row; std::getline(table, row);) widths.push_back(sengoku::display_width(row));
  REQUIRE(widths.size() == 2);
  CHECK(widths[0] == widths[1]);
  CHECK(sengoku::display_width("桶a") == 3);
}

TEST_CASE_FIXTURE(Project, "a title cannot control the terminal") {
  write("a.chart.json",
        R"({"title": "a\u001b[2Jb\u009b\u202e", "bpm": 120, "notes": [{"beat": 4, "lane": 1}]})");
  for (const char* command : {"replay .", "validate .", "simulate a.chart.json --plays 1"}) {
    CHECK(expect(std::string("sengoku ") + command, 0, {R"(a\x1b[2Jb\u009b\u202e)"}).find('\x1b') ==
          std::string::npos);
  }
}

TEST_CASE_FIXTURE(Project, "a name or a title cannot pass for a command to GitHub") {
  write("::stop.chart.json", R"({"title": "##[error]x", "bpm": 120, "notes": [{"beat": 8, "lane": 1}]})");
  write("::bad.chart.json", "{");
  const Ran ran = run("sengoku validate ::*.json --format github 2>&1");
  CHECK(ran.says("::error file="));
  for (const char* command : {"::stop", "::bad", "##["}) CHECK_MESSAGE(!ran.says(command), ran.out);
}

TEST_CASE_FIXTURE(Project, "colour is only for a terminal without NO_COLOR") {
  const std::string on_terminal =
      "TERM=xterm /usr/bin/python3 -c 'import pty; pty.spawn([\"sengoku\", \"replay\", \".\"])'";
  expect("NO_COLOR= " + on_terminal, 0, {"\x1b[1m"});
  CHECK(expect("NO_COLOR=1 " + on_terminal, 0, {"85.00%"}).find('\x1b') == std::string::npos);
}

TEST_CASE_FIXTURE(Project, "no output goes over an input, by any name") {
  const std::string before = read("a.chart.json") + read("a.replay.json");
  expect("ln -s a.chart.json link.lua; ln a.replay.json hard", 0);
  for (const char* command :
       {"export a.chart.json -o link.lua", "replay . --html hard", "validate . --html a.chart.json",
        "test . --junit ./a.replay.json", "simulate a.chart.json --html a.chart.json"}) {
    expect(std::string("sengoku ") + command + " --force", 2, {"one of the inputs"});
  }
  CHECK(read("a.chart.json") + read("a.replay.json") == before);
}

TEST_CASE_FIXTURE(Project, "a report whose name is forgotten does not take the first input's") {
  expect("cp a.chart.json b.chart.json; sengoku validate --html *.chart.json", 2,
         {"named like one of the inputs"});
  CHECK(read("a.chart.json") == read("b.chart.json"));
}

TEST_CASE_FIXTURE(Project, "a report to /dev/stdout is added to the log that it is redirected to") {
  expect("echo earlier > ci.log; sengoku test . --update --junit /dev/stdout >> ci.log; cat ci.log", 0,
         {"earlier\ncreated", "0 failed\n<?xml"});
}

TEST_CASE_FIXTURE(Project, "a write that fails leaves the old file and nothing else") {
  copy_examples();
  write("out/a.lua", "old");
  for (const char* out : {"out/a.lua", "out/a.wav", "out/a.flac"}) {
    expect(std::string("ulimit -f 4; sengoku export charts/okehazama.chart.json --force -o ") + out, 2,
           {std::string(out) + ": error: cannot write it"});
  }
  CHECK(read("out/a.lua") == "old");
  CHECK(expect("ls -A out", 0) == "a.lua\n");
  expect("ulimit -f 20; sengoku init new", 2);
  CHECK(expect("find new -type f", 0).empty());
  if (geteuid() != 0)
    expect("chmod a-w out; sengoku export a.chart.json -o out/b.lua; status=$?; chmod u+w out; exit $status",
           2);
}

TEST_CASE_FIXTURE(Project, "an interrupt leaves no half-written file") {
  write("long.chart.json", R"({"bpm": 60, "notes": [{"beat": 10000, "lane": 1}]})");
  expect("mkdir out; timeout -s INT 0.5 sengoku export long.chart.json -o out/a.ogg", 124);
  CHECK(expect("ls -A out", 0).empty());
}

TEST_CASE_FIXTURE(Project, "a full disk or a closed pipe on standard output is never exit 0") {
  copy_examples();
  expect("sengoku replay a.replay.json > /dev/full", 2, {"No space left"});
  expect("sengoku --version > /dev/full", 2);
  expect("set -o pipefail; sengoku replay charts --trace --notes | true", 2);
}

TEST_CASE_FIXTURE(Project, "linked folders are followed once, and a link that loops is an error") {
  expect("mkdir suite; ln -s .. suite/up; ln -s . suite/self", 0);
  CHECK(json("sengoku replay suite").size() == 1);
  expect("ln -s b.replay.json b.replay.json; sengoku replay .", 2, {"b.replay.json: error", "85.00%"});
  expect("ln -s b.lua b.lua; sengoku export a.chart.json -o b.lua", 2);
  expect("mkfifo c.replay.json; sengoku replay .", 2, {"not an ordinary file"});
  expect("sengoku replay /dev/zero", 2, {"not text"});
}

TEST_CASE_FIXTURE(Project, "a file is found once, however it is spelled") {
  expect("mkdir -p logs/deep; cp a.* logs/deep; ln -s logs link", 0);
  CHECK(json("sengoku replay logs ./logs $PWD/logs/deep link logs/../link/deep/a.replay.json").size() == 1);
}

TEST_CASE_FIXTURE(Project, "a walk names what was nearly a chart or a log, and nothing else") {
  for (const char* name :
       {"b.chart (1).json", "b-chart.json", "b.Chart copy.json", "b.chart.json.txt", "b.chart", "b.sm",
        "used.sm", "a.csv", "b_replay.json", "b.replay (2).csv", "scores.csv", "package.json", "charter.json",
        "chart.schema.json", "a.chart.json.orig", "a.expected.json", "chart.lua"})
    write(name, "");
  expect("ln -s nowhere songs; ln -s nowhere '.#a.chart.json'", 0);
  const std::vector<std::string> paths{(*this / "").string()};
  const std::vector<std::string> used{(*this / "./used.sm").string()};
  const auto names = [&](const sengoku::FileKind& kind) {
    std::string all;
    for (const auto& file : sengoku::Listing(paths).passed_over(kind, used))
      all += file.path.substr(paths[0].size()) + "|";
    return all;
  };
  CHECK(names(sengoku::chart_files) ==
        "b-chart.json|b.Chart copy.json|b.chart|b.chart (1).json|b.chart.json.txt|b.sm|songs|");
  CHECK(names(sengoku::log_files) == "a.csv|b.replay (2).csv|b_replay.json|songs|");
}

TEST_CASE_FIXTURE(Project,
                  "an edit in place goes through a link, keeps the mode, and loses no newer change") {
  expect("chmod 640 a.chart.json; ln -s a.chart.json link", 0);
  sengoku::Disk disk;
  const sengoku::Source before = disk.read((*this / "link").string());
  disk.amend(before, "mended");
  CHECK(expect("test -L link && stat -c %a a.chart.json", 0) == "640\n");
  CHECK_THROWS_AS(disk.amend(before, "again"), sengoku::Error);
  CHECK(read("a.chart.json") == "mended");
}

TEST_CASE_FIXTURE(Project, "input past a limit is refused") {
  expect(
      R"((echo '{"bpm": 120, "notes": ['; yes '{"beat": 1, "lane": 1},' | head -n 1100000; echo '{}]}') > big.chart.json; sengoku validate big.chart.json)",
      2, {"limit of 1000000 notes"});
  expect(
      R"((echo '{"inputs": [], "frames": ['; yes '[0,0],' | head -n 10100000; echo '[]]}') > big.replay.json; sengoku replay big.replay.json)",
      2, {"limit of 10000000 frames"});
  expect("truncate -s 2G huge.csv; sengoku replay huge.csv", 2, {"limit of 1024 MiB"});
  write("a.chart.json", R"({"bpm": 60, "notes": [{"beat": 1, "lane": 1, "length": 172800}]})");
  for (const char* command : {"replay a.replay.json", "validate a.chart.json", "simulate a.chart.json"})
    expect(std::string("sengoku ") + command, 2, {"48 hours"});
}

TEST_CASE_FIXTURE(Project, "a 24-hour play is within the limits") {
  write("a.chart.json", R"({"bpm": 60, "notes": [{"beat": 86400, "lane": 1}]})");
  write("a.replay.json", R"({"inputs": [{"time": 86400.045, "lane": 1}]})");
  CHECK(json("sengoku replay .")[0]["counts"]["KIWAMI"] == 1);
}
