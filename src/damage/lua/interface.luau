-- What patches know of the game: Base, ENUM, the two units and the battle.

local host = ...

-- The host fills this in once every patch has loaded.
local declared = {}

local attacker, defender = {}, {}
local isAttacker = { [attacker] = true, [defender] = false }

local function side(unit)
	local which = isAttacker[unit]
	if which == nil then
		error("a unit is missing here; its methods take a colon, as in info.attacker:getCount()", 0)
	end
	return which
end

local function unknownSource(_, name)
	error(`there is no bonus source "{if type(name) == "string" then name else type(name)}"`, 0)
end

local sources = setmetatable(host.sources, { __index = unknownSource })

local FILTER_FIELDS = { type = "string", subtype = "string", sourceType = "string", shooting = "boolean" }

local function query(unit, filter)
	if filter == nil then
		return side(unit)
	elseif type(filter) ~= "table" then
		side(unit)
		error('a filter is a table, such as {type = "JOUSTING"}', 0)
	end
	for field, value in next, filter do
		if FILTER_FIELDS[field] ~= type(value) then
			error("a filter has only the strings type, subtype and sourceType, and the boolean shooting", 0)
		end
	end
	if filter.subtype and not filter.type then
		error("a filter with a subtype needs a type", 0)
	end
	return side(unit), filter.type, filter.subtype, filter.sourceType and sources[filter.sourceType], filter.shooting
end

-- A bonus is an array of what `host.bonus` gives.
local Bonus = {}
Bonus.__index = Bonus
for field, name in { "getType", "getSubtype", "getVal", "getValType", "getSource", "getEffectRange", "getMastery" } do
	Bonus[name] = function(bonus)
		return bonus[field]
	end
end

local List = {}
List.__index = List

local function newList(ofAttacker, indices)
	return setmetatable({ ofAttacker = ofAttacker, indices = indices }, List)
end

function List:size()
	return #self.indices
end

function List:getBonus(position)
	local index = self.indices[position]
	if not index then
		error(`getBonus takes a position from 1 to the list's size, which is {#self.indices}`, 0)
	end
	return setmetatable({ host.bonus(self.ofAttacker, index) }, Bonus)
end

function List:filter(keeps)
	local kept = {}
	for position, index in ipairs(self.indices) do
		if keeps(self:getBonus(position)) then
			table.insert(kept, index)
		end
	end
	return newList(self.ofAttacker, kept)
end

function List:totalValue()
	return host.total(self.ofAttacker, self.indices)
end

for unit, which in isAttacker do
	local creature = {}

	function creature:getJsonKey()
		return host.creature(which)
	end

	function unit:getCreature()
		return creature
	end

	function unit:isShooter()
		return host.has(which, host.shooter)
	end

	function unit:getBonusesValue(filter)
		return host.value(query(self, filter))
	end

	function unit:hasBonuses(filter)
		return host.has(query(self, filter))
	end

	function unit:getBonuses(filter)
		return newList(which, host.matching(query(self, filter)))
	end

	for name, getter in host.getters do
		unit[name] = function()
			return getter(which)
		end
	end
end

local battle = { isToReverse = host.fromBack, hasDistancePenalty = host.rangePenalty, hasWallPenalty = host.wallPenalty }

local Base = table.clone(host.steps)
Base.declareBonus = host.declareBonus
Base.addDamageFactor = host.addDamageFactor

local function carries(_, present, kind)
	if declared[kind] then
		return present[kind] == true
	elseif type(present) ~= "table" or kind == nil then
		error('a helper takes a colon and a table of bonuses, as in self:hasBonusOfType(info.attackerBonuses, "HATE")', 0)
	end
	host.undeclared(kind, declared)
end

Base.hasBonusOfType = carries

function Base:getBonusValueOfType(unit, present, kind)
	return if carries(self, present, kind) then host.value(side(unit), kind) else 0
end

function Base:getBonusValueOfSubtype(unit, present, kind, subtype)
	return if carries(self, present, kind) and subtype ~= nil then host.value(side(unit), kind, subtype) else 0
end

function Base:getBonusValueOfTypeAndRange(unit, present, kind, shooting)
	return if carries(self, present, kind) then host.value(side(unit), kind, nil, nil, shooting) else 0
end

function Base:calculate(_, info)
	if info == nil then
		error("calculate needs self, the battle and info, as in Base.calculate(self, battle, info)", 0)
	end
	local least, most, fewestKills, mostKills, leastBefore, mostBefore = host.steps.calculate(self, info)
	return {
		damage = { min = least, max = most },
		kills = { min = fewestKills, max = mostKills },
		damageBeforeDefense = { min = leastBefore, max = mostBefore },
	}
end

local function field(from, name)
	return if type(from) == "table" then from[name] else nil
end

-- A patch's `calculate` in the shape of the other steps: it takes info alone, and gives plain numbers.
local function flattened(calculate)
	return function(self, info)
		local price = calculate(self, battle, info)
		local damage, kills, before = field(price, "damage"), field(price, "kills"), field(price, "damageBeforeDefense")
		return field(damage, "min"), field(damage, "max"),
			field(kills, "min"), field(kills, "max"),
			field(before, "min"), field(before, "max")
	end
end

-- Up to six factors as one step that gives them all.
local function together(a, b, c, d, e, f)
	return function(self, info)
		return a(self, info), b and b(self, info), c and c(self, info),
			d and d(self, info), e and e(self, info), f and f(self, info)
	end
end

return {
	Base = Base,
	ENUM = { BonusSource = sources },
	attacker = attacker,
	defender = defender,
	battle = battle,
	declared = declared,
	flattened = flattened,
	together = together,
}
