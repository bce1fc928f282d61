--!strict
-- A hunt past sleeping sentries, a battleship that wakes, and a run from the burning yard.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local WINGMEN = { "tinker", "bishop", "sprat" }
-- A sentry sees an uncloaked ship, or hears any scan, within this distance.
local SIGHT = 32000
-- It must see a ship for this long to raise the alarm, which is the time to kill it.
local CALLING_TICKS = 400
-- A cloak goes on hiding its ship for this long after it is switched off.
local UNCLOAKING_TICKS = 250
-- The Leviathan leaves by herself on this tick, or this long after she is found.
local SAILING_TICK = 33000
local CHARGING_SECONDS = 170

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
		show_message("You are seen. Fight, or press [cloak] and slip away.", 600)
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
			show_message("A sentry is waking. Kill it, or press [cloak].", 300, seen)
		end
		seen_for = if seen then seen_for + 20 else 0
		if seen_for >= CALLING_TICKS then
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

local function hunt()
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
		wait_until_near("players", "sentry2", 50000)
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
	steer("leviathan", 0, 0, 0, 0.6)
	play_music("siege_fight")
	play_cutscene("waking")
	say_now("reach_boneyard.warm")
	speak("cast_off")
	wait_for_cutscene(300)
	hold_fire("leviathan", false)
	set_target("leviathan", "stopper")
	wait_for_cutscene(550)
	destroy("stopper")
	wait_for_cutscene()
	set_invulnerable("leviathan", false)
	protect("leviathan", "all", 0.9)

	-- A player who has come unseen finds her gunners still at breakfast.
	if progress("unseen") == "done" then
		hold_fire("leviathan", true)
		speak("surprise")
		spawn(function()
			wait(3000)
			hold_fire("leviathan", false)
		end)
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
		end
	end)

	do_not_disturb(WINGMEN, false)
	clear_orders(WINGMEN)
	order(WINGMEN, "fight")
	order(WINGMEN, "jump_in", "muster")
	create("thread")
	if count(WINGMEN) == 0 then
		remove({ "thread2", "thread3" }) -- There is nobody to keep them off the player.
	else
		-- Only one of the guards comes straight for a player.
		spawn(function()
			wait(10)
			wait_for_jump_or_launch("thread")
			order({ "thread2", "thread3" }, "fight", members(WINGMEN)[1] or "players")
		end)
	end
	if has_needle then
		create("needle")
		protect("needle", "all_but_players", 0.6)
		spawn(function()
			wait(10)
			wait_for_jump_or_launch("needle")
			order("needle", "fight", members(WINGMEN)[1] or "players")
		end)
		speak("needle", "needle")
		speak("choose")
	else
		set_objective_text("strike", "Shoot off one of her beams")
		speak("beam_only")
	end
	open_objective("strike")
	lead_to("leviathan")
	show_message("Press [target_part] to pick a part. Her two generators shield the beams.", 900)

	local seconds = CHARGING_SECONDS
	while not has_beam_gone and not (has_needle and count("needle") == 0) do
		if seconds == 0 then
			order("leviathan", "jump_out")
			show_ship("leviathan", 600)
			lose("strike", "too_late")
		elseif seconds == CHARGING_SECONDS - 22 then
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
	lead_to("way_out")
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
	wait_for_cutscene()
end

local function escape()
	checkpoint()
	speak("charges")
	open_objective("escape")
	create("swarm")
	clear_orders(WINGMEN)
	order(WINGMEN, "escort", "players")
	set_invulnerable({ "pyres", "regent", "behemoth" }, false)
	show_message("Cloak to shake off the guards, and hold [afterburner].", 600)

	-- Each hulk goes up just ahead of whoever leads. One is kept for the last shot.
	for _, pyre in { "pyre1", "pyre3", "pyre4" } do
		spawn(function()
			wait_until_near("players", pyre, 62000)
			destroy(pyre)
		end)
	end
	local function is_anyone_clear(): boolean
		for _, player in members("players") do
			if distance(player, "way_out") < 36000 then
				return true
			end
		end
		return false
	end
	for seconds = 80, 1, -1 do
		if seconds <= 74 then
			show_message(tr("The yard goes up in {seconds} s", { seconds = seconds }), 100)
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
	wait(100)
	for _, ship in all_ships("hostile") do
		remove(ship)
	end
	destroy({ "pyres", "behemoth", "regent" })
	wait(450)
	if not speak("spares", "tinker") then
		speak("clear")
	end
	wait_for_radio()
	wait(300)
	end_mission("success")
end

hunt()
waken()
strike()
escape()
