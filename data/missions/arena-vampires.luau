--!strict
-- The first to die is a vampire, and so is anyone whom a vampire kills. The last human scores, and all are human again.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

local LAST_HUMANS_POINTS = 5
-- The vampires are all on this side, so that each sees the others as friends.
local SIDE = "hostile"
-- A human bot flees a vampire within this distance if there are several, or if it has less armour than this.
local DANGER_RANGE = 20000
local WEAK = 0.6
local GLOW = vec(1, 0.05, 0.15)
local COLOUR = "#ff5070"

local function is_vampire(pilot: Pilot): boolean
	return pilot.side == SIDE
end

local function is_human(pilot: Pilot): boolean
	return not is_vampire(pilot)
end

local function cure_all()
	for _, pilot in arena.where(is_vampire) do
		pilot.side = pilot.own_side
		pilot.badge = nil
		set_side(pilot.ship, pilot.side :: any)
		set_glow(pilot.ship)
	end
	arena.post("Everyone is human again")
	play_sound("objective")
	signal("cured")
end

-- The vampires who are a danger to a pilot.
local function vampires_after(pilot: Pilot): { Pilot }
	return arena.where(function(other)
		local is_hunter = is_human(pilot) and is_vampire(other) and other.state == "flying"
		return is_hunter and distance(pilot.ship, other.ship) < DANGER_RANGE
	end)
end

arena.play({
	killed = function(victim, killer)
		if is_vampire(victim) or #arena.pilots < 2 then
			return
		end
		local humans = #arena.where(is_human)
		if humans == 1 then
			arena.award(victim, LAST_HUMANS_POINTS)
			arena.post(tr("{pilot} was the last human, and gets 5", { pilot = victim.name }), victim)
			cure_all()
		elseif humans == #arena.pilots or (killer and is_vampire(killer)) then
			victim.side = SIDE
			victim.badge = "Vampire"
			arena.post(tr("{pilot} is a vampire", { pilot = victim.name }), nil, victim)
			signal("bitten", victim.ship)
		end
	end,

	arrived = function(pilot)
		if is_vampire(pilot) then
			set_glow(pilot.ship, GLOW)
		end
	end,

	may_collect = is_human,

	errand = function(pilot)
		local near = vampires_after(pilot)
		local is_outmatched = #near > 1 or (#near == 1 and health(pilot.ship) < WEAK)
		if is_outmatched and not pilot.is_elusive then
			local vampire = arena.prey_for(pilot, is_vampire) or near[1]
			return { head_for = arena.away_from(pilot, vampire.ship) }
		end
		return nil
	end,

	status = function(pilot)
		local humans = #arena.where(is_human)
		if humans == #arena.pilots then
			return "The next to die becomes a vampire"
		elseif is_vampire(pilot) then
			return tr("You are a vampire. Humans left: {count}", { count = humans }), COLOUR
		elseif humans == 1 then
			return "You are the last human, and will get 5 for it", "friend"
		end
		return tr("You are one of {count} humans. Be the last", { count = humans }), "friend"
	end,

	marks = function(pilot)
		local marks: { arena.Mark } = {}
		for index, vampire in vampires_after(pilot) do
			marks[index] = { at = vampire.ship, label = "Vampire", colour = COLOUR, leads = index == 1 }
		end
		return marks
	end,
})
