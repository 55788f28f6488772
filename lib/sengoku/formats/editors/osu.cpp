#include "sengoku/formats/editors/osu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/editors/osu_grid.hpp"
#include "sengoku/formats/editors/slice.hpp"

namespace sengoku::editors {
namespace {

constexpr int tap_bit = 1;
constexpr int slider_or_spinner_bits = 2 | 8;
constexpr int hold_bit = 128;
constexpr int largest_type = 255;
constexpr double mania_mode = 3;
constexpr double lane_width = 128;
constexpr std::ptrdiff_t most_timing_fields = 8;
/// Files before version 5 are played this much later than they say.
constexpr Milliseconds early_version_delay = 24;
constexpr std::string_view comma_help = "write numbers with a decimal point and never a decimal comma";

struct HitObject {
  Milliseconds time = 0;
  std::optional<Milliseconds> end;  ///< Of a hold.
  Lane lane = 1;
  Position position = 0;
};

Slice without_comment(Slice line) { return line.take_before(line.text.find("//")).trimmed(); }

class OsuReader {
public:
  explicit OsuReader(const Source& source) : source_(source) {}

  Difficulty read() {
    Slice text{source_.text};
    if (text.text.starts_with(byte_order_mark)) text.skip(byte_order_mark.size());
    read_version(without_comment(text.take_line()));
    for (Slice line = text.take_line(); !line.empty(); line = text.take_line()) read_line(line);
    check_four_lanes();
    if (chart().positions.notes == 0)
      throw Error(source_.name, "the file has no [HitObjects]", "it may be cut short; save it again");
    if (const std::optional<RedLine> grid = fixed_grid()) place_notes(*grid);
    return std::move(difficulty_);
  }

private:
  using LineReader = void (OsuReader::*)(Slice);

  void read_version(Slice line) {
    constexpr std::string_view start = "osu file format v";
    if (!same_word(line.text.substr(0, start.size()), start))
      throw Error(source_, line.position, "an .osu file begins with \"osu file format v\" and a number");
    line.skip(start.size());
    if (number(line, "the format's version") < 5) delay_ = early_version_delay;
  }

  void read_line(Slice line) {
    const Slice bare = without_comment(line);
    if (bare.empty()) return;
    if (bare.text.starts_with('[') && bare.text.ends_with(']')) return begin_section(bare);
    if (section_ == &OsuReader::read_object) return read_object(bare);  // Most lines, so worth a direct call.
    if (section_ != nullptr) (this->*section_)(section_ == &OsuReader::read_metadata ? line : bare);
  }

  void begin_section(Slice name) {
    section_ = name.is("[General]") || name.is("[Difficulty]") ? &OsuReader::read_setting
               : name.is("[Metadata]")                         ? &OsuReader::read_metadata
               : name.is("[TimingPoints]")                     ? &OsuReader::read_timing_line
               : name.is("[HitObjects]")                       ? &OsuReader::read_object
                                                               : nullptr;
    if (section_ == &OsuReader::read_timing_line) chart().positions.bpm = name.position;
    if (section_ == &OsuReader::read_object) chart().positions.notes = name.position;
  }

  void read_setting(Slice line) {
    const Slice key = line.take_until(':').trimmed();
    if (key.is("Mode")) mode_ = line.trimmed();
    if (key.is("CircleSize")) keys_ = line.trimmed();
  }

  void read_metadata(Slice line) {
    const Slice key = line.take_until(':').trimmed();
    if (key.is("Title")) chart().title = line.trimmed().text;
    if (key.is("Creator")) chart().author = line.trimmed().text;
    if (key.is("Version")) difficulty_.name = line.trimmed().text;
  }

  /// time,beatLength,meter,sampleSet,sampleIndex,volume,uninherited,effects
  void read_timing_line(Slice line) {
    const Position position = line.position;
    if (const auto fields = std::ranges::count(line.text, ',') + 1; fields > most_timing_fields) {
      throw Error(source_, position,
                  fmt::format("this timing line has {} fields, and may have {}", fields, most_timing_fields),
                  std::string(comma_help));
    }
    const Milliseconds time = take_number(line, "the timing line's time");
    const Slice length = line.take_until(',');
    for (int unused = 0; unused < 4; ++unused) line.take_until(',');
    const bool red = line.trimmed().empty() || line.trimmed().text.starts_with('1');
    if (!red && length.is("NaN")) return;
    const Milliseconds beat_length = number(length, "the beat length");
    if (red && (red_lines_.empty() || red_lines_.back().time != time))
      red_lines_.push_back({.time = time, .beat_length = beat_length, .position = position});
  }

  /// x,y,time,type,hitSound,extra
  [[gnu::flatten]] void read_object(Slice line) {
    if (objects_.size() == limits::notes) throw too_many_notes(source_, line.position);
    HitObject& object = objects_.emplace_back();
    object.position = line.position;
    const double x = take_number(line, "the note's x");
    object.lane = static_cast<Lane>(std::clamp(x / lane_width, 0.0, lane_count - 1.0)) + 1;
    take_number(line, "the note's y");
    object.time = take_number(line, "the note's time");
    const int type = take_type(line);
    take_number(line, "the note's hit sound");
    if ((type & tap_bit) == 0 && (type & slider_or_spinner_bits) != 0) return sliders_.add(object.position);

    const Slice extra = line.take_until(':');
    if (extra.text.find(',') < extra.text.size() - 1)
      throw Error(source_, object.position, "this note has too many fields", std::string(comma_help));
    if ((type & tap_bit) != 0) return;
    if (!extra.empty()) {
      object.end = number(extra, "the hold's end");
    } else if (!difficulty_.refusal) {
      difficulty_.refusal = {
          .message = fmt::format("the hold at {} ms in lane {} never ends", object.time, object.lane),
          .help = "give it an end in the editor, or make it a tap",
          .lane = object.lane,
          .position = object.position};
    }
  }

  int take_type(Slice& line) const {
    Slice field = line;
    const double value = take_number(line, "the note's type");
    const int type = static_cast<int>(std::clamp<double>(value, 0, largest_type));
    if (type == value && (type & (tap_bit | slider_or_spinner_bits | hold_bit)) != 0) return type;
    field = field.take_until(',');
    throw Error(source_, field.position, fmt::format("{} is not a type of note", field.quoted()),
                "a tap is 1 and a hold is 128; " + std::string(comma_help));
  }

  void check_four_lanes() const {
    const auto require = [&](Slice setting, std::string_view key, double wanted) {
      if (!setting.empty() && number(setting, key) == wanted) return;
      throw Error(source_, setting.position,
                  fmt::format("the file has no four-lane chart: its {} is {}, and must be {}", key,
                              setting.empty() ? "not set" : setting.quoted(), wanted),
                  "in the editor's song setup, choose osu!mania with 4 keys");
    };
    require(mode_, "Mode", mania_mode);
    require(keys_, "CircleSize", lane_count);
  }

  /// The red line that the notes are counted from, unless the difficulty is refused.
  std::optional<RedLine> fixed_grid() {
    std::optional<Finding>& refusal = difficulty_.refusal;
    if (refusal) return std::nullopt;
    if (red_lines_.empty()) {
      refusal = {.message = "the chart has no tempo",
                 .help = "add a red timing line in the editor",
                 .position = chart().positions.bpm};
      return std::nullopt;
    }
    std::ranges::stable_sort(red_lines_, {}, &RedLine::time);
    const auto first = std::ranges::min_element(objects_, {}, &HitObject::time);
    const OneGrid grid(red_lines_, first != objects_.end() ? first->time : red_lines_.front().time);
    const RedLine* breaker = grid.line().beat_length > 0 ? earliest_breaker(grid) : &grid.line();
    if (breaker != nullptr) refusal = grid.refusal_of(*breaker);
    return refusal ? std::nullopt : std::optional(grid.line());
  }

  const RedLine* earliest_breaker(const OneGrid& grid) const {
    const RedLine* earliest = nullptr;
    if (red_lines_.size() == 1) return earliest;
    for (const HitObject& object : objects_) {
      for (const Milliseconds moment :
           {object.time, std::max(object.time, object.end.value_or(object.time))}) {
        const RedLine* breaker = grid.breaker_at(moment);
        if (breaker != nullptr && (earliest == nullptr || breaker < earliest)) earliest = breaker;
      }
    }
    return earliest;
  }

  void place_notes(const RedLine& grid) {
    chart().bpm = grid.bpm();
    chart().offset = from_ms(grid.time + delay_);
    chart().positions.bpm = chart().positions.offset = grid.position;
    chart().notes.reserve(objects_.size());
    for (const HitObject& object : objects_) place_note(object, grid, chart().notes.emplace_back());

    std::vector<Finding>& remarks = difficulty_.remarks;
    sliders_.report(remarks, "made a tap of", "slider or spinner object", "",
                    "the game has taps and holds only");
    empty_holds_.report(remarks, "made a tap of", "hold", " with no length", "end a hold after its start");
    off_grid_.report(remarks, "kept the time of", "note", " 2 ms or more off every grid of the editor",
                     "if that is not meant, resnap the notes in the editor");
  }

  void place_note(const HitObject& object, const RedLine& grid, Note& note) {
    const std::optional<Fraction> head = grid.tick_at(object.time);
    note.beat = head ? head->value() : grid.beat_at(object.time);
    note.lane = object.lane;
    note.position = object.position;
    const Milliseconds end = std::max(object.time, object.end.value_or(object.time));
    const std::optional<Fraction> tail = end > object.time ? grid.tick_at(end) : head;
    if (!head || !tail) off_grid_.add(object.position);
    if (!object.end) return;

    const Beats length =
        head && tail ? difference(*tail, *head) : (tail ? tail->value() : grid.beat_at(end)) - note.beat;
    note.length = std::max(0.0, length);
    if (note.length == 0) empty_holds_.add(object.position);
  }

  static Beats difference(Fraction a, Fraction b) {
    return Fraction{a.numerator * b.denominator - b.numerator * a.denominator, a.denominator * b.denominator}
        .value();
  }

  /// Nearly every field is a few digits, and those are read in the one pass that finds the comma.
  double take_number(Slice& line, std::string_view what) const {
    constexpr std::size_t most_digits = 9;
    const std::string_view text = line.text.substr(0, most_digits);
    std::size_t end = 0;
    int whole = 0;
    for (; end < text.size() && text[end] >= '0' && text[end] <= '9'; ++end)
      whole = whole * 10 + (text[end] - '0');
    if (end == 0 || end == text.size() || text[end] != ',') return number(line.take_until(','), what);
    line.skip(end + 1);
    return whole;
  }

  double number(Slice field, std::string_view what) const { return number_in(source_, field, what); }

  Chart& chart() { return difficulty_.chart; }

  const Source& source_;
  Difficulty difficulty_{.name = "Normal"};  // As osu! names a file with no Version.
  LineReader section_ = nullptr;
  Milliseconds delay_ = 0;
  Slice mode_, keys_;
  std::vector<RedLine> red_lines_;
  std::vector<HitObject> objects_;
  Occurrences sliders_, empty_holds_, off_grid_;
};

}  // namespace

Difficulty read_osu(const Source& source) { return OsuReader(source).read(); }

}  // namespace sengoku::editors
