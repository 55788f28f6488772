#include "sengoku/lua/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <lua.hpp>
#include <map>
#include <mutex>

#include "sengoku/lua/interpreter.hpp"
#include "sengoku/lua/report.hpp"
#include "sengoku/lua/results.hpp"

namespace sengoku {
namespace {

std::vector<Seconds> song_times(const State& state) {
  lua_State* lua = state.lua();
  std::vector<Seconds> times(push_member(lua, State::report, "times") == LUA_TTABLE ? lua_rawlen(lua, -1)
                                                                                    : 0);
  lua_Integer index = 0;
  for (Seconds& time : times) {
    lua_rawgeti(lua, -1, ++index);
    time = lua_tonumber(lua, -1) + 0.0;
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return times;
}

Job job_for(const GameDuel& duel, std::string call) {
  Job job{.call = std::move(call),
          .stage = duel.stage,
          .now = duel.begins_at.value_or(duel.frames.empty() ? 0 : duel.frames.front().now),
          .calibration = duel.calibration};
  job.notes.reserve(3 * duel.notes.size());
  for (const Note& note : duel.notes)
    job.notes.insert(job.notes.end(), {note.beat, static_cast<double>(note.lane), note.length});
  job.frames.reserve(2 * duel.frames.size());
  std::span<const Input> unseen = duel.inputs;
  double number = 0;
  for (const Frame& frame : duel.frames) {
    ++number;
    job.frames.push_back(frame.now);
    job.frames.push_back(frame.audio);
    for (const Input& input : take_arrived(unseen, frame.now)) {
      job.inputs.insert(job.inputs.end(),
                        {number, static_cast<double>(input.action), input.has_lane() ? input.lane : 0.0});
    }
  }
  return job;
}

/// "in frame 120, after song time 2.583 s, of a.replay.json".
std::string when(const State& state, const std::string& subject) {
  const std::string call = text_member(state.lua(), State::report, "call");
  if (call.empty()) return "while loading the driver, for " + subject;
  if (call != "frame") return fmt::format("in the driver's `{}`, for {}", call, subject);
  const std::vector<Seconds> times = song_times(state);
  return fmt::format("in frame {}{} of {}", times.size() + 1,
                     times.empty() ? "" : fmt::format(", after song time {:.3f} s,", times.back()), subject);
}

std::unique_ptr<State> run(const Interpreter& interpreter, const Job& job, const std::string& subject) {
  std::unique_ptr<State> state;
  try {
    state = interpreter.run(job);
  } catch (const Error& error) {
    Finding finding = error.finding();
    finding.details.insert(finding.details.begin(), "for " + subject);
    throw Error(std::move(finding));
  }
  if (has_member(state->lua(), State::report, "fault")) throw Error(fault_of(*state, when(*state, subject)));
  return state;
}

std::string stage_called(const std::string& id) { return "stage " + in_quotes(id); }

}  // namespace

struct Driver::LeadIns {
  std::mutex mutex;
  std::map<std::string, Seconds> by_stage;
};

Driver::Driver(std::string file, std::shared_ptr<const Interpreter> interpreter)
    : file_(std::move(file)), interpreter_(std::move(interpreter)), lead_ins_(std::make_unique<LeadIns>()) {}

Driver::~Driver() = default;

std::optional<std::vector<Stage>> Driver::stages() const {
  const std::string subject = "the game's stages";
  const std::unique_ptr<State> state = run(*interpreter_, {.call = "stages"}, subject);
  if (has_member(state->lua(), State::report, "lacking")) return std::nullopt;
  return returned_stages(*state, subject);
}

std::optional<std::vector<Note>> Driver::chart(const std::string& stage) const {
  const std::unique_ptr<State> state =
      run(*interpreter_, {.call = "chart", .stage = stage}, stage_called(stage));
  if (has_member(state->lua(), State::report, "lacking")) return std::nullopt;
  return returned_notes(*state, stage_called(stage));
}

GameRun Driver::play(const GameDuel& duel) const {
  const std::string subject = duel.name.empty() ? "a duel on " + stage_called(duel.stage) : duel.name;
  const std::unique_ptr<State> state = run(*interpreter_, job_for(duel, "play"), subject);
  return {.record = returned_record(*state, subject),
          .song_times = song_times(*state),
          .ended = has_member(state->lua(), State::report, "ended")};
}

Seconds Driver::lead_in(const std::string& stage) const {
  const std::scoped_lock lock(lead_ins_->mutex);
  if (const auto known = lead_ins_->by_stage.find(stage); known != lead_ins_->by_stage.end())
    return known->second;
  const std::array notes{Note{.beat = beats_per_bar}};
  const std::array frames{Frame{}};
  const Job job = job_for({.stage = stage, .notes = notes, .frames = frames}, "begin");
  const std::vector<Seconds> times =
      song_times(*run(*interpreter_, job, "the count-in of " + stage_called(stage)));
  return lead_ins_->by_stage[stage] = times.empty() ? 0 : std::max(0.0, -times.front());
}

}  // namespace sengoku
