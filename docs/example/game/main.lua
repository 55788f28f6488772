-- The scene's entrypoint.
local ST = require("game.core")
local conductor = require("game.conductor")
local main = {}

function main.load() ST.provide("game.conductor", conductor) end

function main.update()
  ST.clock.tick(time.now())
  conductor.tick(ST.clock.songTime())
end

return main
