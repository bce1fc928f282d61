--!strict
-- The first to die is a vampire, and so is anyone whom a vampire kills. The last human scores, and all are human again.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

local LAST_HUMANS_POINTS = 5
-- The vampires are all on this side, so that each sees the others as friends.
local SIDE = "hostile"
-- A human bot deals with the vampires within this distance. It flees if there are several, or it has less armour than this.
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

local function vampires_near(pilot: Pilot): { Pilot }
	return arena.where(function(other)
		return is_vampire(other) and other.state == "flying" and distance(pilot.ship, other.ship) < DANGER_RANGE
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
			signal("bitten", nil, victim.ship)
		end
	end,

	arrived = function(pilot)
		if is_vampire(pilot) then
			set_glow(pilot.ship, GLOW)
		end
	end,

	may_collect = is_human,

	errand = function(pilot)
		local near = if is_human(pilot) then vampires_near(pilot) else {} :: { Pilot }
		if #near == 0 then
			return nil
		end
		local vampire = arena.prey_for(pilot, is_vampire) or near[1]
		if not pilot.is_elusive and (#near > 1 or health(pilot.ship) < WEAK) then
			return { head_for = arena.away_from(pilot, vampire.ship) }
		end
		return { hunt = vampire }
	end,

	status = function(pilot)
		local humans = #arena.where(is_human)
		if humans == #arena.pilots then
			return "The next to die becomes a vampire"
		elseif is_vampire(pilot) then
			local one, many = "You are a vampire. {count} human is left", "You are a vampire. {count} humans are left"
			return tr_plural(one, many, { count = humans }), COLOUR
		elseif humans == 1 then
			return "You are the last human, and will get 5 for it", "friend"
		end
		return tr("You are one of {count} humans. Be the last", { count = humans }), "friend"
	end,

	marks = function(pilot)
		local marks: { arena.Mark } = {}
		for _, vampire in if is_human(pilot) then vampires_near(pilot) else {} :: { Pilot } do
			table.insert(marks, { at = vampire.ship, label = "Vampire", colour = COLOUR, leads = #marks == 0 })
		end
		return marks
	end,
})
