--!strict
-- In an arena: the line that says what the player should be doing, what the rules point out, their power-up, and a
-- warning of the wall.

local shown = require("../scripts/arena/shown")

-- A mark that is further from the middle than this gets an arrow instead, on a circle round the sights.
local HALF_WIDTH, HALF_HEIGHT = 380, 230
local ARROW_RADIUS = 112
local DIAMOND = 9
local STATUS_TOP = -262
local STATUS_WIDTH = 380
local POWER_UP_TOP = -234
local POWER_UP_WIDTH = 200
-- The player is warned this many steps before they would meet the wall.
local WARNING_STEPS = 50

local function draw_arrow(canvas: Canvas, ship: string, mark: shown.Mark)
	local seen = seen_from(ship, mark.at)
	local angle = math.atan2(-seen.above, seen.right)
	local function at(radius: number, turn: number): (number, number)
		return radius * math.cos(angle + turn), radius * math.sin(angle + turn)
	end
	local style: Style = { colour = mark.colour, width = 2.5, size = 11, align = "centre" }
	local tip_x, tip_y = at(ARROW_RADIUS + 11, 0)
	for _, side in { -0.07, 0.07 } do
		local x, y = at(ARROW_RADIUS, side)
		canvas.line(x, y, tip_x, tip_y, style)
	end
	local x, y = at(ARROW_RADIUS + 22, 0)
	canvas.text(mark.label, x + math.cos(angle) * canvas.measure(mark.label, style) / 2, y + 4, style)
end

local function draw_mark(canvas: Canvas, ship: string, mark: shown.Mark)
	local at = mark.at
	local position = if type(at) == "string" then position_of(at) else at
	local x, y = canvas.locate(position)
	if not x or not y or math.abs(x) > HALF_WIDTH or math.abs(y) > HALF_HEIGHT then
		if mark.leads then
			draw_arrow(canvas, ship, mark)
		end
		return
	end
	local style: Style = { colour = mark.colour, width = 2, size = 11, align = "centre" }
	for _, corner in { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } } do
		canvas.line(x + DIAMOND * corner[1], y, x, y + DIAMOND * corner[2], style)
	end
	canvas.text(mark.label, x, y - DIAMOND - 17, style)
	if mark.leads then
		canvas.text(canvas.distance(position:distance(position_of(ship))), x, y - DIAMOND - 5, style)
	end
end

local function draw_status(canvas: Canvas, status: string, colour: string)
	local style: Style = { size = 15, align = "centre", colour = colour, fit = STATUS_WIDTH }
	local width = canvas.measure(status, style) + 20
	canvas.panel(-width / 2, STATUS_TOP, width, 24, { colour = colour })
	canvas.text(status, 0, STATUS_TOP + 17, style)
end

local function draw_power_up(canvas: Canvas, power_up: shown.PowerUp, time: number)
	local colour = if power_up.is_bad then "enemy" else "friend"
	local left = -POWER_UP_WIDTH / 2
	canvas.panel(left, POWER_UP_TOP, POWER_UP_WIDTH, 27, { colour = colour })
	local style: Style = { size = 13, align = "centre", colour = colour, fit = POWER_UP_WIDTH - 12 }
	canvas.text(power_up.title, 0, POWER_UP_TOP + 16, style)
	if power_up.ticks and power_up.ends_on then
		local share = math.clamp((power_up.ends_on - time) / power_up.ticks, 0, 1)
		canvas.bar(left + 6, POWER_UP_TOP + 20, POWER_UP_WIDTH - 12, 3, share, { colour = colour })
	end
end

local function warn_of_wall(canvas: Canvas, ship: string)
	local bounds = wall()
	local ahead = position_of(ship) + forward_of(ship) * math.max(speed_of(ship), 100) * WARNING_STEPS
	if bounds and ahead:distance(bounds.centre) > bounds.radius then
		canvas.text("Wall ahead", 0, -140, { size = 16, align = "centre", colour = "enemy" })
	end
end

local element: Element = {
	draw = function(canvas: Canvas, ship: string, time: number, seat: number)
		local own = shown.own(seat)
		if not own then
			return
		end
		for _, mark in own.marks do
			draw_mark(canvas, ship, mark)
		end
		if own.status then
			draw_status(canvas, own.status, own.status_colour or "white")
		end
		if own.power_up then
			draw_power_up(canvas, own.power_up, time)
		end
		warn_of_wall(canvas, ship)
	end,
}
return element
