--!strict
-- The display leads to one place at a time. This marks the other one, while the mission haze offers a choice of two.

local element: Element = {
	draw = function(canvas: Canvas, ship: string)
		local place = published("reach_other_contact", ship)
		if not place then
			return
		end
		local x, y = canvas.locate(position_of(place))
		if x and y then
			local style: Style = { colour = "white", size = 11, align = "centre" }
			for _, corner in { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } } do
				canvas.line(x + 6.5 * corner[1], y, x, y + 6.5 * corner[2], style)
			end
			canvas.text(`{title_of(place)}  {canvas.distance(distance(ship, place))}`, x, y + 33, style)
		end
	end,
}
return element
