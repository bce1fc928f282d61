--!strict
-- The campaign's own rule. A player's guns grow hot as they fire, and jam at full heat until they are cold.
-- Venting cools them at once, and costs a third of the shields.

local GAIN_A_SHOT = 1 / setting("customs.shots")
local COOLING_TICKS = 400
local TICKS_BETWEEN_COOLINGS = 10
local VENTING_COST = 1 / 3

-- From 0 to 1, by the name of each player's ship.
local heats: { [string]: number } = {}

local function set_heat(ship: string, heat: number)
	heats[ship] = math.clamp(heat, 0, 1)
	-- The gauge runs apart from the simulation, and sees only what is published.
	publish("customs_heat", heats[ship], ship)
end

on_ship("players", "fired", function(shot)
	if shot.from ~= "gun" then
		return
	end
	set_heat(shot.ship, (heats[shot.ship] or 0) + GAIN_A_SHOT)
	if heats[shot.ship] == 1 and jam_of(shot.ship) == 0 then
		jam_guns(shot.ship, COOLING_TICKS)
	end
end)

on("action_pressed", function(press: ActionPressedEvent)
	if press.action == "vent_heat" and (heats[press.ship] or 0) > 0 then
		set_heat(press.ship, 0)
		jam_guns(press.ship, 0)
		set_shields(press.ship, math.max(shields_of(press.ship) - VENTING_COST, 0))
	end
end)

while true do
	for _, ship in members("players") do
		set_heat(ship, (heats[ship] or 0) - TICKS_BETWEEN_COOLINGS / COOLING_TICKS)
	end
	wait(TICKS_BETWEEN_COOLINGS)
end
