-- A forgetful shooter loses a percentage of its shot.

local Script = setmetatable({}, {__index = Base})
Script.__index = Script

function Script:getForgetfulnessFactor(info)
    if not (info.attackerBonuses.FORGETFULL and info.shooting) then return 0 end

    local percent = self:getBonusValueOfType(info.attacker, info.attackerBonuses, "FORGETFULL")
    return -math.min(percent, 100) / 100
end

Script:declareBonus("FORGETFULL")
Script:addDamageFactor("getForgetfulnessFactor")

return Script
