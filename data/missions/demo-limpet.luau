-- A limpet car is sent in with the ordinary order to dock.
order("tick", "dock", "alcyone")
wait_for_event("limpet_planted")
show_message("Boarders are cutting into the liner.")

-- This comes once the car has left its pod, which is the ship "tick_pod", and has backed away.
wait_for_event("docked")
wait(1000)

-- The same order takes the pod back.
order("tick", "dock", "alcyone")
wait_for_event("undocked")
order("tick", "jump_out")
wait_until_gone("tick")
fail_objective("boarders")
