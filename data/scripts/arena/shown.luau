--!strict
-- What an arena's script publishes, and its gauges in hud/ draw.

export type Line = { text: string, tick: number, good_for: number?, bad_for: number? }

export type Row = {
	name: string,
	seat: number?,
	team: number?,
	score: number,
	kills: number,
	deaths: number,
	badge: string?,
	is_away: boolean,
	has_won: boolean,
}

export type TeamRow = { team: number, score: number, deaths: number }

-- What every player sees. The rows and the teams are in order of rank.
export type Board = {
	title: string,
	rule: string,
	ends_on: number?,
	limit: number?,
	verdict: string?, -- There is one once the round is over.
	rows: { Row },
	teams: { TeamRow },
	feed: { Line },
}

-- A ship or a place that the display points out. With `leads`, an arrow shows the way to it.
export type Mark = { at: string | Vec, label: string, colour: string, leads: boolean? }

export type PowerUp = { title: string, is_bad: boolean, ticks: number?, ends_on: number? }

-- What one player sees.
export type Own = {
	state: string,
	fate: string?,
	status: string?,
	status_colour: string?,
	marks: { Mark },
	power_up: PowerUp?,
}

local shown = {}

function shown.name_for(seat: number): string
	return `arena_seat_{seat}`
end

-- Outside an arena there is none.
function shown.board(): Board?
	return published("arena")
end

function shown.own(seat: number): Own?
	return published(shown.name_for(seat))
end

function shown.team_name(team: number): string
	return tr("Team {number}", { number = team })
end

-- A seat's row, and its place in the table.
function shown.row_of(board: Board, seat: number): (Row?, number)
	for rank, row in board.rows do
		if row.seat == seat then
			return row, rank
		end
	end
	return nil, 0
end

return shown
