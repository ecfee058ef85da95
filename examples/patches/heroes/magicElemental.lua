-- A magic elemental deals half damage to whatever is immune to spells of every level.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

local HIGHEST_SPELL_LEVEL = 5

function Script:getMagicFactor(info)
    if not info.defenderBonuses.LEVEL_SPELL_IMMUNITY then return 0 end

    local immunity = self:getBonusValueOfType(info.defender, info.defenderBonuses, "LEVEL_SPELL_IMMUNITY")
    if immunity >= HIGHEST_SPELL_LEVEL and info.attacker:getCreature():getJsonKey() == "core:magicElemental" then
        return -0.5
    end
    return 0
end

Script:declareBonus("LEVEL_SPELL_IMMUNITY")
Script:addDamageFactor("getMagicFactor")

return Script
