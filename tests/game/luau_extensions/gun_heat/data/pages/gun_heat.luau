--!strict
local page: Page = {
	title = "Gun heat",
	rows = function(): { Row }
		return {
			{ setting = "gun_heat.overheats", label = "Guns overheat" },
			{ setting = "gun_heat.scale", label = "Heat of each shot" },
			{ setting = "gun_heat.gauge" },
			{
				button = "Make it harsh",
				help = "Doubles the heat of each shot.",
				change = function()
					set_setting("gun_heat.scale", 2)
				end,
			},
			{ text = tr("About {shots} shots jam a gun.", { shots = math.ceil(16 / setting("gun_heat.scale")) }) },
		}
	end,
	draw = function(canvas: Canvas, width: number, height: number)
		canvas.panel(0, 0, width, 60)
		canvas.text("Heat after eight shots", 12, 22)
		canvas.bar(12, 34, width - 24, 12, setting("gun_heat.scale") / 2)
	end,
}
return page
