#include "sengoku/project/ownership.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "sengoku/audio/ticks.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/formats/provenance.hpp"
#include "sengoku/formats/text.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/origin.hpp"

namespace sengoku {
namespace {

/// Every kind but a page has its mark in its first lines. A page's follows its title and its style sheet.
constexpr std::size_t first_lines = 1024;
constexpr std::size_t page_head = 1 << 20;

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string start_of(const std::string& file, std::size_t bytes = first_lines) {
  std::string text = read_start(file, bytes);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::erase(text, '\r');  // As git may check it out on Windows.
  return text;
}

bool is_page(const std::string& file) {
  const std::string text = start_of(file, page_head);
  return text.starts_with("<!DOCTYPE html>") && has(text, R"(<p class="brand faint"><b>sengoku</b> )");
}

bool is_junit(const std::string& file) {
  const std::string text = start_of(file);
  return text.starts_with("<?xml") && has(text, R"(<testsuites name="sengoku")");
}

bool is_witness(const std::string& file) {
  return has(start_of(file), R"("title": "Generated: the play that wants the most note bodies)");
}

/// One that is reformatted is ours, and so is one that is cut short or badly merged: nothing else of that
/// name is broken JSON.
bool is_golden(const std::string& file) {
  constexpr std::string_view format = R"("sengoku-expected/)";
  if (has(read_start(file, first_lines), format)) return true;
  const std::string text = read_file(file).text;
  if (has(text, format) || (has(text, R"("result")") && has(text, R"("maxCombo")"))) return true;
  const std::string_view start = trimmed(text).substr(0, 1);
  return (start.empty() || start == "{" || text.starts_with("<<<<<<<") || start[0] == '\0') && !is_json(text);
}

bool is_same_play(const std::string& file, std::string_view text) {
  return start_of(file, 2 * text.size()) == text;
}

std::string why_not_replace_chart(const std::string& file, std::string_view text) {
  const Source saved = read_file(file);
  Chart old;
  if (failure_of(file, [&] { old = parse_chart(saved); })) return "is not a chart that was imported";
  const Chart fresh = parse_chart({.name = file, .text = std::string(text)});
  if (chart_hash(old) == chart_hash(fresh) && is_plain_chart(old, saved)) return {};  // Nothing is lost.
  if (!old.source) return "is a chart that records no source";

  const std::string source = source_of(old, file);
  std::error_code gone;
  if (!fresh.source || !std::filesystem::equivalent(source, source_of(fresh, file), gone))
    return "is a chart that came from " + source;
  if (!has_ending(source, ".osu") && !same_word(old.source->difficulty, fresh.source->difficulty))
    return "is a chart that came from the difficulty " + in_quotes(old.source->difficulty);
  return is_unedited_import(old, saved) ? "" : "has been edited since it was imported";
}

}  // namespace

std::string why_not_replace(Output kind, const std::string& file, std::optional<std::string_view> text) {
  const auto unless = [](bool ours, std::string_view what) {
    return ours ? "" : fmt::format("is not {} that sengoku wrote", what);
  };
  switch (kind) {
    case Output::page: return unless(is_page(file), "a page");
    case Output::junit: return unless(is_junit(file), "a JUnit report");
    case Output::witness: return unless(is_witness(file), "a witness");
    case Output::golden: return unless(is_golden(file), "a golden");
    case Output::lua: return unless(start_of(file).starts_with(lua_export_mark), "a Lua export");
    case Output::ticks: return unless(is_tick_track(file), "a tick track");
    case Output::play: return !text || is_same_play(file, *text) ? "" : "is not this same play";
    case Output::chart: return text ? why_not_replace_chart(file, *text) : "";
  }
  return {};
}

}  // namespace sengoku
