// test and replay, when the game's own Lua decides.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

/// A whole game in one file: a count-in of a second, a pause, and a knock-out at the second miss.
constexpr const char* small_game = R"(
local WINDOW, GRACE, POINTS, NUDGE = 0.1, 0.1, 7, 0.18
local notes, judged, holding, lag, t, last, sample, paused = nil, {}, {}, 0, -1, nil, nil, false
local score, combo, misses = 0, 0, 0
local function judge(note, result, offset)
  combo = offset and combo + 1 or 0
  note.judgement = {beat = note.beat, lane = note.lane, result = result, offsetMs = offset and offset * 1000, combo = combo}
  judged[#judged + 1] = note.judgement
end
local function take(input)
  local held = holding[input.lane]
  if input.action == "release" and held then
    held.judgement.hold, holding[input.lane] = (held.beat + held.length) / 2 - t <= GRACE and "completed" or "dropped", nil
  end
  for _, note in ipairs(input.action == "press" and notes or {}) do
    local offset = t - lag - note.beat / 2
    if not note.judgement and note.lane == input.lane and math.abs(offset) <= WINDOW then
      judge(note, math.abs(offset) <= 0.045 and "KIWAMI" or "GOOD", offset)
      score, holding[note.lane] = score + POINTS, note.length > 0 and note or nil
      return
    end
  end
end
return {
  stages = function() return {{id = "one", bpm = 120, sections = {{name = "drop", beats = 16}}}} end,
  begin = function(duel) notes, lag, last = duel.notes, duel.calibrationSeconds, duel.now end,
  frame = function(now, audio, inputs)
    if not paused then t = t + now - last end
    if not paused and audio and audio ~= sample then t = t + NUDGE * (audio - t) end
    last, sample = now, audio
    for _, input in ipairs(inputs) do
      if not input.lane then paused = input.action == "pause" elseif not paused then take(input) end
    end
    for _, note in ipairs(notes) do
      if not note.judgement and t - note.beat / 2 > 0.15 then judge(note, "MISS"); misses = misses + 1 end
    end
    return t, misses >= 2 or t >= 8
  end,
  finish = function()
    return {judgements = judged, score = score, duel = {outcome = misses >= 2 and "lost" or t >= 8 and "won" or "undecided"},
            pool = {starved = false, peak = 3}, rounds = {{taken = #judged}}}
  end,
}
)";

struct Driven : Project {
  Driven() {
    write("sengoku.json", R"({"lua": {"driver": "game.lua"}})");
    write("game.lua", small_game);
    write("a.chart.json",
          R"({"stage": "one", "notes": [{"beat": 4, "lane": 1}, {"beat": 6, "lane": 2, "length": 2},
                                                        {"beat": 10, "lane": 1}]})");
    write("a.replay.json", R"({"inputs": [{"time": 2.01, "lane": 1}, {"time": 3.06, "lane": 2},
      {"time": 3.92, "lane": 2, "action": "release"}, {"time": 5, "lane": 1}]})");
  }

  /// The log gets frames from the count-in to song time 7, whose audio wavers once, after the last note.
  void add_frames() const {
    Json log = Json::parse(read("a.replay.json"));
    for (int i = -100; i <= 700; ++i)
      log["frames"].push_back({i / 100.0, i < 0 ? Json() : Json(i / 100.0 + (i == 600 ? 0.001 : 0))});
    write("a.replay.json", log.dump());
  }

  void change(const std::string& from, const std::string& to) const {
    std::string game = small_game;
    REQUIRE(game.find(from) != std::string::npos);
    write("game.lua", game.replace(game.find(from), from.size(), to));
  }
};

struct Pinned : Driven {
  Pinned() { expect("sengoku test . --update", 0, {"1 created", "the game played 1 log"}); }
};

}  // namespace

TEST_CASE_FIXTURE(Pinned, "a change to the game's Lua fails at its note, with a timeline of the lane") {
  expect("sengoku test . --strict", 0);
  change("0.1, 0.1, 7", "0.05, 0.1, 7");
  expect("sengoku test .", 1,
         {"beat 6 (drop), lane 2: GOOD -> MISS", "the nearest is at 3.0600 s",
          ">   3.0000 s  hold from beat 6", "score: 21 -> 14", "the game's Lua"});
  CHECK(json("sengoku test .", 1)[0]["findings"][0]["beat"] == 6);
  expect("sengoku test . --update && sengoku test .", 0, {"1 updated"});
}

TEST_CASE_FIXTURE(Pinned, "a hold's difference is told by its release") {
  change("0.1, 0.1, 7", "0.1, 0.05, 7");
  expect("sengoku test .", 1,
         {"hold completed -> dropped", "released at 3.9200 s, 80.0 ms before the hold's end"});
}

TEST_CASE_FIXTURE(Pinned, "the game's own figures are compared at any depth, and both ways") {
  const std::vector<std::array<std::string, 3>> changes{
      {"peak = 3", "peak = 4", "pool.peak: 3 -> 4"},
      {", peak = 3", "", "pool.peak: 3 -> not listed"},
      {"peak = 3", "peak = 3, leaks = 0", "pool.leaks: not listed -> 0"},
      {"score = score, ", "", "score: 21 -> not listed"},
      {"taken = #judged", "taken = 'all'", "rounds[0].taken: 3 -> all"},
      {"combo + 1", "math.min(2, combo + 1)", "beat 10 (drop), lane 1: combo: 3 -> 2"},
      {"misses >= 2 or t >= 8", "t >= 8.5", "the duel: ended at 8.0"}};
  for (const auto& [from, to, told] : changes) {
    change(from, to);
    expect("sengoku test .", 1, {told});
  }
}

TEST_CASE_FIXTURE(Driven,
                  "a change to the clock that moves no note is caught and placed, and rounding is not") {
  add_frames();
  expect("sengoku test . --update && cp a.expected.json before", 0);
  change("7, 0.18", "7, 0.183");
  expect("sengoku test .", 1, {"the song time first differs between beat 10 (drop) and beat 13"});
  change("t + NUDGE * (audio - t)", "t * (1 - NUDGE) + NUDGE * audio");
  expect("sengoku test . && sengoku test . --update && cmp before a.expected.json", 0);
}

TEST_CASE_FIXTURE(Pinned, "a game's golden is the same under another Lua") {
  expect("mv a.expected.json before; sengoku test . --update --lua luajit && cmp before a.expected.json", 0);
}

TEST_CASE_FIXTURE(Pinned, "the model is held to the game only on the layers that are listed") {
  CHECK(json("sengoku test .")[0]["comparedWithGame"] == false);
  write("sengoku.json", R"({"lua": {"driver": "game.lua"}, "test": {"layers": ["pool"]}})");
  CHECK(json("sengoku test .")[0]["comparedWithGame"] == true);
  write("sengoku.json", R"({"lua": {"driver": "game.lua"}, "test": {"layers": ["pool", "judgements"]}})");
  expect("sengoku test .", 1, {"first differ in the judgements", "GOOD -> SHIN"});
}

TEST_CASE_FIXTURE(Pinned, "a log that the game cannot play runs on the model, and is no test of the game") {
  write("b.chart.json", R"({"bpm": 120, "notes": [{"beat": 4, "lane": 1}]})");
  write("b.replay.json", R"({"inputs": [{"time": 2, "lane": 1}]})");
  expect("sengoku test . --update", 0,
         {"run on the model only, as its chart names no stage: ./b.replay.json"});
  expect("sengoku test b.replay.json", 1, {"the game played none"});
  expect("sengoku replay b.replay.json", 0, {"the model only"});
  expect("sengoku test . --mutate", 2, {"changes only the model's settings"});
}

TEST_CASE_FIXTURE(Pinned,
                  "a golden of the game's never passes on the model, nor one of the model's on the game") {
  write("sengoku.json", R"({"stages": [{"id": "one", "bpm": 120}]})");
  expect("sengoku test .", 1, {"the game did not play its log"});
  expect("sengoku test . --update", 0, {"the game was not run"});
  write("sengoku.json", R"({"lua": {"driver": "game.lua"}})");
  expect("sengoku test .", 1, {"holds the model's results"});
}

TEST_CASE_FIXTURE(Driven, "--update refuses a duel that gives two results") {
  change("peak = 3",
         "order = (function() local set, order = {}, {} for i = 1, 400 do set[{}] = i end "
         "for _, i in pairs(set) do order[#order + 1] = i end return order end)()");
  expect("sengoku test . --update", 2, {"two results in two runs", "`pairs`"});
  expect("test ! -e a.expected.json", 0);
}

TEST_CASE_FIXTURE(Driven,
                  "a driver that does not reproduce the log's record is warned of, when the golden is made") {
  Json log = Json::parse(read("a.replay.json"));
  log["observed"] = {{"score", 20}, {"maxCombo", 3}};
  write("a.replay.json", log.dump());
  expect("sengoku test . --update", 0, {"does not reproduce", "score: 20 -> 21"});
  expect("sengoku test . --strict", 0);
  expect("rm a.expected.json; sed -i s/:20/:21/ a.replay.json; sengoku test . --update --strict", 0);
}

TEST_CASE_FIXTURE(Driven, "replay reports and gates on the game's figures, and marks the model's") {
  const Json result = json("sengoku replay . --notes")[0];
  CHECK(result["decidedBy"] == "game");
  CHECK(result["score"] == 21);
  CHECK(result["counts"]["GOOD"] == 1);
  CHECK(result["judgements"][1]["result"] == "GOOD");
  CHECK(result["duel"]["outcome"] == "won");
  CHECK(result["gameFigures"]["pool"]["peak"] == 3);
  CHECK(std::ranges::count(result["fromModel"], Json("maxCombo")) == 1);
  CHECK(std::ranges::count(result["fromModel"], Json("score")) == 0);
  expect("sengoku replay . --min-score 22 --html a.html", 1,
         {"the score is 21", "max combo 3 (model)", "the game, through"});
  change("starved = false", "starved = true");
  expect("sengoku replay . --no-starvation", 1, {"the game says that its pool starved"});
}

TEST_CASE_FIXTURE(Driven, "a duel that the game ended is whole") {
  write("a.replay.json", R"({"inputs": [{"time": 1, "lane": 4}]})");
  const Json result = json("sengoku replay . --min-score 0")[0];
  CHECK(result["unjudged"] == 1);
  CHECK(result["duel"]["outcome"] == "lost");
  CHECK(result["warnings"].empty());
}

TEST_CASE_FIXTURE(Driven,
                  "a pause in a log without frames holds the song back, in the game and in the model") {
  write(
      "a.replay.json",
      R"({"inputs": [{"time": 1, "action": "pause"}, {"time": 2, "lane": 1}, {"time": 4, "action": "resume"},
    {"time": 5, "lane": 1}, {"time": 6, "lane": 2}, {"time": 8, "lane": 1}]})");
  CHECK(json("sengoku replay .")[0]["counts"]["KIWAMI"] == 3);
  write("sengoku.json", R"({"stages": [{"id": "one", "bpm": 120}]})");
  CHECK(json("sengoku replay .")[0]["counts"]["KIWAMI"] == 3);
}

TEST_CASE_FIXTURE(Pinned, "a result that judges notes which the duel does not have is refused") {
  change("= duel.notes,", "= {{beat = 4, lane = 1, length = 0}, {beat = 5, lane = 3, length = 0}},");
  const std::string golden = read("a.expected.json");
  for (const char* command : {"sengoku test .", "sengoku test . --update", "sengoku replay ."})
    expect(command, 2, {"a note at beat 5 in lane 3, which the duel does not have", "duel.notes"});
  CHECK(read("a.expected.json") == golden);
}

TEST_CASE_FIXTURE(Driven, "what fails many logs is told briefly, but JSON and JUnit have it all") {
  expect(
      "for n in b c d e f g h; do cp a.replay.json $n.replay.json; cp a.chart.json $n.chart.json; done; "
      "sengoku test . --update",
      0);
  const auto times = [&](const std::string& command, const std::string& words) {
    return std::stoi(run(command + " 2>&1 | grep -c " + shell_word(words)).out);
  };
  change("0.1, 0.1, 7", "0.05, 0.1, 7");
  expect("sengoku test . --junit out.xml", 1,
         {"FAIL ./h.replay.json: beat 6 (drop), lane 2: GOOD -> MISS [golden]\n", "0 passed, 8 failed"});
  CHECK(times("sengoku test .", "score: 21 -> 14") == 5);
  CHECK(times("sengoku test . --format json", "score: 21 -> 14") == 8);
  CHECK(times("cat out.xml", "score: 21 -&gt; 14") == 8);

  change("local score,", "local local score,");
  for (const std::string command : {"sengoku test .", "sengoku replay .", "sengoku validate ."}) {
    expect(command, 2, {"game.lua:4:1: the same error stopped 7 more files"});
    CHECK(times(command, "error: ") == 1);
  }
  CHECK(json("sengoku test .", 2).size() == 8);

  change("local held =", "error('at ' .. lag) local held =");
  expect(
      "i=0; for f in *.replay.json; do i=$((i + 1)); "
      R"(sed -i "1s/{/{\"calibrationSeconds\": 0.00$i, /" $f; done; sengoku test .)",
      2, {"at 0.005", "errors here stopped 3 more files"});
}
