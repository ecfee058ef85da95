-- A war machine deals its damage once more for each point of attack that its hero has learnt or wears.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

local function heroAttack(unit, source)
    return unit:getBonusesValue({type = "PRIMARY_SKILL", subtype = "attack", sourceType = source})
end

function Script:getBaseDamageSingle(info)
    local least, most = Base.getBaseDamageSingle(self, info)
    if not info.attackerBonuses.SIEGE_WEAPON then return least, most end

    local times = 1 + heroAttack(info.attacker, ENUM.BonusSource.artifact)
        + heroAttack(info.attacker, ENUM.BonusSource.heroBaseSkill)
    -- A hero's attack can be below 0, and the ends must not change places.
    times = math.max(times, 0)
    return least * times, most * times
end

Script:declareBonus("SIEGE_WEAPON")

return Script
