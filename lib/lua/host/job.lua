-- One job for a driver. Everything that it finds goes into the sandbox's report.

---@class sengoku.Job
---@field call "stages"|"chart"|"play"|"begin" `begin` is a play without `finish`.
---@field stage string
---@field now number
---@field calibration number
---@field notes number[] Beat, lane and length of each.
---@field frames (number|false)[] Wall time and audio of each.
---@field inputs number[] Frame, action and lane of each.

local error, type, floor, huge = error, type, math.floor, math.huge
local ACTIONS = { [0] = "press", "release", "pause", "resume" }

---An integer where it can be, as in a chart that someone typed.
---@param number number
---@return number
local function typed(number) return floor(number) == number and floor(number) or number end

---@param job sengoku.Job
---@return table duel
local function duel_of(job)
  local notes, numbers = {}, job.notes
  for i = 1, #numbers, 3 do
    notes[#notes + 1] = { beat = typed(numbers[i]), lane = floor(numbers[i + 1]), length = typed(numbers[i + 2]) }
  end
  return { stage = job.stage, notes = notes, now = job.now, calibrationSeconds = job.calibration }
end

---@param frame function
---@param job sengoku.Job
---@param report table
---@param progress function?
local function run_frames(frame, job, report, progress)
  local frames, inputs, times, next_input = job.frames, job.inputs, report.times, 1
  for i = 1, floor(#frames / 2) do
    local arrived = {}
    while inputs[next_input] == i do
      local lane = floor(inputs[next_input + 2])
      arrived[#arrived + 1] = { action = ACTIONS[inputs[next_input + 1]], lane = lane > 0 and lane or nil }
      next_input = next_input + 3
    end
    local time, over = frame(frames[2 * i - 1], frames[2 * i] or nil, arrived)
    if report.fault then return end
    if type(time) ~= "number" or not (time > -huge and time < huge) then
      error("`frame` must return the song time first, as a finite number", 0)
    end
    times[i] = time
    if over then
      report.ended = true
      return
    end
    if progress and i % 16 == 0 then progress() end
  end
end

---@param sandbox table
---@param job sengoku.Job
return function(sandbox, job)
  local report = sandbox.report
  local driver = sandbox.entry()
  if type(driver) ~= "table" then error("the driver must return a table of functions", 0) end

  ---@param name string
  ---@return function
  local function next_call(name)
    if report.fault then error(report.fault.message, 0) end
    if type(driver[name]) ~= "function" then error("the driver has no function `" .. name .. "`", 0) end
    report.call = name
    return driver[name]
  end

  if job.call == "stages" or job.call == "chart" then
    report.lacking = driver[job.call] == nil
    if not report.lacking then report.value = next_call(job.call)(job.call == "chart" and job.stage or nil) end
    return
  end
  report.times = {}
  next_call("begin")(duel_of(job))
  run_frames(next_call("frame"), job, report, sandbox.progress)
  if job.call == "play" then report.value = next_call("finish")() end
end
