-- A slayer has more attack against a king, provided that its mastery reaches the king's rank.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getAttack(info)
    local attack = Base.getAttack(self, info)
    if not self:hasBonusOfType(info.attackerBonuses, "SLAYER") then return attack end
    if not self:hasBonusOfType(info.defenderBonuses, "KING") then return attack end

    local slayer = info.attacker:getBonuses({type = "SLAYER"}):getBonus(1)
    if slayer:getMastery() < info.defender:getBonusesValue({type = "KING"}) then return attack end
    return attack + slayer:getVal()
end

Script:declareBonus("SLAYER")
Script:declareBonus("KING")

return Script
