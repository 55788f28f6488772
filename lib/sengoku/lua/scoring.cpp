#include "sengoku/lua/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <lua.hpp>
#include <optional>
#include <utility>

#include "sengoku/game/settings_table.hpp"
#include "sengoku/lua/report.hpp"
#include "sengoku/lua/shipped.hpp"
#include "sengoku/sim/score.hpp"

namespace sengoku {
namespace {

void push_rules(lua_State* lua, const Rules& rules) {
  const Settings settings{.rules = rules};
  const auto set = [&](const Setting& which, std::size_t index) {
    const std::string_view name = which.key.substr(which.key.rfind('.') + 1);
    const SettingValue value = value_of(which, settings, index).value;
    std::visit([&](const auto& each) { set_member(lua, std::string(name).c_str(), each); }, value);
  };
  lua_createtable(lua, 0, static_cast<int>(settings_table().size()));
  for (const Setting& which : settings_table()) {
    if (which.key.starts_with("rules.") && which.key.find('[') == std::string_view::npos) set(which, 0);
  }
  lua_newtable(lua);
  for (std::size_t i = 0; i < rules.windows.size(); ++i) {
    lua_newtable(lua);
    for (const Setting& which : settings_table()) {
      if (which.of_window()) set(which, i);
    }
    lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
  }
  lua_setfield(lua, -2, "windows");
}

void push_stage(lua_State* lua, const Stage& stage) {
  lua_newtable(lua);
  set_member(lua, "id", stage.id);
  set_member(lua, "bpm", stage.grid.bpm);
  lua_newtable(lua);
  for (const auto& [name, number] : stage.numbers) set_member(lua, name.c_str(), number);
  lua_setfield(lua, -2, "numbers");
  lua_newtable(lua);
  lua_Integer index = 0;
  for (const Section& section : stage.sections) {
    lua_newtable(lua);
    set_member(lua, "name", section.name);
    set_member(lua, "beats", section.end - section.start);
    lua_rawseti(lua, -2, ++index);
  }
  lua_setfield(lua, -2, "sections");
}

void push_chart(lua_State* lua, std::span<const TimedNote> notes) {
  const auto holds = static_cast<double>(std::ranges::count_if(notes, &TimedNote::hold));
  lua_newtable(lua);
  set_member(lua, "notes", static_cast<double>(notes.size()));
  set_member(lua, "holds", holds);
  set_member(lua, "taps", static_cast<double>(notes.size()) - holds);
  set_member(lua, "firstTime", notes.empty() ? 0 : notes.front().time);
  set_member(lua, "lastTime", last_end(notes));
}

/// An event waits for the next one or for the frame's end, so that most frames need one call into Lua.
class ScriptedScoring final : public Scoring {
public:
  ScriptedScoring(std::shared_ptr<const Modules> script, std::shared_ptr<const Stage> stage, LuaLimits limits)
      : script_(std::move(script)), stage_(std::move(stage)), limits_(limits) {}

  void listen(Bus& bus, Subscriptions& subscriptions, DuelState& duel, const Rules& rules) override {
    duel_ = &duel;
    rules_ = &rules;
    const auto on = [&]<class Topic>(Topic /*topic*/, auto handler) {
      subscriptions.add(bus.on<Topic>(handler));
    };
    const auto hit = [this](const Hit& note) { hear(Kind::hit, note, note.window, note.offset); };
    on(DuelBegin{}, [this](const DuelBegin& begun) {
      notes_.clear();
      notes_.reserve(notes_due_ = begun.notes);
      if (notes_due_ == 0) begin();
    });
    on(NoteSpawn{}, [this](const NoteSpawn& spawn) {
      notes_.push_back(spawn.note);
      if (notes_.size() == notes_due_) begin();
    });
    on(NoteHit{}, hit);
    if (rules.hold_verdict == HoldVerdict::head) on(HoldBegin{}, hit);
    on(NoteMiss{}, [this](const NoteMiss& note) { hear(Kind::miss, note); });
    on(HoldTick{}, [this](const HoldTick& tick) { hear(Kind::hold_tick, tick, no_window, tick.offset); });
    on(HoldEnd{}, [this](const HoldEnd& end) {
      if (rules_->hold_verdict != HoldVerdict::head)
        end.completed ? hear(Kind::hit, end, end.head.window, end.head.offset) : hear(Kind::miss, end);
      hear(Kind::hold_end, end, end.completed ? end.window : no_window, end.offset);
    });
    on(StrayPress{}, [this](const StrayPress& press) {
      queue({.kind = Kind::stray, .lane = press.lane, .time = press.judged_at, .at = press.judged_at});
    });
  }

  void end_frame() override {
    if (waiting_) send(*std::exchange(waiting_, std::nullopt), Then::end_frame);
  }

  void time_up() override { send({.kind = Kind::time_up}, Then::read); }

private:
  /// In the order of `NAMES` in host/scoring.lua.
  enum class Kind { begin, hit, miss, hold_tick, hold_end, stray, time_up };
  enum class Then { go_on, read, end_frame };
  static constexpr int no_window = -1;

  struct Event {
    Kind kind = Kind::begin;
    Lane lane = 1;
    Seconds time = 0;
    Seconds at = 0;  ///< The note's own time.
    Seconds duration = 0;
    int window = no_window;
    Seconds offset = 0;
  };

  void begin() {
    waiting_.reset();
    state_.emplace(*script_, limits_);
    lua_State* lua = state_->lua();
    state_->push_shipped("host/scoring.lua");
    lua_pushvalue(lua, State::sandbox);
    lua_createtable(lua, 0, 16);
    push_rules(lua, *rules_);
    lua_setfield(lua, -2, "rules");
    push_stage(lua, *stage_);
    lua_setfield(lua, -2, "stage");
    push_chart(lua, notes_);
    lua_setfield(lua, -2, "chart");
    if (!state_->call(2, 1)) throw Error(fault_of(*state_, "while loading the scoring script"));
    top_ = lua_gettop(lua);
    send({}, Then::read);
  }

  void hear(Kind kind, const auto& about, int window = no_window, Seconds offset = 0) {
    const TimedNote& note = notes_.at(about.id);
    queue({kind, note.lane, about.time, note.time, note.end - note.time, window, offset});
  }

  void queue(const Event& event) {
    if (waiting_) send(*waiting_, Then::go_on);
    waiting_ = event;
  }

  /// From 1, and 0 outside the section map.
  int section_at(Beats beat) const {
    const Section* section = stage_->phase_at(beat);
    return section == nullptr ? 0 : static_cast<int>(section - stage_->sections.data()) + 1;
  }

  void send(const Event& event, Then then) {
    // A beat that went to seconds and back is no longer quite whole.
    const auto tidy = [](Beats beats) { return std::floor(beats * 1e9 + 0.5) / 1e9; };
    const Beats beat = tidy(stage_->grid.time_to_beat(event.at));
    lua_State* lua = state_->lua();
    lua_pushvalue(lua, top_);
    lua_pushinteger(lua, static_cast<int>(event.kind));
    then == Then::go_on ? lua_pushnil(lua) : lua_pushboolean(lua, then == Then::end_frame ? 1 : 0);
    lua_pushinteger(lua, event.lane);
    lua_pushnumber(lua, event.time);
    lua_pushnumber(lua, beat);
    lua_pushnumber(lua, tidy(event.duration * stage_->grid.bpm / 60));
    lua_pushinteger(lua, section_at(beat));
    lua_pushinteger(lua, event.window + 1);
    lua_pushnumber(lua, event.offset);
    if (!state_->call(9, then == Then::go_on ? 0 : 8)) throw Error(fault_of(*state_, when(event)));
    if (then != Then::go_on) read_figures(event);
  }

  void read_figures(const Event& event) {
    constexpr double most_combo = 1e9;
    lua_State* lua = state_->lua();
    const auto number = [&](int place, const char* key, const char* kind = "a number", double most = 1e300) {
      int is_number = 0;
      const double value = lua_tonumberx(lua, top_ + place, &is_number);
      if (is_number == 0 || !(std::abs(value) <= most)) [[unlikely]] {
        throw Error({.message = fmt::format("the scoring script must leave `duel.{}` as {}", key, kind),
                     .details = {when(event)},
                     .place = {.file = script_->entry().source.name}});
      }
      return value;
    };
    duel_->score = number(1, "score");
    duel_->combo = static_cast<int>(number(2, "combo", "a count", most_combo));
    duel_->max_combo = static_cast<int>(number(3, "maxCombo", "a count", most_combo));
    duel_->player_health = number(4, "playerHealth");
    duel_->rival_health = number(5, "rivalHealth");
    duel_->accuracy = lua_isnil(lua, top_ + 6)
                          ? std::nullopt
                          : std::optional(number(6, "accuracy", "a number from 0 to 1", 1 + 1e-9));
    duel_->outcome = static_cast<Outcome>(number(7, "outcome", R"("won", "lost" or "undecided")"));
    duel_->over = lua_toboolean(lua, top_ + 8) != 0;
    lua_settop(lua, top_);
  }

  std::string when(const Event& event) const {
    const std::string stage = stage_->id.empty() ? "" : " on stage " + in_quotes(stage_->id);
    if (event.kind == Kind::begin) return "as a duel began" + stage;
    if (event.kind == Kind::time_up) return "as time ran out" + stage;
    return fmt::format("at song time {:.3f} s, in lane {}{}", event.time, event.lane, stage);
  }

  std::shared_ptr<const Modules> script_;
  std::shared_ptr<const Stage> stage_;
  LuaLimits limits_;
  DuelState* duel_ = nullptr;
  const Rules* rules_ = nullptr;
  std::vector<TimedNote> notes_;
  std::size_t notes_due_ = 0;
  std::optional<State> state_;
  int top_ = 0;  ///< Where the host's `hear` is.
  std::optional<Event> waiting_;
};

}  // namespace

MakeScoring scripted_scoring(std::shared_ptr<const Modules> script, Stage stage, LuaLimits limits) {
  return [script = std::move(script), shared = std::make_shared<const Stage>(std::move(stage)), limits] {
    return std::make_unique<ScriptedScoring>(script, shared, limits);
  };
}

std::string_view scoring_template() { return shipped_lua("starters/scoring.lua"); }

}  // namespace sengoku
