-- Sortie's events and script commands, as `sortie luau-types` prints them.

-- A place, a direction or a velocity. It cannot be changed, and each operation gives a new one.
declare class Vec
	x: number
	y: number
	z: number
	function __add(self, other: Vec): Vec
	function __sub(self, other: Vec): Vec
	function __mul(self, factor: number): Vec
	function __div(self, divisor: number): Vec
	function __unm(self): Vec
	function dot(self, other: Vec): number
	function cross(self, other: Vec): Vec
	function length(self): number
	function distance(self, other: Vec): number
	-- The vector of length 1 that points the same way. A vector of no length gives itself.
	function unit(self): Vec
	-- The place that lies a share of the way from this one to another.
	function lerp(self, other: Vec, share: number): Vec
end

-- Makes a vector.
declare function vec(x: number, y: number, z: number): Vec

-- The events that a script can wait for.
export type EventName =
	"action_pressed"
	| "answered"
	| "arrived"
	| "backup"
	| "beam_charging"
	| "beam_ended"
	| "beam_lit"
	| "bounced"
	| "burst"
	| "cannon_fired"
	| "cannon_lock_broken"
	| "cannon_locked"
	| "checkpoint"
	| "collided"
	| "commanded"
	| "component_lost"
	| "created"
	| "crew"
	| "cutscene_ended"
	| "decoyed"
	| "destroyed"
	| "device"
	| "docked"
	| "doomed"
	| "ejected"
	| "emerged"
	| "exploded"
	| "fate"
	| "fired"
	| "friendly_fire"
	| "gate_closed"
	| "gate_collapsed"
	| "gate_collapsing"
	| "gate_entered"
	| "gate_opened"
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
	| "limpet_planted"
	| "lurched"
	| "mission_decided"
	| "next_wave"
	| "objective"
	| "ordered"
	| "passed_point"
	| "player_joined"
	| "player_left"
	| "pod_dropped"
	| "pod_fitted"
	| "pod_grabbed"
	| "pod_lifted"
	| "pod_lost"
	| "pod_taken"
	| "radio"
	| "radio_closed"
	| "recalled"
	| "report"
	| "scanned"
	| "scooped"
	| "seat_judged"
	| "seat_left"
	| "seat_lost"
	| "seated"
	| "sector"
	| "served"
	| "severed"
	| "side_judged"
	| "signal"
	| "spent"
	| "stowed"
	| "supplied"
	| "system"
	| "targeted"
	| "took_over"
	| "towing"
	| "trigger"
	| "typed"
	| "undocked"
	| "warp"
	| "warp_dropped"
	| "warp_engaged"
	| "wave"
	| "waypoint"
	| "wrecked"

-- A player has pressed the key of an action that a file in `declarations/` declares.
export type ActionPressedEvent = {
	action: string, -- The action's name.
	seat: number, -- The player's seat.
	ship: string, -- Their ship.
}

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
	at: Vec, -- Where its muzzle is, in the world.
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
	at: Vec, -- Where its muzzle is, in the world.
	ticks: number, -- How long it will burn for.
}

-- A round has bounced off something.
export type BouncedEvent = {
	munition: string, -- The name of the munition.
	ship: string, -- What it bounced off.
	by: string, -- The ship that fired it.
	at: Vec, -- Where, in the world.
	normal: Vec, -- Which way the surface faces there, in the world's frame.
}

-- A round has exploded.
export type BurstEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: Vec, -- Where, in the world.
	radius: number, -- How far the blast reaches.
}

-- A siege cannon's shot is over.
export type CannonFiredEvent = {
	ship: string, -- The ship that has the cannon.
	target: string, -- What it fired at.
	struck: string, -- What took the shot: the target, or whatever was in the way.
}

-- A siege cannon has lost its lock, and its charge with it.
export type CannonLockBrokenEvent = {
	ship: string, -- The ship that has the cannon.
	target: string, -- What it was locked on to.
	cause: string, -- `cover`, `cloak`, `far`, `near` or `angle`. It is `gone` if the target is, `silenced` if the cannon is destroyed or disabled, and `stopped` if its order has ended.
}

-- A siege cannon has locked on to a ship, and begun to charge.
export type CannonLockedEvent = {
	ship: string, -- The ship that has the cannon.
	target: string, -- What it is locked on to.
	ticks: number, -- How long it is until it fires.
}

-- The mission has reached a point that a lost flight can be resumed from.
export type CheckpointEvent = {
}

-- A ship has run into another, or into the ground.
export type CollidedEvent = {
	ship: string, -- The ship.
	with: string, -- What it ran into.
	at: Vec, -- Where, in the world.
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

-- The last player who was watching a cutscene has stopped.
export type CutsceneEndedEvent = {
	cutscene: string, -- The cutscene's name.
	skipped: boolean, -- Whether they skipped it.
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

-- A ship has come out of a tunnel. After a warp, the event `jumped_in` is raised with it.
export type EmergedEvent = {
	ship: string, -- The ship.
	gate: string?, -- The gate that it came out of. A warp has none.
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
	at: Vec?, -- Where the round started, in the world.
	forward: Vec?, -- Which way it was pointing.
}

-- A player has hurt a ship of their own side enough to be warned.
export type FriendlyFireEvent = {
	ship: string, -- The ship that was hurt.
	by: string, -- The player's ship.
	seat: number?, -- The player's seat.
}

-- A gate's tunnel has shrunk away.
export type GateClosedEvent = {
	ship: string, -- The gate.
}

-- A gate has burnt out, and its tunnel is gone.
export type GateCollapsedEvent = {
	ship: string, -- The gate.
}

-- A gate has begun to collapse.
export type GateCollapsingEvent = {
	ship: string, -- The gate.
}

-- A gate has taken hold of a ship, and is drawing it in.
export type GateEnteredEvent = {
	ship: string, -- The ship.
	gate: string, -- The gate.
}

-- A gate's tunnel has grown to its full size.
export type GateOpenedEvent = {
	ship: string, -- The gate, which is a ship or a point.
}

-- A ship has taken a blow.
export type HitEvent = {
	ship: string, -- The ship.
	by: string, -- Whoever dealt it, or none.
	at: Vec, -- Where, in the ship's own frame.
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
	at: Vec, -- Where, in the world.
	normal: Vec, -- Which way the surface faces there, in the world's frame.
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

-- A limpet car has fixed its pod to a hull.
export type LimpetPlantedEvent = {
	ship: string, -- The car.
	pod: string, -- The pod.
	on: string, -- The ship that it is on.
}

-- A ship has lurched, and righted itself.
export type LurchedEvent = {
	ship: string, -- The ship.
}

-- The objectives or a script say that the mission is over. It is for the rules to end it.
export type MissionDecidedEvent = {
	outcome: string, -- `success` or `failure`, for the players.
}

-- Another wave of a group has been made.
export type NextWaveEvent = {
	group: string, -- The `name` of the table that has the waves.
	wave: number, -- Which wave it is. The first, which raises no event, is 1.
	left: number, -- How many are still to come.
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

-- A ship that is following a curve has passed one of its points.
export type PassedPointEvent = {
	ship: string, -- The ship.
	curve: string, -- The curve's name.
	point: number, -- Which of the curve's `points` it is. The first that is written is 1.
}

-- A player has come into a game that is under way. Every seat hears of it.
export type PlayerJoinedEvent = {
	player: number, -- The number of their seat.
	name: string, -- Their name, which may be empty.
	is_back: boolean, -- Whether the seat's player had dropped out, and this is their return.
}

-- A player has dropped out of the game, and the autopilot has their ship. Every seat hears of it.
export type PlayerLeftEvent = {
	player: number, -- The number of their seat.
	name: string, -- Their name, which may be empty.
}

-- A pod has been let go, and floats free.
export type PodDroppedEvent = {
	ship: string, -- The lifter or the ship that had it.
	pod: string, -- The pod.
	cause: string, -- `ordered`, `destroyed` if that ship was, or `interrupted` if its order ended with the pod in its beams.
}

-- A lifter has fitted its pod to a place on another ship.
export type PodFittedEvent = {
	ship: string, -- The lifter.
	pod: string, -- The pod.
	on: string, -- The ship that now has it.
	place: number, -- The place's number, from 0.
}

-- A lifter's beams have taken hold of a pod.
export type PodGrabbedEvent = {
	ship: string, -- The lifter.
	pod: string, -- The pod.
	from: string, -- The ship that it is taken from, or none.
}

-- A lifter has a pod in its claws, and is free to fly off.
export type PodLiftedEvent = {
	ship: string, -- The lifter.
	pod: string, -- The pod.
}

-- The pod that a lifter had, or was on its way to, has been destroyed.
export type PodLostEvent = {
	ship: string, -- The lifter.
	pod: string, -- The pod.
}

-- A ship has left the mission, and has taken a pod with it.
export type PodTakenEvent = {
	ship: string, -- The ship.
	pod: string, -- The pod.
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

-- A script has said how the mission ends for one seat.
export type SeatJudgedEvent = {
	player: number, -- The number of the seat.
	outcome: string, -- `success` or `failure`.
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
	cause: string, -- `killed`, `rescued`, `captured`, `recalled`, `unseated` or `abandoned`. A mod may add others.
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

-- A collapsing gate has cut a ship in two. The event `destroyed` is raised with it.
export type SeveredEvent = {
	ship: string, -- The ship.
	gate: string, -- The gate.
}

-- The rules have decided how the mission ends for one side.
export type SideJudgedEvent = {
	side: string, -- The side, as missions write it.
	outcome: string, -- `success` or `failure`.
}

-- A script or a trigger has called `signal`, to tell other scripts of something.
export type SignalEvent = {
	name: string, -- What it is called.
	data: any, -- Whatever was sent with it.
	ship: string, -- The ship that it is about, or none.
}

-- A round has run out, having struck nothing.
export type SpentEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: Vec, -- Where, in the world.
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

-- A player has taken a ship that was not made for them. The event `seated` is raised with it.
export type TookOverEvent = {
	seat: number, -- The player's seat.
	ship: string, -- The ship.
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

-- A docked ship has backed out of its port, or has lost the ship that it was docked with.
export type UndockedEvent = {
	ship: string, -- The ship.
	from: string, -- The ship that it was docked with.
}

-- A ship has set off for another sector.
export type WarpEvent = {
	ship: string, -- The ship.
	to: string, -- The sector.
	emergency: boolean, -- Whether it is an emergency warp.
}

-- A ship has dropped out of warp before it has got where it was going. One that gets there raises `arrived`.
export type WarpDroppedEvent = {
	ship: string, -- The ship.
	reason: string, -- `ordered`, `capacitor`, `drive` or `target`.
}

-- A ship has turned to its course, and gone to warp.
export type WarpEngagedEvent = {
	ship: string, -- The ship.
	to: string, -- Where it is going.
	factor: number, -- Its factor of warp, from 1 to 9.
}

-- A round has sent out a shock wave.
export type WaveEvent = {
	munition: string, -- The name of the munition.
	by: string, -- The ship that fired it.
	at: Vec, -- Where, in the world.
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
	["action_pressed"]: ActionPressedEvent,
	["answered"]: AnsweredEvent,
	["arrived"]: ArrivedEvent,
	["backup"]: BackupEvent,
	["beam_charging"]: BeamChargingEvent,
	["beam_ended"]: BeamEndedEvent,
	["beam_lit"]: BeamLitEvent,
	["bounced"]: BouncedEvent,
	["burst"]: BurstEvent,
	["cannon_fired"]: CannonFiredEvent,
	["cannon_lock_broken"]: CannonLockBrokenEvent,
	["cannon_locked"]: CannonLockedEvent,
	["checkpoint"]: CheckpointEvent,
	["collided"]: CollidedEvent,
	["commanded"]: CommandedEvent,
	["component_lost"]: ComponentLostEvent,
	["created"]: CreatedEvent,
	["crew"]: CrewEvent,
	["cutscene_ended"]: CutsceneEndedEvent,
	["decoyed"]: DecoyedEvent,
	["destroyed"]: DestroyedEvent,
	["device"]: DeviceEvent,
	["docked"]: DockedEvent,
	["doomed"]: DoomedEvent,
	["ejected"]: EjectedEvent,
	["emerged"]: EmergedEvent,
	["exploded"]: ExplodedEvent,
	["fate"]: FateEvent,
	["fired"]: FiredEvent,
	["friendly_fire"]: FriendlyFireEvent,
	["gate_closed"]: GateClosedEvent,
	["gate_collapsed"]: GateCollapsedEvent,
	["gate_collapsing"]: GateCollapsingEvent,
	["gate_entered"]: GateEnteredEvent,
	["gate_opened"]: GateOpenedEvent,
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
	["limpet_planted"]: LimpetPlantedEvent,
	["lurched"]: LurchedEvent,
	["mission_decided"]: MissionDecidedEvent,
	["next_wave"]: NextWaveEvent,
	["objective"]: ObjectiveEvent,
	["ordered"]: OrderedEvent,
	["passed_point"]: PassedPointEvent,
	["player_joined"]: PlayerJoinedEvent,
	["player_left"]: PlayerLeftEvent,
	["pod_dropped"]: PodDroppedEvent,
	["pod_fitted"]: PodFittedEvent,
	["pod_grabbed"]: PodGrabbedEvent,
	["pod_lifted"]: PodLiftedEvent,
	["pod_lost"]: PodLostEvent,
	["pod_taken"]: PodTakenEvent,
	["radio"]: RadioEvent,
	["radio_closed"]: RadioClosedEvent,
	["recalled"]: RecalledEvent,
	["report"]: ReportEvent,
	["scanned"]: ScannedEvent,
	["scooped"]: ScoopedEvent,
	["seat_judged"]: SeatJudgedEvent,
	["seat_left"]: SeatLeftEvent,
	["seat_lost"]: SeatLostEvent,
	["seated"]: SeatedEvent,
	["sector"]: SectorEvent,
	["served"]: ServedEvent,
	["severed"]: SeveredEvent,
	["side_judged"]: SideJudgedEvent,
	["signal"]: SignalEvent,
	["spent"]: SpentEvent,
	["stowed"]: StowedEvent,
	["supplied"]: SuppliedEvent,
	["system"]: SystemEvent,
	["targeted"]: TargetedEvent,
	["took_over"]: TookOverEvent,
	["towing"]: TowingEvent,
	["trigger"]: TriggerEvent,
	["typed"]: TypedEvent,
	["undocked"]: UndockedEvent,
	["warp"]: WarpEvent,
	["warp_dropped"]: WarpDroppedEvent,
	["warp_engaged"]: WarpEngagedEvent,
	["wave"]: WaveEvent,
	["waypoint"]: WaypointEvent,
	["wrecked"]: WreckedEvent,
}

-- Starts another thread, which runs later in this tick.
declare function spawn(body: () -> ()): ()

-- Calls a handler with the fields of each event of one name, in a thread of its own. It gives a function that ends this.
-- To have the fields checked, give the handler's parameter its type, as in function(event: DestroyedEvent).
declare function on(event: EventName, handler: (event: any) -> ()): () -> ()

-- As on, but only for events whose ship is this one, or is in this flight group or squad.
declare function on_ship(who: string, event: EventName, handler: (event: any) -> ()): () -> ()

-- Holds this thread until a function gives something other than false or nil. It gives false if so many ticks pass first.
declare function wait_until(condition: () -> any, ticks: number?): boolean

-- A sentence that can be translated, with each {name} filled in from the fields.
declare function tr(pattern: string, fields: { [string]: string | number }?): string

-- As tr, with one pattern for a count of 1 and another for the rest. The fields must have a count.
declare function tr_plural(one: string, other: string, fields: { [string]: string | number }): string

-- What an order is aimed at. `number` counts, from 0, the ships that were given it together.
export type Task = { target: string?, group: string?, index: number?, number: number }

-- How an order flies its ship until the next step. Each input goes from -1 to 1, and the throttle from 0 to 1.
export type Steering = {
	toward: (string | Vec)?, -- Flies to this ship, point or place, round whatever is in the way.
	face: (string | Vec)?, -- Only turns the nose to it.
	throttle: number?, -- It is 1 with `toward`, and otherwise 0.
	pitch: number?, -- Positive lifts the nose.
	yaw: number?, -- Positive turns right.
	roll: number?, -- Positive lowers the right wing.
	strafe: number?, -- Positive slides right.
	afterburner: boolean?,
	fire: boolean?, -- Holds the guns' trigger.
}

-- What a file in orders/ returns. `state` is the ship's own table, which is empty when the order begins.
export type Order = {
	begin: ((ship: string, state: { [string]: any }, task: Task) -> ())?,
	update: (ship: string, state: { [string]: any }, task: Task) -> (Steering | "done" | "arrived")?,
	finish: ((ship: string, state: { [string]: any }, task: Task) -> ())?,
}

-- A round in flight. Its velocity is in units a step, and its age in ticks.
export type Round = { munition: string, owner: string?, target: string?, position: Vec, velocity: Vec, forward: Vec, age: number }

-- What a munition action does to its round.
export type RoundChange = {
	velocity: Vec?, -- It also turns to face that way.
	target: string?, -- What it homes on.
	impulse: boolean?, -- The blocks that are welded to this one get an impulse.
	destroy: boolean?, -- This block is destroyed.
	shatter: boolean?, -- Every block is.
}

-- What a file in munition_actions/ returns. `parameters` is the table of that name in the munition's file.
export type MunitionAction = { act: (round: Round, parameters: { [string]: any }) -> RoundChange? }

-- How something is drawn.
export type Style = {
	colour: string?, -- "lines", "friend", "enemy", "neutral", "white", or written as "#ff8000".
	opacity: number?, -- From 0 to 1.
	size: number?, -- That of text, from 4 to 100. It is 12 unless this says.
	align: ("left" | "centre" | "right")?,
	width: number?, -- That of a line. It is 1.5 unless this says.
	fit: number?, -- Text that is wider than this shrinks, to no less than 60% of its size.
}

-- What elements and pages draw with. The frame is 600 units high, x goes right, and y goes down.
export type Canvas = {
	-- y is the baseline. An action's name in square brackets becomes its key.
	text: (text: string | number, x: number, y: number, style: Style?) -> (),
	line: (x1: number, y1: number, x2: number, y2: number, style: Style?) -> (),
	box: (x: number, y: number, width: number, height: number, style: Style?) -> (),
	outline: (x: number, y: number, width: number, height: number, style: Style?) -> (),
	-- A dark backing, as the game's own panels have.
	panel: (x: number, y: number, width: number, height: number, style: Style?) -> (),
	-- It is filled from the left, by a share from 0 to 1.
	bar: (x: number, y: number, width: number, height: number, share: number, style: Style?) -> (),
	-- Its angles are degrees clockwise from straight up.
	arc: (x: number, y: number, radius: number, from: number, to: number, style: Style?) -> (),
	picture: (path: string, x: number, y: number, width: number, height: number, style: Style?) -> (),
	-- How wide a text would be.
	measure: (text: string | number, style: Style?) -> number,
	-- Breaks a text into lines of at most a width, in the player's language.
	wrap: (text: string, width: number, style: Style?) -> { string },
	-- Where a place in the world is on the canvas. It gives nil for one that is behind the camera.
	locate: (position: Vec) -> (number?, number?),
	-- A distance as the display writes it, such as "2.3 km".
	distance: (units: number) -> string,
}

-- What a file in hud/ returns. `ship` is that of the player at this machine, `time` is in ticks, and `seat` is from 0.
export type Element = {
	draw: (canvas: Canvas, ship: string, time: number, seat: number) -> (),
	in_every_view: boolean?,
	without_ship: boolean?, -- It is also drawn once the player's ship is lost, when `ship` is empty.
}

-- One row of a page. It has one of the first eight keys, which says what sort it is.
export type Row = {
	setting: string?, -- The path of a declared setting, which the row shows and saves.
	text: string?,
	heading: string?,
	button: string?,
	toggle: string?,
	slider: string?,
	choice: string?,
	field: string?,
	label: string?, -- What a setting's row says, in place of its name.
	help: string?,
	value: any,
	min: number?,
	max: number?,
	choices: { string }?,
	change: ((value: any) -> ())?, -- Called when the player presses it, or gives it a value.
}

-- What a file in pages/ returns. `draw` has the room beside the rows.
export type Page = { title: string, rows: () -> { Row }, draw: ((canvas: Canvas, width: number, height: number) -> ())? }

-- Gives the players a new objective, for the script to complete or fail.
declare function add_objective(name: string, text: string, bonus: boolean?): ()

-- Has the turret whose base is this part keep to one ship, of any side, until that is gone.
declare function aim_turret(who: string | { string }, part: string, target: string?): ()

-- The name of every ship that is in space, or of those on one side.
declare function all_ships(side: ("friendly" | "hostile" | "neutral" | "team1" | "team2" | "team3" | "team4" | "team5" | "team6" | "team7" | "team8")?): { string }

-- Says whether the players may land, and on what if not their homes. With players named, it is only said of them.
declare function allow_landing(on: boolean, carrier: string?, who: (string | { string })?): ()

-- How far a ship or a point is above the ground.
declare function altitude(who: string): number

-- The radians that a ship must pitch up, or yaw right, to face a ship or point.
declare function angle_to(who: string, to: string, axis: "pitch" | "yaw"): number

-- Whether two ships are on sides that fight each other.
declare function are_enemies(who: string, other: string): boolean

-- The terms that an arena is played on. A limit of 0 is none, and with 0 teams each pilot is alone.
declare function arena_terms(): { title: string, rule: string, ticks: number, kills: number, bots: number, teams: number, skill: string, ships: { string } }

-- What a ship holds, whether or not it has been scanned. It may be empty.
declare function cargo_of(who: string): string

-- Marks a point from which a player who fails can try again.
declare function checkpoint(): ()

-- The class of a ship's type, such as "fighter" or "capital".
declare function class_of(who: string): string

-- Ends the ships' orders, whatever their priority. A player keeps the controls.
declare function clear_orders(who: string | { string }): ()

-- Shrinks each gate's tunnel away.
declare function close_gate(gates: string | { string }): ()

-- Burns open gates out. Ships can get through until so many ticks have passed.
-- ticks: 100 to 1000000.
declare function collapse_gate(gates: string | { string }, ticks: number?): ()

-- Marks an objective as done, or sets a trigger off.
declare function complete_objective(name: string): ()

-- Each component of a capital ship, with the share of its armour that is left.
declare function components_of(who: string): { { name: string, role: string, health: number, lost: boolean, position: Vec } }

-- How many of the ships are intact.
declare function count(who: string | { string }): number

-- How many countermeasures a ship has left.
declare function countermeasures_of(who: string): number

-- Makes the ships that are in reserve, or have gone.
declare function create(who: string | { string }): ()

-- Blows the ships up.
declare function destroy(who: string | { string }): ()

-- Signals the ships' rounds.
declare function detonate(who: string | { string }): ()

-- How hard the game is: easy, medium or hard.
declare function difficulty(): string

-- How far apart the first of each are, or math.huge if either has gone.
declare function distance(one: string, other: string): number

-- Says whether the pilots turn down the player's orders.
declare function do_not_disturb(who: string | { string }, on: boolean): ()

-- Has the ships dock at one port of another, in turn. Ports are numbered from 0.
-- port: 0 to 1000000.
declare function dock_at(who: string | { string }, with: string, port: number): ()

-- Has ships that are travelling at warp slow down and stop where they are.
declare function drop_out_of_warp(who: string | { string }): ()

-- Ends a cutscene, or the view of a ship, for every player or for those named.
declare function end_cutscene(who: (string | { string })?): ()

-- Ends the mission after this tick.
declare function end_mission(outcome: "success" | "failure"): ()

-- Gives the camera back to every player, or to those named.
declare function end_shot(who: (string | { string })?): ()

-- What is in a ship's capacitor.
declare function energy(who: string): number

-- The heading and pitch, in degrees, of a ship at one place that faces another.
declare function facing(from: string | Vec, to: string | Vec): { heading: number, pitch: number }

-- Marks an objective as failed, or calls a trigger off.
declare function fail_objective(name: string): ()

-- Has each ship fire a munition from its middle, at its own target or another.
declare function fire(who: string | { string }, munition: string, at: string?): ()

-- Says whether the ships have a device.
declare function fit_device(who: string | { string }, device: "ecm" | "cloak" | "spectral", on: boolean): ()

-- Has a lifter fit its pod to one place of a ship. Places are numbered from 0.
-- place: 0 to 1000000.
declare function fit_pod(who: string | { string }, on: string, place: number): ()

-- Has the ships fly to a curve's start, and follow it in so many ticks or at their cruising speed. The curve travels with the ship `on`, in place of its own.
-- ticks: 1 to 1e7.
declare function follow_curve(who: string | { string }, curve: string, ticks: number?, on: string?): ()

-- As follow_curve, from the curve's last point to its first.
-- ticks: 1 to 1e7.
declare function follow_curve_back(who: string | { string }, curve: string, ticks: number?, on: string?): ()

-- The way that a ship's nose points, with a length of 1.
declare function forward_of(who: string): Vec

-- The share of its afterburner fuel that a ship has left.
declare function fuel_of(who: string): number

-- Says whether a gate is closed, opening, open, closing, collapsing or collapsed.
declare function gate_state(gate: string): string

-- Allows or silences the remarks that no script asks for, such as the launch line.
declare function generic_comms(on: boolean): ()

-- A ship's flight group, or nil.
declare function group_of(who: string): string?

-- Whether one of the ships still has a component, such as "engine*".
declare function has_component(who: string | { string }, component: string): boolean

-- Whether a ship has an upgrade, such as "jump_drive".
declare function has_upgrade(who: string, upgrade: string): boolean

-- Has ships that are fighting, or on autopilot, fly through a place, and shoot what crosses their sights. With none, they fight again.
declare function head_for(who: string | { string }, at: (string | Vec)?): ()

-- The share of its armour that the worst hurt of the ships has left.
declare function health(who: string | { string }): number

-- Takes an open objective off the list, until it is opened again.
declare function hide_objective(name: string): ()

-- Says whether the ships keep their weapons safe.
declare function hold_fire(who: string | { string }, on: boolean): ()

-- Says whether the ships keep their guns and turrets safe.
declare function hold_guns(who: string | { string }, on: boolean): ()

-- Says whether the ships' siege cannon keep a lock, once they have it, whatever their targets do.
declare function hold_lock(who: string | { string }, on: boolean): ()

-- Says whether the ships keep their missiles on their racks.
declare function hold_missiles(who: string | { string }, on: boolean): ()

-- Says whether the ships stay where they are and hold their fire. They keep their speed for later.
declare function hold_still(who: string | { string }, on: boolean): ()

-- The name of the lifter or the ship that has a pod. It is empty if the pod floats free, or is gone.
declare function holder_of(pod: string): string

-- Has ships that are fighting, or on autopilot, go for one ship, even a cloaked one. With none, they choose.
declare function hunt(who: string | { string }, target: string?): ()

-- Strikes the ships from ahead, or the component with this name, as a torpedo would.
-- amount: 0 or more.
declare function hurt(who: string | { string }, amount: number, component: string?): ()

-- Whether something is within so many degrees of a ship's nose, or else 90.
-- degrees: 0 to 180.
declare function is_ahead(who: string, what: string | Vec, degrees: number?): boolean

-- Whether a player who flies one of the ships is holding the key of an action in declarations/.
declare function is_held(action: string, who: string | { string }): boolean

-- Whether a ship that the campaign carries was destroyed in an earlier mission.
declare function is_lost(name: string): boolean

-- Whether a player flies a ship, or flew it. An empty name gives false.
declare function is_player(who: string): boolean

-- Whether all of the ships have been scanned.
declare function is_scanned(who: string | { string }): boolean

-- Keeps the ships' guns from firing for some ticks from now, or with 0 clears a jam. Missiles and turrets still fire.
-- ticks: 0 or more.
declare function jam_guns(who: string | { string }, ticks: number): ()

-- How many more ticks a ship's guns are jammed for. It is 0 if they can fire.
declare function jam_of(who: string): number

-- Says how the mission ends for one seat, counted from 0. Call it for each seat just before end_mission.
-- seat: 0 to 7.
declare function judge_seat(seat: number, outcome: "success" | "failure"): ()

-- How many enemies the ships have destroyed.
declare function kills(who: string | { string }): number

-- Has the display lead every player, or those named, to a ship or point. With none, the objectives lead again.
declare function lead_to(to: string?, who: (string | { string })?): ()

-- Says whether the players' wingmen leave the ships alone.
declare function leave_to_players(who: string | { string }, on: boolean): ()

-- Says where gates lead, so that ships can fly into them. A gate's own name leads out of the mission. With no name, they lead nowhere.
declare function link_gate(gates: string | { string }, to: string?): ()

-- Writes a line in the trace and the log.
declare function log(text: string): ()

-- Says whether the players' throttles follow their targets' speeds: every player's, unless some are named.
declare function match_speed(on: boolean, who: (string | { string })?): ()

-- The name of each of the ships that is intact. members("players") lists the players.
declare function members(who: string | { string }): { string }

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

-- Where something is by a pilot's clock: 12 is ahead, 3 to the right, and 6 behind.
declare function oclock(who: string, what: string | Vec): number

-- Says whether the player's next call for backup raises the event backup.
declare function offer_backup(on: boolean): ()

-- Lets each player jump to a ship or point with their wingmen, or only the players who are named. With nowhere to go, it takes the offer back.
declare function offer_jump(to: string?, who: (string | { string })?): ()

-- Grows a tunnel at each ship or point.
declare function open_gate(gates: string | { string }): ()

-- Tells the player of a hidden objective.
declare function open_objective(name: string): ()

-- Gives the ships an order, on top of those that they have. A speed holds back one that flies a route.
-- speed: 0 or more.
declare function order(who: string | { string }, order: string, target: string?, speed: number?): ()

-- The order that a ship is carrying out, or nil.
declare function order_of(who: string): string?

-- For a gauge in a networked game, each player's round trip to the host, in milliseconds.
declare function pings(): { { seat: number, ping: number } }

-- Puts a ship or point somewhere at once, facing something if that is given. A group keeps its shape.
declare function place_at(who: string | { string }, at: string | Vec, facing: (string | Vec)?): ()

-- Starts one of the mission's cutscenes for every player, or for those named. The script goes on.
declare function play_cutscene(name: string, who: (string | { string })?): ()

-- Shows movies/NAME, with sounds/SOUND in place of its own sound if that is given.
declare function play_movie(name: string, sound: string?): ()

-- Plays music/NAME over and over, in place of the mission's own.
declare function play_music(name: string): ()

-- Plays sounds/NAME in the cockpit, or on a ship or point. Every player hears it, or those named.
declare function play_sound(name: string, on: string?, who: (string | { string })?): ()

-- Plays a track on each part that has it: from its start, or at a speed of 0 or less from where it is.
-- speed: -1000000 to 1000000.
declare function play_track(who: string | { string }, track: string, speed: number): ()

-- How many seats the game has. `players` names their ships.
declare function player_count(): number

-- The place that lies so far ahead of a ship, to its right, and above it.
declare function point_from(who: string, ahead: number, right: number?, above: number?): Vec

-- Where a ship or point is. For a ship that has gone, where it last was.
declare function position_of(who: string): Vec

-- The share of a ship's power that each of its systems has.
declare function power_of(who: string): { engines: number, guns: number, shields: number }

-- How an objective or trigger stands: hidden, open, done or failed.
declare function progress(name: string): string

-- Keeps blows from taking the ships' hulls, or a component such as "engine*", below a share of their armour, which is all of it unless given. Protection from nobody ends it.
-- least: 0 to 1.
declare function protect(who: string | { string }, from: "all" | "all_but_players" | "nobody", least: number?, component: string?): ()

-- Keeps a value under a name, for other scripts and the display to read with `published`. Nil takes it away.
-- With `who`, each of those ships has the value as its own, for as long as the ship is in the world.
declare function publish(name: string, value: any?, who: (string | { string })?): ()

-- The value that a script has published under a name, for one ship or for none. It is nil if there is none.
declare function published(name: string, ship: string?): any

-- The share of its shield and armour that a ship has left on each side.
declare function quadrants_of(who: string): { ["fore" | "right" | "aft" | "left"]: { shield: number, armour: number } }

-- How far it is from a ship's middle to its farthest point.
declare function radius_of(who: string): number

-- Says whether each player's jump key raises the event jump_requested, once. With players named, it is only said of them.
declare function ready_jump(on: boolean, who: (string | { string })?): ()

-- What was remembered under a name, or an empty text.
declare function recall(name: string): string

-- Keeps a text for later missions, if this flight counts.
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

-- Whether a seat, counted from 0, has a player: "here", "empty" if it has never had one, or "away" if they have dropped out.
declare function seat_attendance(seat: number): string

-- The name of a seat's player, which may be empty.
declare function seat_name(seat: number): string

-- The seat that a ship belongs to, if it belongs to one.
declare function seat_of(who: string): number?

-- Puts a seat's player in another ship at once. The ship that they leave is left with no order.
declare function seat_player(seat: number, ship: string): ()

-- The name of a seat's ship, if it has one.
declare function seat_ship(seat: number): string?

-- The team that a seat's player has asked for, or 0.
declare function seat_team(seat: number): number

-- The type of ship that a seat's player has asked for, which may be empty.
declare function seat_type(seat: number): string

-- How far something is ahead of a ship, to its right, above it, and in all.
declare function seen_from(who: string, what: string | Vec): { ahead: number, right: number, above: number, distance: number }

-- Says whether the ships are left out for now: unseen, untouched and without power.
declare function set_absent(who: string | { string }, on: boolean): ()

-- Keeps fights within a radius of a ship or point.
-- radius: 0 or more.
declare function set_action_centre(centre: string, radius: number): ()

-- Says what a scan finds in the ships. With none, they cannot be scanned.
declare function set_cargo(who: string | { string }, cargo: string?): ()

-- Says whether pilots can eject, whether a player who destroys a friend is recalled, or whether the difficulty scales blows. Each is on until this says otherwise.
declare function set_combat_rule(rule: "ejection" | "recall" | "difficulty", on: boolean): ()

-- Says how many countermeasures the ships have.
-- count: 0 to 10000.
declare function set_countermeasures(who: string | { string }, count: number): ()

-- Says whether one of a ship's crew is down.
declare function set_crew_down(who: string, name: string, on: boolean): ()

-- Switches a device on or off, in the ships that have it.
declare function set_device(who: string | { string }, device: "ecm" | "cloak" | "spectral", on: boolean): ()

-- Says whether the ships are out of action: not firing, and not aimed at.
declare function set_disabled(who: string | { string }, on: boolean): ()

-- Multiplies the ships' speed, the recharging of their guns or shields, their turning, or what their shots deal. A factor of 1 ends that, and one below 0 reverses the steering.
-- factor: -10 to 10.
declare function set_fitness(who: string | { string }, faculty: "engines" | "guns" | "shields" | "steering" | "shots", factor: number): ()

-- Sets the ships' afterburner fuel to a share of full.
-- share: 0 to 1.
declare function set_fuel(who: string | { string }, share: number): ()

-- Puts a light and turning rings round the ships. The colour is vec(red, green, blue), each from 0 to 1. With none, the glow ends.
-- radius: 0 to 1000000.
declare function set_glow(who: string | { string }, colour: Vec?, radius: number?): ()

-- Sets the ships' hulls, or a component that they still have, to a share of full armour. Even 0 destroys nothing.
-- share: 0 to 1.
declare function set_health(who: string | { string }, share: number, component: string?): ()

-- Says whether the pilots give up steering round what is in their way.
declare function set_heedless(who: string | { string }, on: boolean): ()

-- Says whether ships and shots pass through the ships, which then cannot fire.
declare function set_intangible(who: string | { string }, on: boolean): ()

-- Says whether nothing can hurt the ships.
declare function set_invulnerable(who: string | { string }, on: boolean): ()

-- Says whether the pilots are kept from ejecting.
declare function set_locked_in(who: string | { string }, on: boolean): ()

-- Has the ships fly by another motion, such as "newtonian".
declare function set_motion(who: string | { string }, motion: string): ()

-- Changes what an objective says, as to keep a count in it.
declare function set_objective_text(name: string, text: string): ()

-- Says who flies the ships in a fight, and with what skill from 0 to 2.
-- skill: 0 to 2.
declare function set_pilot(who: string | { string }, pilot: string, skill: number?): ()

-- Shares out the ships' power, in these proportions.
-- engines: 0 to 100.
-- guns: 0 to 100.
-- shields: 0 to 100.
declare function set_power(who: string | { string }, engines: number, guns: number, shields: number): ()

-- Gives the ships one rack of a munition in place of all of theirs, or none.
-- count: 1 to 10000.
declare function set_rack(who: string | { string }, munition: string?, count: number?): ()

-- Sets the odds of what becomes of a player who ejects.
-- rescued: 0 to 1000000.
-- captured: 0 to 1000000.
-- killed: 0 to 1000000.
declare function set_rescue_odds(rescued: number, captured: number, killed: number): ()

-- Saves a new value for such a setting, or with nil its default. Only a page in pages/ can call it.
declare function set_setting(path: string, value: any?): ()

-- Sets the ships' shields to a share of full. They fill up again as usual.
-- share: 0 to 1.
declare function set_shields(who: string | { string }, share: number): ()

-- Puts the ships on a side.
declare function set_side(who: string | { string }, side: "friendly" | "hostile" | "neutral" | "team1" | "team2" | "team3" | "team4" | "team5" | "team6" | "team7" | "team8"): ()

-- Puts skies/NAME round the mission.
declare function set_sky(name: string): ()

-- Has the ships speak from a file in radio/. With "" they say nothing.
declare function set_speaker(who: string | { string }, file: string): ()

-- Sets the health of a system, from 0 to 1, in the ships that have it.
-- health: 0 to 1.
declare function set_system(who: string | { string }, system: string, health: number): ()

-- Has the ships aim at something, or at nothing.
declare function set_target(who: string | { string }, target: string?): ()

-- Says whether the ships can be targeted, if their type ever can.
declare function set_targetable(who: string | { string }, on: boolean): ()

-- Says what players call the ships or points, made or not. {number} counts them from 1. With no title, they go by their names.
declare function set_title(who: string | { string }, title: string?): ()

-- Hides a share of each ship as a cloak does, at once or over some ticks. With any share but 0 it cannot be targeted, and can still fire.
-- share: 0 to 1.
-- ticks: 0 to 60000.
declare function set_veil(who: string | { string }, share: number, ticks: number?): ()

-- Sets how far the ships move in a step. Their engines then act as usual.
declare function set_velocity(who: string | { string }, velocity: Vec): ()

-- The value of a setting that a file in declarations/ declares, such as "gun_heat.scale".
-- For a personal one, name a player's ship.
declare function setting(path: string, player: string?): any

-- Gives the ships a launch. From a ship with a gate they take that gate and the ones after it. Otherwise each searches for a launch point. `by` is as in a ship's `launch` table.
declare function setup_launch(who: string | { string }, from: string?, gate: number?, by: ("script" | "ready" | "player")?): ()

-- The share of its shields that a ship has left. It is 0 if it has none.
declare function shields_of(who: string): number

-- The other ships within a distance of a ship or place, the nearest first.
declare function ships_near(what: string | Vec, within: number, side: ("friendly" | "hostile" | "neutral" | "team1" | "team2" | "team3" | "team4" | "team5" | "team6" | "team7" | "team8")?): { string }

-- Writes a line on every player's display, or on those of the ships named. An action's name in square brackets becomes its key.
-- ticks: 0 or more.
declare function show_message(text: string, ticks: number?, who: (string | { string })?): ()

-- Cuts to a view of some ships or a point for 400 ticks, or so many. Every player sees it, or those named, and their ships wait unhurt. The script goes on.
-- ticks: 1 to 1000000.
declare function show_ship(what: string | { string }, ticks: number?, who: (string | { string })?): ()

-- Cuts to a camera that passes through some points in so many ticks, and looks at a ship or as they face. Every player sees it, or those whose ships are named.
-- ticks: 0 or more.
declare function show_shot(path: string | { string }, ticks: number, watch: string?, who: (string | { string })?): ()

-- A ship's side: friendly, hostile, neutral, or team1 to team8.
declare function side_of(who: string): string

-- Raises the event signal, which every script and trigger can hear.
declare function signal(name: string, data: any?, ship: string?): ()

-- Makes a ship, or with `count` a flight group, from a table with the keys of a mission's [[ship]]. It gives their names.
declare function spawn_ship(ship: { name: string, type: string, [string]: any }): { string }

-- How far a ship moves in a step. There are 25 steps in a second.
declare function speed_of(who: string): number

-- Starts the launch that each of the ships is waiting for.
declare function start_launch(who: string | { string }): ()

-- Sets the controls of ships that have no order. Steering runs from -1 to 1, and the throttle from 0. A number past either end counts as that end.
declare function steer(who: string | { string }, pitch: number, yaw: number, roll: number, throttle: number): ()

-- Calls off the waves of a group that are still to come. Conditions no longer wait for their ships.
declare function stop_waves(who: string | { string }): ()

-- Swings each of the players' cameras round their ship in so many ticks, and then gives it back.
-- ticks: 1 to 6000.
declare function swing_camera(who: string | { string }, ticks: number): ()

-- The health of a ship's system, from 0 to 1.
declare function system_health(who: string, system: string): number

-- The ship that a ship has as its target, or nil.
declare function target_of(who: string): string?

-- Allows or silences the enemy's taunts.
declare function taunts(on: boolean): ()

-- A ship's throttle from 0 to 1. It is 2 on afterburner, and -1 in reverse.
declare function throttle_of(who: string): number

-- What players call a ship or point.
declare function title_of(who: string): string

-- As say_now, with a choice of who says the line and with what face.
declare function transmit(lines: string, how: { from: string?, speaker: string?, face: string?, portrait: string?, title: string?, once: boolean?, window: boolean? }?): boolean

-- The name of a ship's type, such as "petrel".
declare function type_of(who: string): string

-- Has the ships back out of their ports, or give up docking. The event undocked says when they are out.
declare function undock(who: string | { string }): ()

-- Takes a seat's player out of the mission. Their ship stays, and takes orders like any other.
declare function unseat(seat: number): ()

-- How far a ship moves in a step, along the world's axes.
declare function velocity_of(who: string): Vec

-- Keeps a text from being translated, such as a name that a player typed.
declare function verbatim(text: string): string

-- Holds this thread for some ticks. There are 100 in a second.
-- ticks: 0 or more.
declare function wait(ticks: number): ()

-- Holds this thread until an objective or trigger is done or failed.
declare function wait_for(name: string): ()

-- Holds this thread while any player, or any of those named, watches a cutscene or is shown a ship, but for no more than so many ticks.
-- ticks: 0 or more.
declare function wait_for_cutscene(ticks: number?, who: (string | { string })?): ()

-- Waits for an event of the simulation, such as "backup". It gives false if so many ticks pass first.
declare function wait_for_event(name: EventName, ticks: number?): boolean

-- Waits while a speaker's window is open.
declare function wait_for_face(): ()

-- Holds this thread while any of the ships is launching or jumping.
declare function wait_for_jump_or_launch(who: string | { string }): ()

-- Waits until no line plays or waits.
declare function wait_for_radio(): ()

-- Holds this thread while any player, or any of those named, is shown such a shot.
declare function wait_for_shot(who: (string | { string })?): ()

-- Waits while a voice is heard on the radio.
declare function wait_for_speech(): ()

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

-- Lets players scan the ships, and holds this thread until all have been.
declare function wait_until_scanned(who: string | { string }): ()

-- The mission's wall, or nil if it has none.
declare function wall(): { centre: Vec, radius: number }?
