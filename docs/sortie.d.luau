-- Sortie's events and script commands, as `sortie luau-types` prints them.

-- The events that a script can wait for.
export type EventName =
	"answered"
	| "arrived"
	| "backup"
	| "beam_charging"
	| "beam_ended"
	| "beam_lit"
	| "bounced"
	| "burst"
	| "checkpoint"
	| "collided"
	| "commanded"
	| "component_lost"
	| "created"
	| "crew"
	| "decoyed"
	| "destroyed"
	| "device"
	| "docked"
	| "doomed"
	| "ejected"
	| "exploded"
	| "fate"
	| "fired"
	| "friendly_fire"
	| "hit"
	| "home"
	| "impact"
	| "jump_charging"
	| "jump_offered"
	| "jump_requested"
	| "jumped_in"
	| "jumped_out"
	| "landed"
	| "landing"
	| "landing_requested"
	| "launch_placed"
	| "launch_started"
	| "launch_step"
	| "launched"
	| "left"
	| "mission_decided"
	| "objective"
	| "ordered"
	| "radio"
	| "radio_closed"
	| "recalled"
	| "report"
	| "scanned"
	| "scooped"
	| "seat_left"
	| "seat_lost"
	| "seated"
	| "sector"
	| "served"
	| "side_judged"
	| "spent"
	| "stowed"
	| "supplied"
	| "system"
	| "targeted"
	| "towing"
	| "trigger"
	| "typed"
	| "warp"
	| "wave"
	| "waypoint"
	| "wrecked"

-- One of the crew has answered at the console.
export type AnsweredEvent = {
	text: string, -- The answer.
	by: string, -- Who gave it. It may be empty.
	refused: boolean, -- Whether it is a refusal.
	seat: number?, -- The player's seat.
}

-- A ship has got where its order sent it.
export type ArrivedEvent = {
	ship: string, -- The ship.
	at: string?, -- What the order was aimed at.
}

-- A player has called for backup, and it is coming.
export type BackupEvent = {
	ship: string, -- The player's ship.
}

-- A ship has begun to charge a beam. The event `fired` is raised with it.
export type BeamChargingEvent = {
	ship: string, -- The ship.
	munition: string, -- The name of the munition.
	target: string, -- What it is aimed at, or none.
	id: number, -- The beam's number.
	at: { x: number, y: number, z: number }, -- Where its muzzle is, in the world.
	ticks: number, -- How long it charges for.
}

-- A beam has gone out, or its charge has been cut short.
export type BeamEndedEvent = {
	ship: string, -- The ship that fired it.
	munition: string, -- The name of the munition.
	id: number, -- The beam's number.
}

-- A beam has charged, and begins to burn.
export type BeamLitEvent = {
	ship: string, -- The ship that fires it.
	munition: string, -- The name of the munition.
	target: string, -- What it is aimed at, or none.
	id: number, -- The beam's number.
	at: { x: number, y: number, z: number }, -- Where its muzzle is, in the world.
	ticks: number, -- How long it will burn for.
}

-- A round has bounced off something.
export type BouncedEvent = {
	munition: string, -- The name of the munition.
	ship: string, -- What it bounced off.
	by: string, -- The ship that fired it.
	at: { x: number, y: number, z: number }, -- Where, in the world.
	normal: { x: number, y: number, z: number }, -- Which way the surface faces there, in the world's frame.
}

-- A round has exploded.
export type BurstEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: { x: number, y: number, z: number }, -- Where, in the world.
	radius: number, -- How far the blast reaches.
}

-- The mission has reached a point that a lost flight can be resumed from.
export type CheckpointEvent = {
}

-- A ship has run into another, or into the ground.
export type CollidedEvent = {
	ship: string, -- The ship.
	with: string, -- What it ran into.
	at: { x: number, y: number, z: number }, -- Where, in the world.
	speed: number, -- How fast they were closing, in units a step.
}

-- A ship has taken an order that a player gave by radio.
export type CommandedEvent = {
	ship: string, -- The ship.
	word: string, -- `attack`, `help`, `form_up`, `engage` or `back_off`.
}

-- A capital ship has lost one of its components.
export type ComponentLostEvent = {
	ship: string, -- The ship.
	by: string, -- Whoever destroyed it, or none.
	name: string, -- The name of the component's part.
	part: number, -- The index of that part, from 0.
}

-- A ship has come into the mission after its start.
export type CreatedEvent = {
	ship: string, -- The ship.
}

-- One of a ship's crew has been put out of action, or is back.
export type CrewEvent = {
	ship: string, -- The ship.
	name: string, -- Their name.
	down: boolean, -- Whether they are out of action.
}

-- A countermeasure has drawn a missile off.
export type DecoyedEvent = {
	ship: string, -- The ship that dropped the countermeasure.
	munition: string, -- The name of the missile.
}

-- A ship has been destroyed, and has begun to explode.
export type DestroyedEvent = {
	ship: string, -- The ship.
	by: string, -- Whoever destroyed it, or none.
}

-- A pilot has switched a device on or off.
export type DeviceEvent = {
	ship: string, -- The ship.
	name: string, -- The device.
	on: boolean, -- Whether it is on now.
}

-- A ship has docked with another.
export type DockedEvent = {
	ship: string, -- The ship.
	with: string, -- The ship that it has docked with.
}

-- A ship is lost, and there is still time to eject.
export type DoomedEvent = {
	ship: string, -- The ship.
	by: string, -- Whoever doomed it, or none.
	seat: number?, -- The seat of its player, if it has one.
}

-- A pilot has ejected.
export type EjectedEvent = {
	ship: string, -- The ship that they left.
	pod: string, -- The pod that they left in.
}

-- A destroyed ship has blown apart, and is removed.
export type ExplodedEvent = {
	ship: string, -- The ship.
}

-- It is settled what becomes of a player who ejected.
export type FateEvent = {
	ship: string, -- Their pod.
	fate: string, -- `rescued`, `captured` or `killed`.
	seat: number?, -- The player's seat.
}

-- A ship has fired a round.
export type FiredEvent = {
	ship: string, -- The ship.
	munition: string, -- The name of the munition.
	from: string?, -- `gun`, `turret` or `rack`. A round that a script fires has none.
	at: { x: number, y: number, z: number }?, -- Where the round started, in the world.
	forward: { x: number, y: number, z: number }?, -- Which way it was pointing.
}

-- A player has hurt a ship of their own side enough to be warned.
export type FriendlyFireEvent = {
	ship: string, -- The ship that was hurt.
	by: string, -- The player's ship.
	seat: number?, -- The player's seat.
}

-- A ship has taken a blow.
export type HitEvent = {
	ship: string, -- The ship.
	by: string, -- Whoever dealt it, or none.
	at: { x: number, y: number, z: number }, -- Where, in the ship's own frame.
	shield: number, -- What it cost the shields.
	armour: number, -- What it cost the armour.
	shielded: boolean, -- Whether there was a shield in its way.
	cause: string, -- `shot`, `missile`, `torpedo`, `beam`, `wave` or `collision`.
	part: number, -- The index of the part that was hit, from 0.
}

-- A carrier has become a player's home.
export type HomeEvent = {
	ship: string, -- The player's ship.
	carrier: string, -- The carrier.
	seat: number?, -- The player's seat.
}

-- A round has struck something.
export type ImpactEvent = {
	munition: string, -- The name of the munition.
	ship: string, -- What it struck.
	by: string, -- The ship that fired it.
	with: string, -- What sort of thing that is: `living`, `inert` or `scenery`.
	at: { x: number, y: number, z: number }, -- Where, in the world.
	normal: { x: number, y: number, z: number }, -- Which way the surface faces there, in the world's frame.
}

-- A ship's jump drive has begun to charge.
export type JumpChargingEvent = {
	ship: string, -- The ship.
}

-- The players may now jump.
export type JumpOfferedEvent = {
	to: string, -- Where they may jump to, or none.
	seat: number?, -- The one seat that it is for. Without it, it is for all.
}

-- A player has asked to jump.
export type JumpRequestedEvent = {
	ship: string, -- The player's ship.
}

-- A ship has come out of a jump.
export type JumpedInEvent = {
	ship: string, -- The ship.
}

-- A ship has jumped away.
export type JumpedOutEvent = {
	ship: string, -- The ship.
}

-- A ship has landed.
export type LandedEvent = {
	ship: string, -- The ship.
	carrier: string, -- The carrier.
}

-- A ship is on its last approach to a carrier.
export type LandingEvent = {
	ship: string, -- The ship.
}

-- A player has asked to land.
export type LandingRequestedEvent = {
	ship: string, -- The player's ship.
	carrier: string, -- Their home.
	cleared: boolean, -- Whether they may.
	seat: number?, -- The player's seat.
}

-- A ship has been put at a carrier's gate.
export type LaunchPlacedEvent = {
	ship: string, -- The ship.
	carrier: string, -- The carrier.
	gate: number, -- The gate's number, from 0.
	style: string, -- The style of the launch.
}

-- A ship's launch has been told to start.
export type LaunchStartedEvent = {
	ship: string, -- The ship.
}

-- A launch has come to one of its style's steps.
export type LaunchStepEvent = {
	ship: string, -- The ship.
	style: string, -- The style of the launch.
	step: number, -- The step's number.
}

-- A ship's launch is over, and its pilot has it.
export type LaunchedEvent = {
	ship: string, -- The ship.
}

-- A ship has jumped out of the mission for good.
export type LeftEvent = {
	ship: string, -- The ship.
}

-- The objectives or a script say that the mission is over. It is for the rules to end it.
export type MissionDecidedEvent = {
	outcome: string, -- `success` or `failure`, for the players.
}

-- An objective has changed its state.
export type ObjectiveEvent = {
	name: string, -- The objective's name.
	state: string, -- The state that it is in now.
	text: string, -- What the player is told to do.
}

-- A player has given an order at the console.
export type OrderedEvent = {
	text: string, -- The order, with its spelling corrected.
	seat: number?, -- The player's seat.
}

-- A line has come on the air. There is one of these for each seat that hears it.
export type RadioEvent = {
	speaker: string, -- Who says it.
	text: string, -- What they say.
	ship: string, -- Their ship, or none.
	on: string, -- The occasion that the line is for. It may be empty.
	seat: number?, -- The one seat that it is for. Without it, it is for all.
}

-- The line on the air has ended.
export type RadioClosedEvent = {
	seat: number?, -- The one seat that it is for. Without it, it is for all.
}

-- A player has destroyed a friend, and is called home.
export type RecalledEvent = {
	ship: string, -- The player's ship.
	seat: number?, -- The player's seat.
}

-- Something aboard a ship is to be reported to its captain.
export type ReportEvent = {
	ship: string, -- The ship.
	post: string, -- The post that reports it.
	text: string, -- What they say.
}

-- A ship has been scanned.
export type ScannedEvent = {
	ship: string, -- The ship that was scanned.
	by: string, -- The ship that scanned it.
}

-- A ship has picked up a pod.
export type ScoopedEvent = {
	ship: string, -- The ship.
	pod: string, -- The pod.
}

-- A player has landed or jumped out of the mission. It is for the rules to say what follows.
export type SeatLeftEvent = {
	seat: number, -- The player's seat.
	ship: string, -- Their ship.
	how: string, -- `landed` or `jumped`. A mod may add others.
}

-- A player is out of the mission against their will. It is for the rules to say what follows.
export type SeatLostEvent = {
	seat: number, -- The player's seat.
	ship: string, -- The ship, or the pod, that they were last in.
	cause: string, -- `killed`, `rescued`, `captured` or `recalled`. A mod may add others.
}

-- A player has been given a ship.
export type SeatedEvent = {
	seat: number, -- The player's seat, from 0.
	ship: string, -- The ship that they now fly.
}

-- A player's ship has arrived in a sector.
export type SectorEvent = {
	ship: string, -- The ship.
	name: string, -- The sector.
}

-- A base has done something for a ship.
export type ServedEvent = {
	ship: string, -- The ship.
	by: string, -- The base.
	service: string, -- `repairs`, `medical`, `supplies` or `crew`.
}

-- The rules have decided how the mission ends for one side.
export type SideJudgedEvent = {
	side: string, -- The side, as missions write it.
	outcome: string, -- `success` or `failure`.
}

-- A round has run out, having struck nothing.
export type SpentEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: { x: number, y: number, z: number }, -- Where, in the world.
}

-- Cargo has been taken aboard.
export type StowedEvent = {
	ship: string, -- The cargo.
	by: string, -- The ship that took it.
}

-- A docked ship has been refuelled and rearmed.
export type SuppliedEvent = {
	ship: string, -- The ship.
}

-- One of a ship's systems has changed its state.
export type SystemEvent = {
	ship: string, -- The ship.
	name: string, -- The system.
	state: string, -- `working`, `damaged` or `offline`.
}

-- A player has chosen a target.
export type TargetedEvent = {
	ship: string, -- The player's ship.
	target: string, -- The target, or none.
	part: number, -- One more than the index of the part that is aimed at, or 0 for the whole ship.
	seat: number?, -- The player's seat.
}

-- A ship has taken another in tow.
export type TowingEvent = {
	ship: string, -- The ship that tows.
	target: string, -- The ship that is towed.
}

-- One of the mission's triggers has fired.
export type TriggerEvent = {
	name: string, -- The trigger's name.
}

-- A player has typed something into an open layer of input, such as the console.
export type TypedEvent = {
	seat: number, -- The player's seat.
	action: string, -- The action that the layer named as its `text`.
	text: string, -- What was typed.
}

-- A ship has set off for another sector.
export type WarpEvent = {
	ship: string, -- The ship.
	to: string, -- The sector.
	emergency: boolean, -- Whether it is an emergency warp.
}

-- A round has sent out a shock wave.
export type WaveEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: { x: number, y: number, z: number }, -- Where, in the world.
	radius: number, -- How far the wave will reach.
	ticks: number, -- How long it takes to get there.
}

-- A ship has reached a point of its route.
export type WaypointEvent = {
	ship: string, -- The ship.
	at: string, -- The point, which is an object and not a position.
}

-- A capital ship has blown up, and its hull stays as a solid wreck.
export type WreckedEvent = {
	ship: string, -- The ship, which is about to be removed.
	wreck: string, -- The wreck, which has the same model and stands in the same place.
}

-- The type of each event, by its name.
export type Events = {
	["answered"]: AnsweredEvent,
	["arrived"]: ArrivedEvent,
	["backup"]: BackupEvent,
	["beam_charging"]: BeamChargingEvent,
	["beam_ended"]: BeamEndedEvent,
	["beam_lit"]: BeamLitEvent,
	["bounced"]: BouncedEvent,
	["burst"]: BurstEvent,
	["checkpoint"]: CheckpointEvent,
	["collided"]: CollidedEvent,
	["commanded"]: CommandedEvent,
	["component_lost"]: ComponentLostEvent,
	["created"]: CreatedEvent,
	["crew"]: CrewEvent,
	["decoyed"]: DecoyedEvent,
	["destroyed"]: DestroyedEvent,
	["device"]: DeviceEvent,
	["docked"]: DockedEvent,
	["doomed"]: DoomedEvent,
	["ejected"]: EjectedEvent,
	["exploded"]: ExplodedEvent,
	["fate"]: FateEvent,
	["fired"]: FiredEvent,
	["friendly_fire"]: FriendlyFireEvent,
	["hit"]: HitEvent,
	["home"]: HomeEvent,
	["impact"]: ImpactEvent,
	["jump_charging"]: JumpChargingEvent,
	["jump_offered"]: JumpOfferedEvent,
	["jump_requested"]: JumpRequestedEvent,
	["jumped_in"]: JumpedInEvent,
	["jumped_out"]: JumpedOutEvent,
	["landed"]: LandedEvent,
	["landing"]: LandingEvent,
	["landing_requested"]: LandingRequestedEvent,
	["launch_placed"]: LaunchPlacedEvent,
	["launch_started"]: LaunchStartedEvent,
	["launch_step"]: LaunchStepEvent,
	["launched"]: LaunchedEvent,
	["left"]: LeftEvent,
	["mission_decided"]: MissionDecidedEvent,
	["objective"]: ObjectiveEvent,
	["ordered"]: OrderedEvent,
	["radio"]: RadioEvent,
	["radio_closed"]: RadioClosedEvent,
	["recalled"]: RecalledEvent,
	["report"]: ReportEvent,
	["scanned"]: ScannedEvent,
	["scooped"]: ScoopedEvent,
	["seat_left"]: SeatLeftEvent,
	["seat_lost"]: SeatLostEvent,
	["seated"]: SeatedEvent,
	["sector"]: SectorEvent,
	["served"]: ServedEvent,
	["side_judged"]: SideJudgedEvent,
	["spent"]: SpentEvent,
	["stowed"]: StowedEvent,
	["supplied"]: SuppliedEvent,
	["system"]: SystemEvent,
	["targeted"]: TargetedEvent,
	["towing"]: TowingEvent,
	["trigger"]: TriggerEvent,
	["typed"]: TypedEvent,
	["warp"]: WarpEvent,
	["wave"]: WaveEvent,
	["waypoint"]: WaypointEvent,
	["wrecked"]: WreckedEvent,
}

-- Starts another thread, which runs later in this tick.
declare function spawn(body: () -> ()): ()

-- Says whether the players may land, and on what if not their homes. With players named, it is only said of them.
declare function allow_landing(on: boolean, carrier: string?, who: (string | { string })?): ()

-- How far a ship or a point is above the ground.
declare function altitude(who: string): number

-- The radians that a ship must pitch up, or yaw right, to face a ship or point.
declare function angle_to(who: string, to: string, axis: "pitch" | "yaw"): number

-- Marks the mission's turn, from which a player who fails can try again.
declare function checkpoint(): ()

-- Ends the ships' orders, whatever their priority. A player keeps the controls.
declare function clear_orders(who: string | { string }): ()

-- Marks an objective as done, or sets a trigger off.
declare function complete_objective(name: string): ()

-- How many of the ships are intact.
declare function count(who: string | { string }): number

-- Makes the ships that are in reserve, or have gone.
declare function create(who: string | { string }): ()

-- Blows the ships up.
declare function destroy(who: string | { string }): ()

-- Signals the ships' rounds.
declare function detonate(who: string | { string }): ()

-- How far apart the first of each are, or math.huge if either has gone.
declare function distance(one: string, other: string): number

-- Says whether the pilots turn down the player's orders.
declare function do_not_disturb(who: string | { string }, on: boolean): ()

-- Ends the mission after this tick.
declare function end_mission(outcome: "success" | "failure"): ()

-- Gives the camera back to every player, or to those named.
declare function end_shot(who: (string | { string })?): ()

-- What is in a ship's capacitor.
declare function energy(who: string): number

-- Marks an objective as failed, or calls a trigger off.
declare function fail_objective(name: string): ()

-- Has each ship fire a munition from its middle, at its own target or another.
declare function fire(who: string | { string }, munition: string, at: string?): ()

-- Allows or silences the remarks that no script asks for, such as the launch line.
declare function generic_comms(on: boolean): ()

-- Whether one of the ships still has a component, such as "engine*".
declare function has_component(who: string | { string }, component: string): boolean

-- Whether a ship has an upgrade, such as "jump_drive".
declare function has_upgrade(who: string, upgrade: string): boolean

-- The share of its armour that the worst hurt of the ships has left.
declare function health(who: string | { string }): number

-- Says whether the ships keep their weapons safe.
declare function hold_fire(who: string | { string }, on: boolean): ()

-- Strikes the ships from ahead, or the component with this name, as a torpedo would.
-- amount: 0 or more.
declare function hurt(who: string | { string }, amount: number, component: string?): ()

-- Whether a ship that the campaign carries was destroyed in an earlier mission.
declare function is_lost(name: string): boolean

-- How many enemies the ships have destroyed.
declare function kills(who: string | { string }): number

-- Has the display lead every player, or those named, to a ship or point. With none, the objectives lead again.
declare function lead_to(to: string?, who: (string | { string })?): ()

-- Writes a line in the trace and the log.
declare function log(text: string): ()

-- Says whether the players' throttles follow their targets' speeds: every player's, unless some are named.
declare function match_speed(on: boolean, who: (string | { string })?): ()

-- Moves the ships at once, along the world's axes.
-- x: -2e12 to 2e12.
-- y: -2e12 to 2e12.
-- z: -2e12 to 2e12.
declare function move_by(who: string | { string }, x: number, y: number, z: number): ()

-- Puts the ships where a ship or point is, turned as it is, and at rest.
declare function move_to(who: string | { string }, to: string): ()

-- Waits for a tick with events of one name, and gives the fields of each. It gives an empty list if so many ticks pass first.
declare function next_events<Name>(name: Name & EventName, ticks: number?): { index<Events, Name> }

-- The tick that is being run.
declare function now(): number

-- Says whether the player's next call for backup raises the event backup.
declare function offer_backup(on: boolean): ()

-- Lets each player jump to a ship or point with their wingmen, or only the players who are named. With nowhere to go, it takes the offer back.
declare function offer_jump(to: string?, who: (string | { string })?): ()

-- Tells the player of a hidden objective.
declare function open_objective(name: string): ()

-- Gives the ships an order, on top of those that they have. A speed holds back one that flies a route.
-- speed: 0 or more.
declare function order(who: string | { string }, order: string, target: string?, speed: number?): ()

-- Plays music/NAME over and over, in place of the mission's own.
declare function play_music(name: string): ()

-- Plays sounds/NAME in the cockpit, or on a ship or point. Every player hears it, or those named.
declare function play_sound(name: string, on: string?, who: (string | { string })?): ()

-- Plays a track on each part that has it: from its start, or at a speed of 0 or less from where it is.
-- speed: -1000000 to 1000000.
declare function play_track(who: string | { string }, track: string, speed: number): ()

-- How many seats the game has. `players` names their ships.
declare function player_count(): number

-- How an objective or trigger stands: hidden, open, done or failed.
declare function progress(name: string): string

-- Says whether each player's jump key raises the event jump_requested, once. With players named, it is only said of them.
declare function ready_jump(on: boolean, who: (string | { string })?): ()

-- What was remembered under a name, or an empty text.
declare function recall(name: string): string

-- Keeps a text for later missions, if this one is won.
declare function remember(name: string, text: string): ()

-- Takes the ships out of the mission at once, as when they jump away.
declare function remove(who: string | { string }): ()

-- Restores the ships' missiles, countermeasures, fuel and guns.
declare function resupply(who: string | { string }): ()

-- Queues a line of radio/FILE.toml, given as FILE.OCCASION. It gives false if the line is dropped.
declare function say(lines: string, from: string?): boolean

-- As say, but only if no line plays or waits.
declare function say_if_free(lines: string, from: string?): boolean

-- As say, but cuts off the line on the air.
declare function say_now(lines: string, from: string?): boolean

-- Says whether the ships are left out for now: unseen, untouched and without power.
declare function set_absent(who: string | { string }, on: boolean): ()

-- Keeps fights within a radius of a ship or point.
-- radius: 0 or more.
declare function set_action_centre(centre: string, radius: number): ()

-- Says whether one of a ship's crew is down.
declare function set_crew_down(who: string, name: string, on: boolean): ()

-- Switches a device on or off, in the ships that have it.
declare function set_device(who: string | { string }, device: "ecm" | "cloak" | "spectral", on: boolean): ()

-- Says whether the ships are out of action: not firing, and not aimed at.
declare function set_disabled(who: string | { string }, on: boolean): ()

-- Says whether the pilots give up steering round what is in their way.
declare function set_heedless(who: string | { string }, on: boolean): ()

-- Says whether nothing can hurt the ships.
declare function set_invulnerable(who: string | { string }, on: boolean): ()

-- Says whether the pilots are kept from ejecting.
declare function set_locked_in(who: string | { string }, on: boolean): ()

-- Has the ships fly by another motion, such as "newtonian".
declare function set_motion(who: string | { string }, motion: string): ()

-- Says who flies the ships in a fight, and with what skill from 0 to 2.
-- skill: 0 to 2.
declare function set_pilot(who: string | { string }, pilot: string, skill: number?): ()

-- Sets the odds of what becomes of a player who ejects.
-- rescued: 0 to 1000000.
-- captured: 0 to 1000000.
-- killed: 0 to 1000000.
declare function set_rescue_odds(rescued: number, captured: number, killed: number): ()

-- Puts the ships on a side.
declare function set_side(who: string | { string }, side: "friendly" | "hostile" | "neutral" | "team1" | "team2" | "team3" | "team4" | "team5" | "team6" | "team7" | "team8"): ()

-- Puts skies/NAME round the mission.
declare function set_sky(name: string): ()

-- Sets the health of a system, from 0 to 1, in the ships that have it.
-- health: 0 to 1.
declare function set_system(who: string | { string }, system: string, health: number): ()

-- Has the ships aim at something, or at nothing.
declare function set_target(who: string | { string }, target: string?): ()

-- Says whether the ships can be targeted, if their type ever can.
declare function set_targetable(who: string | { string }, on: boolean): ()

-- Gives the ships a launch. From a ship with a gate they take that gate and the ones after it. Otherwise each searches for a launch point.
declare function setup_launch(who: string | { string }, from: string?, gate: number?): ()

-- Writes a line on every player's display, or on those of the ships named. An action's name in square brackets becomes its key.
-- ticks: 0 or more.
declare function show_message(text: string, ticks: number?, who: (string | { string })?): ()

-- Cuts to a camera that passes through some points in so many ticks, and looks at a ship or as they face. Every player sees it, or those whose ships are named.
-- ticks: 0 or more.
declare function show_shot(path: string | { string }, ticks: number, watch: string?, who: (string | { string })?): ()

-- Starts the launch that each of the ships is waiting for.
declare function start_launch(who: string | { string }): ()

-- Sets the controls of ships that have no order. Steering runs from -1 to 1, and the throttle from 0. A number past either end counts as that end.
declare function steer(who: string | { string }, pitch: number, yaw: number, roll: number, throttle: number): ()

-- The health of a ship's system, from 0 to 1.
declare function system_health(who: string, system: string): number

-- Allows or silences the enemy's taunts.
declare function taunts(on: boolean): ()

-- Holds this thread for some ticks. There are 100 in a second.
-- ticks: 0 or more.
declare function wait(ticks: number): ()

-- Holds this thread until an objective or trigger is done or failed.
declare function wait_for(name: string): ()

-- Waits for an event of the simulation, such as "backup". It gives false if so many ticks pass first.
declare function wait_for_event(name: EventName, ticks: number?): boolean

-- Holds this thread while any of the ships is launching or jumping.
declare function wait_for_jump_or_launch(who: string | { string }): ()

-- Waits until no line plays or waits.
declare function wait_for_radio(): ()

-- Holds this thread while any player, or any of those named, is shown such a shot.
declare function wait_for_shot(who: (string | { string })?): ()

-- Holds this thread until one ends a jump, a flight or a landing.
declare function wait_until_arrived(who: string | { string }): ()

-- Holds this thread until one of the ships is hurt.
declare function wait_until_attacked(who: string | { string }): ()

-- Holds this thread until all of the ships have been destroyed.
declare function wait_until_destroyed(who: string | { string }): ()

-- Holds this thread until all have been destroyed or have left.
declare function wait_until_gone(who: string | { string }): ()

-- Holds this thread until one of the ships is within a distance of something.
-- within: 0 or more.
declare function wait_until_near(who: string | { string }, to: string | { string }, within: number): ()
