-- An engine that draws and plays nothing, for a driver. Requiring it sets the globals `time`, `audio` and `input`.
-- Only `audio.voice(id).positionSeconds` is documented; the other names are guesses, which a driver may set again.

local stubs = {}

--- Stands for anything: each member and each call gives another, and arithmetic gives 0. As a list it is empty.
local Inert = {}

---@param members table? Those that do something.
---@return table
local function inert(members) return setmetatable(members or {}, Inert) end

function Inert.__index(owner, key)
  if type(key) == "number" then return nil end
  owner[key] = inert()
  return owner[key]
end
function Inert.__call() return inert() end
function Inert.__concat() return "" end
for _, operation in ipairs({"add", "sub", "mul", "div", "unm"}) do
  Inert["__" .. operation] = function() return 0 end
end

stubs.inert = inert

local now, voice, pressed, released, down = 0, nil, {}, {}, {}

time = {now = function() return now end}
audio = inert({voice = function() return voice end})
input = {
  pressed = function(key) return pressed[key] == true end,
  released = function(key) return released[key] == true end,
  down = function(key) return down[key] == true end,
}

--- Makes the globals show a frame, given as to a driver's `frame`.
---@param wall_time number
---@param position number?
---@param inputs {action: string, lane: integer?}[]?
---@param keys any[]? Each lane's key.
---@param pause_key any The key that pauses and resumes.
---@return number dt The time since the last frame.
function stubs.frame(wall_time, position, inputs, keys, pause_key)
  local dt = wall_time - now
  now, voice, pressed, released = wall_time, position and {positionSeconds = position}, {}, {}
  for _, event in ipairs(inputs or {}) do
    local key = event.lane and keys[event.lane]
    if event.action == "press" then
      pressed[key], down[key] = true, true
    elseif event.action == "release" then
      released[key], down[key] = true, false
    else
      pressed[pause_key] = not pressed[pause_key]
    end
  end
  return dt
end

return stubs
