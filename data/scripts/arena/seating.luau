--!strict
-- Enters the players and the bots. A player who joins late takes a bot's place. One who drops out keeps theirs, and the
-- autopilot plays for them.

local pilots = require("./pilots")

type Pilot = pilots.Pilot

local MOST_PILOTS = 8
local BOTS_NAMES = { "Moth", "Pike", "Juno", "Flint", "Sable", "Quill", "Vesper", "Tack" }

local seating = {}

-- How many pilots the round has, unless more players than that come.
local places = 0
local by_seat: { [number]: Pilot } = {}

-- The display takes a word in square brackets for a key.
local function name_in(seat: number): string
	local name = seat_name(seat):gsub("%[", "("):gsub("%]", ")")
	return if name == "" then tr("Player {number}", { number = seat + 1 }) else verbatim(name)
end

local function team_asked_for(seat: number): number?
	local team = seat_team(seat)
	return if pilots.teams[team] then team else nil
end

local function smallest_team(): number?
	local smallest: number? = nil
	for team in pilots.teams do
		if not smallest or pilots.size_of(team) < pilots.size_of(smallest) then
			smallest = team
		end
	end
	return smallest
end

local function add_player(seat: number)
	by_seat[seat] = pilots.add(`pilot{seat + 1}`, name_in(seat), seat, team_asked_for(seat) or smallest_team())
end

-- The bot that is doing worst, in the team that is asked for if that has one.
local function bot_to_drop(team: number?): Pilot?
	local found: Pilot? = nil
	for _, pilot in pilots.ranking() do
		local is_worse_choice = found and found.team == team and pilot.team ~= team
		if not pilot.seat and not is_worse_choice then
			found = pilot
		end
	end
	return found
end

function seating.begin(teams: number, bots: number)
	for team = 1, teams do
		pilots.teams[team] = { score = 0, deaths = 0 }
	end
	-- Those who have asked for a team come first, so that the rest can even the teams out.
	for _, has_asked in { true, false } do
		for seat = 0, player_count() - 1 do
			if seat_attendance(seat) ~= "empty" and (team_asked_for(seat) ~= nil) == has_asked then
				add_player(seat)
			end
		end
	end
	places = math.min(#pilots.all + bots, MOST_PILOTS)
	for number = 1, places - #pilots.all do
		pilots.add(`bot{number}`, verbatim(BOTS_NAMES[number]), nil, smallest_team())
	end
end

-- Enters the player who has come to a seat. `drop` is to take a pilot out of the arena.
function seating.admit(seat: number, drop: (pilot: Pilot) -> ())
	local holder = by_seat[seat]
	if holder then
		-- Another player has the seat of one who has gone, and starts from nothing.
		if holder.name ~= name_in(seat) then
			holder.name = name_in(seat)
			holder.score = 0
			holder.kills = 0
			holder.deaths = 0
		end
		return
	end
	local bot = bot_to_drop(team_asked_for(seat))
	if bot and #pilots.all >= places then
		drop(bot)
	end
	add_player(seat)
end

return seating
