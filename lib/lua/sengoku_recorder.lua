-- Listens to a duel of SENGOKU TRANCE. In the engine it records the duel as the text of a .replay.json; in a driver
-- it gives what `finish` returns. Both read the game through `recorder.adapter`.
-- For Lua 5.1, 5.4, LuaJIT and Luau. It opens no files, and makes no strings while a duel is played.

local recorder = {}

--- Takes one value from the game. `false` leaves the value out.
---@alias sengoku.Entry false|fun(source: any): any

--- The entry that follows a dotted path, and gives nil where that ends.
---@param path string
---@return sengoku.Entry
local function field(path)
  local names = {}
  for name in path:gmatch("[^.]+") do names[#names + 1] = name end
  return function(value)
    for index = 1, #names do
      if value == nil then return nil end
      value = value[names[index]]
    end
    return value
  end
end
recorder.field = field

local HOLD_RESULTS = {[true] = "completed", [false] = "dropped"}

--- Fit this table to the game, here or from a module of your own. On the left are sengoku's names, on the right the
--- game's. Every name on the right is a guess, unless it is marked as documented.
---@type table<string, table<string, sengoku.Entry>>
recorder.adapter = {
  -- From the payloads of ST.bus.
  -- A note is known by its lane with its beat or its time, or by the id that it was spawned with. Any one will do.
  note = {lane = field "lane", beat = field "beat", time = field "time", id = field "id"},
  spawn = {length = field "length", endTime = field "endTime"}, -- note.spawn: either, in beats or in seconds
  hit = { -- note.hit, hold.begin
    result = field "judgement", -- a window's name
    offsetMs = function(payload) return payload.offset and payload.offset * 1000 end, -- positive is late
  },
  holdEnd = {hold = function(payload) return HOLD_RESULTS[payload.completed] end},

  -- From ST and a stage's id: all of its notes, as a list of {beat, lane, length}.
  chart = {notes = false},

  -- From ST, when a recording starts.
  player = {calibrationSeconds = field "RULES.calibrationSeconds"}, -- documented
  clock = {
    frameSeconds = field "RULES.frameSeconds",
    quantumSeconds = field "RULES.quantumSeconds",
    nudge = false,
    snapSeconds = false,
  },
  rules = {
    windows = field "RULES.windows", -- a list, narrowest first; or seconds by name
    missAfter = field "RULES.missAfter", -- documented
    keys = field "RULES.keys",
    playerHealth = field "RULES.playerHealth",
    rivalHealth = field "RULES.rivalHealth",
    missDamage = field "RULES.missDamage",
    pick = false,
    holdGraceSeconds = false,
    holdScore = false,
    comboStep = false,
    maxMultiplier = false,
  },
  highway = {
    noteSpeed = field "WORLD.noteSpeed", -- documented
    laneX = field "WORLD.laneX", -- documented
    approachSeconds = field "WORLD.approachSeconds",
    tapSlots = false,
    holdSlots = false,
    backstopSeconds = false,
    missLingerSeconds = false,
  },

  -- From each element of a list: the windows, ST.STAGES, and a stage's sections.
  window = {
    name = field "name",
    seconds = field "seconds",
    score = field "score",
    accuracy = field "accuracy",
    damage = field "damage",
  },
  stage = {
    id = field "id",
    bpm = field "bpm",
    sections = field "sections",
    offsetSeconds = false,
    track = false,
  },
  section = {name = field "name", beats = field "beats"},

  -- From ST, when a recording finishes.
  totals = {
    score = field "state.score",
    maxCombo = field "state.maxCombo",
    accuracy = function(ST) return ST.accuracy() end, -- 0 to 1
  },
  duel = {
    playerHealth = field "state.playerHealth",
    rivalHealth = field "state.rivalHealth",
    outcome = false,
  },
  -- From the highway's report().
  pool = {starved = field "starved"},
}

-- Reading the game

local function fail(message, ...) error("sengoku_recorder: " .. message:format(...), 0) end

local function is_data(value)
  local kind = type(value)
  if kind == "number" then return value > -math.huge and value < math.huge end
  return kind == "string" or kind == "boolean" or kind == "table"
end

--- In alphabetical order, so that two logs can be compared line by line; but `format` leads.
local function sorted_keys(object)
  local keys = {}
  for key in pairs(object) do keys[#keys + 1] = tostring(key) end
  table.sort(keys, function(a, b) return a ~= b and b ~= "format" and (a == "format" or a < b) end)
  return keys
end

--- What is wrong with the adapter or the recording, by entry. A bus may swallow errors, so none is raised until
--- a result is asked for, and then all are.
---@alias sengoku.Faults table<string, string>

---@param faults sengoku.Faults
local function raise(faults)
  local lines = {}
  for index, key in ipairs(sorted_keys(faults)) do lines[index] = faults[key] end
  if #lines > 1 then fail("%d things to mend\n%s", #lines, table.concat(lines, "\n")) end
  if #lines == 1 then fail("%s", lines[1]) end
end

---@param faults sengoku.Faults
---@param entry string Such as "note.lane".
---@param topic string? If `source` is a payload. Each topic may have its own shape, so each is told.
local function blame(faults, entry, value, source, topic)
  local key = topic and entry .. " " .. topic or entry
  if faults[key] then return end
  local given = type(source) == "table" and table.concat(sorted_keys(source), ", ") or tostring(source)
  faults[key] = ("edit adapter.%s, which gave %s when given %s{%s}")
    :format(entry, tostring(value), topic and topic .. "'s " or "", given)
end

local function one_of(...)
  local allowed = {}
  for _, value in ipairs({...}) do allowed[value] = true end
  return function(value) return allowed[value] end
end

local function is_number(value) return type(value) == "number" and is_data(value) end

--- What a value must be, by its key, where any data will not do.
local FITS = {
  lane = one_of(1, 2, 3, 4), hold = one_of("completed", "dropped"), outcome = one_of("won", "lost", "undecided"),
  beat = is_number, time = is_number, length = is_number, endTime = is_number, offsetMs = is_number,
  result = function(value) return type(value) == "string" end,
  accuracy = function(value) return is_number(value) and value >= 0 and value <= 1 end,
}

--- The documented names, however the game spells them.
local NAMES = {kiwami = "KIWAMI", shin = "SHIN", ka = "KA", miss = "MISS", Kiwami = "KIWAMI", Shin = "SHIN", Ka = "KA"}

--- An entry's value; or nil, and what it gave instead.
local function try(group, key, source)
  local entry = recorder.adapter[group][key]
  if not entry then return nil end
  local ran, value = pcall(entry, source)
  if ran and (FITS[key] or is_data)(value) then return value end
  return nil, value
end

--- Copies what one group of the adapter finds in `source`.
---@param faults sengoku.Faults
local function read(faults, group, source, into, topic)
  into = into or {}
  for key, entry in pairs(recorder.adapter[group]) do
    local value, instead = try(group, key, source)
    if entry and value == nil then
      blame(faults, group .. "." .. key, instead, source, topic)
    end
    into[key] = value
  end
  return into
end

--- Reads each element of the list called `name`.
---@param faults sengoku.Faults
local function read_each(faults, group, list, name)
  if list == nil then return nil end
  if type(list) ~= "table" or (list[1] == nil and next(list) ~= nil) then
    faults[name] = name .. " is not a list"
    return nil
  end
  local copies = {}
  for index, element in ipairs(list) do copies[index] = read(faults, group, element) end
  return copies
end

local function unless_empty(object) return next(object) ~= nil and object or nil end

---@param faults sengoku.Faults
local function read_windows(faults, windows)
  local list = {}
  for name, seconds in pairs(type(windows) == "table" and windows or {}) do
    if type(name) == "string" and is_number(seconds) then list[#list + 1] = {name = name, seconds = seconds} end
  end
  table.sort(list, function(a, b) return a.seconds < b.seconds end)
  list = unless_empty(list) or read_each(faults, "window", windows, "adapter.rules.windows")
  for _, window in ipairs(list or {}) do window.name = NAMES[window.name] or window.name end
  return list
end

---@param faults sengoku.Faults
local function read_settings(faults, ST)
  local rules = read(faults, "rules", ST)
  rules.windows = read_windows(faults, rules.windows)
  return {
    clock = unless_empty(read(faults, "clock", ST)),
    rules = unless_empty(rules),
    highway = unless_empty(read(faults, "highway", ST)),
  }
end

---@param faults sengoku.Faults
local function read_stages(faults, ST)
  local stages = read_each(faults, "stage", ST.STAGES, "ST.STAGES")
  for _, stage in ipairs(stages or {}) do
    stage.sections = read_each(faults, "section", stage.sections, "adapter.stage.sections")
  end
  return stages
end

--- For a driver's `stages`.
---@param ST table The game's `game.core`.
---@return table[]
function recorder.stages(ST)
  local faults = {}
  local stages = read_stages(faults, ST)
  raise(faults)
  return stages
end

--- For a driver's `chart`.
---@param ST table The game's `game.core`.
---@param stage string
---@return table[]
function recorder.notes(ST, stage)
  local entry = recorder.adapter.chart.notes or fail("edit adapter.chart.notes, to give a stage's notes")
  local notes = {}
  for index, note in ipairs(entry(ST, stage)) do
    notes[index] = {beat = note.beat, lane = note.lane, length = note.length ~= 0 and note.length or nil}
  end
  return notes
end

-- Listening to a duel

--- One of the chart's notes, and what became of it.
---@class sengoku.Note
---@field beat number
---@field lane integer
---@field length number?
---@field spawned boolean?
---@field judgement table?
---@field head {topic: string, both: boolean?}? How its hit was announced.
---@field ended boolean? A `hold.end` has come.
---@field twin sengoku.Note? The next on the same beat and lane.

---@class sengoku.Listener
---@field package ST table
---@field package faults sengoku.Faults
---@field package given table[]? The chart, where a driver has handed it to the game.
---@field package notes sengoku.Note[]
---@field package by_place table<number, sengoku.Note>
---@field package by_id table<any, sengoku.Note>
---@field package held table<integer, sengoku.Note> By lane.
---@field package judgements table[] In the order that the game made them.
---@field package unread table<table, {payload: any, topic: string}> Hits that still lack something.
---@field package lengthless {payload: any}|false|nil A spawn that gave no length, while none has given one.
---@field package offs function[]
---@field package stopped boolean?
local Listener = {}
Listener.__index = Listener

local function rounded(number) return number + 0.5 - (number + 0.5) % 1 end
local function place(beat, lane) return rounded(beat * 1e6) * 4 + lane end

--- The fraction that the author typed, if seconds have only blurred it.
local function tidy(beats)
  local exact = rounded(beats * 20160) / 20160
  return (exact - beats) ^ 2 < 1e-14 and exact or beats
end

---@param time number?
---@return number?
function Listener:beat_at(time)
  if not time then return nil end
  local zero = self.ST.clock.beatToTime(0)
  return tidy((time - zero) / (self.ST.clock.beatToTime(1) - zero))
end

function Listener:add_note(beat, lane, length)
  local note, last = {beat = beat, lane = lane, length = length}, self.by_place[place(beat, lane)]
  while last and last.twin do last = last.twin end
  if last then last.twin = note else self.by_place[place(beat, lane)] = note end
  self.notes[#self.notes + 1] = note
  return note
end

function Listener:forget()
  self.notes, self.by_place, self.by_id, self.held, self.judgements, self.unread = {}, {}, {}, {}, {}, {}
  if not self.given then return end
  for _, note in ipairs(self.given) do self:add_note(note.beat, note.lane, note.length) end
end

--- Blames the entries that should have said which note a payload is about.
function Listener:lose(payload, topic)
  local lane, instead = try("note", "lane", payload)
  if not lane then blame(self.faults, "note.lane", instead, payload, topic) end
  if not try("note", "beat", payload) and not (lane == nil and try("note", "time", payload)) then
    blame(self.faults, "note.beat (or .time, or .id)", "no spawned note", payload, topic)
  end
end

function Listener:spawn(payload, topic)
  local lane = try("note", "lane", payload)
  local beat = try("note", "beat", payload) or self:beat_at((try("note", "time", payload)))
  local length, ends = try("spawn", "length", payload), self:beat_at(try("spawn", "endTime", payload))
  if length or ends or self.given then self.lengthless = false end
  if self.lengthless == nil then self.lengthless = {payload = payload} end
  if not (lane and beat) then return self:lose(payload, topic) end
  local note = self.by_place[place(beat, lane)]
  while note and note.spawned do note = note.twin end
  if not note and self.given and not self.faults.given then
    self.faults.given = ("the game spawned a note at beat %s in lane %s, which the duel does not have; "
      .. "the driver must give it duel.notes in place of its own chart"):format(beat, lane)
  end
  note = note or self:add_note(beat, lane, length or ends and tidy(ends - beat))
  note.spawned = true
  local id = try("note", "id", payload)
  if id then self.by_id[id] = note end
end

--- The note that a payload is about, if any.
---@return sengoku.Note?
function Listener:find(payload)
  local lane, beat = try("note", "lane", payload), try("note", "beat", payload)
  local note = lane and beat and self.by_place[place(beat, lane)] or self.by_id[try("note", "id", payload) or false]
  if note or not lane then return note end
  local timed = self:beat_at((try("note", "time", payload)))
  return timed and self.by_place[place(timed, lane)] or beat and self:add_note(beat, lane) or nil
end

function Listener:judge(note)
  while note.judgement and note.twin do note = note.twin end
  note.judgement = {beat = note.beat, lane = note.lane}
  self.judgements[#self.judgements + 1] = note.judgement
  return note
end

--- A hold's head may be announced by `note.hit`, by `hold.begin` or by both, with its result in either.
function Listener:hit(payload, topic)
  local note = self:find(payload)
  if not note then self:lose(payload, topic) end
  local first = note
  while first and not (first.head and first.head.topic ~= topic and not first.head.both) do first = first.twin end
  if first then
    note, first.head.both = first, true
  else
    note = note and self:judge(note) or {lane = 0, judgement = {}}
    note.head = {topic = topic}
  end
  if topic == "hold.begin" then self.held[note.lane] = note end

  local judgement, whole = note.judgement, true
  for key, entry in pairs(recorder.adapter.hit) do
    if judgement[key] == nil then judgement[key] = try("hit", key, payload) end
    whole = whole and (not entry or judgement[key] ~= nil)
  end
  judgement.result = NAMES[judgement.result] or judgement.result
  -- A `note.hit` says more of what is wrong than the `hold.begin` beside it.
  local unread = topic == "hold.begin" and self.unread[judgement] or {payload = payload, topic = topic}
  self.unread[judgement] = not whole and (note.beat or topic == "note.hit") and unread or nil
end

function Listener:miss(payload, topic)
  local note = self:find(payload)
  if note then self:judge(note).judgement.result = "MISS" else self:lose(payload, topic) end
end

function Listener:end_hold(payload, topic)
  local note = self.held[try("note", "lane", payload) or false]
  local named = self:find(payload)
  if named and not (note and note.beat == named.beat) then note = named end
  if not note then self:lose(payload, topic) end
  read(self.faults, "holdEnd", payload, note and (note.judgement or self:judge(note).judgement), topic)
  if note then self.held[note.lane], note.ended = nil, true end
end

function Listener:on(topic, handler)
  self.offs[#self.offs + 1] = self.ST.bus.on(topic, function(payload)
    if self.stopped then return end
    local ran, problem = pcall(handler, self, payload, topic)
    if ran or self.faults[topic] then return end
    self.faults[topic] = topic .. " could not be read: " .. tostring(problem)
  end)
end

--- Listens for a driver. Call it before `duel.begin`, and after anything that clears the bus.
---@param ST table The game's `game.core`.
---@param notes table[]? The duel's.
---@return sengoku.Listener
function recorder.listen(ST, notes)
  local listener = setmetatable({ST = ST, faults = {}, given = notes, offs = {}}, Listener)
  listener:forget()
  listener:on("note.spawn", Listener.spawn)
  listener:on("note.hit", Listener.hit)
  listener:on("hold.begin", Listener.hit)
  listener:on("note.miss", Listener.miss)
  listener:on("hold.end", Listener.end_hold)
  return listener
end

local HOLD_TAPPED = "edit adapter.spawn.length, which made a tap of the hold at beat %s"
local TAP_HELD = "the game played the tap at beat %s as a hold; a tap's length is 0 in duel.notes, "
  .. "so the driver's `begin` must take that out if the game expects none"

--- The faults that show only once a duel is over.
function Listener:review()
  for _, unread in pairs(self.unread) do read(self.faults, "hit", unread.payload, nil, unread.topic) end
  if self.lengthless and recorder.adapter.spawn.length then
    blame(self.faults, "spawn.length", "nil, and not 0 for a tap,", self.lengthless.payload, "note.spawn")
  end
  for _, note in ipairs(self.notes) do
    if note.ended and note.spawned and (note.length or 0) == 0 and not self.lengthless then
      self.faults.length = self.faults.length or (self.given and TAP_HELD or HOLD_TAPPED):format(note.beat)
    end
  end
end

--- Stops listening, and returns what the game decided: a driver's `finish`, and a log's `observed`.
---@return table
function Listener:observed()
  self.stopped = true
  while #self.offs > 0 do pcall(table.remove(self.offs)) end
  local ST, faults = self.ST, self.faults
  local observed = read(faults, "totals", ST, {judgements = self.judgements})
  if #self.judgements == 0 then observed.accuracy, faults["totals.accuracy"] = nil, nil end -- Nothing to average.
  observed.duel = unless_empty(read(faults, "duel", ST))
  local highway = ST.need("game.highway")
  observed.pool = highway and unless_empty(read(faults, "pool", highway.report()))
  self:review()
  raise(faults)
  return observed
end

-- Writing JSON

local NULL = {}

--- The fewest digits, from 15, that read back as the same double.
local function number_json(value)
  local text
  for digits = 15, 17 do
    text = ("%." .. digits .. "g"):format(value)
    if tonumber(text) == value then break end
  end
  return (text:gsub(",", ".")) -- The host's locale may have a decimal comma.
end

local function string_json(text)
  local function control(byte) return ("\\u%04x"):format(byte:byte()) end
  return '"' .. text:gsub('["\\]', "\\%0"):gsub("[^\32-\255]", control) .. '"'
end

--- A table of plain values takes one line, so that a note, a frame or an input does.
local function json(value, indent)
  if not is_data(value) then fail("%s cannot be written as JSON", tostring(value)) end
  if value == NULL then return "null" end
  if type(value) == "number" then return number_json(value) end
  if type(value) == "string" then return string_json(value) end
  if type(value) == "boolean" then return tostring(value) end

  local keys = value[1] == nil and unless_empty(sorted_keys(value))
  local inner, parts, nested = indent .. "  ", {}, false
  for index = 1, #(keys or value) do
    local child = value[keys and keys[index] or index]
    parts[index] = (keys and string_json(keys[index]) .. ": " or "") .. json(child, inner)
    nested = nested or (type(child) == "table" and child ~= NULL)
  end
  local body = nested and "\n" .. inner .. table.concat(parts, ",\n" .. inner) .. "\n" .. indent
    or table.concat(parts, ", ")
  return keys and "{" .. body .. "}" or "[" .. body .. "]"
end

local function file_text(format, object)
  object.format = format
  return json(object, "") .. "\n"
end

-- Recording

--- One duel. A restart begins it again.
---@class sengoku.Recording
---@field package listener sengoku.Listener
---@field package stage string
---@field package log table The .replay.json so far.
---@field package begun {songTime: number, beat: number, after: number?}? As the clock stood at `duel.begin`.
---@field package paused boolean?
---@field package frames_follow boolean? `frame` is called after the game's update, and not before it.
---@field package unstamped table[] Pauses and resumes that wait for their frame.
---@field package trickles boolean? Notes are spawned as the song goes on.
local Recording = {}
Recording.__index = Recording

function Recording:last_frame() return self.log.frames[#self.log.frames] end

function Recording:begin()
  local listener, log, last = self.listener, self.log, self:last_frame()
  local clock = listener.ST.clock
  local begun = {songTime = clock.songTime(), beat = clock.beatToTime(1), after = last and last[1]}
  if self.begun then
    if begun.beat ~= self.begun.beat then
      listener.faults.stage = "a duel began on another stage; finish each recording before the next duel"
    end
    listener:forget()
    read(listener.faults, "player", listener.ST, log)
  end
  log.frames, log.inputs, self.begun, self.unstamped, self.paused = {}, {}, begun, {}, false
end

function Recording:pause(paused)
  local last = self:last_frame()
  -- The clock stands still in a pause, so only its start can show whether this frame has been recorded yet.
  if paused then self.frames_follow = not last or last[3] ~= self.listener.ST.clock.songTime() end
  if paused == self.paused then return end
  self:input(last and last[1], nil, paused and "pause" or "resume")
  if self.frames_follow then self.unstamped[#self.unstamped + 1] = self.log.inputs[#self.log.inputs] end
end

--- Starts to record. Call it before `duel.begin`, and after anything that clears the bus.
---@param ST table The game's `game.core`.
---@param stage string The id of the stage that is about to be played.
---@param now number? What the clock was last given, if it ticks between duels too.
---@return sengoku.Recording
function recorder.start(ST, stage, now)
  local listener = recorder.listen(ST)
  local settings = unless_empty(read_settings(listener.faults, ST))
  local log = read(listener.faults, "player", ST, {settings = settings, beginsAt = now, frames = {}, inputs = {}})
  local recording = {listener = listener, stage = stage, log = log, unstamped = {}, paused = false}
  setmetatable(recording, Recording)
  listener:on("duel.begin", function() recording:begin() end)
  listener:on("duel.pause", function() recording:pause(true) end)
  listener:on("duel.resume", function() recording:pause(false) end)
  listener:on("note.spawn", function() recording.trickles = recording.trickles or #log.frames > 1 end)
  return recording
end

--- Call once a frame, after `ST.clock.tick(now)`.
---@param now number What the clock was given, in seconds.
---@param audio number? The raw position that the clock read, or nil if there was none.
---@param songTime number `ST.clock.songTime()`
function Recording:frame(now, audio, songTime)
  local frames, unstamped = self.log.frames, self.unstamped
  frames[#frames + 1] = {now, audio or NULL, songTime}
  for index = #unstamped, 1, -1 do unstamped[index].time, unstamped[index] = now, nil end
end

--- Call for each press and release, in the order that the conductor sees them. Call it for a pause and a resume
--- too, unless the bus has `duel.pause` and `duel.resume`.
---@param now number The `now` of the frame that sees it.
---@param lane integer? 1 to 4, left to right; nil for a pause or a resume.
---@param action "press"|"release"|"pause"|"resume"
function Recording:input(now, lane, action)
  if action == "pause" or action == "resume" then
    if self.paused == (action == "pause") then return end
    self.paused, lane = action == "pause", nil
  end
  local inputs = self.log.inputs
  inputs[#inputs + 1] = {time = now, lane = lane, action = action}
end

--- The wall time at which the duel began; nil if on its first frame. Before any audio, the song has run for just as
--- long as the wall clock.
function Recording:begins_at()
  local first, begun = self.log.frames[1], self.begun
  if not (first and begun) then return self.log.beginsAt end
  local told, run = begun.after or self.log.beginsAt, first[3] - begun.songTime
  if run == 0 then return nil end
  if first[2] ~= NULL or run < 0 or (told and math.abs(first[1] - run - told) < 1e-6) then return told end
  return first[1] - run
end

--- A pause that the log does not mention would replay as a run of misses.
function Recording:review()
  local faults, frames, inputs = self.listener.faults, self.log.frames, self.log.inputs
  local next_input, paused, still = 1, false, 0
  for index = 2, #frames do
    local before, frame = frames[index - 1], frames[index]
    if still >= 3 and frame[3] ~= before[3] then
      faults.pause = ("the clock stood at %s s with no pause recorded; "
        .. 'call recording:input(now, nil, "pause"), and "resume"'):format(before[3])
    end
    still = frame[3] == before[3] and frame[3] > 0 and frame[2] ~= NULL and not paused and still + 1 or 0
    while inputs[next_input] and (inputs[next_input].time or 0) <= frame[1] do
      if not inputs[next_input].lane then paused = inputs[next_input].action == "pause" end
      next_input = next_input + 1
    end
  end
  if #inputs > 0 and not self.begun and #self.listener.notes == 0 and next(faults) == nil then
    faults.deaf = "nothing was heard on the bus; start the recording after anything that calls ST.bus.clear()"
  end
end

--- Stops listening. Call it after a whole frame, before `ST.resetDuel` and before the highway unmounts.
--- Raises one error with everything that is wrong, so a log that it returns is whole.
---@param chart string? The chart's path from the log; by default NAME.chart.json, beside NAME.replay.json.
---@return string # The text of a .replay.json.
function Recording:finish(chart)
  self:review()
  local log = self.log
  log.chart, log.beginsAt, log.observed = chart, self:begins_at(), self.listener:observed()
  return file_text("sengoku-replay/1", log)
end

--- Whether the duel stopped early, with notes that may never have been spawned.
function Recording:cut_short()
  local listener, ST = self.listener, self.listener.ST
  if not self.trickles then return false end
  for _, stage in ipairs(read_stages({}, ST) or {}) do
    local beats = 0
    for _, section in ipairs(stage.id == self.stage and stage.sections or {}) do
      beats = beats + (section.beats or math.huge)
    end
    if beats > 0 and self:last_frame()[3] >= ST.clock.beatToTime(beats) - 0.1 then return false end
  end
  local duel = self.log.observed and self.log.observed.duel or read({}, "duel", ST)
  return #listener.judgements < #listener.notes or math.min(duel.playerHealth or 1, duel.rivalHealth or 1) <= 0
end

--- The stage's notes: from `adapter.chart.notes`, or else those that the game has spawned.
---@param title string?
---@return string # The text of a .chart.json.
function Recording:chart(title)
  local listener, notes = self.listener, {}
  if recorder.adapter.chart.notes then
    notes = recorder.notes(listener.ST, self.stage)
  else
    listener:review()
    raise(listener.faults)
    local whole = not self:cut_short()
    for index, note in ipairs(listener.notes) do
      notes[index] = {beat = note.beat, lane = note.lane, length = note.length ~= 0 and note.length or nil}
      whole = whole and note.spawned
    end
    if not whole then fail("some notes may not have been spawned; edit adapter.chart.notes to give them all") end
  end
  local chart = {title = title, stage = self.stage, notes = notes}
  for _, stage in ipairs(read_stages({}, listener.ST) or {}) do
    if stage.id == self.stage then chart.bpm = stage.bpm end
  end
  return file_text("sengoku-chart/1", chart)
end

--- The game's settings and stages, without this player's calibration.
---@param ST table The game's `game.core`.
---@return string # The text of a sengoku.json.
function recorder.game(ST)
  local faults = {}
  local game = read_settings(faults, ST)
  game.stages = read_stages(faults, ST)
  raise(faults)
  return file_text("sengoku-game/1", game)
end

return recorder
