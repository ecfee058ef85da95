-- The part of Lua's library that patches get. Nothing here reaches the world, keeps state, shows an address or
-- runs for long without passing the meter.

local host = ...

local function pick(from, names)
	local picked = {}
	for name in string.gmatch(names, "%S+") do
		picked[name] = assert(from[name], name)
	end
	return picked
end

local globals = pick(_G, "assert bit32 error getmetatable ipairs rawequal rawget rawlen rawset select setmetatable "
	.. "tonumber type typeof unpack")
globals.math = pick(math, "abs acos asin atan atan2 ceil clamp cos cosh deg exp floor fmod frexp huge ldexp log log10 "
	.. "max min modf pi pow rad round sign sin sinh sqrt tan tanh")
globals.string = pick(string, "byte char find gmatch gsub len lower match rep reverse split sub upper")
globals.table = pick(table, "clear clone concat create find freeze getn insert isfrozen maxn pack remove unpack")

-- What patches written for LuaJIT or Lua 5.4 expect to find.

function globals.print() end

globals.math.maxinteger, globals.math.mininteger = 2 ^ 63, -2 ^ 63

function globals.math.tointeger(value)
	return if type(value) == "number" and value % 1 == 0 then value else nil
end

-- As bit32, but with a sign, and a shift counts only its lowest five bits.
local function signed(bits)
	return if bits >= 2 ^ 31 then bits - 2 ^ 32 else bits
end

globals.bit = {}
for name, operation in { band = bit32.band, bor = bit32.bor, bxor = bit32.bxor, bnot = bit32.bnot, tobit = bit32.bor } do
	globals.bit[name] = function(...)
		return signed(operation(...))
	end
end
for name, shift in { lshift = bit32.lshift, rshift = bit32.rshift, arshift = bit32.arshift } do
	globals.bit[name] = function(bits, by)
		return signed(shift(bits, by % 32))
	end
end

local function metamethod(value, name)
	local metatable = host.metatable(value)
	return metatable and rawget(metatable, name)
end

-- Text, without addresses.

local function hasAddress(value)
	local kind = type(value)
	return kind == "function" or kind == "table" and not metamethod(value, "__tostring")
end

function globals.tostring(value)
	return if hasAddress(value) then type(value) else tostring(value)
end

function globals.string.format(pattern, ...)
	local values = table.pack(...)
	for index = 1, values.n do
		if hasAddress(values[index]) then
			values[index] = type(values[index])
		end
	end
	return string.format(pattern, table.unpack(values, 1, values.n))
end

-- Errors. The host sees each one first, and after a cap it fails the very next call or return.

function globals.pcall(work, ...)
	return xpcall(work, host.caught, ...)
end

local function handled(handler, succeeded, ...)
	if succeeded then
		return true, ...
	end
	return false, (handler(...))
end

function globals.xpcall(work, handler, ...)
	return handled(handler, xpcall(work, host.caught, ...))
end

-- Order: numbers, then strings, then false and true.

local RANKS = { number = 1, string = 2, boolean = 3 }

local function rank(key)
	return RANKS[type(key)] or error("a table whose keys are tables or functions has no order to be walked in", 0)
end

local function precedes(one, other)
	if type(one) ~= type(other) then
		return rank(one) < rank(other)
	end
	return if type(one) == "boolean" then other and not one else one < other
end

function globals.next(from, after)
	host.chargeCall(1)
	local first = nil
	for key in next, from do
		rank(key)
		if (after == nil or precedes(after, key)) and (first == nil or precedes(key, first)) then
			first = key
		end
	end
	if first == nil then
		return nil
	end
	return first, rawget(from, first)
end

function globals.pairs(from)
	host.chargeCall(1)
	local keys, position, sorted = {}, 0, true
	for key in next, from do
		rank(key)
		sorted = sorted and key == #keys + 1
		table.insert(keys, key)
	end
	if not sorted then
		table.sort(keys, precedes)
	end
	local function step()
		repeat
			position += 1
		until keys[position] == nil or rawget(from, keys[position]) ~= nil
		local key = keys[position]
		return key, rawget(from, key)
	end
	return step, from, nil
end

-- Every `for … in` of a patch passes through this.
local function iterator(source, ...)
	if type(source) == "table" and not metamethod(source, "__iter") and not metamethod(source, "__call") then
		return globals.pairs(source)
	end
	return source, ...
end

-- Each of these can make a string that is too long, or a long list of values. Returning from Lua is a turn, at which
-- the meter sees that.

local function returningThroughLua(make)
	return function(...)
		return make(...)
	end
end

globals.string.char = returningThroughLua(string.char)
globals.string.rep = returningThroughLua(string.rep)
globals.table.unpack = returningThroughLua(table.unpack)
globals.unpack = globals.table.unpack

-- Each of these does work that grows with its arguments, and pays for it first.

-- Calling `workOf`, returning from it, calling the host, calling `run` and returning.
local TURNS_OF_A_CHARGE = 5

local function charged(run, workOf)
	return function(...)
		host.chargeCall(TURNS_OF_A_CHARGE, workOf(...))
		return run(...)
	end
end

local function length(value)
	return if type(value) == "table" or type(value) == "string" then rawlen(value) else 0
end

local function elementsFrom(list, position)
	return math.max(0, length(list) - (tonumber(position) or math.huge))
end

local function wholeTable()
	return nil
end

for _, name in { "find", "gmatch", "gsub", "match" } do
	globals.string[name] = charged(string[name], function(text, pattern)
		return length(text) * length(pattern) / 4
	end)
end

globals.table.clear = charged(table.clear, wholeTable)
globals.table.maxn = charged(table.maxn, wholeTable)

globals.table.remove = charged(table.remove, elementsFrom)

globals.table.insert = charged(table.insert, function(list, ...)
	return if select("#", ...) > 1 then elementsFrom(list, (...)) else 0
end)

-- A search or a join that is told where to start may run on beyond the list's length.
globals.table.find = charged(table.find, function(list, _, start)
	return if start == nil or elementsFrom(list, start) > 0 then 4 * length(list) else nil
end)

globals.table.concat = charged(table.concat, function(list, _, first, last)
	local span = (tonumber(last) or length(list)) - (tonumber(first) or 1)
	return 4 * math.clamp(span, 0, 1e6)
end)

-- Lua's own `sort` and `move` could run for minutes within one turn of the meter.

local function less(one, other)
	return one < other
end

function globals.table.sort(list, order)
	table.sort(list, function(one, other)
		return (order or less)(one, other)
	end)
end

function globals.table.move(from, first, last, start, into)
	local moved = {}
	for index = first, last do
		moved[index - first + 1] = from[index]
	end
	into = into or from
	for offset = 0, last - first do
		into[start + offset] = moved[offset + 1]
	end
	return into
end

return {
	globals = globals,
	iterator = iterator,
	stringMetatable = { __index = globals.string },
	-- 10 × 0.1 is 1 only if it is rounded before it is subtracted.
	fusesRemainder = tonumber("1") % tonumber("0.1") ~= 0,
}
