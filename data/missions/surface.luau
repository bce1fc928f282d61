--!strict
-- Up the canyon, under the radar if the player can, and back after the strike.

local BENDS = 10
-- The raiders' radar sees whatever is higher than this above the ground.
local CEILING = 9000

wait(200)
wait_for_jump_or_launch("leader")
say("surface.start")
say("surface.air", "tinker")
open_objective("canyon")
open_objective("low")
show_message("Wings need speed: a slow ship stalls. Keep the altitude under [9000 units].", 1200)

local is_running, is_seen = true, false
spawn(function()
	local ticks_high = 0
	while is_running and ticks_high < 400 do
		wait(50)
		ticks_high = if altitude("leader") > CEILING then ticks_high + 50 else 0
	end
	if is_running then
		is_seen = true
		fail_objective("low")
		say("surface.seen")
		create("alert")
	end
end)

-- A player who cuts a corner need not go back for it.
for bend = 1, BENDS do
	lead_to(`bend{bend}`)
	while distance("leader", `bend{bend}`) > 14000 and distance("leader", "refinery") > distance(`bend{bend}`, "refinery") do
		wait(20)
	end
	if bend == 1 then
		say("surface.lookout", "wren")
	end
end
lead_to()
is_running = false
if not is_seen then
	complete_objective("low")
end
open_objective("fuel")
complete_objective("canyon")

checkpoint()
say("surface.basin")
open_objective("guns")
show_message("An air burst reaches [11000 units]. Lock on to a tank in the middle of a row, and fire with [launch_missile].", 1800)
wait_for("fuel")
say("surface.burning", "tinker")
open_objective("works")
wait_for("works")
wait(300)
create("cover")
say("surface.cover")
open_objective("air")
wait_for("air")
wait(600)

create("avenger")
say("surface.raid")
open_objective("chase")
wait_for("chase")
wait(800)
create("straggler")
open_objective("last")
wait_for("last")
say("surface.home")
open_objective("return")
