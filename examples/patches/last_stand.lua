-- A unit with LAST_STAND gains that many points of defence once it is down to half its health.
-- It buys a cornered captain time for one more round.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getDefense(info)
    local defence = Base.getDefense(self, info)
    local points = self:getBonusValueOfType(info.defender, info.defenderBonuses, "LAST_STAND")
    -- Health is read last: a price that depends on it is cached for that much health only.
    if points == 0 or 2 * info.defender:getFirstHPleft() > info.defender:getMaxHealth() then return defence end
    return defence + points
end

Script:declareBonus("LAST_STAND")

return Script
