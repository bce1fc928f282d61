--!strict
-- What every mission of The Halcyon Reach does with Kestrel wing. Its lines are in radio/reach_wing.toml.

local wing = {}

-- The wingmen who can die, in the order in which they speak up.
local WINGMEN = { "tinker", "wren", "bishop", "sprat" }

-- Whether a wingman, or any other ship, is here to speak.
function wing.is_flying(name: string): boolean
	return table.find(all_ships(), name) ~= nil
end

-- Says a line from a ship if it is flying, and gives whether it was.
function wing.say(lines: string, from: string): boolean
	return wing.is_flying(from) and say(lines, from)
end

-- Holds this thread until no more than so many of the ships are left, or so many ticks have passed.
function wing.wait_until_thinned(who: string | { string }, left: number, ticks: number?): boolean
	return wait_until(function()
		return count(who) <= left
	end, ticks)
end

-- Has Lantern say where something is, as the first player lies when she says it.
function wing.point_out(what: string)
	spawn(function()
		wait_for_radio()
		if count(what) == 0 or count("players") == 0 then
			return
		end
		local seen = seen_from("players", what)
		local way = if seen.ahead > 0 then "ahead" else "behind"
		if math.abs(seen.right) > math.max(math.abs(seen.ahead), math.abs(seen.above)) then
			way = if seen.right > 0 then "right" else "left"
		elseif math.abs(seen.above) > math.abs(seen.ahead) then
			way = if seen.above > 0 then "above" else "below"
		end
		say_if_free(`reach_wing.{way}`)
	end)
end

-- From now on, when a wingman dies, the first of the others who is left speaks of them.
function wing.mourn_losses()
	local has_ejected: { [string]: boolean } = {}
	on("ejected", function(event)
		has_ejected[event.ship] = true
	end)
	on("destroyed", function(event: DestroyedEvent)
		if not table.find(WINGMEN, event.ship) then
			return
		end
		wait(450)
		if has_ejected[event.ship] then
			return
		end
		for _, mourner in WINGMEN do
			if mourner ~= event.ship and wing.say(`reach_wing.{mourner}_on_{event.ship}`, mourner) then
				return
			end
		end
		say("reach_wing.last_wingman")
	end)
end

return wing
