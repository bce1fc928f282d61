//! How ships move, and how the player steers. The model: `docs/flying.md`.

mod motions;
mod player;

use sortie_sdk::{
    abi::game::{
        motion::{Handling, MotionRef},
        shipyard::{FIT_ORDERS, FIT_STATS},
    },
    command::{Answer, Call, Command, Sort, done},
    game::{LOCAL_SEAT, by_name},
    host::call,
    prelude::*,
    read::table,
    words,
};
use std::{cell::Cell, rc::Rc};

sortie_sdk::plugin! {
    id: "flight",
    description: "Moves ships by the original's flight model, and gives the player the controls.",
    needs: ["orders"],
    essential: true,
    settings: [Settings::KEYS, FlightTable::KEYS, MissionKeys::KEYS, Record::KEYS],
    actions: player::actions(),
    provides: [
        Command::new("match_speed", "Says whether the player's throttle follows their target's speed.", |call| {
            let on = call.argument(0).is_true();
            call.game.seat(call.world, LOCAL_SEAT).set_flag(SeatFlags::MATCHING_SPEED, on);
            done()
        })
        .takes("on", Sort::BOOL),
        Command::new("set_motion", "Has the ships fly by another motion, such as \"newtonian\".", set_motion)
            .takes("who", Sort::SHIPS)
            .takes("motion", Sort::TEXT),
    ],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The type whose handling every fighter borrows while it launches, so that all leave alike.
        #[setting(default = "petrel".into())]
        launch_reference: String,
        /// The share of the player's yaw that is added to their roll.
        #[setting(default = 0.5, range = 0.0..=1.0)]
        bank: f64,
    }

    struct FlightTable in "ship.flight" {
        /// The motion that it flies by: "normal", which is the original's, "newtonian", or a plugin's.
        motion: Option<Located<String>>,
        /// Units a step at full throttle. There are 25 steps in a second.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        max_speed: f64,
        /// The share of its speed that it keeps from step to step.
        #[setting(default = 0.9, range = 0.0..=1.0)]
        inertia: f64,
        /// Its fastest pitch, yaw and roll, in radians a step.
        #[setting(default = Vector::zeros(), range = 0.0..=1.0)]
        max_rates: Vector,
        /// The share of its pitch, yaw and roll that it keeps from step to step.
        #[setting(default = Vector::repeat(0.8), range = 0.0..=1.0)]
        rate_inertia: Vector,
        /// How many seconds of afterburner or reverse thrust it carries.
        #[setting(default = 0, range = 0..=1_000_000)]
        afterburner_seconds: u32,
        /// Whether it is fitted for reverse thrust.
        #[setting(default = false)]
        reverse_thrust: bool,
        /// Whether a fighter keeps its own handling in plain motion.
        #[setting(default = false)]
        own_plain_motion: bool,
    }

    struct MissionKeys in "mission" {
        /// The motion of each small ship whose type names none, such as "atmospheric".
        motion: Option<Located<String>>,
    }

    struct Record in "mission.ship" {
        /// The motion that it flies by, in place of its type's and the mission's.
        motion: Option<Located<String>>,
        /// The share of full thrust that it starts with.
        #[setting(default = 0.0, range = 0.0..=1.0)]
        throttle: f64,
        /// The pitch, yaw and roll inputs that it holds until an order changes them.
        #[setting(default = Vector::zeros(), range = -1.0..=1.0)]
        steering: Vector,
    }
}

sortie_sdk::flags! {
    /// The motions in which a ship borrows the reference's handling.
    Borrows {
        /// Plain motion.
        PLAIN = 1,
        /// Downward motion.
        DOWNWARD = 2,
    }
}

pub struct Flight {
    game: Combat,
    settings: Settings,
    motions: Lookup<MotionRef>,
    borrows: Column<Borrows>,
    /// It comes from the reference's file alone.
    reference: Cell<Option<Handling>>,
}

fn start(host: &Host) -> Result {
    let (game, settings, borrows) = (Combat::new(host)?, host.settings()?, host.column("borrowed_handling")?);
    let flight = Rc::new(Flight { game, settings, motions: host.lookup(), borrows, reference: Cell::default() });
    motions::provide(host, &flight)?;
    let player = Rc::new(player::Player::new(host, &flight.settings)?);
    host.provide(player::ORDER, OrderRef::of(player.clone()))?;
    host.provide_ranked("player", FIT_ORDERS, FitterRef::of(player))?;
    host.provide_ranked("flight", FIT_STATS, FitterRef::of(flight.clone()))?;
    host.provide("flight", SystemRef::of(flight))
}

impl FlightTable {
    fn handling(&self) -> Handling {
        Handling {
            max_speed: self.max_speed,
            inertia: self.inertia,
            max_rates: self.max_rates.into(),
            rate_inertia: self.rate_inertia.into(),
            fuel: self.afterburner_seconds * motion::FUEL_A_SECOND,
            tank: self.afterburner_seconds * motion::FUEL_A_SECOND,
            reverses: self.reverse_thrust.into(),
            model: motion::NORMAL,
            ..Handling::default()
        }
    }
}

/// Has a ship fly by the motion with this name.
fn bind(game: &Game, world: &mut World, ship: Object, name: &str) -> Result {
    let all = game.host.find_all::<MotionRef>()?;
    let Some(found) = all.iter().find(|motion| motion.link().name() == Name::new(name)) else {
        let known: Vec<&str> = all.iter().map(|motion| motion.link().text()).collect();
        return Err(words::unknown(format_args!("no plugin provides the motion {name:?}"), name, &known));
    };
    let (model, drifts, least_throttle) = (Name::new(name), found.drifts()?.into(), found.least_throttle()?);
    game.handling.change(world, ship, |handling| *handling = Handling { model, drifts, least_throttle, ..*handling });
    Ok(())
}

fn set_motion(call: &mut Call) -> Result<Answer> {
    let name = call.text(1).to_owned();
    call.ships(0)?.into_iter().try_for_each(|ship| bind(call.game, call.world, ship, &name))?;
    done()
}

impl Fitter for Flight {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        let reference = self.game.shipyard(world)?.ship_type(self.settings.launch_reference.as_str().into());
        let reference = reference
            .and_then(|kind| table::<FlightTable>(&kind, "flight"))
            .map_err(|problem| self.game.host.warn(problem));
        self.reference.set(reference.ok().map(|table| table.handling()));
        let usual = self.game.mission::<MissionKeys>(world)?.motion;
        for ship in ships {
            let (table, record) = (table::<FlightTable>(&ship.kind, "flight")?, Record::read(&ship.record)?);
            let [pitch, yaw, roll] = record.steering.cast::<f32>().into();
            let controls = Controls {
                motion: motion::NORMAL,
                throttle: record.throttle as f32,
                pitch,
                yaw,
                roll,
                ..Controls::default()
            };
            self.game.controls.change(world, ship.object, |row| *row = controls);
            self.game.handling.change(world, ship.object, |row| *row = table.handling());
            let usual = usual.as_ref().filter(|_| !self.game.is(world, ship.object, ShipFlags::CAPITAL));
            if let Some(Located { value, span }) = record.motion.as_ref().or(table.motion.as_ref()).or(usual) {
                bind(&self.game, world, ship.object, value)
                    .unwrap_or_else(|unknown| self.game.host.warn(unknown.at(*span)));
            }
            let is_fighter = self.game.ships.read(world, ship.object).class == Name::new("fighter");
            self.borrows.change(world, ship.object, |borrows| {
                borrows.set(Borrows::DOWNWARD, is_fighter);
                borrows.set(Borrows::PLAIN, is_fighter && !table.own_plain_motion);
            });
        }
        Ok(())
    }
}

impl System for Flight {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        let motion_of = |(ship, controls): (Object, &Controls)| match controls.motion {
            motion::NORMAL if self.game.is(world, ship, ShipFlags::ADRIFT) => (motion::COAST, ship),
            motion::NORMAL => (self.game.handling.read(world, ship).model, ship),
            other => (other, ship),
        };
        for (name, ships) in by_name(self.game.controls.iter(world).map(motion_of)) {
            if let Some(motion) = self.motions.get(world, name).or_else(|| self.motions.get(world, motion::NORMAL)) {
                call(&motion, |motion| motion.step(world, ships.as_slice().into()));
            }
        }
        Ok(())
    }
}
