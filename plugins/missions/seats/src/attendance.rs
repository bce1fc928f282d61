//! Keeps the column `sortie.occupant`: who has come, who has gone, and who has left the controls.

use crate::{
    is_respawning,
    line::{self, Joining, Line},
};
use sortie_sdk::{
    abi::{
        game::seat::{Attendance, Occupant, Piloting, Presence},
        host::world::ActionState,
    },
    column::SeatColumn,
    events::{PlayerJoined, PlayerLeft, SeatLost, Typed},
    options,
    prelude::*,
};

pub const ACTION: &str = "seat";

/// The actions that show that a player is at the controls. Each belongs to the simulation: one that only changes the
/// picture is known to its own machine alone, so it must never be read here.
const CONTROLS: [&str; 25] = [
    "yaw",
    "pitch",
    "roll",
    "yaw_left",
    "yaw_right",
    "pitch_up",
    "pitch_down",
    "roll_left",
    "roll_right",
    "throttle",
    "throttle_up",
    "throttle_down",
    "throttle_full",
    "throttle_zero",
    "afterburner",
    "reverse",
    "strafe_left",
    "strafe_right",
    "fire_guns",
    "launch_missile",
    "countermeasure",
    "target_next",
    "target_nearest",
    "comms",
    "console",
];

/// The autopilot stands in for a player who has touched nothing for this long, while another is playing.
const IDLE_AFTER: Ticks = Ticks(6000);
/// A mission in which every player is lost goes on for this long after one has dropped out, in case they return.
const WAIT_FOR_RETURN: Ticks = Ticks(3000);

sortie_sdk::plain! {
    /// The seat column `sortie.activity`.
    struct Activity {
        /// A sum of the values of the player's actions, which changes when they do.
        checksum: u32,
        /// The last tick on which they did something, or had nothing to do.
        tick: u32,
        /// One more than the last tick on which they did something. It is zero until they have.
        acted_by: u32,
    }
}

pub struct Register {
    game: Game,
    /// What the flight carries in for each seat.
    carried: Vec<Node>,
    controls: Vec<ActionId>,
    activities: SeatColumn<Activity>,
}

impl Register {
    pub fn new(host: &Host) -> Result<Self> {
        let carried = Node::from_value("", &host.get(options::CARRIED));
        Ok(Self {
            game: Game::new(host)?,
            carried: carried.get("players").map(|players| players.children.to_vec()).unwrap_or_default(),
            controls: CONTROLS.iter().filter_map(|name| host.action(name).ok()).collect(),
            activities: host.seat_column("sortie.activity")?,
        })
    }

    /// Seats those whom the flight starts with.
    fn open(&self, world: &mut World) {
        for (seat, keys) in self.carried.iter().enumerate().take(world.seat_count()) {
            let value = |key: &str| keys.get(key).map_or(&Value::None, |node| &node.value);
            let mut occupant = Occupant::default();
            occupant.set_name(&printable(value("pilot_name").text().unwrap_or_default()));
            occupant.kind = value("type").text().map_or(Name::NONE, |kind| world.intern(kind));
            occupant.team = (value("team").number().unwrap_or_default() as u32).min(Side::TEAMS);
            if value("empty").is_true() {
                occupant.attendance = Attendance::EMPTY;
            }
            if value("autopilot").is_true() {
                occupant.piloting = Piloting::AUTOPILOT;
            }
            self.game.occupants.all_mut(world)[seat] = occupant;
        }
    }

    fn join(&self, world: &mut World, seat: usize, joining: &Joining) {
        let before = self.game.occupants.read(world, seat);
        let piloting = if joining.wants_autopilot { Piloting::AUTOPILOT } else { Piloting::BY_HAND };
        let mut occupant = Occupant { attendance: Attendance::HERE, piloting, ..before };
        occupant.team = joining.team.unwrap_or(before.team);
        if let Some(name) = joining.name {
            occupant.set_name(&printable(name));
        }
        if let Some(kind) = joining.kind {
            match self.game.shipyard(world).and_then(|shipyard| shipyard.ship_type(kind.into())) {
                Ok(_) => occupant.kind = world.intern(kind),
                Err(problem) => self.game.host.warn(problem),
            }
        }
        if !before.is_here() {
            occupant.since = world.tick();
            let is_back = before.attendance == Attendance::AWAY;
            world.emit(PlayerJoined { player: seat, name: occupant.name().to_owned().into(), is_back });
        }
        self.game.occupants.all_mut(world)[seat] = occupant;
        let now = world.tick();
        self.activities.all_mut(world)[seat].tick = now;
    }

    fn leave(&self, world: &mut World, seat: usize) {
        let occupant = self.game.occupants.read(world, seat);
        if !occupant.is_here() {
            return;
        }
        let since = world.tick();
        self.game.occupants.all_mut(world)[seat] = Occupant { attendance: Attendance::AWAY, since, ..occupant };
        world.emit(PlayerLeft { player: seat, name: occupant.name().to_owned().into() });
    }

    /// Notes whether a player has touched the controls.
    fn note_activity(&self, world: &mut World, seat: usize) {
        let values = self.controls.iter().map(|&action| world.action(seat, action).value.to_bits());
        let checksum = values.fold(0, u32::wrapping_add);
        let before = std::mem::replace(&mut self.activities.all_mut(world)[seat].checksum, checksum);
        if checksum != before || self.controls.iter().any(|&action| world.is_pressed(seat, action)) {
            self.wake(world, seat);
        } else if !self.game.order_has(world, self.game.seats.read(world, seat).ship, OrderProperties::PILOTED) {
            let now = world.tick();
            self.activities.all_mut(world)[seat].tick = now;
        }
    }

    /// A player has done something, which takes the controls back from a stand-in.
    fn wake(&self, world: &mut World, seat: usize) {
        let now = world.tick();
        self.activities
            .change(world, seat, |activity| *activity = Activity { tick: now, acted_by: now + 1, ..*activity });
        let occupant = &mut self.game.occupants.all_mut(world)[seat];
        if occupant.piloting == Piloting::IDLE {
            occupant.piloting = Piloting::BY_HAND;
        }
    }

    /// Whether a player has left the controls alone for a long time, in which another player has not.
    fn is_idle(&self, view: &View, seat: usize) -> bool {
        let due = self.activities.read(view, seat).tick + IDLE_AFTER.0;
        let is_playing = |other: usize| {
            let occupant = self.game.occupants.read(view, other);
            let acted_by = self.activities.read(view, other).acted_by;
            let has_acted = acted_by != 0 && view.tick() < acted_by + IDLE_AFTER.0;
            occupant.is_here() && (has_acted || occupant.piloting == Piloting::AUTOPILOT)
        };
        view.tick() > due && !self.game.is_on_autopilot(view, seat) && (0..view.seat_count()).any(is_playing)
    }

    /// Whether only stand-ins are left in the mission, with nobody to wait for.
    fn is_abandoned(&self, view: &View) -> bool {
        let mut is_anybody_here = false;
        for seat in 0..view.seat_count() {
            let occupant = self.game.occupants.read(view, seat);
            let is_awaited =
                occupant.attendance == Attendance::AWAY && view.tick() < occupant.since + WAIT_FOR_RETURN.0;
            let is_lost = self.game.standings.read(view, seat).presence == Presence::LOST;
            if (occupant.is_here() || is_awaited) && !is_lost {
                return false;
            }
            is_anybody_here |= occupant.is_here();
        }
        is_anybody_here
    }

    fn give_up(&self, world: &mut World) {
        for seat in 0..world.seat_count() {
            if self.game.standings.read(world, seat).presence == Presence::FLYING {
                let ship = self.game.seats.read(world, seat).ship;
                world.emit(SeatLost { seat, ship, cause: "abandoned".into() });
            }
        }
    }
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "")
}

impl System for Register {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        if world.tick() == 0 {
            self.open(world);
        }
        for seat in 0..world.seat_count() {
            if world.seat_count() > 1 {
                self.note_activity(world, seat);
            }
            if self.is_idle(world, seat) {
                self.game.occupants.all_mut(world)[seat].piloting = Piloting::IDLE;
            }
            // Whatever they were holding down as they went must not fight the autopilot.
            if self.game.occupants.read(world, seat).has_stand_in() {
                for &action in &self.controls {
                    world.set_action(seat, action, ActionState::default());
                }
            }
        }
        if self.is_abandoned(world) && !is_respawning(&self.game, world)? {
            self.give_up(world);
        }
        Ok(())
    }
}

impl Listener for Register {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for typed in Typed::all(&events) {
            if typed.seat >= world.seat_count() {
                continue;
            }
            if &*typed.action != ACTION {
                // They are giving orders at a console.
                if world.seat_count() > 1 {
                    self.wake(world, typed.seat);
                }
                continue;
            }
            for text in typed.text.lines() {
                match line::read(text) {
                    Ok(Line::Join(joining)) => self.join(world, typed.seat, &joining),
                    Ok(Line::Leave) => self.leave(world, typed.seat),
                    Err(problem) => self.game.host.warn(problem),
                }
            }
        }
        Ok(())
    }
}
