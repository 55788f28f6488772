-- game.charts: a walk across the lanes, with a hold to end each second bar.
local ST = require("game.core")
local charts = {}

function charts.build(id)
  local notes, beats = {}, 0
  for _, section in ipairs(ST.stage(id).sections) do beats = beats + section.beats end
  for beat = 8, beats - 2 do
    if beat % 8 < 7 then table.insert(notes, {beat = beat, lane = beat % 4 + 1, length = beat % 8 == 6 and 1 or 0}) end
  end
  return notes
end

return charts
