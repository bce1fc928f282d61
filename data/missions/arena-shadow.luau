--!strict
-- The first killer becomes the Ghost, who is cloaked and has no shields. Whoever kills the Ghost takes their place.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

-- What killing the Ghost is worth, beside the point for the kill.
local BONUS = 5
local FADING_TICKS = 100
-- The Ghost shows faintly for this long when they fire, or when they have not been seen for the longer time.
local GLIMPSE_TICKS = 200
local LONGEST_UNSEEN = 1200
local GLIMPSE_VEIL = 0.4
-- Bots hunt a Ghost who shows within this distance, and for this long search where they were last seen.
local HUNTING_RANGE = 35000
local SEARCH_TICKS = 500
local COLOUR = "#c890ff"

local ghost: Pilot? = nil
local seen_on = 0
local seen_at = vec(0, 0, 0)
local is_showing = false

local function reveal(pilot: Pilot)
	seen_on = now()
	if not is_showing then
		is_showing = true
		set_veil(pilot.ship, GLIMPSE_VEIL, 20)
	end
end

local function become_ghost(pilot: Pilot)
	arena.power_ups.finish(pilot)
	ghost = pilot
	pilot.badge = "The Ghost"
	pilot.is_elusive = true
	is_showing = false
	seen_on, seen_at = now() - GLIMPSE_TICKS, position_of(pilot.ship)
	set_veil(pilot.ship, 1, FADING_TICKS)
	set_shields(pilot.ship, 0)
	set_fitness(pilot.ship, "shields", 0)
	play_sound("cloak", pilot.ship)
	arena.post(tr("{pilot} is the Ghost", { pilot = pilot.name }), pilot)
	signal("ghost", nil, pilot.ship)
end

local function lay_ghost(pilot: Pilot)
	ghost = nil
	pilot.badge = nil
	pilot.is_elusive = false
end

local function is_hunting(pilot: Pilot): boolean
	return ghost ~= nil and arena.are_enemies(ghost, pilot)
end

arena.on("fired", function(shot: FiredEvent)
	if ghost and shot.ship == ghost.ship then
		reveal(ghost)
	end
end)

arena.play({
	killed = function(victim, killer)
		if victim == ghost then
			lay_ghost(victim)
			if killer then
				arena.award(killer, BONUS)
			end
		end
		if not ghost and killer and killer.state == "flying" then
			become_ghost(killer)
		end
	end,

	left = function(pilot)
		if pilot == ghost then
			lay_ghost(pilot)
		end
	end,

	step = function()
		if not ghost then
			return
		end
		if now() - seen_on >= LONGEST_UNSEEN then
			reveal(ghost)
		elseif is_showing and now() - seen_on >= GLIMPSE_TICKS then
			is_showing = false
			seen_at = position_of(ghost.ship)
			set_veil(ghost.ship, 1, FADING_TICKS)
		end
	end,

	may_collect = function(pilot)
		return pilot ~= ghost
	end,

	errand = function(pilot)
		if not ghost or not is_hunting(pilot) or distance(pilot.ship, ghost.ship) > HUNTING_RANGE then
			return nil
		elseif is_showing then
			return { hunt = ghost }
		elseif now() - seen_on < SEARCH_TICKS and not arena.attacker_of(pilot) then
			return { head_for = seen_at }
		end
		return nil
	end,

	status = function(pilot)
		if not ghost then
			return "The next to make a kill becomes the Ghost"
		elseif pilot == ghost and is_showing then
			return "You are the Ghost, and they can see you!", "enemy"
		elseif pilot == ghost then
			return "You are the Ghost. You have no shields, and firing shows you", COLOUR
		elseif not is_hunting(pilot) then
			return tr("Guard {pilot}, who is the Ghost", { pilot = ghost.name }), "friend"
		end
		return tr("{pilot} is the Ghost, and is worth 6", { pilot = ghost.name }), COLOUR
	end,

	marks = function(pilot)
		if not ghost or pilot == ghost then
			return {}
		elseif is_showing or not is_hunting(pilot) then
			return { { at = ghost.ship, label = "The Ghost", colour = COLOUR, leads = true } }
		end
		return { { at = seen_at, label = "Last seen", colour = COLOUR } }
	end,
})
