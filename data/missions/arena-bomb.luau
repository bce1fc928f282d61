--!strict
-- The first to die comes back with the bomb, and a gun's hit passes it on. Each pilot has a fuse of their own.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

local FUSE_TICKS = 4400
-- What the last to pass it gets when it goes off, with the point for the kill.
local POINTS = 3
-- In the last of a fuse, an alarm sounds each second.
local ALARM_TICKS = 1000
-- A bot with less than this left of its fuse keeps this far from the bomb.
local NERVOUS_TICKS = 1500
local BERTH = 16000
local GLOW = vec(1, 0.25, 0.05)
local COLOUR = "#ff7030"

local holder: Pilot? = nil
local passer: Pilot? = nil
-- Whom the bomb has just blown up. That death starts no new one.
local victim: Pilot? = nil
-- By each pilot's ship, the ticks that are left.
local fuses: { [string]: number } = {}

local function fuse_of(pilot: Pilot): number
	return fuses[pilot.ship] or FUSE_TICKS
end

local function seconds_of(pilot: Pilot): number
	return fuse_of(pilot) // 100 + 1
end

local function hand_to(pilot: Pilot?, by: Pilot?)
	if holder then
		holder.badge = nil
		set_glow(holder.ship)
	end
	holder, passer = pilot, by
	if pilot then
		pilot.badge = "Has the bomb"
		set_glow(pilot.ship, GLOW)
		play_sound("enemy_lock", nil, pilot.ship)
		signal("bomb_passed", pilot.ship)
	end
end

local function go_off(pilot: Pilot)
	local scorer = if passer and arena.are_enemies(passer, pilot) then passer else nil
	if scorer then
		arena.award(scorer, POINTS - 1)
	end
	arena.power_ups.finish(pilot)
	local line = if scorer then "{killer}'s bomb blew {victim} up" else "The bomb blew {victim} up"
	arena.strike(pilot, arena.FATAL, scorer, line)
	fire(pilot.ship, "arena_mine_burst")
	signal("bomb_went_off", nil, pilot.ship)
	fuses[pilot.ship] = FUSE_TICKS
	victim = pilot
	hand_to(nil)
end

arena.on("hit", function(hit: HitEvent)
	local struck = arena.pilot_of(hit.ship)
	if holder and hit.by == holder.ship and hit.cause == "shot" and struck and arena.are_enemies(holder, struck) then
		hand_to(struck, holder)
	end
end)

arena.play({
	start = function()
		set_targetable({ "west_tank", "east_tank" }, false)
	end,

	killed = function(pilot, killer)
		if pilot == victim then
			victim = nil
		elseif not holder then
			hand_to(pilot, killer)
			arena.post(tr("{pilot} comes back with the bomb", { pilot = pilot.name }), nil, pilot)
		end
	end,

	arrived = function(pilot)
		if pilot == holder then
			set_glow(pilot.ship, GLOW)
		end
	end,

	left = function(pilot)
		if pilot == holder then
			hand_to(nil)
		elseif pilot == passer then
			passer = nil
		end
	end,

	step = function()
		if not holder or holder.state ~= "flying" or holder.since == now() then
			return
		end
		local left = fuse_of(holder) - arena.STEP
		fuses[holder.ship] = left
		if left <= 0 then
			go_off(holder)
		elseif left <= ALARM_TICKS and left % 100 == 0 then
			play_sound("siege_alarm", nil, holder.ship)
		end
	end,

	errand = function(pilot)
		if pilot == holder then
			return { hunt = (arena.prey_for(pilot)) }
		end
		local is_near = holder and arena.are_enemies(holder, pilot) and distance(pilot.ship, holder.ship) < BERTH
		if holder and is_near and fuse_of(pilot) < NERVOUS_TICKS then
			return { head_for = arena.away_from(pilot, holder.ship) }
		end
		return nil
	end,

	status = function(pilot)
		local fields = { seconds = seconds_of(pilot), pilot = if holder then holder.name else "" }
		if pilot == holder then
			return tr("You have the bomb! Shoot someone within {seconds} s", fields), "enemy"
		elseif holder then
			return tr("{pilot} has the bomb. Your fuse has {seconds} s left", fields), COLOUR
		end
		return "The next to die gets the bomb"
	end,

	marks = function(pilot)
		if not holder or holder == pilot or holder.state ~= "flying" then
			return {}
		end
		local label = tr("Bomb: {seconds} s", { seconds = seconds_of(holder) })
		return { { at = holder.ship, label = label, colour = COLOUR, leads = true } }
	end,
})
