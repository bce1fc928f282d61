--!strict
-- Gives pilots their ships, at the start and after each loss.

local pilots = require("./pilots")

type Pilot = pilots.Pilot
type Power = { engines: number, guns: number, shields: number }

-- The group of points that ships appear at.
local MARKERS = "spawns"
-- A ship that has blown apart keeps its name for this long.
local EXPLOSION_TICKS = 50
-- For this long a new ship can be targeted, but cannot be hurt, collide, steer or collect.
local ARRIVAL_TICKS = 300
-- A marker is taken while a ship is within this many times the sum of the two ships' radii.
local CROWDING = 1.2
-- Of the markers that are free, those with no enemy this near come first.
local BREATHING_ROOM = 20000
local FUEL = 0.5
local THROTTLE = 0.7
-- Guns hit harder than in a mission, as a life is cheap here.
local FIREPOWER = 1.6
local SKILLS: { [string]: number } = { novice = 0, regular = 2, ace = 2 }

local spawning = {}

-- By each pilot's ship, what its last one had.
local powers: { [string]: Power } = {}
local radii: { [string]: number } = {}
local exploded_on: { [string]: number } = {}

local function choose_marker(pilot: Pilot): string?
	local free, quiet = {}, {}
	for _, marker in members(MARKERS) do
		local is_free, is_quiet = true, true
		for _, other in pilots.where(pilots.has_ship) do
			local gap = distance(marker, other.ship)
			local radius = radii[other.ship]
			is_free = is_free and gap > CROWDING * (radius + (radii[pilot.ship] or radius))
			is_quiet = is_quiet and (gap > BREATHING_ROOM or not pilots.are_enemies(pilot, other))
		end
		if is_free then
			table.insert(free, marker)
		end
		if is_free and is_quiet then
			table.insert(quiet, marker)
		end
	end
	local choices = if #quiet > 0 then quiet else free
	return if #choices > 0 then choices[math.random(#choices)] else nil
end

-- A player gets the type that they ask for if it is offered. A bot takes the next with each life.
local function type_for(pilot: Pilot, offered: { string }): string
	if pilot.seat then
		return offered[table.find(offered, seat_type(pilot.seat)) or 1]
	end
	return offered[(pilot.order_of_entry + pilot.deaths) % #offered + 1]
end

local function hold(ship: string, is_held: boolean)
	set_invulnerable(ship, is_held)
	set_intangible(ship, is_held)
	set_fitness(ship, "engines", if is_held then 0 else 1)
	set_fitness(ship, "steering", if is_held then 0 else 1)
	set_fuel(ship, FUEL)
end

local function make_ship(pilot: Pilot, marker: string)
	local terms = arena_terms()
	local ship = pilot.ship
	local bounds = wall()
	local way = facing(marker, if bounds then bounds.centre else vec(0, 0, 0))
	spawn_ship({
		name = ship,
		type = type_for(pilot, terms.ships),
		title = pilot.name,
		side = pilot.side,
		position = position_of(marker),
		heading = way.heading,
		pitch = way.pitch,
		throttle = THROTTLE,
		racks = {},
		speaker = "",
		pilot = "duellist",
		skill = SKILLS[terms.skill],
		ace = terms.skill == "ace",
	})
	radii[ship] = radius_of(ship)
	set_countermeasures(ship, 0)
	set_fitness(ship, "shots", FIREPOWER)
	fit_device(ship, "cloak", false)
	fit_device(ship, "spectral", false)
	local power = powers[ship]
	if power then
		set_power(ship, power.engines, power.guns, power.shields)
	end

	hold(ship, true)
	set_veil(ship, 1)
	set_veil(ship, 0, ARRIVAL_TICKS)
	play_sound("cloak", ship)
	if pilot.seat then
		seat_player(pilot.seat, ship)
		swing_camera(ship, ARRIVAL_TICKS)
	end
end

-- Moves a pilot on toward flying, and says whether they have just begun to.
function spawning.advance(pilot: Pilot): boolean
	local exploded = exploded_on[pilot.ship]
	if pilot.state == "lost" and exploded and now() - exploded >= EXPLOSION_TICKS then
		exploded_on[pilot.ship] = nil
		pilots.set_state(pilot, "waiting")
	end
	if pilot.state == "waiting" then
		local marker = choose_marker(pilot)
		if marker then
			make_ship(pilot, marker)
			pilots.set_state(pilot, "arriving")
		end
	elseif pilot.state == "arriving" and now() - pilot.since >= ARRIVAL_TICKS then
		hold(pilot.ship, false)
		if not pilot.seat then
			order(pilot.ship, "fight")
		end
		pilots.set_state(pilot, "flying")
		return true
	end
	return false
end

function spawning.note_explosion(explosion: ExplodedEvent)
	if pilots.of(explosion.ship) then
		exploded_on[explosion.ship] = now()
	end
end

-- Notes how a player has shared out their power, for their next ship.
function spawning.note_power(pilot: Pilot)
	if pilot.seat and count(pilot.ship) > 0 then
		powers[pilot.ship] = power_of(pilot.ship)
	end
end

return spawning
