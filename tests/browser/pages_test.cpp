// The program's pages, as Chromium lays them out.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "support/sandbox.hpp"

namespace sengoku::testing {
namespace {

using Json = nlohmann::json;

constexpr int phone = 375;
constexpr int desktop = 1200;

struct View {
  std::string page;
  int width = desktop;
  std::string scheme = "light";
};

bool has_chromium(const Sandbox& sandbox) {
  if (sandbox.run("command -v chromium").status == 0) return true;
  fmt::print("SKIPPED: a test of the pages in a browser, as chromium is not on the PATH\n");
  return false;
}

/// What `measure.js` sees in each view. The pages allow no script, so it looks in from around their frames.
Json look_at(const Sandbox& sandbox, const std::vector<View>& views) {
  std::string frames = "<!DOCTYPE html><meta charset='utf-8'><script src='measure.js'></script>";
  for (const View& view : views) {
    frames += fmt::format("<iframe src='{}' style='width:{}px;height:900px;color-scheme:{}'></iframe>",
                          view.page, view.width, view.scheme);
  }
  sandbox.write("frames.html", frames);
  sandbox.write("measure.js", contents(root() / "tests/browser/measure.js"));
  // Chromium will not start as root with its sandbox on.
  const Ran browser = sandbox.run(
      "timeout 60 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
      "--disable-background-networking --disable-component-update --hide-scrollbars "
      "--allow-file-access-from-files --user-data-dir=profile "
      "$([ \"$(id -u)\" = 0 ] && echo --no-sandbox) --dump-dom \"file://$PWD/frames.html\"");
  constexpr std::string_view opening = R"(<script type="application/json">)";
  const std::size_t at = browser.out.find(opening);
  REQUIRE_MESSAGE(at != std::string::npos, browser.err);
  const std::size_t from = at + opening.size();
  return Json::parse(browser.out.substr(from, browser.out.find("</script>", from) - from));
}

void write_example_pages(const Sandbox& sandbox) {
  const Ran made = sandbox.run(fmt::format(
      "ln -s {} charts && sengoku replay charts/okehazama.replay.json --html replay.html && "
      "sengoku replay charts --html logs.html && "
      "sengoku validate charts/okehazama.chart.json --html validate.html && "
      "grep -v pool-starvation charts/starved.chart.json > starved.chart.json && "
      "! sengoku validate starved.chart.json --game charts/sengoku.json --no-audio --html starved.html && "
      "sengoku simulate charts --plays 5 --html charts.html && "
      "sengoku simulate charts/okehazama.chart.json --fps 30,60,144 --plays 20 --html simulate.html",
      shell_word((root() / "charts").string())));
  REQUIRE_MESSAGE(made.status == 0, made.err);
}

void check_layout(const Json& seen, int width) {
  CHECK(seen["width"] == width);
  CHECK(seen["smallestText"] >= 12);
  CHECK(seen["contrast"] >= 4.5);
  CHECK(seen["brokenLinks"] == 0);
  for (const Json& stave : seen["staves"]) CHECK(stave > 300);
  CHECK_FALSE(seen["plots"].empty());
  for (const Json& plot : seen["plots"]) {
    CHECK(plot["width"] > width / 3);
    CHECK(plot["height"] >= 30);
    CHECK(plot["drawn"] > 0);
    CHECK(plot["labelsCollide"] == false);
  }
}

/// The left and right edges of the plots that have sections marked.
std::set<std::pair<double, double>> time_axes(const Json& seen) {
  std::set<std::pair<double, double>> edges;
  for (const Json& plot : seen["plots"]) {
    if (plot["underRuler"] == true) edges.emplace(plot["left"], plot["width"]);
  }
  return edges;
}

bool shows(const Json& seen, const char* where, std::string_view text) {
  return seen[where].get<std::string>().find(text) != std::string::npos;
}

TEST_CASE("every page is legible on a desktop and on a phone, in the light and in the dark") {
  const Sandbox sandbox;
  if (!has_chromium(sandbox)) return;
  write_example_pages(sandbox);
  // Each lane has a plot for its taps and one for its holds.
  const std::map<std::string, std::size_t> plots{
      {"replay.html", 12}, {"validate.html", 10}, {"simulate.html", 4}};
  std::vector<View> views;
  for (const char* page :
       {"replay.html", "validate.html", "simulate.html", "logs.html", "starved.html", "charts.html"})
    views.insert(views.end(), {{.page = page}, {.page = page, .width = phone, .scheme = "dark"}});

  const Json seen = look_at(sandbox, views);
  REQUIRE(seen.size() == views.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    INFO(views[i].page, " at ", views[i].width);
    check_layout(seen[i], views[i].width);
    CHECK((seen[i]["brightness"] < 0.5) == (views[i].scheme == "dark"));
    CHECK(time_axes(seen[i]).size() == 1);
    if (views[i].page == "validate.html") CHECK(seen[i]["staves"].size() == 26);
    if (views[i].page == "starved.html") CHECK(seen[i]["marks"] > 0);
    if (plots.contains(views[i].page)) CHECK(seen[i]["plots"].size() == plots.at(views[i].page));
  }
  CHECK(seen[0]["hovered"].get<std::string>().starts_with("beat "));
}

TEST_CASE("titles and names stay text, and long ones do not widen a phone's page") {
  const Sandbox sandbox;
  if (!has_chromium(sandbox)) return;
  const std::string tags = R"(</title></text></svg>"'><video><script>0</script>&amp;桶)";
  const std::string name = tags + std::string(40, 'W');
  const Json window{{"name", "<video>" + std::string(25, 'W')},
                    {"seconds", 0.1},
                    {"score", 1},
                    {"accuracy", 1},
                    {"damage", 1}};
  const Json stage{{"id", "s"}, {"bpm", 120}, {"sections", {{{"name", name}, {"beats", 8}}}}};
  const Json note{{"beat", 4}, {"lane", 1}};
  sandbox.write(
      "sengoku.json",
      Json{{"format", "sengoku-game/1"}, {"rules", {{"windows", {window}}}}, {"stages", {stage}}}.dump());
  sandbox.write(
      "<video>.chart.json",
      Json{{"format", "sengoku-chart/1"}, {"title", name}, {"stage", "s"}, {"notes", {note, note}}}.dump());
  const Ran made = sandbox.run(
      "sengoku validate . --html validate.html; sengoku simulate *.chart.json --plays 2 --save . --html "
      "simulate.html && sengoku replay . --html replay.html");
  REQUIRE_MESSAGE(made.status == 0, made.err);

  for (const Json& seen :
       look_at(sandbox, {{"validate.html", phone}, {"simulate.html", phone}, {"replay.html", phone}})) {
    CHECK(seen["width"] == phone);
    CHECK(shows(seen, "text", name));
    CHECK(shows(seen, "text", "<video>.chart.json"));
    CHECK(shows(seen, "ruler", name));
    CHECK_FALSE(shows(seen, "elements", "video"));
    CHECK_FALSE(shows(seen, "elements", "script"));
    CHECK(seen["ranScript"] == false);
  }
}

}  // namespace
}  // namespace sengoku::testing
