#include "sengoku/formats/editors/stepmania.hpp"

#include <fmt/format.h>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/editors/stepmania_rows.hpp"
#include "sengoku/formats/editors/stepmania_timing.hpp"
#include "sengoku/formats/editors/tags.hpp"

namespace sengoku::editors {
namespace {

constexpr std::size_t most_difficulties = 100'000;
/// Each difficulty gets its own copy of the song's title and credit.
constexpr std::size_t most_copied_bytes = std::size_t{1} << 26;
constexpr double split_timing_version = 0.7;

struct Offset {
  Slice written;
  std::optional<Seconds> value = 0;  ///< None if it cannot be read.
};

/// The tags that matter, of the song or of one chart.
struct Sheet {
  Position position = 0;
  Slice version, title, credit, type, difficulty;
  std::optional<Offset> offset;
  std::vector<Tag> timing;
  std::optional<Tag> notes;

  void read(const Tag& tag) {
    const Slice value = tag.value.trimmed();
    if (tag.name.is("VERSION")) version = value;
    if (tag.name.is("TITLE")) title = value;
    if (tag.name.is("CREDIT")) credit = value;
    if (tag.name.is("STEPSTYPE")) type = value;
    if (tag.name.is("DIFFICULTY")) difficulty = value;
    if (tag.name.is("OFFSET")) offset = {.written = value, .value = value.empty() ? 0 : value.number()};
    if (is_timing_tag(tag)) timing.push_back(tag);
  }
};

struct Song {
  Sheet header;
  std::vector<Sheet> charts;
  Dialect dialect = Dialect::sm;

  void add(Sheet chart, const Source& source) {
    if (!chart.type.is("dance-single")) return;
    if (charts.size() == most_difficulties)
      throw Error(source, chart.position, fmt::format("the file has over {} charts", most_difficulties));
    charts.push_back(std::move(chart));
  }
};

/// A .sm chart is one tag: `#NOTES:type:description:difficulty:meter:radar:rows;`.
Sheet one_tag_chart(Tag tag, const Source& source) {
  Sheet chart{.position = tag.name.position};
  if (tag.value.text.find(':') == std::string_view::npos && !tag.value.trimmed().empty()) {
    throw Error(source, chart.position, "these notes belong to no chart",
                "begin the chart with #NOTEDATA:; and #STEPSTYPE:dance-single;");
  }
  chart.type = take_field(tag.value).trimmed();
  take_field(tag.value);
  chart.difficulty = take_field(tag.value);
  take_field(tag.value);
  const std::size_t left = tag.value.text.size();
  if (take_field(tag.value).text.size() < left) chart.notes = tag;
  return chart;
}

/// A .ssc chart runs from #NOTEDATA to #NOTES.
Song read_song(TagReader& tags, const Source& source) {
  Song song{.dialect = has_ending(source.name, ".ssc") ? Dialect::ssc : Dialect::sm};
  std::optional<Sheet> open;
  while (const std::optional<Tag> tag = tags.next()) {
    if (tag->name.is("NOTEDATA")) {
      if (open) song.add(std::move(*open), source);
      open = Sheet{.position = tag->name.position};
    } else if (!tag->name.is("NOTES") && !tag->name.is("NOTES2")) {
      (open ? *open : song.header).read(*tag);
    } else if (open &&
               (song.dialect == Dialect::ssc || tag->value.text.find(':') == std::string_view::npos)) {
      open->notes = tag;
      song.dialect = Dialect::ssc;  // Whatever the file is called.
      song.add(std::move(*open), source);
      open.reset();
    } else {
      open.reset();
      song.add(one_tag_chart(*tag, source), source);
    }
  }
  if (open) song.add(std::move(*open), source);
  return song;
}

/// What stands in the way of reading a chart's rows.
std::optional<Finding> refusal_of(const Sheet& sheet, const Offset& offset, const Timing& timing) {
  if (!offset.value) return not_a_number(offset.written, "#OFFSET");
  if (timing.refusal) return timing.refusal;
  if (!sheet.notes) {
    return Finding{.message = "the chart ends before its rows",
                   .help = "the file may be cut short, or lack a field; save it again from the editor",
                   .position = sheet.position};
  }
  Slice rest = sheet.notes->value;
  take_field(rest);
  if (rest.trimmed().empty()) return std::nullopt;
  return Finding{.message = "#NOTES has a field too many",
                 .help = "write a colon in the description as \\:, and end the rows with a semicolon",
                 .position = rest.position - 1};
}

Difficulty read_chart(const Sheet& sheet, const Offset& offset, const Timing& timing, const Source& source,
                      std::size_t room) {
  Difficulty difficulty{.name = plain_text(sheet.difficulty), .refusal = refusal_of(sheet, offset, timing)};
  if (difficulty.refusal) return difficulty;

  Slice rows = sheet.notes->value;
  // Subtracted from zero, so that no offset comes out as -0.
  difficulty.chart = {
      .offset = 0 - *offset.value,
      .positions = {.stage = sheet.position, .offset = offset.written.position, .notes = sheet.position}};
  difficulty.labels = timing.labels;
  read_rows(take_field(rows), timing, source, room, difficulty);
  if (!difficulty.refusal) difficulty.refusal = timing.timeline.fit(difficulty.chart);
  if (sheet.notes->cut_off) {
    difficulty.remarks.push_back({.severity = Severity::warning,
                                  .message = "the file ends before the semicolon that closes these notes",
                                  .help = "if it was cut short, notes are missing; if not, add the semicolon",
                                  .position = sheet.position});
  }
  return difficulty;
}

}  // namespace

std::vector<Difficulty> read_stepmania(const Source& source) {
  TagReader tags(source.text);
  const auto [song, charts, family] = read_song(tags, source);
  if (charts.empty())
    throw Error(source.name, "the file has no four-lane chart", "add a dance-single chart in the editor");
  if ((song.title.text.size() + song.credit.text.size()) * charts.size() > most_copied_bytes)
    throw Error(source, song.title.position, "the title or credit is too long");

  const bool is_early = family == Dialect::ssc && !song.version.empty() &&
                        number_in(source, song.version, "#VERSION") < split_timing_version;
  const Dialect dialect = is_early ? Dialect::early_ssc : family;
  const Timing song_timing = read_timing(song.timing, dialect, song.position);
  const Offset song_offset = song.offset.value_or(Offset{});
  std::vector<Difficulty> difficulties;
  difficulties.reserve(charts.size());
  std::size_t room = limits::notes;
  for (const Sheet& sheet : charts) {
    difficulties.push_back(dialect == Dialect::ssc && !sheet.timing.empty()
                               ? read_chart(sheet, sheet.offset.value_or(song_offset),
                                            read_timing(sheet.timing, dialect, sheet.position), source, room)
                               : read_chart(sheet, song_offset, song_timing, source, room));
    Chart& chart = difficulties.back().chart;
    chart.title = plain_text(song.title);
    chart.author = plain_text(sheet.credit.empty() ? song.credit : sheet.credit);
    room -= chart.notes.size();
  }
  return difficulties;
}

}  // namespace sengoku::editors
