--!strict
-- The pickups, and the ten things that one can turn out to be.

local items = require("./items")
local mines = require("./mines")
local pilots = require("./pilots")
local shown = require("./shown")

type Pilot = pilots.Pilot

export type Effect = {
	name: string,
	title: string,
	weight: number,
	ticks: number?, -- With none, it lasts until its `munition` is fired.
	munition: string?,
	is_bad: boolean?,
	is_elusive: boolean?, -- Bots do not go after a pilot who has it.
	begin: ((ship: string) -> ())?,
	finish: ((ship: string) -> ())?,
	fired: ((pilot: Pilot) -> ())?,
}

type Held = { effect: Effect, ends_on: number?, pickup: items.Item? }

-- The group of points that have pickups.
local MARKERS = "pickups"
local COLOUR = vec(0.3, 1, 0.45)
-- How long an effect that is over at once is shown for.
local SHOWN_TICKS = 200
local CLOAKING_TICKS = 100
local FIGHTERS_SYSTEMS = { "engines", "lasers", "launchers", "shields", "sector_scanner", "computer" }

local EFFECTS: { Effect } = {
	{
		name = "fuel",
		title = "Afterburner fuel",
		weight = 250,
		ticks = SHOWN_TICKS,
		begin = function(ship)
			set_fuel(ship, math.min(fuel_of(ship) + 0.25, 1))
		end,
	},
	{ name = "missile", title = "Missile: [launch_missile] fires it", weight = 150, munition = "arena_missile" },
	{
		name = "invulnerable",
		title = "Invulnerable",
		weight = 100,
		ticks = 1500,
		is_elusive = true,
		begin = function(ship)
			set_invulnerable(ship, true)
		end,
		finish = function(ship)
			set_invulnerable(ship, false)
		end,
	},
	{
		name = "cloak",
		title = "Cloaked, and free to fire",
		weight = 100,
		ticks = 1500,
		is_elusive = true,
		begin = function(ship)
			set_veil(ship, 1, CLOAKING_TICKS)
		end,
		finish = function(ship)
			set_veil(ship, 0, CLOAKING_TICKS)
		end,
	},
	{
		name = "mine",
		title = "Mine: [launch_missile] drops it",
		weight = 100,
		munition = "arena_mine",
		fired = mines.lay,
	},
	{
		name = "countermeasures",
		title = "Three decoys",
		weight = 100,
		ticks = SHOWN_TICKS,
		begin = function(ship)
			set_countermeasures(ship, countermeasures_of(ship) + 3)
		end,
	},
	{
		name = "repair",
		title = "Full shields and armour",
		weight = 30,
		ticks = SHOWN_TICKS,
		begin = function(ship)
			set_health(ship, 1)
			set_shields(ship, 1)
			for _, system in FIGHTERS_SYSTEMS do
				set_system(ship, system, 1)
			end
		end,
	},
	{
		name = "half_throttle",
		title = "Half throttle",
		weight = 20,
		ticks = 2500,
		is_bad = true,
		begin = function(ship)
			set_fitness(ship, "engines", 0.5)
		end,
		finish = function(ship)
			set_fitness(ship, "engines", 1)
		end,
	},
	{
		name = "no_shields",
		title = "No shields",
		weight = 20,
		ticks = 1500,
		is_bad = true,
		begin = function(ship)
			set_shields(ship, 0)
			set_fitness(ship, "shields", 0)
		end,
		finish = function(ship)
			set_fitness(ship, "shields", 1)
		end,
	},
	{
		name = "reversed",
		title = "Reversed controls",
		weight = 20,
		ticks = 1000,
		is_bad = true,
		begin = function(ship)
			set_fitness(ship, "steering", -1)
		end,
		finish = function(ship)
			set_fitness(ship, "steering", 1)
		end,
	},
}

local power_ups = {
	-- An arena may add to these, or change them, before it plays.
	effects = EFFECTS,
	pickups = {} :: { items.Item },
}

-- By each pilot's ship.
local held: { [string]: Held } = {}

-- One of the effects, by chance and their weights.
function power_ups.draw(): Effect
	local total = 0
	for _, effect in power_ups.effects do
		total += effect.weight
	end
	local ticket = math.random() * total
	for _, effect in power_ups.effects do
		ticket -= effect.weight
		if ticket < 0 then
			return effect
		end
	end
	return power_ups.effects[1]
end

function power_ups.is_holding(pilot: Pilot): boolean
	return held[pilot.ship] ~= nil
end

-- Ends a pilot's effect, if they have one, and puts its pickup back.
function power_ups.finish(pilot: Pilot)
	local holding = held[pilot.ship]
	if not holding then
		return
	end
	held[pilot.ship] = nil
	local effect = holding.effect
	if effect.munition then
		set_rack(pilot.ship)
	end
	if effect.is_elusive then
		pilot.is_elusive = false
	end
	if effect.finish then
		effect.finish(pilot.ship)
	end
	if holding.pickup then
		items.put_out(holding.pickup)
	end
	signal("power_up_ended", effect.name, pilot.ship)
end

function power_ups.give(pilot: Pilot, effect: Effect, pickup: items.Item?)
	power_ups.finish(pilot)
	held[pilot.ship] = { effect = effect, ends_on = effect.ticks and now() + effect.ticks, pickup = pickup }
	if effect.munition then
		set_rack(pilot.ship, effect.munition, 1)
	end
	if effect.is_elusive then
		pilot.is_elusive = true
	end
	if effect.begin then
		effect.begin(pilot.ship)
	end
	play_sound(if effect.is_bad then "refusal" else "repair", nil, pilot.ship)
	signal("power_up", effect.name, pilot.ship)
end

function power_ups.shown_for(pilot: Pilot): shown.PowerUp?
	local holding = held[pilot.ship]
	if not holding then
		return nil
	end
	local effect = holding.effect
	return { title = effect.title, is_bad = effect.is_bad == true, ticks = effect.ticks, ends_on = holding.ends_on }
end

-- Puts a pickup at each point of the group `pickups`, if the mission has one.
function power_ups.begin(may_collect: (pilot: Pilot) -> boolean)
	local function collect(pilot: Pilot, pickup: items.Item)
		if not power_ups.is_holding(pilot) and may_collect(pilot) then
			items.take_in(pickup)
			power_ups.give(pilot, power_ups.draw(), pickup)
		end
	end
	local markers: { string } = {}
	pcall(function()
		markers = members(MARKERS)
	end)
	for number, marker in markers do
		power_ups.pickups[number] = items.make({
			name = `power_up{number}`,
			type = "arena_pickup",
			title = "Power-up",
			colour = COLOUR,
			at = position_of(marker),
			touch = collect,
		})
	end

	on("fired", function(shot: FiredEvent)
		local pilot, holding = pilots.of(shot.ship), held[shot.ship]
		if pilot and holding and holding.effect.munition == shot.munition then
			local fired = holding.effect.fired
			if fired then
				fired(pilot)
			end
			power_ups.finish(pilot)
		end
	end)
end

function power_ups.step()
	for _, pilot in pilots.all do
		local holding = held[pilot.ship]
		if holding and holding.ends_on and now() >= holding.ends_on then
			power_ups.finish(pilot)
		end
	end
end

return power_ups
