--!strict
-- The third freighter is the smuggler. All three leave after two minutes, unless they have been scanned.

local WARNING_TICKS = 3000
local LEAVING_TICKS = 12000

on_ship("hauler3", "scanned", function()
	remember("found_missiles", "yes")
	set_title("hauler3", "Smuggler")
	say("customs_check.found")
	wait(300)
	create("guard")
	open_objective("guards")
end)

local function is_inspected(): boolean
	return progress("inspect") == "done"
end

say("customs_check.start")
show_message("Press [target_primary] to target a freighter. Get close, and keep it ahead.", 600)
if not wait_until(is_inspected, LEAVING_TICKS - WARNING_TICKS) then
	say("customs_check.hurry")
end
if not wait_until(is_inspected, WARNING_TICKS) then
	order("hauler", "jump_out")
	say("customs_check.gone")
	wait_for_radio()
	fail_objective("inspect")
end
