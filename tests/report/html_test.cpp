#include "sengoku/report/html.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/report/html/markup.hpp"
#include "sengoku/sim/replay.hpp"
#include "sengoku/sim/watch.hpp"
#include "support/generate.hpp"

namespace sengoku::testing {
namespace {

std::size_t count(std::string_view page, std::string_view text) {
  std::size_t found = 0;
  for (std::size_t at = page.find(text); at != std::string_view::npos; at = page.find(text, at + 1)) ++found;
  return found;
}

bool has(std::string_view page, std::string_view text) { return page.find(text) != std::string_view::npos; }

/// An attribute of the mark whose hint starts with `hint`.
double attribute(const std::string& page, const std::string& hint, const std::string& name) {
  const std::size_t mark = page.find("<title>" + hint);
  REQUIRE(mark != std::string::npos);
  return std::stod(page.substr(page.rfind(" " + name + "=\"", mark) + name.size() + 3, 16));
}

void check_sound(const std::string& page) {
  for (const char* bad : {"nan", "inf", "height=\"-", "width=\"-", "<script"})
    CHECK_FALSE_MESSAGE(has(page, bad), bad);
  for (const char* tag : {"svg", "div", "figure", "article"})
    CHECK(count(page, fmt::format("<{}", tag)) == count(page, fmt::format("</{}>", tag)));
  CHECK(has(page, "default-src 'none'"));
  CHECK(has(page, "no sengoku.json was found"));
  CHECK(has(page, "rest on assumed settings"));
}

/// At 60 BPM, so that a beat is a second.
Song song_with(std::vector<Note> notes) {
  Stage stage{.grid = {.bpm = 60}};
  stage.add_section("intro", 8);
  stage.add_section("drop", 11);
  return {{.notes = std::move(notes)}, stage};
}

/// Taps in lane 2, too close for the pool to show more than ten.
Song burst_of(int taps) {
  std::vector<Note> notes(taps);
  for (int i = 0; i < taps; ++i) notes[i] = {.beat = 10 + i / 16.0, .lane = 2};
  return song_with(notes);
}

std::shared_ptr<const GameFile> game_with(const Settings& settings) {
  return std::make_shared<const GameFile>(GameFile{{.settings = settings}});
}

std::shared_ptr<const Song> under(const Settings& settings, const Song& song) {
  return std::make_shared<const Song>(song.chart, song.stage, Game{.settings = settings});
}

PlayReport played(const Song& song, const Log& log, const Settings& settings = {}) {
  PlayReport report{.file = "a.replay.json",
                    .game = game_with(settings),
                    .song = under(settings, song),
                    .source = log.frames.empty() ? FrameSource::stamped : FrameSource::recorded};
  Replay replay(settings, song.notes, log, {});
  TimelineMaker timeline(replay.play(), song);
  report.result = replay.run([&](const Frame& frame) { timeline.after(frame); });
  report.timeline = timeline.take();
  return report;
}

ChartReport checked(const Song& song, const Settings& settings = {}) {
  return {.file = "a.chart.json",
          .game = game_with(settings),
          .song = under(settings, song),
          .bound = pool_bound(song.notes, settings)};
}

template <class Page>
std::string page_with(const auto& report) {
  Page page;
  page.add(report);
  return page.html();
}

std::string page_of(const PlayReport& report) { return page_with<ReplayPage>(report); }
std::string page_of(const ChartReport& report) { return page_with<ValidatePage>(report); }
std::string page_of(const SimulationReport& report) { return simulate_html({&report, 1}); }

TEST_CASE("markup escapes every value but markup, and never reads a value as a pattern") {
  CHECK(html::markup("<p title=\"{}\">{}</p>", "\"{}", html::markup("<b>{}</b>", "<&>")).bytes() ==
        "<p title=\"&quot;{}\"><b>&lt;&amp;&gt;</b></p>");
  CHECK(html::Html("桶\x1b\xff").bytes() == "桶\\x1b\uFFFD");
  CHECK(html::markup("{} {} {}", 1 / 3.0, -0.001, 7).bytes() == "0.33 0 7");
}

TEST_CASE("a note is drawn at its time and offset, with its beat, lane and result for a hint") {
  const Song song = song_with({{.beat = 2, .lane = 1},
                               {.beat = 5, .lane = 2},
                               {.beat = 10, .lane = 3, .length = 4},
                               {.beat = 15, .lane = 4}});
  const std::string page = page_of(played(song, {.inputs = {{.time = 1.94, .lane = 1},
                                                            {.time = 5, .lane = 2},
                                                            {.time = 10.03, .lane = 3},
                                                            {.time = 11, .lane = 3}}}));
  const std::string early = "beat 2 (intro), lane 1: SHIN -60.0 ms<";
  const std::string exact = "beat 5 (intro), lane 2: KIWAMI 0.0 ms<";
  CHECK(attribute(page, early, "cx") == 10);  // Of 19 s and one more.
  CHECK(attribute(page, exact, "cx") == 25);
  CHECK(attribute(page, early, "cy") > attribute(page, exact, "cy"));
  CHECK(attribute(page, "beat 15 (drop), lane 4: MISS<", "x") == 75);
  CHECK(has(page, "▽<title>beat 10 (drop), lane 3: KIWAMI +30.0 ms, hold dropped<"));
  CHECK(has(page, R"(left:40%;width:55%" title="drop")"));
  CHECK(has(page, "the clock is not exercised"));
}

TEST_CASE("a lane is marked where it wants more than its slots, and not when it wants them all") {
  CHECK(has(page_of(played(burst_of(10), {})), "lane 2 taps: peak 10<"));
  CHECK(has(page_of(checked(burst_of(10))), "lane 2 taps: peak 10<"));
  CHECK(count(page_of(checked(burst_of(10))), "over bad") == 0);

  // The eleventh is wanted from 10.625 - 1.6 s, and the first is missed at 10.15 s.
  const std::string play = page_of(played(burst_of(11), {}));
  CHECK(has(play, "lane 2 taps: peak 11, starved<"));
  CHECK(has(play, "about 0:09.0 to 0:10.2: up to 11 wanted, of 10 slots"));
  CHECK(count(play, "over bad") == 1);
  // The worst case is calibrated by 0.1 s more.
  CHECK(has(page_of(checked(burst_of(11))), "about 0:09.0 to 0:10.3: up to 11 wanted, of 10 slots"));
}

TEST_CASE("a snap is marked with its jump, and notes after a recording stops as unjudged") {
  Log log;
  for (int frame = 0; frame <= 600; ++frame)
    log.frames.push_back({.now = frame / 50.0, .audio = frame / 50.0 + (frame < 250 ? 0 : 0.21)});
  const std::string page = page_of(played(song_with({{.beat = 15}, {.beat = 17}}), log));
  CHECK(count(page, "◆<title>") == 1);
  CHECK(has(page, "snap near 0:05.2, by +210.0 ms"));
  CHECK(attribute(page, "2 notes unjudged", "x") == 75);
  check_sound(page);
}

TEST_CASE("a long play is thinned, keeping its extremes and counting its misses") {
  const Song song = song_of(100'000);
  PlayReport report = played(song, stamped_log(song, {.spread = 0.01}, 1));
  report.result.judgements[30'001] = {.offset = 0.1234, .window = 2};
  report.result.judgements[30'002] = {.offset = -0.1321, .window = 2};
  for (const NoteId id : {0, 1, 2}) report.result.judgements[id] = {.window = Judgement::miss};
  const std::string page = page_of(report);
  CHECK(page.size() < 400'000);
  CHECK(has(page, "KA +123.4 ms"));
  CHECK(has(page, "KA -132.1 ms"));
  CHECK(has(page, "MISS (and 2 more near it)"));
  CHECK(has(page, "Thinned"));
}

TEST_CASE("a play of ordinary length has a dot for every hit") {
  const Song song = song_of(1000);
  const PlayReport report = played(song, stamped_log(song, decent_player, 1));
  CHECK(count(page_of(report), "<circle") == report.result.duel.offsets.count());
  CHECK(page_of(report) == page_of(played(song, stamped_log(song, decent_player, 1))));
}

TEST_CASE("a page of very many logs counts them all, stays small, and keeps those that went wrong") {
  const Song song = song_of(1000);
  const PlayReport ordinary = played(song, stamped_log(song, decent_player, 1));
  PlayReport wrong = played(burst_of(11), {});
  wrong.failed_gates = {"too <low>"};
  ReplayPage logs;
  for (int i = 0; i < 1000; ++i) logs.add(i == 700 ? wrong : ordinary);
  const std::vector<Finding> failures(500, {.message = "not JSON", .place = {.file = "b.replay.json"}});
  const std::string page = logs.html(failures);
  CHECK(page.size() < 3'000'000);
  CHECK(count(page, "href=\"#part-") == 200);
  CHECK(count(page, "id=\"part-") == 200);
  CHECK(has(page, "the 200 of 1000 that most need a look"));
  CHECK(has(page, "1 starved the pool; 1 failed a gate; 500 could not be read"));
  CHECK(has(page, "too &lt;low&gt;"));
  CHECK(count(page, "b.replay.json") == 100);
  CHECK(count(page, "Pool demand") == 1);
  CHECK(ordinary.song.use_count() == 200);  // The page let the other reports go.
}

TEST_CASE("a run that read nothing has a page that says so") {
  const std::vector<Finding> failures{{.message = "not JSON"}};
  CHECK(has(ReplayPage().html(failures), "1 could not be read"));
  CHECK(has(ValidatePage().html(failures), "<h1>0 charts</h1>"));
}

TEST_CASE("odd songs and settings give sound pages") {
  Settings settings;
  Song song = song_of(50);
  SUBCASE("no notes") { song = Song({}, {}); }
  SUBCASE("one note, before the song starts") { song = song_with({{.beat = -3}}); }
  SUBCASE("no slots") { settings.highway.tap_slots = settings.highway.hold_slots = 0; }
  SUBCASE("one window") { settings.rules.windows.resize(1); }
  SUBCASE("32 windows") {
    settings.rules.windows.resize(32);
    for (int i = 0; i < 32; ++i)
      settings.rules.windows[i] = {.name = std::to_string(i), .seconds = 0.004 * (i + 1)};
  }
  check_sound(page_of(played(song, {}, settings)));
  check_sound(page_of(played(song, recorded_log(song_of(50), decent_player, {}, 1), settings)));
  check_sound(page_of(checked(song, settings)));
}

TEST_CASE("of very many sections, the ruler has groups and the table the least accurate") {
  Stage stage{.grid = {.bpm = 600}};
  Chart chart;
  Log log;
  for (int i = 0; i < 20'000; ++i) {
    stage.add_section(fmt::format("s{}", i), 4);
    chart.notes.push_back({.beat = 4.0 * i});
    if (i != 12'345) log.inputs.push_back({.time = 0.4 * i, .lane = 1});
  }
  const std::string page = page_of(played({chart, stage}, log));
  CHECK(page.size() < 400'000);
  CHECK(has(page, "<td>s12345</td>"));
  CHECK(has(page, "least accurate of 20000 sections"));
}

TEST_CASE("a finding marks its character, and a rule's many findings are folded away") {
  ChartReport report = checked(burst_of(3));
  report.findings.assign(
      1000, {.check = "duplicate-note",
             .message = "twice",
             .help = "remove one",
             .beat = 10,
             .place = {.file = "a", .line = 7, .column = 3, .excerpt = "<\t桶\xff", .caret = 2}});
  const std::string page = page_of(report);
  CHECK(count(page, "&lt; <mark>桶</mark>\uFFFD") == 1000);
  CHECK(count(page.substr(0, page.find("<details>")), "remove one") == 3);
  CHECK(has(page, "997 more of [duplicate-note]"));
  CHECK(attribute(page, "twice (and 999 more near it)", "x") == 50);
  check_sound(page);
}

TEST_CASE("a chart with no tempo has its picture but no plots, and claims no tempo") {
  ChartReport report = checked(burst_of(3));
  report.bound.reset();
  const std::string page = page_of(report);
  CHECK_FALSE(has(page, "class=\"plots\""));
  CHECK(has(page, ">bar 3 · beat 8<"));
  CHECK_FALSE(has(page, "BPM"));
  check_sound(page);
}

TEST_CASE("the picture has each note at its beat and lane, and a hold goes on to the next stave") {
  const std::string page =
      page_of(checked(song_with({{.beat = 4, .lane = 1}, {.beat = 6, .lane = 4, .length = 6}})));
  CHECK(has(page, R"(class="note teal" d="M25 30V21")"));
  CHECK(has(page, R"(class="tail violet" d="M37.5 64.5H50")"));
  CHECK(has(page, R"(class="tail violet" d="M0 64.5H25")"));
  CHECK(page.find("<h4>drop</h4>") < page.find(">bar 3 · beat 8 · 0:08.0<"));
}

TEST_CASE("the track's onsets hang below the beats on which they fall") {
  ChartReport report = checked(burst_of(3));
  TrackFacts track{.duration = 19, .strength = std::vector<float>(1900)};
  track.strength[1200] = 1;
  report.track = std::make_shared<const TrackFacts>(track);
  CHECK(has(page_of(report), R"(class="onset blue" d="M25 73V91")"));
}

TEST_CASE("errors come first, a shared note is said once, and findings and their marks lead to each other") {
  ChartReport report = checked(burst_of(3));
  report.findings = {{.check = "a", .severity = Severity::warning, .message = "mild", .note = "a guess"},
                     {.check = "b", .message = "grave", .note = "a guess", .beat = 12, .lane = 2},
                     {.check = "b", .message = "other", .note = "a guess; its own"}};
  const std::string page = page_of(report);
  CHECK(page.find("other") < page.find("mild"));
  CHECK(count(page, "a guess") == 1);
  CHECK(has(page, "note on [a] and [b]"));
  CHECK(has(page, "<b>note:</b> its own"));
  CHECK(has(page, R"(<a href="#finding-1-2-mark">see bar 4</a>)"));
  CHECK(has(page, R"(<a id="finding-1-2-mark" href="#finding-1-2"><rect class="ring bad" x="25%")"));
}

TEST_CASE("the picture of a very long chart is cut short, but not of its findings") {
  ChartReport report = checked(song_of(50'000));
  report.findings = {{.message = "late in the song", .beat = 20'000}};
  const std::string page = page_of(report);
  CHECK(page.size() < 1'500'000);
  CHECK(has(page, "room for 400 staves"));
  CHECK(has(page, "see bar 5001"));
}

TEST_CASE("plots have bars as well as minutes") {
  CHECK(has(page_of(played(burst_of(3), {})), R"(class="x" x="40%" y="284">bar 3<)"));
}

TEST_CASE("a play's counts come before its plots, and each lane has its own timing") {
  const Song song = song_with({{.beat = 2, .lane = 3}, {.beat = 4, .lane = 3}, {.beat = 6, .lane = 4}});
  const std::string page =
      page_of(played(song, {.inputs = {{.time = 2.01, .lane = 3}, {.time = 4.03, .lane = 3}}}));
  CHECK(page.find(R"(<dt>KIWAMI</dt><dd class="ink">2<)") < page.find("<svg"));
  CHECK(has(page, "<td>3 (J)</td><td>0</td><td>100.00%</td><td>+20.0 ms</td><td>10.0 ms</td>"));
  CHECK(has(page, "<td>4 (K)</td><td>1</td>"));
}

TEST_CASE("a play's page says who decided it, and which figures are the model's") {
  PlayReport report = played(burst_of(3), {});
  CHECK(has(page_of(report), "the game was not run"));
  report.driver = "driver.lua";
  report.from_model = {"score"};
  const std::string page = page_of(report);
  CHECK(has(page, "the game, through driver.lua"));
  CHECK(has(page, "<dt>score (model)</dt>"));
  CHECK(has(page, "<dt>accuracy</dt>"));
  CHECK(has(page, "Health in the model"));
}

TEST_CASE("a page of many plays names the notes that they miss most") {
  const Song song = song_with({{.beat = 2, .lane = 1}, {.beat = 9, .lane = 3}});
  ReplayPage page;
  Playtest playtest;
  for (int i = 0; i < 3; ++i) {
    const PlayReport report =
        played(song, {.inputs = {{.time = 2, .lane = 1}, {.time = i == 0 ? 9.0 : 7, .lane = 3}}});
    playtest.add(report);
    page.add(report);
  }
  CHECK(has(page.html({}, playtest.most_missed()),
            "<td>beat 9 (drop)</td><td>3</td><td>bar 3</td><td>2 of 3 plays</td>"));
}

TEST_CASE("a chart's page counts what its waivers hide") {
  Song song = burst_of(3);
  song.chart.allow = {{.check = "overlap"}};
  ChartReport report = checked(song);
  report.hidden = {7};
  CHECK(has(page_of(report), "0 warnings; 7 waived"));
  CHECK(has(page_of(report), "waives overlap (7 findings)"));
}

TEST_CASE("density is in notes a second over each bar") {
  CHECK(has(page_of(checked(burst_of(10))), "from beat 8 (drop): 10 notes, 2.5 a second"));
}

TEST_CASE("the drift that was judged is drawn, and marked where it is beyond the tolerance") {
  ChartReport report = checked(burst_of(3));
  CHECK(has(page_of(report), "audio not checked: no track"));
  report.music = TrackCheck{.drift = {{.time = 0, .drift = 0.005}, {.time = 10, .drift = 0.025}}};
  const std::string page = page_of(report);
  CHECK(has(page, "0:00.0: +5.0 ms"));
  CHECK(has(page, "0:10.0: +25.0 ms"));
  CHECK(count(page, "<circle class=\"bad\"") == 1);
}

SimulationReport simulated(std::size_t rates) {
  SimulationReport report{.game = game_with({}), .song = std::make_shared<const Song>(burst_of(4))};
  report.parts = parts_of(*report.song);
  for (std::size_t i = 1; i <= rates; ++i) {
    const auto step = static_cast<double>(i);
    report.rates.push_back(
        {.fps = 30 * step,
         .accuracy = Distribution{.mean = 0.9, .p5 = 0.8, .p50 = 0.91, .p95 = 1},
         .mean_offset_ms = Distribution{12 / step, 0, 12 / step, 20},
         .parts = {{.judged = 4, .hits = 2, .accuracy_sum = 3, .offset_sum = 0.024 / step}}});
  }
  return report;
}

TEST_CASE("a simulation shows accuracy and offset by frame rate and by section") {
  const std::string page = page_of(simulated(2));
  CHECK(has(page, "30 fps: mean 90.00%, p5 80.00%, p50 91.00%, p95 100.00%"));
  CHECK(has(page, "<td>-6.0 ms</td>"));
  CHECK(has(page, "drop at 60 fps: 75.00%"));
  CHECK(attribute(page, "drop at 30 fps: +12.0 ms", "y") < attribute(page, "drop at 60 fps: +6.0 ms", "y"));
  CHECK(has(page, "a model, not a measurement"));
  check_sound(page);
}

TEST_CASE("of many frame rates, the sections show five, with the first and the last") {
  const std::string page = page_of(simulated(9));
  CHECK(count(page, "fps: 75.00%") == 5);
  CHECK(has(page, "drop at 30 fps"));
  CHECK(has(page, "drop at 270 fps"));
}

TEST_CASE("a simulation with no hits has no offsets to plot") {
  SimulationReport report = simulated(1);
  report.rates[0] = {.fps = 60, .accuracy = Distribution(), .parts = {{.judged = 4}}};
  const std::string page = page_of(report);
  CHECK(count(page, "Nothing to show") == 1);
  check_sound(page);
}

}  // namespace
}  // namespace sengoku::testing
