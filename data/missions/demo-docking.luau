-- A ship can be sent to one port, by its number from 0.
dock_at("boat1", "dray", 0)
dock_at("boat2", "dray", 1)
wait_for_event("docked")

-- Otherwise it takes the first that is free, and waits while there is none.
order("boat3", "dock", "dray")
wait(600)

-- A docked ship stays until it is told to undock, and takes other orders once it is out.
undock("boat1")
wait_for_event("undocked")
order("boat1", "flee", "dray")
