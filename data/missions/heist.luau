--!strict
-- Light fingers. The guards watch the coils unless they are angry with a player. It leaves the fact `coils`.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

-- A guard who is watching sees Mule from this far, and one who is chasing a player only by nearly hitting him.
local SIGHT, GLIMPSE = 32000, 7000
-- A guard notices a player who comes this near, and does not lose interest in one who stays so.
local NOTICE = 14000
-- How long a guard stays angry after a taunt or a hit.
local GRUDGE = 2200
-- How long the depot takes to replace a guard.
local RELIEF = 1200
-- How long the Petty Cash takes to charge her drive.
local CHARGE = 5500
local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
local TITLES = { watching = tr("Guard, watching"), angry = tr("Guard, after you"), on_mule = tr("Guard, after Mule") }

type Guard = { name: string, mood: "watching" | "angry" | "on_mule", until_tick: number }

local guards: { Guard } = {}
local is_alarm_up = false
local is_mule_in = false
local is_leaving = false
local made = 0

local has_said: { [string]: boolean } = {}
local function say_once(occasion: string)
	if not has_said[occasion] then
		has_said[occasion] = true
		say(`reach_heist.{occasion}`)
	end
end

local function set_mood(guard: Guard, mood: "watching" | "angry" | "on_mule", player: string?)
	guard.mood = mood
	clear_orders(guard.name)
	if guard.name ~= "needle" then
		set_title(guard.name, TITLES[mood])
	end
	if mood == "watching" then
		set_target(guard.name, nil)
		order(guard.name, "patrol", "beat", 160)
	elseif mood == "angry" then
		order(guard.name, "fight", player)
	else
		order(guard.name, "fight", "mule")
	end
end

-- A guard who is provoked brings along whoever is flying beside him.
local function provoke(guard: Guard, player: string)
	for _, other in guards do
		if distance(other.name, guard.name) < 9000 then
			other.until_tick = now() + GRUDGE
			if other.mood ~= "angry" then
				set_mood(other, "angry", player)
			end
		end
	end
end

local function post(name: string)
	local guard: Guard = { name = name, mood = "watching", until_tick = 0 }
	table.insert(guards, guard)
	leave_to_players(name, not is_alarm_up)
	set_mood(guard, "watching")
end

-- Sends ships in by a jump, to attack something. Fewer come if the wing is short-handed.
local function send(kind: string, title: string, number: number, target: string)
	made += 1
	local at = position_of("depot") + vec(math.random(-30000, 10000), -32000, math.random(-10000, 30000))
	spawn_ship({
		name = `answer{made}_`,
		type = kind,
		title = title,
		side = "hostile",
		count = math.max(number + player_count() - (if count(WINGMEN) > 2 then 1 else 2), 1),
		spacing = vec(4000, 0, 0),
		position = at,
		heading = facing(at, "getaway").heading,
		skill = 2,
		jump_in = true,
		order = "fight",
		target = target,
	})
end

local function raise_alarm(occasion: string)
	if is_alarm_up then
		return
	end
	is_alarm_up = true
	say_now(`reach_heist.{occasion}`)
	set_side({ "mule", "getaway" }, "friendly")
	for _, guard in guards do
		leave_to_players(guard.name, false)
	end
	set_side(WINGMEN, "friendly")
	do_not_disturb(WINGMEN, false)
	order({ "tinker", "sprat" }, "escort", "getaway")
	order({ "wren", "bishop" }, "escort", "mule")
	wing.say("reach_heist.wing_out", "wren")
	send("shrike", "Night watch", 3, "players")
end

local function update(guard: Guard)
	local target = target_of(guard.name)
	-- A taunt turns a pilot on the player by itself, so that is how the script hears of one.
	if guard.mood ~= "angry" and order_of(guard.name) == "fight" and target and is_player(target) then
		provoke(guard, target)
	end
	for _, player in members("players") do
		if guard.mood ~= "on_mule" and distance(guard.name, player) < NOTICE then
			provoke(guard, player)
		end
	end

	if guard.mood == "angry" and now() > guard.until_tick then
		set_mood(guard, "watching")
		if not is_alarm_up then
			say_once("bored")
		end
	end
	local sight = if guard.mood == "angry" then GLIMPSE else SIGHT
	if is_mule_in and not is_alarm_up and distance(guard.name, "mule") < sight then
		fail_objective("unseen")
		raise_alarm("seen")
	end
	if is_alarm_up and guard.mood == "watching" and count("mule") > 0 then
		set_mood(guard, "on_mule")
	end
end

-- The guards who are not busy with a player.
local function watchers(): { string }
	local names = {}
	for _, guard in guards do
		if guard.mood ~= "angry" then
			table.insert(names, guard.name)
		end
	end
	return names
end

on("hit", function(hit: HitEvent)
	for _, guard in guards do
		if guard.name == hit.ship and is_player(hit.by) then
			provoke(guard, hit.by)
		end
	end
end)

-- Killing a guard only brings a fresh one, who starts at the depot with his eyes open.
on("destroyed", function(event: DestroyedEvent)
	for index, guard in guards do
		if guard.name == event.ship then
			table.remove(guards, index)
			if is_alarm_up then
				return
			end
			say_once("relief")
			wait(RELIEF)
			made += 1
			post(spawn_ship({
				name = `relief{made}`,
				type = "shrike",
				skill = 0,
				racks = {},
				side = "hostile",
				position = position_of("depot") + vec(0, -30000, 0),
			})[1])
			return
		end
	end
end)

-- Keeps the count in the objective, and leads the players to whichever guard most needs a word.
local function run_guards()
	while not is_leaving do
		for _, guard in guards do
			if count(guard.name) > 0 then
				update(guard)
			end
		end
		local idle = watchers()
		if progress("draw") == "open" then
			set_objective_text("draw", if #idle > 0
				then tr("Taunt the guards. Still watching: {left}", { left = #idle })
				else tr("Lead the guards away, to the scrap heap"))
		end
		lead_to(idle[1] or (if is_alarm_up then "mule" else "scrap"))
		wait(25)
	end
	lead_to("getaway")
end

local function steal_first_coil()
	is_mule_in = true
	set_objective_text("draw", "Taunt the guards, and lead them away")
	complete_objective("draw")
	checkpoint()
	order("mule", "lift", "coil1")
	spawn(function()
		wait(1100)
		if not is_alarm_up then
			wing.say("reach_heist.gate", "bishop")
		end
	end)

	wait_for_event("pod_grabbed")
	say_if_free("reach_heist.grabbed", "mule")
	wait(1300)
	if not is_alarm_up then
		play_cutscene("lift")
	end
	wait_for_event("pod_lifted")
	if not is_alarm_up then
		complete_objective("unseen")
		raise_alarm("tripped")
	end
	show_message("A taunt or a hit still pulls a guard off Mule. [target_primary] picks the next.", 900)
	checkpoint()
	order("mule", "fit_pod", "getaway")
	wait(1800)
	send("brute", "Day watch", 3, "mule")
	wait_for_event("pod_fitted")
	complete_objective("steal")
	remember("coils", "1")
end

-- Mule goes back unless a player calls it off, which they may do until he has the coil in his beams.
local function try_for_second(): boolean
	checkpoint()
	local is_called_off = false
	local stop_listening = on("jump_requested", function()
		is_called_off = true
	end)
	local function wait_unless_called_off(condition: () -> boolean, ticks: number?): boolean
		wait_until(function()
			return is_called_off or condition()
		end, ticks)
		return not is_called_off
	end

	say_now("reach_heist.offer", "mule")
	say("reach_heist.odds", "getaway")
	wait(700)
	generic_comms(false)
	ready_jump(true)
	local hull = math.round(health("mule") * 100)
	show_message(tr("Mule's hull is at {hull}%. Press [jump] to leave with one coil, or let him go back.", { hull = hull }), 1200)
	local is_going = wait_unless_called_off(function()
		return false
	end, 900)
	if is_going then
		open_objective("second")
		protect(WINGMEN, "nobody")
		say("reach_heist.going_back", "mule")
		order("mule", "lift", "coil2")
		if is_lost("needle") then
			send("wasp", "Interceptor", 2, "mule")
		else
			create("needle")
			protect("needle", "all_but_players", 0.5)
			say("reach_heist.needle", "needle")
			say("reach_heist.vain")
			wait_for_jump_or_launch("needle")
			post("needle")
			leave_to_players("needle", true)
		end
		send("brute", "Day watch", 1, "players")
		show_message("[jump] still calls it off, until he has hold of the coil.", 1200)
		is_going = wait_unless_called_off(function()
			return holder_of("coil2") == "mule"
		end)
	end
	stop_listening()
	ready_jump(false)
	generic_comms(true)
	if not is_going then
		clear_orders("mule")
		order("mule", "fly", "getaway")
		say_now("reach_heist.called_off", "mule")
		return false
	end

	send("shrike", "Night watch", 3, "mule")
	wait_until(function()
		return order_of("mule") ~= "lift"
	end)
	say("reach_heist.has_second", "mule")
	order("mule", "fit_pod", "getaway")
	return true
end

-- The drive charges, under attack, while the last coil is stowed.
local function get_away(has_second: boolean)
	is_leaving = true
	checkpoint()
	create("bomber")
	send("shrike", "Night watch", 3, "players")
	say("reach_heist.charging", "getaway")
	wing.say("reach_heist.bombers", "sprat")
	show_message("[target_torpedo] targets the nearest torpedo.", 800)
	for left = CHARGE // 100, 1, -1 do
		set_objective_text("escape", tr("Guard the Petty Cash. She jumps in {seconds} s", { seconds = left }))
		lead_to(members("bomber")[1] or "getaway")
		if left == 12 then
			create("leviathan")
			if recall("leviathan_beam") == "lost" then
				hurt("leviathan", 100000, "beam0")
			end
			hold_fire("leviathan", true)
			leave_to_players("leviathan", true)
			set_targetable("leviathan", false)
			show_ship("leviathan", 400)
			say_now("reach_heist.leviathan")
		end
		wait(100)
	end
	set_objective_text("escape", "See the Petty Cash safely away")
	if has_second then
		wait_until(function()
			return holder_of("coil2") == "getaway"
		end)
		complete_objective("second")
		remember("coils", "2")
	end
	if count({ "mule", "getaway" }) < 2 then
		return
	end

	protect({ "mule", "getaway", "kestrel" }, "all")
	generic_comms(false)
	play_cutscene("away")
	say_now("reach_heist.receipt", "getaway")
	wait_for_cutscene(300)
	-- The beams take about as long to charge as the drive does, and so only singe her.
	hold_fire("leviathan", false)
	set_target("leviathan", "getaway")
	clear_orders("mule")
	order({ "mule", "getaway" }, "jump_out")
	order(WINGMEN, "jump_out")
	wait_for_cutscene(150)
	complete_objective("escape")
end

hold_fire("depot", true)
protect({ "depot", "gate", "coil" }, "all")
set_targetable({ "depot", "gate" }, false)
set_side(WINGMEN, "neutral")
-- The wing is only in danger if the players stay for a second coil.
protect(WINGMEN, "all", 0.2)
do_not_disturb(WINGMEN, true)
for _, name in members({ "light", "heavy" }) do
	post(name)
end
spawn(run_guards)

spawn(function()
	wait_until(function()
		return health("mule") < 0.5
	end)
	if count("mule") > 0 then
		say_now("reach_heist.mule_hurt", "mule")
	end
end)
on("destroyed", function(event: DestroyedEvent)
	if event.ship == "mule" or event.ship == "getaway" then
		show_ship(event.ship, 400)
		fail_objective("escape")
	end
end)

say("reach_heist.start")
show_message("[target_primary] targets a guard. To taunt him, press [comms], then 3, then 1. It works at any range.", 1500)
spawn(function()
	wait_until(function()
		return #watchers() < #guards
	end)
	say("reach_heist.bitten")
	wing.say("reach_heist.manners", "tinker")
end)

local function is_clear(): boolean
	for _, guard in guards do
		if guard.mood ~= "angry" or distance(guard.name, "coil1") < SIGHT then
			return false
		end
	end
	return true
end

-- If he is kept waiting, Mule settles for half of them, and will probably be seen.
local function is_clear_enough(): boolean
	return #watchers() <= #guards / 2
end

local is_clean = wait_until(is_clear, 5500)
if not is_clear_enough() then
	say("reach_heist.waiting", "getaway")
	show_message("The guards must be after you, and away from the coils. Taunt with [comms], 3, 1, or shoot them.", 1500)
end
if wait_until(is_clear_enough, 12000) then
	say(if is_clean then "reach_heist.going_in" else "reach_heist.going_anyway", "mule")
	steal_first_coil()
	get_away(try_for_second())
else
	say_now("reach_heist.too_late")
	wait(400)
	fail_objective("draw")
end
