local Script = setmetatable({}, {__index = Base})
Script.__index = Script

-- A share of the base damage: 0.25 is +25%.
function Script:getMomentumFactor(info)
    if info.chargeDistance < 2 then return 0 end
    return 0.25
end

Script:addDamageFactor("getMomentumFactor")

return Script
