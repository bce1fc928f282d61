--!strict
-- A mine goes off when a player comes too close.

local REACH, DAMAGE = 2600, 150

local mine: string = ...
while true do
	local nearest = math.huge
	for _, player in members("players") do
		local gap = distance(mine, player)
		nearest = math.min(nearest, gap)
		if gap < REACH then
			hurt(player, DAMAGE)
			destroy(mine)
		end
	end
	wait(if nearest > 30000 then 100 else 4)
end
