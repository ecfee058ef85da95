-- A psychic elemental deals half damage to whatever has no mind to attack.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getMindFactor(info)
    if info.defenderBonuses.MIND_IMMUNITY and info.attacker:getCreature():getJsonKey() == "core:psychicElemental" then
        return -0.5
    end
    return 0
end

Script:declareBonus("MIND_IMMUNITY")
Script:addDamageFactor("getMindFactor")

return Script
