// The presets beside real plays and rated charts. With -s, this prints the figures of docs/simulate.md.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <sstream>
#include <utility>

#include "sengoku/players/player.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/simulate_file.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/sandbox.hpp"

using namespace sengoku;
using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

double correlation(std::span<const double> a, std::span<const double> b) {
  std::array<Tally, 3> tallies;
  for (std::size_t i = 0; i < a.size(); ++i) {
    tallies[0].add(a[i]);
    tallies[1].add(b[i]);
    tallies[2].add(a[i] * b[i]);
  }
  return (*tallies[2].mean() - *tallies[0].mean() * *tallies[1].mean()) / *tallies[0].deviation() /
         *tallies[1].deviation();
}

/// Means over plays.
struct Habits {
  std::array<Tally, 4> spread_ms;  ///< In each quarter of a chart's notes, from the sparsest.
  std::array<Tally, 4> misses;
  Tally outliers;
  Tally carried_over;
  Tally miss_after_miss;

  void add(std::span<const TimedNote> notes, const Result& result) {
    const std::vector<double> density = densities(notes);
    std::vector<std::size_t> order(notes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t id) { return density[id]; });
    std::array<Tally, 4> offsets;
    for (std::size_t place = 0; place < order.size(); ++place) {
      const Judgement& judgement = result.judgements[order[place]];
      const std::size_t quarter = 4 * place / order.size();
      if (judgement.hit()) offsets[quarter].add(to_ms(judgement.offset));
      misses[quarter].add(judgement.hit() ? 0 : 100);
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter)
      spread_ms[quarter].add(*offsets[quarter].deviation());
    add_runs(result);
  }

  void add_runs(const Result& result) {
    std::vector<double> offsets;
    bool missed = false;
    for (const Judgement& judgement : result.judgements) {
      if (std::exchange(missed, !judgement.hit())) miss_after_miss.add(missed ? 100 : 0);
      if (missed) continue;
      offsets.push_back(judgement.offset);
      outliers.add(
          std::abs(judgement.offset - *result.duel.mean_offset()) > 3 * *result.duel.offsets.deviation() ? 100
                                                                                                         : 0);
    }
    carried_over.add(correlation(std::span(offsets).subspan(1), offsets));
  }

  std::string text() const {
    std::string text;
    for (std::size_t i = 0; i < 4; ++i)
      text += fmt::format("{:.1f} ms {:.2f}%; ", *spread_ms[i].mean(), *misses[i].mean());
    return text + fmt::format("outliers {:.2f}%, correlation {:.2f}, miss after miss {:.1f}%",
                              *outliers.mean(), *carried_over.mean(), *miss_after_miss.mean());
  }
};

/// Equal values share their mean rank.
std::vector<double> ranks(const std::vector<double>& values) {
  std::vector<double> all;
  all.reserve(values.size());
  for (const double value : values) {
    const auto below = std::ranges::count_if(values, [=](double other) { return other < value; });
    all.push_back(static_cast<double>(2 * below + std::ranges::count(values, value)) / 2);
  }
  return all;
}

/// Of a StepMania file's four-lane charts, in order.
std::vector<double> meters_in(const fs::path& file) {
  std::istringstream text(contents(file));
  std::vector<std::string> fields;
  for (std::string field; std::getline(text, field, ':');) fields.push_back(field);
  std::vector<double> meters;
  for (std::size_t i = 1; i + 3 < fields.size(); ++i) {
    if (fields[i - 1].ends_with("#NOTES") && fields[i].ends_with("dance-single"))
      meters.push_back(std::stod(fields[i + 3]));
  }
  return meters;
}

}  // namespace

TEST_CASE("the expert plays as people do, on the charts that it was not fitted to") {
  const std::optional<fs::path> plays = outside("real/plays");
  if (!plays) return;
  Habits people;
  Habits expert;
  Habits decent;
  Workspace workspace;
  for (const Found& found : find_files(std::vector{plays->string()}, log_files)) {
    const LoadedLog play = workspace.log(found.path);
    const std::vector<TimedNote>& notes = play.song->notes;
    if (notes.size() % 2 == 0) continue;  // Those were the ones.
    people.add(notes, replay(play.settings(), notes, play.log));
    for (const auto& [habits, player] : {std::pair(&expert, expert_player), {&decent, decent_player}})
      habits->add(notes, replay(play.settings(), notes,
                                {.inputs = perform(notes, player, Random(people.carried_over.count()))}));
  }
  INFO(people.carried_over.count(), " plays\npeople: ", people.text(), "\nexpert: ", expert.text(),
       "\ndecent: ", decent.text());
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    CHECK(std::abs(*expert.spread_ms[quarter].mean() - *people.spread_ms[quarter].mean()) < 4);
    CHECK(std::abs(*expert.misses[quarter].mean() - *people.misses[quarter].mean()) < 0.4);
  }
  CHECK(std::abs(*expert.outliers.mean() - *people.outliers.mean()) < 0.4);
  CHECK(std::abs(*expert.carried_over.mean() - *people.carried_over.mean()) < 0.07);
  CHECK(std::abs(*expert.miss_after_miss.mean() - *people.miss_after_miss.mean()) < 3);
}

TEST_CASE("the decent player's accuracy ranks charts as their authors rated them") {
  const std::optional<fs::path> rated = outside("real/rated");
  if (!rated) return;
  std::vector<double> meters;
  std::vector<double> lost;
  Workspace workspace;
  for (const Found& found : find_files(std::vector{rated->string()}, chart_files)) {
    const std::vector<double> of_file = meters_in(found.path);
    for (const LoadedDifficulty& chart : workspace.songs(found.path)) {
      if (!chart.song) continue;
      meters.push_back(of_file.at(chart.number - 1));
      const SimulationReport report =
          simulate_chart(workspace.disk(), chart, {.player = decent_player, .plays = 48});
      lost.push_back(100 * (1 - report.rates[0].accuracy->mean));
    }
  }
  REQUIRE(meters.size() > 50);
  CHECK(correlation(ranks(meters), ranks(lost)) > 0.95);
  CHECK(std::ranges::max(lost) - std::ranges::min(lost) > 3);
}
