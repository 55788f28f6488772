// Every command that writes, against every kind of file that a project holds.
#include <fmt/format.h>

#include <map>

#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

struct Writer {
  std::string kind;
  std::string command;
  std::string out;
};

const std::vector<Writer> writers{
    {"page", "replay a.replay.json --html out.html", "out.html"},
    {"page", "validate a.chart.json --html out.html", "out.html"},
    {"page", "simulate a.chart.json --plays 1 --html out.html", "out.html"},
    {"junit", "test a.replay.json --update --junit out.xml", "out.xml"},
    {"golden", "test a.replay.json --update", "a.expected.json"},
    {"witness", "validate dense.chart.json --witness .", "dense-witness.replay.json"},
    {"play", "simulate a.chart.json --plays 1 --fps 60 --save .", "a-60fps-0001.replay.json"},
    {"import", "import song.sm -o out.chart.json", "out.chart.json"},
    {"export", "export a.chart.json -o out.lua", "out.lua"},
    {"ticks", "export a.chart.json -o out.wav", "out.wav"},
};

struct Busy : Project {
  Busy() {
    write("song.sm", "#BPMS:0=120;#NOTES:dance-single::Easy:1::0000,1000;");
    std::string notes;
    for (int beat = 40; beat < 60; ++beat) notes += R"(,{"lane": 1, "beat": )" + std::to_string(beat) + "}";
    write("dense.chart.json", R"({"bpm": 600, "notes": [)" + notes.substr(1) + "]}");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Busy, "an output replaces its own kind, and no other file unless it is forced") {
  std::map<std::string, std::string> files{
      {"chart", read("a.chart.json")},
      {"log", read("a.replay.json")},
      {"table", "time,lane\n2,1\n"},
      {"game", R"({"format": "sengoku-game/1"})"},
      {"editor", read("song.sm")},
      {"track", contents(root() / "charts/okehazama.ogg")},
      {"module", "-- The game's core.\nreturn {}\n"},
      {"site", "<!DOCTYPE html><title>sengoku</title>"},
      {"other junit", R"(<?xml version="1.0"?><testsuites name="busted"/>)"},
      {"readme", "# Charts\n"}};
  for (const Writer& writer : writers) {
    for (int again = 0; again < 2; ++again)
      REQUIRE_MESSAGE(run("sengoku " + writer.command).status < 2, writer.command);
    files[writer.kind] = read(writer.out);
    REQUIRE(!files[writer.kind].empty());
  }
  for (const Writer& writer : writers) {
    for (const auto& file : files) {
      const auto& kind = file.first;
      const auto& bytes = file.second;
      INFO(writer.command, " over ", kind);
      write(writer.out, bytes);
      const bool refused = run("sengoku " + writer.command).status == 2;
      CHECK(refused == (kind != writer.kind));
      if (kind != writer.kind) CHECK((read(writer.out) == bytes));
    }
    INFO(writer.command);
    for (const auto& [bytes, flag] : {std::pair("mine", " --force"), {"", ""}}) {
      write(writer.out, bytes);
      CHECK(run("sengoku " + writer.command + flag).status < 2);
      CHECK(read(writer.out).size() > 50);
    }
  }
}

TEST_CASE_FIXTURE(Busy, "a second simulation does not overwrite the first one's plays, or add to them") {
  const std::string save = "sengoku simulate a.chart.json --fps 60 --save plays ";
  const std::string before = expect(save + "--plays 2 > /dev/null; cat plays/*", 0);
  expect(save + "--plays 40 --seed 9", 2, {"not this same play", "--force"});
  CHECK((expect("cat plays/*", 0) == before));
}

TEST_CASE_FIXTURE(Busy, "a run that read nothing leaves no stale page, and removes nobody else's") {
  write("bad.chart.json", "{");
  write("bad.replay.json", "{");
  for (const std::string command :
       {"replay %.replay.json", "validate %.chart.json", "simulate %.chart.json --plays 1"}) {
    const auto on = [&](const char* name) {
      return "sengoku " + std::string(command).replace(command.find('%'), 1, name) + " --html out.html";
    };
    expect("rm -f out.html; " + on("a"), 0);
    const std::string page = read("out.html");
    expect(on("bad"), 2);
    CHECK_MESSAGE((expect("cat out.html; true", 0) != page), command);
    write("out.html", "mine");
    expect(on("bad"), 2);
    CHECK(read("out.html") == "mine");
  }
}

TEST_CASE_FIXTURE(Project, "an interrupt while many files are replaced leaves each whole, and no draft") {
  const std::string save = "sengoku simulate a.chart.json --fps 60 --save plays --force -j 4 --plays ";
  expect(save + "100000 & until test -e plays/*-000300.*; do sleep 0.02; done; kill $!; wait $!", 143);
  for (const std::string signal : {"INT", "TERM", "HUP"})
    expect(fmt::format("timeout -s {} 0.1 {}100000", signal, save), 124);
  CHECK(expect("ls -A plays | grep -v 'replay.json$'; true", 0).empty());
  CHECK(expect("tail -qn 1 plays/* | sort -u", 0) == "}\n");
}
