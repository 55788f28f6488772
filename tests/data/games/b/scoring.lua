-- Game b's score and health. A hold's tail counts as a second note.
local WEIGHT = {KIWAMI = 1, SHIN = 0.75, KA = 0.25, MISS = 0}
local DAMAGE = {KIWAMI = 3, SHIN = 2, KA = 0.5}
local RIVALS = {okehazama = 500, kawanakajima = 850, honnoji = 1300}
local scoring, judged, earned = {}, 0, 0

local function hurt(duel, damage) duel.combo, duel.playerHealth = 0, math.max(0, duel.playerHealth - damage) end

local function grade(duel, note)
  local name, total = note.window and note.window.name or "MISS", duel.chart.notes + duel.chart.holds
  if name == "MISS" then
    hurt(duel, 5)
  else
    duel.combo = name == "KA" and 0 or duel.combo + 1
    duel.maxCombo = math.max(duel.maxCombo, duel.combo)
    local force = note.section and note.section.name == "drop" and 1.5 or 1
    duel.rivalHealth = math.max(0, duel.rivalHealth - DAMAGE[name] * force)
    if duel.combo > 0 and duel.combo % 25 == 0 then duel.playerHealth = math.min(100, duel.playerHealth + 5) end
  end
  judged, earned = judged + 1, earned + WEIGHT[name]
  duel.accuracy = earned / judged
  duel.score = math.floor(900000 * earned / total + 100000 * duel.maxCombo / total)
end

scoring.hit, scoring.holdEnd = grade, grade

function scoring.begin(duel) duel.rivalHealth = RIVALS[duel.stage.id] end

function scoring.miss(duel, note)
  grade(duel, note)
  if note.length > 0 then grade(duel, note) end
end

function scoring.stray(duel, press)
  if press.time >= duel.chart.firstTime then hurt(duel, 1) end
end

function scoring.frame(duel)
  duel.over = duel.playerHealth <= 0 or duel.rivalHealth <= 0
  if duel.over then duel.outcome = duel.playerHealth <= 0 and "lost" or "won" end
end

function scoring.timeUp(duel)
  duel.outcome = duel.playerHealth / 100 > duel.rivalHealth / RIVALS[duel.stage.id] and "won" or "lost"
end

return scoring
