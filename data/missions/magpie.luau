--!strict
-- The finale. Each act is a function, and the foot of the file plays them in turn.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
-- The share of her armour at which each round of the duel ends.
local ROUND_ENDS = { 0.8, 0.66, 0.4 }
-- How long she circles with a player who cannot hit her.
local PATIENCE = 1000
-- To choose, a player stays this near to Magpie or to the head of the line.
local KILLING_RANGE = 19000
local JOINING_RANGE = 13000
-- They must keep Magpie in their sights for this long before their guns come live.
local ARMING_TICKS = 400

local is_over = false

-- Says a line of this mission. With a ship, it is only said if that is flying.
local function speak(line: string, from: string?): boolean
	if from then
		return wing.say(`reach_magpie.{line}`, from)
	end
	return say(`reach_magpie.{line}`)
end

-- Loses the mission, and holds this thread for good.
local function lose(objective: string, line: string)
	if not is_over then
		is_over = true
		fail_objective(objective)
		say_now(`reach_magpie.{line}`)
		wait(600)
		end_mission("failure")
	end
	wait(100000)
end

local function is_beyond(ship: string): boolean
	return position_of(ship):length() < 1500000
end

local function first_player(is_wanted: (string) -> boolean): string?
	for _, player in members("players") do
		if is_wanted(player) then
			return player
		end
	end
	return nil
end

-- Burns a gate out, counts down in an objective, and gives whether a player got through in time.
local function race(gate: string, ticks: number, objective: string, wording: (number) -> string): boolean
	local is_through = false
	local stop = on("gate_entered", function(event: GateEnteredEvent)
		is_through = is_through or is_player(event.ship)
	end)
	collapse_gate(gate, ticks)
	local deadline = now() + ticks
	while now() < deadline + 10 and not is_through do
		local left = deadline - now()
		if left > 0 and left % 500 == 0 then
			set_objective_text(objective, wording(left // 100))
			if left <= 2500 then
				show_message(wording(left // 100), 300)
			end
		end
		wait(1)
	end
	stop()
	return is_through
end

-- Once one player is through a gate, any who lag are brought after them.
local function gather(is_there: (string) -> boolean, at: string, sky: string)
	wait_until(function()
		return first_player(is_there)
	end, 1200)
	wait(520)
	for number, player in members("players") do
		if not is_there(player) then
			clear_orders(player)
			place_at(player, point_from(at, 50000, 4000 * number, 5000), point_from(at, 200000))
		end
	end
	set_sky(sky)
end

local function chase()
	generic_comms(false)
	taunts(false)
	protect(WINGMEN, "all", 0.3)
	protect("magpie", "all", 1)
	protect("straggler", "all", 0.1)
	protect("meridian", "all", 0.5)
	set_targetable("boat", false)
	hold_fire("town", true)
	order("magpie", "fly_through", "near_gate")
	link_gate("near_gate", "far_gate")
	follow_curve("magpie", "dash", 2700)
	lead_to("magpie")
	set_target("players", "magpie")
	play_cutscene("opening")
	speak("run")
	speak("goodbye", "magpie")

	spawn(function()
		wait_until(function()
			return distance("players", "straggler") < 75000
		end, 2500)
		destroy("straggler")
		create("doorman")
		speak("go", "sprat")
	end)
	spawn(function()
		wait(2200)
		lead_to("near_gate")
		show_message("Hold [afterburner] to reach the gate before it fails.", 500)
	end)

	local is_through = race("near_gate", 7000, "chase", function(seconds)
		return tr("Follow Magpie through the gate: {seconds} s", { seconds = seconds })
	end)
	if not is_through then
		lose("chase", "missed")
	end
	set_objective_text("chase", "Follow Magpie through the gate")
	complete_objective("chase")

	-- The wing would follow its leader in, so it is called off. From here on it is only voices.
	wait(2)
	clear_orders(WINGMEN)
	do_not_disturb(WINGMEN, true)
	remove({ "rearguard", "doorman" })
	clear_orders("meridian")
	order("meridian", "stop")
	for number, name in WINGMEN do
		place_at(name, point_from("cinder", 70000 + 3000 * number, 14000 + 2500 * number, 6000), "cinder")
		order(name, "stop")
	end
	clear_orders("magpie")
	place_at("magpie", "arena", "beyond")
	order("magpie", "stop")
	gather(is_beyond, "beyond", "reach_beyond")
	collapse_gate("far_gate", 200)
	play_cutscene("cut_off")
	speak("alone", "magpie")
	wait_for_cutscene()
end

-- Her weakest side decides a round, as it would decide a kill.
local function armour_left(): number
	local least = 1
	for _, side in quadrants_of("magpie") do
		least = math.min(least, side.armour)
	end
	return least
end

-- Fights one round. `protect` keeps even the heaviest blow from carrying over into the next.
local function fight_round(round: number)
	local floor = ROUND_ENDS[round]
	protect("magpie", "all", floor)
	clear_orders("magpie")
	order("magpie", "fight", "players")
	local mark, marked_on = armour_left(), now()
	while armour_left() > floor + 0.005 do
		set_health("magpie", armour_left()) -- Every hit counts, on whichever side it lands.
		if armour_left() < mark - 0.03 then
			mark, marked_on = armour_left(), now()
		elseif now() > marked_on + PATIENCE then
			-- She tires of circling, and breaks away for a fresh pass. That is the time to shoot her.
			order("magpie", "flee", members("players")[1])
			wait_until(function()
				return armour_left() < mark - 0.06
			end, 350)
			clear_orders("magpie")
			order("magpie", "fight", "players")
			marked_on = now()
		end
		wait(10)
	end
	set_health("magpie", floor)
	set_shields("magpie", 1)
	clear_orders("magpie")
end

local function first_round()
	checkpoint()
	set_shields("magpie", 1)
	open_objective("duel")
	lead_to("magpie")
	set_target("players", "magpie")
	set_action_centre("arena", 90000)
	if player_count() > 1 then
		spawn_ship({
			name = "second", type = "shrike", title = "Magpie's second", side = "hostile", skill = 2,
			count = 2 * (player_count() - 1), position = vec(-6000, -12000, 120000), heading = 180, order = "fight",
		})
	end
	spawn(function()
		wait_until(function()
			return armour_left() < 0.92
		end, 1800)
		speak("nine", "magpie")
	end)
	fight_round(1)
end

-- She cloaks, and comes back as one of seven. Nothing leads to her until a player has hit the right one.
local function second_round()
	set_device("magpie", "cloak", true)
	order("magpie", "flee", "players")
	lead_to()
	wait(300)
	wait_for_radio()
	clear_orders("magpie")
	local her_place = math.random(-3, 3)
	local copies: { string } = {}
	for place = -3, 3 do
		local at = point_from("roost", -800 * math.abs(place), 1900 * place)
		if place == her_place then
			place_at("magpie", at, at - vec(0, 0, 10000))
		else
			local name = `copy{#copies + 1}`
			spawn_ship({ name = name, type = "reach_magpie_copy", title = "Magpie", side = "hostile", skill = 0, position = at, heading = 180 })
			set_health(name, ROUND_ENDS[1])
			table.insert(copies, name)
		end
	end
	set_device("magpie", "cloak", false)
	set_target("players")
	play_cutscene("seven")
	speak("seven", "magpie")
	wait_for_cutscene()
	order(copies, "fight", "players")
	set_objective_text("duel", "Find the real Magpie: only she has shields")
	if not speak("count", "wren") then
		speak("count_alone")
	end

	local is_on = true
	spawn(function()
		wait(300)
		repeat
			local is_found = false
			for _, hit in next_events("hit") do
				is_found = is_found or (hit.ship == "magpie" and is_player(hit.by))
			end
		until is_found or not is_on
		if is_on then
			set_objective_text("duel", "Beat Magpie")
			lead_to("magpie")
			speak("found", "magpie")
			-- Once the trick is seen through, the copies burn out one by one.
			for _, copy in members(copies) do
				wait(350)
				destroy(copy)
			end
		end
	end)
	fight_round(2)
	is_on = false
	set_objective_text("duel", "Beat Magpie")
	for _, copy in members(copies) do
		destroy(copy)
		wait(15)
	end
end

-- She runs through the yard laying mines, and turns at bay in front of the boats.
local function third_round()
	checkpoint()
	lead_to("magpie")
	set_action_centre("stand", 60000)
	protect("magpie", "all", 0.6)
	speak("yard", "magpie")

	-- The cut hides a move, so that the chase always starts on her tail with the hull ahead.
	place_at("magpie", vec(60000, -4000, 60000), "tunnel_hulk")
	follow_curve("magpie", "through_the_yard", 2400)
	for number, player in members("players") do
		place_at(player, vec(60000 + 2500 * number, -4000, 66000 - 2000 * number) - vec(0, 3000, 0), "tunnel_hulk")
	end
	play_cutscene("bolting")
	wait(500)
	show_message("She is laying mines. Do not fly in her wake.", 500)
	for _ = 1, 12 do
		fire("magpie", "reach_light_mine")
		wait(130)
	end
	wait_until(function()
		return order_of("magpie") == nil
	end, 1000)
	speak("stand", "magpie")
	resupply("magpie")
	set_shields("magpie", 1)
	fight_round(3)
	complete_objective("duel")
end

-- Gives "shut" or "open". No stray shot can choose: she cannot be hurt until a player has come close and held their aim.
local function choose(): string
	set_invulnerable("magpie", true)
	set_side("magpie", "neutral")
	hold_fire({ "magpie", "players" }, true)
	for _, ship in all_ships("hostile") do
		remove(ship)
	end
	set_health("magpie", 0.08)
	detonate("magpie")
	lead_to()

	-- The players are left facing the gap between the two answers: Magpie on the left, and the boats on the right.
	place_at("magpie", vec(-50000, -8000, 186000), "boat1")
	order("magpie", "stop")
	for number, player in members("players") do
		place_at(player, vec(-27000 + 3000 * number, -8000, 135000), vec(-27000 + 3000 * number, -8000, 200000))
	end
	play_music("drift_calm")
	play_cutscene("beaten")
	local answer: string? = nil
	spawn(function()
		local scene: { { string } } = { { "beaten", "magpie" }, { "boats" }, { "terms" }, { "fire", "wren" }, { "spare", "tinker" } }
		for _, line in scene do
			if not answer and speak(line[1], line[2]) then
				wait_for_radio()
			end
		end
		if not answer then
			end_cutscene()
		end
	end)
	wait_for_cutscene()
	checkpoint()
	open_objective("choose")
	set_target("players", "magpie")
	lead_to("head_of_line")

	local began = now()
	local aimed_for = 0
	local is_armed, has_pleaded = false, false
	local halted: string? = nil
	while not answer do
		local waited = now() - began
		local marksman = first_player(function(player)
			return distance(player, "magpie") < KILLING_RANGE and is_ahead(player, "magpie", 25)
		end)
		aimed_for = if marksman then aimed_for + 10 else 0
		if marksman ~= halted then
			-- Whoever takes aim is brought to a stop before her, and has the throttle back if they turn away.
			match_speed(false)
			if marksman then
				match_speed(true, marksman)
			end
			halted = marksman
		end
		if marksman and not is_armed then
			if aimed_for == 100 and not has_pleaded then
				has_pleaded = say_now("reach_magpie.last_words", "magpie")
			end
			if aimed_for >= ARMING_TICKS then
				is_armed = true
				set_side("magpie", "hostile")
				set_invulnerable("magpie", false)
				protect("magpie", "all", 0.02)
				set_shields("magpie", 0)
				hold_fire("players", false)
				show_message("Your guns are live. Fire, or turn away.", 600)
			elseif aimed_for % 100 == 10 then
				show_message(tr("Arming guns: {seconds}", { seconds = (ARMING_TICKS - aimed_for) // 100 + 1 }), 95)
			end
		elseif not is_armed and waited % 1200 == 0 then
			show_message("To kill her, fly up to her and hold your aim. To spare her, fly to the boats' marker.", 650)
		end

		if is_armed and armour_left() <= 0.03 then
			answer = "shut"
		elseif first_player(function(player)
			return distance(player, "head_of_line") < JOINING_RANGE
		end) then
			answer = "open"
		elseif waited == 6000 then
			speak("decide")
		elseif waited == 10000 then
			lose("choose", "stranded")
		end
		wait(10)
	end
	match_speed(false)
	hold_fire("players", false)
	complete_objective("choose")
	return answer :: string
end

local function open_last_gate()
	remove({ "far_gate", "near_gate" })
	create({ "last_gate", "home_gate" })
	open_gate({ "last_gate", "home_gate" })
	set_action_centre("arena", 250000)
end

local flocks = 0
local drones: { string } = {}

local function wake_drones(how_many: number, at: Vec, target: string)
	flocks += 1
	local flock = spawn_ship({
		name = `drone{flocks}_`, type = "gnat", title = "Drone", side = "hostile", count = how_many + player_count() - 1,
		position = at, spacing = vec(2200, -500, 800), heading = facing(at, target).heading, order = "fight", target = target,
	})
	table.move(flock, 1, #flock, #drones + 1, drones)
end

local function fly_home(ticks: number)
	open_objective("home")
	link_gate("last_gate", "home_gate")
	lead_to("last_gate")
	local is_through = race("last_gate", ticks, "home", function(seconds)
		return tr("Fly home through the gate: {seconds} s", { seconds = seconds })
	end)
	if not is_through then
		lose("home", "stranded")
	end
	set_objective_text("home", "Fly home through the gate")
	complete_objective("home")
	lead_to()
	set_invulnerable("players", true)
	remove(drones)
	gather(function(player)
		return distance(player, "cinder") < 500000
	end, "cinder", "cinder")
	collapse_gate("home_gate", 500)
	play_cutscene("gate_falls")
end

local function shut_the_door()
	play_cutscene("killed")
	set_locked_in("magpie", true)
	wait(60)
	destroy("magpie")
	wait(250)
	speak("witness")
	wait_for_cutscene()
	play_music("ember_desperate")
	speak("run_home")
	set_objective_text("home", "Fight through her drones to the gate")
	open_objective("home")
	lead_to("beyond")
	wake_drones(5, vec(-35000, -14000, 150000), "players")
	wake_drones(5, vec(-16000, -8000, 110000), "players")
	wait_until(function()
		return count(drones) <= 2 or distance("players", "beyond") < 90000
	end, 2500)
	open_last_gate()
	wake_drones(5, vec(0, -8000, 45000), "players")
	show_message("The gate is open. Hold [afterburner], and run.", 500)
	fly_home(5000)
	play_music("drift_calm")
	speak("one", "wren")
end

-- Cutters start on the gate. Unless they are shot off in time Bishop holds the coil, and without him it fails.
local function save_the_coil()
	create("cutter")
	open_objective("coil")
	play_sound("limpet_cut", "cutter1")
	speak("coil")
	local has_bishop = speak("offer", "bishop")
	local seconds = if has_bishop then 45 else 55
	while seconds > 0 and count("cutter") > 0 do
		if seconds % 5 == 0 then
			local text = if has_bishop and seconds < 40
				then tr("Shoot the cutters off the gate, or Bishop stays: {seconds} s", { seconds = seconds })
				else tr("Shoot the cutters off before the gate fails: {seconds} s", { seconds = seconds })
			set_objective_text("coil", text)
			show_message(text, 300)
		end
		wait(100)
		seconds -= 1
	end
	set_objective_text("coil", "Shoot the cutters off the gate")
	if count("cutter") == 0 then
		complete_objective("coil")
		speak("needless", "bishop")
	elseif has_bishop then
		fail_objective("coil")
		remember("bishop_stayed", "true")
		set_invulnerable("bishop", true)
		place_at("bishop", point_from("cinder", 4200, 12500, 12500), point_from("cinder", 0, 12500, 12500))
		set_sky("cinder")
		play_cutscene("bishop_holds")
		say_now("reach_magpie.holds", "bishop")
		destroy("cutter")
		wait_for_cutscene()
		set_sky("reach_beyond")
	else
		fail_objective("coil")
		collapse_gate("last_gate", 300)
		show_ship("last_gate", 600)
		lose("boats", "stranded")
	end
end

-- Says each line in a gap, for as long as the boats are on their way.
local function talk_over_the_fight(scene: { { string } })
	spawn(function()
		for _, line in scene do
			wait_for_radio()
			if is_over or progress("boats") ~= "open" then
				return
			end
			speak(line[1], line[2])
			wait(100)
		end
	end)
end

local function hold_the_door()
	set_side({ "magpie", "boat" }, "friendly")
	set_invulnerable("magpie", true)
	set_targetable("magpie", false)
	set_health("magpie", 0.45)
	clear_orders("magpie")
	order("magpie", "stop")
	order("magpie", "fly", "keyhole")
	say_now("reach_magpie.spared", "magpie")
	play_cutscene("last_opening")
	open_last_gate()
	wait_for_cutscene()

	play_music("siege_fight")
	speak("leash", "magpie")
	open_objective("boats")
	talk_over_the_fight({ { "light" }, { "every_night", "magpie" } })
	set_invulnerable("boat", false)
	set_targetable("boat", true)

	-- The gate is not yet linked, so that no player falls into it during the fight. Each boat is drawn in as it comes near.
	for _, boat in members("boat") do
		place_at(boat, position_of(boat), "beyond")
		steer(boat, 0, 0, 0, 1)
		spawn(function()
			wait_until_near(boat, "beyond", 22000)
			order(boat, "gate_out", "home_gate")
		end)
	end
	on_ship("boat", "destroyed", function(event)
		show_ship(event.ship, 500)
		lose("boats", "boat_lost")
	end)

	-- Boats that are through are moored at Cinder, clear of the mouth, for the last shot.
	local waiting = members("boat")
	on_ship("boat", "gate_entered", function(event: GateEnteredEvent)
		set_invulnerable(event.ship, true)
		table.remove(waiting, table.find(waiting, event.ship))
	end)
	on_ship("boat", "emerged", function(event: EmergedEvent)
		local number = table.find(members("boat"), event.ship) or 1
		local side = if number % 2 == 0 then 1 else -1
		place_at(event.ship, point_from("cinder", 130000 - 17000 * number, 14000 + 19000 * side, 2000 * number), point_from("cinder", 900000))
		order(event.ship, "stop")
	end)

	-- The display leads to the cutters while they matter, and otherwise to the drone that is nearest to each player.
	spawn(function()
		while #waiting > 0 do
			for _, player in members("players") do
				local cutter = if progress("coil") == "open" then members("cutter")[1] else nil
				lead_to(cutter or ships_near(player, 300000, "hostile")[1] or waiting[#waiting], player)
			end
			wait(50)
		end
	end)
	-- Each flock wakes when the last is nearly beaten, and goes for the next boat along.
	spawn(function()
		local turn = 0
		while #waiting > 2 do
			local boat = waiting[turn % #waiting + 1]
			turn += 1
			wake_drones(4, point_from(boat, 42000, if turn % 2 == 0 then 16000 else -16000, 16000), boat)
			wait(700)
			wing.wait_until_thinned(drones, 1, 1000)
			wing.wait_until_thinned(drones, 6)
		end
	end)

	wait_until(function()
		return distance("boat1", "beyond") < 125000
	end)
	spawn(function()
		wait(1400)
		talk_over_the_fight({ if wing.is_flying("wren") then { "tell_her", "wren" } else { "asks" }, { "all_of_it", "magpie" } })
	end)
	save_the_coil()
	wait_until(function()
		return #waiting == 0 and not is_over
	end)
	complete_objective("boats")
	checkpoint()

	destroy(drones)
	clear_orders("magpie")
	place_at("magpie", "keyhole", "beyond")
	play_cutscene("nine_minutes")
	speak("last_boat", "magpie")
	wait_for_cutscene()
	link_gate("last_gate", "home_gate")
	order("magpie", "fly_through", "last_gate")
	fly_home(4500)
	play_music("vigil_calm")
	clear_orders("magpie")
	place_at("magpie", point_from("cinder", 100000, 22000, 9000), point_from("cinder", 900000))
	order("magpie", "stop")
	speak("arrived")
end

chase()
first_round()
second_round()
third_round()
local door = choose()
remember("door", door)
remember("bishop_stayed", "")
if door == "shut" then
	shut_the_door()
else
	hold_the_door()
end

-- Bishop is not destroyed but taken out of the mission, so that the campaign tells his own ending and not that of the lost.
wait(680)
if progress("coil") == "failed" then
	remove("bishop")
end
wait_for_radio()
wait(650)
end_mission("success")
