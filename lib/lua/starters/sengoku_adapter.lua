-- The game's own names for what sengoku reads, shared by the driver and the recorder.
-- An entry is `field "a.path"`, a function, or false to leave the value out. Every name here is a guess, and one run
-- reports all those that are wrong.
local recorder = require("sengoku_recorder")
local adapter, field = recorder.adapter, assert(recorder.field, "the game's sengoku_recorder.lua is too old")

-- From the payloads of ST.bus. A note is known by its lane with its beat or its time, or by its id.
adapter.note = {lane = field "lane", beat = field "beat", time = field "time", id = field "id"}
adapter.spawn = {length = field "length", endTime = field "endTime"} -- Either: in beats, or in seconds.
adapter.hit = {result = field "judgement", offsetMs = function(hit) return hit.offset and hit.offset * 1000 end}
adapter.holdEnd = {hold = function(hold) return ({[true] = "completed", [false] = "dropped"})[hold.completed] end}

-- From each of ST.STAGES, and each of its sections.
adapter.stage = {id = field "id", bpm = field "bpm", sections = field "sections"}
adapter.section = {name = field "name", beats = field "beats"}

-- A stage's notes, as a list of {beat, lane, length}.
adapter.chart = {notes = function(_, stage) return require("game.charts").build(stage) end}

-- From ST when a duel is over. An outcome is "won", "lost" or "undecided". Entries that you add are compared too.
adapter.totals = {
  score = field "state.score",
  maxCombo = field "state.maxCombo",
  accuracy = function(ST) return ST.accuracy() end,
}
adapter.duel = {
  playerHealth = field "state.playerHealth",
  rivalHealth = field "state.rivalHealth",
  outcome = field "state.outcome",
}

-- From the highway's report().
adapter.pool = {starved = field "starved"}

-- A recording need not carry the game's settings, since `sengoku learn` measures them.
adapter.clock, adapter.rules, adapter.highway = {}, {}, {}

return recorder
