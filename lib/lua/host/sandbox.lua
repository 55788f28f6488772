-- Where a project's Lua runs: its globals, its `require`, and who is to blame for an error.
-- Runs on Lua 5.1 to 5.4, LuaJIT and Luau. It takes what it needs of the real globals before any project's code runs.

---@class sengoku.Platform
---@field find fun(name: string, env: table): (string|function|nil), string
---A module's source or chunk, and its file; or nil, and why. "" is the entry.
---@field stopped fun(): boolean Whether a limit has been passed.
---@field progress fun()? Starts the time limit again.

---@class sengoku.Call
---@field func function
---@field file string? Only for a project's code.
---@field line integer
---@field name string?

---@class sengoku.Fault
---@field message string
---@field calls sengoku.Call[] Innermost first.
---@field kind "syntax"|"swallowed"|nil

local error, ipairs, pairs, select, tostring, type, xpcall = error, ipairs, pairs, select, tostring, type, xpcall
local debug, load, loadstring, setfenv, unpack = debug, load, loadstring, setfenv, table.unpack or unpack
local byte, find, sub, concat, remove = string.byte, string.find, string.sub, table.concat, table.remove
local floor, resume = math.floor, coroutine.resume

local DEEPEST, PRINTS_KEPT, BYTECODE = 60, 3, 27
local LIBRARIES = { "bit", "bit32", "coroutine", "math", "string", "table", "utf8" }

-- Lua 5.1's xpcall passes no arguments.
local protected = xpcall
if not select(2, xpcall(function(passed) return passed end, error, true)) then
  protected = function(f, handler, ...)
    local arguments, count = { ... }, select("#", ...)
    return xpcall(function() return f(unpack(arguments, 1, count)) end, handler)
  end
end

---@param library table?
---@return table?
local function copy(library)
  if not library then return nil end
  local same = {}
  for name, value in pairs(library) do same[name] = value end
  return same
end

---Source only: bytecode is not checked by any interpreter, and can reach its memory.
---@param text string
---@param name string?
---@param env table
---@return function?, string?
local function compile(text, name, env)
  if type(text) ~= "string" or byte(text) == BYTECODE then return nil, "only source text can be loaded" end
  if not setfenv then return load(text, name, "t", env) end
  local chunk, problem = loadstring(text, name)
  return chunk and setfenv(chunk, env), problem
end

---One generator for every interpreter (Park and Miller's), so that all give the same results.
---@param library table
local function seed_random(library)
  local modulus, state = 2147483647, 20260101.0
  function library.random(low, high)
    state = state * 48271 % modulus
    local unit = (state - 1) / (modulus - 1)
    if not low then return unit end
    if not high then low, high = 1, low end
    if low > high then error("bad argument to 'random' (interval is empty)", 2) end
    return low + floor(unit * (high - low + 1))
  end
  function library.randomseed(seed) state = floor(seed or 0) % (modulus - 1) + 1.0 end
end

---What is safe of the standard library. `string` is the real one, so that a method added to it works.
---@return table
local function safe_globals()
  local env = {
    _VERSION = _VERSION, assert = assert, collectgarbage = collectgarbage, error = error, getmetatable = getmetatable,
    ipairs = ipairs, next = next, pairs = pairs, rawequal = rawequal, rawget = rawget, rawlen = rawlen, rawset = rawset,
    select = select, setmetatable = setmetatable, tonumber = tonumber, tostring = tostring, type = type,
    string = string, utf8 = utf8, unpack = _G.unpack, bit = bit,
    bit32 = bit32, buffer = buffer, typeof = typeof, vector = vector, -- Luau's.
    coroutine = copy(coroutine), math = copy(math), table = copy(table),
  }
  env._G = env
  if string.dump then string.dump = nil end
  seed_random(env.math)
  function env.load(text, name, _, own) return compile(text, name, own or env) end
  if setfenv then
    env.loadstring = env.load
    function env.getfenv() return env end
    function env.setfenv(f, own) return setfenv(type(f) == "number" and f > 0 and f + 1 or f, own) and f end
  end
  return env
end

---@param level integer
---@param thread thread?
---@return function?, string?, integer?, string?
local function call_at(level, thread)
  if debug.info then
    if thread then return debug.info(thread, level, "fsln") end
    return debug.info(level, "fsln")
  end
  local info
  if thread then info = debug.getinfo(thread, level, "fSln") else info = debug.getinfo(level, "fSln") end
  if info then return info.func or false, sub(info.source, 2), info.currentline, info.name end
end

---@param platform sengoku.Platform
---@return table sandbox
return function(platform)
  local env, report = safe_globals(), { printed = {} }
  local ours = {} -- For each file that is loaded: whether it is the entry or one of sengoku's modules.

  ---@param thread thread?
  ---@return sengoku.Call[]
  local function calls_in(thread)
    local calls = {}
    for level = 0, DEEPEST do
      local func, source, line, name = call_at(level, thread)
      if func == nil then break end
      calls[#calls + 1] = { func = func, file = ours[source] ~= nil and source or nil, line = line, name = name }
    end
    return calls
  end

  ---The first fault ends the run, whoever catches it.
  local function blame(problem, kind, calls)
    if not report.fault then
      local message = type(problem) == "table" and problem.message or problem
      report.fault = { message = tostring(message), kind = kind, calls = calls or calls_in() }
    end
    return problem
  end

  local function require_file(name)
    local chunk, file = platform.find(name, env)
    if not chunk then error(file, 3) end
    ours[file] = name == "" or find(file, "sengoku_[%w_]*%.luau?$") ~= nil
    local problem
    if type(chunk) == "string" then chunk, problem = compile(chunk, "@" .. file, env) end
    if not chunk then error(blame(problem, "syntax"), 0) end
    return (chunk(name))
  end

  local loaded, preload = { _G = env }, {}
  for _, name in ipairs(LIBRARIES) do loaded[name] = env[name] end
  local function require(name)
    if type(name) ~= "string" or name == "" then error("require needs the name of a module", 2) end
    if loaded[name] == nil then
      local module = (preload[name] or require_file)(name)
      if module ~= nil then loaded[name] = module elseif loaded[name] == nil then loaded[name] = true end
    end
    return loaded[name]
  end
  env.require, env.package = require, { loaded = loaded, preload = preload, path = "" }

  ---A game may hide its own errors, but not the driver's: those would leave a result with parts missing.
  ---@param problem any
  ---@param calls sengoku.Call[] From where it was raised, outwards through the `xpcall` that catches it.
  local function overhear(problem, calls)
    -- It is ours if our code raised it, or if the game's `pcall` called our code.
    local innermost, outermost, caught = nil, nil, false
    for _, call in ipairs(calls) do
      if call.func == require or call.func == env.require then return end
      if call.func == xpcall then caught = true end
      if call.file and caught then
        if (ours[innermost] or ours[outermost]) and not ours[call.file] then blame(problem, "swallowed", calls) end
        return
      end
      if call.file then innermost, outermost = innermost or call.file, call.file end
    end
  end

  local function heard(problem)
    if platform.stopped() then return blame(problem) end
    overhear(problem, calls_in())
    return problem
  end

  local function resumed(thread, ok, ...)
    if ok then return ok, ... end
    local calls = calls_in(thread)
    calls[#calls + 1] = { func = xpcall }
    for _, call in ipairs(calls_in()) do calls[#calls + 1] = call end
    overhear((...), calls)
    return ok, ...
  end

  function env.pcall(f, ...) return protected(f, heard, ...) end
  function env.xpcall(f, handler, ...)
    return protected(f, function(problem)
      heard(problem)
      -- No limit can stop a handler that a limit has called.
      return platform.stopped() and problem or handler(problem)
    end, ...)
  end
  function env.coroutine.resume(thread, ...) return resumed(thread, resume(thread, ...)) end

  function env.print(...)
    local words, printed = { ... }, report.printed
    for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
    printed[#printed + 1] = sub(concat(words, " "), 1, 300)
    if #printed > PRINTS_KEPT then remove(printed, 1) end
  end
  env.warn = env.print

  local function entry() return require_file("") end
  return { entry = entry, report = report, blame = blame, progress = platform.progress }
end
