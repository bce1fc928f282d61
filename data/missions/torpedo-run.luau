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
-- A player's torpedo runs for this long, and must come this near the middle of the ring.
local TORPEDO_LIFE = 900
local TORPEDO_REACH = 5500

local is_asleep = recall("coil") == "tracked"
local is_hit = false
local misses = 0

local function guns_left(arm: Arm): number
	local left = 0
	for _, gun in arm.guns do
		if has_component("bastion", gun) then
			left += 1
		end
	end
	return left
end

-- An arm's fighters launch after a while, unless its generator blows up beside them first.
local function man_perches(arm: Arm, delay: number)
	local is_blown = wait_until(function()
		return not has_component("bastion", arm.generator)
	end, delay)
	if is_blown and is_asleep then
		destroy(arm.name)
		say(`reach_torpedo_run.perches_{arm.name}`)
	else
		start_launch(arm.name)
	end
end

local function watch_generators()
	wait_until(function()
		return not has_component("bastion", "generator*") or progress("arm") == "done"
	end)
	if has_component("bastion", "generator*") then
		fail_objective("generators")
		return
	end
	complete_objective("generators")
	say("reach_torpedo_run.guns")
	show_message("Each arm has two guns on top and one beneath. [target_part] picks the next part.", 1000)
end

-- The gun beneath an arm is easily overlooked, so the players are told when it is the one that is left.
local function point_out_last_gun(arm: Arm)
	local lowest, least = "", math.huge
	for _, part in components_of("bastion") do
		local above = seen_from("bastion", part.position).above
		if table.find(arm.guns, part.name) and above < least then
			lowest, least = part.name, above
		end
	end
	if has_component("bastion", lowest) then
		show_message("The last gun is on the underside of the arm.", 1000)
	end
end

-- Gives the arm that the players have cleared.
local function strip(): Arm
	local fewest = 3
	while true do
		next_events("component_lost")
		local port, starboard = guns_left(ARMS[1]), guns_left(ARMS[2])
		set_objective_text(
			"arm",
			tr("Clear one arm. Guns left: port {port}, starboard {starboard}", { port = port, starboard = starboard })
		)
		local left = math.min(port, starboard)
		if left == 0 then
			return if port == 0 then ARMS[1] else ARMS[2]
		elseif left < fewest then
			fewest = left
			if left == 2 then
				create("wasp")
				wing.say("reach_torpedo_run.first_gun", "tinker")
			else
				say("reach_torpedo_run.one_more")
				point_out_last_gun(if port == 1 then ARMS[1] else ARMS[2])
			end
		end
	end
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

local function open_the_lane(arm: Arm)
	stop_waves("wasp")
	place_at("lane", point_from("bastion", 22000, 56000 * arm.right, 9000), "bastion")
	create("anchor")
	do_not_disturb("anchor", true)
	say(`reach_torpedo_run.{arm.name}`)
	wait(250)
	create("gunship")
	if recall("coil") ~= "burned" then
		create("heavy")
	end
	open_objective("gunship")
	set_health("gunship", 0.2)
	say("reach_torpedo_run.gunship")
	show_message("Your hull is patched, and your racks are full. The gunship is too slow to dodge a missile.", 900)
	wait_for_jump_or_launch("gunship")
	set_target("players", members("gunship")[1])
	cover_the_bombers()
	if not wing.wait_until_thinned("gunship", 0, 3000) then
		say("reach_torpedo_run.waiting")
	end
	wait_for("gunship")
	wait_for_jump_or_launch("anchor")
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
		wait_until(function()
			is_hit = is_hit or position_of(torpedo):distance(position_of("ring")) < TORPEDO_REACH
			return is_hit or count(torpedo) == 0
		end, TORPEDO_LIFE)
		destroy(torpedo)
		if not is_hit and count(player) > 0 then
			misses += 1
			if misses <= 2 then
				say(`reach_torpedo_run.miss_{misses}`)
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
		spawn(function()
			arm_bomber(player)
		end)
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
for _, part in { "generator*", "hunter*", "flak*", "turret*" } do
	protect("bastion", "all_but_players", 1, part)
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
show_message("[target_primary] targets the fortress, and [target_part] picks a part of it. Start with a generator.", 1500)
spawn(watch_generators)
for number, arm in ARMS do
	spawn(function()
		man_perches(arm, if is_asleep then 5000 + 2500 * number else 3200 * number - 2200)
	end)
end

local cleared = strip()
complete_objective("arm")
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
