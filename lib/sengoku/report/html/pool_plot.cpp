#include "sengoku/report/html/pool_plot.hpp"

#include <fmt/core.h>

#include "sengoku/core/names.hpp"
#include "sengoku/core/track.hpp"
#include "sengoku/report/html/page.hpp"

namespace sengoku::html {
namespace {

constexpr double tap_height = 46;
constexpr double hold_height = 34;
constexpr double name_height = 14;

struct Pool {
  Lane lane = 1;
  bool hold = false;
  int slots = 0;
  int peak = 0;
  std::vector<int> wanted;

  std::string name() const {
    return fmt::format("lane {} {}: {} of {}{}", lane, hold ? "holds" : "taps", peak, slots,
                       peak > slots ? ", STARVED" : "");
  }
};

Pool pool_of(std::span<const PerPool<int>> wanted, Lane lane, bool hold, const HighwaySettings& highway) {
  Pool pool{.lane = lane, .hold = hold, .slots = highway.slots(hold)};
  for (const PerPool<int>& column : wanted)
    pool.peak = std::max(pool.peak, pool.wanted.emplace_back(column.at(lane, hold)));
  return pool;
}

void mark_starved(Plot& plot, const TimeAxis& axis, const Pool& pool, double top) {
  const auto starved = [&](int wanted) { return wanted > pool.slots; };
  const auto end = pool.wanted.end();
  for (auto first = std::ranges::find_if(pool.wanted, starved); first != end;) {
    const auto past = std::find_if_not(first, end, starved);
    const Extent times{axis.start_of(first - pool.wanted.begin()), axis.start_of(past - pool.wanted.begin())};
    const std::string hint =
        fmt::format("starved from about {} to {}: up to {} wanted, of {}", track_time_text(times.low),
                    track_time_text(times.high), *std::max_element(first, past), counted(pool.slots, "slot"));
    plot.box("over bad", times, {0, top}, hint);
    plot.glyph("bad", {times.at(0.5), 0}, "▲", hint);
    first = std::find_if(past, end, starved);
  }
}

/// `most` is the same for the four lanes, so that they can be compared.
Plot pool_plot(const TimeAxis& axis, const Pool& pool, double most) {
  const double height = pool.hold ? hold_height : tap_height;
  const double top = most * height / (height - name_height);
  Plot plot = axis.plot({0, top}, height);
  std::vector<Slice> steps;
  for (std::size_t column = 0; column < pool.wanted.size(); ++column) {
    for (const std::size_t edge : {column, column + 1})
      steps.push_back({axis.start_of(edge), {0, static_cast<double>(pool.wanted[column])}});
  }
  plot.area(pool.hold ? "area violet" : "area teal", steps);
  plot.level("dashed faint", {static_cast<double>(pool.slots), std::to_string(pool.slots)});
  mark_starved(plot, axis, pool, most);
  plot.tag({axis.times().low, (most + top) / 2}, pool.name());
  return plot;
}

}  // namespace

Html pool_figure(std::string_view title, const TimeAxis& axis, std::span<const PerPool<int>> wanted,
                 const HighwaySettings& highway, std::string_view remark) {
  Html upper;
  Html all;
  for (const bool hold : {false, true}) {
    PerLane<Pool> pools;
    for (const Lane lane : lanes) pools[lane - 1] = pool_of(wanted, lane, hold, highway);
    const int peak = std::ranges::max_element(pools, {}, &Pool::peak)->peak;
    if (hold && peak == 0) break;
    for (const Pool& pool : pools) {
      const Plot plot = pool_plot(axis, pool, std::max({1, peak, pool.slots}));
      if (pool.lane == lane_count) all = axis.framed(plot, pool.name(), upper);
      upper += plot.svg(pool.name());
    }
  }
  const Html keys = key("teal", "■", "tap bodies wanted") + key("violet", "■", "hold bodies wanted") +
                    key("faint", "- -", "slots") + key("bad", "▲", "starved");
  return figure(title, keys, all + aside(remark));
}

}  // namespace sengoku::html
