--!strict
-- `gun_heat` and `overheated` are this mod's own. `sortie mod sdk .` tells an editor of them.

show_message("Hold the trigger until your guns jam.", 500)
wait_for_event("overheated")
log(`jammed at {gun_heat("you")}`)
show_message("Wait for them to cool, or dump coolant.", 500)
