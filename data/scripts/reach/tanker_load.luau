--!strict
-- A tank on a tanker's back passes gunfire on to the tanker, and goes up when that does.

local tank: string = ...
wait(4)
local tanker = holder_of(tank)
if tanker == "" then
	return
end
protect(tank, "all", 1)
on_ship(tank, "hit", function(hit: HitEvent)
	if is_player(hit.by) and health(tanker) > 0 and count(tanker) > 0 then
		hurt(tanker, if hit.cause == "shot" then 7 else 60, "hull")
	end
end)
wait_until_destroyed(tanker)
wait(math.random(10, 70))
destroy(tank)
