-- The more of its health a vengeful stack has lost, the harder it strikes.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getRevengeFactor(info)
    if not info.attackerBonuses.REVENGE then return 0 end

    local stack = info.attacker
    local each = stack:getMaxHealth()
    local losses = (stack:getBaseAmount() + 1) * each / (stack:getAvailableHealth() + each) - 1
    -- A stack that has grown has nothing to avenge.
    return math.sqrt(math.max(losses, 0))
end

Script:declareBonus("REVENGE")
Script:addDamageFactor("getRevengeFactor")

return Script
