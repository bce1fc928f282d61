--!strict
-- The score table, and who has won.

local pilots = require("./pilots")
local shown = require("./shown")

type Pilot = pilots.Pilot

local scores = {}

-- Those who are level at the top all win, but nobody wins without scoring.
function scores.is_winning(pilot: Pilot): boolean
	local tally = pilots.tally_of(pilot)
	for _, other in pilots.all do
		if pilots.is_ahead(pilots.tally_of(other), tally) then
			return false
		end
	end
	return tally.score > 0
end

-- The highest score of any pilot, or in teams of any team.
function scores.best(): number
	local best = 0
	for _, pilot in pilots.all do
		best = math.max(best, pilots.tally_of(pilot).score)
	end
	return best
end

function scores.rows(is_over: boolean): { shown.Row }
	local rows: { shown.Row } = {}
	for rank, pilot in pilots.ranking() do
		rows[rank] = {
			name = pilot.name,
			seat = pilot.seat,
			team = pilot.team,
			score = pilot.score,
			kills = pilot.kills,
			deaths = pilot.deaths,
			badge = pilot.badge,
			is_away = pilot.seat ~= nil and seat_attendance(pilot.seat) ~= "here",
			has_won = is_over and scores.is_winning(pilot),
		}
	end
	return rows
end

-- The teams that have pilots, in the order of some rows.
function scores.teams(rows: { shown.Row }): { shown.TeamRow }
	local teams: { shown.TeamRow } = {}
	for _, row in rows do
		local team = row.team
		if team and (#teams == 0 or teams[#teams].team ~= team) then
			table.insert(teams, { team = team, score = pilots.teams[team].score, deaths = pilots.teams[team].deaths })
		end
	end
	return teams
end

function scores.verdict(): string
	local winners = pilots.where(scores.is_winning)
	local first = winners[1]
	if not first or pilots.tally_of(first) ~= pilots.tally_of(winners[#winners]) then
		return "A draw"
	end
	return tr("{winner} wins", { winner = if first.team then shown.team_name(first.team) else first.name })
end

return scores
