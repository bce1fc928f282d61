spawn(function()
	while true do
		for _, lost in next_events("component_lost") do
			if lost.ship == "hammer" and lost.name == "cannon.barrels" then
				complete_objective("gun")
			end
		end
	end
end)

-- The top order runs first: one shot at the picket, and then one player after another.
order("hammer", "siege", "players")
order("hammer", "siege_shot", "picket")

wait_for_event("cannon_fired")
show_message("Keep a rock between you and the gun.", 500)
