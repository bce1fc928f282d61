wait(100)

-- The last number is the factor of warp, from 1 to 9. A higher one is faster, and takes more energy for the distance.
order("meridian", "warp_travel", "ember", 7)

-- This also ends if the ship drops out early, which raises `warp_dropped`.
wait_for_jump_or_launch("meridian")
complete_objective("out")
