--!strict
-- A hunt past sleeping sentries, a battleship that wakes, and a run from the burning yard.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local CHARGE = "reach_yard_charge"
local WINGMEN = { "tinker", "bishop", "sprat" }
-- A sentry sees an uncloaked ship, or hears any scan, within this distance.
local SIGHT = 32000
-- It must see a ship for this long to raise the alarm, which is the time to kill it.
local CALLING_TICKS = 400
-- The first is slow, so that there is time to find the key.
local FIRST_CALLING_TICKS = 1200
-- A cloak goes on hiding its ship for this long after it is switched off.
local UNCLOAKING_TICKS = 250
-- The Leviathan leaves by herself on this tick, or this long after she is found.
local SAILING_TICK = 30000
local CHARGING_SECONDS = 170
local ESCAPE_SECONDS = 45
-- Her guns are silent for this long, and half as long again if no alarm was raised.
local MANNING_TICKS = 2400

-- Says a line of this mission. With a ship, it is only said if that is flying.
local function speak(line: string, from: string?): boolean
	if from then
		return wing.say(`reach_boneyard.{line}`, from)
	end
	return say(`reach_boneyard.{line}`)
end

local function lose(objective: string, line: string)
	fail_objective(objective)
	say_now(`reach_boneyard.{line}`)
	wait(700)
	end_mission("failure")
	wait(100000)
end

-- The tick until which each player is hidden.
local hidden_until: { [string]: number } = {}
on_ship("players", "device", function(event)
	if event.name == "cloak" then
		hidden_until[event.ship] = if event.on then math.huge else now() + UNCLOAKING_TICKS
	end
end)

local function is_hidden(player: string): boolean
	return now() < (hidden_until[player] or 0)
end

local is_awake: { [string]: boolean } = {}
local guards: { string } = {}
local alarms = 0

local function wake(sentry: string)
	is_awake[sentry] = true
	hold_fire(sentry, false)
	set_title(sentry, "Sentry")
end

-- Each alarm brings a pair of guards, unless the last are still about.
local function raise_alarm(sentry: string)
	wake(sentry)
	if progress("find") ~= "open" then
		return
	end
	play_sound("siege_alarm", sentry)
	if alarms == 0 then
		fail_objective("unseen")
		speak("alarm")
		show_message("The warm hulk is raising her shields. Fight, or press [cloak] and slip away.", 600)
	end
	if count(guards) < 2 then
		alarms += 1
		local at = position_of(sentry) + vec(0, -24000, 30000)
		guards = spawn_ship({
			name = `guard{alarms}_`, type = if alarms == 2 then "wasp" else "shrike", title = "Yard guard", side = "hostile",
			racks = {}, count = 1 + player_count(), position = at, heading = 180, jump_in = true, order = "fight", target = "players",
		})
	end
end

local function is_near_suspect(player: string): boolean
	for _, hulk in members("hulks") do
		if not is_scanned(hulk) and distance(player, hulk) < 80000 then
			return true
		end
	end
	return false
end

local function keep_watch(sentry: string)
	local seen_for = 0
	local has_warned = false
	local has_stirred = false
	while count(sentry) > 0 and not is_awake[sentry] do
		local seen: string? = nil
		for _, player in members("players") do
			if distance(player, sentry) < SIGHT and not is_hidden(player) then
				seen = player
			elseif not has_warned and distance(player, sentry) < SIGHT and is_near_suspect(player) then
				has_warned = true
				show_message("A sentry is near enough to hear a scan.", 400, player)
			end
		end
		if seen and seen_for == 0 then
			play_sound("enemy_lock", nil, seen)
			set_title(sentry, "Sentry, waking")
			-- While there is still a secret to keep, the player is handed the witness as a target.
			if alarms == 0 and not has_stirred then
				has_stirred = true
				set_target(seen, sentry)
				local hour = oclock(seen, sentry)
				show_message(tr("Sentry waking at {hour} o'clock, and targeted. Kill it, or press [cloak].", { hour = hour }), 400, seen)
			end
		elseif not seen and seen_for > 0 then
			set_title(sentry, "Sentry, asleep")
		end
		seen_for = if seen then seen_for + 20 else 0
		if seen_for >= (if sentry == "sentry1" then FIRST_CALLING_TICKS else CALLING_TICKS) then
			raise_alarm(sentry)
		end
		wait(20)
	end
end

local function sleepers_near(ship: string): { string }
	local sleepers = {}
	for _, sentry in members("sentries") do
		if not is_awake[sentry] and distance(ship, sentry) < SIGHT then
			table.insert(sleepers, sentry)
		end
	end
	return sleepers
end

-- Ice grows on a cold hull: a berg swallows each end, and a spiral of crystals runs between them.
local ICE_PIECES = 24
local function crust(hulk: string, length: number, girth: number)
	for i = 1, ICE_PIECES do
		local is_berg = i == 1 or i == ICE_PIECES
		local out = if is_berg then 0 else girth
		spawn_ship({
			name = `{hulk}_ice{i}`, type = if is_berg then "ice_4" else "ice_2", side = "neutral", size = if is_berg then 1.5 else 2.6,
			heading = i * 70, roll = i * 40, order = "ride", target = hulk,
			position = point_from(hulk, length * (i / (ICE_PIECES + 1) - 0.5), out * math.cos(i * 2.4), out * math.sin(i * 2.4)),
		})
	end
end

local function hunt()
	crust("regent", 46000, 6000)
	crust("behemoth", 54000, 6500)
	crust("stopper", 30000, 4500)
	hold_fire({ "sentries", "hulks", "pyres" }, true)
	set_invulnerable({ "hulks", "pyres" }, true)
	set_targetable("pyres", false)
	do_not_disturb(WINGMEN, true)
	protect(WINGMEN, "all", 0.2)
	for _, sentry in members("sentries") do
		spawn(function()
			keep_watch(sentry)
		end)
	end

	speak("start")
	show_message("Press [cloak] to cloak. It lasts 100 seconds, and recharges while it is off.", 900)
	spawn(function()
		wait_until_near("players", "regent", 85000)
		if alarms == 0 then
			speak("scan_is_loud")
			show_message("A scan wakes any sentry within [32000 units]. Kill it first, or scan from the far side.", 900)
		end
	end)
	local is_praised = false
	on_ship("sentries", "destroyed", function(event)
		if not is_awake[event.ship] and progress("find") == "open" and not is_praised then
			is_praised = speak("quietly", "sprat")
		end
	end)

	local cold_ones = 0
	on_ship("hulks", "scanned", function(event)
		for _, sentry in sleepers_near(event.by) do
			raise_alarm(sentry)
		end
		if event.ship == "leviathan" then
			return
		end
		set_title(event.ship, "Cold hulk")
		checkpoint()
		cold_ones += 1
		if cold_ones == 1 then
			-- The first wrong guess disturbs what has been stripping the hulk.
			spawn_ship({
				name = "cutter", type = "gnat", title = "Salvage drone", side = "hostile", count = 1 + player_count(),
				position = point_from(event.by, 4000, 9000, 7000), order = "fight", target = event.by,
			})
			show_message("Salvage drones. They cannot raise the alarm, so shoot freely.", 500)
		end
		if event.ship == "regent" then
			speak("regent", "bishop")
		elseif event.ship == "behemoth" then
			speak("behemoth")
		end
		if cold_ones == 1 and not speak("ice", "tinker") then
			speak("ice_alone")
		elseif cold_ones == 2 and not is_lost("needle") then
			speak("overheard")
		end
	end)
	-- The clue pays off, and whoever is then kept from the scan is hurried.
	spawn(function()
		wait_until(function()
			return cold_ones > 0
		end)
		wait_for_radio()
		wait_until_near("players", "leviathan", 65000)
		wait_for_radio()
		if progress("find") == "open" and distance("players", "leviathan") > 40000 then
			speak("clean")
		end
		wait(1800)
		if progress("find") == "open" then
			speak("hurry")
		end
	end)

	-- The display only leads to the nearest suspect. A player who reads the ice can go straight to the right one.
	local has_warned = false
	while not is_scanned("leviathan") do
		for _, player in members("players") do
			local nearest = "leviathan"
			for _, hulk in members("hulks") do
				if not is_scanned(hulk) and distance(player, hulk) < distance(player, nearest) then
					nearest = hulk
				end
			end
			lead_to(nearest, player)
			-- No stock remark should talk over the discovery.
			if distance(player, "leviathan") < 110000 then
				generic_comms(false)
			end
		end
		if now() > SAILING_TICK then
			order("leviathan", "jump_out")
			lose("find", "too_late")
		elseif now() > SAILING_TICK - 9000 and not has_warned then
			has_warned = speak("hurry")
		end
		wait(20)
	end
	wait(2) -- The scan may yet have woken a sentry.
	complete_objective("find")
	if progress("unseen") == "open" then
		complete_objective("unseen")
	end
end

-- She lights her engines, and burns the hulk that is moored across her way.
local function waken()
	generic_comms(false)
	for _, sentry in members("sentries") do
		wake(sentry)
	end
	set_title("leviathan", "Leviathan")
	set_side("leviathan", "hostile")
	set_side("stopper", "team2")
	set_invulnerable("stopper", false)
	protect("stopper", "all", 0.05)
	steer("leviathan", 0, 0, 0, 0.3)
	play_music("siege_fight")
	play_cutscene("waking")
	say_now("reach_boneyard.warm")
	speak("cast_off")
	wait_for_cutscene(300)
	hold_fire("leviathan", false)
	set_target("leviathan", "stopper")
	wait_for_cutscene(400)
	fire("stopper", CHARGE)
	destroy("stopper")
	for i = 1, ICE_PIECES do
		remove(`stopper_ice{i}`)
	end
	wait_for_cutscene()
	set_invulnerable("leviathan", false)
	protect("leviathan", "all", 0.9)
	hold_fire("leviathan", true)

	-- A player who has come unseen finds one generator cold.
	if progress("unseen") == "done" then
		hurt("leviathan", 2000, "generator0")
		speak("surprise")
	end
end

-- Her guns wake by stages: silence, a warning, salvoes that grow longer, and at last steady fire.
local function man_the_guns()
	wait(MANNING_TICKS * (if progress("unseen") == "done" then 1.5 else 1) - 600)
	if progress("strike") ~= "open" then
		return
	end
	speak("guns")
	play_sound("siege_alarm", "leviathan")
	wait(600)
	for salvo = 1, 3 do
		if progress("strike") ~= "open" then
			return
		end
		if salvo == 1 then
			show_message("She is firing ranging salvoes. Hide under her keel, or press [cloak].", 500)
		end
		hold_fire("leviathan", false)
		wait(300 * salvo)
		hold_fire("leviathan", true)
		wait(700)
	end
	if progress("strike") == "open" then
		show_message("Her guns have the range, and will not pause again.", 500)
		hold_fire("leviathan", false)
	end
end

-- Needle takes Sprat apart, a piece at a time, unless a player's hit draws her off. Either way the players are next.
local function hunt_sprat()
	local rescuer: string? = nil
	on_ship("needle", "hit", function(event)
		if is_player(event.by) then
			rescuer = event.by
		end
	end)
	local function is_over(): boolean
		return rescuer ~= nil or progress("strike") ~= "open" or count("sprat") == 0
	end
	local function chase(prey: string)
		clear_orders("needle")
		order("needle", "fight", prey)
	end

	local has_called = false
	for _, stage in {
		{ after = 800, health = 0.8, line = "hunted", by = "sprat" },
		{ after = 2200, health = 0.5, line = "gloat", by = "needle" },
		{ after = 2600, health = 0.25, line = "crippled", by = "sprat" },
	} do
		chase("sprat")
		order("sprat", "fight", "needle")
		if wait_until(is_over, stage.after) then
			break
		end
		set_health("sprat", math.min(health("sprat"), stage.health))
		speak(stage.line, stage.by)
		if not has_called then
			has_called = true
			show_message("Needle is on Sprat. One hit will draw her on to you.", 600)
		end
	end
	if progress("strike") ~= "open" then
		return
	elseif not rescuer then
		fail_objective("sprat_flies")
		clear_orders("sprat")
		order("sprat", "jump_out")
		wait(600)
	else
		complete_objective("sprat_flies")
		if has_called then
			speak("freed", "sprat")
		end
	end
	if progress("strike") == "open" then
		chase(if rescuer and count(rescuer) > 0 then rescuer else "players")
	end
end

-- Whichever the players take, the other gets away: the Leviathan will not stay hurt, or without her escort.
local function strike()
	checkpoint()
	local has_needle = not is_lost("needle")
	local has_beam_gone = false
	on_ship("leviathan", "component_lost", function(event)
		if string.sub(event.name, 1, 4) == "beam" then
			has_beam_gone = true
			remember("leviathan_beam", "lost")
			protect("leviathan", "all", 1, "beam*")
		elseif string.sub(event.name, 1, 9) == "generator" then
			local is_shielded = has_component("leviathan", "generator*")
			show_message(if is_shielded then "One generator is left." else "Her beams are bare. No gun covers the lower two.", 500)
		end
	end)

	do_not_disturb(WINGMEN, false)
	clear_orders(WINGMEN)
	order(WINGMEN, "fight")
	order(WINGMEN, "jump_in", "muster")
	create("thread")
	if count(WINGMEN) == 0 then
		remove({ "thread2", "thread3", "thread4" }) -- There is nobody to keep them off the player.
	else
		-- One guard comes straight for a player, or three after an alarm.
		spawn(function()
			wait(10)
			wait_for_jump_or_launch("thread")
			order(if alarms > 0 then { "thread4" } else { "thread2", "thread3", "thread4" }, "fight", members(WINGMEN)[1] or "players")
		end)
	end
	if has_needle then
		create("needle")
		protect("needle", "all_but_players", 0.6)
		spawn(function()
			wait(10)
			wait_for_jump_or_launch("needle")
			if count("sprat") > 0 then
				open_objective("sprat_flies")
				hunt_sprat()
			else
				order("needle", "fight", members(WINGMEN)[1] or "players")
			end
		end)
		speak("needle", "needle")
		speak("choose")
	else
		set_objective_text("strike", "Shoot off one of her beams")
		speak("beam_only")
	end
	open_objective("strike")
	spawn(man_the_guns)
	lead_to("leviathan")
	if progress("unseen") == "done" then
		show_message("One generator blew as she started. Press [target_part] to pick the other, which shields the beams.", 900)
	else
		show_message("Press [target_part] to pick a part. Her two generators shield the beams.", 900)
	end

	local seconds = CHARGING_SECONDS
	while not has_beam_gone and not (has_needle and count("needle") == 0) do
		if seconds == 0 then
			order("leviathan", "jump_out")
			show_ship("leviathan", 600)
			lose("strike", "too_late")
		elseif seconds == CHARGING_SECONDS - 85 then
			speak("grave", "bishop")
		elseif seconds == 45 then
			speak("charging")
		end
		if seconds <= 60 and seconds % 15 == 0 then
			show_message(tr("The Leviathan jumps in {seconds} s", { seconds = seconds }), 400)
		end
		wait(100)
		seconds -= 1
	end
	complete_objective("strike")
	hold_fire("leviathan", true)
	if progress("sprat_flies") == "open" then
		complete_objective("sprat_flies")
	end
	wait(150)
	if has_beam_gone then
		speak("beam_gone")
		if wing.is_flying("needle") then
			speak("needle_leaves", "needle")
			protect("needle", "all", 0.1)
			clear_orders("needle")
			order("needle", "jump_out")
		end
	else
		say_now("needle.dying")
		speak("needle_gone")
	end
	wait(300)
	order("leviathan", "jump_out")
	show_ship("leviathan", 500)
	wait_for_cutscene(480)
end

local function set_off(wreck: string)
	set_title(wreck, "A mined wreck")
	fire(wreck, CHARGE)
end

-- Sets off a charge in each wreck that is near a place, unless it has had one.
local is_blown: { [string]: boolean } = {}
local function blow_wrecks(place: Vec, within: number, most: number)
	for _, wreck in ships_near(place, within, "neutral") do
		if most > 0 and not is_blown[wreck] and class_of(wreck) == "scenery" then
			is_blown[wreck] = true
			set_off(wreck)
			most -= 1
		end
	end
end

local function escape()
	-- While the view is on the Leviathan, her guards leave with her, and the wing forms up on the way out.
	for _, ship in all_ships("hostile") do
		remove(ship)
	end
	for i, ship in members("kestrel") do
		local offset = vec(-3000 * i, 0, 2500 * (i // 2) * (-1) ^ i)
		place_at(ship, position_of("way_in") + offset, position_of("way_out") + offset)
	end
	wait_for_cutscene()
	checkpoint()
	say_now("reach_boneyard.charges")
	open_objective("escape")
	lead_to("way_out")
	clear_orders(WINGMEN)
	order(WINGMEN, "escort", "players")
	set_invulnerable("pyres", false)
	play_sound("siege_alarm")
	show_message("Hold [afterburner], and keep clear of the wrecks.", 500)

	-- Each hulk goes up just ahead of whoever leads. One is kept for the last shot.
	for _, pyre in { "pyre1", "pyre2", "pyre3", "pyre4" } do
		spawn(function()
			wait_until_near("players", pyre, 56000)
			fire(pyre, CHARGE)
			destroy(pyre)
		end)
	end
	spawn(function()
		local next_late = 0
		while progress("escape") == "open" do
			for _, player in members("players") do
				blow_wrecks(point_from(player, 26000), 24000, 1)
				-- Now and then one is late, and catches whoever has flown close by it.
				for _, wreck in ships_near(player, 24000, "neutral") do
					if now() > next_late and class_of(wreck) == "scenery" then
						next_late = now() + 400
						set_off(wreck)
					end
				end
			end
			wait(50)
		end
	end)
	local function is_anyone_clear(): boolean
		for _, player in members("players") do
			if distance(player, "way_out") < 30000 then
				return true
			end
		end
		return false
	end
	for seconds = ESCAPE_SECONDS, 1, -1 do
		if seconds <= 10 or (seconds % 10 == 0 and seconds < ESCAPE_SECONDS - 5) then
			show_message(tr("The yard goes up in {seconds} s", { seconds = seconds }), if seconds > 10 then 300 else 100)
		end
		if seconds % 20 == 10 then
			play_sound("siege_alarm")
		end
		if wait_until(is_anyone_clear, 100) then
			break
		end
	end
	if not is_anyone_clear() then
		destroy({ "pyres", "players" })
		fail_objective("escape")
		return
	end

	complete_objective("escape")
	play_cutscene("yard_burns")
	play_music("drift_calm")
	protect("kestrel", "all")
	-- The last hulks go one after another, close to the camera.
	local last = { "pyre5" }
	for i, offset in { vec(-22000, -16000, 14000), vec(4000, 12000, 30000), vec(-8000, -8000, -26000) } do
		spawn_ship({
			name = `last{i}`, type = "marauder", title = "Scrap", side = "neutral", speaker = "",
			position = position_of("pyre5") + offset, heading = 70 * i, roll = 100 * i,
		})
		table.insert(last, `last{i}`)
	end
	spawn(function()
		for _, hulk in last do
			fire(hulk, CHARGE)
			destroy(hulk)
			for _ = 1, 4 do
				blow_wrecks(position_of("pyre5"), 70000, 1)
				wait(50)
			end
		end
	end)
	wait(350)
	if not speak("spares", "tinker") then
		speak("clear")
	end
	wait_for_radio()
	wait(200)
	end_mission("success")
end

hunt()
waken()
strike()
escape()
