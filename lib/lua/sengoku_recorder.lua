-- Records a duel of SENGOKU TRANCE as the text of a .replay.json, for `sengoku test` to hold its model to.
-- For Lua 5.1, 5.4, LuaJIT and Luau. It opens no files, and makes no strings while a duel is played.

local recorder = {}

--- Takes one value from the game. `false` leaves the value out.
---@alias sengoku.Entry false|fun(source: any): any

--- The entry that follows a dotted path.
---@param path string
---@return sengoku.Entry
local function field(path)
  local names = {}
  for name in path:gmatch("[^.]+") do names[#names + 1] = name end
  return function(value)
    for index = 1, #names do value = value[names[index]] end
    return value
  end
end

local HOLD_RESULTS = {[true] = "completed", [false] = "dropped"}

--- EDIT THIS TABLE to fit the game. On the left are sengoku's names, on the right the game's.
--- Every name on the right is a guess, unless it is marked as documented.
---@type table<string, table<string, sengoku.Entry>>
recorder.adapter = {
  -- From the payloads of ST.bus.
  note = {beat = field "beat", lane = field "lane"}, -- note.spawn, note.hit, note.miss, hold.begin, hold.end
  spawn = {length = field "length"}, -- note.spawn: in beats, and 0 for a tap
  hit = { -- note.hit, hold.begin
    result = field "judgement", -- a window's name
    offsetMs = function(payload) return payload.offset * 1000 end, -- positive is late
  },
  holdEnd = {hold = function(payload) return HOLD_RESULTS[payload.completed] end},

  -- From ST, when a recording starts.
  player = {calibrationSeconds = field "RULES.calibrationSeconds"}, -- documented
  clock = {
    frameSeconds = field "RULES.frameSeconds",
    quantumSeconds = field "RULES.quantumSeconds",
    nudge = false,
    snapSeconds = false,
  },
  rules = {
    windows = field "RULES.windows", -- a list, narrowest first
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

--- Copies what one group of the adapter finds in `source`.
local function read(group, source, into)
  into = into or {}
  for key, entry in pairs(recorder.adapter[group]) do
    if entry then
      local ran, value = pcall(entry, source)
      if not (ran and is_data(value)) then
        local given = type(source) == "table" and table.concat(sorted_keys(source), ", ") or tostring(source)
        fail("edit adapter.%s.%s, which gave %s when given {%s}", group, key, tostring(value), given)
      end
      into[key] = value
    end
  end
  return into
end

--- Reads each element of the list called `name`.
local function read_each(group, list, name)
  if list == nil then return nil end
  if type(list) ~= "table" or (list[1] == nil and next(list) ~= nil) then fail("%s is not a list", name) end
  local copies = {}
  for index, element in ipairs(list) do copies[index] = read(group, element) end
  return copies
end

local function unless_empty(object) return next(object) ~= nil and object or nil end

local function read_settings(ST)
  local rules = read("rules", ST)
  rules.windows = read_each("window", rules.windows, "adapter.rules.windows")
  return {
    clock = unless_empty(read("clock", ST)),
    rules = unless_empty(rules),
    highway = unless_empty(read("highway", ST)),
  }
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

--- One duel.
---@class sengoku.Recording
---@field package ST table
---@field package stage string
---@field package log table The .replay.json so far.
---@field package notes table[]
---@field package judgements table[] In the order that the game made them.
---@field package offs function[]
local Recording = {}
Recording.__index = Recording

---@param recording sengoku.Recording
local function listen(recording)
  local notes, judgements, begun = recording.notes, recording.judgements, false
  local bus, offs = recording.ST.bus, recording.offs
  local function on(topic, handler) offs[#offs + 1] = bus.on(topic, handler) end
  local function add(list, payload)
    list[#list + 1] = read("note", payload)
    return list[#list]
  end
  local function head_of(payload)
    local note = read("note", payload)
    for index = #judgements, 1, -1 do
      if judgements[index].beat == note.beat and judgements[index].lane == note.lane then
        return judgements[index]
      end
    end
    return add(judgements, payload)
  end
  local function hit(payload) read("hit", payload, add(judgements, payload)) end

  on("duel.begin", function()
    if begun then fail("a second duel began; finish each recording before the next duel") end
    begun = true
  end)
  on("note.spawn", function(payload) read("spawn", payload, add(notes, payload)) end)
  on("note.hit", hit)
  on("hold.begin", hit)
  on("note.miss", function(payload) add(judgements, payload).result = "MISS" end)
  on("hold.end", function(payload) read("holdEnd", payload, head_of(payload)) end)
end

--- Starts to record. Call it before `duel.begin`, and before the clock's first tick of the duel.
---@param ST table The game's `game.core`.
---@param stage string The id of the stage that is about to be played.
---@return sengoku.Recording
function recorder.start(ST, stage)
  local log = read("player", ST, {settings = unless_empty(read_settings(ST)), frames = {}, inputs = {}})
  local recording = {ST = ST, stage = stage, log = log, notes = {}, judgements = {}, offs = {}}
  listen(recording)
  return setmetatable(recording, Recording)
end

--- Call once a frame, after `ST.clock.tick(now)`.
---@param now number What the clock was given, in seconds.
---@param audio number? The raw position that the clock read, or nil if there was none.
---@param songTime number `ST.clock.songTime()`
function Recording:frame(now, audio, songTime)
  local frames = self.log.frames
  frames[#frames + 1] = {now, audio or NULL, songTime}
end

--- Call for each press and release, in the order that the conductor sees them.
---@param now number The `now` of the frame that sees it.
---@param lane integer 1 to 4, left to right.
---@param action "press"|"release"
function Recording:input(now, lane, action)
  local inputs = self.log.inputs
  inputs[#inputs + 1] = {time = now, lane = lane, action = action}
end

--- Stops listening. Call it after a whole frame, before `ST.resetDuel` and before the highway unmounts.
---@param chart string? The chart's path from the log; by default NAME.chart.json, beside NAME.replay.json.
---@return string # The text of a .replay.json.
function Recording:finish(chart)
  while #self.offs > 0 do table.remove(self.offs)() end
  local ST = self.ST
  local highway = ST.need("game.highway")
  local observed = read("totals", ST, {judgements = self.judgements})
  observed.duel = unless_empty(read("duel", ST))
  observed.pool = unless_empty(read("pool", highway and highway.report()))
  if #self.judgements == 0 then observed.accuracy = nil end -- There is nothing to average.
  self.log.chart, self.log.observed = chart, observed
  return file_text("sengoku-replay/1", self.log)
end

--- The notes that the game has spawned.
---@param title string?
---@return string # The text of a .chart.json.
function Recording:chart(title)
  local notes = {}
  for index, note in ipairs(self.notes) do
    notes[index] = {beat = note.beat, lane = note.lane, length = note.length ~= 0 and note.length or nil}
  end
  return file_text("sengoku-chart/1", {title = title, stage = self.stage, notes = notes})
end

--- The game's settings and stages, without this player's calibration.
---@param ST table The game's `game.core`.
---@return string # The text of a sengoku.json.
function recorder.game(ST)
  local game = read_settings(ST)
  game.stages = read_each("stage", ST.STAGES, "ST.STAGES")
  for _, stage in ipairs(game.stages or {}) do
    stage.sections = read_each("section", stage.sections, "adapter.stage.sections")
  end
  return file_text("sengoku-game/1", game)
end

return recorder
