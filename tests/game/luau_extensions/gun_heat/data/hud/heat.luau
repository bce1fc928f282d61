--!strict
local element: Element = {
	draw = function(canvas: Canvas, ship: string, time: number)
		local look = setting("gun_heat.gauge")
		if look == "none" or not setting("gun_heat.overheats") then
			return
		end
		local heat = published("heat", ship) or 0
		local is_jammed = jam_of(ship) > 0
		local colour = if is_jammed then "enemy" else "lines"
		if look == "dial" then
			canvas.arc(0, 0, 18, -135, 135, { colour = colour, opacity = 0.3, width = 4 })
			canvas.arc(0, 0, 18, -135, -135 + 270 * heat, { colour = colour, width = 4 })
		else
			canvas.panel(-50, -18, 100, 30, { colour = colour })
			canvas.text("GUN HEAT", -44, -4, { colour = colour, size = 10 })
			canvas.text(tr("{heat}%", { heat = math.round(100 * heat) }), 44, -4, { colour = "white", size = 10, align = "right" })
			canvas.bar(-44, 1, 88, 6, heat, { colour = colour })
		end
		if is_jammed and heat > 0 then
			canvas.text("Jammed. [vent_guns] vents.", 0, 30, { colour = "enemy", align = "centre" })
		end
	end,
}
return element
