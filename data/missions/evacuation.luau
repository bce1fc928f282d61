--!strict
-- Two streams of pods leave the Alcyone, and then her boats. Tithe kills her, and Wren goes after him.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local PASSENGERS, NEEDED, MOST = 900, 450, 800
local POD_LOAD, BOAT_LOAD = 40, 100
-- A pod or a boat is kept at this share of its armour, so that a player's stray shot is never the one that kills it.
local LAST_PLATE = 0.05
-- How many torpedoes are fired at the boats.
local LAST_SALVO = if difficulty() == "easy" then 2 else 3
local RAIDERS = { "crow", "rook", "jay", "daw", "rack", "kite", "raven", "bailiff", "shrew", "chough" }

local saved, lost = 0, 0
-- The load of each craft that has yet to leave: ten pods, and then five boats.
local waiting: { number } = {}
for number = 1, 15 do
	waiting[number] = if number <= 10 then POD_LOAD else BOAT_LOAD
end
-- The craft that are on their way, and every torpedo that has been fired.
local afloat: { string } = {}
local torpedoes: { string } = {}
local is_tithe_running = false

local said: { [string]: boolean } = {}
local function say_once(occasion: string, from: string?)
	if not said[occasion] and (not from or wing.is_flying(from)) then
		said[occasion] = say(`reach_evacuation.{occasion}`, from)
	end
end

local function tally(more_saved: number, more_lost: number)
	saved += more_saved
	lost += more_lost
	local figures = { saved = saved, lost = lost, needed = NEEDED }
	set_objective_text("rescue", tr("Bring in {needed}: {saved} safe, {lost} dead", figures))
	remember("saved", tostring(saved))
	if PASSENGERS - lost < MOST then
		fail_objective("most")
	end
	if PASSENGERS - lost < NEEDED and progress("rescue") == "open" then
		say_now("reach_evacuation.too_many")
		fail_objective("rescue")
	end
end

-- Launches the next craft, and follows it until it is taken aboard or lost.
local function send_off(group: string, number: number, gate: number, shelter: string)
	local load = table.remove(waiting, 1) :: number
	if load == 0 then
		return
	end
	local name, is_boat = `{group}{number}`, group == "boat"
	spawn_ship({
		name = name, group = group, type = if is_boat then "reach_boat" else "reach_pod", size = 2.5,
		title = if is_boat then tr("Boat: {load} aboard", { load = load }) else tr("Pod: {load} aboard", { load = load }),
		order = "fly", target = shelter, launch = { from = "alcyone", gate = gate },
	})
	start_launch(name)
	protect(name, "all", LAST_PLATE)
	table.insert(afloat, name)
	on_ship(name, "hit", function(hit: HitEvent)
		local is_spent = health(name) <= 2 * LAST_PLATE and hit.by ~= "" and side_of(hit.by) == "hostile"
		if hit.cause == "torpedo" or is_spent then
			destroy(name)
		end
	end)
	spawn(function()
		while count(name) > 0 and distance(name, shelter) > 34000 do
			wait(20)
		end
		table.remove(afloat, table.find(afloat, name))
		if count(name) > 0 then
			remove(name)
			tally(load, 0)
			say_once("pod_in")
		else
			tally(0, load)
			say_once(if is_boat then "boat_lost" else "pod_lost")
		end
	end)
end

local function stream(group: string, first_gate: number, shelter: string, interval: number)
	for number = 1, 5 do
		send_off(group, number, first_gate + number - 1, shelter)
		wait(interval)
	end
end

-- A bomber jumps in, lets its torpedoes go one by one, and leaves. Killing it saves the rest of them.
local function bomb(bomber: string, salvo: number, pick_target: (number) -> string?)
	create(bomber)
	leave_to_players(bomber, true)
	wait_for_jump_or_launch(bomber)
	for number = 1, salvo + player_count() // 3 do
		local target = pick_target(number)
		if count(bomber) == 0 or not target then
			break
		end
		local name, at = `{bomber}_torpedo{number}`, point_from(bomber, 3500, 0, -1800)
		local aim = facing(at, target)
		spawn_ship({
			name = name, type = "reach_slow_torpedo", title = tr("Torpedo"), side = "hostile", size = 2,
			position = at, heading = aim.heading, pitch = aim.pitch, order = "ram", target = target,
			-- The wing can stop one of those that are meant for the boats. All the rest are the players' work.
			leave_to_players = target == "alcyone" or number > 1,
		})
		play_sound("torpedo_away", name)
		table.insert(torpedoes, name)
		wait(400)
	end
	order(bomber, "jump_out")
end

local function at_the_liner(): string
	return "alcyone"
end

-- Each torpedo that reaches her kills forty of those who are still waiting.
local stop_counting_hits = on_ship("alcyone", "hit", function(hit: HitEvent)
	if hit.cause ~= "torpedo" then
		return
	end
	fail_objective("torpedoes")
	say_once("struck")
	for index, load in waiting do
		if load >= POD_LOAD then
			waiting[index] -= POD_LOAD
			tally(0, POD_LOAD)
			break
		end
	end
end)

local function nearest(player: string, ships: { string }): string?
	local best: string? = nil
	for _, ship in members(ships) do
		if not best or distance(player, ship) < distance(player, best) then
			best = ship
		end
	end
	return best
end

-- The display leads each player to what is most urgent, or to Tithe once they have chosen him.
spawn(function()
	while true do
		for _, player in members("players") do
			local is_chasing = is_tithe_running and count("tithe") > 0
				and (target_of(player) == "tithe" or is_ahead(player, "tithe", 30))
			local urgent = nearest(player, torpedoes) or nearest(player, RAIDERS) or nearest(player, afloat)
			lead_to(if is_chasing then "tithe" else urgent or "alcyone", player)
		end
		wait(100)
	end
end)

-- Shares some raiders out among the craft of one stream.
local function hunt(hunters: string, prey: string)
	wait_for_jump_or_launch(hunters)
	local craft = members(prey)
	for index, hunter in members(hunters) do
		if #craft > 0 then
			order(hunter, "fight", craft[(index - 1) % #craft + 1])
		end
	end
end

-- The first stream makes for the Meridian. The stock praise is too jaunty for a day on which pods die.
generic_comms(false)
set_health("alcyone", 0.34)
protect("alcyone", "all", 0.08)
protect("alcyone", "all", 1, "engine*")
protect("wren", "all", 0.3)
-- A player's stray shots and scrapes cost her nothing, but her captain notices them.
local liner_hull, strays = health("alcyone"), 0
on_ship("alcyone", "hit", function(hit: HitEvent)
	if hit.by == "" or not is_player(hit.by) then
		liner_hull = health("alcyone")
		return
	end
	set_health("alcyone", liner_hull)
	strays += 1
	if (strays >= 4 or hit.cause == "collision") and not said.boats and not said.rebuke then
		said.rebuke = say_if_free("reach_evacuation.rebuke")
	end
end)
local shelter = if is_lost("harbour") then "patience" else "harbour"
if is_lost("harbour") then
	create("patience")
end
tally(0, 0)
say_once("mayday")
spawn(function()
	stream("near", 1, "meridian", 220)
end)
wait(700)
say_once("wren_knows", "wren")
hunt("crow", "near")
wing.wait_until_thinned("crow", 1, 1700)

spawn(function()
	bomb("first_bomber", 3, at_the_liner)
end)
wait(400)
say_once("torpedoes")
wing.point_out("first_bomber")
show_message("Torpedoes can be shot down. [target_torpedo] targets the nearest, and [afterburner] catches it.", 1000)
wait(1200)
create("rook")
spawn(function()
	hunt("rook", "near")
end)
wait(400)
wing.wait_until_thinned(torpedoes, 0, 3000)
wing.wait_until_thinned({ "crow", "rook" }, 1, 1000)

-- The second stream leaves by her far side, and is attacked just as more torpedoes come from the other way.
checkpoint()
say_once(shelter)
stream("far", 7, shelter, 150)
create("jay")
spawn(function()
	hunt("jay", "far")
end)
if not is_lost("anvil") then
	create("anvil")
	leave_to_players("anvil", true)
	say_once("anvil")
	spawn(function()
		wait_for_jump_or_launch("anvil")
		create("rack")
		setup_launch("rack", "anvil", 0)
		start_launch("rack")
		wait(2500)
		order("anvil", "jump_out")
	end)
end
wait(900)
create({ "daw", "shrew" })
spawn(function()
	bomb("second_bomber", 3, at_the_liner)
end)
say_once("two_places")
show_message("Target a raider, and send the wing after it with [wing_attack].", 900)
wait(1800)
wing.wait_until_thinned(torpedoes, 0, 3500)
wing.wait_until_thinned({ "jay", "rack", "daw", "shrew" }, 1, 3000)

-- The boats get clear, because her captain stays to hold her steady.
taunts(false)
spawn(function()
	stream("boat", 1, "meridian", 220)
end)
create("chough")
say_once("boats")
say_once("wren_pleads", "wren")
say_once("staying")
wait_for_radio()
stop_counting_hits()
if progress("torpedoes") == "open" then
	complete_objective("torpedoes")
end

create("tithe")
protect("tithe", "all")
order("tithe", "fly", "far_side")
follow_curve("tithe", "tithe_run", 1300)
play_cutscene("the_end_of_her")
say_now("reach_evacuation.tithe")
for _ = 1, 2 do
	wait_for_cutscene(200)
	fire("tithe", "torpedo", "alcyone")
end
wait_for_cutscene(160)
say_now(if wing.is_flying("wren") then "reach_evacuation.farewell" else "reach_evacuation.farewell_alone")
wait_for_cutscene(780)
destroy("alcyone")
wait_for_cutscene(200)
create("kite")
wait_for_cutscene()
wait_for_jump_or_launch("kite")
-- The players come out of it facing the wreck, with the choice on either hand, and Wren where they can see her go.
for index, ship in members({ "wren", "players" }) do
	place_at(ship, vec(48000 + 5000 * index, -10000 - 900 * index, 140000), "alcyone")
end
checkpoint()

-- The choice. Tithe goes one way, and the boats the other.
protect("tithe", "nobody")
protect("tithe", "all_but_players", 0.55)
open_objective("revenge")
set_target("players", "kite1")
is_tithe_running = true
if wing.say("reach_evacuation.father", "wren") then
	clear_orders("wren")
	order("wren", "fight", "tithe")
	do_not_disturb("wren", true)
	say_once("choose")
else
	say_once("choose_alone")
end
show_message("Turn right to go after Tithe, or left to stay with the boats.", 900)
for _, name in members({ "tinker", "bishop" }) do
	clear_orders(name)
	order(name, "escort", afloat[#afloat] or "meridian")
end

local function is_tithe_pressed(): boolean
	local player = nearest("tithe", { "players" })
	return player ~= nil and target_of(player) == "tithe" and distance(player, "tithe") < 45000
end

-- He turns on whoever follows. If that is only Wren, he cripples her and goes.
spawn(function()
	wait(1000)
	if wait_until(is_tithe_pressed, 2600) then
		create("bailiff")
		order("tithe", "fight", "players")
		say_once("followed", "tithe")
		wing.wait_until_thinned("tithe", 0, 5500)
	elseif wing.is_flying("wren") and count("tithe") > 0 then
		set_health("wren", 0.3)
		clear_orders("wren")
		order("wren", "stop")
		set_disabled("wren", true)
		say_once("wren_hit", "wren")
		say_once("spared", "tithe")
		remember("wren_left", "true")
		wait_for_radio()
	end
	order("tithe", "jump_out")
	wait_until_gone("tithe")
	is_tithe_running = false
	if progress("revenge") == "done" then
		say("tithe.dying")
		say_once("tithe_dead", "wren")
		do_not_disturb("wren", false)
		order("wren", "escort", "players")
	end
end)

hunt("kite", "boat")
wait(1000)
wing.wait_until_thinned("kite", 1, 1200)
create("raven")
wait(800)
say_once("last_torpedoes")
bomb("last_bomber", LAST_SALVO, function(number)
	local boats = members("boat")
	return boats[#boats + 1 - number]
end)

-- Once nothing can touch them, the last boats are as good as in.
wait_until(function()
	return #afloat == 0 or count(torpedoes) + count(RAIDERS) == 0
end)
wait_until(function()
	return not is_tithe_running
end)
order(RAIDERS, "jump_out")
if progress("rescue") == "open" then
	if #afloat > 0 then
		show_ship(afloat[1], 600)
		say_once("clear", "bishop")
		wait(600)
		for _, name in afloat do
			place_at(name, point_from("meridian", 0, 0, -12000))
		end
		wait(40)
	end
	show_ship("meridian", 900)
	say_once(if saved >= MOST then "count_good" else "count_bad")
	wait(600)
	if progress("most") == "open" then
		complete_objective("most")
	end
	complete_objective("rescue")
end
