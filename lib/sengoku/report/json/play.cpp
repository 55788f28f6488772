#include "sengoku/report/json/play.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

#include "sengoku/base/names.hpp"
#include "sengoku/formats/record.hpp"
#include "sengoku/report/json/value.hpp"

namespace sengoku {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;

void add_facts(Json& json, std::span<const Fact> facts) {
  while (!facts.empty()) {
    const std::string_view name = facts.front().group;
    Json group = Json::object();
    for (; !facts.empty() && facts.front().group == name; facts = facts.subspan(1))
      (name.empty() ? json : group).add(facts.front().name, facts.front().value);
    if (!name.empty()) json.add(name, group);
  }
}

/// The lists that grow with the chart go straight into a buffer, with no `Json` for each element.
class PlayWriter {
public:
  PlayWriter(const PlayReport& report, const std::function<void(std::string_view)>& write)
      : report_(report), write_(write) {
    names_ = {Json(miss_name).text(), "null"};  // From `Judgement::miss` upwards.
    for (const Window& window : report.rules().windows) names_.push_back(Json(window.name).text());
  }

  /// All but the closing brace.
  void write_members(bool with_notes) {
    Json json = Json::object({{"file", report_.file}});
    add_facts(json, facts_of(report_.result, report_.rules()));
    json.add("warnings", Json::list(report_.warnings)).add("failedGates", Json::list(report_.failed_gates));
    json.add("decidedBy", report_.driver.empty() ? "model" : "game");
    if (!report_.model_only.empty()) json.add("modelOnly", report_.model_only);
    if (!report_.driver.empty()) json.add("fromModel", Json::list(report_.from_model));
    put(std::string_view(json.text()).substr(0, json.text().size() - 1));
    if (!report_.driver.empty())
      put(R"(,"gameFigures":{)" + figures_json(report_.figures, ",", Escape::beyond_ascii) + "}");
    if (with_notes)
      put_list("judgements", report_.song->notes.size(), [&](std::size_t id) { put_judgement(id); });
    if (!report_.trace.empty())
      put_list("trace", report_.trace.size(), [&](std::size_t i) { put_event(report_.trace[i]); });
    flush();
  }

private:
  void put(std::string_view text) { buffer_.append(text.data(), text.data() + text.size()); }

  void put(std::string_view label, double number) {
    put(label);
    const double size = std::abs(number);
    // Within this range fmt writes what `Json` would, and needs no string to do it.
    if (size >= 1e-4 && size < 1e15) {
      fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), number);
    } else {
      put(Json(number).text());
    }
  }

  void flush() {
    write_({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

  void put_list(std::string_view key, std::size_t count, auto&& put_members) {
    put(fmt::format(R"(,"{}":[)", key));
    for (std::size_t i = 0; i < count; ++i) {
      put(i == 0 ? "{" : ",{");
      put_members(i);
      put("}");
      if (buffer_.size() >= piece_bytes) flush();
    }
    put("]");
  }

  void put_note(std::size_t id) {
    const Note& note = report_.song->chart.notes[id];
    put(R"("beat":)", note.beat);
    put(R"(,"lane":)");
    buffer_.push_back(static_cast<char>('0' + note.lane));
  }

  void put_result(const Judgement& judgement) {
    put(R"(,"result":)");
    put(names_[judgement.window - Judgement::miss]);
    if (judgement.hit()) put(R"(,"offsetMs":)", to_ms(judgement.offset));
  }

  void put_hold(const Judgement& judgement) {
    if (judgement.hold == HoldResult::none) return put(R"(,"hold":null)");
    put(R"(,"hold":")");
    put(name_of(judgement.hold, hold_names));
    put("\"");
  }

  void put_judgement(std::size_t id) {
    const Judgement& judgement = report_.result.judgements[id];
    put_note(id);
    put_result(judgement);
    if (!judgement.hit()) put(R"(,"offsetMs":null)");
    put_hold(judgement);
  }

  void put_event(const TraceEvent& event) {
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE(R"("frame":{})"), event.frame);
    put(R"(,"songTime":)", event.song_time);
    put(R"(,"topic":")");
    put(event.topic);
    put("\"");
    if (event.jump) put(R"(,"jumpMs":)", to_ms(*event.jump));
    if (!event.note) return;
    put(",");
    put_note(*event.note);
    const Judgement& judgement = report_.result.judgements[*event.note];
    if (event.topic != "note.spawn" && judgement.judged()) put_result(judgement);
    if (event.topic == "hold.end") put_hold(judgement);
  }

  const PlayReport& report_;
  const std::function<void(std::string_view)>& write_;
  std::vector<std::string> names_;
  fmt::memory_buffer buffer_;
};

}  // namespace

void write_play_json(const PlayReport& report, bool with_notes,
                     const std::function<void(std::string_view)>& write, const PlayReport* before) {
  PlayWriter(report, write).write_members(with_notes);
  if (before != nullptr) {
    write(R"(,"before":)");
    PlayWriter(*before, write).write_members(with_notes);
    write("}");
  }
  write("}\n");
}

}  // namespace sengoku
