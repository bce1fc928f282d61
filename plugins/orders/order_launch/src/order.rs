//! The order itself: what happens to a launching ship on each tick, and when its launch ends.

use crate::{
    FIRST_STYLE_STEP, START_DELAY, Settings, WAITING, fallback,
    gates::Gates,
    keys::{LaunchTable, MissionKeys},
    readiness::Readiness,
    riding::HANGAR_MOUNTS,
};
use sortie_sdk::{
    abi::{
        game::{
            launch::{LAUNCH, LaunchFlags, LaunchState, StyleRef},
            radio::{RadioRef, Urgency},
        },
        space::Pose,
    },
    events::{LaunchStarted, Launched},
    game::by_name,
    host::call,
    prelude::*,
    radio::say_to,
};
use std::rc::Rc;

/// The start delay is a draw of the ship's own, modulo this.
const START_DELAY_LIMIT: Ticks = Ticks(200);
/// The lines of the instructor, who speaks for any carrier in training.
const TRAINING_LINES: &str = "training_launch";

pub struct LaunchOrder {
    pub game: Combat,
    pub settings: Settings,
    pub styles: Lookup<StyleRef>,
    pub gates: Rc<Gates>,
    readiness: Rc<Readiness>,
    pub hangar_mounts: Column<Pose>,
}

impl LaunchOrder {
    pub fn new(host: &Host, gates: Rc<Gates>, readiness: Rc<Readiness>) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            settings: host.settings()?,
            styles: host.lookup(),
            gates,
            readiness,
            hangar_mounts: host.column(HANGAR_MOUNTS)?,
        })
    }

    fn has_flag(&self, view: &View, ship: Object, flag: LaunchFlags) -> bool {
        self.game.launches.get(view, ship).is_some_and(|state| state.flags.has(flag))
    }

    /// The steps before the style's: waiting for the signal, and then the start delay.
    fn wait(&self, world: &mut World, ship: Object) -> Result {
        let Some(&LaunchState { carrier, step, due, flags, .. }) = self.game.launches.get(world, ship) else {
            return Ok(());
        };
        if step >= FIRST_STYLE_STEP || flags.has(LaunchFlags::FINISHED) {
            return Ok(());
        }
        if !self.game.is_intact(world, carrier) && !flags.has(LaunchFlags::SURVIVES) {
            return self.game.shipyard(world)?.destroy(world, ship, Object::NONE, 0);
        }
        if self.game.has_lost_hangars(world, carrier) && self.game.seat_of(world, ship).is_none() {
            return self.game.shipyard(world)?.destroy(world, ship, Object::NONE, 0);
        }
        if step == WAITING && self.game.tasks.read(world, ship).signalled != 0 && !self.readiness.is_held(world, ship) {
            self.begin_start_delay(world, ship, carrier);
        } else if step == START_DELAY && world.tick() > due {
            self.game.launches.change(world, ship, |state| state.step = FIRST_STYLE_STEP);
        }
        Ok(())
    }

    fn begin_start_delay(&self, world: &mut World, ship: Object, carrier: Object) {
        let delay = self.game.ship(world, ship).draw() % START_DELAY_LIMIT.0;
        let due = world.tick() + delay;
        self.game.launches.change(world, ship, |state| {
            state.step = START_DELAY;
            state.due = due;
        });
        world.emit(LaunchStarted { ship });
        if let Some(seat) = self.game.seat_of(world, ship)
            && let Err(problem) = self.say_clearance(world, seat, carrier)
        {
            self.game.host.warn(problem);
        }
    }

    /// The name of the file of lines that clear a player to leave a carrier, if there is one.
    fn clearance_lines(&self, view: &View, carrier: Object) -> Result<Option<String>> {
        if self.game.mission::<MissionKeys>(view)?.training {
            return Ok(Some(TRAINING_LINES.into()));
        }
        if !view.is_alive(carrier) {
            return Ok(None);
        }
        Ok(LaunchTable::of(&self.game, view, carrier)?.radio)
    }

    /// Has the carrier's bridge speak to one player, if their radio is free.
    fn say_clearance(&self, world: &mut World, seat: usize, carrier: Object) -> Result {
        let Some(lines) = self.clearance_lines(world, carrier)? else { return Ok(()) };
        if let Some(radio) = self.game.host.find::<RadioRef>("radio")? {
            say_to(&radio, world, seat, &lines, carrier, Urgency::IF_FREE)?;
        }
        Ok(())
    }

    /// Hands each style the ships that leave by it.
    fn run_styles(&self, world: &mut World, ships: &[Object]) {
        let with_style = |&ship: &Object| Some((self.game.launches.get(world, ship)?.style, ship));
        for (name, ships) in by_name(ships.iter().filter_map(with_style)) {
            if let Some(style) = self.styles.get(world, name) {
                call(&style, |style| style.update(world, ships.as_slice().into()));
            } else {
                for ship in ships {
                    fallback::stand_clear(&self.game, world, ship);
                }
            }
        }
    }

    /// Starts the engine of each player who has been let go, unless a hangar's own steps see to it.
    fn start_engines(&self, world: &mut World) {
        for (seat, ship) in self.game.players(world) {
            let has_hangar = self.game.seats.read(world, seat).hangar != Object::NONE;
            if !has_hangar && self.has_flag(world, ship, LaunchFlags::RELEASED) {
                self.game.seat(world, seat).set_flag(SeatFlags::ENGINE, true);
            }
        }
    }
}

impl Order for LaunchOrder {
    fn traits(&self) -> Result<Traits> {
        let traits = Traits { priority: 1, for_players: 1, ..Traits::default() };
        Ok(traits.with_properties(OrderProperties::SKIPPABLE | OrderProperties::IN_TRANSIT))
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        if let Err(problem) = self.set_up(world, ship) {
            self.game.host.warn(problem);
            self.game.launches.change(world, ship, |state| state.flags = LaunchFlags::FINISHED);
        }
        Ok(())
    }

    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        for &ship in ships {
            self.wait(world, ship)?;
        }
        self.run_styles(world, &ships);
        if self.settings.engine_sound_always {
            self.start_engines(world);
        }
        for &ship in ships {
            if self.has_flag(world, ship, LaunchFlags::FINISHED) && self.game.tasks.read(world, ship).order == LAUNCH {
                self.game.orders(world)?.pop(world, ship)?;
                world.emit(Launched { ship });
            }
        }
        Ok(())
    }

    fn end(&self, world: &mut World, ship: Object) -> Result {
        if !self.has_flag(world, ship, LaunchFlags::FINISHED) {
            // Its pass-through stays, as it may be anywhere inside its carrier.
            fallback::restore(&self.game, world, ship);
        }
        self.game.launches.change(world, ship, |state| *state = LaunchState::default());
        self.game.ship(world, ship).set_targetable(true);
        if let Some(index) = self.game.seat_of(world, ship) {
            let mut seat = self.game.seat(world, index);
            seat.end_cutaway();
            if self.settings.engine_sound_always {
                seat.set_flag(SeatFlags::ENGINE, true);
            }
        }
        Ok(())
    }
}
