--!strict
-- Four sectors. Each fight is set going as the Meridian arrives, and a commander may take them in any order.

local function until_true(test: () -> boolean)
	while not test() do
		wait(25)
	end
end

local function arrive(sector: string)
	lead_to(sector)
	until_true(function()
		return distance("meridian", sector) < 600000
	end)
	lead_to()
	wait_for_jump_or_launch("meridian")
end

local function fetch(crate: string, upgrade: string)
	open_objective(crate)
	until_true(function()
		return has_upgrade("meridian", upgrade)
	end)
	complete_objective(crate)
end

wait(200)
say("command.start")
create({ "jackal", "hyena" })
hold_fire({ "jackal", "hyena" }, true)
open_objective("siege")
show_message("[console] opens the console. Try \"help\", \"map\" and \"warp ember\". [jump] warps to your objective.", 2500)
arrive("ember")
hold_fire({ "jackal", "hyena" }, false)
create("swarm")
say("command.siege")
show_message("\"launch wing\" sends out four fighters, and \"attack\" sends them at your target. [launch_missile] fires a torpedo.", 2000)
wait_for("siege")
create("bomber")
say("command.bombers")
open_objective("raid")
wait_for("raid")
order("swarm", "jump_out")
create("gift")
say("command.gift", "tollgate")
show_message("Press [tractor] to draw cargo aboard from [80000 units]. Near a station, \"hail\" it for repairs and supplies.", 2000)
fetch("gift", "layered_shields")

say("command.cache")
open_objective("guard")
arrive("verdigris")
say("command.satellites")
wait_for("guard")
create("vulture")
say("command.ambush")
open_objective("ambush")
wait_for("ambush")
fetch("drive", "jump_drive")
fetch("warheads", "antimatter_torpedoes")

checkpoint()
say("command.cinder")
create("leviathan")
open_objective("battleship")
arrive("cinder")
if count("leviathan") > 0 then
	create({ "kite", "screen", "buster" })
	setup_launch("buster", "leviathan", 0)
	open_objective("escort")
	say("command.threat", "leviathan")
	wait(900)
	start_launch("buster")
	say("command.buster")
	open_objective("bomb")
	lead_to("buster")
	wait_for("bomb")
	lead_to()
	say("command.saved")
	show_message("[next_missile] changes to the antimatter torpedoes.", 1500)
end
wait_for("battleship")

-- The battleship's magazine goes up, and the Meridian is too near.
open_objective("home")
-- How many blows get through her shields depends on them, and on the difficulty.
for _ = 1, 20 do
	if health("meridian") > 0.6 then
		hurt("meridian", 1000)
		wait(1)
	end
end
for _, system in { "engines", "long_range_scanner", "life_support", "lasers", "computer" } do
	set_system("meridian", system, math.min(0.45, system_health("meridian", system)))
end
set_system("meridian", "warp_drive", 0.1)
set_crew_down("meridian", "Okoro", true)
order({ "kite", "screen" }, "jump_out")
say("command.blast")
show_message("The warp drive is out: \"repair warp everyone\". With the helm down, give the order to someone else: \"vance warp halcyon\".", 2500)
arrive("halcyon")
say("command.home", "haven")
