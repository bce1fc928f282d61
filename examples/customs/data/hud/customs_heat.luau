--!strict
-- A bar under the sights, while the guns are warm. Outside this campaign nothing is published, so nothing is drawn.

local gauge: Element = {
	draw = function(canvas: Canvas, ship: string, time: number)
		local heat = published("customs_heat", ship)
		if not heat or heat == 0 then
			return
		end
		local is_jammed = jam_of(ship) > 0
		local colour = if is_jammed then "enemy" else "lines"
		local label = if is_jammed then "Jammed: [vent_heat] vents" else "Gun heat"
		canvas.text(label, 0, -4, { colour = colour, size = 10, align = "centre" })
		canvas.bar(-40, 0, 80, 5, heat, { colour = colour })
	end,
}
return gauge
