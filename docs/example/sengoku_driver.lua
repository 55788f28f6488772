-- Runs the game without its engine, for sengoku. Each "FIT" marks a guess at your game.
-- Run `sengoku validate .` after each change: it says what is still wrong.
local stubs = require("sengoku_stubs")

-- FIT: every global that the engine gives the game, other than `time`, `audio` and `input`.
scene, entity, asset = stubs.inert(), stubs.inert(), stubs.inert()

local recorder = require("sengoku_adapter")
local ST = require("game.core")
local entrypoint = require("game.main") -- FIT: the scene's entrypoint.
local driver, listener = {}, nil

function driver.stages() return recorder.stages(ST) end

function driver.chart(stage) return recorder.notes(ST, stage) end

function driver.begin(duel)
  -- FIT: make the game play these notes, each {beat, lane, length}, in place of its own. A tap's length is 0.
  require("game.charts").build = function() return duel.notes end
  entrypoint.load() -- FIT: mount the slices.

  listener = recorder.listen(ST, duel.notes)
  ST.RULES.calibrationSeconds = duel.calibrationSeconds
  stubs.frame(duel.now)
  pcall(ST.clock.tick, duel.now) -- FIT: for a clock that ticks between duels; any other may fail here.
  ST.need("game.conductor").begin(duel.stage) -- FIT: begin the duel.
  ST.clock.tick(duel.now) -- FIT: for a clock that forgets its last tick as a duel begins.
end

function driver.frame(now, audio, inputs)
  local dt = stubs.frame(now, audio, inputs, ST.RULES.keys, "Escape") -- FIT: the lanes' keys, and the pause key.
  entrypoint.update(dt) -- FIT: run one frame.
  return ST.clock.songTime(), not ST.state.playing -- FIT: whether the duel is over.
end

function driver.finish() return listener:observed() end

return driver
