-- GIANT_SLAYER raises the damage by its percentage against a foe with at least twice the attacker's full health.
-- It gives thieves and ninjas a job against heavy knights, guards and captains.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getGiantSlayerFactor(info)
    local percent = self:getBonusValueOfType(info.attacker, info.attackerBonuses, "GIANT_SLAYER")
    if percent == 0 or info.defender:getMaxHealth() < 2 * info.attacker:getMaxHealth() then return 0 end
    return percent / 100
end

Script:declareBonus("GIANT_SLAYER")
Script:addDamageFactor("getGiantSlayerFactor")

return Script
