--!strict
-- In an arena: the clock, and the player's score and rank.

local shown = require("../scripts/arena/shown")

local WIDTH = 170
-- With this many seconds left, the clock changes colour.
local LAST_SECONDS = 30

local function draw_clock(canvas: Canvas, board: shown.Board, time: number)
	local seconds = if board.ends_on then math.max(math.ceil((board.ends_on - time) / 100), 0) else time // 100
	local colour = if board.ends_on and seconds <= LAST_SECONDS then "enemy" else "white"
	canvas.text(string.format("%d:%02d", seconds // 60, seconds % 60), 8, 28, { size = 24, colour = colour })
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
	canvas.text(text, WIDTH - 8, 17, { size = 13, fit = 90, align = "right" })
	local place = tr("Place {rank}/{rivals}", { rank = rank, rivals = rivals })
	canvas.text(place, WIDTH - 8, 33, { size = 13, fit = 90, align = "right" })
end

local element: Element = {
	in_every_view = true,
	without_ship = true,
	draw = function(canvas: Canvas, _ship: string, time: number, seat: number)
		local board = shown.board()
		if not board or board.verdict then
			return
		end
		canvas.panel(0, 0, WIDTH, 40)
		draw_clock(canvas, board, time)
		draw_standing(canvas, board, seat)
	end,
}
return element
