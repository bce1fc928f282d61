--!strict
-- In an arena: who is leading, and the feed of kills beneath.

local shown = require("../scripts/arena/shown")

local WIDTH = 150
local FEED_WIDTH = 200
local ROW_HEIGHT = 15
local LEADERS = 3
-- A line of the feed stays for this many ticks, and fades in the last of them.
local LINE_TICKS = 700
local FADING_TICKS = 100

type Leader = { name: string, score: number, is_own: boolean }

local function leaders_of(board: shown.Board, seat: number): { Leader }
	local own = shown.row_of(board, seat)
	local leaders: { Leader } = {}
	for rank, team in board.teams do
		local is_own = own ~= nil and own.team == team.team
		leaders[rank] = { name = shown.team_name(team.team), score = team.score, is_own = is_own }
	end
	if #leaders == 0 then
		for rank = 1, math.min(LEADERS, #board.rows) do
			local row = board.rows[rank]
			leaders[rank] = { name = row.name, score = row.score, is_own = row.seat == seat }
		end
	end
	return leaders
end

local function draw_feed(canvas: Canvas, feed: { shown.Line }, top: number, time: number, seat: number)
	local y = top
	for index = #feed, 1, -1 do
		local line = feed[index]
		local opacity = math.min((line.tick + LINE_TICKS - time) / FADING_TICKS, 1)
		if opacity > 0 then
			local colour = if line.bad_for == seat then "enemy" elseif line.good_for == seat then "friend" else "white"
			y += ROW_HEIGHT
			canvas.text(line.text, 0, y, { align = "right", colour = colour, opacity = opacity, fit = FEED_WIDTH })
		end
	end
end

local element: Element = {
	in_every_view = true,
	without_ship = true,
	draw = function(canvas: Canvas, _ship: string, time: number, seat: number)
		local board = shown.board()
		if not board or board.verdict then
			return
		end
		local leaders = leaders_of(board, seat)
		local height = ROW_HEIGHT * (#leaders + 1) + 8
		canvas.panel(-WIDTH, 0, WIDTH, height)
		for rank, leader in leaders do
			local colour = if leader.is_own then "friend" else "white"
			canvas.text(leader.name, -WIDTH + 8, ROW_HEIGHT * rank, { colour = colour, fit = WIDTH - 44 })
			canvas.text(leader.score, -8, ROW_HEIGHT * rank, { colour = colour, align = "right" })
		end
		canvas.text("[show_scores]: all scores", -WIDTH + 8, height - 7, { size = 10, fit = WIDTH - 16 })
		draw_feed(canvas, board.feed, height + 2, time, seat)
	end,
}
return element
