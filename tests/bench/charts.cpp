// The commands that read charts.
#include <fmt/format.h>

#include <cstdlib>

#include "bench/measure.hpp"
#include "sengoku/formats/chart.hpp"
#include "support/generate.hpp"

namespace sengoku::bench {
namespace {

using namespace testing;

std::string osu_text(const Song& song) {
  std::string text = fmt::format(
      "osu file format v14\n[General]\nMode: "
      "3\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,{}\n[HitObjects]\n",
      to_ms(song.stage.grid.beat_length()));
  for (const TimedNote& note : song.notes) {
    text += fmt::format("{},192,{:.0f},{},0,{:.0f}:0:0:0:0:\n", note.lane * 128 - 64, to_ms(note.time),
                        note.hold ? 128 : 1, note.hold ? to_ms(note.end) : 0);
  }
  return text;
}

std::string sm_text(const Song& song) {
  constexpr std::size_t rows_a_bar = 48;
  const auto row_at = [](Beats beat) {
    return static_cast<std::size_t>(std::lround(beat * rows_a_bar / beats_per_bar));
  };
  std::vector<std::string> rows((row_at(song.chart.notes.back().beat) / rows_a_bar + 2) * rows_a_bar,
                                "0000\n");
  for (const Note& note : song.chart.notes) {
    rows[row_at(note.beat + note.length)][note.lane - 1] = '3';
    rows[row_at(note.beat)][note.lane - 1] = note.length > 0 ? '2' : '1';
  }
  std::string text =
      fmt::format("#OFFSET:0;\n#BPMS:0={};\n#NOTES:dance-single::Hard:9:0:\n", song.stage.grid.bpm);
  for (std::size_t row = 0; row < rows.size(); ++row)
    text += (row > 0 && row % rows_a_bar == 0 ? ",\n" : "") + rows[row];
  return text + ";\n";
}

std::string json_text(const Song& song) { return chart_json(song.chart); }

/// Every note in one lane, a millisecond or so apart.
std::string crowded_text(const Song& song) {
  Chart chart = song.chart;
  for (std::size_t i = 0; i < chart.notes.size(); ++i)
    chart.notes[i] = {.beat = 4 + static_cast<double>(i) / 512};
  return chart_json(chart);
}

/// Bursts of sixteenths in one lane after another.
std::string starving_text(const Song& song) {
  Chart chart = song.chart;
  for (std::size_t i = 0; i < chart.notes.size(); ++i)
    chart.notes[i] = {.beat = 4 + static_cast<double>(i) / 4,
                      .lane = static_cast<Lane>(i / 14 % lane_count) + 1};
  return chart_json(chart);
}

/// SENGOKU_OSU_PEER is a command that reads the .osu files that it is given, and prints the CPU seconds of a
/// warm pass.
void against_peer(const Sandbox& sandbox) {
  const char* peer = std::getenv("SENGOKU_OSU_PEER");
  const auto folder = peer != nullptr ? outside("real/charts") : std::nullopt;
  if (!folder) return;
  Arguments ours{"sengoku", "validate", "--jobs", "1"};
  std::string theirs = peer;
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    if (file.path().extension() != ".osu" ||
        sandbox.run("sengoku validate " + shell_word(file.path().string())).status > 1)
      continue;
    ours.push_back(file.path().string());
    theirs += " " + shell_word(file.path().string());
  }
  compare(fmt::format("`validate`, {} real .osu files", ours.size() - 4), cpu(ours),
          "osu-parsers reading them, warm", [&] { return std::stod(sandbox.run(theirs).out); });
}

void folders(const Sandbox& sandbox) {
  const auto pack = [&](std::size_t files) {
    const std::string folder = fmt::format("pack{}/", files);
    const std::string text = sm_text(song_of(500, 7));
    for (std::size_t i = 0; i < files; ++i) sandbox.write(fmt::format("{}{}.sm", folder, i), text);
    return (sandbox / folder).string();
  };
  const std::string many = pack(300);
  const std::string few = pack(30);
  compare("`import`, a folder of 300 files", cpu({"sengoku", "import", many, "-o", many}), "30 files",
          cpu({"sengoku", "import", few, "-o", few}));
  compare("`import`, finding none of 300 charts stale", cpu({"sengoku", "import", many}), "`validate`",
          cpu({"sengoku", "validate", many}));
  compare("`export`, a folder of 300 charts", cpu({"sengoku", "export", many}), "30 charts",
          cpu({"sengoku", "export", few}));
}

}  // namespace

void charts(const Sandbox& sandbox) {
  const auto write = [&](std::size_t notes, const std::string& ending, auto text_of) {
    return sandbox.write(std::to_string(notes) + ending, text_of(song_of(notes, 7))).string();
  };
  const auto tenfold = [&](const std::string& work, Arguments large, const std::string& ending,
                           auto text_of) {
    Arguments small = large;
    large.push_back(write(100'000, ending, text_of));
    small.push_back(write(10'000, ending, text_of));
    compare(work, cpu(large), "10,000 notes", cpu(small));
  };
  for (const auto& [ending, text_of] :
       {std::pair(".chart.json", &json_text), {".sm", &sm_text}, {".osu", &osu_text}}) {
    compare(fmt::format("`validate`, one {}, wall time", ending),
            wall({"sengoku", "validate", write(1000, ending, text_of)}), "an idle process", wall({"floor"}));
    tenfold("the same, 100,000 notes", {"sengoku", "validate"}, ending, text_of);
  }
  tenfold("`validate`, 100,000 notes in one lane", {"sengoku", "validate"}, ".chart.json", crowded_text);
  tenfold("`validate --diff`, the same", {"sengoku", "validate", "--diff"}, ".chart.json", crowded_text);
  const std::string starving = write(4000, ".chart.json", starving_text);
  compare("`validate --diff`, 4,000 notes that starve", cpu({"sengoku", "validate", "--diff", starving}),
          "`validate`", cpu({"sengoku", "validate", starving}));
  against_peer(sandbox);
  tenfold("`import`, 100,000 notes", {"sengoku", "import"}, ".osu", osu_text);
  tenfold("`export`, 100,000 notes", {"sengoku", "export", "-o", (sandbox / "out.lua").string()},
          ".chart.json", json_text);
  folders(sandbox);
}

}  // namespace sengoku::bench
