-- Each way in which the theft can end has an event.
local function outcome(event: any, won: boolean, words: string)
	spawn(function()
		wait_for_event(event)
		show_message(words)
		if won then
			complete_objective("theft")
		else
			fail_objective("theft")
		end
	end)
end
outcome("pod_lost", false, "The pod is destroyed.")
outcome("pod_taken", false, "They have got away with the pod.")

spawn(function()
	-- A pod that the lifter had floats free, and raises pod_dropped.
	wait_until_destroyed("thief")
	if holder_of("pod1") ~= "fence" then
		complete_objective("theft")
	end
end)

order("thief", "lift", "pod1")
wait_for_event("pod_grabbed")
show_message("The lifter has its beams on a pod.")
wait_for_event("pod_lifted")

-- Between the two orders it is an ordinary ship, and can be sent anywhere.
order("thief", "fit_pod", "fence")
wait_for_event("pod_fitted")
order("fence", "jump_out")
