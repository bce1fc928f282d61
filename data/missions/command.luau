--!strict
-- The chair. The player commands the Meridian, and the crew wait to be told: what nobody orders is done late, and by halves.
-- It leaves the facts `tollgate`, which is "saved" or "lost", and `leviathan_hurt`.

local wing = require("../scripts/reach/wing")

-- Tollgate gives in with this share of its hull left.
local SURRENDER = 0.15
-- How far the bomb falls in a second, and how near the colony it goes off.
local BOMB_SPEED = 1500
local BOMB_REACH = 12000
-- With this many seconds left, the display gives Tollgate up and leads to Cinder.
local LAST_CALL = if difficulty() == "hard" then 135 else 115
local FIGHTER_RELOAD = 3000
-- The Meridian's bow meets a warhead at this distance from her middle, and loses this share of her hull.
local RAM_REACH = 30000
local RAM_COST = 0.4

wing.mourn_losses()
-- On hard, shots do less, so the bomb has further to fall.
if difficulty() == "hard" then
	move_by("colony", -31000, 0, 0)
end
-- The usual calls are advice for a fighter's pilot, and would hold up the crew's.
generic_comms(false)
-- A commander cannot come to a wingman's help, so none dies here.
protect({ "tinker", "sprat" }, "all", 0.3)
protect("tollgate", "all", SURRENDER - 0.05)
protect("tollgate", "all", 0.1, "turret*")
set_target("besiegers", "tollgate")
-- Tollgate has not been idle.
set_health("arrears", 0.7)

local function is_warship(ship: string): boolean
	return table.find(members({ "besiegers", "pallbearer", "leviathan", "buster", "warheads" }), ship) ~= nil
end

-- A carrier's own turrets and hull strike her fighters now and then, and a commander is not to be recalled for that.
-- So no blow finishes one of them, and the script does it when the blow was an enemy's.
on("launched", function(event)
	local fighter = event.ship
	if is_player(fighter) or side_of(fighter) ~= "friendly" then
		return
	end
	protect(fighter, "all", 0.05)
	on_ship(fighter, "hit", function(hit: HitEvent)
		local is_by_enemy = hit.cause ~= "collision" and hit.by ~= "" and side_of(hit.by) == "hostile"
		if is_by_enemy and health(fighter) < 0.1 then
			destroy(fighter)
		end
	end)
	-- Each has torpedoes for any warship that it is sent at, and is slow to ready the next.
	while count(fighter) > 0 do
		local target = target_of(fighter)
		if target and is_warship(target) and distance(fighter, target) < 60000 and is_ahead(fighter, target, 25) then
			fire(fighter, "heavy_torpedo")
			wait(FIGHTER_RELOAD)
		end
		wait(math.random(20, 150))
	end
end)

-- The first word of each order that has been given. The console has already made plain words into these.
local has_ordered: { [string]: boolean } = {}
on("ordered", function(event)
	for _, verb in { "launch", "attack", "fire", "repair" } do
		if string.find(event.text, verb) then
			has_ordered[verb] = true
		end
	end
end)

local function is_at_cinder(): boolean
	return position_of("leader").x < -800000
end

-- The countdown keeps out of a hint's way until this tick.
local hinted_until = 0

local function hint(text: string)
	hinted_until = now() + 700
	show_message(text, 1200, "leader")
end

-- The crew patch the worst of the hull, so that no checkpoint is hopeless. Only Tollgate can make it whole.
local function patch_hull()
	set_health("leader", math.max(health("leader"), 0.8))
	set_shields("leader", 1)
end

-- Damages a system. All hands mend it in seconds if they are told to, and otherwise the engineer gets to it in the end.
local function break_system(system: string, left: number)
	set_system("leader", system, left)
	local function is_mended(): boolean
		return system_health("leader", system) >= 0.7
	end
	spawn(function()
		if not wait_until(is_mended, 3000) then
			say_if_free("reach_command.mended_unasked")
			set_system("leader", system, 0.7)
		end
	end)
end

-- The flight deck waits for its order, and at last sends two fighters without one.
local function wait_for_launch()
	local function is_ordered(): boolean
		return has_ordered.launch
	end
	if not wait_until(is_ordered, 5000) then
		say("reach_command.launched_unasked")
		spawn_ship({
			name = "alert",
			type = "petrel",
			title = "Alert {number}",
			count = 2,
			group = "kestrel",
			order = "escort",
			target = "leader",
		})
		setup_launch({ "alert1", "alert2" }, "leader", 0)
		start_launch({ "alert1", "alert2" })
		wait_until(is_ordered)
	end
	complete_objective("launch")
end

-- One lesson at a time, each when the last has been learnt or ignored.
local function teach()
	hint(tr('Press [console], type "launch fighters", and press Enter.'))
	wait_until(function()
		return has_ordered.launch
	end, 1200)
	hint(tr('Now try "attack the cruiser". You can also steer, and [launch_missile] fires a torpedo.'))
	wait(1200)
	create("bomber")
	say("reach_command.bombers")
	hint(tr('Try "send the fighters at the bombers", and "raise shields".'))
end

-- Tollgate cannot last for ever, nor for long if the Meridian warps away before there is a reason to.
local function punish_absence()
	while progress("siege") == "open" do
		if is_at_cinder() then
			show_message(tr('There is nothing here yet, and Tollgate is burning. Type "go to Ember".'), 110, "leader")
		end
		if is_at_cinder() or now() > 24000 then
			set_health("tollgate", math.max(0.1, health("tollgate") - 0.01))
		end
		wait(100)
	end
end

-- The first cruiser dies, and the second turns on the Meridian. It gives false if Tollgate falls first.
local function break_siege(): boolean
	local function holds_until(test: () -> boolean): boolean
		wait_until(function()
			return test() or health("tollgate") <= SURRENDER
		end)
		return health("tollgate") > SURRENDER
	end
	if not holds_until(function()
		return count("besiegers") < 2
	end) then
		return false
	end
	wing.say("reach_command.first_cruiser", "tinker")
	-- She stands off and shoots. A cruiser that closed would slide under the bow, where the bridge cannot see her.
	set_target("besiegers", "leader")
	wait(600)
	if count("besiegers") > 0 then
		say("reach_command.answer", members("besiegers")[1])
		wait(500)
	end
	hurt("leader", 600)
	set_health("leader", math.min(health("leader"), 0.7))
	play_sound("lurch")
	break_system("launchers", 0.05)
	say("reach_command.tubes")
	hint(tr('The torpedo tubes are out. Press [console], and type "fix the tubes".'))
	-- There is time to give that order before the news comes.
	wait_until(function()
		return system_health("leader", "launchers") >= 0.7
	end, 1200)
	wait(300)
	return health("tollgate") > SURRENDER
end

-- What is falling on the moon: the bomb, or else its warheads.
local function falling(): { string }
	return members({ "buster", "warheads" })
end

-- The bomb's fuse runs out on this tick, even if something has kept it from the colony.
local fuse = math.huge

local function seconds_left(): number
	local nearest = math.huge
	for _, bomb in falling() do
		nearest = math.min(nearest, distance(bomb, "colony"))
	end
	return math.min((nearest - BOMB_REACH) / BOMB_SPEED, (fuse - now()) / 100)
end

-- Counts the bomb down, and ends the mission if it arrives.
local function watch_bomb()
	while #falling() > 0 do
		local seconds = math.ceil(seconds_left())
		if seconds <= 0 then
			show_ship(falling(), 500)
			say_now("reach_command.moon_lost")
			fail_objective("bomb")
			wait(100)
			destroy(falling())
			return
		end
		set_objective_text("bomb", tr("Stop the planet-buster at Cinder: {seconds} s", { seconds = seconds }))
		local is_close = seconds <= 10
		if is_close or (now() >= hinted_until and seconds % (if is_at_cinder() then 10 else 30) == 0) then
			show_message(tr("The moon is hit in {seconds} s", { seconds = seconds }), if is_close then 100 else 300)
		end
		wait(100)
	end
end

local function give_up_tollgate(line: string)
	remember("tollgate", "lost")
	fail_objective("tollgate")
	say(line)
end

-- The choice. It lasts until the Meridian is at Cinder.
local function stay_or_go()
	local has_called = false
	while not is_at_cinder() do
		if count("buster") > 0 then
			place_at("cinder", point_from("buster", -45000, -100000), "buster")
		end
		if progress("tollgate") == "open" and count("besiegers") == 0 then
			remember("tollgate", "saved")
			complete_objective("tollgate")
			say("reach_command.tollgate_saved")
			hint(tr('Near Tollgate, "dock" repairs the ship. Then "go to Cinder", or press [jump].'))
		elseif progress("tollgate") == "open" and health("tollgate") <= SURRENDER then
			give_up_tollgate("reach_command.tollgate_falls")
		end
		if progress("tollgate") ~= "open" or seconds_left() < LAST_CALL then
			lead_to("cinder", "leader")
			if progress("tollgate") == "open" and not has_called then
				has_called = true
				say_now("reach_command.last_call")
				hint(tr('Type "go to Cinder", or press [jump].'))
			end
		end
		wait(25)
	end
	if progress("tollgate") == "open" then
		give_up_tollgate("reach_command.tollgate_left")
	end
	stop_waves("bomber")
	remove({ "besiegers", "bomber", "picket" })
end

-- Only a commander who comes at once finds the Leviathan still here.
local function watch_leviathan()
	protect("leviathan", "all", 0.5)
	wait_until(is_at_cinder, 4000)
	if is_at_cinder() then
		open_objective("leviathan")
		say("reach_command.leviathan_here")
		if wait_until(function()
			return health("leviathan") < 0.8
		end, 6000) then
			remember("leviathan_hurt", "true")
			complete_objective("leviathan")
			say("reach_command.leviathan_hurt")
		else
			fail_objective("leviathan")
		end
	end
	order("leviathan", "jump_out")
end

-- Throws a warhead to a place in three seconds, and then turns it for the colony.
local function scatter(warhead: string, to: Vec)
	local speed = seen_from(warhead, to).distance / 75
	place_at(warhead, position_of(warhead), to)
	for _ = 1, 75 do
		if count(warhead) == 0 then
			return
		end
		set_velocity(warhead, forward_of(warhead) * speed)
		wait(4)
	end
	set_velocity(warhead, vec(0, 0, 0))
	place_at(warhead, position_of(warhead), "colony")
	order(warhead, "fly", "colony", if warhead == "runner" then nil else 40)
end

-- The runner is thrown too wide for a carrier to follow. The wing goes without an order only when it is nearly too late.
local function chase_runner()
	lead_to("runner", { "kestrel2", "kestrel3", "kestrel4" })
	say("reach_command.runner")
	hint(tr('Type "send the fighters at the runner", and "fix the engines".'))
	wait(1500)
	for _, ship in all_ships("friendly") do
		if count("runner") > 0 and class_of(ship) == "fighter" and not is_player(ship) then
			order(ship, "fight", "runner")
		end
	end
	wait_until_destroyed("runner")
	lead_to("mourner", { "kestrel2", "kestrel3", "kestrel4" })
end

-- The jammer sets torpedoes off short, so the script gives back whatever they take from it.
local function shoot_jammer()
	local left = 1
	protect("jammer", "all", 0.02)
	on_ship("jammer", "hit", function(hit: HitEvent)
		if count("jammer") == 0 then
			return
		elseif hit.cause ~= "shot" and hit.cause ~= "beam" then
			set_health("jammer", left)
		elseif left < 0.1 then
			destroy("jammer")
		else
			left = health("jammer")
		end
	end)
	lead_to("jammer", "leader")
	if wait_until(function()
		return count("jammer") == 0
	end, 900) then
		return
	end
	say("reach_command.jammer")
	hint(tr('Close in, and use the guns: "attack the jammer", and "power guns".'))
	wait_until_destroyed("jammer")
end

-- No weapon marks the core. The Meridian herself does, and a bow with its shield up takes it better.
local function ram_core()
	local has_called = false
	while count("core") > 0 and not (has_called and distance("leader", "core") < RAM_REACH) do
		if count("jammer") == 0 then
			if not has_called then
				has_called = true
				say_now("reach_command.ram")
				hint(tr('Ram it! Type "shields fore", and "go to the core".'))
				-- The crew hold off from an enemy to shoot at it, so it is no longer marked as one.
				set_side("core", "neutral")
				set_heedless("leader", true)
				lead_to("ram", "leader")
			end
			local core = seen_from("leader", "core")
			place_at("ram", point_from("leader", core.ahead * 1.6, core.right * 1.6, core.above * 1.6))
		end
		wait(10)
	end
	if count("core") == 0 or count("leader") == 0 then
		return
	end
	local cost = RAM_COST * (1 - 0.5 * math.min(1, quadrants_of("leader").fore.shield))
	protect("leader", "all")
	show_ship("leader", 400)
	-- The ship waits while the view is away, so the last few lengths are the warhead's.
	place_at("core", point_from("leader", RAM_REACH, 0, 1500), "leader")
	for _ = 1, 25 do
		set_velocity("core", forward_of("core") * 400)
		wait(4)
	end
	destroy("core")
	play_sound("lurch")
	set_health("leader", math.max(0.1, health("leader") - cost))
	say_now("reach_command.rammed")
	wait(400)
	protect("leader", "nobody")
	if count("jammer") == 0 then
		lead_to("runner", "leader")
	end
end

-- A cruiser shields the bomb. Without it the bomb can be hit, and then it comes apart.
local function stop_bomb()
	create({ "pallbearer", "mourner", "screen" })
	set_health("pallbearer", 0.9)
	-- The shield takes the power of her heavy beam.
	hurt("pallbearer", 5000, "beam0")
	-- This also fills the rack of antimatter, which starts empty.
	resupply("leader")
	lead_to("pallbearer", "leader")
	lead_to("mourner", { "kestrel2", "kestrel3", "kestrel4" })
	wait_for_jump_or_launch("leader")
	patch_hull()
	protect("leader", "nobody")
	checkpoint()
	say("reach_command.shielded")
	hint(tr("[next_missile] changes to the three antimatter torpedoes."))
	wait_until_destroyed("pallbearer")

	set_invulnerable("buster", false)
	protect("buster", "all", 0.3)
	lead_to("buster")
	wait_until(function()
		return health("buster") < 0.6
	end)
	if progress("bomb") ~= "open" then
		return
	end
	create("warheads")
	set_invulnerable("core", true)
	show_ship("warheads", 350)
	fuse = now() + 100 * seconds_left()
	-- The blast throws two of them back at the Meridian, and above her bow.
	local places: { [string]: Vec } = {
		runner = point_from("buster", 0, 70000, 20000),
		jammer = point_from("leader", 48000, -10000, 8000),
		core = point_from("leader", 72000, 14000, 8000),
	}
	for warhead, to in places do
		spawn(function()
			scatter(warhead, to)
		end)
	end
	destroy("buster")
	break_system("engines", 0.35)
	say_now("reach_command.split")
	spawn(shoot_jammer)
	wait_for_cutscene()
	spawn(chase_runner)
	spawn(ram_core)
	wait_until_destroyed("warheads")
	wait_for_radio()
end

-- Players in fighters are not taken along by a warp, so the script sends them after it.
on_ship("leader", "warp", function(event)
	for _, player in members("players") do
		if player ~= "leader" then
			order(player, "jump_out", event.to)
		end
	end
end)

play_cutscene("opening")
say("reach_command.start")
wait_for_cutscene()
say("reach_command.plain_words")
spawn(wait_for_launch)
spawn(teach)
spawn(punish_absence)
-- A commander who is still learning the words is left one last plate, until Cinder.
protect("leader", "all", 0.15)
if not break_siege() then
	say_now("reach_command.tollgate_falls")
	fail_objective("siege")
	return
end

patch_hull()
checkpoint()
create("leviathan")
create("buster")
set_invulnerable("buster", true)
fuse = now() + 100 * seconds_left() + 2000
set_sky("reach_cinder_moon")
play_cutscene("fired")
say_now("reach_command.feint")
wait_for_cutscene()
set_sky(if is_at_cinder() then "reach_cinder_moon" else "ember")
create("reckoning")
set_target("besiegers", "tollgate")
open_objective("bomb")
open_objective("tollgate")
complete_objective("siege")
say("reach_command.choice")
spawn(function()
	for _, line in { "plea", "magpie" } do
		wait_for_radio()
		if progress("tollgate") == "open" then
			say(`reach_command.{line}`)
		end
	end
end)
hint(tr('To leave now, type "go to Cinder". To save Tollgate first, finish the cruisers.'))
spawn(watch_bomb)
spawn(watch_leviathan)
spawn(function()
	while progress("tollgate") == "open" and seconds_left() >= LAST_CALL and count("besiegers") > 0 do
		lead_to(members("besiegers")[1])
		wait(25)
	end
end)
stay_or_go()
stop_bomb()

if progress("bomb") == "open" then
	order({ "mourner", "screen" }, "jump_out")
	protect("leader", "all")
	play_music("victory")
	say_now("reach_command.saved")
	show_ship("leader", 1200)
	wing.say("reach_command.sprat_after", "sprat")
	wait(400)
	complete_objective("bomb")
end
