#include "sengoku/regress/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr double offset_tolerance_ms = 0.001;
constexpr double tolerance = 1e-9;
constexpr Beats same_beat = 1e-6;

bool agrees(const Value& theirs, const Value& ours, double within) {
  const auto* a = std::get_if<double>(&theirs);
  const auto* b = std::get_if<double>(&ours);
  return a != nullptr && b != nullptr ? std::abs(*a - *b) <= within : theirs == ours;
}

bool agrees(const std::optional<Value>& theirs, const std::optional<Value>& ours) {
  return !theirs || agrees(*theirs, *ours, offset_tolerance_ms);
}

std::string text_of(const Value& value, std::string_view if_null, bool is_offset = false) {
  if (std::holds_alternative<Null>(value)) return std::string(if_null);
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr || (*number == std::floor(*number) && !is_offset)) return value_text(value);
  return is_offset ? fmt::format("{:.3f}", *number) : fmt::format("{:.10g}", *number);
}

/// A note in the record, in the chart, or in both.
struct Pair {
  const NoteRecord* theirs = nullptr;
  std::optional<NoteId> id;
};

std::string what_changed(const Pair& pair, const NoteRecord& ours) {
  if (pair.theirs == nullptr) return "not listed -> " + text_of(*ours.result, "unjudged");
  const NoteRecord& theirs = *pair.theirs;
  if (!pair.id) return text_of(theirs.result.value_or("listed"), "unjudged") + " -> not in the chart";
  if (!agrees(theirs.result, ours.result))
    return text_of(*theirs.result, "unjudged") + " -> " + text_of(*ours.result, "unjudged");
  if (!agrees(theirs.hold, ours.hold))
    return "hold " + text_of(*theirs.hold, "not ended") + " -> " + text_of(*ours.hold, "not ended");
  return fmt::format("offset {} -> {} ms", text_of(*theirs.offset_ms, "none", true),
                     text_of(*ours.offset_ms, "none", true));
}

std::string against_nearest_edge(Seconds offset, const Rules& rules) {
  const auto past = [&](const Window& window) { return std::abs(offset) - window.seconds; };
  const Window& nearest = *std::min_element(
      rules.windows.begin(), rules.windows.end(),
      [&](const Window& a, const Window& b) { return std::abs(past(a)) < std::abs(past(b)); });
  return fmt::format("offset {:+.3f} ms: {:.3f} ms {} the edge of {} ({:g} ms)", to_ms(offset),
                     to_ms(std::abs(past(nearest))), exceeds(past(nearest), 0) ? "outside" : "inside",
                     nearest.name, to_ms(nearest.seconds));
}

std::string the_press(const Pair& pair, const Played& played) {
  const Judgement& judgement = played.result.judgements[*pair.id];
  if (judgement.hit()) {
    return fmt::format("pressed at {:.4f} s, {}", played.inputs[judgement.input].time,
                       against_nearest_edge(judgement.offset, played.rules));
  }
  const double* was = pair.theirs != nullptr && pair.theirs->offset_ms
                          ? std::get_if<double>(&*pair.theirs->offset_ms)
                          : nullptr;
  if (was == nullptr) return "no press takes it";
  return fmt::format("no press takes it now; its press was at song time {:.4f} s, {}",
                     played.song.notes[*pair.id].time + from_ms(*was),
                     against_nearest_edge(from_ms(*was), played.rules));
}

class NoteComparison {
public:
  NoteComparison(const std::vector<NoteRecord>& theirs, const Played& played) : played_(played) {
    for (const NoteRecord& note : theirs) lanes_[note.lane - 1].push_back(&note);
    // Backwards, so that each lane's next note is its last.
    for (auto& lane : lanes_) {
      std::stable_sort(lane.begin(), lane.end(),
                       [](const NoteRecord* a, const NoteRecord* b) { return a->beat < b->beat; });
      std::reverse(lane.begin(), lane.end());
    }
  }

  void run(Difference& into) {
    for (NoteId id = 0; id < played_.song.notes.size(); ++id) match(id);
    for (const auto& lane : lanes_) {
      for (const NoteRecord* left : lane) differs({.theirs = left}, *left);
    }
    into.notes = count_;
    if (count_ == 0) return;
    into.first_note = {.message = fmt::format("{}, lane {}: {}", played_.song.beat_label(first_note_.beat),
                                              first_note_.lane, what_changed(first_, first_note_)),
                       .beat = first_note_.beat,
                       .lane = first_note_.lane,
                       .position = first_.theirs != nullptr ? first_.theirs->position : 0};
    if (first_.id) into.first_note.details.push_back(the_press(first_, played_));
  }

private:
  void match(NoteId id) {
    const NoteRecord ours =
        record_of(played_.song.chart.notes[id], played_.result.judgements[id], played_.rules);
    auto& lane = lanes_[ours.lane - 1];
    for (; !lane.empty() && lane.back()->beat < ours.beat - same_beat; lane.pop_back())
      differs({.theirs = lane.back()}, *lane.back());
    if (lane.empty() || lane.back()->beat > ours.beat + same_beat) {
      if (played_.result.judgements[id].judged()) differs({.id = id}, ours);
      return;
    }
    const NoteRecord* theirs = lane.back();
    lane.pop_back();
    if (!agrees(theirs->result, ours.result) || !agrees(theirs->hold, ours.hold) ||
        !agrees(theirs->offset_ms, ours.offset_ms)) {
      differs({.theirs = theirs, .id = id}, ours);
    }
  }

  void differs(const Pair& pair, const NoteRecord& note) {
    if (count_++ > 0 && std::pair(note.beat, note.lane) >= std::pair(first_note_.beat, first_note_.lane))
      return;
    first_ = pair;
    first_note_ = note;
  }

  const Played& played_;
  PerLane<std::vector<const NoteRecord*>> lanes_;
  std::size_t count_ = 0;
  Pair first_;
  NoteRecord first_note_;
};

const Fact* find_fact(const std::vector<Fact>& facts, const Fact& like) {
  const auto found = std::find_if(facts.begin(), facts.end(), [&](const Fact& fact) {
    return fact.group == like.group && fact.name == like.name;
  });
  return found == facts.end() ? nullptr : &*found;
}

std::vector<std::string> chart_changes(const Fingerprint& was, const Fingerprint& now) {
  std::vector<std::string> changes;
  if (was.bpm != now.bpm) changes.push_back(fmt::format("the chart's bpm: {} -> {}", was.bpm, now.bpm));
  if (was.offset != now.offset)
    changes.push_back(fmt::format("the chart's offsetSeconds: {} -> {}", was.offset, now.offset));
  if (was.notes != now.notes) changes.emplace_back("the chart's notes");
  return changes;
}

}  // namespace

Record record_of(const Played& played) {
  Record record{.facts = facts_of(played.result, played.rules), .judgements = std::vector<NoteRecord>()};
  for (NoteId id = 0; id < played.song.notes.size(); ++id) {
    record.judgements->push_back(
        record_of(played.song.chart.notes[id], played.result.judgements[id], played.rules));
  }
  return record;
}

Difference compare(const Record& record, const Played& played) {
  Difference difference;
  if (record.judgements) NoteComparison(*record.judgements, played).run(difference);
  if (difference.first_note.position == 0) difference.first_note.position = record.position;
  const std::vector<Fact> facts = facts_of(played.result, played.rules);
  for (const Fact& theirs : record.facts) {
    const Fact* ours = find_fact(facts, theirs);
    if (ours != nullptr &&
        agrees(theirs.value, ours->value, theirs.is_offset() ? offset_tolerance_ms : tolerance))
      continue;
    difference.totals.push_back(
        {.layer = theirs.layer,
         .change = fmt::format(
             "{}: {} -> {}", theirs.key(), text_of(theirs.value, "null", theirs.is_offset()),
             ours != nullptr ? text_of(ours->value, "null", theirs.is_offset()) : "no such window"),
         .position = theirs.position});
  }
  return difference;
}

Finding explain(const Difference& difference) {
  Finding finding = difference.first_note;
  if (difference.notes > 1)
    finding.details.push_back(counted(difference.notes - 1, "more note differs", "more notes differ") +
                              " after it");
  for (const Difference::Total& total : difference.totals) {
    if (finding.message.empty()) {
      finding = {.message = total.change, .position = total.position};
    } else {
      finding.details.push_back(total.change);
    }
  }
  return finding;
}

std::optional<Finding> against_golden(const Golden& golden, const Played& played, const Settings& settings) {
  Difference difference = compare(golden.result, played);
  for (const Fact& ours : facts_of(played.result, played.rules)) {
    if (find_fact(golden.result.facts, ours) != nullptr) continue;
    difference.totals.push_back({.change = ours.key() + ": not listed -> " + value_text(ours.value),
                                 .position = golden.result.position});
  }
  if (!difference.any()) return std::nullopt;
  Finding finding = explain(difference);
  std::vector<std::string> causes = changes_between(assigned(settings, golden.settings), settings);
  for (std::string& change : chart_changes(golden.chart, fingerprint(played.song)))
    causes.push_back(std::move(change));
  finding.note = causes.empty() ? "the settings and the chart are as they were, so the log, the golden or "
                                  "sengoku itself has changed"
                                : "changed since the golden was made: " + listed(causes);
  finding.help = "if the change is meant, run again with --update";
  return finding;
}

}  // namespace sengoku
