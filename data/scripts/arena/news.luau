--!strict
-- What the pilots are told: the feed that all of them see, and lines for one alone.

local pilots = require("./pilots")
local shown = require("./shown")

type Pilot = pilots.Pilot

local FEED_LENGTH = 5
local MESSAGE_TICKS = 250

local news = {
	-- The oldest first.
	feed = {} :: { shown.Line },
	-- By each pilot's ship, how they were last lost.
	fates = {} :: { [string]: string },
}

-- Adds a line to the feed. It is good news for one pilot, and bad for another.
function news.post(text: string, good_for: Pilot?, bad_for: Pilot?)
	table.insert(news.feed, {
		text = text,
		tick = now(),
		good_for = good_for and good_for.seat,
		bad_for = bad_for and bad_for.seat,
	})
	if #news.feed > FEED_LENGTH then
		table.remove(news.feed, 1)
	end
end

-- Writes a line under one player's sights.
function news.tell(pilot: Pilot, text: string)
	show_message(text, MESSAGE_TICKS, pilot.ship)
end

function news.note_fate(pilot: Pilot, text: string)
	news.fates[pilot.ship] = text
end

return news
