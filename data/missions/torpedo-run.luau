--!strict
-- The players clear one arm of the fortress, and Anchor wing comes down that side. The salvo is not enough.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local WINGMEN = { "tinker", "wren", "bishop" }

type Arm = { name: string, right: number, generator: string, guns: { string } }
local ARMS: { Arm } = {
	{ name = "port", right = -1, generator = "generator0", guns = { "hunter0", "flak1", "turret4" } },
	{ name = "starboard", right = 1, generator = "generator1", guns = { "hunter1", "flak0", "turret5" } },
}
-- Left alone for this long, the fortress fires its great beam at full strength.
local PATIENCE = 42000
-- The charge of munitions/reach_last_beam.toml, in seconds.
local CHARGE_SECONDS = 70
-- A gunship comes with this share of its armour, and only the players can take any more.
local GUNSHIP_HEALTH = 0.35
-- A player's torpedo runs for this long, and must come this near the middle of the ring.
local TORPEDO_LIFE = 1200
local TORPEDO_REACH = 5500

local is_asleep = recall("coil") == "tracked"
local is_hit = false
local misses = 0
-- The generator that a player shot, as against the one that burned out with it.
local shot_generator = ""

local function guns_left(arm: Arm): number
	local left = 0
	for _, gun in arm.guns do
		if has_component("bastion", gun) then
			left += 1
		end
	end
	return left
end

-- An arm's fighters launch after a while, unless a player blows up its generator beside them first.
local function man_perches(arm: Arm, delay: number)
	wait_until(function()
		return shot_generator ~= ""
	end, delay)
	if is_asleep and shot_generator == arm.generator then
		destroy(arm.name)
		say(`reach_torpedo_run.perches_{arm.name}`)
	else
		start_launch(arm.name)
	end
end

local function blow_up(part: string)
	if has_component("bastion", part) then
		protect("bastion", "nobody", 0, part)
		hurt("bastion", 5000, part)
	end
end

-- One generator cannot carry the shield alone, so either will do.
local function watch_generators()
	while shot_generator == "" do
		if progress("arm") == "done" then
			fail_objective("generators")
			return
		end
		for _, arm in ARMS do
			if not has_component("bastion", arm.generator) then
				shot_generator = arm.generator
			end
		end
		wait(10)
	end
	complete_objective("generators")
	wait(80)
	for _, arm in ARMS do
		blow_up(arm.generator)
	end
	if guns_left(ARMS[1]) + guns_left(ARMS[2]) == 6 then
		say("reach_torpedo_run.guns")
		show_message("[target_part] picks the next gun. A missile will take one off.", 800)
		checkpoint()
	end
end

-- Gives the arm that the players have cleared. Any two of its guns set off the magazine, which takes the third.
local function strip(): Arm
	local chosen: Arm? = nil
	local has_strayed = false
	while true do
		wait(10)
		for _, arm in ARMS do
			local left = guns_left(arm)
			if left <= 1 then
				return arm
			elseif left == 2 and not chosen then
				chosen = arm
				create("wasp")
				set_objective_text(
					"arm",
					if arm.name == "port"
						then tr("Shoot a second gun off the port arm")
						else tr("Shoot a second gun off the starboard arm")
				)
				say("reach_torpedo_run.one_more")
			elseif left == 2 and chosen ~= arm and not has_strayed then
				has_strayed = true
				set_objective_text("arm", tr("Shoot a second gun off either arm"))
				say_now("reach_torpedo_run.strayed")
			end
		end
	end
end

-- The magazine takes the arm's last gun.
local function cook_off(arm: Arm)
	wait(70)
	for _, gun in arm.guns do
		blow_up(gun)
	end
	wing.say("reach_torpedo_run.magazine", "tinker")
	wait(250)
end

-- The wing takes the gunship's escort, or else the interceptors, so that the bombers have one thing to fight.
local function cover_the_bombers()
	local quarry = members("heavy")[1] or members("wasp")[1]
	if not quarry then
		return
	end
	for _, wingman in WINGMEN do
		if wing.is_flying(wingman) then
			order(wingman, "fight", quarry)
		end
	end
	wing.say("reach_torpedo_run.cover", "wren")
end

-- A gunship jumps in beside the bombers, wherever they have got to, and goes for one of them.
local function ambush(gunships: string, bomber: string, ahead: number, right: number)
	place_at("lane", point_from(bomber, ahead, right, 9000), bomber)
	create(gunships)
	set_health(gunships, GUNSHIP_HEALTH)
	protect(gunships, "all_but_players", GUNSHIP_HEALTH)
	wait_for_jump_or_launch(gunships)
	order(gunships, "fight", bomber)
	set_target("players", members(gunships)[1])
end

-- Anchor wing flies straight and slowly down the cleared side, and cannot defend itself.
local function open_the_lane(arm: Arm)
	stop_waves("wasp")
	place_at("lane", point_from("bastion", 40000, 150000 * arm.right, 15000), "bastion")
	create("anchor")
	do_not_disturb("anchor", true)
	hold_fire("anchor", true)
	say(`reach_torpedo_run.{arm.name}`)
	open_objective("anchor_alive")
	show_message("Your hull is patched, and your racks are full. A gunship is too slow to dodge a missile.", 900)
	wait_for_jump_or_launch("anchor")
	order("anchor", "fly", "bastion", 70)
	local is_in_range = false
	spawn(function()
		wait_until_near("anchor", "bastion", 66000)
		order("anchor", "stop")
		is_in_range = true
		if not wing.wait_until_thinned({ "gunship", "second" }, 0, 1500) then
			say("reach_torpedo_run.waiting")
		end
	end)
	spawn(function()
		wait_until(function()
			return health("anchor") < 0.6
		end)
		if progress("gunship") ~= "done" and count("anchor") == 3 then
			say("reach_torpedo_run.hurt")
		end
	end)
	ambush("gunship", "ledger", 60000, 20000)
	open_objective("gunship")
	lead_to(members("gunship")[1])
	say("reach_torpedo_run.gunship")
	if recall("coil") ~= "burned" then
		create("heavy")
	end
	cover_the_bombers()
	wait_until_destroyed("gunship")
	ambush("second", "mule", -8000, -30000)
	lead_to(members("second")[1])
	say("reach_torpedo_run.second")
	wait_until_destroyed("second")
	wait_until(function()
		return count("anchor") == 3
	end)
	lead_to()
	complete_objective("gunship")
	complete_objective("anchor_alive")
	set_invulnerable("anchor", true)
	-- The view is about to go to the bombers, so any who are short of their mark are put on it.
	for number, bomber in members("anchor") do
		order(bomber, "stop")
		if not is_in_range then
			place_at(bomber, point_from("bastion", 10000 + 6000 * number, 62000 * arm.right, 9000), "bastion")
		end
	end
end

-- Eleven of Anchor wing's twelve torpedoes leave their racks.
local function salvo()
	protect("bastion", "all", 0.12)
	local torpedoes: { string } = {}
	for gate = 0, 3 do
		for _, bomber in members("anchor") do
			if bomber == "mule" and gate == 3 then
				continue
			end
			local name = `{bomber}_torpedo{gate}`
			spawn_ship({
				name = name,
				type = "torpedo",
				title = "Anchor's torpedo",
				order = "ram",
				target = "bastion",
				invulnerable = true,
				launch = { from = bomber, gate = gate },
			})
			table.insert(torpedoes, name)
		end
	end
	play_cutscene("salvo")
	say_now("reach_torpedo_run.salvo")
	say("reach_torpedo_run.stuck")
	for _, torpedo in torpedoes do
		start_launch(torpedo)
		wait(42)
	end
	wait_for_cutscene()
	show_ship("bastion", 1800)
	wait(200)
	order("anchor", "jump_out")
	wing.wait_until_thinned(torpedoes, 1, 1300)
	set_health("bastion", 0.12)
	wait(150)
	remove(torpedoes)
	end_cutscene()
end

local function first_shot()
	wing.say("reach_torpedo_run.too_soon", "tinker")
	say("reach_torpedo_run.defiance")
	wait(500)
	protect("sovereign", "all", 0.08)
	fire("ring", "reach_great_beam", "sovereign")
	play_cutscene("beam")
	wait(450)
	set_health("sovereign", math.min(health("sovereign"), 0.3))
	hold_fire("sovereign", true)
	say("reach_torpedo_run.struck")
	-- While the view is away, the bombers swing wide of the beam, and come round for a run at the bow.
	for number, ship in members({ "players", "tinker", "wren", "bishop" }) do
		place_at(ship, point_from("ring", 85000, 70000 + 4000 * number, 22000), "ring")
	end
	wait(260)
end

-- Hangs a torpedo on a bomber, and another whenever that one is wasted.
local function arm_bomber(player: string)
	local number = 0
	while count(player) > 0 and not is_hit do
		number += 1
		local torpedo = `{player}_torpedo{number}`
		resupply(player)
		spawn_ship({
			name = torpedo,
			type = "torpedo",
			title = "Your torpedo",
			order = "ram",
			target = "ring",
			invulnerable = true,
			launch = { from = player, gate = 0 },
		})
		show_message("Torpedo ready. Face the ring from within [30000 units], and press [launch_missile].", 1500, player)
		local is_away = false
		on_ship(torpedo, "launch_started", function()
			is_away = true
			show_message("", 1, player)
		end)
		wait_until(function()
			return is_away or count(torpedo) == 0
		end)
		-- A pilot lives to see where their torpedo goes.
		protect(player, "all", 0.03)
		local has_struck = wait_until(function()
			is_hit = is_hit or position_of(torpedo):distance(position_of("ring")) < TORPEDO_REACH
			return is_hit or count(torpedo) == 0
		end, TORPEDO_LIFE)
		destroy(torpedo)
		if not is_hit and count(player) > 0 then
			protect(player, "nobody")
			misses += 1
			if misses <= 2 then
				say(if has_struck then "reach_torpedo_run.miss_hull" else "reach_torpedo_run.miss_far")
			end
			wait(200)
		end
	end
end

-- Gives whether a torpedo went home before the beam had charged.
local function last_run(): boolean
	set_targetable("ring", true)
	set_target("players", "ring")
	open_objective("torpedo")
	open_objective("one_shot")
	fire("ring", "reach_last_beam", "sovereign")
	create("last")
	say("reach_torpedo_run.yours")
	spawn(function()
		wait_for_radio()
		if not is_hit then
			wing.say("reach_torpedo_run.steady", "bishop")
		end
	end)
	for _, player in members("players") do
		-- A player who has taken over a wingman has nowhere to hang a torpedo.
		if type_of(player) ~= "petrel_wing" then
			spawn(function()
				arm_bomber(player)
			end)
		end
	end
	for seconds = CHARGE_SECONDS, 1, -1 do
		if seconds <= 10 or (seconds <= 50 and seconds % 10 == 0) then
			local left = { count = seconds }
			show_message(tr_plural("The beam fires in {count} second.", "The beam fires in {count} seconds.", left), 300)
		end
		if seconds == 20 then
			say("reach_torpedo_run.twenty")
		end
		if wait_until(function()
			return is_hit
		end, 100) then
			return true
		end
	end
	return false
end

local function lose_sovereign()
	show_ship("sovereign", 1000)
	wait(250)
	say_now("reach_torpedo_run.too_late")
	wait(200)
	destroy("sovereign")
end

-- The usual advice on beams would be wrong here.
generic_comms(false)
set_targetable("ring", false)
-- Neither the Sovereign's beams nor the wing can do the players' work.
protect("bastion", "all", 0.7)
for _, arm in ARMS do
	for _, part in { arm.generator, table.unpack(arm.guns) } do
		protect("bastion", "all_but_players", 1, part)
	end
end
spawn(function()
	local function is_lane_open(): boolean
		return progress("gunship") == "done"
	end
	if wait_until(is_lane_open, PATIENCE - 6000) then
		return
	end
	say("reach_torpedo_run.hurry")
	if not wait_until(is_lane_open, 6000) then
		fire("ring", "reach_great_beam", "sovereign")
		lose_sovereign()
	end
end)

-- A short wing meets fewer guards.
for number, wingman in WINGMEN do
	if not wing.is_flying(wingman) then
		remove({ `port{number}`, `starboard{number}` })
	end
end
-- A wingman who keeps station on a bomber can be pinned against the hull, and is eased off it.
on("collided", function(event: CollidedEvent)
	if event.with == "bastion" and table.find(WINGMEN, event.ship) then
		local away = (position_of(event.ship) - position_of("bastion")):unit() * 800
		move_by(event.ship, away.x, away.y, away.z)
	end
end)

wait_for_jump_or_launch("players")
create("picket")
wing.say("reach_torpedo_run.size", "tinker")
say(if is_asleep then "reach_torpedo_run.asleep" else "reach_torpedo_run.awake")
say("reach_torpedo_run.generators")
show_message("[target_primary] targets the fortress, and [target_part] picks a part of it. Start with either generator.", 1500)
spawn(watch_generators)
for number, arm in ARMS do
	spawn(function()
		man_perches(arm, if is_asleep then 5000 + 2500 * number else 3200 * number - 2200)
	end)
end

local cleared = strip()
complete_objective("arm")
cook_off(cleared)
-- The bombers are patched first, so that nobody returns to the checkpoint in a wreck.
set_health("players", 1)
resupply("players")
checkpoint()
open_the_lane(cleared)
checkpoint()
salvo()
first_shot()
checkpoint()

if not last_run() then
	lose_sovereign()
	return
end

if count("players") == 0 then
	return
end
show_message("")
set_invulnerable({ "players", "sovereign" }, true)
if misses == 0 then
	complete_objective("one_shot")
else
	fail_objective("one_shot")
end
place_at("lane", point_from("bastion", 55000, 35000, 6000), "bastion")
destroy("ring")
for _, raider in all_ships("hostile") do
	if order_of(raider) == "fight" then
		order(raider, "jump_out")
	end
end
play_cutscene("fall")
say_now("reach_torpedo_run.home")
wait(150)
destroy("bastion")
wait(400)
wing.say("reach_torpedo_run.count", "wren")
say("reach_torpedo_run.thanks")
wait_for_cutscene()
wait_for_radio()
complete_objective("torpedo")
