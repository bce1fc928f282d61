--!strict
-- In an arena: the clock, the player's score and rank, and the line that says what they should be doing.

local shown = require("../scripts/arena/shown")

local WIDTH = 250
local STATUS_WIDTH = 330
-- With this many seconds left, the clock changes colour.
local LAST_SECONDS = 30

local function draw_clock(canvas: Canvas, board: shown.Board, time: number)
	local seconds = if board.ends_on then math.max(math.ceil((board.ends_on - time) / 100), 0) else time // 100
	local colour = if board.ends_on and seconds <= LAST_SECONDS then "enemy" else "white"
	canvas.text(string.format("%d:%02d", seconds // 60, seconds % 60), 0, 20, { size = 18, align = "centre", colour = colour })
end

local function draw_standing(canvas: Canvas, board: shown.Board, seat: number)
	local row, rank = shown.row_of(board, seat)
	if not row then
		return
	end
	local score, rivals = row.score, #board.rows
	for team_rank, team in board.teams do
		if team.team == row.team then
			score, rank, rivals = team.score, team_rank, #board.teams
		end
	end
	local text = if board.limit
		then tr("Score {score}/{limit}", { score = score, limit = board.limit })
		else tr("Score {score}", { score = score })
	canvas.text(text, -WIDTH / 2 + 8, 18, { size = 13, fit = 84 })
	local place = tr("Place {rank}/{rivals}", { rank = rank, rivals = rivals })
	canvas.text(place, WIDTH / 2 - 8, 18, { size = 13, fit = 84, align = "right" })
end

local element: Element = {
	in_every_view = true,
	without_ship = true,
	draw = function(canvas: Canvas, _ship: string, time: number, seat: number)
		local board = shown.board()
		if not board or board.verdict then
			return
		end
		canvas.panel(-WIDTH / 2, 0, WIDTH, 27)
		draw_clock(canvas, board, time)
		draw_standing(canvas, board, seat)

		local own = shown.own(seat)
		if own and own.status then
			local colour = own.status_colour or "white"
			local style: Style = { size = 14, align = "centre", colour = colour, fit = STATUS_WIDTH }
			local width = canvas.measure(own.status, style) + 20
			canvas.panel(-width / 2, 31, width, 22, { colour = colour })
			canvas.text(own.status, 0, 47, style)
		end
	end,
}
return element
