#include "sengoku/learn/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "sengoku/base/fraction.hpp"

namespace sengoku {
namespace {

constexpr std::int64_t frames_to_spend = 80'000'000;
/// A value is pinned down when the plays leave it no more room than this many of its steps.
constexpr double pinned_within = 5;
/// A scan tries 60 values, this many steps apart, and then closes in.
constexpr double scan_steps = 10;

std::vector<Assignment> knobs_of(std::span<const std::string_view> keys, const Settings& settings) {
  std::vector<Assignment> knobs;
  for (const std::string_view key : keys) {
    const Setting& which = setting(key);
    for (std::size_t i = 0; i < which.count_in(settings); ++i) knobs.push_back(value_of(which, settings, i));
  }
  return knobs;
}

Assignment with_value(Assignment knob, SettingValue value) {
  knob.value = std::move(value);
  return knob;
}

double number_of(const Assignment& knob, const Settings& settings) {
  return std::get<double>(value_of(*knob.setting, settings, knob.index).value);
}

bool is_choice(const Assignment& knob) { return !knob.setting->choices.empty(); }
bool is_whole(const Assignment& knob) { return knob.setting->kind() == Setting::Kind::whole_number; }

/// Writes it, unless it is out of range or would put the windows out of order.
bool write_if_usable(const Assignment& value, Settings& settings) {
  const double* number = std::get_if<double>(&value.value);
  if (number != nullptr && !value.setting->range.holds(*number)) return false;
  const std::vector<Window>& windows = settings.rules.windows;
  if (number != nullptr && value.setting->of_window() &&
      ((value.index > 0 && *number <= windows[value.index - 1].seconds) ||
       (value.index + 1 < windows.size() && *number >= windows[value.index + 1].seconds)))
    return false;
  value.write_to(settings);
  return true;
}

}  // namespace

void Conclusions::add(const Assignment& value) {
  std::erase_if(measured, [&](const Assignment& old) {
    return old.setting == value.setting && old.index == value.index;
  });
  std::erase_if(unsettled, [&](const Unsettled& open) { return open.key == value.key(); });
  measured.push_back(value);
}

void Conclusions::add(std::string_view key, SettingValue value, std::size_t index) {
  add({.setting = &setting(key), .index = index, .value = std::move(value)});
}

double simplest_between(double least, double most) {
  const double middle = (least + most) / 2;
  if (least <= 0 && most >= 0) return 0;
  for (std::int64_t scale = 1; scale < 1'000'000'000'000; scale *= 10) {
    // Such as 16 m at 12 m/s.
    const std::optional<Fraction> fraction = scale == 10'000 && most - least < 1e-4
                                                 ? simplest_fraction(middle, 30, (most - least) / 2)
                                                 : std::nullopt;
    if (fraction) return fraction->value();
    const double rounded = std::round(middle * static_cast<double>(scale)) / static_cast<double>(scale);
    if (rounded >= least && rounded <= most) return rounded;
  }
  return middle;
}

Fit::Fit(Layer layer, Settings& settings, std::span<const Exhibit> exhibits)
    : layer_(layer), settings_(settings), budget_(frames_to_spend) {
  for (const Exhibit& exhibit : exhibits) exhibits_.push_back(&exhibit);
}

int Fit::distance_up_to(int limit) {
  int sum = 0;
  for (auto exhibit = exhibits_.begin(); exhibit != exhibits_.end(); ++exhibit) {
    budget_ -=
        static_cast<std::int64_t>((*exhibit)->log().frames.size() + (*exhibit)->log().inputs.size()) + 200;
    if ((sum += (*exhibit)->distance(layer_, settings_)) < limit) continue;
    std::rotate(exhibits_.begin(), exhibit, exhibit + 1);
    break;
  }
  return sum;
}

// ---- Improving

/// Keeps it only if it is an improvement.
bool Fit::try_value(const Assignment& value) {
  const Assignment before = value_of(*value.setting, settings_, value.index);
  if (best_ == 0 || before.value == value.value || !write_if_usable(value, settings_)) return false;
  const int distance = distance_up_to(best_);
  if (distance >= best_) before.write_to(settings_);
  return distance < std::exchange(best_, std::min(best_, distance));
}

bool Fit::tune(const Assignment& knob) {
  if (!knob.setting->matters(settings_)) return false;
  const int before = best_;
  if (is_choice(knob)) {
    for (const std::string_view name : knob.setting->choices) try_value(with_value(knob, std::string(name)));
    return best_ < before;
  }
  double spacing = is_whole(knob) ? 1 : scan_steps * knob.setting->step;
  for (int i = 0; i <= 60; ++i) try_value(with_value(knob, i * spacing));
  while (!is_whole(knob) && (spacing /= 5) > 1e-6) {
    const double centre = number_of(knob, settings_);
    for (int i = -4; i <= 4; ++i) try_value(with_value(knob, centre + i * spacing));
  }
  return best_ < before;
}

void Fit::descend(std::span<const Assignment> knobs) {
  for (bool moved = true; moved && best_ > 0;) {
    moved = false;
    for (const Assignment& knob : knobs) moved |= tune(knob);
  }
}

/// A choice can be wrong by itself and right along with other changes, so each is made and the rest refitted:
/// first only the settings of its own mechanism, which is quick.
bool Fit::leap(std::span<const Assignment> knobs, bool kin_only) {
  for (const Assignment& knob : knobs) {
    std::vector<Assignment> others(knobs.begin(), knobs.end());
    std::erase_if(others, [&](const Assignment& other) {
      const std::string_view mechanism = other.setting->turned_on_by;
      return other.setting == knob.setting ||
             (kin_only && (mechanism.empty() || mechanism != knob.setting->turned_on_by));
    });
    if (others.empty()) continue;
    for (const std::string_view name : knob.setting->choices) {
      if (budget_ < 0 && !kin_only) return false;
      if (!knob.setting->matters(settings_) || value_of(*knob.setting, settings_).value_text() == name)
        continue;
      const Settings before = settings_;
      const int best = best_;
      with_value(knob, std::string(name)).write_to(settings_);
      best_ = distance();
      descend(others);
      if (best_ < best) return true;
      std::tie(settings_, best_) = std::pair(before, best);
    }
  }
  return false;
}

void Fit::improve(std::span<const std::string_view> keys) {
  const std::vector<Assignment> knobs = knobs_of(keys, settings_);
  best_ = distance();
  // Choices first, or a number would move to make up for a wrong one.
  std::vector<Assignment> choices = knobs;
  std::erase_if(choices, std::not_fn(is_choice));
  descend(choices);
  do {
    descend(knobs);
  } while (best_ > 0 && (leap(knobs, true) || leap(knobs, false)));
}

// ---- Concluding

bool Fit::agrees_with(const Assignment& value) {
  const Assignment before = value_of(*value.setting, settings_, value.index);
  const bool agrees = write_if_usable(value, settings_) && distance_up_to(1) == 0;
  before.write_to(settings_);
  return agrees;
}

/// How far the value can go towards `limit` before a play disagrees.
double Fit::last_agreeing(const Assignment& knob, double limit) {
  if (agrees_with(with_value(knob, limit))) return limit;
  double good = number_of(knob, settings_);
  while (std::abs(limit - good) > (is_whole(knob) ? 1 : 1e-6)) {
    const double half = is_whole(knob) ? std::floor((good + limit) / 2) : (good + limit) / 2;
    (agrees_with(with_value(knob, half)) ? good : limit) = half;
  }
  return good;
}

void Fit::conclude_choice(const Assignment& knob, bool thorough, Conclusions& into) {
  std::vector<std::string> possible;
  for (const std::string_view name : knob.setting->choices) {
    if (agrees_with(with_value(knob, std::string(name)))) possible.emplace_back(name);
  }
  if (thorough || possible.size() == 1) {
    with_value(knob, possible.front()).write_to(settings_);
    return into.add(with_value(knob, possible.front()));
  }
  const bool narrowed = possible.size() < knob.setting->choices.size();
  leave_open(knob, narrowed ? "is " + listed(possible, "or") : "", into);
}

void Fit::conclude_number(const Assignment& knob, bool thorough, Seconds blur, Conclusions& into) {
  const Range range = knob.setting->range;
  const double least = last_agreeing(knob, range.min);
  const double most = last_agreeing(knob, range.max);
  const double room = is_whole(knob) ? 0 : pinned_within * knob.setting->step;
  // A mechanism that no play shows is off, and one that has no more effect past some value gets a round one.
  const bool reaches_no_further = thorough && knob.setting->turned_on_by == knob.setting->key;
  if (most - least <= room || reaches_no_further) {
    const double until = most - least <= room ? most : std::min(most, 1.5 * least);
    const double slack = is_whole(knob) ? 0 : blur + 1e-6;
    const double usual = knob.index < knob.setting->count_in({}) ? number_of(knob, {}) : never;
    const bool is_usual = blur > 0 && Range{least - slack, until + slack}.holds(usual);
    const Assignment value =
        with_value(knob, is_usual ? usual : simplest_between(least - slack, until + slack));
    if (blur > 0 || write_if_usable(value, settings_)) return into.add(value);
  }
  const std::string evidence = least > range.min && most < range.max
                                   ? fmt::format("is from {:.4g} to {:.4g}", least, most)
                               : least > range.min ? fmt::format("is at least {:.4g}", least)
                               : most < range.max  ? fmt::format("is at most {:.4g}", most)
                                                   : "";
  leave_open(knob, evidence, into);
}

/// What is not pinned down goes back to its default where it can, since that is what will be in force.
void Fit::leave_open(const Assignment& knob, std::string evidence, Conclusions& into) {
  into.unsettled.push_back({knob.setting, knob.key(), std::move(evidence)});
  if (knob.index >= knob.setting->count_in({})) return;
  if (const Assignment usual = value_of(*knob.setting, {}, knob.index); agrees_with(usual))
    usual.write_to(settings_);
}

double Fit::share_agreeing() {
  const auto agreeing = std::ranges::count(
      exhibits_, 0, [this](const Exhibit* exhibit) { return exhibit->distance(layer_, settings_); });
  return static_cast<double>(agreeing) / static_cast<double>(std::max<std::size_t>(1, exhibits_.size()));
}

void Fit::conclude(std::span<const std::string_view> keys, bool thorough, Conclusions& into, Seconds blur) {
  const std::size_t all = exhibits_.size();
  std::erase_if(exhibits_,
                [this](const Exhibit* exhibit) { return exhibit->distance(layer_, settings_) > 0; });
  thorough &= 2 * exhibits_.size() > all;
  for (const Assignment& knob : knobs_of(keys, settings_)) {
    if (!knob.setting->matters(settings_)) continue;
    is_choice(knob) ? conclude_choice(knob, thorough, into) : conclude_number(knob, thorough, blur, into);
  }
}

}  // namespace sengoku
