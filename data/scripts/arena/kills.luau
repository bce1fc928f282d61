--!strict
-- Works out who gets each kill, and scores it.

local news = require("./news")
local pilots = require("./pilots")

type Pilot = pilots.Pilot
type Blame = { by: Pilot?, line: string, tick: number }

-- A blow lands, and its news comes back, within this many ticks.
local BLAME_TICKS = 2

local kills = {}

-- By the victim's ship.
local blames: { [string]: Blame } = {}

-- If the victim is lost on this tick, `by` gets the kill. The feed has the line, with {killer} and {victim} filled in.
function kills.blame(victim: Pilot, by: Pilot?, line: string)
	blames[victim.ship] = { by = by, line = line, tick = now() }
end

-- Deals a blow for a pilot, as `hurt` does.
function kills.strike(victim: Pilot, amount: number, by: Pilot?, line: string)
	kills.blame(victim, by, line)
	hurt(victim.ship, amount)
end

local function blame_for(victim: Pilot, ship: string): Blame
	local blame = blames[victim.ship]
	if blame and now() - blame.tick <= BLAME_TICKS then
		return blame
	end
	local by = pilots.of(ship)
	local line = "{killer} shot down {victim}"
	if not by or by == victim then
		line = "{victim} crashed"
	elseif not pilots.are_enemies(by, victim) then
		line = "{killer} shot down a friend, {victim}"
	end
	return { by = by, line = line, tick = now() }
end

-- Scores the loss of a pilot to a ship, whose name may be empty. It gives the killer, if that was an enemy.
function kills.score(victim: Pilot, ship: string): Pilot?
	local blame = blame_for(victim, ship)
	local by = blame.by
	local line = tr(blame.line, { killer = if by then by.name else "", victim = victim.name })
	pilots.count_death(victim)
	news.post(line, by, victim)
	news.note_fate(victim, line)
	if not by or not pilots.are_enemies(by, victim) then
		return nil
	end
	by.kills += 1
	pilots.award(by, 1)
	play_sound("scan_done", nil, by.ship)
	return by
end

return kills
