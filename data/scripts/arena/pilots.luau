--!strict
-- Who is in the arena, and how they stand.

-- A pilot waits for a free marker, arrives there, flies, and is lost.
export type State = "waiting" | "arriving" | "flying" | "lost"

export type Tally = { score: number, deaths: number }

export type Pilot = {
	ship: string, -- The name of their ship, which is the same in each life.
	name: string, -- What players call them.
	seat: number?, -- A bot has none.
	team: number?, -- Where each pilot is alone, they have none.
	own_side: string,
	side: string, -- The side that their next ship is on. It is `own_side` unless a rule changes it.
	state: State,
	since: number, -- The tick on which the state began.
	score: number,
	kills: number,
	deaths: number,
	badge: string?, -- A word beside their name in the score table.
	is_elusive: boolean, -- Bots leave them alone, unless a rule says otherwise.
	order_of_entry: number,
}

local pilots = {
	-- In the order in which they came.
	all = {} :: { Pilot },
	-- By each team's number. It is empty where each pilot is alone.
	teams = {} :: { Tally },
}

local by_ship: { [string]: Pilot } = {}
local entries = 0

local function free_side(): string
	local is_taken: { [string]: boolean } = {}
	for _, pilot in pilots.all do
		is_taken[pilot.own_side] = true
	end
	local number = 1
	while is_taken[`team{number}`] do
		number += 1
	end
	return `team{number}`
end

function pilots.add(ship: string, name: string, seat: number?, team: number?): Pilot
	local side = if team then `team{team}` else free_side()
	entries += 1
	local pilot: Pilot = {
		ship = ship,
		name = name,
		seat = seat,
		team = team,
		own_side = side,
		side = side,
		state = "waiting",
		since = now(),
		score = 0,
		kills = 0,
		deaths = 0,
		is_elusive = false,
		order_of_entry = entries,
	}
	table.insert(pilots.all, pilot)
	by_ship[ship] = pilot
	return pilot
end

-- The pilots who pass a test.
function pilots.where(test: (pilot: Pilot) -> boolean): { Pilot }
	local found = {}
	for _, pilot in pilots.all do
		if test(pilot) then
			table.insert(found, pilot)
		end
	end
	return found
end

function pilots.size_of(team: number): number
	return #pilots.where(function(pilot)
		return pilot.team == team
	end)
end

-- A team's score goes with its last member.
function pilots.remove(pilot: Pilot)
	table.remove(pilots.all, table.find(pilots.all, pilot))
	by_ship[pilot.ship] = nil
	if pilot.team and pilots.size_of(pilot.team) == 0 then
		pilots.teams[pilot.team] = { score = 0, deaths = 0 }
	end
end

-- The pilot of a ship, if it has one.
function pilots.of(ship: string): Pilot?
	return by_ship[ship]
end

function pilots.flying(): { Pilot }
	return pilots.where(function(pilot)
		return pilot.state == "flying"
	end)
end

function pilots.has_ship(pilot: Pilot): boolean
	return pilot.state == "arriving" or pilot.state == "flying"
end

function pilots.are_enemies(one: Pilot, other: Pilot): boolean
	return one.side ~= other.side
end

function pilots.set_state(pilot: Pilot, state: State)
	pilot.state = state
	pilot.since = now()
end

function pilots.award(pilot: Pilot, points: number)
	pilot.score += points
	if pilot.team then
		pilots.teams[pilot.team].score += points
	end
end

function pilots.count_death(pilot: Pilot)
	pilot.deaths += 1
	if pilot.team then
		pilots.teams[pilot.team].deaths += 1
	end
end

-- A higher score is better, and then fewer deaths.
function pilots.is_ahead(one: Tally, other: Tally): boolean
	return one.score > other.score or (one.score == other.score and one.deaths < other.deaths)
end

-- What a pilot wins or loses by: their team's tally, or their own.
function pilots.tally_of(pilot: Pilot): Tally
	return if pilot.team then pilots.teams[pilot.team] else pilot
end

-- The best first, and in teams the best team's first.
function pilots.ranking(): { Pilot }
	local ranked = table.clone(pilots.all)
	table.sort(ranked, function(one: Pilot, other: Pilot)
		local ours, theirs = pilots.tally_of(one), pilots.tally_of(other)
		if pilots.is_ahead(ours, theirs) or pilots.is_ahead(theirs, ours) then
			return pilots.is_ahead(ours, theirs)
		elseif one.team ~= other.team then
			return (one.team or 0) < (other.team or 0)
		elseif pilots.is_ahead(one, other) or pilots.is_ahead(other, one) then
			return pilots.is_ahead(one, other)
		end
		return one.order_of_entry < other.order_of_entry
	end)
	return ranked
end

return pilots
