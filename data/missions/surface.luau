--!strict
-- Up the river with something at each bend, and three rows of tanks at the end. Then the tankers, or the base.

local wing = require("../scripts/reach/wing")
wing.mourn_losses()

local BENDS = 19
-- Up is -Y. The radar sees whatever is above the rim.
local FLOOR, RIM = -3000, -16000
-- How long the refinery takes to fill its tankers, and the bombers to fly down the river.
local LOADING, BOMBER_RUN = 42000, 13000
-- No fighter covers more than this in a tick.
local BEST_SPEED = 140
local ROWS = { "west", "east", "north" }
local FIGHTERS = { "alert", "cover", "warden", "outrider", "rearguard", "ambush" }

local said: { [string]: boolean } = {}
local function say_once(occasion: string, from: string?)
	if not said[occasion] and (not from or wing.is_flying(from)) then
		said[occasion] = say(`reach_surface.{occasion}`, from)
	end
end

-- A warning of what is round the bend is no use late, so it cuts in.
local function warn(occasion: string, from: string)
	if wing.is_flying(from) then
		say_now(`reach_surface.{occasion}`, from)
	end
end

local function nearest(to: string, ships: string | { string }): string?
	local best: string? = nil
	for _, ship in members(ships) do
		if not best or distance(to, ship) < distance(to, best) then
			best = ship
		end
	end
	return best
end

local function wait_for_players(at: Vec, within: number)
	wait_until(function()
		for _, player in members("players") do
			if position_of(player):distance(at) < within then
				return true
			end
		end
		return false
	end)
end

-- A place on the way from a bend to the next, so far right of the river's middle and so far above its bed.
local function in_river(bend: number, share: number, right: number, height: number): Vec
	local from, to = position_of(`bend{bend}`), position_of(`bend{bend + 1}`)
	local along, middle = (to - from):unit(), from:lerp(to, share)
	return vec(middle.x + along.z * right, FLOOR - height, middle.z - along.x * right)
end

-- A ring of nine mines across the river.
local function lay_mines(bend: number, share: number)
	for number = 1, 9 do
		local angle = 2 * math.pi * number / 9
		local at = in_river(bend, share, 5200 * math.sin(angle), 4800 + 4000 * math.cos(angle))
		spawn_ship({ name = `mine{bend}_{number}`, group = "mines", type = "reach_drift_mine", title = tr("Mine"), size = 5, position = at })
	end
end

-- Boulders are perched along one rim. A tripwire sets off charges under them, and they fall across that half of the river.
local function blow_cliff(bend: number, side: number)
	for number = 1, 6 do
		local name, above = `boulder{bend}_{number}`, in_river(bend, 0.36 + 0.05 * number, side * 11500, 40000)
		spawn_ship({ name = name, type = "asteroid_1", side = "neutral", size = 1 + 0.2 * (number % 3), position = above })
		place_at(name, above + vec(0, altitude(name) - 500, 0))
	end
	wait_for_players(in_river(bend, 0.5, 0, 3500), 40000)
	for number = 1, 6 do
		local share, name = 0.36 + 0.05 * number, `boulder{bend}_{number}`
		local from = position_of(name)
		local to = in_river(bend, share, side * (3200 + 1500 * (number % 3)), 900)
		spawn_ship({ name = `{name}_charge`, type = "reach_tanker_load", position = from })
		destroy(`{name}_charge`)
		spawn(function()
			for step = 1, 90 do
				local across, down = from:lerp(to, step / 90), from:lerp(to, (step / 90) ^ 2)
				place_at(name, vec(across.x, down.y, across.z))
				wait(4)
			end
			play_sound("rock_collision", name)
		end)
		wait(30)
	end
end

-- What is in the river can only be targeted while it lies ahead, so that the next target is never one that has been passed.
local function offer_in_passing(ship: string)
	spawn(function()
		while count(ship) > 0 do
			local is_ahead_of_one = false
			for _, player in members("players") do
				local gap = distance(player, ship)
				is_ahead_of_one = is_ahead_of_one or (gap < 42000 and gap > 6000 and is_ahead(player, ship, 40))
			end
			set_targetable(ship, is_ahead_of_one)
			wait(20)
		end
	end)
end

-- A drone flies straight down one reach of the river, firing as it comes.
local function send_drone(number: number)
	local name, right, height = `drone{number}`, 2000 * (number - 3), 3000 + 2500 * (number % 2)
	local at = in_river(16, 1, right, height)
	spawn_ship({
		name = name, group = "drones", type = "gnat", title = tr("Drone"), size = 1.5,
		position = at, heading = facing(at, in_river(16, 0, right, height)).heading, throttle = 0.8,
	})
	set_motion(name, "normal")
	offer_in_passing(name)
	spawn(function()
		for _ = 1, 30 do
			local player = nearest("bend17", "players")
			if player and count(name) > 0 and is_ahead(name, player, 20) then
				fire(name, "stinger", player)
			end
			wait(30)
		end
		destroy(name)
	end)
end

-- A player who stays above the rim is shot at by the nearest battery, for as long as they do.
local function watch_radar(player: string)
	local ticks_high, next_hint = 0, 0
	while progress("canyon") == "open" and count(player) > 0 do
		local at = position_of(player)
		ticks_high = if at.y < RIM and distance(player, "outpost") > 80000 then ticks_high + 25 else 0
		if ticks_high == 25 then
			play_sound("enemy_lock", nil, player)
			if now() >= next_hint then
				next_hint = now() + 1500
				show_message("Their radar is finding you. Get below the rim.", 250, player)
			end
		elseif ticks_high > 0 and ticks_high % 300 == 0 then
			fire(nearest(player, "batteries") or {}, "harpoon", player)
			fail_objective("low")
			say_once("seen")
		end
		wait(25)
	end
end

-- A player who cuts a corner need not go back for it.
local function lead_up_river(player: string)
	local bend = 1
	while progress("canyon") == "open" and count(player) > 0 do
		for later = bend, BENDS do
			local gap = distance(player, `bend{later}`)
			if gap < 11000 then
				bend = later + 1
			elseif later > bend and gap < distance(player, `bend{bend}`) then
				bend = later
			end
		end
		if bend > BENDS or position_of(player).z > 190000 then
			complete_objective("canyon")
		else
			lead_to(`bend{bend}`, player)
		end
		wait(10)
	end
end

-- The river.
generic_comms(false)
set_targetable({ "batteries", "towers", "tanks", "tankers", "refinery" }, false)
protect("tankers", "all", 1, "hull")
protect({ "tinker", "wren" }, "all", 0.6)
protect("outpost", "all", 0.5)
for _, tower in members("lookouts") do
	offer_in_passing(tower)
end
lay_mines(2, 0.7)
lay_mines(10, 0.4)
lay_mines(15, 0.5)
for _, player in members("players") do
	spawn(function()
		lead_up_river(player)
	end)
	spawn(function()
		watch_radar(player)
	end)
end
for bend, side in { [12] = 1, [18] = -1 } do
	spawn(function()
		blow_cliff(bend, side)
	end)
end
spawn(function()
	wait(LOADING)
	if progress("fuel") == "open" then
		say_now("reach_surface.too_late")
		fail_objective("fuel")
		wait(600)
		end_mission("failure")
	end
end)
spawn(function()
	wait_for_jump_or_launch("players")
	say_once("start")
	say_once("stay", "sprat")
	show_message("Wings need speed: [throttle_up] opens the throttle. Roll into each bend, and pull.", 900)
end)

-- Each of these happens when a player comes to it, whatever they have flown over on the way.
local function at_bend(bend: number, within: number, happen: () -> ())
	spawn(function()
		wait_for_players(position_of(`bend{bend}`), within)
		if progress("canyon") == "open" then
			happen()
		end
	end)
end
at_bend(2, 24000, function()
	warn("mines", "wren")
	-- From here on there is only room for single file.
	order({ "tinker", "wren" }, "fly", "river")
	set_heedless({ "tinker", "wren" }, true)
end)
at_bend(4, 16000, function()
	create("picket")
	follow_curve("picket", "picket_run", 2600)
	warn("picket", "wren")
	if not wing.wait_until_thinned("picket", 0, 2600) then
		say_now("reach_surface.reported", "picket")
		fail_objective("low")
		order("picket", "jump_out")
		set_targetable("picket", false)
	end
end)
at_bend(9, 15000, checkpoint)
at_bend(12, 15000, function()
	warn("rocks", "tinker")
	create({ "barge", "barge_load" })
	follow_curve("barge", "barge_run", 3000)
	offer_in_passing("barge")
	wait_until_near("players", "barge", 45000)
	warn("barge", "tinker")
end)
at_bend(16, 24000, function()
	for number = 1, 5 do
		send_drone(number)
	end
	warn("drones", "wren")
end)
at_bend(17, 20000, function()
	-- No careful pilot would go through the arch.
	set_heedless("kestrel", true)
	warn("arch", "tinker")
end)

-- One tank sets off the rest of its row.
for _, row in ROWS do
	on_ship(row, "destroyed", function(event: DestroyedEvent)
		wait(45)
		destroy(members(row)[1] or {})
	end)
end
wait_for("canyon")

-- The basin.
remove({ "barge", "barge_load", "mines", "lookouts" })
set_heedless("kestrel", false)
-- Whatever was spent in the river, nobody starts the strike with empty racks or a holed hull.
resupply("players")
set_health("players", 1)
show_message("Racks reloaded, and hull sealed.", 300)
checkpoint()
generic_comms(true)
if progress("low") == "open" then
	complete_objective("low")
	say_once("basin_unseen")
	-- The flak crews have to run to their guns.
	hold_fire("towers", true)
	spawn(function()
		wait(1500)
		hold_fire(members("towers"), false)
	end)
else
	create("alert")
	say_once("basin_seen")
end
for _, wingman in members({ "tinker", "wren" }) do
	clear_orders(wingman)
	order(wingman, "escort", "players")
end
show_message("Hit one tank, and its row goes up. Use guns, or lock on and send an air burst with [launch_missile].", 1200)
spawn(function()
	-- What is too close to turn on to in air is not offered, so the display leads from one run to the next.
	while count("tanks") > 0 do
		local offered: { [string]: boolean } = {}
		for _, player in members("players") do
			local tanks = {}
			for _, ship in members({ "tanks", "towers" }) do
				if is_ahead(player, ship, 35) or (distance(player, ship) > 24000 and group_of(ship) ~= "towers") then
					offered[ship] = true
					if group_of(ship) ~= "towers" then
						table.insert(tanks, ship)
					end
				end
			end
			lead_to(nearest(player, tanks), player)
		end
		for _, ship in members({ "tanks", "towers" }) do
			set_targetable(ship, offered[ship] == true)
		end
		wait(25)
	end
end)
wing.wait_until_thinned("tanks", 11, 2000)
create("cover")
wing.wait_until_thinned("tanks", 8)
say_once("first_row", "tinker")
wing.wait_until_thinned("tanks", 4)
say_once("second_row")
wait_for("fuel")
if progress("fuel") == "failed" then
	return
end

-- The refinery goes up, and the tankers lift out of the smoke.
wait(100)
play_cutscene("fire")
say_now("reach_surface.fire")
wait_for_cutscene(120)
destroy("refinery")
wait_for_cutscene(200)
destroy("towers")
local escaped = 0
local is_sent = { rearguard = false, escort = false, ambush = false }
local is_burned: { [string]: boolean } = {}
remember("tankers", "0")
for number = 1, 4 do
	local tanker, climb = `tanker{number}`, 5600 + 1200 * number
	follow_curve(tanker, `climb{number}`, climb)
	spawn(function()
		wait(climb)
		order(tanker, "jump_out")
		wait_until_gone(tanker)
		if not is_burned[tanker] then
			escaped += 1
			remember("tankers", tostring(escaped))
			fail_objective("ground_them")
			if escaped == 1 and is_sent.escort and not is_sent.rearguard then
				say_once("for_nothing")
				say_once("wrong_sum", "wren")
			elseif escaped == 1 then
				say_once("tanker_away")
			end
		end
	end)
end
on_ship("tankers", "destroyed", function(event: DestroyedEvent)
	is_burned[event.ship] = true
end)
wait_for_cutscene(200)
say_once("lifting")
local bombs_fall = now() + BOMBER_RUN
spawn(function()
	for number = 1, 4 do
		create(`bomber{number}`)
		follow_curve(`bomber{number}`, "bomber_run", BOMBER_RUN)
		wait(110)
	end
end)
wait_for_cutscene()

-- The choice. The players come out of it facing east, with the tankers on the left and the river on the right.
for index, ship in members({ "players", "tinker", "wren" }) do
	local at = vec(-45000 - 2500 * index, -16000, 205000 + 3000 * index)
	place_at(ship, at, at + vec(1, 0, 0))
	set_velocity(ship, vec(280, 0, 0))
end
protect("tankers", "nobody", 0, "hull")
protect({ "tinker", "wren" }, "nobody")
set_targetable("tankers", true)
set_target("players", nearest("players", "tankers"))
open_objective("ground_them")
open_objective("base")
checkpoint()
say_once(if wing.is_flying("sprat") then "plea" else "plea_base")
show_message("Left and up: the tankers. Right: the bombers, down the river. Hold [afterburner] to catch them.", 1200)

-- The display leads each player to whichever they have turned to, and each side's escort meets whoever comes.
local function choose_for(player: string): string?
	local tanker, bomber = nearest(player, "tankers"), nearest(player, "bombers")
	local z = position_of(player).z
	local is_going_home = z < 170000 or (z < 240000 and forward_of(player).z < -0.5)
	if bomber and distance(player, bomber) < 90000 and not is_sent.rearguard then
		is_sent.rearguard = true
		create("rearguard")
		place_at("rearguard", position_of(bomber) + vec(0, -22000, 0), player)
		say_once("chose_base", "tinker")
	elseif z > 245000 and tanker and not is_sent.escort then
		is_sent.escort = true
		create({ "warden", "outrider" })
		say_once("chose_tankers", "wren")
	end
	return if is_going_home or not tanker then bomber or tanker else tanker
end
spawn(function()
	while true do
		for _, player in members("players") do
			lead_to(choose_for(player), player)
		end
		if progress("ground_them") == "done" then
			say_once("tankers_down")
		end
		if now() > bombs_fall - BOMBER_RUN / 2 and count("bombers") > 1 then
			say_once("halfway")
		end
		if is_sent.rearguard and not is_sent.ambush and count("rearguard") <= 1 and count("bombers") > 0 then
			is_sent.ambush = true
			create("ambush")
			place_at("ambush", position_of("bombers") + vec(0, -20000, 0), "players")
		end
		wait(50)
	end
end)

-- Nobody is kept waiting for a raid that they can no longer reach.
local function is_out_of_reach(): boolean
	local player = nearest("outpost", "players")
	return not player or distance(player, "outpost") - 60000 > (bombs_fall - now()) * BEST_SPEED
end
wait_until(function()
	local is_done_here = count("tankers") == 0 and count(FIGHTERS) <= 1
	return count("bombers") == 0 or now() >= bombs_fall or (is_done_here and is_out_of_reach())
end)

-- The base can stop one bomber. Any more are the end of it.
local raid = members("bombers")
if #raid > 0 then
	clear_orders(raid)
	for index, bomber in raid do
		local at = position_of("outpost") + vec(3500 * index - 7000, -9000, 36000 - 2000 * index)
		place_at(bomber, at, at + vec(0, 0, -1))
		set_velocity(bomber, vec(0, 0, -170))
		steer(bomber, 0, 0, 0, 1)
	end
	if wing.is_flying("sprat") then
		place_at("sprat", position_of("outpost") + vec(6000, -9000, -15000), raid[1])
		order("sprat", "fight", raid[1])
	end
	play_cutscene("raid")
	if #raid > 1 then
		warn(if is_sent.rearguard then "too_late_home" else "too_far", "sprat")
	end
	wait(250)
	destroy(raid[1])
	fire("bombers", "hammer", "outpost")
	wait(250)
	if #raid > 1 then
		destroy("outpost")
		order("bombers", "fly", "beat3")
		fail_objective("base")
		say_once("base_lost")
	else
		say_once("sprat_kill", "sprat")
	end
	wait_for_cutscene()
	remove("bombers")
end
if progress("base") == "open" then
	complete_objective("base")
	say_once("base_safe")
end
wait_until(function()
	return count("tankers") == 0
end, if distance("players", "outpost") < 450000 then 0 else nil)
remember("tankers", tostring(escaped + count("tankers")))
if count("tankers") > 0 then
	fail_objective("ground_them")
end
order(FIGHTERS, "jump_out")
show_ship(if progress("base") == "done" then "outpost" else "players", 700)
wait(600)
end_mission("success")
