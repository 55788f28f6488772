-- A stand-in for the game, whose source we do not have: docs/model.md, written out plainly in Lua and sharing
-- nothing with the simulator. Its field names are the recorder's guesses, not the game's.

local INSTANT = 1e-9
local function exceeds(time, limit) return time - limit > INSTANT end

--- Differences from the model that ST does not reveal, so that no recorded setting accounts for them.
local PLANTS = {
  none = {},
  nudge = {nudge = 0.25},
  window = {narrowing = 0.01},
  pick = {nearest = true},
  slots = {tapSlots = 6},
  score = {holdScore = 400},
}

local function new_bus()
  local bus, topics = {}, {}
  function bus.on(topic, handler)
    local listener = {handler = handler}
    topics[topic] = topics[topic] or {}
    table.insert(topics[topic], listener)
    return function() listener.handler = nil end
  end
  function bus.emit(topic, payload)
    for _, listener in ipairs(topics[topic] or {}) do
      if listener.handler then listener.handler(payload) end
    end
  end
  return bus
end

local function new_clock(stage, plant)
  local clock, song_time, last_now, last_audio = {}, 0, nil, nil
  function clock.tick(now, audio)
    if last_audio then
      song_time = song_time + (now - last_now)
      if audio and audio ~= last_audio then
        local drift = audio - song_time
        song_time = exceeds(math.abs(drift), 0.08) and audio or song_time + (plant.nudge or 0.18) * drift
      end
    elseif audio then
      song_time = audio
    end
    last_now, last_audio = now, audio or last_audio
  end
  function clock.songTime() return song_time end
  function clock.beatToTime(beat) return beat * 60 / stage.bpm end
  return clock
end

local function mount_score(ST, plant)
  local state, rules = ST.state, ST.RULES
  local judged, earned = 0, 0
  local function hit(note)
    local window = note.window
    state.score = state.score + window.score * math.min(4, 1 + math.floor(state.combo / 25))
    state.combo = state.combo + 1
    state.maxCombo = math.max(state.maxCombo, state.combo)
    state.rivalHealth = math.max(0, state.rivalHealth - window.damage)
    judged, earned = judged + 1, earned + window.accuracy
  end
  local function falter()
    state.combo = 0
    state.playerHealth = math.max(0, state.playerHealth - rules.missDamage)
  end
  ST.bus.on("note.hit", hit)
  ST.bus.on("hold.begin", hit)
  ST.bus.on("note.miss", function()
    judged = judged + 1
    falter()
  end)
  ST.bus.on("hold.end", function(note)
    if note.completed then state.score = state.score + (plant.holdScore or 500) else falter() end
  end)
  function ST.accuracy() return judged > 0 and earned / judged or 0 end
end

local function new_judge(ST, plant)
  local windows, judge = ST.RULES.windows, {}
  function judge.pick(notes, lane, at)
    local best
    for _, note in ipairs(notes) do
      local distance = math.abs(at - note.time)
      if note.lane == lane and not note.judgement and not exceeds(distance, windows[#windows].seconds) then
        if not best or (plant.nearest and exceeds(math.abs(at - best.time), distance)) then best = note end
      end
    end
    return best
  end
  function judge.window(offset)
    for index, window in ipairs(windows) do
      local seconds = window.seconds - (index == 1 and plant.narrowing or 0)
      if not exceeds(math.abs(offset), seconds) then return window end
    end
  end
  return judge
end

local function new_conductor(ST, plant)
  local conductor, judge, notes, held = {}, new_judge(ST, plant), {}, {}
  local function end_hold(lane, at)
    local note = held[lane]
    if not note then return end
    held[lane], note.completed = nil, not exceeds(note.ends - 0.14, at)
    ST.bus.emit("hold.end", note)
  end
  local function press(lane, at)
    local note = judge.pick(notes, lane, at)
    if not note then return end
    note.offset = at - note.time
    note.window = judge.window(note.offset)
    note.judgement = note.window.name
    if note.length > 0 then held[lane] = note end
    ST.bus.emit(note.length > 0 and "hold.begin" or "note.hit", note)
  end

  function conductor.begin(chart)
    ST.bus.emit("duel.begin", {})
    for index, note in ipairs(chart) do
      local time, ends = ST.clock.beatToTime(note.beat), ST.clock.beatToTime(note.beat + note.length)
      notes[index] = {beat = note.beat, lane = note.lane, length = note.length, time = time, ends = ends}
      ST.bus.emit("note.spawn", notes[index])
    end
  end
  function conductor.tick(song_time, inputs)
    local at, pressed = song_time - ST.RULES.calibrationSeconds, {}
    for _, note in ipairs(notes) do
      if not note.judgement and exceeds(at - note.time, ST.RULES.missAfter) then
        note.judgement = "MISS"
        ST.bus.emit("note.miss", note)
      end
    end
    for _, input in ipairs(inputs) do
      if input.action == "release" then
        end_hold(input.lane, at)
      elseif not pressed[input.lane] then
        pressed[input.lane] = true
        end_hold(input.lane, at)
        press(input.lane, at)
      end
    end
    for lane = 1, 4 do
      if held[lane] and not exceeds(held[lane].ends, at) then end_hold(lane, at) end
    end
  end
  return conductor
end

local function new_highway(ST, plant)
  local highway, notes, left, opened, starved = {}, {}, {}, {}, false
  ST.bus.on("note.spawn", function(note) notes[#notes + 1] = note end)
  for _, topic in ipairs({"note.hit", "note.miss", "hold.end"}) do
    ST.bus.on(topic, function(note) left[note] = true end)
  end
  function highway.tick(song_time)
    local taps, holds = {0, 0, 0, 0}, {0, 0, 0, 0}
    for _, note in ipairs(notes) do
      left[note] = left[note] or exceeds(song_time - note.ends, ST.RULES.missAfter + 0.35)
      opened[note] = opened[note] or not exceeds(note.time - song_time, ST.WORLD.approachSeconds)
      if opened[note] and not left[note] then
        local wanted, slots = taps, plant.tapSlots or 10
        if note.length > 0 then wanted, slots = holds, 3 end
        wanted[note.lane] = wanted[note.lane] + 1
        starved = starved or wanted[note.lane] > slots
      end
    end
  end
  function highway.report() return {starved = starved} end
  return highway
end

--- A fresh ST, with the difference of that name planted in it.
return function(plant_name)
  local plant = assert(PLANTS[plant_name or "none"], "there is no such plant")
  local sections = {{name = "intro", beats = 8}, {name = "drop", beats = 72}}
  local stage = {id = "stand-in", bpm = 138, sections = sections}
  local ST = {
    RULES = {
      windows = {
        {name = "KIWAMI", seconds = 0.045, score = 1000, accuracy = 1.0, damage = 3},
        {name = "SHIN", seconds = 0.090, score = 600, accuracy = 0.7, damage = 2},
        {name = "KA", seconds = 0.140, score = 300, accuracy = 0.4, damage = 1},
      },
      missAfter = 0.15, calibrationSeconds = 0.005, frameSeconds = 0.0217, quantumSeconds = 0.0116,
      playerHealth = 100, rivalHealth = 600, missDamage = 4, keys = {"D", "F", "J", "K"},
    },
    WORLD = {noteSpeed = 10, approachSeconds = 1.6, laneX = {-1.8, -0.6, 0.6, 1.8}},
    STAGES = {stage},
    state = {score = 0, combo = 0, maxCombo = 0, playerHealth = 100, rivalHealth = 600},
    bus = new_bus(),
    clock = new_clock(stage, plant),
  }
  mount_score(ST, plant)
  local slices = {["game.conductor"] = new_conductor(ST, plant), ["game.highway"] = new_highway(ST, plant)}
  function ST.need(id) return slices[id] end
  return ST
end
