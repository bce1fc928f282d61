-- A tunnel grows in 110 ticks. `open_gate` works on a point too, which makes a tunnel with no ring.
wait(100)
open_gate("near_gate")

-- Nothing has to take the player through: a gate that leads somewhere takes whoever flies in.
wait_for_event("emerged")
complete_objective("through")
link_gate("far_gate") -- It now leads nowhere, so nobody can fly back.
open_objective("watch")
wait(600)

-- The last number is how many ticks the cruiser takes to come through. Without it, it takes 500.
create("pursuer")
order("pursuer", "gate_in", "far_gate", 4500)

-- A collapse that starts before a slow ship is a third of the way cuts it in two there.
wait(200)
collapse_gate("far_gate", 1300)
wait(500)
show_ship("far_gate", 2000)
wait_for_cutscene()
complete_objective("watch")
