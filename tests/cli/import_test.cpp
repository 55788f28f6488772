// import and export: sources, folders and standard streams.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

/// An editor's file with two difficulties, and a game whose stage starts eight beats before it.
struct Author : Project {
  Author() {
    write("sengoku.json", R"({"stages": [{"id": "one", "bpm": 120}]})");
    write("editor/song.sm",
          "#TITLE:Song;#OFFSET:-4;#BPMS:0=120;\n#NOTES:dance-single::Easy:1::1000;\n"
          "#NOTES:dance-single::Hard:1::0100\n0010;\n");
  }

  Json notes(const std::string& name) const {
    return Json::parse(read("charts/" + name + ".chart.json"))["notes"];
  }
};

const std::string import_all = "sengoku import editor/song.sm --stage one -o charts/";

}  // namespace

TEST_CASE_FIXTURE(Author, "import into a folder takes every difficulty, and each records its source") {
  for (int run = 0; run < 2; ++run) expect(import_all, 0, {"wrote charts/song-easy.chart.json"});
  const Json source = Json::parse(read("charts/song-hard.chart.json"))["source"];
  CHECK(source["file"] == "../editor/song.sm");
  CHECK(source["difficulty"] == "Hard");
  CHECK(notes("song-hard")[1] == Json{{"beat", 10}, {"lane", 3}});
}

TEST_CASE_FIXTURE(Author,
                  "a difficulty that is refused does not stop the others, and shared names are numbered") {
  write("editor/song.ssc",
        "#BPMS:0=120;#NOTES:dance-single::Edit:1::2000;#NOTES:dance-single::Edit:1::1000;"
        "#NOTES:dance-single::../x:1::1000;");
  expect("sengoku import editor -o charts/", 2,
         {"difficulty 1 (Edit): the hold", "passing over editor/song.sm"});
  CHECK(expect("ls charts", 0) == "song-edit-2.chart.json\nsong-x.chart.json\n");
}

TEST_CASE_FIXTURE(Author, "import of a folder refreshes its stale charts, on their stage, and no others") {
  expect(import_all + " && sengoku import charts", 0, {"refreshed 0 of 2"});
  expect("sed -i s/0010/0001/ editor/song.sm; sengoku import charts", 0, {"refreshed 1 of 2"});
  CHECK(notes("song-hard")[1] == Json{{"beat", 10}, {"lane", 4}});
  expect("sed -i 's/$/\\r/' editor/song.sm charts/*; sengoku import charts", 0, {"refreshed 0 of 2"});
  expect("sed -i s/0001/0010/ editor/song.sm; sengoku import charts", 0, {"refreshed 1 of 2"});
  expect("sengoku import a.chart.json", 2, {"nothing to refresh"});
  expect("rm editor/song.sm; sengoku import charts", 2, {"is not there"});
}

TEST_CASE_FIXTURE(Author, "no edit by hand is lost to an import, unless it is forced") {
  for (const char* edit : {R"(s/"lane": 2/"lane": 1/)", R"(s/"notes"/"allow": ["overlap"], &/)",
                           "1s,$, // mine,", R"(s/"notes"/"meta": 1, &/)"}) {
    INFO(edit);
    expect("sed -i s/0001/0010/ editor/song.sm; " + import_all + " --force && sed -i " + shell_word(edit) +
               " charts/song-hard.chart.json",
           0);
    const std::string edited = read("charts/song-hard.chart.json");
    expect(import_all, 2, {"has been edited since it was imported"});
    expect("sengoku import charts", 0, {"refreshed 0"});
    expect("sed -i s/0010/0001/ editor/song.sm; sengoku import charts", 2, {"the chart was edited too"});
    CHECK(read("charts/song-hard.chart.json") == edited);
    expect("sengoku import charts/song-hard.chart.json --force", 0, {"refreshed 1"});
  }
}

TEST_CASE_FIXTURE(Author, "a chart is not stale when the same change was made in both files") {
  expect(import_all + R"( && sed -i 's/"lane": 3/"lane": 4/' charts/* && sed -i s/0010/0001/ editor/song.sm)",
         0);
  expect("sengoku import charts", 0, {"refreshed 0"});
}

TEST_CASE_FIXTURE(Author, "a chart is not replaced from another source or another difficulty") {
  const std::string onto = " -o charts/song-easy.chart.json";
  expect(import_all + " && sengoku import editor/song.sm --difficulty Hard" + onto, 2,
         {"difficulty \"Easy\""});
  expect("sed s/1000/0001/ editor/song.sm > other.sm; sengoku import other.sm --difficulty Easy" + onto, 2,
         {"came from charts/../editor/song.sm"});
}

TEST_CASE_FIXTURE(Author, "a chart that records no source gains one if it is what the import would write") {
  const std::string command = "sengoku import editor/song.sm --difficulty Easy";
  expect(command + " > b.chart.json && ! grep source b.chart.json && " + command + " -o b.chart.json", 0);
  check_contains(read("b.chart.json"), "\"source\"");
}

TEST_CASE_FIXTURE(Author, "import says when it replaces a title's bytes") {
  write("b.sm", "#TITLE:Caf\xE9;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;");
  for (int run = 0; run < 2; ++run)
    expect("sengoku import b.sm -o b.chart.json", 0, {"the title is not UTF-8"});
  expect("sed -i s/1000/0100/ b.sm; sengoku import b.chart.json", 0, {"refreshed 1"});
}

TEST_CASE_FIXTURE(Author, "import warns of a left-over that is more than editors differ by") {
  CHECK(!run("sed -i 's/-4;/-4.009;/' editor/song.sm; " + import_all).says("warning"));
  expect("sed -i s/4.009/4.03/ editor/song.sm; " + import_all, 0, {"30.0 ms after", "[editor-offset]"});
}

TEST_CASE_FIXTURE(Author, "labels become a stage that the game file takes") {
  write("b.ssc",
        "#OFFSET:-4;#BPMS:0=120;#LABELS:4.333=drop,0=build;#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:1000,,"
        "0000,1000;");
  const Json stage = Json::parse(expect("sengoku import b.ssc --sections --stage one", 0));
  CHECK(stage["sections"] ==
        Json::parse(R"([{"name": "intro", "beats": 8}, {"name": "build", "beats": "4+1/3"},
                                             {"name": "drop", "beats": "7+2/3"}])"));
  write("sengoku.json", R"({"stages": [)" + expect("sengoku import b.ssc --sections", 0) + "]}");
  expect("sengoku import b.ssc --stage b", 0, {" 0.0 ms left over"});
  expect("sengoku import editor/song.sm --sections", 2, {"no labels"});
}

TEST_CASE_FIXTURE(
    Author, "export --check on a folder fails each export that is missing, stale or without its chart") {
  expect(import_all + "deep/ && sengoku export charts --check", 1, {"charts/deep/song-easy.lua: error"});
  write("charts/core.lua", "return {}");
  expect("sengoku export charts && sengoku export ./charts/ --check", 0, {"song-hard.lua is up to date"});
  expect("sed -i s/Song/Other/ charts/deep/song-hard.chart.json; sengoku export charts --check", 1,
         {"out of date"});
  expect("rm charts/deep/song-hard.chart.json; sengoku export charts --check", 1, {"has no chart"});
  expect(
      "sengoku export charts/ -o lua/ && test -f lua/deep/song-easy.lua && sengoku export charts -o lua "
      "--check",
      0);
  expect("sengoku export charts -o one.lua", 2, {"cannot be exported as one file"});
}

TEST_CASE_FIXTURE(Project, "export says when a chart has errors") {
  CHECK(!run("sengoku export a.chart.json").says("error"));
  write("a.chart.json", R"({"bpm": 120, "notes": [{"beat": 8, "lane": 1}, {"beat": 8, "lane": 1}]})");
  expect("sengoku export a.chart.json", 0, {"this chart has 1 error", "[duplicate-note]"});
}

TEST_CASE_FIXTURE(Author, "- is standard input, of whatever kind, or standard output") {
  check_contains(
      expect("sengoku import - --difficulty Hard -o - < editor/song.sm | sengoku export - -o -", 0),
      "{beat = 2, lane = 3, length = 0}");
  CHECK(json("sengoku replay - --chart a.chart.json < a.replay.json")[0]["counts"]["KIWAMI"] == 1);
  CHECK(json("printf 'time,lane\\n2,1\\n' | sengoku replay - --chart a.chart.json")[0]["counts"]["KIWAMI"] ==
        1);
  expect("sengoku replay - < a.replay.json", 2, {"pass --chart"});
  CHECK(json("sengoku validate - --stage one < editor/song.sm").size() == 2);
  CHECK(expect("sengoku replay a.replay.json --html -", 0, {"85.00%"}).starts_with("<!DOCTYPE html>"));
  expect("test ! -e ./-", 0);
}
