// simulate and calibrate.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

struct Designer : Project {
  Designer() { copy_examples(); }
  const std::string simulate = "sengoku simulate charts/okehazama.chart.json ";
};

}  // namespace

TEST_CASE_FIXTURE(Designer,
                  "the same seed gives the same bytes whatever the jobs, and another seed does not") {
  const std::string command = simulate + "--plays 50 --fps 30,game --jitter-ms 2 --format json";
  const std::string once = expect(command + " --jobs 1", 0);
  CHECK(expect(command + " --jobs 5", 0) == once);
  CHECK(expect(command + " --seed 2", 0) != once);
}

TEST_CASE_FIXTURE(Designer, "saved plays replay to the same figures") {
  const Json summary = json(
      simulate + "--plays 3 --hitches 6 --stalls 2 --latency-ms 20 --calibration-ms 15 --save some/where")[0];
  std::vector<double> scores;
  for (const Json& play : json("cd some; sengoku replay where")) scores.push_back(play["score"]);
  REQUIRE(scores.size() == 3);
  std::sort(scores.begin(), scores.end());
  CHECK(summary["score"]["p50"] == scores[1]);
  CHECK(summary["score"]["p5"].get<double>() == doctest::Approx(0.9 * scores[0] + 0.1 * scores[1]));
  CHECK(summary["score"]["mean"].get<double>() == doctest::Approx((scores[0] + scores[1] + scores[2]) / 3));
}

TEST_CASE_FIXTURE(Designer,
                  "a trait alone starts from a flawless player, and with a preset changes only that trait") {
  CHECK(json(simulate + "--plays 5 --spread-ms 0")[0]["accuracy"]["p5"] == 1);
  expect(simulate + "--plays 5 --player novice --bias-ms 0", 0,
         {"spread 55 ms, skips 8%", "a model, not a measurement"});
  const Json absent = json(simulate + "--plays 5 --skip 1")[0];
  CHECK(absent["meanOffsetMs"]["mean"].is_null());
  CHECK(absent["wonShare"] == 0);
  CHECK(json("sengoku simulate charts/starved.chart.json --plays 5")[0]["starvedShare"] == 1);
}

TEST_CASE_FIXTURE(Designer, "calibrate finds a late player, and replay with its answer is centred") {
  expect(simulate + "--plays 3 --spread-ms 20 --bias-ms 170 --fps 144 --calibration-ms 10 --save late", 0);
  const double answer = json("sengoku calibrate late")[0]["calibrationSeconds"];
  CHECK(std::abs(answer - 0.17) < 0.002);
  expect("sengoku replay late --max-mean-offset-ms 2 --calibration-ms " + std::to_string(1000 * answer), 0);
}

TEST_CASE_FIXTURE(Project, "with too few hits, calibrate gives no answer") {
  CHECK(json("sengoku calibrate .", 1)[0]["calibrationSeconds"].is_null());
  expect("sengoku calibrate .", 1, {"too few hits"});
}
