--!strict
-- Five short lessons, and then the drones turn on Sprat. Lantern says why, and one hint at a time names the key.

local wing = require("../scripts/reach/wing")

local SECOND = 100
-- The range closes on a pilot who spends this long on one lesson.
local PATIENCE = 240 * SECOND
-- How long Sprat can hold out against the drones.
local SPRATS_TIME = 320 * SECOND
local FIRE_HINT = "Hold [fire_guns] to fire. Aim assist is on, so close is good enough."

-- Shows a hint until the next one takes its place.
local function hint(text: string)
	show_message(text, PATIENCE)
end

local function any_player(test: (string) -> boolean): boolean
	for _, player in members("players") do
		if test(player) then
			return true
		end
	end
	return false
end

-- Says a line at once, so that a quick pilot never hears of a lesson that they have already passed.
local function instruct(line: string)
	say_now(`reach_training.{line}`)
end

-- Ends the mission as a loss. The thread that calls this goes no further.
local function lose(line: string)
	hint("")
	say_now(`reach_training.{line}`)
	wait_for_radio()
	end_mission("failure")
	wait(PATIENCE)
end

local function wait_for_pilot(is_done: () -> boolean)
	if not wait_until(is_done, PATIENCE) then
		lose("range_closed")
	end
end

local function wait_for_lesson(objective: string)
	wait_for_pilot(function()
		return progress(objective) == "done"
	end)
	hint("")
end

-- Gives more help to a pilot who is still at a lesson after so many seconds.
local function if_stuck(objective: string, seconds: number, help: () -> ())
	spawn(function()
		wait(seconds * SECOND)
		if progress(objective) == "open" then
			help()
		end
	end)
end

-- Brings out targets that nobody but a player can harm.
local function set_out(targets: string)
	create(targets)
	protect(targets, "all_but_players")
	hold_fire(targets, true)
end

-- Stops drones for a pilot who cannot catch them, and brings back any that have strayed among the rocks.
local function park(drones: string)
	steer(drones, 0, 0, 0, 0)
	for number, drone in members(drones) do
		if position_of(drone).z > 165000 then
			place_at(drone, vec(6000 * number, -10000, 130000))
		end
	end
end

local function teach_guns()
	open_objective("first_shot")
	set_target("players", "near_satellite")
	instruct("steer")

	-- Each player's hint follows where their nose is.
	local shown: { [string]: string } = {}
	wait_for_pilot(function()
		for _, player in members("players") do
			local text = "Steer with [yaw], and put the cross on the satellite in the red box."
			local slack = if shown[player] == FIRE_HINT then 14 else 9
			if is_ahead(player, "near_satellite", slack) then
				text = FIRE_HINT
			elseif not is_ahead(player, "near_satellite", 45) then
				text = "Steer with [yaw] toward the red arrow. It points to your target."
			end
			if shown[player] ~= text then
				shown[player] = text
				show_message(text, PATIENCE, player)
			end
		end
		return count("near_satellite") == 0
	end)
	wait_for_lesson("first_shot")
end

local function teach_throttle()
	set_out("satellite")
	open_objective("satellites")
	instruct("throttle")
	hint("Hold [throttle_up] to speed up. [throttle_down] slows you down.")

	-- Sprat has a satellite of her own, and can hit nothing else that matters.
	spawn(function()
		wait_for_jump_or_launch({ "tinker", "sprat" })
		order({ "tinker", "sprat" }, "formation", "players")
		hold_fire("sprat", false)
		order("sprat", "fight", "sprats_satellite")
		wait_until_destroyed("sprats_satellite")
		hold_fire("sprat", true)
		wait_for_radio()
		if progress("decoy") == "hidden" then
			say("reach_training.sprat_hits", "sprat")
		end
	end)

	wait(2 * SECOND)
	wait_for_pilot(function()
		return count("satellite") == 0 or any_player(function(player)
			return throttle_of(player) > 0.4
		end)
	end)
	hint("[target_nearest] picks the nearest target. Fly up to it, and fire.")
	if_stuck("satellites", 25, function()
		hint("Lost it? Press [target_nearest], and turn toward the arrow.")
	end)
	wait_for_lesson("satellites")
end

local function teach_leading()
	set_out("drone")
	steer("drone", 0, 0.18, 0, 0.45)
	open_objective("drones")
	instruct("lead")
	hint("Aim at the white ring in front of the drone, and fire.")
	if_stuck("drones", 15, function()
		hint("Get behind the drone. [match_speed] matches its speed.")
	end)
	if_stuck("drones", 40, function()
		park("drone")
		instruct("stopped")
		hint("Press [target_nearest], and turn toward the arrow.")
	end)
	wait_for_lesson("drones")
end

local function teach_missiles()
	set_out("far_drone")
	protect("far_drone", "all")
	steer("far_drone", 0, 0.08, 0, 0.35)
	resupply("players")
	set_target("players", "far_drone")
	open_objective("missile")
	instruct("missile")
	hint("Keep the drone ahead until you see LOCK. Then press [launch_missile].")
	local stop = on_ship("far_drone", "hit", function(event: HitEvent)
		if event.cause == "missile" and is_player(event.by) then
			destroy("far_drone")
		end
	end)
	if_stuck("missile", 20, function()
		park("far_drone")
		resupply("players")
		hint("No LOCK? Fly closer. [next_missile] picks a Seeker, and [launch_missile] fires.")
	end)
	if_stuck("missile", 50, function()
		protect("far_drone", "nobody")
		instruct("guns_will_do")
		hint("Shoot the drone with [fire_guns].")
	end)
	wait_for_lesson("missile")
	stop()
end

-- Sends a missile at each player, and gives whether one of them dropped a decoy.
local function practice_round(): boolean
	local has_dropped = false
	local stop = on("fired", function(event)
		has_dropped = has_dropped or (event.munition == "countermeasure" and is_player(event.ship))
	end)
	for _, player in members("players") do
		place_at("launcher", point_from(player, 30000, 80000, 12000), player)
		fire("launcher", "seeker", player)
	end
	hint("Missile! Press [countermeasure] to drop a decoy.")
	wait_until(function()
		return has_dropped
	end, 8 * SECOND)
	stop()
	hint("")
	return has_dropped
end

local function teach_decoys()
	set_out("launcher")
	set_targetable("launcher", false)
	open_objective("decoy")
	instruct("decoy")
	hint("When the missile comes, [countermeasure] drops a decoy.")
	wait_for_radio()
	local has_passed = practice_round()
	if not has_passed then
		instruct("again")
		wait_for_radio()
		has_passed = practice_round()
	end
	if has_passed then
		complete_objective("decoy")
	else
		fail_objective("decoy")
	end
end

-- The drones are poor shots, so the script takes Sprat's armour: a fifth in their first pass, and then a little at a time.
local function wear_sprat_down()
	local began = now()
	local has_cried_out = false
	set_invulnerable("sprat", false)
	while count("handler") > 0 or progress("leash") == "hidden" do
		local spent = (now() - began) / SPRATS_TIME
		local first_pass = math.clamp((now() - began) / (10 * SECOND), 0, 1)
		local left = math.max(1 - 0.2 * first_pass - 0.75 * spent, 0.05)
		protect("sprat", "all", left)
		set_health("sprat", left)
		if left < 0.7 and not has_cried_out then
			has_cried_out = true
			say("reach_training.sprat_hurt", "sprat")
		end
		if left < 0.5 and progress("in_time") == "open" then
			fail_objective("in_time")
		elseif spent > 1 then
			protect("handler", "all")
			lose("too_late")
		end
		wait(SECOND)
	end
end

local function drones_turn()
	complete_objective("lessons")
	instruct("sprats_turn")
	wait_for_radio()
	checkpoint()
	place_at("sprat", point_from("players", 14000, -3000, 1500), point_from("players", 90000))
	hold_fire("sprat", true)
	clear_orders("sprat")
	order("sprat", "fight", "rogue")
	clear_orders("tinker")
	order("tinker", "fly", "listening_post")
	create("rogue")
	play_cutscene("turning")
	say_now("reach_training.turning", "sprat")
	say("reach_training.not_mine")
	say("reach_training.no_guns", "tinker")
	spawn(wear_sprat_down)
	wait_for_cutscene()

	protect("players", "nobody")
	resupply("players")
	open_objective("rescue")
	open_objective("in_time")
	show_message("They shoot back now. [target_nearest] picks the nearest.", 10 * SECOND)

	local kills_before = kills("players")
	wait_for_radio()
	wait_until(function()
		return kills("players") >= kills_before + 2 + player_count()
	end, 35 * SECOND)
	say("reach_training.more", "sprat")
	wait_for_radio()
end

local function cut_the_leash()
	create({ "handler", "minder", "pet" })
	set_disabled("pet", true)
	set_health("handler", 0.6)
	protect("handler", "all_but_players")
	say_now("reach_training.found", "tinker")
	play_cutscene("found")
	-- While the camera is away, Sprat gets a start, and the drones go with her.
	clear_orders("sprat")
	place_at("sprat", position_of("players") - vec(0, 0, 75000), "far_side")
	order("sprat", "fly", "far_side")
	for number, drone in members("rogue") do
		place_at(drone, point_from("sprat", -8000 - 2500 * number, 3000 * (number % 3 - 1)), "sprat")
	end
	wait_for_cutscene()
	say("reach_training.go")
	say("reach_training.leading_off", "sprat")
	open_objective("leash")
	lead_to("handler")
	set_target("players", "handler")
	hint("Turn to the raider, and hold [afterburner] for the afterburner.")

	wait_until(function()
		return count("handler") == 0 or any_player(function(player)
			return distance(player, "handler") < 70000
		end)
	end)
	checkpoint()
	show_message("[target_primary] targets the raider with the leash.", 12 * SECOND)
	order("handler", "fight")
	set_disabled("pet", false)
	order("pet", "fight", "players")
	wing.say("reach_training.called", "handler")
	if not wing.wait_until_thinned("handler", 0, 15 * SECOND) then
		say("reach_training.mending", "tinker")
		show_message("[target_primary] targets the raider. Use a missile: [launch_missile].", 15 * SECOND)
	end
	-- In the end his minders desert him, the drones go after Sprat, and he comes to the player alone.
	if not wing.wait_until_thinned("handler", 0, 12 * SECOND) then
		say("reach_training.myself", "handler")
		clear_orders({ "minder", "pet" })
		order("minder", "jump_out")
		order("pet", "fight", "sprat")
		set_target("players", "handler")
		set_pilot("handler", "brawler", 1)
		set_shields("handler", 0)
		clear_orders("handler")
		order("handler", "fight", "players")
	end
	wait_until_destroyed("handler")
end

local function drones_drop()
	hint("")
	lead_to()
	stop_waves("rogue")
	protect("players", "all")
	clear_orders({ "leashed", "minder" })
	set_disabled("leashed", true)
	order("leashed", "spin")
	hold_fire("minder", true)
	order("minder", "jump_out")
	complete_objective("leash")
	complete_objective("rescue")
	if progress("in_time") == "open" then
		complete_objective("in_time")
	end
	wait(SECOND)

	say_now("reach_training.dropped")
	clear_orders("sprat")
	steer("sprat", 0, 0, 0, 0)
	local drones = members("leashed")
	if #drones > 0 then
		-- They are set out behind Sprat, where the camera will see them all.
		place_at("sprat", point_from("last_stand", 1500, -900, -200), point_from("last_stand", -9000, -6000))
		for number, drone in drones do
			place_at(drone, point_from("last_stand", 2500 + number * 1500, (number % 3 - 1) * 2600, (number % 2) * 1500 - 700))
		end
		play_cutscene("dropping")
		wait(180)
		for _, drone in drones do
			destroy(drone)
			wait(200 // #drones)
		end
		wait_for_cutscene()
	end
	order("sprat", "formation", "players")
	say("reach_training.thanks", "sprat")
	say("reach_training.parts", "tinker")
end

local function come_home()
	wait(4 * SECOND)
	open_objective("land")
	allow_landing(true)
	hint("Press [request_landing] to land. The ship does the rest.")
	wait_for_event("landing_requested", 60 * SECOND)
	hint("")
	-- Nobody fails their first flight for missing one key.
	wait(30 * SECOND)
	complete_objective("land")
end

generic_comms(false)
taunts(false)
do_not_disturb({ "tinker", "sprat" }, true)
hold_fire({ "tinker", "sprat", "meridian" }, true)
set_invulnerable({ "tinker", "sprat" }, true)
protect({ "players", "meridian" }, "all")
protect("near_satellite", "all_but_players")
wait(SECOND)
wait_for_jump_or_launch("players")

teach_guns()
teach_throttle()
teach_leading()
checkpoint()
teach_missiles()
teach_decoys()
drones_turn()
cut_the_leash()
drones_drop()
come_home()
