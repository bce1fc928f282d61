--!strict
-- Guns heat as they fire, cool with time, and jam at full heat. A player can vent them, which jams them briefly.

if not setting("gun_heat.overheats") then
	return
end

local HEAT_A_SHOT = 0.0625 * setting("gun_heat.scale")
local COOLING_A_SECOND = 0.1
local JAM_TICKS = 400
local VENT_TICKS = 50

local heats: { [string]: number } = {}

local function set_heat(ship: string, heat: number)
	heats[ship] = if heat > 0 then heat else nil :: any
	publish("heat", heats[ship], ship)
end

on("fired", function(shot)
	if shot.from == "gun" then
		local heat = math.min((heats[shot.ship] or 0) + HEAT_A_SHOT, 1)
		set_heat(shot.ship, heat)
		if heat == 1 then
			jam_guns(shot.ship, JAM_TICKS)
		end
	end
end)

on("action_pressed", function(press)
	if press.action == "vent_guns" then
		set_heat(press.ship, 0)
		jam_guns(press.ship, VENT_TICKS)
	end
end)

while true do
	wait(10)
	for ship, heat in heats do
		set_heat(ship, heat - COOLING_A_SECOND / 10)
	end
end
