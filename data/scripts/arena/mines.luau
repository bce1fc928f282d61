--!strict
-- The mines that pilots lay. The arena has twenty, and uses them again in turn.

local items = require("./items")
local kills = require("./kills")
local pilots = require("./pilots")

type Pilot = pilots.Pilot

local MOST = 20
-- A mine is left this many of its layer's radii astern.
local RADII_ASTERN = 1.5
local REACH = 3500
local DAMAGE = 500
local COLOUR = vec(1, 0.1, 0.05)

local mines = {}

local laid: { items.Item } = {}
local layers: { [string]: Pilot } = {}
local next_number = 1

local function set_off(victim: Pilot, mine: items.Item)
	local layer = layers[mine.name]
	if pilots.are_enemies(layer, victim) then
		fire(mine.name, "arena_mine_burst")
		items.take_in(mine)
		kills.strike(victim, DAMAGE, layer, "{victim} hit a mine of {killer}'s")
	end
end

function mines.lay(pilot: Pilot)
	local at = point_from(pilot.ship, -RADII_ASTERN * radius_of(pilot.ship))
	local number = next_number
	next_number = number % MOST + 1
	if laid[number] then
		items.put_out(laid[number], at)
	else
		laid[number] = items.make({
			name = `mine{number}`,
			type = "arena_mine",
			colour = COLOUR,
			at = at,
			reach = REACH,
			touch = set_off,
		})
	end
	layers[laid[number].name] = pilot
end

return mines
