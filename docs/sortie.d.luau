-- Sortie's script commands, as `sortie luau-types` prints them.

-- Starts another thread, which runs later in this tick.
declare function spawn(body: () -> ()): ()

-- Says whether the player may land, and on what if not their home.
declare function allow_landing(on: boolean, carrier: string?): ()

-- How far a ship or a point is above the ground.
declare function altitude(who: string): number

-- The radians that a ship must pitch up, or yaw right, to face a ship or point.
declare function angle_to(who: string, to: string, axis: "pitch" | "yaw"): number

-- Marks the mission's turn, from which a player who fails can try again.
declare function checkpoint(): ()

-- Ends the ships' orders, whatever their priority. The player keeps the controls.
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

-- Gives the camera back to the player.
declare function end_shot(): ()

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
declare function hurt(who: string | { string }, amount: number, component: string?): ()

-- Whether a ship that the campaign carries was destroyed in an earlier mission.
declare function is_lost(name: string): boolean

-- How many enemies the ships have destroyed.
declare function kills(who: string | { string }): number

-- Has the display lead the player to a ship or point. With none, the objectives lead again.
declare function lead_to(to: string?): ()

-- Writes a line in the trace and the log.
declare function log(text: string): ()

-- Says whether the player's throttle follows their target's speed.
declare function match_speed(on: boolean): ()

-- Moves the ships at once, along the world's axes.
declare function move_by(who: string | { string }, x: number, y: number, z: number): ()

-- Puts the ships where a ship or point is, turned as it is, and at rest.
declare function move_to(who: string | { string }, to: string): ()

-- The tick that is being run.
declare function now(): number

-- Says whether the player's next call for backup raises the event backup.
declare function offer_backup(on: boolean): ()

-- Lets the player's wing jump to a ship or point. With none, it takes the offer back.
declare function offer_jump(to: string?): ()

-- Tells the player of a hidden objective.
declare function open_objective(name: string): ()

-- Gives the ships an order, on top of those that they have. A speed holds back one that flies a route.
declare function order(who: string | { string }, order: string, target: string?, speed: number?): ()

-- Plays music/NAME over and over, in place of the mission's own.
declare function play_music(name: string): ()

-- Plays sounds/NAME in the cockpit, or on a ship or point.
declare function play_sound(name: string, on: string?): ()

-- Plays a track on each part that has it: from its start, or at a speed of 0 or less from where it is.
declare function play_track(who: string | { string }, track: string, speed: number): ()

-- How an objective or trigger stands: hidden, open, done or failed.
declare function progress(name: string): string

-- Says whether the player's jump key raises the event jump_requested, once.
declare function ready_jump(on: boolean): ()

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
declare function set_pilot(who: string | { string }, pilot: string, skill: number?): ()

-- Sets the odds of what becomes of a player who ejects.
declare function set_rescue_odds(rescued: number, captured: number, killed: number): ()

-- Puts the ships on a side.
declare function set_side(who: string | { string }, side: "friendly" | "hostile" | "neutral"): ()

-- Puts skies/NAME round the mission.
declare function set_sky(name: string): ()

-- Sets the health of a system, from 0 to 1, in the ships that have it.
declare function set_system(who: string | { string }, system: string, health: number): ()

-- Has the ships aim at something, or at nothing.
declare function set_target(who: string | { string }, target: string?): ()

-- Says whether the ships can be targeted, if their type ever can.
declare function set_targetable(who: string | { string }, on: boolean): ()

-- Gives the ships a launch. From a ship with a gate they take that gate and the ones after it. Otherwise each searches for a launch point.
declare function setup_launch(who: string | { string }, from: string?, gate: number?): ()

-- Writes a line on the display. An action's name in square brackets becomes its key.
declare function show_message(text: string, ticks: number?): ()

-- Cuts to a camera that passes through some points in so many ticks, and looks at a ship or as they face.
declare function show_shot(path: string | { string }, ticks: number, watch: string?): ()

-- Starts the launch that each of the ships is waiting for.
declare function start_launch(who: string | { string }): ()

-- Sets the controls of ships that have no order. Steering runs from -1 to 1, and the throttle from 0.
declare function steer(who: string | { string }, pitch: number, yaw: number, roll: number, throttle: number): ()

-- The health of a ship's system, from 0 to 1.
declare function system_health(who: string, system: string): number

-- Allows or silences the enemy's taunts.
declare function taunts(on: boolean): ()

-- Holds this thread for some ticks. There are 100 in a second.
declare function wait(ticks: number): ()

-- Holds this thread until an objective or trigger is done or failed.
declare function wait_for(name: string): ()

-- Waits for an event of the simulation, such as "backup". It gives false if so many ticks pass first.
declare function wait_for_event(name: string, ticks: number?): boolean

-- Holds this thread while any of the ships is launching or jumping.
declare function wait_for_jump_or_launch(who: string | { string }): ()

-- Waits until no line plays or waits.
declare function wait_for_radio(): ()

-- Holds this thread while such a shot is on.
declare function wait_for_shot(): ()

-- Holds this thread until one ends a jump, a flight or a landing.
declare function wait_until_arrived(who: string | { string }): ()

-- Holds this thread until one of the ships is hurt.
declare function wait_until_attacked(who: string | { string }): ()

-- Holds this thread until all of the ships have been destroyed.
declare function wait_until_destroyed(who: string | { string }): ()

-- Holds this thread until all have been destroyed or have left.
declare function wait_until_gone(who: string | { string }): ()

-- Holds this thread until one of the ships is within a distance of something.
declare function wait_until_near(who: string | { string }, to: string | { string }, within: number): ()
