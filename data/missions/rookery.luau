--!strict
-- The Rookery, in three acts: the belt, the gun, and the fork in the campaign. It leaves the fact `trail`.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local BARREL = "cannon.barrels"
-- The gun cannot lock on to a player who is nearer than this.
local UNDER_THE_GUN = 70000
-- A spotter sees a player who comes this near, which leaves time to reach its rock.
local SPOTTING_RANGE = 52000
-- How long the gun is blind for when a spotter dies, if the players keep away from the next.
local BLIND_TICKS = 2800
-- How many of its shots destroy the Meridian.
local FATAL_HITS = 6
-- How long the tanker and the hauler take to reach their jump points.
local CHASE_TICKS = 11000
-- A runner with this long a lead jumps early, unless the players gain on her in this time.
local LONG_LEAD, LAST_CHANCE_TICKS = 75000, 2500

local function nearest_player(to: string): number
	local least = math.huge
	for _, player in members("players") do
		least = math.min(least, distance(player, to))
	end
	return least
end

local function lose(objective: string, lines: string)
	say_now(lines)
	wait(400)
	fail_objective(objective)
end

-- The gun's first hit on a player cripples them, and its second kills.
local function count_hits_on_players()
	local is_crippled: { [string]: boolean } = {}
	on("cannon_fired", function(shot: CannonFiredEvent)
		if not table.find(members("players"), shot.struck) then
			return
		elseif is_crippled[shot.struck] then
			destroy(shot.struck)
			return
		end
		is_crippled[shot.struck] = true
		set_shields(shot.struck, 0)
		set_health(shot.struck, math.min(health(shot.struck), 0.5))
		say_now("reach_rookery.grazed")
		show_message("The next hit will kill you. Get behind a big rock.", 800, shot.struck)
	end)
end

local newest_spotter = ""

-- Puts a spotter in a rock's shadow, so that whoever flies at it is also flying into cover.
local function post_spotter(number: number): string
	local rock = position_of(`rock{number}`)
	local spotter = `spotter{number}`
	spawn_ship({
		name = spotter,
		type = "reach_spotter",
		title = "Spotter",
		side = "hostile",
		size = 2,
		position = rock + (rock - position_of("gun")):unit() * 26000 + vec(0, -3000, 0),
	})
	protect(spotter, "all_but_players")
	leave_to_players(spotter, true)
	lead_to(spotter)
	newest_spotter = spotter
	set_objective_text("cross", tr("Get behind the rock, and kill spotter {number} of 3", { number = number }))
	return spotter
end

-- The gun fires at the players until this rock's spotter is dead, or they have left it behind. It gives whether it is dead.
local function run_for_rock(number: number, spotter: string): boolean
	local range = distance(`rock{number}`, "gun")
	local function is_over(): boolean
		return count(spotter) == 0 or nearest_player("gun") < range - 30000
	end
	wait_until(function()
		return is_over() or nearest_player(spotter) < SPOTTING_RANGE
	end, if number == 1 then 1500 else BLIND_TICKS)

	local has_fired = false
	local stop_listening = on("cannon_fired", function()
		has_fired = true
	end)
	while not is_over() do
		has_fired = false
		order("gun", "siege", "players")
		wait_until(function()
			return has_fired or is_over()
		end)
		clear_orders("gun")
		-- After a shot there is time to come out and fight.
		wait_until(is_over, 900)
	end
	stop_listening()
	return count(spotter) == 0
end

-- Act one. The gun shows what it can do, and then has eyes only for the players.
local function cross_the_belt()
	local first = post_spotter(1)
	leave_to_players("picket", true)
	order("gun", "siege_shot", "bait")
	hold_lock("gun", true)
	say("reach_rookery.bait")
	wait(830)
	show_ship("bait", 480)
	wait_for_event("cannon_fired", 1500)
	hold_lock("gun", false)
	destroy("bait")
	wing.say("reach_rookery.bait_gone", "tinker")
	wait_for_cutscene()
	leave_to_players("picket", false)
	count_hits_on_players()
	spawn(function()
		wait_for_event("cannon_locked")
		if progress("cross") == "open" then
			say_now("reach_rookery.your_turn")
			if count(newest_spotter) > 0 then
				set_target("players", newest_spotter)
			end
			show_message("Fly at the spotter: [target_primary] targets it. Its rock will hide you when the count runs out.", 900)
		end
		local shot = next_events("cannon_fired")[1]
		if string.find(shot.struck, "^rock") then
			wing.say("reach_rookery.sorry", "sprat")
		end
	end)

	-- The wing takes on each flight only when the players have had the first of it.
	local function send(flight: string)
		create(flight)
		leave_to_players(flight, true)
		spawn(function()
			wait(if count("kestrel") > 2 then 1000 else 0)
			leave_to_players(flight, false)
		end)
	end

	if run_for_rock(1, first) then
		say_now("reach_rookery.run")
	end
	send("beater")
	show_message("More power to the engines: [power_engines]. Afterburner: [afterburner].", 1100)

	if run_for_rock(2, post_spotter(2)) then
		wing.say("reach_rookery.count", "wren")
		checkpoint()
	end
	send("hornet")
	say("reach_rookery.beaters")

	if run_for_rock(3, post_spotter(3)) then
		say_now("reach_rookery.blind")
	else
		order("gun", "siege", "players")
	end
	send("rearguard")
	lead_to(nil)
	set_objective_text("cross", "Get in under the gun")
	wait_until(function()
		return nearest_player("gun") < UNDER_THE_GUN
	end)
end

-- Act two. The base launches what it has, and the gun finds something bigger to shoot at.
local function break_the_gun()
	complete_objective("cross")
	clear_orders("gun")
	protect("gun", "all_but_players", 0.5, BARREL)
	checkpoint()

	create({ "silo", "keeper" })
	setup_launch("silo", "rookery", 0)
	setup_launch("keeper", "rookery", 6)
	play_cutscene("silos")
	say_now("reach_rookery.under")
	start_launch({ "silo", "keeper" })
	wait_for_cutscene()
	order("silo", "fight", "players")
	show_message("Target the gun: [target_primary]. Pick its barrel: [target_part]. Even out your power: [power_even].", 1200)

	create("meridian")
	hold_fire("meridian", true)
	say("reach_rookery.marines")
	say("reach_rookery.not_dead")
	open_objective("unhurt")

	-- One shot would kill her, so the script keeps her whole and counts the hits itself.
	protect("meridian", "all")
	local hits = 0
	on("cannon_fired", function(shot: CannonFiredEvent)
		if shot.target ~= "meridian" then
			return
		end
		hits += 1
		set_health("meridian", math.max(1 - hits / FATAL_HITS, 0))
		order("meridian", "lurch_left")
		set_objective_text("barrel", tr("Shoot the barrel off. Meridian: {hits} hits of {most}", { hits = hits, most = FATAL_HITS }))
		if hits == 1 then
			say_now("reach_rookery.hit")
		elseif hits == 3 then
			fail_objective("unhurt")
		elseif hits == FATAL_HITS - 2 then
			say_now("reach_rookery.hit_again")
		elseif hits == FATAL_HITS then
			show_ship("meridian", 600)
			destroy("meridian")
			fail_objective("barrel")
		end
	end)
	spawn(function()
		wait(600)
		order("gun", "siege", "meridian")
	end)

	-- The stock praise for shooting off a part would be said just as the whole gun blows up.
	generic_comms(false)
	wait_until(function()
		return not has_component("gun", BARREL)
	end)
	set_objective_text("barrel", "Shoot the siege gun's barrel off")
	complete_objective("barrel")
	if hits < 3 then
		complete_objective("unhurt")
	end
	show_ship("gun", 550)
	wait(60)
	destroy("gun")
	if not wing.is_flying("tinker") or not say_now("reach_rookery.gun_dead", "tinker") then
		say_now("reach_rookery.gun_dead_alone")
	end
	wait_for_cutscene()
end

-- The surprise: nobody is at home.
local function look_inside()
	checkpoint()
	set_targetable("rookery", true)
	set_cargo("rookery", "Two thousand empty bunks")
	lead_to("rookery")
	say("reach_rookery.scan")
	show_message("Target the Rookery: [target_primary]. Fly close, and keep your nose on it.", 900)
	-- If nobody looks, the marines find out soon enough.
	wait_until(function()
		return is_scanned("rookery")
	end, 4500)
	complete_objective("look")
	lead_to(nil)
	set_targetable("rookery", false)
	say_now("reach_rookery.empty")
	say("reach_rookery.gunner")
	wait_for_radio()
end

type Runner = { ship: string, escort: string, side: number, trail: string, words: string }

local RUNNERS: { Runner } = {
	{ ship = "tanker", escort = "tanker_guard", side = -1, trail = "ember", words = tr("Scan the tanker, to burn her fuel at Ember") },
	{ ship = "hauler", escort = "hauler_guard", side = 1, trail = "cinder", words = tr("Scan the hauler, to go after her coils at Cinder") },
}

-- The ship that a player has closed on. From then on there is no going back.
local quarry: Runner? = nil

-- Until then the display leads each player to the one that they have targeted or turned to, and never chooses for them.
local function follow_choice(player: string)
	local chosen: Runner? = nil
	wait(300)
	while not quarry do
		for _, runner in RUNNERS do
			local other = if runner == RUNNERS[1] then RUNNERS[2] else RUNNERS[1]
			local is_facing = is_ahead(player, runner.ship, 20) and target_of(player) ~= other.ship
			if runner ~= chosen and (target_of(player) == runner.ship or is_facing) then
				chosen = runner
				lead_to(runner.ship, player)
				show_message(runner.words, 600, player)
			end
		end
		wait(50)
	end
end

-- Gives whether the ship is scanned in time. A chase that the players are only losing is cut short, after a warning.
local function chase(ship: string, deadline: number): boolean
	local function is_over(): boolean
		return is_scanned(ship) or now() >= deadline
	end
	while not is_over() do
		local lead = nearest_player(ship)
		if lead > LONG_LEAD then
			show_message("She is getting away. Afterburner: [afterburner]. More power to the engines: [power_engines].", 1000)
			wait_until(is_over, LAST_CHANCE_TICKS)
			if nearest_player(ship) > lead then
				break
			end
		else
			wait_until(is_over, 100)
		end
	end
	return is_scanned(ship)
end

-- Act three. Two ships run in opposite ways, and the one that is scanned decides the next two missions.
local function choose_a_trail()
	-- What is left of the home guard has bought all the time that it needed to.
	order({ "picket", "beater", "hornet", "rearguard", "silo", "keeper" }, "jump_out")
	create({ "tanker", "hauler" })
	create({ "tank", "crate", "tanker_turret", "hauler_turret", "tanker_guard", "hauler_guard" })
	protect({ "tanker", "hauler" }, "all", 0.5, "hull")
	protect({ "tank", "crate" }, "all")
	set_targetable({ "tank", "crate" }, false)
	leave_to_players({ "tanker", "hauler", "tanker_turret", "hauler_turret" }, true)

	play_cutscene("two_ways")
	say_now("reach_rookery.tanker")
	wing.say("reach_rookery.for_fuel", "wren")
	wait_for_cutscene(780)
	say("reach_rookery.hauler")
	wing.say("reach_rookery.for_coils", "bishop")
	wait_for_cutscene(760)
	-- While the view is away, everybody is lined up, so that left and right are true and both ships are in sight.
	for index, pilot in members("kestrel") do
		local right = (index // 2) * (if index % 2 == 0 then 4500 else -4500)
		local above = if is_player(pilot) then 0 else 4000
		place_at(pilot, point_from("fork", 0, right, above), point_from("fork", 100000, right, above))
	end
	for _, runner in RUNNERS do
		local start = point_from("fork", math.random(56000, 74000), runner.side * 30000)
		place_at(runner.ship, start, point_from("fork", 215000, runner.side * 230000))
		for index, escort in members(runner.escort) do
			place_at(escort, point_from(runner.ship, 6000, runner.side * index * 5000, 15000), point_from(runner.ship, 200000))
		end
	end
	set_target("players", nil)
	wait_for_cutscene()
	checkpoint()

	set_objective_text("trail", "Scan one: the tanker (fuel) or the hauler (coils)")
	show_message("Left: the tanker, and her fuel. Right: the hauler, and her coils. Turn to the one that you want.", 1200)
	say("reach_rookery.choose")
	for _, player in members("players") do
		spawn(function()
			follow_choice(player)
		end)
	end
	for _, runner in RUNNERS do
		spawn(function()
			wait_until_near("players", runner.ship, 55000)
			if not quarry then
				order(runner.escort, "fight", "players")
			end
		end)
	end

	local deadline = now() + CHASE_TICKS
	spawn(function()
		wait(CHASE_TICKS - 3000)
		if not quarry or not is_scanned(quarry.ship) then
			say_now("reach_rookery.hurry")
		end
	end)
	wait_until(function()
		for _, runner in RUNNERS do
			if nearest_player(runner.ship) < 30000 then
				quarry = runner
			end
		end
		return quarry
	end, CHASE_TICKS)

	local caught = quarry
	for _, runner in RUNNERS do
		if runner == caught then
			lead_to(runner.ship, "players")
			set_objective_text("trail", runner.words)
			say("reach_rookery.engines")
		else
			order({ runner.ship, runner.escort }, "jump_out")
		end
	end
	generic_comms(true)
	local has_course = caught and chase(caught.ship, deadline)
	if caught then
		order({ caught.ship, caught.escort }, "jump_out")
	end
	if not caught or not has_course then
		lose("trail", "reach_rookery.both_gone")
		return
	end

	remember("trail", caught.trail)
	protect("kestrel", "all")
	show_ship(caught.ship, 500)
	say_now(`reach_rookery.{caught.trail}`)
	wait_for_radio()
	complete_objective("trail")
end

-- The stock taunts do not suit a home guard of old hands.
taunts(false)

-- The base's own guns are silent, for a reason that comes out later.
hold_fire("rookery", true)
set_targetable("rookery", false)
protect("rookery", "all")
protect("gun", "all", 1, "hull")
protect("gun", "all_but_players", 1, BARREL)
leave_to_players({ "gun", "rookery" }, true)

spawn(function()
	wait(30000)
	if progress("cross") == "open" then
		lose("cross", "reach_rookery.too_slow")
	end
end)

cross_the_belt()
break_the_gun()
look_inside()
choose_a_trail()
