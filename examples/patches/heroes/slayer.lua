-- A slayer has more attack against a king, provided that its mastery reaches the king's rank.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getAttack(info)
    local attack = Base.getAttack(self, info)
    if not info.attackerBonuses.SLAYER then return attack end
    if not info.defenderBonuses.KING then return attack end

    local slayer = info.attacker:getBonuses({type = "SLAYER"}):getBonus(1)
    local rank = self:getBonusValueOfType(info.defender, info.defenderBonuses, "KING")
    if slayer:getMastery() < rank then return attack end
    return attack + slayer:getVal()
end

Script:declareBonus("SLAYER")
Script:declareBonus("KING")

return Script
