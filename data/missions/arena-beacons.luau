--!strict
-- Whoever takes all six beacons through the gate sets off a blast, and gets its kills.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

local GATE_REACH = 2500
-- The blast lasts this long, and its size is this share of the wall's radius.
local BLAST_TICKS = 1000
local BLAST_SIZE = 0.22
-- Once this share of its time is over, it spreads evenly to this many times its size.
local BLAST_DELAY = 0.3
local BLAST_SPREAD = 5
-- Dropped beacons lie this many of the ship's radii from it, along each axis in turn.
local DROP_RADII = 0.8
local AXES = { vec(1, 0, 0), vec(-1, 0, 0), vec(0, 1, 0), vec(0, -1, 0), vec(0, 0, 1), vec(0, 0, -1) }
-- One that is left lying this long, or this near to the wall, goes back to its marker.
local NEGLECT_TICKS = 3000
local WALL_MARGIN = 500
-- A bot lines up with the gate from this far along its axis, unless it is within this distance of the axis.
local APPROACH = 16000
local LINED_UP = 8000
local GLOW = vec(1, 0.6, 0.1)
local COLOUR = "#ffb030"

local markers = members("beacon_markers")
local beacons: { arena.Item } = {}
-- The beacons that each pilot carries, by their ship.
local loads: { [string]: { arena.Item } } = {}
local is_blasting = false

local function load_of(pilot: Pilot): { arena.Item }
	local load = loads[pilot.ship] or {}
	loads[pilot.ship] = load
	return load
end

local function has_all(pilot: Pilot): boolean
	return #load_of(pilot) == #beacons
end

local function is_carrier(pilot: Pilot): boolean
	return #load_of(pilot) > 0
end

local function is_empty_handed(pilot: Pilot): boolean
	return not is_carrier(pilot)
end

local function show_load(pilot: Pilot)
	local load = #load_of(pilot)
	pilot.badge = if load > 0 then tr_plural("{count} beacon", "{count} beacons", { count = load }) else nil
	set_glow(pilot.ship, if load > 0 then GLOW else nil)
end

local function collect(pilot: Pilot, beacon: arena.Item)
	arena.take_in(beacon)
	table.insert(load_of(pilot), beacon)
	show_load(pilot)
	play_sound("scan_done", nil, pilot.ship)
	signal("beacon_taken", #load_of(pilot), pilot.ship)
	if has_all(pilot) then
		arena.post(tr("{pilot} has all six beacons", { pilot = pilot.name }), pilot)
		play_sound("siege_alarm")
	end
end

local function drop(pilot: Pilot)
	for index, beacon in load_of(pilot) do
		arena.put_out(beacon, position_of(pilot.ship) + AXES[index] * DROP_RADII * radius_of(pilot.ship))
	end
	table.clear(load_of(pilot))
	show_load(pilot)
end

local function blast(owner: Pilot)
	is_blasting = true
	for index, beacon in beacons do
		arena.put_out(beacon, position_of(markers[index]))
	end
	table.clear(load_of(owner))
	show_load(owner)
	arena.post(tr("{pilot} has lit the gate", { pilot = owner.name }), owner)
	signal("blast", nil, owner.ship)
	fire(owner.ship, "arena_blast")
	set_glow("gate", GLOW, 13000)

	local reach = BLAST_SPREAD * BLAST_SIZE * assert(wall()).radius
	local spreading_ticks = (1 - BLAST_DELAY) * BLAST_TICKS
	-- It only takes those who were there when it was lit.
	local doomed = arena.where(function(pilot)
		return pilot ~= owner and pilot.state ~= "lost"
	end)
	local began = now()
	wait(BLAST_DELAY * BLAST_TICKS)
	for age = 0, spreading_ticks, arena.STEP do
		for _, pilot in doomed do
			local is_same_ship = pilot.state == "flying" and pilot.since <= began + BLAST_DELAY * BLAST_TICKS
			if is_same_ship and distance(pilot.ship, "gate") <= reach * age / spreading_ticks then
				arena.strike(pilot, arena.FATAL, owner, "{killer}'s blast took {victim}")
			end
		end
		wait(arena.STEP)
	end
	set_glow("gate")
	is_blasting = false
end

local function fetch_back_strays()
	local bounds = assert(wall())
	for index, beacon in beacons do
		local home = position_of(markers[index])
		local is_stray = beacon.at:distance(bounds.centre) > bounds.radius - WALL_MARGIN
		if beacon.is_out and beacon.at ~= home and (is_stray or now() - beacon.since > NEGLECT_TICKS) then
			arena.put_out(beacon, home)
		end
	end
end

local function way_to_gate(pilot: Pilot): string | Vec
	local seen = seen_from("gate", pilot.ship)
	if vec(seen.right, seen.above, 0):length() < LINED_UP then
		return "gate"
	end
	return point_from("gate", if seen.ahead > 0 then APPROACH else -APPROACH)
end

arena.play({
	start = function()
		for index, marker in markers do
			beacons[index] = arena.make_item({
				name = `beacon{index}`,
				type = "arena_beacon",
				title = "Beacon",
				colour = GLOW,
				at = position_of(marker),
				touch = collect,
			})
		end
	end,

	step = function()
		local carrier = arena.where(has_all)[1]
		if carrier and distance(carrier.ship, "gate") <= GATE_REACH then
			spawn(function()
				blast(carrier)
			end)
		end
		if now() % 100 == 0 then
			fetch_back_strays()
		end
	end,

	killed = drop,
	left = drop,

	errand = function(pilot)
		if has_all(pilot) then
			return { head_for = way_to_gate(pilot) }
		end
		local beacon, to_beacon = arena.nearest_item(pilot, beacons)
		local carrier, to_carrier = arena.prey_for(pilot, is_carrier)
		-- Of those who carry nothing, only the nearest goes. Otherwise nobody would live to reach the gate.
		local function is_own_business(what: string): boolean
			return is_carrier(pilot) or arena.nearer_than(pilot, what) == 0
		end
		if beacon and to_beacon < 2 * to_carrier and is_own_business(beacon.name) then
			return { head_for = beacon.name }
		elseif carrier and is_own_business(carrier.ship) then
			return { hunt = carrier }
		end
		return { hunt = arena.prey_for(pilot, is_empty_handed) or carrier }
	end,

	status = function(pilot)
		if has_all(pilot) then
			return "You have all six. Fly through the middle of the gate!", "friend"
		end
		local leader = arena.where(has_all)[1]
		if leader then
			return tr("{pilot} has all six. Stop them!", { pilot = leader.name }), "enemy"
		elseif is_blasting then
			return "The gate is lit!", "enemy"
		end
		return tr("You have {count} of the six beacons", { count = #load_of(pilot) }), COLOUR
	end,

	marks = function(pilot)
		if has_all(pilot) then
			return { { at = "gate", label = "Gate", colour = "friend", leads = true } }
		end
		local marks: { arena.Mark } = {}
		local nearest = arena.nearest_item(pilot, beacons)
		if nearest then
			table.insert(marks, { at = nearest.name, label = "Beacon", colour = COLOUR, leads = true })
		end
		for _, other in arena.where(is_carrier) do
			if other ~= pilot then
				local label = other.badge or ""
				table.insert(marks, { at = other.ship, label = label, colour = COLOUR, leads = not nearest })
			end
		end
		return marks
	end,
})
