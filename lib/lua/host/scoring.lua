-- Hands a duel's events to a scoring script. One table serves for every event, which keeps a note cheap.

local error, pairs, tostring, type = error, pairs, tostring, type

-- In the order of `Kind` in scoring.cpp.
local NAMES = { [0] = "begin", "hit", "miss", "holdTick", "holdEnd", "stray", "timeUp", "frame" }
local OUTCOMES = { undecided = 0, won = 1, lost = 2 }

---@param script any
---@return table<integer, function>
local function handlers_of(script)
  if type(script) ~= "table" then error("a scoring script must return a table of functions", 0) end
  local handlers, kinds = {}, {}
  for kind, name in pairs(NAMES) do kinds[name] = kind end
  for name, handler in pairs(script) do
    if not kinds[name] or type(handler) ~= "function" then
      error("`" .. tostring(name) .. "` is not one of a script's functions: " .. table.concat(NAMES, ", ", 0), 0)
    end
    handlers[kinds[name]] = handler
  end
  return handlers
end

---@param sandbox table
---@param duel table With its rules, stage and chart.
---@return function hear Takes an event, and returns the duel's figures if it is the last of its frame.
return function(sandbox, duel)
  local handlers, event = handlers_of(sandbox.entry()), {}
  local frame, windows, sections = handlers[#NAMES], duel.rules.windows, duel.stage.sections
  duel.score, duel.combo, duel.maxCombo, duel.outcome, duel.over = 0, 0, 0, "undecided", false
  duel.playerHealth, duel.rivalHealth = duel.rules.playerHealth, duel.rules.rivalHealth

  return function(kind, last, lane, time, beat, length, section, window, offset)
    local handler = handlers[kind]
    if handler then
      event.lane, event.time, event.beat, event.length = lane, time, beat, length
      event.section, event.window, event.offset = sections[section] or false, windows[window] or false, offset
      handler(duel, event)
    end
    if last == nil then return end
    if last and frame then frame(duel) end
    return duel.score, duel.combo, duel.maxCombo, duel.playerHealth, duel.rivalHealth, duel.accuracy,
      OUTCOMES[duel.outcome], duel.over
  end
end
