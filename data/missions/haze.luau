--!strict
-- The relays find the first tanker. For each of the others two voices call, and one of them is Hush.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
-- The tankers jump if they are left in peace for this long. Hush and his Wraiths stay only so long in a fight.
local WARM_UP, DUEL, PATIENCE = 27000, 8000, 3800
-- How long Hush is in plain sight each time that he speaks.
local EXPOSED = 900
-- How near a hiding place a player must come to see what is in it.
local SIGHT, TRAP = 30000, 25000
-- How far off each pair of contacts lies.
local LEG = 90000
local HEART = vec(20000, 0, 260000)

local voice = if is_lost("hush") then "echo" else "hush"
local hunters: { string } = {}
local last_alarm = 0
-- The tankers that left Ember sent their escorts here.
local from_ember = tonumber(recall("tankers")) or 1

local function speak(occasion: string, from: string?): boolean
	return if from then wing.say(`reach_haze.{occasion}`, from) else say(`reach_haze.{occasion}`)
end

local function is_near(what: string, within: number): boolean
	for _, player in members("players") do
		if distance(player, what) < within then
			return true
		end
	end
	return false
end

-- Sends some ships after the players, with more for more of them.
local function send(kind: string, number: number, at: Vec, skill: number): { string }
	local ships = spawn_ship({
		name = `{kind}{#hunters}_`, type = kind, title = if kind == "reach_wraith" then tr("Wraith") else tr("Raider"), side = "hostile",
		count = number + player_count() // 2, spacing = { 3000, 1200, 1500 }, position = at,
		heading = facing(at, "players").heading, order = "fight", target = "players", skill = skill,
	})
	set_device(ships, "cloak", true)
	table.move(ships, 1, #ships, #hunters + 1, hunters)
	if kind == "reach_wraith" then
		-- A Wraith that has not made its kill slips away, and nobody is told.
		spawn(function()
			wait(PATIENCE)
			clear_orders(ships)
			order(ships, "flee", "players")
			set_device(ships, "cloak", true)
			wait(400)
			remove(ships)
		end)
	end
	return ships
end

-- Has a cloaker fly straight and in plain sight for so long, which is time enough for a lock. Then it hunts again.
local function expose(ship: string, ticks: number)
	clear_orders(ship)
	order(ship, "cruise")
	set_device(ship, "cloak", false)
	if not wing.wait_until_thinned(ship, 0, ticks) then
		clear_orders(ship)
		order(ship, "fight", "players")
		set_device(ship, "cloak", true)
	end
end

-- A place near the one that is wanted, with no ice in it.
local function clear_of_ice(at: Vec): Vec
	while #ships_near(at, 14000, "neutral") > 0 do
		at += vec(0, -5000, 0)
	end
	return at
end

local function stalk(number: number, skill: number)
	send("reach_wraith", number, clear_of_ice(point_from("players", -32000, 6000, 4000)), skill)
end

local function hide_tanker(number: number, place: string): string
	local name = `tanker{number}`
	spawn_ship({ name = name, type = "reach_tanker", title = tr("Tanker"), side = "hostile", position = position_of(place), heading = 70 * number })
	spawn_ship({ name = `load{number}_`, type = "reach_tanker_load", title = tr("Fuel tank"), side = "hostile", count = 3, size = 0.8, stowed_on = name })
	-- One good pass will finish it.
	set_health(name, 0.5, "hull")
	return name
end

-- The marker is there for five seconds in every eight, and is the further out the further off the tanker is.
local function take_bearings(tanker: string)
	set_title("bearing", tr("Transmission"))
	while count(tanker) > 0 do
		if is_near(tanker, SIGHT) then
			lead_to(tanker)
			wait(50)
		else
			local doubt = math.min(distance("players", tanker), 150000) * 0.12
			place_at("bearing", position_of(tanker) + vec(math.random() * 2 - 1, math.random() - 0.5, math.random() * 2 - 1) * doubt)
			play_sound("scan")
			lead_to("bearing")
			wait(500)
			lead_to()
			wait_until(function()
				return is_near(tanker, SIGHT)
			end, 300)
		end
	end
	lead_to()
end

-- Holds until a tanker is found and destroyed. Its guards wake as it is seen.
local function hunt(number: number, tanker: string, wake_guards: (Vec) -> ())
	spawn(function()
		wait_until(function()
			return count(tanker) == 0 or is_near(tanker, SIGHT + 12000)
		end)
		wake_guards(position_of(tanker) + vec(0, -9000, 6000))
	end)
	take_bearings(tanker)
	last_alarm = now()
	-- Only the Wraiths stay, with nothing left to guard.
	for _, ship in members(hunters) do
		if type_of(ship) == "shrike" then
			clear_orders(ship)
			order(ship, "jump_out")
		end
	end
	set_objective_text("hunt", tr("Destroy the tankers: {left} left", { left = 3 - number }))
end

local function bring_voice()
	create(voice)
	place_at(voice, clear_of_ice(point_from("players", -22000, -5000, 3000)), "players")
	set_device(voice, "cloak", true)
	order(voice, "fight", "players")
end

-- Where the false voice leads there is a wreck, a shell of mines, and two Wraiths.
local function spring_trap(round: number, place: string)
	fail_objective("wary")
	lead_to()
	say_now(if voice == "hush" then `reach_haze.sprung_{round}` else "reach_haze.sprung_echo")
	send("reach_wraith", 2, position_of(place) + vec(0, -10000, 0), 2)
end

local function lay_trap(round: number, place: string)
	local middle = position_of(place)
	spawn_ship({ name = `bait{round}`, type = "wreck_3", side = "neutral", size = 0.6, position = middle, heading = 50 * round })
	for number = 1, 24 do
		local angle = 2.4 * number
		local offset = vec(math.sin(angle), (number - 12.5) / 16, math.cos(angle)):unit() * 17000
		spawn_ship({ name = `mine{round}_{number}`, type = "reach_drift_mine", title = tr("Mine"), size = 4, position = middle + offset })
	end
end

local function post_picket(name: string, at: Vec)
	spawn_ship({ name = name, group = "pickets", type = "reach_picket", title = tr("Picket gun"), side = "hostile", position = clear_of_ice(at) })
end

type Caller = { name: string, title: string, line: string }
local RELAYS: Caller = { name = "", title = tr("The relays' contact"), line = "true_relay" }

local function first_flying(callers: { Caller }): Caller
	for _, caller in callers do
		if wing.is_flying(caller.name) then
			return caller
		end
	end
	return RELAYS
end

-- Two voices call from two places, and chance says which is where. Gives the tanker, once a player has been to either.
local function two_calls(round: number, liar: Caller, friend: Caller): string
	local trap, lair = `trap{round}`, `lair{round}`
	wait_for_radio()
	resupply("players")
	checkpoint()
	speak(liar.line)
	if is_lost(liar.name) then
		speak("dead_voice")
	end
	wait_for_radio()
	speak(friend.line)
	wait(200)

	-- The players come out of a short view level and facing the fork, with one contact to the left and one to the right.
	local here = position_of("players")
	local onward = vec(HEART.x - here.x, 0, HEART.z - here.z):unit()
	for _, player in members("players") do
		place_at(player, position_of(player), position_of(player) + onward * LEG)
	end
	show_ship("players", 300)
	wait(300)
	local side = if math.random(2) == 1 then 1 else -1
	local aside = vec(onward.z, 0, -onward.x) * side * 0.55
	local level = vec(here.x, math.clamp(here.y, -12000, 12000), here.z)
	place_at(trap, clear_of_ice(level + (onward + aside):unit() * LEG))
	place_at(lair, clear_of_ice(level + (onward - aside):unit() * LEG))
	local tanker = hide_tanker(round + 1, lair)
	lay_trap(round, trap)
	for _, place in { trap, lair } do
		post_picket(`{place}_picket`, here:lerp(position_of(place), 0.6))
	end
	set_title(trap, liar.title)
	set_title(lair, friend.title)
	for _, player in members("players") do
		local calls = { first = liar.title, one = oclock(player, trap), second = friend.title, two = oclock(player, lair) }
		show_message(tr("{first}: {one} o'clock. {second}: {two} o'clock. Fly to the voice that you believe.", calls), 1200, player)
	end

	-- The choice is made in peace. The Wraiths catch up on the way.
	stalk(round + 1, 2)

	-- The marker goes to and fro between them. Once both have been seen, it settles on whichever a player points at.
	local began = now()
	local is_trap_left = seen_from("players", trap).right < seen_from("players", lair).right
	set_objective_text("hunt", tr("Choose: {left}, or {right}", {
		left = title_of(if is_trap_left then trap else lair),
		right = title_of(if is_trap_left then lair else trap),
	}))
	while count(tanker) > 0 and not is_near(lair, SIGHT + 10000) and not is_near(trap, TRAP) do
		local beat = (now() - began) // 70
		for _, player in members("players") do
			local marked = if (beat % 2 == 0) == (side == 1) then lair else trap
			for _, place in { trap, lair } do
				if beat >= 8 and is_ahead(player, place, 22) then
					marked = place
				end
			end
			lead_to(marked, player)
			publish("reach_other_contact", if marked == lair then trap else lair, player)
		end
		wait(10)
	end
	publish("reach_other_contact", nil, "players")
	set_objective_text("hunt", tr("Destroy the tankers: {left} left", { left = 3 - round }))
	local is_fooled = is_near(trap, TRAP)
	if is_fooled then
		spring_trap(round, trap)
	end
	if not speak(`denial_{liar.name}`, liar.name) and round == 1 then
		speak("denial")
	end
	if is_fooled then
		wing.wait_until_thinned(hunters, 1, 1500)
	end
	speak(`talk_{round + 1}`)
	return tanker
end

-- The wing goes to its posts, and leaves the players alone.
generic_comms(false)
taunts(false)
do_not_disturb(WINGMEN, true)
hold_fire(WINGMEN, true)
set_disabled("meridian", true)
for index, name in WINGMEN do
	spawn(function()
		order(name, "cruise")
		wait(100 + 90 * index)
		clear_orders(name)
		order(name, "fly", `{name}_post`)
	end)
end
spawn(function()
	wait_until(function()
		return now() > last_alarm + WARM_UP
	end)
	if progress("hunt") == "open" then
		say_now("reach_haze.too_late")
		fail_objective("hunt")
		wait(600)
		end_mission("failure")
	end
end)
speak("check_tinker", "tinker")
speak("check_wren", "wren")
local first = hide_tanker(1, "first")
wait(500)
speak("talk_1")
show_message("The marker lasts only as long as a transmission. Turn to it, and hold that line.", 1000)
hunt(1, first, function()
	-- The first Wraith is caught in the open, so that the hound can be tried on it.
	local wraiths = send("reach_wraith", 1, clear_of_ice(point_from("players", 30000, 0, 1500)), 1)
	say_now("reach_haze.wraith")
	show_message("[target_nearest] targets the Wraith. Lock on, and [launch_missile] sends a hound, which follows a cloak.", 1400)
	expose(wraiths[1], 600)
end)
say_now("reach_haze.first_down")
wing.wait_until_thinned(hunters, 0, 1000)

local second = two_calls(1, { name = "tinker", title = tr("Tinker's contact"), line = "false_tinker" }, first_flying({
	{ name = "bishop", title = tr("Bishop's contact"), line = "true_bishop" },
	{ name = "sprat", title = tr("Sprat's contact"), line = "true_sprat" },
}))
hunt(2, second, function(at)
	send("shrike", 2 + from_ember // 3, at, 2)
end)
wing.wait_until_thinned(hunters, 0, 1000)

local third = two_calls(2, { name = "wren", title = tr("Wren's contact"), line = "false_wren" }, first_flying({
	{ name = "tinker", title = tr("Tinker's contact"), line = "true_tinker" },
}))
hunt(3, third, function(at)
	send("shrike", 1 + (from_ember + 1) // 2, at, 2)
	send("reach_wraith", 1, at + vec(0, -4000, 9000), 2)
end)
if progress("hunt") == "failed" then
	return
end
complete_objective("hunt")
if progress("wary") == "open" then
	complete_objective("wary")
end
remember("starved", "true")
wing.wait_until_thinned(hunters, 0, 1000)

-- The last voice that he borrows is Lantern's.
resupply("players")
show_message("Your racks are full again.", 400)
checkpoint()
speak("last_down")
wait_for_radio()
bring_voice()
say_now("reach_haze.not_me")
if voice == "hush" then
	speak("reveal")
end
speak("fix")
open_objective("silence")
play_music("ace_duel")
stalk(2, 2)

-- He cannot resist talking, and he cannot transmit through a cloak.
local function show_voice()
	play_sound("scan")
	lead_to(voice)
	spawn(function()
		wait(260)
		if count(voice) > 0 then
			set_target("players", voice)
		end
	end)
	expose(voice, EXPOSED)
	lead_to()
end
spawn(function()
	wait_for_radio()
	show_message("When the voice speaks, its cloak drops. Turn to the marker, lock on, and send a hound.", 900)
	for number = 1, 4 do
		if count(voice) == 0 or progress("silence") ~= "open" then
			return
		end
		if number <= 2 then
			speak(`mock_{number}`)
		elseif voice == "hush" then
			say("hush.taunt", voice)
		end
		show_voice()
		if number == 1 and count(voice) > 0 then
			speak("steady", "sprat")
		end
		wait(800)
	end
end)
spawn(function()
	-- When he is hurt he calls in the last of his Wraiths.
	wait_until(function()
		return count(voice) == 0 or health(voice) < 0.7
	end)
	if count(voice) > 0 and progress("silence") == "open" then
		if voice == "hush" then
			say_if_free("hush.hurt", voice)
		end
		stalk(2, 2)
	end
end)
if wing.wait_until_thinned(voice, 0, DUEL) then
	complete_objective("silence")
	if voice == "hush" then
		say_now("hush.dying")
	end
	show_ship(voice, 350)
	wait(350)
else
	fail_objective("silence")
	speak("slips", "hush")
	clear_orders(voice)
	order(voice, "jump_out")
	wait(400)
end

-- The wing comes out of the fog.
remove(hunters)
remove("pickets")
local home = clear_of_ice(point_from("players", 0, 0, 20000)) + vec(0, -12000, 0)
for index, ship in members({ "players", "tinker", "wren", "bishop", "sprat" }) do
	local at = home + vec(1500 * (index // 2) * (-1) ^ index, 0, 1100 * (index // 2))
	place_at(ship, at, at + vec(0, 0, -1))
end
clear_orders(WINGMEN)
play_music("drift_calm")
speak("quiet")
speak("answer", "tinker")
show_ship("kestrel", 1300)
wait_for_radio()
end_mission("success")
