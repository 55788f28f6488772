-- Score, combo, accuracy and health. This starts as sengoku's assumed formula: change it to the game's.
-- sengoku.json names it, as "lua": {"scoring": "scoring.lua"}. Its manual's scoring.md lists what a script sees.
local scoring = {}
local judged, earned = 0, 0

---@param duel table
---@param weight number
local function weigh(duel, weight)
  judged, earned = judged + 1, earned + weight
  duel.accuracy = earned / judged
end

---@param duel table
---@param side "player"|"rival"
---@param health number
---@param damage number
---@return number
local function wound(duel, side, health, damage)
  if health - damage > damage * 1e-6 then return health - damage end
  if duel.outcome == "undecided" then duel.outcome = side == "rival" and "won" or "lost" end
  if duel.rules.knockOut == side or duel.rules.knockOut == "either" then duel.over = true end
  return 0
end

---@param duel table
local function falter(duel)
  duel.combo = 0
  duel.playerHealth = wound(duel, "player", duel.playerHealth, duel.rules.missDamage)
end

function scoring.hit(duel, note)
  local rules, window, combo = duel.rules, note.window, duel.combo + 1
  local multiplier = 1 + (rules.comboCounted == "after" and combo or combo - 1) // rules.comboStep
  if multiplier > rules.maxMultiplier then multiplier = rules.maxMultiplier end
  duel.score, duel.combo = duel.score + window.score * multiplier, combo
  if combo > duel.maxCombo then duel.maxCombo = combo end
  duel.rivalHealth = wound(duel, "rival", duel.rivalHealth, window.damage)
  weigh(duel, window.accuracy)
end

function scoring.miss(duel)
  falter(duel)
  weigh(duel, 0)
end

function scoring.holdTick(duel) duel.score = duel.score + duel.rules.holdTickScore end

function scoring.holdEnd(duel, hold)
  if hold.window then
    duel.score = duel.score + duel.rules.holdScore
  elseif duel.rules.holdVerdict == "head" then -- Otherwise a dropped hold is a miss as well.
    falter(duel)
  end
end

return scoring
