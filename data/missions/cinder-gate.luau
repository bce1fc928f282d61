--!strict
-- The gate at Cinder. Some 350 ships fight by themselves, and the script only decides the three places where the players matter.
-- It reads the facts `tollgate`, `starved`, `tankers`, `coils`, `leviathan_beam` and `leviathan_hurt`.

local wing = require("../scripts/reach/wing")

local WINGMEN = { "tinker", "wren", "bishop", "sprat" }
-- How many seconds the Sovereign lasts under all four beams.
local SOVEREIGN_SECONDS = if difficulty() == "easy" then 165 else 128
-- An end lasts far longer while a player is this near to its attackers.
local NEAR = 60000
local CROWDS = { "a", "b", "c", "d" }
-- One of a crowd is called back when it is this near to a player, and further than that from its own place.
local STRAY = 42000

-- The warships that are only a backdrop, until the story comes to them.
local BACKDROP = { "upper", "lower", "hulks", "herald", "burner", "meridian", "vigilant", "harbour", "steadfast" }
-- An end calls for help as its hull falls below each of these.
local CALL_AT = { 0.65, 0.3 }
-- The fewest ticks between the loss of one end and of the other.
local BREAKS_APART = 1500
-- Once one end has held, the other lasts at least this long, which is just enough to cross the line.
local CROSSING_SECONDS = 42

-- One end of the line. `attackers` gives what the players still have to deal with there.
type End = {
	objective: string,
	describe: (ship: string, hull: number) -> string,
	ship: string,
	ace: string,
	attackers: () -> { string },
	-- How long it lasts under the whole of its attack.
	seconds: number,
	-- What is said at each of CALL_AT.
	calls: { string },
}

local function has_fact(name: string): boolean
	return not table.find({ "", "false", "0" }, recall(name))
end

local function is_open(objective: string): boolean
	return progress(objective) == "open"
end

-- Says a line once the radio is free, unless its objective has been settled by then.
local function say_while_open(objective: string, lines: string)
	spawn(function()
		wait_for_radio()
		if is_open(objective) then
			say(lines)
		end
	end)
end

-- Takes a share of a hull that the script has charge of, and gives whether any is left.
local function wear_down(ship: string, share: number): boolean
	local left = health(ship) - share
	if left <= 0 then
		return false
	end
	set_health(ship, left)
	protect(ship, "all", left)
	return true
end

local function percent(ship: string): number
	return math.ceil(health(ship) * 100)
end

-- Only a ship that can be targeted has a bar on the display, or draws a beam. So this keeps both on the fight in hand.
local function feature(ships: { string })
	for _, who in BACKDROP do
		if count(who) > 0 then
			set_targetable(who, table.find(ships, who) ~= nil)
		end
	end
end

-- What each player was last led to.
local goals: { [string]: string? } = {}

-- Leads a player to a ship. Among so many, it also takes the place of a far target, if it is new or that is one of a crowd.
local function designate(player: string, goal: string?)
	local is_new = goal ~= goals[player]
	goals[player] = goal
	if is_new then
		lead_to(goal, player)
	end
	local target = target_of(player)
	local is_far = not target or distance(player, target) > 25000
	if goal and is_far and (is_new or (target and string.match(target, "^crowd_"))) then
		set_target(player, goal)
	end
end

-- Leads each player to the nearest of some ships, counting one that they are flying towards as nearer.
local function lead_to_nearest(ships: { string })
	for _, player in members("players") do
		local best, least = nil, math.huge
		for _, ship in ships do
			local seen = seen_from(player, ship)
			local cost = seen.distance - 0.4 * seen.ahead - (if ship == goals[player] then 25000 else 0)
			if cost < least then
				best, least = ship, cost
			end
		end
		designate(player, best)
	end
end

-- Brings in ships that each come out of a tunnel of their own, one after another.
local function pour_in(who: string, ticks_apart: number)
	create(who)
	for number, ship in members(who) do
		set_absent(ship, true)
		spawn(function()
			wait(number * ticks_apart)
			set_absent(ship, false)
			order(ship, "warp_in")
		end)
	end
end

-- An ace who is still alive comes for the wing, and one wingman goes to meet them.
local function bring_ace(ace: string, rival: string)
	if is_lost(ace) then
		return
	end
	create(ace)
	protect(ace, "all_but_players", 0.4)
	say(`reach_cinder_gate.{ace}`, ace)
	if wing.is_flying(rival) then
		order(rival, "fight", ace)
	end
	-- The game's own remarks are off, and an ace's last words with them.
	on_ship(ace, "destroyed", function()
		say(`{ace}.dying`)
		if ace == "tithe" then
			wing.say("reach_cinder_gate.tithe_dead", "wren")
		end
	end)
end

-- Sends a stray home, and keeps it off the players' sights on the way.
local function call_back(ship: string, home: string)
	order(ship, "fly", home)
	set_targetable(ship, false)
	repeat
		wait(100)
	until count(ship) == 0 or distance(ship, home) < STRAY / 2 or order_of(ship) ~= "fly"
	set_targetable(ship, true)
end

-- Sets the crowds fighting, and keeps their strays off the players, so that they can tell their fight from the others.
local function herd_crowds()
	for _, letter in CROWDS do
		order(`navy_{letter}`, "fight", `crowd_{letter}`)
	end
	while true do
		wait(50)
		for _, player in members("players") do
			for _, ship in ships_near(player, STRAY) do
				local letter = string.match(ship, "^crowd_(%a)") or string.match(ship, "^navy_(%a)")
				if letter and order_of(ship) == "fight" and distance(ship, `sky_{letter}`) > STRAY then
					spawn(function()
						call_back(ship, `sky_{letter}`)
					end)
				end
			end
		end
	end
end

local function open_the_gate()
	play_cutscene("opening")
	wait_for_cutscene(80)
	open_gate("gate")
	wait(120)
	create("herald")
	order("herald", "gate_in", "gate", 450)
	say("reach_cinder_gate.day_shift")
	wait_for_cutscene(330)
	pour_in("hulks", 25)
	pour_in("ram", 40)
	-- There is only fuel for the last fire ship if a tanker got away from the refinery.
	if not has_fact("tankers") then
		remove(members("ram")[count("ram")])
	end
	-- Their beams are the sight of the battle, and no stray shot is to put one out.
	protect({ "hulks", "upper", "lower" }, "all", 1, "beam*")
	-- Most on each side burn to the end.
	protect({ "upper_hulk2", "upper_hulk4", "upper_hulk5", "lower_hulk2", "lower_hulk4" }, "all", 0.2)
	protect({ "upper2", "upper3", "upper4", "lower1", "lower3" }, "all", 0.2)
	wait_for_cutscene(150)
	create("crowds")
	spawn(herd_crowds)
	wait_for_cutscene()
	create("ram_drone")
	feature({ "meridian" })
	-- The players have the first shot at these.
	leave_to_players("ram_drone", true)
	spawn(function()
		wait(700)
		leave_to_players("ram_drone", false)
	end)
	say("reach_cinder_gate.rams")
	if has_fact("tankers") then
		show_message(tr("The fuel that got away from the refinery has filled one more fire ship."), 800)
	end
end

-- The fire ships fly at the Meridian. It gives when the last has gone.
local function stop_rams()
	protect("ram", "all_but_players", 0.6)
	leave_to_players("ram", true)
	spawn(function()
		wait(500)
		clear_orders("ram")
		for _, ram in members("ram") do
			place_at(ram, position_of(ram), "meridian")
		end
		steer("ram", 0, 0, 0, 1)
		while count("ram") > 0 do
			for _, ram in members("ram") do
				if distance(ram, "meridian") < 38000 then
					destroy(ram)
					order("meridian", "lurch_left")
					wear_down("meridian", 0.3)
					if is_open("rams") then
						say_now("reach_cinder_gate.rammed")
						fail_objective("rams")
					end
				end
			end
			wait(25)
		end
		if is_open("rams") then
			complete_objective("rams")
		end
	end)
	-- The drones are upon the players long before the fire ships are in range.
	local began = now()
	while count("ram") > 0 do
		local is_first_pass = now() < began + 600 and count("ram_drone") > 0
		-- Warships are still arriving.
		feature({ "meridian" })
		lead_to_nearest(members(if is_first_pass then "ram_drone" else "ram"))
		wait(25)
	end
end

local last_break = -BREAKS_APART

-- Wears an end's ship down for as long as it is attacked, and settles its objective.
local function fight_for(place: End)
	local at_first = math.max(#place.attackers(), 1)
	local has_met = false
	local calls_made = 0
	local slowed_to: number? = nil
	local plain_text = tr("Save the {ship}", { ship = title_of(place.ship) })
	local function hold()
		set_objective_text(place.objective, plain_text)
		complete_objective(place.objective)
		say(`reach_cinder_gate.{place.objective}_held`)
	end
	while true do
		local attackers = place.attackers()
		if #attackers == 0 then
			hold()
			return
		end
		local is_helped = false
		for _, player in members("players") do
			is_helped = is_helped or distance(player, attackers[1]) < NEAR
		end
		if is_helped and not has_met then
			has_met = true
			bring_ace(place.ace, if place.ace == "tithe" then "wren" else "bishop")
		end
		if not slowed_to and (progress("planet_end") == "done" or progress("sun_end") == "done") then
			slowed_to = health(place.ship) / CROSSING_SECONDS
		end
		local rate = math.min((0.4 + 0.6 * #attackers / at_first) / place.seconds, slowed_to or 1)
		if not wear_down(place.ship, rate * (if is_helped then 0.4 else 1)) then
			break
		end
		if calls_made < #CALL_AT and health(place.ship) < CALL_AT[calls_made + 1] then
			calls_made += 1
			say_while_open(place.objective, place.calls[calls_made])
		end
		set_objective_text(place.objective, place.describe(title_of(place.ship), percent(place.ship)))
		wait(100)
	end
	-- The two ends never break together: the second hangs on, and can still be saved.
	if now() < last_break + BREAKS_APART then
		local is_saved = wait_until(function()
			return #place.attackers() == 0
		end, last_break + BREAKS_APART - now())
		if is_saved then
			hold()
			return
		end
	end
	last_break = now()
	show_ship(place.ship, 400)
	wait(60)
	destroy(place.ship)
	set_objective_text(place.objective, plain_text)
	fail_objective(place.objective)
	say_now(`reach_cinder_gate.{place.objective}_broken`)
end

local function hold_the_line(escort: string): boolean
	local ends: { End } = {
		{
			objective = "planet_end",
			describe = function(ship, hull)
				return tr("Save the {ship} ({hull}%): shoot the beams off two hulks", { ship = ship, hull = hull })
			end,
			ship = escort,
			ace = "needle",
			seconds = 92,
			calls = {
				"reach_cinder_gate.planet_end_hurt",
				if escort == "harbour" then "reach_cinder_gate.harbour_dying" else "reach_cinder_gate.planet_end_hurt",
			},
			attackers = function()
				return members("burner")
			end,
		},
		{
			objective = "sun_end",
			describe = function(ship, hull)
				return tr("Save the {ship} ({hull}%): shoot down the bombers", { ship = ship, hull = hull })
			end,
			ship = "vigilant",
			ace = "tithe",
			seconds = 108,
			calls = { "reach_cinder_gate.sun_end_hurt", "reach_cinder_gate.sun_end_dying" },
			attackers = function()
				return members("bomber")
			end,
		},
	}
	feature({ escort, "vigilant", "burner" })
	set_target("burner", escort)
	create("bomber")
	set_health("bomber", 0.7)
	protect("bomber", "all_but_players", 0.3)
	if not has_fact("starved") then
		create({ "planet_guards", "sun_guards" })
	end
	say(if escort == "harbour" then "reach_cinder_gate.harbour" else "reach_cinder_gate.steadfast")
	say("reach_cinder_gate.vigilant")
	say("reach_cinder_gate.choose")
	if has_fact("starved") then
		say("reach_cinder_gate.starved")
	end
	spawn(function()
		wait(2000)
		wait_for_radio()
		wing.say("reach_cinder_gate.tinker_ram", "tinker")
	end)
	show_message(tr("Fly towards either end, and the display will lead you there."), 900)
	if recall("tollgate") == "saved" then
		create("volunteer")
		spawn(function()
			wait(2500)
			say("reach_cinder_gate.volunteers")
		end)
	end
	for _, place in ends do
		open_objective(place.objective)
		spawn(function()
			fight_for(place)
		end)
	end

	local has_one_held = false
	repeat
		local attackers: { string } = {}
		for _, place in ends do
			for _, attacker in if is_open(place.objective) then place.attackers() else {} do
				table.insert(attackers, attacker)
			end
		end
		lead_to_nearest(attackers)
		wait(10)
		if now() % 2000 < 10 then
			resupply("bomber")
		end
		if not has_one_held and (progress("planet_end") == "done" or progress("sun_end") == "done") then
			has_one_held = true
			checkpoint()
			if is_open("planet_end") or is_open("sun_end") then
				wing.say("reach_cinder_gate.sprat_other_end", "sprat")
			end
		end
	until not is_open("planet_end") and not is_open("sun_end")
	lead_to()
	-- The last word on the line is heard out, and a loss has a silence after it.
	wait_for_radio()
	if now() < last_break + 800 then
		wait(250)
	end
	return progress("planet_end") == "done" or progress("sun_end") == "done"
end

local function beams_left(): number
	local left = 0
	for _, component in components_of("leviathan") do
		if string.find(component.name, "^beam") and not component.lost then
			left += 1
		end
	end
	return left
end

-- The Leviathan stops with her stern in the tunnel, and burns the Sovereign until the gate is shut on her.
local function shut_the_gate(): boolean
	create("leviathan")
	protect("leviathan", "all")
	protect("leviathan", "all_but_players", 1, "beam*")
	leave_to_players("leviathan", true)
	for number, fact in { "leviathan_beam", "leviathan_hurt" } do
		if has_fact(fact) then
			protect("leviathan", "nobody", 1, `beam{number}`)
			hurt("leviathan", 5000, `beam{number}`)
		end
	end
	-- The whole battle is seen once more, with every beam lit.
	feature(BACKDROP)
	play_cutscene("return")
	order("leviathan", "gate_in", "gate", 850)
	say_now("reach_cinder_gate.leviathan")
	create("coils")
	protect("coils", "all_but_players")
	-- Each coil that was stolen has been replaced with scrap.
	local stolen = math.min(tonumber(recall("coils")) or 0, 2)
	for number = 1, stolen do
		set_health(`coil{number}`, 0.35)
		set_title(`coil{number}`, tr("Scrap coil"))
	end
	wait_for_cutscene()
	feature({})
	if has_fact("leviathan_beam") or has_fact("leviathan_hurt") then
		show_message(tr("Thanks to you, the Leviathan has only {beams} of her four beams.", { beams = beams_left() }), 800)
	end
	open_objective("coils")
	complete_objective("line")
	checkpoint()
	if not wing.say("reach_cinder_gate.bishop_coils", "bishop") then
		say("reach_cinder_gate.coils")
	end
	if stolen > 0 then
		say("reach_cinder_gate.scrap")
	end
	spawn(function()
		wait_for_jump_or_launch("leviathan")
		order("leviathan", "stop")
		set_target("leviathan", "sovereign")
		wait_until_near("players", "gate", 80000)
		create("gate_guard")
		wing.say("reach_cinder_gate.sprat_steady", "sprat")
		wing.wait_until_thinned("coils", 2)
		checkpoint()
		say_now("reach_cinder_gate.first_coil")
		bring_ace("hush", "sprat")
		wing.wait_until_thinned("coils", 1)
		say_now("reach_cinder_gate.second_coil")
	end)

	-- An end that has broken lets the enemy at the flagship's side.
	local is_flanked = progress("planet_end") == "failed" or progress("sun_end") == "failed"
	local has_warned, has_called = false, false
	while count("coils") > 0 do
		lead_to_nearest(members("coils"))
		local fire = 0.4 + 0.15 * beams_left() + (if is_flanked then 0.15 else 0)
		if not wear_down("sovereign", fire / SOVEREIGN_SECONDS / 4) then
			return false
		end
		if health("sovereign") < 0.75 and count("coils") > 1 and not has_warned then
			has_warned = true
			say("reach_cinder_gate.sovereign_burning")
		end
		if health("sovereign") < 0.4 and not has_called then
			has_called = true
			say("reach_cinder_gate.sovereign_hurt")
		end
		set_objective_text("flagship", tr("Keep the Sovereign alive: {hull}%", { hull = percent("sovereign") }))
		wait(25)
	end
	return true
end

local function cut_the_leviathan()
	generic_comms(false)
	protect(WINGMEN, "all")
	play_cutscene("cut")
	remove("leviathan")
	create("leviathan_cut")
	order("leviathan_cut", "gate_in", "gate", 2100)
	wait(20)
	collapse_gate("gate", 3000)
	wait_for_event("severed", 1000)
	-- The three coils that are left catch again, so the tunnel is failing but not out.
	spawn(function()
		wait_until(function()
			return gate_state("gate") == "collapsed"
		end)
		open_gate("last_light")
		wait_for_event("gate_opened", 600)
		collapse_gate("last_light", 60000)
	end)
	play_music("victory")
	hold_fire({ "hulks", "crowds", "upper", "lower", "sovereign", "meridian", "gate_guard" }, true)
	say("reach_cinder_gate.severed")
	say("reach_cinder_gate.magpie")
	wait_for_cutscene(900)
	complete_objective("coils")
end

wing.mourn_losses()
-- With this many ships, the game's own remarks would never stop.
generic_comms(false)
local escort = "harbour"
if is_lost("harbour") then
	escort = "steadfast"
	create(escort)
end
-- The script wears these down itself, so that their fate follows the players' work and not the crowd's luck.
protect({ "sovereign", "meridian", "vigilant", escort }, "all")
for _, part in { "beam*", "turret*", "engine*" } do
	protect({ "sovereign", "meridian" }, "all", 1, part)
end

open_the_gate()
if not is_lost("anvil") then
	pour_in("anvil", 300)
end
pour_in("burner", 200)
protect("burner", "all")
protect("burner", "all_but_players", 1, "beam*")
on_ship("burner", "component_lost", function(event)
	wait(150)
	destroy(event.ship)
end)
stop_rams()
checkpoint()
if not hold_the_line(escort) then
	say("reach_cinder_gate.line_lost")
	wait(300)
	fail_objective("line")
elseif shut_the_gate() then
	cut_the_leviathan()
else
	show_ship("sovereign", 600)
	say_now("reach_cinder_gate.sovereign_lost")
	wait(250)
	destroy("sovereign")
end
