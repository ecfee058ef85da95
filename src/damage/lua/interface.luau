-- What patches know of the game: Base, ENUM, info, the two units and the battle.

local host = ...

-- The host fills these in once every patch has loaded: the declared bonus types as a set, and as a list.
local declared, typeNames = {}, {}

-- Gives a table of the names that the reference lists under this topic. Each needs an implementation, and each
-- implementation needs a name, so the reference cannot drift from what works.
local function published(topic, implementations)
	local fields = {}
	for _, name in host.names[topic] do
		assert(implementations[name] ~= nil, name)
		fields[name] = implementations[name]
	end
	for name in implementations do
		assert(fields[name] ~= nil, name)
	end
	return fields
end

-- The same, for a table in which looking for anything else gives nil and a warning.
local function watched(topic, implementations)
	local function missed(_, name)
		host.missed(topic, name)
	end
	return setmetatable(published(topic, implementations), { __index = missed })
end

-- Enums.

local function strictEnum(what, values, nameOfNil)
	local function unknown(_, name)
		if nameOfNil == nil or name ~= nameOfNil then
			error(`there is no {what} "{if type(name) == "string" then name else type(name)}"`, 0)
		end
	end
	return setmetatable(values, { __index = unknown })
end

local sources = strictEnum("bonus source", host.sources)

local ENUM = watched("enum", {
	BonusSource = sources,
	BonusValueType = strictEnum("value type", host.valueTypes),
	BonusLimitEffect = strictEnum("effect range", host.limits, "noLimit"),
})

-- Bonuses, and lists of them.

-- A bonus is an array of what `host.bonus` gives.
local function bonusField(index)
	return function(bonus)
		return rawget(bonus, index)
	end
end

local Bonus = {
	__index = watched("bonus", {
		getType = bonusField(1),
		getSubtype = bonusField(2),
		getVal = bonusField(3),
		getValType = bonusField(4),
		getSource = bonusField(5),
		getEffectRange = bonusField(6),
		getMastery = bonusField(7),
		getParametersAsNumber = bonusField(7),
	}),
}

local List, listMethods = {}, {}

local function newList(ofAttacker, indices)
	return setmetatable({ ofAttacker = ofAttacker, indices = indices }, List)
end

function listMethods:size()
	return #self.indices
end

function listMethods:getBonus(position)
	local index = self.indices[position]
	if not index then
		error(`getBonus takes a position from 1 to the list's size, which is {#self.indices}`, 0)
	end
	return setmetatable({ host.bonus(self.ofAttacker, index) }, Bonus)
end

function listMethods:filter(keeps)
	local kept = {}
	for position, index in ipairs(self.indices) do
		if keeps(self:getBonus(position)) then
			table.insert(kept, index)
		end
	end
	return newList(self.ofAttacker, kept)
end

function listMethods:totalValue()
	return host.total(self.ofAttacker, self.indices)
end

List.__index = watched("list", listMethods)

-- Units.

local isAttacker = {}

local function side(unit)
	local which = isAttacker[unit]
	if which == nil then
		error("a unit is missing here; its methods take a colon, as in info.attacker:getCount()", 0)
	end
	return which
end

local FILTER_FIELDS = { type = "string", subtype = "string", sourceType = "string", shooting = "boolean" }

local function query(unit, filter)
	local which = side(unit)
	if filter == nil then
		return which
	elseif type(filter) ~= "table" then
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
	return which, filter.type, filter.subtype, filter.sourceType and sources[filter.sourceType], filter.shooting
end

local function newUnit(which, methods)
	local creature = watched("creature", {
		getJsonKey = function()
			return host.creature(which)
		end,
	})

	function methods:getCreature()
		return creature
	end

	function methods:getBonusesValue(filter)
		return host.value(query(self, filter))
	end

	function methods:hasBonuses(filter)
		return host.has(query(self, filter))
	end

	function methods:getBonuses(filter)
		return newList(which, host.matching(query(self, filter)))
	end

	local unit = watched("unit", methods)
	isAttacker[unit] = which
	return unit
end

local attacker, defender = newUnit(true, host.attackerGetters), newUnit(false, host.defenderGetters)
local attackerBonuses, defenderBonuses = {}, {}

-- The blow.

local battle = watched("battle", {
	isToReverse = host.fromBack,
	hasDistancePenalty = host.rangePenalty,
	hasWallPenalty = host.wallPenalty,
})

local info = watched("info", {
	attacker = attacker,
	defender = defender,
	attackerBonuses = attackerBonuses,
	defenderBonuses = defenderBonuses,
	shooting = false,
	luckyStrike = false,
	unluckyStrike = false,
	deathBlow = false,
	doubleDamage = false,
	chargeDistance = 0,
	exposed = 0,
	attackFactorPerPoint = host.constants.attackFactorPerPoint,
	attackFactorCap = host.constants.attackFactorCap,
	defenseFactorPerPoint = host.constants.defenseFactorPerPoint,
	defenseFactorCap = host.constants.defenseFactorCap,
	battle = battle,
	attackerHex = 0,
	defenderHex = 0,
})

-- The arguments of the "Ignored" step that is running, if one is.
local enclosingCall = nil

-- The host has made the three tables writable. The rest of the arguments are positions in `typeNames`.
local function describe(shooting, lucky, unlucky, deathBlow, doubleDamage, distance, exposed, attackerTypes, ...)
	info.shooting, info.luckyStrike, info.unluckyStrike = shooting, lucky, unlucky
	info.deathBlow, info.doubleDamage = deathBlow, doubleDamage
	info.chargeDistance, info.exposed = distance, exposed
	table.clear(attackerBonuses)
	table.clear(defenderBonuses)
	for position = 1, select("#", ...) do
		local present = if position <= attackerTypes then attackerBonuses else defenderBonuses
		present[typeNames[(select(position, ...))]] = true
	end
	table.freeze(info)
	table.freeze(attackerBonuses)
	table.freeze(defenderBonuses)
	enclosingCall = nil
end

-- The two "Ignored" steps may be called with info alone. They then get the arguments of the call that they serve,
-- or else those of the blow.

local function withArguments(complete)
	return function(step)
		return function(self, ownInfo, first, second, third)
			local outer = enclosingCall
			if type(ownInfo) ~= "table" or isAttacker[ownInfo.attacker] == nil then
				-- The native step says what is wrong with it.
				host.steps.getAttack(self, nil)
			elseif first == nil and outer and outer.complete == complete and outer.info == ownInfo then
				first, second, third = outer.first, outer.second, outer.third
			else
				first, second, third = complete(ownInfo, first, second, third)
			end
			enclosingCall = { complete = complete, info = ownInfo, first = first, second = second, third = third }
			local change = step(self, ownInfo, first, second, third)
			enclosingCall = outer
			return change
		end
	end
end

local completing = {
	getAttackIgnored = withArguments(function(ownInfo, attackBase)
		return attackBase or ownInfo.attacker:getAttack()
	end),
	getDefenseIgnored = withArguments(function(ownInfo, reducer, present, defense)
		reducer = reducer or ownInfo.attacker
		present = present or if side(reducer) then attackerBonuses else defenderBonuses
		return reducer, present, defense or ownInfo.defender:getDefense()
	end),
}

-- Base.

local helpers = {}

local function carries(_, present, kind)
	if declared[kind] then
		return present[kind] == true
	elseif type(present) ~= "table" or kind == nil then
		error('a helper takes a colon and a table of bonuses, as in self:hasBonusOfType(info.attackerBonuses, "HATE")', 0)
	end
	host.undeclared(kind)
end

helpers.hasBonusOfType = carries

function helpers:getBonusValueOfType(unit, present, kind)
	return if carries(self, present, kind) then host.value(side(unit), kind) else 0
end

function helpers:getBonusValueOfSubtype(unit, present, kind, subtype)
	return if carries(self, present, kind) and subtype ~= nil then host.value(side(unit), kind, subtype) else 0
end

function helpers:getBonusValueOfTypeAndRange(unit, present, kind, shooting)
	return if carries(self, present, kind) then host.value(side(unit), kind, nil, nil, shooting) else 0
end

-- The list also answers true to each name in it.
local TypeList = { __index = declared }

function helpers:bonusTypes()
	return setmetatable(host.bonusTypes(), TypeList)
end

function helpers:divideAndRound(dividend, divisor)
	local half = math.modf(divisor / 2)
	local rounded = if dividend >= 0 then dividend + half - 1 else dividend - half + 1
	return (math.modf(rounded / divisor))
end

local Base = table.clone(host.steps)
for _, methods in {
	published("helper", helpers),
	published("loading", { declareBonus = host.declareBonus, addDamageFactor = host.addDamageFactor }),
} do
	for name, method in methods do
		Base[name] = method
	end
end

Base.getAttackIgnored = completing.getAttackIgnored(host.steps.getAttackIgnored)

Base.getDefenseIgnored = completing.getDefenseIgnored(function(self, ownInfo, reducer, present, defense)
	return if present[host.piercing] then host.steps.getDefenseIgnored(self, ownInfo, side(reducer), defense) else 0
end)

function Base:calculate(_, ownInfo)
	if ownInfo == nil then
		error("calculate needs self, the battle and info, as in Base.calculate(self, battle, info)", 0)
	end
	local least, most, fewestKills, mostKills, leastBefore, mostBefore = host.steps.calculate(self, ownInfo)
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
	return function(self, ownInfo)
		local price = calculate(self, battle, ownInfo)
		local damage, kills, before = field(price, "damage"), field(price, "kills"), field(price, "damageBeforeDefense")
		return field(damage, "min"), field(damage, "max"),
			field(kills, "min"), field(kills, "max"),
			field(before, "min"), field(before, "max")
	end
end

return {
	Base = Base,
	ENUM = ENUM,
	info = info,
	declared = declared,
	typeNames = typeNames,
	describe = describe,
	completing = completing,
	flattened = flattened,
	writableInfo = function()
		return table.clone(info)
	end,
}
