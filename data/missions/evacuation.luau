--!strict
-- Pods cross to the carrier, then the liner blows up behind its boats. The Anvil comes if it outlived the convoy.

-- Waits until no more than so many of the ships are left, or the time is up.
local function thin(who: string | { string }, left: number, ticks: number)
	local limit = now() + ticks
	while count(who) > left and now() < limit do
		wait(50)
	end
end

-- Sends a group off, and takes each aboard as it nears the carrier.
local function abandon(stem: string, total: number)
	for number = 1, total do
		local name = `{stem}{number}`
		start_launch(name)
		spawn(function()
			wait(1000)
			set_invulnerable(name, false)
			while count(name) > 0 and count("meridian") > 0 and distance(name, "meridian") > 32000 do
				wait(50)
			end
			if count(name) > 0 then
				remove(name)
				say_if_free("evacuation.aboard")
			end
		end)
		wait(120)
	end
end

set_invulnerable("survivors", true)
set_disabled("survivors", true)
wait(1400)
say("evacuation.mayday")
say("evacuation.angry", "wren")
thin("first", 1, 9000)
set_disabled("pods", false)
say("evacuation.pods")
abandon("pod", 8)
wait(1500)
create("cover")
wait(500)
create("hunter")
say("evacuation.hunters")
thin({ "hunter", "cover" }, 0, 9000)
thin("pods", 0, 5000)

checkpoint()
say("evacuation.turn")
wait(600)
set_disabled("boats", false)
abandon("boat", 6)
wait(2200)
say("evacuation.farewell")
wait(600)
destroy("alcyone")
wait(400)
say("evacuation.quiet", "tinker")
create("second")
say("evacuation.boats")
if not is_lost("anvil") then
	wait(1500)
	create("anvil")
	say("evacuation.anvil")
	wait(700)
	create("rack")
	setup_launch("rack", "anvil", 0)
	start_launch("rack")
	wait(2500)
	order("anvil", "jump_out")
end
thin({ "second", "rack" }, 1, 9000)
wait(math.max(0, 26000 - now()))
create("last")
say("evacuation.last")
thin({ "first", "hunter", "cover", "second", "rack", "last" }, 0, 15000)
thin("survivors", 0, 12000)
complete_objective("raiders")
complete_objective("rescue")
say("evacuation.done")
complete_objective("won")
