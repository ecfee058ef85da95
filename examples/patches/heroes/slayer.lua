-- A slayer has more attack against a king, provided that its mastery reaches the king's rank.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getAttackFromSlayer(info)
    if not (info.attackerBonuses.SLAYER and info.defenderBonuses.KING) then return 0 end

    local slayer = info.attacker:getBonuses({type = "SLAYER"}):getBonus(1)
    local rank = self:getBonusValueOfType(info.defender, info.defenderBonuses, "KING")
    if slayer:getParametersAsNumber() < rank then return 0 end
    return slayer:getVal()
end

Script:declareBonus("SLAYER")
Script:declareBonus("KING")

return Script
