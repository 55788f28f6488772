-- game.conductor: judges the keys, and keeps the score.
local ST = require("game.core")
local charts = require("game.charts")
local RULES, state = ST.RULES, ST.state
local conductor, waiting, held, ends_at = {}, {}, {}, 0

function conductor.begin(id)
  local stage, beats = ST.stage(id), 0
  state.score, state.combo, state.maxCombo, state.judged, state.earned = 0, 0, 0, 0, 0
  state.playerHealth, state.rivalHealth, state.outcome = 100, stage.rivalHealth, "undecided"
  state.playing, state.paused = true, false
  ST.clock.start(stage.bpm, audio.play(id))
  for _, section in ipairs(stage.sections) do beats = beats + section.beats end
  waiting, held, ends_at = {{}, {}, {}, {}}, {}, ST.clock.beatToTime(beats)
  ST.bus.emit("duel.begin", {stage = id})
  for _, entry in ipairs(charts.build(id)) do
    local note = {beat = entry.beat, lane = entry.lane, length = entry.length, time = ST.clock.beatToTime(entry.beat)}
    table.insert(waiting[note.lane], note)
    ST.bus.emit("note.spawn", note)
  end
end

local function falter()
  state.combo, state.playerHealth = 0, math.max(0, state.playerHealth - 4)
end

local function press(lane, now)
  local note = waiting[lane][1]
  for _, window in ipairs(note and not held[lane] and RULES.windows or {}) do
    local name, seconds, points = window[1], window[2], window[3]
    if math.abs(now - note.time) <= seconds then
      table.remove(waiting[lane], 1)
      state.judged, state.earned, state.combo = state.judged + 1, state.earned + points, state.combo + 1
      state.score = state.score + points * math.min(4, 1 + math.floor(state.combo / 25))
      state.maxCombo = math.max(state.maxCombo, state.combo)
      state.rivalHealth = math.max(0, state.rivalHealth - points / 100)
      note.judgement, note.offset = name, now - note.time
      held[lane] = note.length > 0 and note or nil
      return ST.bus.emit(held[lane] and "hold.begin" or "note.hit", note)
    end
  end
end

local function tend_hold(lane, now)
  local note = held[lane]
  local left = ST.clock.beatToTime(note.beat + note.length) - now
  if left > 0 and input.down(RULES.keys[lane]) then return end
  held[lane], note.completed = nil, left <= RULES.holdGrace
  if not note.completed then falter() end
  ST.bus.emit("hold.end", note)
end

function conductor.tick(song_time)
  if not state.playing then return end
  if input.pressed("Escape") then
    state.paused = not state.paused
    ST.bus.emit(state.paused and "duel.pause" or "duel.resume", {})
  end
  if state.paused then return end
  local now = song_time - RULES.calibrationSeconds
  for lane, key in ipairs(RULES.keys) do
    while waiting[lane][1] and now - waiting[lane][1].time > RULES.missAfter do
      state.judged = state.judged + 1
      falter()
      ST.bus.emit("note.miss", table.remove(waiting[lane], 1))
    end
    if input.pressed(key) then press(lane, now) end
    if held[lane] then tend_hold(lane, now) end
  end
  if state.playerHealth == 0 or song_time >= ends_at then
    state.playing, state.outcome = false, state.playerHealth > 0 and state.rivalHealth == 0 and "won" or "lost"
  end
end

return conductor
