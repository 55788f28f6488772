#include "sengoku/formats/log.hpp"

#include <fmt/format.h>

#include "sengoku/players/simulator.hpp"
#include "support/duel.hpp"
#include "support/generate.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

Log settled(Log log, const Source& source) {
  settle_inputs(log, source, {}, std::array{tap(2), tap(60)});
  return log;
}

Log read_json_log(const Source& source) { return settled(parse_json_log(source), source); }
Log read_csv_log(const Source& source) { return settled(parse_csv_log(source), source); }

std::string frames_every(double step, double audio_step) {
  std::string text = R"({"inputs": [], "frames": [[0, 0])";
  for (int i = 1; i < 100; ++i) text += fmt::format(", [{}, {}]", i * step, i * audio_step);
  return text + "]}";
}

}  // namespace

TEST_CASE("a written log reads back as the same doubles") {
  const Song song = song_of(200);
  Log log;
  Simulator(calibrated({}, 0.1 + 0.2), song.notes, presets[3], {.jitter = 0.002}, 1).play(0, &log);
  log.frames[0].audio = absent;
  log.frames[1].song_time = 1e-7 / 3;
  const Log again = parse_json_log({"f", log_json(log)});
  CHECK(again.calibration == 0.1 + 0.2);
  CHECK(again.frames[1].song_time == 1e-7 / 3);
  CHECK(!present(again.frames[0].audio));
  CHECK(std::equal(log.frames.begin() + 1, log.frames.end(), again.frames.begin() + 1, again.frames.end(),
                   [](Frame a, Frame b) { return a.now == b.now && a.audio == b.audio; }));
  CHECK(csv_text(again) == csv_text(log));
}

TEST_CASE("a key may stand for a lane, and an action is a press unless it says otherwise") {
  const Log log = read_json_log(
      {"f",
       R"({"inputs": [{"time": 3, "key": "k", "action": "release"}, {"time": 2, "key": "F", "lane": 2}]})"});
  CHECK(csv_text(log) == "time,lane,action\n2,2,press\n3,4,release\n");
}

TEST_CASE("a log says when its duel began and was paused, and a pause has no lane") {
  const Log log = read_json_log({"f", log_json({.begins_at = -2,
                                                .inputs = {{.time = 1, .action = Action::pause},
                                                           {.time = 2, .action = Action::resume}}})});
  CHECK(log.begins_at == -2);
  REQUIRE(log.inputs.size() == 2);
  CHECK(log.inputs[1].action == Action::resume);
  CHECK_THROWS_WITH(read_json_log({"f", R"({"inputs": [{"time": 1, "lane": 1, "action": "pause"}]})"}),
                    "a pause has no lane or key");
  CHECK_THROWS_WITH(read_json_log({"f", R"({"beginsAt": 9, "frames": [[0, 0]], "inputs": []})"}),
                    "beginsAt is 9, which is after the play");
}

TEST_CASE("a wall clock may be Unix time") {
  CHECK(
      read_json_log(
          {"f", R"({"frames": [[1.7e9, 0], [1700000002, 2]], "inputs": [{"time": 1700000002, "lane": 1}]})"})
          .inputs.size() == 1);
}

TEST_CASE("a log that cannot be meant is refused with the likely cause") {
  check_refusals(
      read_json_log,
      {
          {R"({"frames": [[1, null], [2, null]], "inputs": []})", "no frame has audio"},
          {R"({"frames": [], "inputs": []})", "no frame has audio"},
          {R"({"frames": [[2, 0], [1, 1]], "inputs": []})", "1:21: now goes back, from 2 to 1"},
          {R"({"frames": [[2]], "inputs": []})", "a frame is [now, audio]"},
          {R"({"frames": [[1, 2, 3, 4]], "inputs": []})", "more than the limit of 3"},
          {R"({"frames": [[1, nul]], "inputs": []})", "must be a number"},
          {R"({"frames": [[0, 0], [1e9, 1]], "inputs": []})", "the limit of 48 hours"},
          {R"({"frames": [[800, 0], [803, 3]], "inputs": [{"time": 2, "lane": 1}]})",
           "every input lies outside the frames"},
          {R"({"frames": [[0, 0], [3, 3]], "inputs": [{"time": 2, "lane": 1}, {"time": 1e9, "lane": 1}]})",
           "the limit of 48 hours"},
          {frames_every(21.7, 21.7), "the frames are 21.7 seconds apart"},
          {frames_every(0.0217, 21.7), "the audio runs 1000 times as fast"},
          {R"({"inputs": [{"time": 2000, "lane": 1}, {"time": 60000, "lane": 1}]})", "milliseconds"},
          {R"({"inputs": [{"time": 0, "lane": 1}, {"time": 2000, "lane": 1}, {"time": 60000, "lane": 1}]})",
           "milliseconds"},
          {R"({"inputs": [{"time": 1.7e9, "lane": 1}]})", "Unix times"},
          {R"({"inputs": [{"time": 2, "lane": 1}, {"time": 946080000, "lane": 1}]})",
           "past the limit of 48 hours"},
          {R"({"inputs": [{"time": -500, "lane": 1}]})", "long before the song"},
          {R"({"inputs": [{"time": 2}]})", "an input has no \"lane\""},
          {R"({"inputs": [{"time": 2, "key": "Q"}]})", "D, F, J and K"},
          {R"({"inputs": [{"time": 2, "key": "D", "lane": 2}]})", "is lane 1, but this input says lane 2"},
          {R"({"inputs": [], "observed": {"scor": 1}})", "did you mean \"score\"?"},
          {R"({"inputs": [], "observed": {"pool": {"tapDemand": [1]}}})", "each of the 4 lanes"},
      });
}

TEST_CASE("a CSV log as people save or type it gives the clean result") {
  for (const char* text : {
           "time,lane,action\n2.5,1,press\n3,2,release\n",
           "\xEF\xBB\xBFtime,lane,action\r\n2.5,1,press\r\n3,2,release",
           "time,lane,action\r2.5,1,\r3,2,release\r",
           "time\tlane\taction\n2,5\t1\tpress\n3\t2\trelease\n",
           "sep=;\nTime;Lane;Action\n2,500;1,0;Press\n;;\n\n3,000;2;RELEASE\n",
           "\"time\" , \"lane\",\"action\"\n\"2,5\", \" 1 \" ,press\n 3\u00A0,2.0\u3000,release\n",
           "My \"play, take 2\n\nnote,action,lane,time,\n\"a,\nb\",release,2,3,\n,press,1,2.5,\n",
           "Time (ms),key,action\n2500,d,press\n3000.0,F,release\n",
           "time_ms;lane;action\n2500,000;D;press\n# a remark\n+3e3;f;release\n",
           "time,lane,key,action\n2.5,1,D,press,oops\n3,,F,release\n",
       }) {
    CHECK_MESSAGE(csv_text(read_csv_log({"f", text})) == "time,lane,action\n2.5,1,press\n3,2,release\n",
                  text);
  }
}

TEST_CASE("a CSV log that is wrong or ambiguous is refused with the cause") {
  check_refusals(read_csv_log,
                 {
                     {"", "the file is empty"},
                     {"2.5,1\n", "no header row"},
                     {"time,time_ms,lane\n", "two columns give the same thing"},
                     {"time,lane\n2.5,1\n2,5,1\n",
                      "3:1: this row has more cells than the header; is that a decimal comma?"},
                     {"time_ms;lane\n900;1\n2.500;1\n", "3:1: this time is ambiguous"},
                     {"time_ms,lane\n\"2,500\",1\n", "this time is ambiguous"},
                     {"time;lane\n2,5;1\n3.125;1\n", "this time is ambiguous"},
                     {"time;lane\n1.002,5;1\n", "is not a number"},
                     {"time,lane\nnan,1\n", "is not a number"},
                     {"time,lane\n,1\n", "has no time"},
                     {"time,lane\n#N/A,1\n", "is not a number"},
                     {"time,lane\n2,1\n1e9,1\n", "3:1: an input at 1000000000 seconds is past the limit"},
                     {"time_ms,lane\n2.0,1\n60.0,1\n", "these look like seconds"},
                     {"time,lane,state\n2,1,down\n2.1,1,up\n", "no column is called action"},
                     {"time,lane,pressed\n2,1,1\n2.1,1,0\n", "no column is called action"},
                     {"time,lane\n" + std::string(3'000'000, ','), "longer than the limit"},
                     {"time,lane\n2.5,\n", "has no lane"},
                     {"time,lane\n2.5,0\n", "lanes are 1 to 4"},
                     {"time,lane\n2.5,1.9\n", "the lane cannot be \"1.9\""},
                     {"time,lane,action\n2.5,1,relase\n", "did you mean \"release\"?"},
                     {"time,lane,event\n2.5,1,press\n2.6,1,release\n", "no column is called action"},
                     {"time,lane,note\n2.5,1,\"oops\n3,2,\n", "2:1: a quote in this row is not closed"},
                     {std::string("\xFF\xFEt\0i\0", 6), "UTF-16"},
                 });
}
