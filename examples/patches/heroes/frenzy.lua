-- A frenzied unit trades its defence for attack: IN_FRENZY is the percentage that it gets for it.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

--- What the attacker has left to trade, once the defender has ignored its share.
local function defenceToTrade(self, info)
    local defence = info.attacker:getDefense()
    local ignored = self:getBonusValueOfTypeAndRange(
        info.defender, info.defenderBonuses, "ENEMY_DEFENCE_REDUCTION", info.shooting)
    if ignored <= 0 then return defence end
    return math.max(0, defence - math.floor(ignored / 100 * defence) - 1)
end

function Script:getAttack(info)
    local attack = Base.getAttack(self, info)
    if not info.attackerBonuses.IN_FRENZY then return attack end

    local percent = self:getBonusValueOfType(info.attacker, info.attackerBonuses, "IN_FRENZY")
    local wholePoints = math.modf(percent * defenceToTrade(self, info) / 100)
    return attack + wholePoints
end

function Script:getDefense(info)
    if info.defenderBonuses.IN_FRENZY then return 0 end
    return Base.getDefense(self, info)
end

Script:declareBonus("IN_FRENZY")

return Script
