--!strict
-- Instant action's endless waves. Each is larger than the last, up to eight, and later ones are better flown.

wait(1300)
local wave = 0
while true do
	wave += 1
	show_message(`Wave {wave}`, 400)
	for number = 1, math.min(1 + wave, 8) do
		create(`raider{number}`)
		if wave > 4 then
			set_pilot(`raider{number}`, "duellist", if wave > 8 then 2 else 1)
		end
	end
	while count("enemy") > 0 do
		wait(50)
	end
	wait(700)
end
