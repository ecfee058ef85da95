-- A frenzied unit trades its defence for attack: IN_FRENZY is the percentage that it gets for it.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getAttackFromFrenzy(info)
    if not info.attackerBonuses.IN_FRENZY then return 0 end

    -- The attacker trades only what is left once the defender has ignored its share.
    local defence = info.attacker:getDefense()
    local left = defence + self:getDefenseIgnored(info, info.defender, info.defenderBonuses, defence)
    local percent = self:getBonusValueOfType(info.attacker, info.attackerBonuses, "IN_FRENZY")
    local wholePoints = math.modf(percent * left / 100)
    return wholePoints
end

function Script:getDefense(info)
    if info.defenderBonuses.IN_FRENZY then return 0 end
    return Base.getDefense(self, info)
end

Script:declareBonus("IN_FRENZY")

return Script
