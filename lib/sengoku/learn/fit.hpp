// Searching the model's settings for those that do what the game did.
#pragma once

#include "sengoku/game/settings_table.hpp"
#include "sengoku/learn/evidence.hpp"

namespace sengoku {

/// A setting that the plays do not pin down.
struct Unsettled {
  const Setting* setting = nullptr;
  std::string key;
  std::string evidence;  ///< What they do say of it; empty if nothing.
};

struct Conclusions {
  std::vector<Assignment> measured;
  std::vector<Unsettled> unsettled;

  /// In place of any earlier conclusion about that value.
  void add(const Assignment& value);
  void add(std::string_view key, SettingValue value, std::size_t index = 0);
};

/// The number with the fewest digits from `least` to `most`, which is how its author would have typed it.
double simplest_between(double least, double most);

/// Fits one layer. The settings and the exhibits must outlive it.
class Fit {
public:
  Fit(Layer layer, Settings& settings, std::span<const Exhibit> exhibits);

  /// Changes these settings, one at a time and then in pairs, for as long as that brings the model closer.
  void improve(std::span<const std::string_view> keys);

  /// Decides which of them are pinned down by plays that the model now gets exactly right, and rounds those.
  /// `thorough` plays were made to tell every value apart, so values that they cannot tell apart are as good
  /// as each other. A time is rounded by up to `blur` more.
  void conclude(std::span<const std::string_view> keys, bool thorough, Conclusions& into, Seconds blur = 0);

  int distance() { return distance_up_to(unbounded); }
  double share_agreeing();

private:
  static constexpr int unbounded = 1 << 30;

  int distance_up_to(int limit);
  bool try_value(const Assignment& value);
  bool tune(const Assignment& knob);
  void descend(std::span<const Assignment> knobs);
  bool leap(std::span<const Assignment> knobs, bool kin_only);

  bool agrees_with(const Assignment& value);
  double last_agreeing(const Assignment& knob, double limit);
  void leave_open(const Assignment& knob, std::string evidence, Conclusions& into);
  void conclude_choice(const Assignment& knob, bool thorough, Conclusions& into);
  void conclude_number(const Assignment& knob, bool thorough, Seconds blur, Conclusions& into);

  Layer layer_;
  Settings& settings_;
  std::vector<const Exhibit*> exhibits_;  ///< The last to have refuted something comes first.
  int best_ = 0;
  std::int64_t budget_;  ///< Frames left to spend on leaps, which a game beyond the model would never end.
};

}  // namespace sengoku
