--!strict
-- Each lesson is said, and then written with the player's own keys until it is done.

-- Waits until no more than so many of the ships are left, or the time is up.
local function thin(who: string | { string }, left: number, ticks: number)
	local limit = now() + ticks
	while count(who) > left and now() < limit do
		wait(50)
	end
end

local function lesson(objective: string, line: string, prompt: string)
	say(`training.{line}`)
	open_objective(objective)
	show_message(prompt, 100000)
	wait_for(objective)
	show_message("")
	wait_for_radio()
	wait(150)
end

local function drones(who: string)
	create(who)
	hold_fire(who, true)
	do_not_disturb(who, true)
end

taunts(false)
wait(200)
wait_for_jump_or_launch("leader")
lesson("first", "steer", "Fly to the white diamond. Steer: [yaw]. Throttle: [throttle_up] and [throttle_down].")
lesson("second_leg", "roll", "Roll: [roll_left] and [roll_right]. An arrow points to a marker that is out of sight.")
lesson("third", "burn", "Hold [afterburner] for the afterburner. [next_view] changes the view. [show_controls] lists every control.")
create("satellite")
lesson("guns", "guns", "[target_nearest] picks a target, and [fire_guns] fires. The right arc is the guns' energy.")
drones("drone")
lesson("lead", "lead", "Put the white ring in your sights, and fire. [match_speed] matches your target's speed.")
drones("drone3")
lesson("missile", "missile", "Wait for LOCK, and fire with [launch_missile]. [next_missile] picks another missile.")

drones("drone4")
say("training.wing")
say("training.ready", "tinker")
open_objective("order")
show_message("[wing_attack] has the wing attack your target. [comms] opens the radio's menu.", 3000)
if wait_for_event("commanded", 3000) then
	complete_objective("order")
else
	fail_objective("order")
end
show_message("")
thin("drone4", 0, 3000)
remove("drone4")

checkpoint()
taunts(true)
create("scout")
say("training.turn")
say("training.steady", "tinker")
open_objective("raiders")
order("tinker", "escort", "leader")
thin("scout", 0, 12000)
wait(500)
create("second")
say("training.more")
say("training.decoy")
show_message("[countermeasure] drops a decoy.", 1500)
thin("second", 0, 12000)
wait(800)
create("last")
show_message("Three more, behind you. [target_attacker] picks whoever is shooting at you.", 1500)
wait_for("raiders")
say("training.clear")
complete_objective("won")
