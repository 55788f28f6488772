#include "sengoku/report/html/pool_plot.hpp"

#include <fmt/format.h>

#include "sengoku/audio/track.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/html/page.hpp"

namespace sengoku::html {
namespace {

constexpr double tap_height = 52;
constexpr double hold_height = 40;
constexpr double name_height = 17;

struct Pool {
  bool hold = false;
  int slots = 0;
  int peak = 0;
  std::vector<int> wanted;
  std::string name;
};

Pool pool_of(std::span<const PerPool<int>> wanted, Lane lane, bool hold, int slots,
             std::string_view starved) {
  Pool pool{.hold = hold, .slots = slots};
  for (const PerPool<int>& column : wanted)
    pool.peak = std::max(pool.peak, pool.wanted.emplace_back(column.at(lane, hold)));
  pool.name = fmt::format("lane {} {}: peak {}", lane, hold ? "holds" : "taps", pool.peak);
  if (pool.peak > slots) pool.name += fmt::format(", {}", starved);
  return pool;
}

/// The columns from `first` to before `past`, filled from `floor` up to their demand.
std::vector<Slice> demand_area(const TimeAxis& axis, const Pool& pool, std::size_t first, std::size_t past,
                               int floor) {
  std::vector<Slice> area;
  for (std::size_t column = first; column < past; ++column)
    axis.extend(area, column, {static_cast<double>(floor), static_cast<double>(pool.wanted[column])});
  return area;
}

void mark_starved(Plot& plot, const TimeAxis& axis, const Pool& pool, double most) {
  const auto starved = [&](int wanted) { return wanted > pool.slots; };
  const auto end = pool.wanted.end();
  for (auto first = std::ranges::find_if(pool.wanted, starved); first != end;) {
    const auto past = std::find_if_not(first, end, starved);
    const std::size_t from = first - pool.wanted.begin();
    const std::size_t until = past - pool.wanted.begin();
    const Extent times{axis.start_of(from), axis.start_of(until)};
    const std::string hint =
        fmt::format("about {} to {}: up to {} wanted, of {}", track_time_text(times.low),
                    track_time_text(times.high), *std::max_element(first, past), counted(pool.slots, "slot"));
    plot.area("bad", demand_area(axis, pool, from, until, pool.slots));
    plot.box("over bad", times, {0, most}, hint);
    plot.glyph("bad", {times.at(0.5), 0}, "▲", hint);
    first = std::find_if(past, end, starved);
  }
}

Plot pool_plot(const TimeAxis& axis, const Pool& pool) {
  const double most = std::max({1, pool.slots, pool.peak});
  const double height = pool.hold ? hold_height : tap_height;
  const double top = most * height / (height - name_height);
  Plot plot = axis.plot(pool.name, {0, top}, height);
  plot.level("grid", {.at = 0});
  plot.area(pool.hold ? "area violet" : "area teal", demand_area(axis, pool, 0, pool.wanted.size(), 0));
  mark_starved(plot, axis, pool, most);
  plot.level("dashed faint", {static_cast<double>(pool.slots), std::to_string(pool.slots)});
  plot.tag({axis.times().low, (most + top) / 2}, pool.name);
  return plot;
}

}  // namespace

Html pool_figure(const PoolWords& words, const TimeAxis& axis, std::span<const PerPool<int>> wanted,
                 const HighwaySettings& highway) {
  std::vector<Plot> plots;
  Html keys;
  for (const bool hold : {false, true}) {
    PerLane<Pool> pools;
    for (const Lane lane : lanes)
      pools[lane - 1] = pool_of(wanted, lane, hold, highway.slots(hold), words.starved);
    if (hold && std::ranges::max_element(pools, {}, &Pool::peak)->peak == 0) break;
    for (const Pool& pool : pools) plots.push_back(pool_plot(axis, pool));
    keys += hold ? key("violet", "■", "holds") : key("teal", "■", "taps");
  }
  keys += key("faint", "- -", "slots") + key("bad", "▲", words.starved);
  return figure({words.title, "bodies wanted", keys}, axis.framed(std::move(plots)) + aside(words.remark));
}

}  // namespace sengoku::html
