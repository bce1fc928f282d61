//! Gives each new ship its handling, its motion and its first controls, from its type and its record.

use sortie_sdk::{
    abi::game::motion::{Handling, MotionRef},
    command::{Call, Command, Sort, done, work},
    prelude::*,
    read::table,
    words,
};
use std::{cell::Cell, rc::Rc};

sortie_sdk::settings! {
    pub struct FlightTable in "ship.flight" {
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

    pub struct MissionKeys in "mission" {
        /// The motion of each small ship whose type names none, such as "atmospheric".
        motion: Option<Located<String>>,
    }

    pub struct Record in "mission.ship" {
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
    /// The column `borrowed_handling`: the motions in which a ship borrows the launch reference's handling.
    Borrows {
        /// Plain motion.
        PLAIN = 1,
        /// Downward motion.
        DOWNWARD = 2,
    }
}

impl FlightTable {
    fn handling(&self) -> Handling {
        let tank = self.afterburner_seconds * motion::FUEL_A_SECOND;
        Handling {
            max_speed: self.max_speed,
            inertia: self.inertia,
            max_rates: self.max_rates.into(),
            rate_inertia: self.rate_inertia.into(),
            fuel: tank,
            tank,
            reverses: self.reverse_thrust.into(),
            model: motion::NORMAL,
            ..Handling::default()
        }
    }
}

impl Record {
    fn controls(&self) -> Controls {
        Controls {
            motion: motion::NORMAL,
            throttle: self.throttle as f32,
            pitch: self.steering.x as f32,
            yaw: self.steering.y as f32,
            roll: self.steering.z as f32,
            ..Controls::default()
        }
    }
}

/// The handling that fighters borrow while they launch.
pub struct LaunchHandling {
    /// The name of the type that lends it.
    reference_type: String,
    /// A cache of that type's file.
    reference: Cell<Option<Handling>>,
    borrows: Column<Borrows>,
}

impl LaunchHandling {
    pub fn new(host: &Host, reference_type: String) -> Result<Self> {
        Ok(Self { reference_type, reference: Cell::default(), borrows: host.column("borrowed_handling")? })
    }

    /// What a ship flies by in one of the launch motions, if not by its own handling.
    pub fn borrowed(&self, view: &View, ship: Object, motion: Borrows) -> Option<Handling> {
        self.reference.get().filter(|_| self.borrows.read(view, ship).has(motion))
    }

    /// Reads the reference's file. If that fails it warns, and each fighter keeps its own handling.
    fn load_reference(&self, game: &Game, view: &View) -> Result {
        let file = game.shipyard(view)?.ship_type(self.reference_type.as_str().into());
        match file.and_then(|file| table::<FlightTable>(&file, "flight")) {
            Ok(table) => self.reference.set(Some(table.handling())),
            Err(problem) => {
                game.host.warn(problem);
                self.reference.set(None);
            }
        }
        Ok(())
    }
}

/// Has a ship fly by the motion with this name.
fn bind_motion(game: &Game, world: &mut World, ship: Object, name: &str) -> Result {
    let model = Name::new(name);
    let motion = find_motion(&game.host, name)?;
    let drifts = motion.drifts()?;
    let least_throttle = motion.least_throttle()?;
    game.handling.change(world, ship, |handling| {
        handling.model = model;
        handling.drifts = drifts.into();
        handling.least_throttle = least_throttle;
    });
    Ok(())
}

/// The command `set_motion`.
pub fn set_motion() -> Command {
    let run = |call: &mut Call| {
        let name = call.text(1).to_owned();
        for ship in call.ships_costing(0, work::HEAVY)? {
            bind_motion(call.game, call.world, ship, &name)?;
        }
        done()
    };
    Command::new("set_motion", "Has the ships fly by another motion, such as \"newtonian\".", run)
        .takes("who", Sort::SHIPS)
        .takes("motion", Sort::TEXT)
        .naming(MOTIONS)
}

/// The kind of name that a motion has.
pub const MOTIONS: &str = "motions";

pub fn find_motion(host: &Host, name: &str) -> Result<MotionRef> {
    let motions = host.find_all::<MotionRef>()?;
    if let Some(motion) = motions.iter().find(|motion| motion.link().name() == Name::new(name)) {
        return Ok(*motion);
    }
    let known: Vec<&str> = motions.iter().map(|motion| motion.link().text()).collect();
    Err(words::unknown(format_args!("no plugin provides the motion {name:?}"), name, &known))
}

pub struct FlightFitter {
    game: Game,
    launch_handling: Rc<LaunchHandling>,
}

impl FlightFitter {
    pub fn new(host: &Host, launch_handling: Rc<LaunchHandling>) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, launch_handling })
    }

    fn fit_ship(&self, world: &mut World, new: &NewShip, mission: &MissionKeys) -> Result {
        let ship = new.object;
        let table: FlightTable = table(&new.kind, "flight")?;
        let record = Record::read(&new.record)?;
        self.game.controls.change(world, ship, |row| *row = record.controls());
        self.game.handling.change(world, ship, |row| *row = table.handling());

        let is_capital = self.game.is(world, ship, ShipFlags::CAPITAL);
        let missions_motion = if is_capital { None } else { mission.motion.as_ref() };
        if let Some(name) = record.motion.as_ref().or(table.motion.as_ref()).or(missions_motion)
            && let Err(unknown) = bind_motion(&self.game, world, ship, &name.value)
        {
            self.game.host.warn(unknown.at(name.span));
        }

        let is_fighter = self.game.ships.read(world, ship).class == Name::new("fighter");
        self.launch_handling.borrows.change(world, ship, |borrows| {
            borrows.set(Borrows::DOWNWARD, is_fighter);
            borrows.set(Borrows::PLAIN, is_fighter && !table.own_plain_motion);
        });
        Ok(())
    }
}

impl Fitter for FlightFitter {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        self.launch_handling.load_reference(&self.game, world)?;
        let mission: MissionKeys = self.game.mission(world)?;
        for ship in ships {
            self.fit_ship(world, ship, &mission)?;
        }
        Ok(())
    }
}
