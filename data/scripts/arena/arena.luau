--!strict
-- Plays a round in an arena, by some rules. The manual: docs/arenas.md.

local bots = require("./bots")
local items = require("./items")
local kills = require("./kills")
local news = require("./news")
local pilots = require("./pilots")
local power_ups = require("./power_ups")
local scores = require("./scores")
local seating = require("./seating")
local shown = require("./shown")
local spawning = require("./spawning")

export type Pilot = pilots.Pilot
export type Item = items.Item
export type Errand = bots.Errand
export type Mark = shown.Mark

export type Rules = {
	-- The round begins. The pilots have no ships yet.
	start: (() -> ())?,
	-- It is a step, of which there are 25 in a second.
	step: (() -> ())?,
	-- A pilot has the controls of a new ship.
	arrived: ((pilot: Pilot) -> ())?,
	-- A pilot has been lost, and that has been scored. There is only a killer if it was an enemy.
	killed: ((victim: Pilot, killer: Pilot?) -> ())?,
	-- A bot has given up its place.
	left: ((pilot: Pilot) -> ())?,
	-- Whether a pilot may take power-ups.
	may_collect: ((pilot: Pilot) -> boolean)?,
	-- What the computer should do for a pilot. With nothing, it fights and takes power-ups.
	errand: ((pilot: Pilot) -> Errand?)?,
	-- The line under a player's clock, and its colour.
	status: ((pilot: Pilot) -> ...string)?,
	-- What a player's display points out.
	marks: ((pilot: Pilot) -> { Mark })?,
}

local STEP = 4
-- The display is brought up to date, and each bot thinks, once in so many ticks.
local DISPLAY_TICKS = 20
local THINKING_TICKS = 40
-- The final table is shown for this long.
local LINGERING_TICKS = 600

local rules: Rules = {}
local is_over = false

local arena = {
	STEP = STEP,
	-- More than any ship can take.
	FATAL = 1e6,
	pilots = pilots.all,
	pilot_of = pilots.of,
	flying = pilots.flying,
	where = pilots.where,
	are_enemies = pilots.are_enemies,
	award = pilots.award,
	strike = kills.strike,
	blame = kills.blame,
	post = news.post,
	tell = news.tell,
	make_item = items.make,
	put_out = items.put_out,
	take_in = items.take_in,
	nearest_item = items.nearest,
	power_ups = power_ups,
	prey_for = bots.prey_for,
	attacker_of = bots.attacker_of,
	nearer_than = bots.nearer_than,
	away_from = bots.away_from,
}

-- As `on`, until the round is over.
function arena.on(event: EventName, handler: (event: any) -> ())
	on(event, function(fields)
		if not is_over then
			handler(fields)
		end
	end)
end

local function may_collect(pilot: Pilot): boolean
	return not rules.may_collect or rules.may_collect(pilot)
end

local function view_for(pilot: Pilot): shown.Own
	local own: shown.Own = {
		state = pilot.state,
		fate = news.fates[pilot.ship],
		marks = {},
		power_up = power_ups.shown_for(pilot),
	}
	if is_over or pilot.state ~= "flying" then
		return own
	end
	if rules.status then
		own.status, own.status_colour = rules.status(pilot)
	end
	if rules.marks then
		own.marks = rules.marks(pilot)
	end
	return own
end

local function show()
	local terms = arena_terms()
	local rows = scores.rows(is_over)
	local board: shown.Board = {
		title = terms.title,
		rule = terms.rule,
		ends_on = if terms.ticks > 0 then terms.ticks else nil,
		limit = if terms.kills > 0 then terms.kills else nil,
		verdict = if is_over then scores.verdict() else nil,
		rows = rows,
		teams = scores.teams(rows),
		feed = news.feed,
	}
	publish("arena", board)
	for _, pilot in pilots.all do
		if pilot.seat then
			spawning.note_power(pilot)
			publish(shown.name_for(pilot.seat), view_for(pilot))
		end
	end
end

local function lose(loss: DestroyedEvent)
	local victim = pilots.of(loss.ship)
	if not victim then
		return
	end
	pilots.set_state(victim, "lost")
	power_ups.finish(victim)
	bots.forget(victim)
	local killer = kills.score(victim, loss.by)
	if rules.killed then
		rules.killed(victim, killer)
	end
end

local function note_hit(hit: HitEvent)
	local victim, by = pilots.of(hit.ship), pilots.of(hit.by)
	if victim and by then
		bots.note_hit(victim, by)
	end
end

local function drop(bot: Pilot)
	power_ups.finish(bot)
	bots.forget(bot)
	pilots.set_state(bot, "lost")
	pilots.remove(bot)
	if rules.left then
		rules.left(bot)
	end
	remove(bot.ship)
end

local function step()
	local arrived = rules.arrived
	for _, pilot in pilots.all do
		if spawning.advance(pilot) and arrived then
			arrived(pilot)
		end
	end
	power_ups.step()
	items.step()
	if rules.step then
		rules.step()
	end
	for turn, pilot in pilots.flying() do
		if (now() + turn * STEP) % THINKING_TICKS == 0 or pilot.since == now() then
			bots.direct(pilot, if rules.errand then rules.errand(pilot) else nil, may_collect(pilot))
		end
	end
	if now() % DISPLAY_TICKS == 0 then
		show()
	end
end

local function finish()
	is_over = true
	for _, pilot in pilots.all do
		power_ups.finish(pilot)
		set_invulnerable(pilot.ship, true)
	end
	hold_fire(all_ships(), true)
	signal("arena_result", { rows = scores.rows(true) })
	local outcomes: { [number]: "success" | "failure" } = {}
	local outcome: "success" | "failure" = "failure"
	for _, winner in pilots.where(scores.is_winning) do
		if winner.seat then
			outcomes[winner.seat] = "success"
			outcome = "success"
		end
	end
	-- The mission ends even if a mistake in the rules keeps the table from being shown.
	spawn(show)
	wait(LINGERING_TICKS)
	for seat = 0, player_count() - 1 do
		judge_seat(seat, outcomes[seat] or "failure")
	end
	end_mission(outcome)
end

-- Plays the round, and ends the mission.
function arena.play(given: Rules)
	rules = given
	local terms = arena_terms()
	set_combat_rule("ejection", false)
	set_combat_rule("recall", false)
	set_combat_rule("difficulty", false)
	generic_comms(false)
	taunts(false)

	seating.begin(terms.teams, terms.bots)
	power_ups.begin(may_collect)
	arena.on("destroyed", lose)
	arena.on("exploded", spawning.note_explosion)
	arena.on("hit", note_hit)
	arena.on("player_joined", function(joined: PlayerJoinedEvent)
		seating.admit(joined.player, drop)
	end)
	if rules.start then
		rules.start()
	end

	spawn(function()
		while not is_over do
			step()
			wait(STEP)
		end
	end)
	repeat
		wait(STEP)
		local is_time_up = terms.ticks > 0 and now() >= terms.ticks
	until is_time_up or (terms.kills > 0 and scores.best() >= terms.kills)
	finish()
end

return arena
