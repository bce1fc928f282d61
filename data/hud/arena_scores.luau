--!strict
-- In an arena: the score table, on its key, after a loss and at the end; and the rule, as a ship arrives.

local shown = require("../scripts/arena/shown")

local WIDTH = 520
local LEFT = -WIDTH / 2
local ROW_HEIGHT = 19
local RULE_STYLE: Style = { size = 13, align = "centre", colour = "white" }
local RULE_LINE_HEIGHT = 17
-- Where the name and the badge start, and where the score, the kills, the deaths and the ping end.
local NAME = LEFT + 34
local BADGE = LEFT + 180
local COLUMNS = { LEFT + 330, LEFT + 390, LEFT + 450, LEFT + 506 }

local function draw_rule(canvas: Canvas, lines: { string }, top: number)
	for number, line in lines do
		canvas.text(line, 0, top + number * RULE_LINE_HEIGHT, RULE_STYLE)
	end
end

local function draw_numbers(canvas: Canvas, y: number, colour: string, cells: { string | number })
	for column, text in cells do
		canvas.text(text, COLUMNS[column], y, { size = 13, align = "right", colour = colour, fit = 54 })
	end
end

local function draw_row(canvas: Canvas, row: shown.Row, rank: number, y: number, own: shown.Row?, ping: number?)
	local is_own = own ~= nil and row.seat == own.seat
	local colour = "white"
	if own and row.team then
		colour = if row.team == own.team then "friend" else "enemy"
	elseif is_own then
		colour = "friend"
	end
	if is_own then
		canvas.box(LEFT + 6, y - 14, WIDTH - 12, ROW_HEIGHT, { colour = colour, opacity = 0.18 })
	end
	if not row.team then
		canvas.text(rank, NAME - 10, y, { size = 13, align = "right", colour = colour })
	end
	canvas.text(row.name, NAME, y, { size = 13, colour = colour, fit = BADGE - NAME - 6 })
	local badge = if row.is_away then "Away" else row.badge or (if row.seat then "" else "Bot")
	canvas.text(badge, BADGE, y, { size = 11, opacity = if row.badge then 1 else 0.6, fit = 95 })
	draw_numbers(canvas, y, colour, { row.score, row.kills, row.deaths, ping or "" })
end

local function draw_table(canvas: Canvas, board: shown.Board, seat: number, heading: string)
	local ping_of: { [number]: number } = {}
	local all_pings = pings()
	for _, entry in all_pings do
		ping_of[entry.seat] = entry.ping
	end
	local rule = if board.verdict then {} else canvas.wrap(board.rule, WIDTH - 30, RULE_STYLE)
	local height = 66 + ROW_HEIGHT * (#board.rows + #board.teams) + RULE_LINE_HEIGHT * #rule + 8
	local y = -height / 2 - 10
	canvas.box(LEFT, y, WIDTH, height, { colour = "#000000", opacity = 0.6 })
	canvas.panel(LEFT, y, WIDTH, height)
	canvas.text(heading, 0, y + 27, { size = 20, align = "centre", colour = "white", fit = WIDTH - 30 })
	y += 52
	local ping_heading = if #all_pings > 0 then "Ping" else ""
	draw_numbers(canvas, y, "lines", { "Score", "Kills", "Deaths", ping_heading })

	local own = shown.row_of(board, seat)
	local teams_drawn = 0
	for rank, row in board.rows do
		local team = board.teams[teams_drawn + 1]
		if team and team.team == row.team then
			teams_drawn += 1
			y += ROW_HEIGHT
			canvas.line(LEFT + 8, y - 14, -LEFT - 8, y - 14, { opacity = 0.4, width = 1 })
			canvas.text(shown.team_name(team.team), LEFT + 12, y, { size = 13 })
			draw_numbers(canvas, y, "lines", { team.score, "", team.deaths })
		end
		y += ROW_HEIGHT
		draw_row(canvas, row, rank, y, own, row.seat and ping_of[row.seat])
	end
	draw_rule(canvas, rule, y + 8)
end

local function draw_welcome(canvas: Canvas, board: shown.Board)
	local rule = canvas.wrap(board.rule, WIDTH - 30, RULE_STYLE)
	local top = 150
	canvas.panel(LEFT, top, WIDTH, 42 + RULE_LINE_HEIGHT * #rule)
	canvas.text(board.title, 0, top + 24, { size = 18, align = "centre" })
	draw_rule(canvas, rule, top + 30)
end

local element: Element = {
	in_every_view = true,
	without_ship = true,
	draw = function(canvas: Canvas, ship: string, _time: number, seat: number)
		local board, own = shown.board(), shown.own(seat)
		if not board or not own then
			return
		end
		if board.verdict then
			draw_table(canvas, board, seat, board.verdict)
		elseif own.state == "lost" or own.state == "waiting" then
			draw_table(canvas, board, seat, own.fate or board.title)
		elseif ship ~= "" and is_held("show_scores", ship) then
			draw_table(canvas, board, seat, board.title)
		elseif own.state == "arriving" then
			draw_welcome(canvas, board)
		end
	end,
}
return element
