-- Game a's score and health.
local POINTS = {KIWAMI = 300, SHIN = 200, KA = 100}
local HEAL = {KIWAMI = 0.5, SHIN = 0.25, KA = 0}
local RIVALS = {okehazama = {500, 1}, kawanakajima = {850, 1.25}, honnoji = {1300, 1.5}}
local scoring, judged, earned, ferocity = {}, 0, 0, 1

local function weigh(duel, weight)
  judged, earned = judged + 1, earned + weight
  duel.accuracy = earned / judged
end

local function strike(duel, damage) duel.rivalHealth = math.max(0, duel.rivalHealth - damage) end

local function falter(duel, damage)
  duel.combo, duel.playerHealth = 0, math.max(0, duel.playerHealth - damage * ferocity)
end

function scoring.begin(duel) duel.rivalHealth, ferocity = table.unpack(RIVALS[duel.stage.id]) end

function scoring.hit(duel, note)
  local window = note.window
  duel.combo = duel.combo + 1
  duel.maxCombo = math.max(duel.maxCombo, duel.combo)
  duel.score = duel.score + math.floor(POINTS[window.name] * math.min(2, 1 + duel.combo // 10 * 0.1) + 0.5)
  duel.playerHealth = math.min(100, duel.playerHealth + HEAL[window.name])
  strike(duel, window.damage)
  weigh(duel, window.accuracy)
end

function scoring.miss(duel)
  falter(duel, 4)
  weigh(duel, 0)
end

function scoring.holdTick(duel) duel.score = duel.score + 10 end

function scoring.holdEnd(duel, hold)
  if not hold.window then return falter(duel, 2) end
  duel.score = duel.score + 150
  strike(duel, 2)
end

function scoring.frame(duel)
  if duel.playerHealth <= 0 then duel.outcome, duel.over = "lost", true end
end

function scoring.timeUp(duel) duel.outcome = duel.rivalHealth <= 0 and "won" or "lost" end

return scoring
