wait_for_jump_or_launch("harbour")
wait(100)

-- With no target, a ship that warps out leaves the mission.
order("harbour", "warp_out")

-- The jump key now raises `jump_requested`, and the script does the rest. After ten seconds it goes on anyway.
ready_jump(true)
wait_for_event("jump_requested", 1000)
ready_jump(false)
order("alpha", "warp_out", "rendezvous")

-- The sky changes while the player is between the tunnels.
wait(400)
set_sky("verdigris")
wait_for_jump_or_launch("alpha")
complete_objective("warp")
