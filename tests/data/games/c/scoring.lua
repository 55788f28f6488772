-- Game c's score and health.
local POINTS = {KIWAMI = 300, SHIN = 200, KA = 100}
local RIVALS = {bamboo = {520, 4}, shrine = {780, 5}, castle = {1250, 6}}
local scoring, judged, earned, full_health, miss_damage = {}, 0, 0, 0, 0

local function weigh(duel, weight)
  judged, earned = judged + 1, earned + weight
  duel.accuracy = earned / judged
end

local function reward(duel, points, damage)
  duel.score = duel.score + points * math.min(4, 1 + duel.combo // 25)
  duel.rivalHealth = math.max(0, duel.rivalHealth - damage)
end

function scoring.begin(duel)
  full_health, miss_damage = table.unpack(RIVALS[duel.stage.id])
  duel.rivalHealth, duel.accuracy = full_health, 1
end

function scoring.hit(duel, note)
  local window = note.window
  duel.combo = duel.combo + 1
  duel.maxCombo = math.max(duel.maxCombo, duel.combo)
  reward(duel, POINTS[window.name], window.damage)
  if window.name == "KIWAMI" then duel.playerHealth = math.min(100, duel.playerHealth + 0.5) end
  weigh(duel, window.accuracy)
end

function scoring.miss(duel)
  duel.combo, duel.playerHealth = 0, math.max(0, duel.playerHealth - miss_damage)
  weigh(duel, 0)
end

function scoring.holdEnd(duel, hold)
  if hold.window then reward(duel, 150, 2) else duel.combo = 0 end
end

function scoring.frame(duel)
  if duel.playerHealth <= 0 then duel.outcome, duel.over = "lost", true end
end

function scoring.timeUp(duel)
  duel.outcome = duel.playerHealth / 100 > duel.rivalHealth / full_health and "won" or "lost"
end

return scoring
