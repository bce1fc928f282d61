-- The script goes on while a cutscene plays, so it can stage what the camera sees.
play_cutscene("opening")
wait_for_cutscene()
wait(300)

-- `show_ship` needs no camera work. The players' ships wait, and nothing hurts them.
create("cruiser")
hold_fire("cruiser", true)
show_ship("cruiser", 450)
wait_for_cutscene()
wait(400)

-- Start to show a big event a moment before it happens. The camera stays when the ship has gone.
show_ship("cruiser", 600)
wait(120)
destroy("cruiser")
wait_for_cutscene()
wait(200)
end_mission("success")
