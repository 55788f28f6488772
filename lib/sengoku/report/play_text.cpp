#include "sengoku/report/play_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/histogram.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

constexpr std::size_t histogram_bins = 57;
constexpr std::size_t histogram_rows = 3;
constexpr std::size_t most_sections = 12;

std::string count_text(std::size_t count) { return std::to_string(count); }

/// For a figure of ours among the game's.
std::string mark(const PlayReport& report, std::string_view key) {
  return std::ranges::count(report.from_model, key) > 0 ? " (model)" : "";
}

std::string headline(const PlayReport& report, Style style) {
  const DuelState& duel = report.result.duel;
  const HighwayReport& pool = report.result.pool;
  std::vector<Cells> rows{{"accuracy",
                           {percent(duel.accuracy) + mark(report, "accuracy"), Tone::strong},
                           {dropped_holds(duel), duel.holds_dropped > 0 ? Tone::doubtful : Tone::plain}},
                          {"mean offset",
                           {signed_ms(duel.mean_offset()) + mark(report, "meanOffsetMs"), Tone::strong},
                           offset_summary(duel)},
                          {"pool", {"never starved" + mark(report, "pool.starved"), Tone::good}}};
  if (pool.ever_starved()) {
    rows.back() = {"pool",
                   {"STARVED" + mark(report, "pool.starved"), Tone::bad},
                   starved_notes(pool) + (pool.starved_notes > 0 ? mark(report, "pool.starvedNotes") : "")};
    if (!report.result.starvations.empty()) rows.push_back({"", "", starvation_summary(report)});
  }
  return table(rows, "<", style);
}

std::string counts(const PlayReport& report) {
  const Result& result = report.result;
  std::string text = "  ";
  for (std::size_t i = 0; i < result.duel.hits.size(); ++i)
    text += fmt::format("{} {}   ", printable(report.rules().windows[i].name), result.duel.hits[i]);
  text += fmt::format("{} {}", miss_name, result.duel.misses);
  if (result.unjudged() > 0) text += fmt::format("   unjudged {}", result.unjudged());
  if (result.stray_presses > 0) text += fmt::format("   stray presses {}", result.stray_presses);
  return text + fmt::format("\n  score {}{}   max combo {}{}   duel {}{}\n", grouped(result.duel.score),
                            mark(report, "score"), result.duel.max_combo, mark(report, "maxCombo"),
                            duel_summary(result.duel), mark(report, "duel.outcome"));
}

std::string histogram(const PlayReport& report, Style style) {
  constexpr std::array<std::string_view, 9> eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const Seconds reach = report.rules().widest().seconds;
  const std::vector<std::size_t> bins = offset_histogram(report.result, reach, histogram_bins);
  const std::size_t tallest = *std::max_element(bins.begin(), bins.end());
  if (tallest == 0) return {};
  std::string text;
  for (std::size_t row = histogram_rows; row-- > 0;) {
    std::string line = "  ";
    for (const std::size_t count : bins) {
      // Rounded up, so that one hit shows.
      const std::size_t height = (count * 8 * histogram_rows + tallest - 1) / tallest;
      line += eighths[std::min<std::size_t>(8, height - std::min(height, 8 * row))];
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  const std::string axis =
      fmt::format("  {:<{}}0{:>{}}", fmt::format("{:g} ms early", to_ms(reach)), histogram_bins / 2,
                  fmt::format("{:g} ms late", to_ms(reach)), histogram_bins / 2);
  return text + style(Tone::faint, axis) + "\n\n";
}

std::string sections(const PlayReport& report, Style style) {
  std::vector<Cells> rows{headings({"section", "notes", "accuracy", "offset"})};
  const std::vector<Part> parts = parts_of(*report.song);
  for (const Part& part : std::span(parts).first(std::min(parts.size(), most_sections))) {
    PartScore score;
    score.add(part, report.result, report.rules());
    rows.push_back({part.name, count_text(part.last - part.first), percent(score.accuracy()),
                    signed_ms(score.mean_offset())});
  }
  if (parts.size() > most_sections)
    rows.push_back({{fmt::format("and {} more", parts.size() - most_sections), Tone::faint}});
  return parts.empty() ? "" : table(rows, "<>", style) + "\n";
}

std::string demand(const PlayReport& report, Style style) {
  std::vector<Cells> rows{
      headings({"peak demand" + mark(report, "pool.tapDemand"), "lane 1", "lane 2", "lane 3", "lane 4"})};
  for (const bool hold : {false, true}) {
    const int slots = report.song->settings.highway.slots(hold);
    Cells& row = rows.emplace_back(Cells{hold ? "hold bodies" : "tap bodies"});
    for (const int wanted : report.result.pool.demand.of(hold)) {
      row.emplace_back(fmt::format("{}{}/{}", wanted > slots ? "!" : "", wanted, slots),
                       wanted > slots ? Tone::bad : Tone::plain);
    }
  }
  return table(rows, "<>", style);
}

std::string remarks(const PlayReport& report, Style style, std::string_view indent) {
  std::string text;
  for (const std::string& warning : report.warnings)
    text += fmt::format("{}{} {}\n", indent, style(Tone::doubtful, "warning:"), printable(warning));
  for (const std::string& gate : report.failed_gates)
    text += fmt::format("{}{} {}\n", indent, style(Tone::bad, "failed:"), printable(gate));
  return text;
}

std::string offset_text(const Judgement& judgement) {
  return judgement.hit() ? signed_ms(judgement.offset) : "";
}
std::string_view hold_text(const Judgement& judgement) {
  return judgement.hold == HoldResult::none ? "" : name_of(judgement.hold, hold_names);
}

std::string notes_table(const PlayReport& report, Style style) {
  const std::vector<std::size_t> widths{14, 4, 10, 9, 0};
  constexpr std::string_view align = ">><><";
  std::string text = table_row(headings({"beat", "lane", "result", "offset", "hold"}), widths, align, style);
  for (std::size_t id = 0; id < report.song->notes.size(); ++id) {
    const Note& note = report.song->chart.notes[id];
    const Judgement& judgement = report.result.judgements[id];
    const Cell result = judgement.judged()
                            ? Cell(judgement.name(report.rules()), judgement.hit() ? Tone::plain : Tone::bad)
                            : Cell("unjudged", Tone::faint);
    text += table_row(
        {beat_text(note.beat), count_text(note.lane), result, offset_text(judgement), hold_text(judgement)},
        widths, align, style);
  }
  return text + "\n";
}

std::string event_text(const TraceEvent& event, const PlayReport& report) {
  if (event.jump) return "by " + signed_ms(event.jump);
  if (!event.note) return {};
  const Note& note = report.song->chart.notes[*event.note];
  const Judgement& judgement = report.result.judgements[*event.note];
  std::string text = fmt::format("beat {}, lane {}", beat_text(note.beat), note.lane);
  if (event.topic == "hold.end") return fmt::format("{}: {}", text, hold_text(judgement));
  if (event.topic == "note.spawn" || !judgement.hit()) return text;
  return fmt::format("{}: {} {}", text, judgement.name(report.rules()), offset_text(judgement));
}

std::string trace_table(const PlayReport& report, Style style) {
  const std::vector<std::size_t> widths{8, 12, 16, 0};
  std::string text = table_row(headings({"frame", "song time", "event", ""}), widths, ">><", style);
  for (const TraceEvent& event : report.trace) {
    text += table_row({count_text(event.frame), fmt::format("{:.6f}", event.song_time), event.topic,
                       event_text(event, report)},
                      widths, ">><", style);
  }
  return text + "\n";
}

std::string settings_changed(const PlayReport& before, const PlayReport& after) {
  const std::string changes = joined(changes_between(before.song->settings, after.song->settings));
  return changes.empty() ? "no value differs from the game's own" : changes;
}

std::vector<std::pair<std::string, std::string>> main_figures(const PlayReport& report) {
  const DuelState& duel = report.result.duel;
  std::vector<std::pair<std::string, std::string>> figures{{"accuracy", percent(duel.accuracy)},
                                                           {"mean offset", signed_ms(duel.mean_offset())}};
  for (std::size_t i = 0; i < duel.hits.size(); ++i)
    figures.emplace_back(report.rules().windows[i].name, count_text(duel.hits[i]));
  figures.insert(figures.end(), {{std::string(miss_name), count_text(duel.misses)},
                                 {"dropped holds", count_text(duel.holds_dropped)},
                                 {"starved notes", count_text(report.result.pool.starved_notes)},
                                 {"score", grouped(duel.score)},
                                 {"max combo", std::to_string(duel.max_combo)},
                                 {"duel", duel_summary(duel)}});
  return figures;
}

std::string what_moved(const PlayReport& before, const PlayReport& after, Style style) {
  const auto was = main_figures(before);
  const auto now = main_figures(after);
  std::vector<Cells> rows{{{"set", Tone::strong}, settings_changed(before, after)}};
  for (std::size_t i = 0; i < std::min(was.size(), now.size()); ++i) {
    if (was[i].second != now[i].second)
      rows.push_back({now[i].first, before_and_after(was[i].second, now[i].second)});
  }
  if (rows.size() == 1) rows.push_back({"", "no figure moves"});
  return table(rows, "<", style) + "\n";
}

}  // namespace

std::string play_text(const PlayReport& report, bool with_notes, Style style, const PlayReport* before) {
  std::string text = report.trace.empty() ? "" : trace_table(report, style);
  if (with_notes) text += notes_table(report, style);
  text += fmt::format("{}: {}\n\n", style(Tone::strong, report.file), printable(song_summary(*report.song)));
  if (before != nullptr) text += what_moved(*before, report, style);
  text += headline(report, style) + "\n" + counts(report) + "\n" + histogram(report, style) +
          sections(report, style) + demand(report, style) + "\n";
  text += table({{{"game", Tone::faint}, game_in_force(*report.game)},
                 {{"decided by", Tone::faint}, decided_by(report)},
                 {{"frames", Tone::faint}, frame_source(report)},
                 {{"note", Tone::faint}, assumptions(report)}},
                "<", style);
  const std::string last = remarks(report, style, "");
  return last.empty() ? text : text + "\n" + last;
}

std::string most_missed_text(std::span<const ChartMisses> charts, Style style) {
  std::string text;
  for (const ChartMisses& chart : charts) {
    std::vector<Cells> rows;
    for (const MissedNote& missed : chart.notes) {
      const Note& note = chart.song->chart.notes[missed.id];
      rows.push_back({fmt::format("{}, lane {}", chart.song->beat_label(note.beat), note.lane),
                      fmt::format("missed in {} of {}", missed.misses, counted(missed.plays, "play"))});
    }
    text += fmt::format("\nthe notes missed most in {}\n{}", style(Tone::strong, chart.file),
                        table(rows, "<", style));
  }
  return text;
}

PlayTable::Totals& PlayTable::Totals::add(const PlayReport& report) {
  const DuelState& duel = report.result.duel;
  notes += report.song->notes.size();
  dropped += duel.holds_dropped;
  starved += report.result.pool.starved_notes;
  misses += duel.misses;
  won += duel.outcome == Outcome::won ? 1 : 0;
  score += duel.score;
  all.add({.judged = duel.judged(),
           .hits = duel.offsets.count(),
           .accuracy_sum = duel.accuracy.value_or(0) * static_cast<double>(duel.judged()),
           .offset_sum = duel.mean_offset().value_or(0) * static_cast<double>(duel.offsets.count())});
  return *this;
}

std::vector<std::string> PlayTable::Totals::texts() const {
  return {count_text(notes),   percent(all.accuracy()), count_text(dropped), signed_ms(all.mean_offset()),
          count_text(starved), count_text(misses),      grouped(score)};
}

PlayTable::PlayTable(std::size_t name_width, bool what_if, Style style)
    : widths_(what_if ? std::vector<std::size_t>{0, 7, 18, 8, 18, 8, 10, 24, 0}
                      : std::vector<std::size_t>{0, 7, 8, 7, 9, 7, 6, 13, 0}),
      what_if_(what_if),
      style_(style) {
  widths_.front() = std::max<std::size_t>(name_width, 16);
}

std::string PlayTable::heading() const {
  return table_row(
      headings({"log", "notes", "accuracy", "dropped", "offset", "starved", "misses", "score", "frames"}),
      widths_, "<>>>>>>><", style_);
}

std::string PlayTable::line(Cell name, const Totals& before, const Totals& totals, Cell last) const {
  constexpr std::size_t starved_column = 4;
  const std::vector<std::string> now = totals.texts();
  const std::vector<std::string> was = what_if_ ? before.texts() : now;
  Cells cells{std::move(name)};
  for (std::size_t i = 0; i < now.size(); ++i)
    cells.emplace_back(before_and_after(was[i], now[i]),
                       i == starved_column && totals.starved > 0 ? Tone::bad : Tone::plain);
  cells.push_back(std::move(last));
  return table_row(cells, widths_, "<>>>>>>><", style_);
}

std::string PlayTable::row(const PlayReport& report, const PlayReport* before) {
  constexpr std::array<std::string_view, 3> sources{"recorded", "stamped", "simulated"};
  ++plays_;
  failed_ += report.failed_gates.empty() ? 0 : 1;
  totals_.add(report);
  Totals was;
  if (before != nullptr) {
    was.add(*before);
    before_.add(*before);
    changes_.insert(settings_changed(*before, report));
  }
  const bool new_game = games_.insert(game_in_force(*report.game)).second;
  if (deciders_.insert(decided_by(report)).second || new_game || !report.driver.empty())
    assumptions_.insert(assumptions(report));
  const HighwayReport& pool = report.result.pool;
  const std::string last =
      joined({std::string(name_of(report.source, sources)),
              report.model_only.empty() || what_if_ ? "" : "model only",
              pool.ever_starved() && pool.starved_notes == 0 ? "STARVED, says the game" : ""});
  return line(report.file, was, Totals().add(report), last) + remarks(report, style_, "  ");
}

std::string PlayTable::total() const {
  if (plays_ == 0) return {};
  std::vector<Cells> footer;
  for (const std::string& each : changes_) footer.push_back({{"set", Tone::faint}, each});
  if (what_if_)
    footer.push_back(
        {{"duels won", Tone::faint}, before_and_after(count_text(before_.won), count_text(totals_.won))});
  footer.push_back(
      {{"game", Tone::faint}, games_.size() == 1 ? *games_.begin() : counted(games_.size(), "game file")});
  for (const std::string& each : deciders_) footer.push_back({{"decided by", Tone::faint}, each});
  for (const std::string& each : assumptions_) footer.push_back({{"note", Tone::faint}, each});
  return line({"total of " + counted(plays_, "log"), Tone::strong}, before_, totals_,
              {failed_ == 0 ? "" : fmt::format("{} failed a gate", failed_), Tone::bad}) +
         "\n" + table(footer, "<", style_);
}

}  // namespace sengoku
