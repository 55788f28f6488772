#include "sengoku/project/import_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/checks/validate.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/labels.hpp"
#include "sengoku/formats/provenance.hpp"
#include "sengoku/formats/tie.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/origin.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_slug = 40;

/// A user's words as part of a file's name.
std::string slug(std::string_view words) {
  std::string text;
  for (const char byte : words.substr(0, longest_slug)) {
    if (byte >= 'A' && byte <= 'Z') {
      text += static_cast<char>(byte - 'A' + 'a');
    } else if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9')) {
      text += byte;
    } else if (!text.empty() && text.back() != '-') {
      text += '-';
    }
  }
  if (text.ends_with('-')) text.pop_back();
  return text;
}

bool is_standard_input(const Source& source) { return source.name.starts_with(standard_input_name); }

std::string stem_of(const Source& source) {
  return is_standard_input(source) ? "chart" : fs::path(source.name).stem().string();
}

/// What to call a file's difficulties. A name outlasts their being reordered, so a number is the last resort.
class DifficultyNames {
public:
  explicit DifficultyNames(const std::vector<Difficulty>& all) {
    for (const Difficulty& difficulty : all) ++uses_[slug(difficulty.name)];
  }

  std::string to_record(const Difficulty& difficulty) const {
    const std::string& name = difficulty.name;
    const bool reads_back = is_utf8(name) && name.find('\0') == std::string::npos &&
                            name.find_first_not_of("0123456789") != std::string::npos;
    return reads_back && is_unique(difficulty) ? name : std::to_string(difficulty.number);
  }

  std::string in_a_file_name(const Difficulty& difficulty) const {
    const std::string name = slug(difficulty.name);
    return is_unique(difficulty) && !name.empty() ? name
                                                  : joined({name, std::to_string(difficulty.number)}, "-");
  }

private:
  bool is_unique(const Difficulty& difficulty) const { return uses_.at(slug(difficulty.name)) == 1; }

  std::map<std::string, int> uses_;
};

void remark_on_encoding(LoadedSong& song) {
  for (const auto& [what, text] : {std::pair("title", &song.chart.title), {"author", &song.chart.author}}) {
    if (is_utf8(*text)) continue;
    song.remarks.push_back(
        {.severity = Severity::warning,
         .message = fmt::format("the {} is not UTF-8, so its bad bytes were replaced with U+FFFD", what),
         .help = "save the editor's file as UTF-8",
         .place = {.file = song.file}});
  }
}

/// Once the chart is on its stage's beats, nothing can tell how far its source was from them.
void remark_on_left_over(LoadedSong& song, const Source& source) {
  if (at_most(std::abs(song.left_over), 0)) return;
  Locator text(source);
  const PoolBound bound = pool_bound(song.notes, song.settings);
  Checked checked = validate({.game = *song.game,
                              .song = song,
                              .chart_text = text,
                              .kind = ChartKind::editor,
                              .bound = &bound,
                              .left_over = song.left_over});
  for (Finding& finding : checked.findings) {
    if (finding.check == "editor-offset") song.remarks.push_back(std::move(finding));
  }
}

Beats end_of_notes(const Chart& chart) {
  Beats end = 0;
  for (const Note& note : chart.notes) end = std::max(end, note.beat + note.length);
  return end;
}

}  // namespace

Source Importer::read(const std::string& file) {
  if (file != standard_stream) require_editor_file(file);
  return workspace_.disk().read(file);
}

/// The game is the new chart's, wherever the editor keeps its files. Standard output is in no folder, so
/// there the editor's folder comes first.
std::shared_ptr<const GameFile> Importer::game_for(const std::string& file, const std::string& out) {
  const bool is_placed = out != standard_stream;
  const auto first = workspace_.games().in(folder_of(is_placed ? out : file));
  return first->source.name.empty() ? workspace_.games().in(folder_of(is_placed ? file : out)) : first;
}

Import Importer::make(const Source& source, const Difficulty& difficulty, const std::string& recorded_as,
                      const std::string& stage, const std::string& out) {
  Import made{.out = out,
              .song = staged(difficulty, source, game_for(source.name, out), stage),
              .is_tied = !stage.empty()};
  remark_on_encoding(made.song);
  remark_on_left_over(made.song, source);
  Chart& chart = made.song.chart;
  if (out != standard_stream && !out.starts_with("/dev/") && !is_standard_input(source)) {
    chart.source = {.file = seen_from(folder_of(out), source.name),
                    .difficulty = recorded_as,
                    .read = chart_hash(difficulty.chart),
                    .written = chart_hash(chart)};
  }
  made.text = chart_json(chart);
  return made;
}

Import Importer::one(const std::string& file, const std::string& out) {
  const Source source = read(file);
  const std::vector<Difficulty> all = parse_editor_file(source);
  const Difficulty& chosen = choose_difficulty(all, source.name, options_.difficulty);
  return make(source, chosen, DifficultyNames(all).to_record(chosen), options_.stage, out);
}

std::vector<Import> Importer::all(const std::string& file, const std::string& folder) {
  const Source source = read(file);
  std::vector<Difficulty> chosen = parse_editor_file(source);
  const DifficultyNames names(chosen);
  if (!options_.difficulty.empty()) chosen = {choose_difficulty(chosen, source.name, options_.difficulty)};
  std::vector<Import> imports;
  for (const Difficulty& difficulty : chosen) {
    // An .osu file's own name holds its difficulty.
    const std::string part = has_ending(source.name, ".osu") ? "" : "-" + names.in_a_file_name(difficulty);
    const std::string out = (fs::path(folder) / (stem_of(source) + part + ".chart.json")).generic_string();
    Import& made = imports.emplace_back();
    made.refusal = failure_of(source.name, [&] {
      made = make(source, difficulty, names.to_record(difficulty), options_.stage, out);
      if (!names_.insert(out).second)
        throw Error(source.name, "another file was just imported as " + out,
                    "import this one under another name");
    });
    if (made.refusal) {
      made.refusal->message =
          fmt::format("difficulty {} ({}): {}", difficulty.number, difficulty.name, made.refusal->message);
    }
  }
  return imports;
}

std::optional<Import> Importer::again(const Chart& chart, const Source& saved) {
  const std::optional<Staleness> stale = staleness(workspace_.disk(), chart, saved);
  if (!stale || !chart.source) return std::nullopt;
  if (stale->unknown || (stale->edited && !workspace_.disk().forced()))
    throw Error(saved, stale->finding.position, stale->finding.message, stale->finding.help);
  const Source source = read(source_of(chart, saved.name));
  const std::vector<Difficulty> all = parse_editor_file(source);
  const Difficulty& chosen = recorded_difficulty(all, source.name, *chart.source);
  return make(source, chosen, chart.source->difficulty, chart.stage, saved.name);
}

Stage Importer::stage_from_labels(const std::string& file) {
  const Source source = read(file);
  std::vector<Difficulty> all = parse_editor_file(source);
  if (!options_.difficulty.empty()) all = {choose_difficulty(all, source.name, options_.difficulty)};
  if (std::all_of(all.begin(), all.end(), [](const Difficulty& each) { return each.refusal.has_value(); }))
    throw Error(all.front().refusal.value_or(Finding()));
  std::erase_if(all, [](const Difficulty& each) { return each.refusal.has_value(); });
  const auto labelled =
      std::find_if(all.begin(), all.end(), [](const Difficulty& each) { return each.labels; });
  if (labelled == all.end())
    throw Error(source.name, "the file has no labels", "name its parts in the editor, and save it as .ssc");

  Chart chart = labelled->chart;
  const Grid own{.bpm = chart.bpm.value_or(0), .offset = chart.offset.value_or(0)};
  Stage stage{.id = options_.stage.empty() ? stem_of(source) : options_.stage, .grid = own};
  const auto game = game_for(source.name, std::string(standard_stream));
  if (const Stage* known = find_stage(game->stages, options_.stage)) {
    tie_to_stage(chart, *known, source.name);  // Which refuses a file that was made for another track.
    stage.grid = known->grid;
    stage.track = known->track;
  }
  const Beats shift = std::round(Grid{.bpm = own.bpm, .offset = stage.grid.offset}.time_to_beat(own.offset));
  Beats last_note = 0;
  for (const Difficulty& difficulty : all) last_note = std::max(last_note, end_of_notes(difficulty.chart));
  add_sections(stage, *labelled->labels, shift, last_note + shift);
  return stage;
}

}  // namespace sengoku
