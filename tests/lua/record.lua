-- lua record.lua FOLDER [none|nudge|window|pick|slots|score] [SEED]
-- Records a generated duel of the stand-in as play.replay.json, play.chart.json and sengoku.json in FOLDER.

local here = arg[0]:match("^(.*/)") or "./"
local recorder = dofile(here .. "../../lib/lua/sengoku_recorder.lua")
local new_game, play = dofile(here .. "stand_in.lua"), dofile(here .. "duel.lua")

local function write(name, text)
  local file = assert(io.open(assert(arg[1], "name a folder") .. "/" .. name, "wb"))
  assert(file:write(text))
  assert(file:close())
end

local ST = new_game(arg[2])
local recording = recorder.start(ST, ST.STAGES[1].id)
play(ST, recording, assert(tonumber(arg[3] or "1"), "the seed is a whole number"))
write("play.replay.json", recording:finish())
write("play.chart.json", recording:chart("Generated duel"))
write("sengoku.json", recorder.game(ST))
