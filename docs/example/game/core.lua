-- game.core: the rules, the stages, the bus and the clock.
local ST = {state = {}}

ST.RULES = {
  windows = {{"KIWAMI", 0.045, 300}, {"SHIN", 0.090, 200}, {"KA", 0.140, 100}},
  missAfter = 0.160,
  holdGrace = 0.120,
  keys = {"D", "F", "J", "K"},
  calibrationSeconds = 0,
}

ST.STAGES = {
  {id = "bridge", bpm = 140, rivalHealth = 120, sections = {{name = "intro", beats = 16}, {name = "drop", beats = 64}}},
}

function ST.stage(id)
  for _, stage in ipairs(ST.STAGES) do
    if stage.id == id then return stage end
  end
end

local handlers, slices = {}, {}
ST.bus = {}

function ST.bus.on(topic, handler)
  local entry = {handler}
  handlers[topic] = handlers[topic] or {}
  table.insert(handlers[topic], entry)
  return function() entry[1] = nil end
end

function ST.bus.emit(topic, payload)
  for _, entry in ipairs(handlers[topic] or {}) do
    if entry[1] then pcall(entry[1], payload) end
  end
end

function ST.provide(id, slice) slices[id] = slice end
function ST.need(id) return slices[id] end

local bpm, voice, song_time, last_now, last_heard = 120, nil, 0, nil, nil
ST.clock = {}

function ST.clock.start(stage_bpm, stage_voice) bpm, voice, song_time, last_heard = stage_bpm, stage_voice, 0, nil end
function ST.clock.songTime() return song_time end
function ST.clock.beatToTime(beat) return beat * 60 / bpm end

function ST.clock.tick(now)
  local dt = now - (last_now or now)
  last_now = now
  if not ST.state.playing or ST.state.paused then return end
  song_time = song_time + dt
  local playback = audio.voice(voice)
  if playback and playback.positionSeconds ~= last_heard then
    last_heard = playback.positionSeconds
    local drift = last_heard - song_time
    song_time = math.abs(drift) > 0.080 and last_heard or song_time + 0.18 * drift
  end
end

function ST.accuracy() return ST.state.earned / (300 * math.max(1, ST.state.judged)) end

return ST
