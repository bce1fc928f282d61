--!strict
-- Light fingers. The guards watch the coils unless they are angry with a player, and nothing angers them like
-- losing a vat of their gin. It leaves the fact `coils`.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

-- A guard who is watching sees Mule from this far, and one who is chasing a player only by nearly hitting him.
local SIGHT, GLIMPSE = 32000, 7000
-- A guard notices a player who comes this near, and does not lose interest in one who stays so.
local NOTICE = 14000
-- How long a guard stays angry after a taunt or a hit.
local GRUDGE = 2200
-- How long every guard does, however far away, after a vat has gone up.
local FURY = 3500
-- How long the depot takes to replace a guard.
local RELIEF = 2500
-- How long the Petty Cash takes to charge her drive.
local CHARGE = 5500
-- The share of Mule's hull that the trap on the first coil takes.
local TRAP = 0.3
local VATS = count("vat")
local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
local TITLES = { watching = tr("Watchful guard"), angry = tr("Angry guard"), on_mule = tr("Guard chasing Mule") }

type Guard = { name: string, mood: "watching" | "angry" | "on_mule", until_tick: number }

local guards: { Guard } = {}
local is_alarm_up = false
local is_mule_exposed = false
local is_choosing = false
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
			other.until_tick = math.max(other.until_tick, now() + GRUDGE)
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
	if is_mule_exposed and not is_alarm_up and distance(guard.name, "mule") < sight then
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

on_ship("vat", "destroyed", function(event: DestroyedEvent)
	local culprit = if is_player(event.by) then event.by else members("players")[1]
	if not culprit or is_leaving then
		return
	end
	for _, guard in guards do
		guard.until_tick = now() + FURY
		set_mood(guard, "angry", culprit)
	end
	if count("vat") == VATS - 1 and not is_alarm_up then
		say_now(if is_lost("tinker") then "reach_heist.insult_alone" else "reach_heist.insult")
		say("reach_heist.outrage")
		show_message("Each vat brings every guard to you. Keep some for when Mule needs it.", 900)
	elseif count("vat") == 0 then
		say("reach_heist.last_vat")
		show_message("No vats are left. To turn a guard, hit him, or taunt him from the [comms] menu.", 900)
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

-- Keeps the count in the objective, and leads the players to whatever will turn the guards who are watching.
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
				then tr("Shoot a vat, or a guard. Still watching: {left}", { left = #idle })
				else tr("Keep the guards at the still, away from the coils"))
		end
		if is_choosing then
			lead_to(if health("mule") > 0.35 then "coil2" else "getaway")
		elseif is_alarm_up then
			lead_to(idle[1] or "mule")
		else
			lead_to(if #idle > 0 then members("vat")[1] or idle[1] else "scrap")
		end
		wait(25)
	end
	lead_to("getaway")
end

-- Nobody can cover Mule while they are watching him, so only the trap on the coil can hurt him meanwhile.
local function show_lift()
	is_mule_exposed = false
	set_invulnerable("mule", true)
	play_cutscene("lift")
	say_now("reach_heist.free", "mule")
	wait_for_cutscene(380)
	spawn_ship({ name = "trap", type = "fuel_tank", title = tr("Booby trap"), side = "neutral", size = 0.4, position = point_from("mule", 0, 1800, -1000) })
	destroy("trap")
	set_health("mule", math.max(health("mule") - TRAP, 0.05))
	say("reach_heist.wired", "mule")
	wait_for_cutscene()
	set_invulnerable("mule", false)
end

local function steal_first_coil()
	is_mule_exposed = true
	set_objective_text("draw", "Draw the guards away from the coils")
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
	wait(600)
	spawn(show_lift)
	wait_for_event("pod_lifted")
	if not is_alarm_up then
		complete_objective("unseen")
		raise_alarm("tripped")
	end
	show_message("A hit, a taunt or a vat still pulls guards off Mule. [target_primary] picks the next.", 900)
	checkpoint()
	order("mule", "fit_pod", "getaway")
	wait(1800)
	send("brute", "Day watch", 3, "mule")
	wait_for_event("pod_fitted")
	complete_objective("steal")
	remember("coils", "1")
end

local function is_anyone_at_coil(): boolean
	for _, player in members("players") do
		if distance(player, "coil2") < 12000 then
			return true
		end
	end
	return false
end

-- The players choose by where they fly: Mule goes back only if one of them leads the way.
local function try_for_second(): boolean
	checkpoint()
	say_now("reach_heist.offer", "mule")
	say("reach_heist.odds", "getaway")
	is_choosing = true
	set_title("coil2", "Second coil")
	wait(500)
	local hull = math.round(health("mule") * 100)
	show_message(tr("Mule's hull is at {hull}%. Fly to the second coil to try for it, or stay away to leave with one.", { hull = hull }), 1200)
	local is_going = false
	for left = 20, 1, -1 do
		set_objective_text("escape", tr("Fly to the second coil within {seconds} s, or leave with one", { seconds = left }))
		is_going = wait_until(is_anyone_at_coil, 100)
		if is_going then
			break
		end
	end
	is_choosing = false
	set_objective_text("escape", "See the Petty Cash safely away")
	if not is_going then
		say_now("reach_heist.called_off", "mule")
		return false
	end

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
		show_message("To taunt your target, press [comms], then 3, then 1. It works at any range.", 1200)
		wait_for_jump_or_launch("needle")
		post("needle")
		leave_to_players("needle", true)
	end
	send("brute", "Day watch", 1, "players")
	wait_until(function()
		return holder_of("coil2") == "mule"
	end)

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
	set_targetable("vat", false)
	create("bomber")
	send("shrike", "Night watch", if has_second then 2 else 3, if has_second then "mule" else "players")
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
	-- The beams have time to singe her, and no more.
	hold_fire("leviathan", false)
	set_target("leviathan", "getaway")
	wait_for_cutscene(380)
	clear_orders("mule")
	order({ "mule", "getaway" }, "jump_out")
	order(WINGMEN, "jump_out")
	wait_for_cutscene(330)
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
	if count("mule") > 0 and not is_choosing then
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
show_message("[target_primary] targets a vat of the guards' still.", 900)

local function is_clear(): boolean
	for _, guard in guards do
		if guard.mood ~= "angry" or distance(guard.name, "coil1") < SIGHT then
			return false
		end
	end
	return true
end

if not wait_until(is_clear, 6000) then
	say("reach_heist.waiting", "getaway")
	show_message("Every guard must be after you, and away from the coils. Shoot a vat, and stay by the still.", 1500)
end
if wait_until(is_clear, 12000) then
	say("reach_heist.going_in", "mule")
	steal_first_coil()
	get_away(try_for_second())
else
	say_now("reach_heist.too_late")
	wait(400)
	fail_objective("draw")
end
