//! Holds a launch that has been signalled until its player, or every player, says that they are ready.

use crate::{WAITING, keys::StartedBy};
use sortie_sdk::{
    abi::{game::launch::LAUNCH, host::registry::Binding, host::world::ActionState, space::TICKS_PER_SECOND},
    options,
    paint::{Align, Frame, HudElement, Pen, Theme, WHITE},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The action by which a player says so.
const KEY: &str = "launch_missile";
/// A player who has not is taken to be ready this long after the first who has.
const PATIENCE: Ticks = Ticks(2000);
const PROMPT_SIZE: f32 = 14.0;

sortie_sdk::codes! {
    /// What a signalled launch is held for.
    HeldFor {
        NOTHING = 0,
        /// Its own pilot.
        PILOT = 1,
        /// The pilots of all the ships that are held so.
        ALL = 2,
    }
}

sortie_sdk::plain! {
    /// A row of the column `sortie.launch_hold`.
    struct Hold {
        held_for: HeldFor,
        /// One more than the tick from which its pilot is ready. It is zero until some player is.
        ready_by: u32,
    }
}

impl Hold {
    fn is_ready(self, now: u32) -> bool {
        self.ready_by != 0 && now + 1 >= self.ready_by
    }
}

pub struct Readiness {
    game: Game,
    key: Option<ActionId>,
    /// What the flight carries in as `launch_by`, for the players' launches that do not say.
    for_players: StartedBy,
    holds: Column<Hold>,
    /// Whether any ship has had a hold. It only saves looking for them.
    is_in_use: Cell<bool>,
}

impl Readiness {
    pub fn new(host: &Host) -> Result<Self> {
        let carried = Node::from_value("", &host.get(options::CARRIED));
        Ok(Self {
            game: Game::new(host)?,
            key: host.action(KEY).ok(),
            for_players: carried.get("launch_by").map_or(Ok(StartedBy::Script), StartedBy::read)?,
            holds: host.column("sortie.launch_hold")?,
            is_in_use: Cell::new(false),
        })
    }

    /// Says what starts a ship's launch. With nothing said, that is the flight's choice for a player's ship.
    pub fn set(&self, world: &mut World, ship: Object, by: Option<StartedBy>) {
        let usual = if self.game.seat_of(world, ship).is_some() { self.for_players } else { StartedBy::Script };
        let held_for = match by.unwrap_or(usual) {
            StartedBy::Script => HeldFor::NOTHING,
            StartedBy::Player => HeldFor::PILOT,
            StartedBy::Ready => HeldFor::ALL,
        };
        self.is_in_use.set(self.is_in_use.get() || held_for != HeldFor::NOTHING);
        self.holds.change(world, ship, |hold| *hold = Hold { held_for, ready_by: 0 });
    }

    pub fn is_held(&self, view: &View, ship: Object) -> bool {
        self.holds.read(view, ship).held_for != HeldFor::NOTHING
    }

    /// Whether only its hold keeps a ship from starting.
    fn is_waiting(&self, view: &View, ship: Object) -> bool {
        let task = self.game.tasks.read(view, ship);
        let is_signalled = task.order == LAUNCH && task.signalled != 0;
        self.is_held(view, ship) && is_signalled && self.game.launches.read(view, ship).step == WAITING
    }

    /// The seat of the player who can say that a ship is ready. A computer pilot's has none.
    fn player_of(&self, view: &View, ship: Object) -> Option<usize> {
        self.game.seat_of(view, ship).filter(|&seat| !self.game.is_on_autopilot(view, seat))
    }

    /// Takes the key of a ship's player, if they have pressed it.
    fn take_press(&self, world: &mut World, ship: Object) -> bool {
        let (Some(seat), Some(key)) = (self.player_of(world, ship), self.key) else { return false };
        let is_pressed = world.is_pressed(seat, key);
        world.set_action(seat, key, ActionState::default());
        is_pressed
    }

    /// A computer pilot is ready as soon as any player is, or at once if no player is waiting.
    fn note_who_is_ready(&self, world: &mut World, waiting: &[Object]) {
        let now = world.tick();
        let mut has_begun = self.key.is_none() || waiting.iter().all(|&ship| self.player_of(world, ship).is_none());
        for &ship in waiting {
            if self.take_press(world, ship) {
                self.holds.change(world, ship, |hold| hold.ready_by = now + 1);
            }
            has_begun |= self.holds.read(world, ship).ready_by != 0;
        }
        if !has_begun {
            return;
        }
        for &ship in waiting {
            let wait = if self.key.is_some() && self.player_of(world, ship).is_some() { PATIENCE.0 } else { 0 };
            let latest = now + 1 + wait;
            self.holds.change(world, ship, |hold| {
                hold.ready_by = if hold.ready_by == 0 { latest } else { hold.ready_by.min(latest) };
            });
        }
    }

    fn prompt(&self, view: &View, ship: Object) -> String {
        let now = view.tick();
        let hold = self.holds.read(view, ship);
        let seconds_until = |ready_by: u32| ready_by.saturating_sub(now).div_ceil(TICKS_PER_SECOND);
        if hold.is_ready(now) {
            let last = self.game.players(view).map(|(_, other)| self.holds.read(view, other).ready_by).max();
            let seconds = seconds_until(last.unwrap_or_default());
            tr!("Ready. The wing launches within {seconds} s.", seconds = seconds)
        } else if hold.ready_by != 0 {
            tr!("[launch_missile]: launch. You are sent in {seconds} s.", seconds = seconds_until(hold.ready_by))
        } else if hold.held_for == HeldFor::ALL {
            tr!("[launch_missile]: ready to launch").into()
        } else {
            tr!("[launch_missile]: launch").into()
        }
    }
}

impl System for Readiness {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        if !self.is_in_use.get() {
            return Ok(());
        }
        let waiting: Vec<Object> = world.objects().filter(|&ship| self.is_waiting(world, ship)).collect();
        self.note_who_is_ready(world, &waiting);

        let now = world.tick();
        let mut holds = waiting.iter().map(|&ship| self.holds.read(world, ship));
        let are_all_ready = holds.all(|hold| hold.held_for != HeldFor::ALL || hold.is_ready(now));
        for ship in waiting {
            let hold = self.holds.read(world, ship);
            if hold.is_ready(now) && (hold.held_for == HeldFor::PILOT || are_all_ready) {
                self.holds.change(world, ship, |hold| *hold = Hold::default());
            }
        }
        Ok(())
    }
}

/// Tells a player that their launch is waiting for them, or for the others.
pub struct Prompt {
    readiness: Rc<Readiness>,
    pen: Pen,
    bindings: Vec<Binding>,
}

impl Prompt {
    pub fn new(host: &Host, readiness: Rc<Readiness>) -> Result<Self> {
        Ok(Self { readiness, pen: Pen::new(host)?, bindings: host.bindings()? })
    }
}

impl HudElement for Prompt {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if !self.readiness.is_waiting(view, seat.ship) {
            return Ok(());
        }
        let text = self.pen.with_keys(&self.readiness.prompt(view, seat.ship), &self.bindings)?;
        let sheet = self.pen.sheet(theme);
        let half_width = sheet.measure(&text, PROMPT_SIZE)? / 2.0 + 14.0;
        sheet.panel([-half_width, -19.0, half_width, 9.0], theme.colour)?;
        sheet.text(&text, [0.0, 0.0], Align::Centre, PROMPT_SIZE, WHITE)
    }
}
