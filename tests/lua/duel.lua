-- One generated duel on the stand-in: a chart, a seeded player, and a machine whose frames jitter.

--- Park and Miller's generator, which gives the same numbers in every Lua. Uniform from -1 to 1.
local function new_random(seed)
  local state = seed * 7919 % 2147483646 + 1
  return function()
    state = state * 16807 % 2147483647
    return state / 2147483647 * 2 - 1
  end
end

--- Something for every layer: a stream, holds, close pairs for the pick, and a crowded lane for the pool.
local function new_chart()
  local chart = {}
  local function add(beat, lane, length, habit)
    chart[#chart + 1] = {beat = beat, lane = lane, length = length, habit = habit}
  end
  for step = 0, 71 do add((24 + step) / 3, step % 4 + 1, 0) end
  for step = 0, 7 do add(34 + step * 2, step % 4 + 1, 1.5, step == 5 and "drops" or nil) end
  for step = 0, 7 do
    add(52 + step, step % 4 + 1, 0, "skips")
    add(52.25 + step, step % 4 + 1, 0)
  end
  for step = 0, 23 do add(62 + step / 2, 2, 0) end
  return chart
end

--- In song time.
local function new_inputs(ST, chart, random)
  local inputs = {}
  for _, note in ipairs(chart) do
    if note.habit ~= "skips" then
      local pressed = ST.clock.beatToTime(note.beat) + (random() + random()) * 0.05
      local held = note.length > 0 and note.habit ~= "drops"
      local ends = ST.clock.beatToTime(note.beat + note.length)
      local released = held and ends + random() * 0.05 or pressed + 0.04
      inputs[#inputs + 1] = {time = pressed, lane = note.lane, action = "press"}
      inputs[#inputs + 1] = {time = released, lane = note.lane, action = "release"}
    end
  end
  table.sort(inputs, function(a, b) return a.time < b.time end)
  return inputs
end

local MUSIC_STARTS = 812.5
--- The audio stalls here for long enough to make the clock snap.
local STALL_AT, STALL_SECONDS = 14.2, 0.12

--- Plays the duel as a scene's entrypoint would, telling `recording` of each frame and input.
return function(ST, recording, seed)
  local random, chart = new_random(seed), new_chart()
  local inputs, unseen = new_inputs(ST, chart, random), 1
  local conductor, highway = ST.need("game.conductor"), ST.need("game.highway")
  local quantum = ST.RULES.quantumSeconds
  conductor.begin(chart)
  local now = MUSIC_STARTS - 0.1
  while now < MUSIC_STARTS + ST.clock.beatToTime(78) do
    now = now + ST.RULES.frameSeconds + random() * 0.004
    local heard = now - MUSIC_STARTS
    heard = math.max(math.min(heard, STALL_AT), heard - STALL_SECONDS)
    local audio = heard >= 0 and math.floor(heard / quantum) * quantum or nil
    ST.clock.tick(now, audio)
    recording:frame(now, audio, ST.clock.songTime())

    local arrived = {}
    while inputs[unseen] and inputs[unseen].time <= heard do
      arrived[#arrived + 1] = inputs[unseen]
      recording:input(now, inputs[unseen].lane, inputs[unseen].action)
      unseen = unseen + 1
    end
    conductor.tick(ST.clock.songTime(), arrived)
    highway.tick(ST.clock.songTime())
  end
end
