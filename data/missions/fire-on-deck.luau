--!strict
-- Limpets take the Meridian's guns while she burns. They are a feint, and Magpie has come for the captain's key.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

-- How long a pod takes to cut through.
local CUTTING_TICKS = 2400
-- The share of the hull that a captured gun costs in a second, and how many seconds it can fire before it bursts.
local GUN_DAMAGE, GUN_SECONDS = 0.0022, 32
local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
local FIGHTERS = { "crow", "swarm", "rook", "guard", "wrath" }

-- The foot of each gun, in the Meridian's frame and in the order of her ports. Those with a positive Y are underneath.
type Gun = { at: Vec, title: string }
local GUNS: { Gun } = {
	{ at = vec(-2900, 1900, 19000), title = tr("port chin gun") },
	{ at = vec(0, -2400, 12500), title = tr("bow gun") },
	{ at = vec(2000, -3000, 3800), title = tr("starboard deck gun") },
	{ at = vec(-7200, -1800, -12500), title = tr("port wing gun") },
	{ at = vec(0, -2700, -17800), title = tr("stern gun") },
	{ at = vec(7200, -1800, -12500), title = tr("starboard wing gun") },
	{ at = vec(2900, 1900, 19000), title = tr("starboard chin gun") },
	{ at = vec(-2000, -3100, 3800), title = tr("port deck gun") },
}

-- What stands for each boarding party now, by its number: its car, then its pod, and then the gun that it has taken.
local boarders: { [number]: string } = {}
local parties_sent, guns_lost = 0, 0
local hull = 0.5
local is_truce = false

local said: { [string]: boolean } = {}
local function say_once(occasion: string, from: string?)
	if not said[occasion] and (not from or wing.is_flying(from)) then
		said[occasion] = say(`reach_fire_on_deck.{occasion}`, from)
	end
end

local function parties_left(): number
	local left = 0
	for _ in boarders do
		left += 1
	end
	return left
end

local function wait_for_hull(left: number, ticks: number?)
	wait_until(function()
		return parties_left() <= left
	end, ticks)
end

local function take_gun(party: number, gun: Gun)
	local name = `taken{party}`
	spawn_ship({
		name = name, type = "reach_taken_gun", title = tr("Captured {gun}", { gun = gun.title }), side = "hostile",
		relative_to = "meridian", position = gun.at, roll = if gun.at.y > 0 then 180 else 0, size = 0.7,
		order = "ride", target = "meridian", leave_to_players = true,
	})
	boarders[party] = name
	guns_lost += 1
	show_message(tr("They have the {gun}.", { gun = gun.title }))
	say_once("gun_taken")
	if guns_lost > 3 then
		fail_objective("guns")
	end
	for _ = 1, GUN_SECONDS do
		if wing.wait_until_thinned(name, 0, 100) then
			return
		end
		hold_fire(name, is_truce)
		if not is_truce then
			hull -= GUN_DAMAGE
		end
	end
	show_message(tr("The crew have cut the coolant to the {gun}, and it has burst.", { gun = gun.title }))
	-- Until the last boarders come, the radio is too busy for this.
	if said.power then
		say_once("burst")
	end
	destroy(name)
end

-- Sends a limpet at one gun, and follows its party to the end. Those that come first are already sliding in.
local function board(number: number, is_early: boolean?)
	parties_sent += 1
	local party, gun = parties_sent, GUNS[number]
	local car, outward = `limpet{party}`, math.sign(gun.at.y)
	local pod = `{car}_pod`
	spawn_ship({
		name = car, type = "reach_limpet", title = tr("Limpet"), side = "hostile", size = 1.5, leave_to_players = true,
		relative_to = "meridian", position = gun.at + vec(0, outward * (if is_early then 15000 else 19000), 0),
		pitch = outward * 90, jump_in = not is_early,
	})
	boarders[party] = car
	spawn(function()
		wait_for_jump_or_launch(car)
		dock_at(car, "meridian", number - 1)
		while count(car) > 0 and not wing.is_flying(pod) do
			wait(10)
		end
		if wing.is_flying(pod) then
			boarders[party] = pod
			set_title(pod, tr("Boarders: {gun}", { gun = gun.title }))
			leave_to_players(pod, true)
			-- The empty car is of no more account, and goes as soon as it has backed away.
			set_targetable(car, false)
			spawn(function()
				wait(1250)
				remove(car)
			end)
			-- One of the first pair has a head start, so that everybody sees a gun turn.
			if not wing.wait_until_thinned(pod, 0, if party == 1 then CUTTING_TICKS // 2 else CUTTING_TICKS) then
				remove(pod)
				take_gun(party, gun)
			end
		end
		boarders[party] = nil
	end)
end

local function nearest_party(player: string): string?
	local best: string? = nil
	for _, ship in boarders do
		if count(ship) > 0 and (not best or distance(player, ship) < distance(player, best)) then
			best = ship
		end
	end
	return best
end

-- Only the captured guns can hurt her, so that a player may shoot close along her plates without fear.
hurt("meridian", 5000, "generator0")
hurt("meridian", 5000, "engine0")
hurt("meridian", 5000, "engine1")
set_invulnerable("meridian", true)
hold_fire("meridian", true)
set_health("dock", 0.2)
set_health("tanker", 0.2)
protect({ "cruiser", "dock" }, "all")
set_targetable("cruiser", false)
set_action_centre("meridian", 70000)

protect(WINGMEN, "all_but_players", 0.3)
-- These two are out on picket, and take a while to get back.
set_absent({ "wren", "bishop" }, true)

spawn(function()
	while hull > 0 do
		set_health("meridian", hull)
		if hull < 0.2 then
			say_once("failing")
		end
		for _, player in members("players") do
			lead_to(if is_truce then "prize" else nearest_party(player) or "meridian", player)
		end
		wait(50)
	end
	say_now("reach_fire_on_deck.breaking")
	show_ship("meridian", 600)
	destroy("meridian")
end)

-- She is struck again just as the wing drops.
board(1, true)
board(2, true)
say_once("scramble")
wait(620)
order("meridian", "lurch_left")
wait(500)
hold_fire("cruiser", true)
wait_for_jump_or_launch("players")
destroy("tanker")
say_once("limpets")
show_message("[target_primary] targets the nearest limpet. Slow down with [throttle_down], and shoot it off.", 1100)
say_once("sprat_steady", "sprat")
wait_for_hull(0, 3800)

-- The second lot are spread from her waist to her stern, and bring drones.
board(3)
board(4)
create("swarm")
say_once("second")
wait(1200)
board(5)
if player_count() > 1 then
	board(8)
end
-- A fleet that is short of fuel has fewer fighters to spare.
local is_starved = recall("starved") ~= "" and recall("starved") ~= "false"
if not is_starved then
	create("rook")
end
say_once("why", "tinker")
wait_for_hull(0, 4800)

-- Magpie comes down the length of the deck, and keeps the players away from the bridge.
checkpoint()
generic_comms(false)
create("magpie")
protect("magpie", "all", 0.8)
order("magpie", "fight", "players")
follow_curve("magpie", "magpie_run", 750)
play_cutscene("magpie_comes")
say_now("reach_fire_on_deck.offer")
wait_for_cutscene()
say_once("refusal")
say_once(if is_starved then "starved" else "patient")
open_objective("marked")
create("guard")
board(6)
board(8)
if player_count() > 2 then
	board(7)
end

-- She cannot be killed here. Once she is well hurt, she breaks off.
local function has_magpie_had_enough(): boolean
	return health("magpie") <= 0.5
end
spawn(function()
	wait(1500)
	protect("magpie", "all", 0.45)
	protect("magpie", "all_but_players", 0.7)
	wait_until(has_magpie_had_enough)
	if count("magpie") > 0 then
		complete_objective("marked")
		say_once("marked", "magpie")
		clear_orders("magpie")
		order("magpie", "fly", "cruiser")
		set_targetable("magpie", false)
	end
end)
-- She is only playing for time, and leaves a badly hurt player to her guard.
spawn(function()
	wait_until(function()
		return health("players") < 0.6 or is_truce
	end)
	if not is_truce and not has_magpie_had_enough() then
		order("magpie", "fight", members(WINGMEN)[1] or "meridian")
	end
end)
wait(1600)
set_absent({ "wren", "bishop" }, false)
say_once("wren", "wren")
wait(1200)
wait_for_hull(0, 2400)

-- The choice. Nobody fires while the players make it.
taunts(false)
local truce = members({ "magpie", "tinker", "wren", "bishop", "sprat", table.unpack(FIGHTERS) })
is_truce = true
if progress("marked") == "open" then
	fail_objective("marked")
end
hold_fire(truce, true)
set_targetable(truce, false)
set_shields("players", 1)
create("prize")
set_invulnerable("prize", true)
follow_curve("prize", "getaway", 3600)
play_cutscene("taken")
say_now("reach_fire_on_deck.taken")
say_once("shoot")
wait_for_cutscene()
checkpoint()
say_once("bargain")
set_objective_text("hull", "Shoot the captain's limpet, or let it go")
show_message("Shoot it, and he dies with the key. Hold your fire, and Magpie leaves with both.", 1500)
set_target("players", "prize")
-- It is safe until both sides have been heard.
wait(500)
set_invulnerable("prize", false)
protect("prize", "all_but_players")
spawn(function()
	wait(900)
	if count("prize") > 0 then
		say_once(if wing.is_flying("bishop") then "bishop" else "yours")
	end
end)
local is_captain_dead = wing.wait_until_thinned("prize", 0, 1800)
is_truce = false
remember("captain", if is_captain_dead then "dead" else "alive")
set_objective_text("hull", "Clear the last boarders off the Meridian")
hold_fire(truce, false)
set_targetable(truce, true)

if is_captain_dead then
	wait(200)
	say_now("reach_fire_on_deck.read_it")
	say_once("no_bargain")
	order("magpie", "jump_out")
	create("wrath")
	protect(WINGMEN, "nobody")
else
	set_invulnerable("prize", true)
	order({ "prize", "magpie", "cruiser", table.unpack(FIGHTERS) }, "jump_out")
	say_once("thanks")
	say_once("small_print")
	create("parting")
end
wait(500)
for _, number in if is_captain_dead then { 2, 7 } else { 2, 7, 4 } do
	board(number)
	wait(500)
end
say_once("power")
wait_for_hull(0)

-- Her power comes back. If the raiders have stayed, they pay for it.
if hull > 0 then
	show_message("")
	hold_fire("meridian", false)
	stop_waves({ "wrath", "parting" })
	destroy("parting")
	order(FIGHTERS, "jump_out")
	if is_captain_dead then
		set_targetable("cruiser", true)
		set_target("meridian", "cruiser")
		play_cutscene("answer")
		say_now("reach_fire_on_deck.answer")
		wait(550)
		show_ship("cruiser", 700)
		destroy("cruiser")
		wait(700)
	end
	play_cutscene("aftermath")
	say_once(if is_captain_dead then "end_dead" else "end_alive")
	wait_for_cutscene(750)
	if progress("guns") == "open" then
		complete_objective("guns")
	end
	complete_objective("hull")
end
