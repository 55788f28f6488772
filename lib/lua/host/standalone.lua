-- Runs a job under another interpreter, and prints its report as a Lua table.
-- The project's modules come with the job, because Luau cannot read files.

local next, print, tonumber, type, xpcall = next, print, tonumber, type, xpcall
local byte, format, gmatch, gsub, concat = string.byte, string.format, string.gmatch, string.gsub, table.concat
local huge = math.huge
local DEEPEST = 100

---@param character string
---@return string
local function escape(character) return format("\\%03d", byte(character)) end

---What cannot be written becomes a function, which the reader refuses by its key.
---@param value any
---@param open table The tables that hold this value.
---@param depth integer
---@return string
local function literal(value, open, depth)
  local kind = type(value)
  if kind == "number" then
    return value ~= value and "0/0" or value == huge and "1/0" or value == -huge and "-1/0" or format("%.17g", value)
  end
  if kind == "string" then return '"' .. gsub(value, "[^%w _]", escape) .. '"' end
  if kind == "boolean" then return value and "true" or "false" end
  if kind ~= "table" or open[value] or depth > DEEPEST then return "unfit" end
  open[value] = true
  local parts, count = {}, 0
  for key, member in next, value do
    local text = literal(member, open, depth + 1)
    if key == count + 1 then count = key else text = "[" .. literal(key, open, depth + 1) .. "]=" .. text end
    parts[#parts + 1] = text
  end
  open[value] = nil
  return "{" .. concat(parts, ",") .. "}"
end

---@param text string Too many for a table of constants.
---@return (number|false)[]
local function numbers(text)
  local list = {}
  for word in gmatch(text, "%S+") do list[#list + 1] = tonumber(word) or false end
  return list
end

---@param make_sandbox function
---@param run_job function
---@param modules table<string, {text: string?, about: string}> Each one's source and file, or why there is none.
---@param job table
return function(make_sandbox, run_job, modules, job)
  local wanted
  local sandbox = make_sandbox({
    stopped = function() return wanted ~= nil end,
    find = function(name)
      if modules[name] then return modules[name].text, modules[name].about end
      wanted = wanted or name
      return nil, "the job must run again with this module"
    end,
  })
  job.notes, job.frames, job.inputs = numbers(job.notes), numbers(job.frames), numbers(job.inputs)
  local ran, problem = xpcall(function() run_job(sandbox, job) end, sandbox.blame)
  if not ran then sandbox.blame(problem) end -- No handler is called when memory or the stack runs out.
  local report = wanted and { wanted = wanted } or sandbox.report
  print("\nsengoku" .. " reports " .. literal(report, {}, 0))
end
