-- HATES_TRAIT raises the damage against any unit that has the bonus type named in its subtype.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getHateTraitFactor(info)
    if not info.attackerBonuses.HATES_TRAIT then return 0 end

    local roused = info.attacker:getBonuses({type = "HATES_TRAIT"}):filter(function(hatred)
        local trait = hatred:getSubtype()
        return trait ~= nil and info.defender:hasBonuses({type = trait})
    end)
    return roused:totalValue() / 100
end

Script:declareBonus("HATES_TRAIT")
Script:addDamageFactor("getHateTraitFactor")

return Script
