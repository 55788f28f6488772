#include "sengoku/regress/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/names.hpp"
#include "sengoku/regress/lane_timeline.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_totals = 24;
constexpr Seconds press_reach = 0.25;
constexpr Seconds neighbour_reach = 1;

std::optional<NoteId> find_note(const Song& song, const NoteRecord& wanted) {
  std::optional<NoteId> id;
  pair_notes(song.chart.notes, std::vector{wanted}, [&](const Note* note, const NoteRecord* same) {
    if (note != nullptr && same != nullptr) id = static_cast<NoteId>(note - song.chart.notes.data());
  });
  return id;
}

std::string against_nearest_edge(Seconds offset, const Rules* rules) {
  std::string text = fmt::format("offset {:+.3f} ms", to_ms(offset));
  if (rules == nullptr) return text;
  const auto past = [&](const Window& window) { return std::abs(offset) - window.seconds; };
  const Window& nearest = *std::ranges::min_element(
      rules->windows, {}, [&](const Window& window) { return std::abs(past(window)); });
  return fmt::format("{}: {:.3f} ms {} the edge of {} ({:g} ms)", text, to_ms(std::abs(past(nearest))),
                     exceeds(past(nearest), 0) ? "outside" : "inside", nearest.name, to_ms(nearest.seconds));
}

/// One note that differs, among the inputs of its lane.
class Closeup {
public:
  Closeup(const Difference::FirstNote& first, NoteId id, const Scene& scene)
      : first_(first), id_(id), note_(scene.song.notes[id]), scene_(scene), heard_(scene.heard()) {}

  std::vector<std::string> lines() const {
    const auto release =
        std::find_if(press(), heard_.end(), [&](const Input& input) { return is(input, Action::release); });
    const Seconds focus = !first_.in_hold           ? note_.time
                          : release != heard_.end() ? std::min(release->time, note_.end)
                                                    : note_.end;
    std::vector<std::string> all = lane_timeline(scene_.song, heard_, around(focus), note_.lane, id_);
    all.insert(all.begin(), first_.in_hold ? the_release(release) : the_press());
    return all;
  }

private:
  using Found = std::vector<Input>::const_iterator;

  bool is(const Input& input, Action action) const {
    return input.action == action && input.lane == note_.lane;
  }
  bool taken() const {
    return first_.now && first_.now->judged() && first_.now->result != Value(std::string(miss_name));
  }

  const double* offset_ms() const {
    if (first_.now && first_.now->offset() != nullptr) return first_.now->offset();
    return first_.was ? first_.was->offset() : nullptr;
  }

  /// The one that takes the note, or did.
  Found press() const {
    const Seconds due = note_.time + scene_.lag + (offset_ms() != nullptr ? from_ms(*offset_ms()) : 0);
    const auto distance = [&](const Input& input) {
      return is(input, Action::press) ? std::abs(input.time - due) : never;
    };
    const Found nearest = std::ranges::min_element(heard_, {}, distance);
    return nearest != heard_.end() && distance(*nearest) <= press_reach + 2 * std::abs(scene_.lag)
               ? nearest
               : heard_.end();
  }

  std::string the_press() const {
    const Found found = press();
    if (found == heard_.end()) return "no press takes it";
    const std::string offset =
        offset_ms() != nullptr ? ", " + against_nearest_edge(from_ms(*offset_ms()), scene_.rules) : "";
    if (taken()) return fmt::format("pressed at {:.4f} s{}", found->time, offset);
    return fmt::format("no press takes it now; the nearest is at {:.4f} s{}", found->time, offset);
  }

  std::string the_release(Found release) const {
    if (release == heard_.end()) return fmt::format("never released; the hold ends at {:.4f} s", note_.end);
    return fmt::format("released at {:.4f} s, {:.1f} ms {} the hold's end at {:.4f} s", release->time,
                       to_ms(std::abs(note_.end - release->time)),
                       release->time < note_.end ? "before" : "after", note_.end);
  }

  /// As far as the lane's notes on either side, if they are near.
  Interval around(Seconds focus) const {
    Seconds before = -never;
    Seconds after = never;
    for (const TimedNote& other : scene_.song.notes) {
      if (other.lane != note_.lane) continue;
      if (other.time < note_.time) before = other.time;
      if (other.time > note_.time) after = std::min(after, other.time);
    }
    const auto reach = [&](Seconds neighbour) {
      const Seconds gap = std::abs(neighbour - focus);
      return (gap <= neighbour_reach ? gap : 0) + press_reach + std::abs(scene_.lag);
    };
    return {.from = focus - reach(before), .until = focus + reach(after)};
  }

  const Difference::FirstNote& first_;
  NoteId id_;
  const TimedNote& note_;
  const Scene& scene_;
  std::vector<Input> heard_;
};

Finding explain_note(const Difference& difference, const Scene& scene) {
  const Difference::FirstNote& first = difference.first;
  const NoteRecord& note = first.note();
  const std::optional<NoteId> id = find_note(scene.song, note);
  Finding finding{
      .message = fmt::format("{}, lane {}: {}{}", scene.song.beat_label(note.beat), note.lane, first.change,
                             first.now ? ""
                             : id      ? "not listed"
                                       : "not in the chart"),
      .beat = note.beat,
      .lane = note.lane,
      .position = first.was ? note.position : difference.position};
  if (id && scene.heard) finding.details = Closeup(first, *id, scene).lines();
  if (difference.notes > 1)
    finding.details.push_back(counted(difference.notes - 1, "more note differs", "more notes differ") +
                              " after it");
  return finding;
}

}  // namespace

Finding explain(const Difference& difference, const Scene& scene) {
  Finding finding = difference.notes > 0 ? explain_note(difference, scene) : Finding();
  const std::size_t count = difference.totals.size();
  for (const Difference::Total& total : std::span(difference.totals).first(std::min(count, most_totals))) {
    if (finding.message.empty()) {
      finding = {.message = total.change,
                 .position = total.position != 0 ? total.position : difference.position};
    } else {
      finding.details.push_back(total.change);
    }
  }
  if (count > most_totals) finding.details.push_back("and " + counted(count - most_totals, "more figure"));
  return finding;
}

}  // namespace sengoku
