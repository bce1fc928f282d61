--!strict
-- Decides what each pilot would do if the computer flew them. A player who is at the controls takes no notice.

local items = require("./items")
local pilots = require("./pilots")
local power_ups = require("./power_ups")

type Pilot = pilots.Pilot

-- Whom to fight, or else the ship, point or place to fly through.
export type Errand = { hunt: Pilot?, head_for: (string | Vec)? }

-- In choosing whom to fight, a bot's last choice, and whoever has lately hit it, seem this much of their distance away.
local LOYALTY = 0.5
local GRUDGE = 0.3
local GRUDGE_TICKS = 300
-- Each other pilot who is after someone makes them seem this much further away.
local CROWDING = 9000
-- A bot goes for a pickup within this distance, unless an enemy is nearer.
local PICKUP_RANGE = 24000
-- A bot that flees makes for a place this far off, which is no further out than this share of the wall's radius.
local FLIGHT = 30000
local FLIGHT_BOUNDS = 0.75

local bots = {}

-- By each pilot's ship.
local preys: { [string]: Pilot? } = {}
local attacks: { [string]: { by: Pilot, tick: number } } = {}

function bots.note_hit(victim: Pilot, by: Pilot)
	attacks[victim.ship] = { by = by, tick = now() }
end

-- The enemy who has hit a pilot in the last few seconds, if one has.
function bots.attacker_of(pilot: Pilot): Pilot?
	local attack = attacks[pilot.ship]
	local is_fresh = attack and now() - attack.tick < GRUDGE_TICKS and attack.by.state == "flying"
	return if is_fresh and pilots.are_enemies(pilot, attack.by) then attack.by else nil
end

local function seeming_distance(pilot: Pilot, other: Pilot): number
	local gap = distance(pilot.ship, other.ship)
	for _, rival in pilots.all do
		if rival ~= pilot and preys[rival.ship] == other then
			gap += CROWDING
		end
	end
	if other == bots.attacker_of(pilot) then
		return gap * GRUDGE
	end
	return if other == preys[pilot.ship] then gap * LOYALTY else gap
end

-- The best enemy for a pilot to go after, of those who pass a test if there is one, with their distance.
function bots.prey_for(pilot: Pilot, test: ((other: Pilot) -> boolean)?): (Pilot?, number)
	local best: Pilot?, least = nil, math.huge
	for _, other in pilots.all do
		local is_game = other.state == "flying" and not other.is_elusive and pilots.are_enemies(pilot, other)
		if is_game and (not test or test(other)) then
			local gap = seeming_distance(pilot, other)
			if gap < least then
				best, least = other, gap
			end
		end
	end
	return best, if best then distance(pilot.ship, best.ship) else math.huge
end

-- How many other flying pilots are nearer to a ship or point than this one is.
function bots.nearer_than(pilot: Pilot, what: string): number
	local own = distance(pilot.ship, what)
	return #pilots.where(function(other)
		return other.state == "flying" and other.ship ~= what and distance(other.ship, what) < own
	end)
end

-- A place to flee to from a danger. At the wall, it lies along the wall.
function bots.away_from(pilot: Pilot, danger: string): Vec
	local here = position_of(pilot.ship)
	local away = (here - position_of(danger)):unit() + forward_of(pilot.ship) * 0.5
	local refuge = here + away:unit() * FLIGHT
	local bounds = wall()
	if not bounds then
		return refuge
	end
	local outward = refuge - bounds.centre
	return bounds.centre + outward:unit() * math.min(outward:length(), FLIGHT_BOUNDS * bounds.radius)
end

local function usual_errand(pilot: Pilot, may_collect: boolean): Errand
	local prey, to_prey = bots.prey_for(pilot)
	if may_collect and not power_ups.is_holding(pilot) and not bots.attacker_of(pilot) then
		local pickup, to_pickup = items.nearest(pilot, power_ups.pickups)
		if pickup and to_pickup < to_prey and (to_pickup < PICKUP_RANGE or not prey) then
			return { head_for = pickup.name }
		end
	end
	return { hunt = prey }
end

-- Gives a pilot the errand that the rules have for them, or else the usual one.
function bots.direct(pilot: Pilot, given: Errand?, may_collect: boolean)
	local errand = given or usual_errand(pilot, may_collect)
	preys[pilot.ship] = errand.hunt
	if errand.head_for then
		head_for(pilot.ship, errand.head_for)
	else
		hunt(pilot.ship, errand.hunt and errand.hunt.ship)
	end
end

function bots.forget(pilot: Pilot)
	preys[pilot.ship] = nil
	attacks[pilot.ship] = nil
end

return bots
