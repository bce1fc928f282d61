--!strict
-- Two raids at once teach the player to send the wing. Then the Anvil and the Harbour ask for the same minute.

local wing = require("../scripts/reach/wing")

local SECOND = 100
local WINGMEN = { "tinker", "wren", "bishop" }
local RAIDERS = { "scout", "tug_raid", "harbour_raid", "brute", "rack", "last_rack", "guard", "bomber", "bomber_escort" }
-- How long the Anvil's drive takes to charge.
local CHARGE = 60 * SECOND
-- A big ship is held at this share of her hull, so that she only blows up once the camera is on her.
local LAST_GASP = 0.02

local function line(name: string): string
	return `reach_convoy.{name}`
end

-- Has the first wingman who is still flying say their own version of a line.
local function wingman_says(name: string, speakers: { string })
	for _, wingman in speakers do
		if wing.say(line(`{wingman}_{name}`), wingman) then
			return
		end
	end
end

-- Has fighters guard a ship, after fighting a group if one is named.
local function post(fighters: string | { string }, ward: string, enemies: string?)
	clear_orders(fighters)
	if count(ward) > 0 then
		order(fighters, "escort", members(ward)[1])
	end
	if enemies and count(enemies) > 0 then
		order(fighters, "fight", enemies)
	end
end

-- Leads a player to the nearest of some ships.
local function lead_to_nearest(ships: string | { string }, player: string)
	local nearest: string? = nil
	for _, ship in members(ships) do
		if nearest == nil or distance(player, ship) < distance(player, nearest) then
			nearest = ship
		end
	end
	lead_to(nearest, player)
end

local function scramble(fighters: string, gate: number)
	create(fighters)
	if count("anvil") > 0 then
		setup_launch(fighters, "anvil", gate)
		start_launch(fighters)
	else
		place_at(fighters, point_from("tug", 30000, -100000), "tug")
	end
end

local function blow_up(ship: string)
	show_ship(ship, 7 * SECOND)
	wait(SECOND)
	destroy(ship)
end

-- Limits how fast the tugs can be hurt, so that they go one at a time and a pilot can see it coming.
local function pace_the_tugs()
	while progress("through") == "hidden" and count("tug") > 0 do
		local worst = health("tug")
		for _, tug in members("tug") do
			local least = health(tug) - (if health(tug) <= worst then 0.0295 else 0.009)
			protect(tug, if least > 0 then "all" else "nobody", math.max(least, 0))
		end
		wait(SECOND)
	end
end

local function watch_the_tugs()
	wait_until(function()
		return health("tug") < 0.55
	end)
	say(line("tug_hurt"))
	wait_until(function()
		return count("tug") < 3
	end)
	say_now(line("tug_lost"))
end

local function scouts()
	if count("harbour") > 0 then
		setup_launch("players", "harbour", 0)
		start_launch("players")
		say(line("launch"), "harbour")
	end
	wait(4 * SECOND)
	create("scout")
	say(line("scouts"))
	wait_for_jump_or_launch("players")
	order("harbour", "fly", "lanes_end", 27)
	post(WINGMEN, "players")
	open_objective("scouts")
	show_message("[throttle_up] opens the throttle. Hold [afterburner] to get there sooner.", 7 * SECOND)
	wing.wait_until_thinned("scout", 1, 40 * SECOND)
end

local function two_raids()
	create("tug_raid")
	if count("harbour") > 0 then
		create("harbour_raid")
	end
	open_objective("split")
	say(line("two_raids"))
	show_message("Pick a raider with [target_next]. [wing_attack] sends the wing at that raid.", 16 * SECOND)

	-- One order sends the wing at a whole raid, and the display leads to the other.
	local wings_raid: string? = nil
	local stop = on("commanded", function(event)
		wait(10)
		local target = target_of(event.ship)
		local raid = target and group_of(target)
		if event.word == "attack" and (raid == "tug_raid" or raid == "harbour_raid") then
			wings_raid = raid
			post(event.ship, if raid == "tug_raid" then "tug" else "harbour", raid)
		end
	end)
	spawn(function()
		wait_for_radio()
		if not wings_raid then
			wingman_says("waiting", { "wren" })
		end
	end)
	if not wait_until(function()
		return wings_raid
	end, 16 * SECOND) then
		local is_with_tugs = distance("players", "tug") < distance("players", "harbour")
		wings_raid = if is_with_tugs then "harbour_raid" else "tug_raid"
		post(WINGMEN, if is_with_tugs then "harbour" else "tug", wings_raid)
		wingman_says(if is_with_tugs then "takes_harbour" else "takes_tugs", { "bishop" })
	end
	show_message("")

	local limit = now() + 60 * SECOND
	while count({ "tug_raid", "harbour_raid" }) > 1 and now() < limit do
		local own_raid = if wings_raid == "tug_raid" then "harbour_raid" else "tug_raid"
		for _, player in members("players") do
			lead_to_nearest(if count(own_raid) > 0 then own_raid else { "tug_raid", "harbour_raid" }, player)
		end
		wait(SECOND)
	end
	stop()
	lead_to()
	complete_objective("split")
end

local function the_anvil()
	if not is_lost("anvil") then
		create("anvil")
		protect("anvil", "all")
		protect("anvil", "all", 1, "engine*")
		leave_to_players("anvil", true)
		say(line("anvil"))
		wait(SECOND)
		wait_for_jump_or_launch("anvil")
		set_targetable("anvil", false)
		steer("anvil", 0, 0, 0, 0.6)
		play_cutscene("racks")
	end
	scramble("brute", 0)
	scramble("rack", 5)
	leave_to_players("brute", true)
	wingman_says("on_anvil", { "tinker" })
	wait_for_cutscene()
	checkpoint()

	post(WINGMEN, "tug", "rack")
	open_objective("brutes")
	say(line("brutes"))
	show_message("[target_primary] targets a Brute. In trouble, [wing_help] calls the wing.", 12 * SECOND)
	wait_for("brutes")
end

local function race_for_anvil()
	local jumps_on = now() + CHARGE
	local function is_beaten(): boolean
		return health("anvil") <= 2 * LAST_GASP or not has_component("anvil", "engine*")
	end
	local has_warned = false
	while now() < jumps_on and not is_beaten() do
		local seconds = (jumps_on - now()) // SECOND
		set_objective_text("anvil_dead", tr("Or destroy the Anvil: she jumps in {seconds} s", { seconds = seconds }))
		if seconds <= 20 and not has_warned then
			has_warned = true
			say(line("twenty"))
		end
		wait_until(is_beaten, SECOND)
	end
	set_objective_text("anvil_dead", "Destroy the Anvil")
	if is_beaten() then
		say_now(line("anvil_dying"), "anvil")
		blow_up("anvil")
		complete_objective("anvil_dead")
		wingman_says("anvil_dead", { "wren", "tinker" })
		return
	end
	protect("anvil", "all")
	protect("anvil", "all", 1, "engine*")
	fail_objective("anvil_dead")
	say(line("anvil_leaves"), "anvil")
	order("anvil", "jump_out")
	wait_until_gone("anvil")
end

local function torpedoes(): { string }
	local found = {}
	for _, ship in all_ships("hostile") do
		if class_of(ship) == "torpedo" then
			table.insert(found, ship)
		end
	end
	return found
end

local function race_for_harbour()
	-- A bomber that has let go of both torpedoes is no more danger to her, and goes home.
	local released: { [string]: number } = {}
	local armed = count("bomber")
	on_ship("bomber", "fired", function(event)
		if event.munition == "strike_torpedo" then
			released[event.ship] = (released[event.ship] or 0) + 1
			if released[event.ship] == 2 then
				armed -= 1
				order(event.ship, "jump_out")
			end
		end
	end)
	on_ship("bomber", "destroyed", function(event)
		if (released[event.ship] or 0) < 2 then
			armed -= 1
		end
	end)
	spawn(function()
		local function has_released(): boolean
			return next(released) ~= nil
		end
		if not wait_until(has_released, 24 * SECOND) and armed > 0 then
			say(line("lining_up"), "harbour")
		end
		wait_until(has_released)
		for _, player in members("players") do
			if distance(player, "harbour") < 120000 then
				show_message("[target_torpedo] targets a torpedo. A few shots will stop it.", 8 * SECOND, player)
			end
		end
	end)

	local function is_beaten(): boolean
		return health("harbour") <= 2 * LAST_GASP
	end
	while not is_beaten() and (armed > 0 or #torpedoes() > 0) do
		wait(SECOND // 2)
	end
	if is_beaten() then
		-- Her own people speak of her, in place of the usual calls. She burns for a while before she answers.
		generic_comms(false)
		show_message(tr("The Harbour is hit, and burning."), 6 * SECOND)
		wait(6 * SECOND)
		say_now(line("harbour_dying"), "harbour")
		wait(3 * SECOND)
		blow_up("harbour")
		destroy(torpedoes())
		order("bomber", "jump_out")
		wingman_says("harbour_dead", { "bishop", "tinker" })
	else
		protect("harbour", "all")
		complete_objective("harbour_safe")
		say(line("harbour_saved"), "harbour")
	end
end

local function the_choice()
	if count("anvil") == 0 or count("harbour") == 0 or count("tug") < 2 then
		return
	end
	checkpoint()
	resupply("players")
	create({ "bomber", "bomber_escort" })
	leave_to_players("bomber", true)
	hold_fire("harbour", true)
	set_health("harbour", math.min(health("harbour"), 0.85))
	protect("harbour", "all", LAST_GASP)
	set_targetable("anvil", true)
	hurt("anvil", 5000, "generator0")
	protect("anvil", "nobody")
	protect("anvil", "nobody", 1, "engine*")
	set_health("anvil", 0.75)
	set_health("anvil", 0.6, "engine*")
	protect("anvil", "all", LAST_GASP)
	protect("anvil", "all_but_players", 0.5)
	protect("anvil", "all_but_players", 0.5, "engine*")

	play_cutscene("choice")
	say_now(line("charging"))
	say(line("bombers"), "harbour")
	say(line("choose"))
	-- She calls her fighters in, which leaves the players free to choose.
	for number, fighter in members({ "scout", "tug_raid", "harbour_raid", "rack" }) do
		place_at(fighter, point_from("anvil", 5000 * number, -20000, 6000))
		post(fighter, "anvil")
	end
	-- Meanwhile the players come round to the head of the convoy, from where both are in reach.
	for number, player in members("players") do
		local aside = 10000 + 4000 * number
		place_at(player, point_from("tug", 30000, aside, 9000), point_from("tug", 200000, aside, 9000))
	end
	wait_for_cutscene()
	set_target("players", "bomber1")
	scramble("last_rack", 0)
	scramble("guard", 5)
	post(WINGMEN, "tug")
	do_not_disturb(WINGMEN, true)
	wingman_says("holds_tugs", { "bishop", "wren" })
	set_objective_text("harbour_safe", "Stop the bombers, and save the Harbour")
	open_objective("anvil_dead")
	show_message("The Anvil is on your left, and the bombers are ahead. Pick one, and hold [afterburner].", 12 * SECOND)

	local races = 2
	for _, race in { race_for_anvil, race_for_harbour } do
		spawn(function()
			race()
			races -= 1
		end)
	end

	-- The marker goes to the Anvil for a player who turns to her or is beside her, and otherwise to what threatens the Harbour.
	while races > 0 do
		local threats = if #torpedoes() > 0 then torpedoes() else members("bomber")
		for _, player in members("players") do
			local wants_anvil = count("anvil") > 0
				and (#threats == 0 or is_ahead(player, "anvil", 15) or distance(player, "anvil") < 50000)
			lead_to_nearest(if wants_anvil then "anvil" else threats, player)
		end
		wait(SECOND // 2)
	end
	lead_to()
end

local function through()
	if count("tug") < 2 then
		return
	end
	open_objective("through")
	protect({ "tug", "kestrel" }, "all")
	hold_fire(RAIDERS, true)
	clear_orders(RAIDERS)
	order(RAIDERS, "jump_out")
	wait_for_cutscene()
	wait_for_radio()
	say(line("through"))
	say(line(if count("tug") == 3 then "thanks" else "thanks_for_two"))
	show_ship("tug", 11 * SECOND)
	wait(6 * SECOND)
	order("tug", "jump_out")
	wait(2 * SECOND)
	if progress("scouts") == "open" then
		complete_objective("scouts")
	end
	complete_objective("through")
end

wing.mourn_losses()
protect("harbour", "all", 0.7)
-- The wing leaves the Brutes to the players, but not against an order.
on("commanded", function(event)
	for _, player in members("players") do
		local target = target_of(player)
		if event.word == "attack" and target and group_of(target) == "brute" then
			leave_to_players(target, false)
			order(event.ship, "fight", target)
		end
	end
end)
spawn(pace_the_tugs)
spawn(watch_the_tugs)

scouts()
two_raids()
the_anvil()
the_choice()
through()
