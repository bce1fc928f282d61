--!strict
-- Things that hang in the arena and glow, and do something when a pilot touches them.

local pilots = require("./pilots")

type Pilot = pilots.Pilot

export type Description = {
	name: string,
	type: string, -- A file in ships/.
	title: string?,
	colour: Vec,
	at: Vec,
	reach: number?, -- How far its sphere reaches, if not as far as its model.
	touch: (pilot: Pilot, item: Item) -> (), -- Called on each step that a flying pilot's sphere touches it.
}

export type Item = {
	name: string,
	at: Vec,
	reach: number,
	is_out: boolean, -- Whether it is there to be touched.
	since: number, -- The tick on which it was last put out.
	touch: (pilot: Pilot, item: Item) -> (),
}

-- Pitch, yaw and roll.
local TUMBLE = { 0.4, 0.7, 0.2 }

local items = {}

local by_name: { [string]: Item } = {}
local longest_reach = 0

-- Puts an item out, where it last was unless told.
function items.put_out(item: Item, at: Vec?)
	item.at = at or item.at
	item.is_out = true
	item.since = now()
	set_absent(item.name, false)
	set_intangible(item.name, true)
	place_at(item.name, item.at)
end

function items.take_in(item: Item)
	item.is_out = false
	set_absent(item.name, true)
end

function items.make(description: Description): Item
	local name = description.name
	spawn_ship({
		name = name,
		type = description.type,
		title = description.title,
		side = "neutral",
		position = description.at,
		invulnerable = true,
		steering = TUMBLE,
	})
	set_glow(name, description.colour)
	local reach = description.reach or radius_of(name)
	local item: Item =
		{ name = name, at = description.at, reach = reach, is_out = true, since = 0, touch = description.touch }
	by_name[name] = item
	longest_reach = math.max(longest_reach, reach)
	items.put_out(item)
	return item
end

-- The nearest of some items that is out, with its distance.
function items.nearest(pilot: Pilot, among: { Item }): (Item?, number)
	local nearest: Item?, least = nil, math.huge
	for _, item in among do
		local gap = if item.is_out then distance(pilot.ship, item.name) else math.huge
		if gap < least then
			nearest, least = item, gap
		end
	end
	return nearest, least
end

-- Nothing can be collected by a pilot who has the arena to themselves.
function items.step()
	if #pilots.all < 2 then
		return
	end
	for _, pilot in pilots.flying() do
		local radius = radius_of(pilot.ship)
		for _, name in ships_near(pilot.ship, radius + longest_reach, "neutral") do
			local item = by_name[name]
			if item and item.is_out and distance(pilot.ship, name) <= radius + item.reach then
				item.touch(pilot, item)
			end
		end
	end
end

return items
