--!strict
-- A siege gun picks off pilots by chance. It spares whoever holds the relay, and their team, and its kills are theirs.

local arena = require("../scripts/arena/arena")

type Pilot = arena.Pilot

-- The gun starts on a pilot this long after it has picked them.
local WARNING_TICKS = 1000
-- So many of the nearest bots go for the relay, or for its holder.
local RIVALS = 3
local GLOW = vec(0.2, 0.8, 1)
local COLOUR = "#50d0ff"

local relay: arena.Item
local holder: Pilot? = nil
local picked: Pilot? = nil
local starts_on = 0
local has_started = false

local function is_spared(pilot: Pilot): boolean
	return holder ~= nil and not arena.are_enemies(holder, pilot)
end

local function call_off()
	picked = nil
	has_started = false
	clear_orders("gun")
end

local function take_relay(pilot: Pilot)
	arena.take_in(relay)
	holder = pilot
	pilot.badge = "Has the relay"
	set_glow(pilot.ship, GLOW)
	arena.post(tr("{pilot} has the relay", { pilot = pilot.name }), pilot)
	play_sound("objective", nil, pilot.ship)
	signal("relay_taken", nil, pilot.ship)
	if picked and is_spared(picked) then
		call_off()
	end
end

local function lose(pilot: Pilot)
	if pilot == holder then
		holder = nil
		pilot.badge = nil
		set_glow(pilot.ship)
		arena.put_out(relay, position_of(pilot.ship))
	end
	if pilot == picked then
		call_off()
	end
end

local function pick()
	local choices = arena.where(function(pilot)
		return pilot.state == "flying" and not is_spared(pilot)
	end)
	if #choices > 0 then
		local pilot = choices[math.random(#choices)]
		picked = pilot
		starts_on = now() + WARNING_TICKS
		play_sound("enemy_lock", nil, pilot.ship)
		signal("gun_picked", nil, pilot.ship)
	end
end

arena.on("cannon_fired", function(shot: CannonFiredEvent)
	local victim = arena.pilot_of(shot.struck)
	if victim then
		arena.blame(victim, holder, if holder then "The gun got {victim} for {killer}" else "The gun got {victim}")
	end
end)

arena.on("cannon_lock_broken", function(broken: CannonLockBrokenEvent)
	if picked and picked.ship == broken.target then
		arena.tell(picked, "You have shaken off the gun")
		call_off()
	end
end)

arena.play({
	start = function()
		relay = arena.make_item({
			name = "relay",
			type = "arena_beacon",
			title = "Relay",
			colour = GLOW,
			at = position_of("relay_marker"),
			touch = take_relay,
		})
	end,

	step = function()
		if not picked then
			pick()
		elseif not has_started and now() >= starts_on then
			has_started = true
			order("gun", "siege_shot", picked.ship)
		elseif has_started and not order_of("gun") then
			call_off()
		end
	end,

	killed = lose,
	left = lose,

	errand = function(pilot)
		if arena.nearer_than(pilot, if holder then holder.ship else relay.name) >= RIVALS then
			return nil
		elseif not holder then
			return { head_for = relay.name }
		elseif not is_spared(pilot) and not holder.is_elusive then
			return { hunt = holder }
		end
		return nil
	end,

	status = function(pilot)
		if pilot == picked and has_started then
			return "The gun is on you. Get behind a rock!", "enemy"
		elseif pilot == picked then
			local seconds = math.ceil((starts_on - now()) / 100)
			return tr("The gun turns on you in {seconds} s", { seconds = seconds }), "enemy"
		elseif pilot == holder then
			return "You have the relay. The gun's kills are yours", "friend"
		elseif holder and is_spared(pilot) then
			return tr("Guard {pilot}, who has the relay", { pilot = holder.name }), "friend"
		elseif holder then
			return tr("Shoot {pilot} down to free the relay", { pilot = holder.name }), COLOUR
		end
		return "Take the relay, and the gun is yours", COLOUR
	end,

	marks = function(pilot)
		if pilot == holder then
			return {}
		end
		return { { at = if holder then holder.ship else relay.name, label = "Relay", colour = COLOUR, leads = true } }
	end,
})
