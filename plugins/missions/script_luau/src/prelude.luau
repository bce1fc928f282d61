--!strict
-- Runs before each script. It adds the commands, and replaces whatever in Luau's library could
-- make two runs differ: anything that shows an address, a clock or the collector's work.
--
-- The state hash reads the arguments and local variables of each function that a thread is waiting in, and the
-- upvalues of each function that a script holds. So those of a command, `relay`, `coroutine.wrap` and `ordered_pairs`
-- are part of what recordings verify, and cannot be added to or reordered.

type Bridge = {
	-- These three are set afresh each time that the game enters the script.
	call: (name: string, waited: number, ...any) -> (boolean, any, any),
	draw: () -> number,
	warn: (cause: string, help: string) -> (),
	metatable: (items: any) -> any,
}

local bridge: Bridge, commands: { string }, globals: any = ...
local raw: any = table.clone(globals)
local yield: any, resume: any, format: any = coroutine.yield, coroutine.resume, string.format

for _, name in { "os", "debug", "require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy" } do
	globals[name] = nil
end
globals.table.foreach = nil

-- Commands

-- What a thread yields while a command holds it.
local WAITING = {}

for _, name in commands do
	globals[name] = function(...: any): any
		for waited = 0, math.huge do
			local ok, waiting, value = bridge.call(name, waited, ...)
			if not ok then
				error(waiting, 2)
			elseif not waiting then
				return value
			end
			yield(WAITING)
		end
		return nil
	end
end

-- A wait inside a script's own coroutine holds the whole thread.
local function relay(inner: thread, ok: boolean, ...: any): ...any
	local results: any = table.pack(ok, ...)
	while results[1] and results[2] == WAITING do
		yield(WAITING)
		results = table.pack(resume(inner))
	end
	return table.unpack(results, 1, results.n)
end

local function raise_unless(ok: boolean, ...: any): ...any
	if not ok then
		error((...), 0)
	end
	return ...
end

globals.coroutine.resume = function(inner: thread, ...: any): ...any
	return relay(inner, resume(inner, ...))
end

globals.coroutine.wrap = function(body: any): any
	local inner = coroutine.create(body)
	return function(...: any): ...any
		return raise_unless(relay(inner, resume(inner, ...)))
	end
end

-- Text

local function has_address(value: any): boolean
	local kind = type(value)
	return kind == "table" or kind == "function" or kind == "thread" or kind == "userdata" or kind == "buffer"
end

local function shown(value: any): string
	local text: string = raw.tostring(value)
	return if has_address(value) then (string.gsub(text, ": 0x%x+$", "")) else text
end
globals.tostring = shown

globals.string.format = function(pattern: string, ...: any): string
	local values: any = table.pack(...)
	for index = 1, values.n do
		if has_address(values[index]) then
			values[index] = shown(values[index])
		end
	end
	return format(pattern, table.unpack(values, 1, values.n))
end

globals.print = function(...: any)
	local words: any = table.pack(...)
	for index = 1, words.n do
		words[index] = shown(words[index])
	end
	globals.log(table.concat(words, " "))
end

-- Tables

local RANKS: { [string]: number } = { number = 1, string = 2, boolean = 3 }

-- It does not say which, as the one that is met first depends on their addresses.
local BAD_KEY = "cannot loop over a table that has a table as a key, or a function, coroutine or vector; keep a list beside it"

local function rank(key: any): number
	return RANKS[type(key)] or error(BAD_KEY, 0)
end

local function precedes(one: any, other: any): boolean
	if type(one) ~= type(other) then
		return rank(one) < rank(other)
	end
	return if type(one) == "boolean" then other and not one else one < other
end

local function ordered_next(items: any, after: any): (any, any)
	local least: any = nil
	for key in raw.next, items do
		if rank(key) and (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then
			least = key
		end
	end
	return least, if least == nil then nil else rawget(items, least)
end
globals.next = ordered_next

local function ordered_pairs(items: any): any
	local keys: { any } = {}
	local is_list = true
	for key in raw.next, items do
		table.insert(keys, rank(key) and key)
		is_list = is_list and key == #keys
	end
	if not is_list then
		table.sort(keys, precedes)
	end
	local index = 0
	return function(): (any, any)
		repeat
			index += 1
		until index > #keys or rawget(items, keys[index]) ~= nil
		return keys[index], if index > #keys then nil else rawget(items, keys[index])
	end
end
globals.pairs = ordered_pairs

-- What each `for … in` loop's expressions are passed through.
globals.__in_order = function(first: any, ...: any): ...any
	if first == ordered_next and (select(2, ...)) == nil then
		return ordered_pairs((...))
	elseif type(first) == "table" then
		local meta: any = bridge.metatable(first)
		if type(meta) ~= "table" or not (rawget(meta, "__iter") or rawget(meta, "__call")) then
			return ordered_pairs(first)
		end
	end
	return first, ...
end

globals.setmetatable = function(items: any, meta: any): any
	if type(meta) == "table" and rawget(meta, "__mode") ~= nil then
		error("weak tables are not available, as what they hold depends on the collector", 2)
	end
	return raw.setmetatable(items, meta)
end

-- Chance. The script's generator is the game's kind, and takes its seed from the game's at first use.

local generator: { state: number? } = { state = nil }

local function draw(): number
	local next_state = ((generator.state or bridge.draw()) * 214013 + 2531011) % 4294967296
	generator.state = next_state
	return next_state // 65536 % 32768
end

globals.math.randomseed = function(seed: number)
	local state = math.floor(seed) % 4294967296
	if state == state then
		generator.state = state
	else
		bridge.warn("math.randomseed cannot take a seed that is not finite", "give a whole number.")
	end
end

globals.math.random = function(first: number?, last: number?): number
	local share = (draw() * 32768 + draw()) / 1073741824
	if first == nil then
		return share
	end
	local low, high = math.floor(if last then first else 1), math.floor(last or first)
	if not (low <= high) then
		error("math.random was given an empty range", 2)
	end
	return low + math.floor(share * (high - low + 1))
end

return generator
