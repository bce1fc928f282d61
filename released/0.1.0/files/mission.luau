--!strict
wait(200)
wait_for_jump_or_launch("leader")
log(`out, with {count("mark")} to shoot`)
wait_for("shoot")
log("done")
