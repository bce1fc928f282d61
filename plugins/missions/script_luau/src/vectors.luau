--!strict
-- Vectors of three full numbers. Luau's own `vector` keeps seven digits, which is too few for a place far from the
-- origin, and its `dot` and `cross` round differently on different processors.

local globals: any = ...
local set_metatable: any, freeze: any, sqrt: any = globals.setmetatable, table.freeze, math.sqrt

local methods: any = {}
local meta: any = { __index = methods }

local function make(x: number, y: number, z: number): any
	return freeze(set_metatable({ x = x, y = y, z = z }, meta))
end

local function vec(x: any, y: any, z: any): any
	if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
		error("vec needs three numbers\nhelp: call it as vec(x, y, z).", 2)
	end
	return make(x, y, z)
end

function meta.__add(one: any, other: any): any
	return make(one.x + other.x, one.y + other.y, one.z + other.z)
end

function meta.__sub(one: any, other: any): any
	return make(one.x - other.x, one.y - other.y, one.z - other.z)
end

function meta.__mul(one: any, other: any): any
	if type(one) == "number" then
		one, other = other, one
	end
	if type(other) ~= "number" then
		error("a vector can only be multiplied by a number\nhelp: for two vectors, use a:dot(b) or a:cross(b).", 2)
	end
	return make(one.x * other, one.y * other, one.z * other)
end

function meta.__div(one: any, other: any): any
	if type(other) ~= "number" then
		error("a vector can only be divided by a number", 2)
	end
	return make(one.x / other, one.y / other, one.z / other)
end

function meta.__unm(one: any): any
	return make(-one.x, -one.y, -one.z)
end

function meta.__eq(one: any, other: any): boolean
	return one.x == other.x and one.y == other.y and one.z == other.z
end

function meta.__tostring(one: any): string
	return `({one.x}, {one.y}, {one.z})`
end

function methods.dot(one: any, other: any): number
	return one.x * other.x + one.y * other.y + one.z * other.z
end

function methods.cross(one: any, other: any): any
	return make(one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z, one.x * other.y - one.y * other.x)
end

function methods.length(one: any): number
	return sqrt(one.x * one.x + one.y * one.y + one.z * one.z)
end

function methods.distance(one: any, other: any): number
	return (one - other):length()
end

function methods.unit(one: any): any
	local length = one:length()
	return if length == 0 then one else one / length
end

function methods.lerp(one: any, other: any, share: number): any
	return one + (other - one) * share
end

freeze(methods)
return { vec = vec, meta = freeze(meta) }
