--!strict
-- Each honest hauler that is scanned gives a clue to the smuggler. Then its coil is burned or tracked, while Magpie
-- puts the wing out one by one.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local WINGMEN = { "tinker", "wren", "bishop" }
-- How long the smuggler waits before it leaves unfound.
local PATIENCE = 33000
-- How long it takes to reach the last relay, once found.
local RUN = 13500
-- Who remarks on each honest cargo.
local WITS: { [string]: string } =
	{ agatha = "bishop", mortgage = "wren", honesty = "tinker", patience = "bishop", cold_feet = "tinker" }
-- What is known after each of those scans.
local CLUES = {
	tr("Find the smuggler: named for a virtue"),
	tr("Find the smuggler: a virtue, with one pod"),
	tr("Find the smuggler: a virtue, one pod, by the big berg"),
	tr("Scan Charity"),
}

local wrong_scans = 0
-- It becomes "burned" or "tracked".
local fate = ""
local is_leaving = false

local function drop_relays()
	order("tug", "stop")
	follow_curve("tug", "tug_route", 8800)
	for number = 1, 4 do
		wait(if number == 1 then 20 else 2600)
		start_launch(`relay{number}`)
	end
end

local function lose_the_coil(objective: string)
	order("charity", "jump_out")
	show_ship("charity", 400)
	say_now("reach_relay.escaped")
	wait(400)
	fail_objective(objective)
end

local function hear_gossip(event: ScannedEvent)
	local wit = WITS[event.ship]
	if not wit or is_scanned("charity") then
		return
	end
	wrong_scans += 1
	local clue = wrong_scans
	wing.say(`reach_relay.{event.ship}`, wit)
	if CLUES[clue] then
		say(`reach_relay.clue_{clue}`)
		set_objective_text("find", CLUES[clue])
		show_message(CLUES[clue], 1500)
	end
	if clue == 2 then
		wait(400)
		if is_scanned("charity") then
			return
		end
		create("lookout")
		say("reach_relay.lookouts")
		show_message("[shields_aft] shifts your shields aft, and [shields_fore] forward.", 600)
		wait(600)
		if wrong_scans == clue and not is_scanned("charity") then
			show_message(CLUES[clue], 1500)
		end
	elseif clue == #CLUES then
		fail_objective("sleuth")
		lead_to("charity")
	end
end

-- Gives whether the smuggler was found in time.
local function search(): boolean
	on_ship("haulers", "scanned", hear_gossip)
	play_cutscene("opening")
	say("reach_relay.start")
	wing.say("reach_relay.hunch", "tinker")
	wait_for_cutscene()
	show_message("[target_primary] targets the marked hauler, and [target_reticle] any other. To scan, close in and face it.", 1200)

	local function is_found(): boolean
		return is_scanned("charity")
	end
	if not wait_until(is_found, PATIENCE - 6000) then
		say("reach_relay.hurry")
		lead_to("charity")
	end
	return wait_until(is_found, 6000)
end

-- The mark leads to the nearest hauler that is unscanned, and knows nothing of the clues.
local function mark_suspects()
	while wrong_scans < #CLUES and not is_scanned("charity") and now() < PATIENCE - 6000 do
		for _, player in members("players") do
			for _, ship in ships_near(player, 400000, "neutral") do
				if group_of(ship) == "haulers" and not is_scanned(ship) then
					lead_to(ship, player)
					break
				end
			end
		end
		wait(20)
	end
end

-- Settles what becomes of the coil.
local function follow_the_coil()
	follow_curve("charity", "way_out", RUN)
	local function is_burned(): boolean
		return count("coil") == 0 or count("charity") == 0
	end
	local is_out = not wait_until(is_burned, RUN)
	clear_orders("charity")
	if is_out and count("relay4") == 0 then
		-- With the relay lost, there is a last chance to burn it.
		order("charity", "stop")
		is_out = not wait_until(is_burned, 2500)
	end
	if not is_out then
		fate = "burned"
		show_ship("charity", 450)
		destroy({ "coil", "charity" })
		say(if count("magpie") > 0 then "reach_relay.burned" else "reach_relay.burned_early")
	elseif count("relay4") > 0 then
		fate = "tracked"
		set_invulnerable({ "coil", "charity", "relay4" }, true)
		order("charity", "jump_out")
		show_ship("charity", 400)
		say("reach_relay.tracked")
	else
		lose_the_coil("cargo")
		return
	end
	remember("coil", fate)
	complete_objective("cargo")
end

-- Magpie drops on a wingman's tail, and leaves them adrift with next to nothing on their bars.
local function put_out(wingman: string)
	clear_orders("magpie")
	clear_orders(wingman)
	steer(wingman, 0, 0, 0, 0.4)
	place_at("magpie", point_from(wingman, -7000, 600, 400), wingman)
	set_velocity("magpie", velocity_of(wingman))
	steer("magpie", 0, 0, 0, 0.3)
	wait(70)
	fire("magpie", "reach_jolt", wingman)
	wait(60)
	clear_orders(wingman)
	order(wingman, "spin")
	set_health(wingman, 0.1)
	set_disabled(wingman, true)
	set_invulnerable(wingman, true)
	do_not_disturb(wingman, true)
	spawn(function()
		while not is_leaving do
			set_shields(wingman, 0)
			wait(25)
		end
	end)
end

local function bring_magpie()
	create("magpie")
	protect("magpie", "all")
	open_objective("magpie")
	wait(60)
	show_ship("magpie", 380)
	say("reach_relay.magpie")
	local stop: () -> () = function() end
	stop = on_ship("magpie", "hit", function(event: HitEvent)
		if is_player(event.by) and health("magpie") < 0.7 and progress("scratch") == "open" then
			stop()
			complete_objective("scratch")
			say("reach_relay.scratched")
		end
	end)
	wait_for_jump_or_launch("magpie")
	generic_comms(false)

	local counted = 0
	for _, wingman in WINGMEN do
		if wing.is_flying(wingman) then
			protect(wingman, "all", 0.2)
			order(wingman, "fight", "magpie")
		end
	end
	wait(250)
	if count(WINGMEN) > 0 then
		set_invulnerable("players", true)
		play_cutscene("counting")
	end
	for _, wingman in WINGMEN do
		if wing.is_flying(wingman) then
			put_out(wingman)
			counted += 1
			say(`reach_relay.rhyme_{counted}`)
			show_message(tr("{ship} is adrift.", { ship = title_of(wingman) }), 400)
			wait(200)
		end
	end
	end_cutscene()
	set_invulnerable("players", false)
	say(if counted > 0 then "reach_relay.alone" else "reach_relay.rhyme_1")
	clear_orders("magpie")
	order("magpie", "fight", "players")
	-- She wants the players to herself.
	order({ "lookout", "escorts" }, "jump_out")
	protect("magpie", "all", 0.6)
	set_shields("magpie", 1)
	open_objective("scratch")
	lead_to("magpie")
	show_message("She will sit on your tail. [shields_aft] shifts your shields aft.", 700)
	wait(2400)
end

-- She wants a witness, so she spares a crippled player, unless they have scratched her ship or burned her coil.
local function stay_her_hand()
	while true do
		hold_fire("magpie", health("players") < 0.3 and progress("scratch") ~= "done" and fate ~= "burned")
		wait(10)
	end
end

-- While the wreckers work, she draws off and comes back, so that a player has time for them between her passes.
local function make_passes()
	while progress("wreckers") == "open" and count("players") > 0 do
		clear_orders("magpie")
		set_targetable("magpie", false)
		for _, player in members("players") do
			local target = target_of(player)
			if target == nil or target == "magpie" then
				set_target(player, members("brute")[1])
			end
		end
		order("magpie", "flee", members("players")[1])
		wait_until(function()
			return progress("wreckers") ~= "open"
		end, 1500)
		if is_leaving then
			return
		end
		set_targetable("magpie", true)
		clear_orders("magpie")
		order("magpie", "fight", "players")
		wait(1000)
	end
end

-- She goes on with her rhyme through the fight, and keeps the seventh line for her leaving.
local function count_on()
	for number = 4, 6 do
		if wait_until(function()
			return is_leaving or fate == "tracked"
		end, 1800) then
			return
		end
		say(`reach_relay.rhyme_{number}`)
	end
end

-- The wreckers go for the relay while there is a coil to track, and otherwise for the tug.
local function send_wreckers()
	wait_until(function()
		return order_of("relay4") ~= "launch"
	end)
	create("brute")
	set_invulnerable("relay4", false)
	open_objective("wreckers")
	lead_to("brute1")
	wait_for_jump_or_launch("brute")
	spawn(make_passes)
	spawn(count_on)
	if fate == "" then
		open_objective("relay")
		order("brute", "fight", "relay4")
		say("reach_relay.wreckers_relay")
	else
		set_objective_text("wreckers", "Keep the wreckers off the tug")
		say("reach_relay.wreckers_tug")
	end
	while count("brute") > 0 and fate ~= "tracked" do
		local must_burn = fate == "" and count("relay4") == 0
		lead_to(if must_burn then "coil" else members("brute")[1])
		wait(50)
	end
	complete_objective("wreckers")
	while fate == "" and count("relay4") == 0 and count("coil") > 0 do
		-- Only the coil matters now, so she is kept off the players' sights.
		set_targetable("magpie", false)
		set_target("players", "coil")
		lead_to("coil")
		wait(50)
	end
	set_targetable("magpie", true)
	lead_to("magpie")
end

local function take_leave()
	is_leaving = true
	clear_orders("brute")
	order("brute", "jump_out")
	protect("players", "all", 0.05)
	protect("tug", "all", 0.05)
	say("reach_relay.ask")
	wait_for_radio()
	clear_orders("magpie")
	order("magpie", "cruise")
	show_ship("magpie", 700)
	say("reach_relay.secret")
	wait(350)
	order("magpie", "jump_out")
	wait_for_cutscene()
	for _, wingman in WINGMEN do
		if wing.is_flying(wingman) then
			set_disabled(wingman, false)
			set_health(wingman, 0.6)
			clear_orders(wingman)
			order(wingman, "formation", members("players")[1])
		end
	end
	wing.say("reach_relay.awake", "tinker")
	if progress("scratch") == "open" then
		fail_objective("scratch")
	end
	complete_objective("magpie")
end

taunts(false)
set_targetable({ "pods", "coil" }, false)
set_invulnerable({ "haulers", "pods", "coil", "relays" }, true)
spawn(drop_relays)
spawn(mark_suspects)
if not search() then
	lose_the_coil("find")
	return
end
if wrong_scans < #CLUES then
	complete_objective("sleuth")
end

checkpoint()
set_invulnerable({ "charity", "coil" }, false)
protect({ "charity", "coil" }, "all_but_players")
protect("charity", "all", 1, "engine*")
set_targetable("coil", true)
set_side("coil", "hostile")
open_objective("cargo")
spawn(follow_the_coil)
stop_waves("lookout")
create("escorts")
-- A short wing meets fewer of them.
for number, wingman in WINGMEN do
	if not wing.is_flying(wingman) then
		remove(`screen{number}`)
	end
end
say_now("reach_relay.found")
say("reach_relay.choice")
show_message("To burn the coil, shoot the pod on Charity's deck. To track it, leave it alone.", 1200)
on_ship("relay4", "destroyed", function()
	if fate == "" then
		say_now("reach_relay.relay_lost")
		set_target("players", "coil")
		set_objective_text("cargo", "Burn the coil before it leaves")
		set_objective_text("wreckers", "Keep the wreckers off the tug")
	end
end)

local ambushed = now()
while count("escorts") > 2 and now() < ambushed + 3500 or now() < ambushed + 1500 do
	lead_to(members("escorts")[1])
	wait(50)
end
lead_to()
spawn(stay_her_hand)
bring_magpie()
checkpoint()
send_wreckers()
wait_until(function()
	return fate ~= ""
end)
take_leave()
