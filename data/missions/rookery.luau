--!strict
-- The Rookery, in three acts: the belt, the gun, and the fork in the campaign. It leaves the fact `trail`.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local BARREL = "cannon.barrels"
-- The gun cannot lock on to a player who is nearer than this.
local UNDER_THE_GUN = 70000
-- How many of its shots destroy the Meridian.
local FATAL_HITS = 7
-- How long the tanker and the hauler take to reach their jump points.
local CHASE_TICKS = 11000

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

-- The raiders know the best hiding places, and have left a worn-out sentry in the shadow of each.
local function post_sentries()
	for field = 1, 2 do
		for rank = 1, 6 do
			local rock = position_of(`field{field}_{rank}`)
			local shadow = rock + (rock - position_of("gun")):unit() * 21000
			local sentry = spawn_ship({
				name = `sentry{field}_{rank}`,
				type = "sentry",
				title = "Sentry",
				side = "hostile",
				position = shadow + vec(0, -5000, 0),
			})
			set_health(sentry, 0.1)
			-- Each is awake only while a player is coming up on it.
			set_disabled(sentry, true)
			spawn(function()
				local range = shadow:distance(position_of("gun"))
				wait(1400)
				wait_until_near("players", sentry, 60000)
				set_disabled(sentry, false)
				set_shields(sentry, 0)
				wait_until(function()
					return nearest_player("gun") < range - 35000
				end)
				set_disabled(sentry, true)
			end)
		end
	end
end

-- Act one. The gun shows what it can do, and then has eyes only for the players.
local function cross_the_belt()
	order("gun", "siege_shot", "bait")
	hold_lock("gun", true)
	say("reach_rookery.bait")
	wait(500)
	create("picket")
	wait(330)
	show_ship("bait", 480)
	wait_for_event("cannon_fired", 1500)
	hold_lock("gun", false)
	destroy("bait")
	wing.say("reach_rookery.bait_gone", "tinker")
	say("reach_rookery.your_turn")
	show_message("When the count runs out, have a big rock between you and the gun.", 1100)
	wait(600)
	order("gun", "siege", "players")

	-- The first shots that miss are remarked on, one at a time.
	local misses = 0
	local stop_remarks = on("cannon_fired", function(shot: CannonFiredEvent)
		if is_player(shot.struck) then
			return
		end
		misses += 1
		if misses == 1 then
			say("reach_rookery.run")
			show_message("[power_engines] puts power to the engines. [afterburner] burns.", 1100)
		elseif misses == 2 then
			wing.say("reach_rookery.count", "wren")
		elseif misses == 4 then
			wing.say("reach_rookery.sorry", "sprat")
		end
	end)

	spawn(function()
		wait_until_near("players", "gun", 310000)
		-- A player who has lost most of the wing is spared this flight.
		if count("kestrel") > 2 then
			create("beater")
			order("beater", "fight", "players")
		end
		wait_until_near("players", "gun", 210000)
		create("hornet")
		order("hornet", "fight", "players")
		leave_to_players("hornet", true)
		say("reach_rookery.beaters")
		-- A checkpoint is only fair just after a shot, with the whole charge still to come.
		wait_for_event("cannon_fired")
		if count("players") > 0 and progress("cross") == "open" then
			checkpoint()
		end
	end)

	local has_crossed = wait_until(function()
		return nearest_player("gun") < UNDER_THE_GUN
	end, 30000)
	stop_remarks()
	return has_crossed
end

-- Act two. The base launches what it has, and the gun finds something bigger to shoot at.
local function break_the_gun()
	complete_objective("cross")
	clear_orders("gun")
	leave_to_players("hornet", false)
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
	show_message("[target_primary] targets the gun, and [target_part] picks its barrel. [power_even] evens your power.", 1200)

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

	wait_until(function()
		return not has_component("gun", BARREL)
	end)
	generic_comms(false)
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
	show_message("[target_primary] targets the Rookery. Fly close, and keep your nose on it.", 900)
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

-- Act three. Two ships run in opposite ways, and the one that is scanned decides the next two missions.
local function choose_a_trail()
	-- What is left of the home guard has bought all the time that it needed to.
	order({ "picket", "beater", "hornet", "silo", "keeper" }, "jump_out")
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
		local right = (index // 2) * (if index % 2 == 0 then 3500 else -3500)
		place_at(pilot, point_from("fork", 0, right), point_from("fork", 100000, right))
	end
	for _, runner in RUNNERS do
		local start = point_from("fork", math.random(56000, 74000), runner.side * 30000)
		place_at(runner.ship, start, point_from("fork", 215000, runner.side * 230000))
		for index, escort in members(runner.escort) do
			place_at(escort, point_from(runner.ship, 6000, runner.side * index * 4000, 6000), point_from(runner.ship, 200000))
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
	local has_course = caught and wait_until(function()
		return is_scanned(caught.ship)
	end, math.max(deadline - now(), 0))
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

-- The base's own guns are silent, for a reason that comes out later.
hold_fire("rookery", true)
set_targetable("rookery", false)
protect("rookery", "all")
protect("gun", "all", 1, "hull")
protect("gun", "all_but_players", 1, BARREL)
leave_to_players({ "gun", "rookery" }, true)

post_sentries()

if cross_the_belt() then
	break_the_gun()
	look_inside()
	choose_a_trail()
else
	lose("cross", "reach_rookery.too_slow")
end
