//! Gives each new ship the launch in its record.

use crate::{
    LONGEST_CHAIN, Settings,
    gates::launch_task,
    keys::{LaunchRecord, LaunchTable, MissionKeys, Record, StartedBy},
    readiness::Readiness,
    schedule::Schedule,
};
use sortie_sdk::{abi::data::Span, prelude::*};
use std::{collections::HashMap, rc::Rc};

/// A launch that has been read, and is still to be given.
struct PlannedLaunch {
    ship: Object,
    task: Task,
    /// Where the file names its carrier.
    span: Span,
    /// The tick on which it starts.
    start: Option<u32>,
    by: Option<StartedBy>,
}

/// The carrier of each ship that is to launch.
struct Carriers(HashMap<Object, Object>);

impl Carriers {
    /// A ship's carrier, that one's carrier, and so on. It is cut short if it is too long, as a ring is.
    fn chain(&self, ship: Object) -> impl Iterator<Item = &Object> {
        std::iter::successors(self.0.get(&ship), |link| self.0.get(link)).take(LONGEST_CHAIN + 1)
    }
}

pub struct LaunchFitter {
    game: Game,
    settings: Settings,
    schedule: Rc<Schedule>,
    readiness: Rc<Readiness>,
}

impl LaunchFitter {
    pub fn new(host: &Host, schedule: Rc<Schedule>, readiness: Rc<Readiness>) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, settings: host.settings()?, schedule, readiness })
    }

    fn carrier_name(&self, view: &View, launch: &Located<LaunchRecord>) -> Result<Located<String>> {
        match (&launch.value.from, &launch.value.from_type) {
            (Some(from), None) => Ok(from.clone()),
            (None, Some(kind)) => self.first_of_type(view, kind),
            _ => Err(Error::new("a launch needs one carrier")
                .help("give it `from = \"NAME\"`, or else `from_type`.")
                .at(launch.span)),
        }
    }

    /// The name of the mission's first ship of a type.
    fn first_of_type(&self, view: &View, kind: &Located<String>) -> Result<Located<String>> {
        match self.game.ships.iter(view).find(|(_, ship)| ship.kind == Name::new(&kind.value)) {
            Some((ship, _)) => Ok(Located { value: view.name_of(ship), span: kind.span }),
            None => {
                Err(Error::new(format_args!("no ship has the type {:?}", kind.value)).help("add one.").at(kind.span))
            }
        }
    }

    /// Reads the ships' records. A player who has no launch gets their engine's sound instead.
    fn plan(&self, world: &mut World, ships: &[NewShip]) -> Result<Vec<PlannedLaunch>> {
        let mut planned = Vec::new();
        // How many ships have searched each carrier or group for a gate.
        let mut searches: HashMap<Name, u32> = HashMap::new();
        for ship in ships {
            // A mistake in a type's table is reported now, and not when something first launches from it.
            if let Some(table) = ship.kind.get("launch") {
                LaunchTable::read(table)?;
            }
            let Some(launch) = Record::read(&ship.record)?.launch else {
                if let Some(seat) = self.game.seat_of(world, ship.object) {
                    self.game.seat(world, seat).set_flag(SeatFlags::ENGINE, self.settings.engine_sound_always);
                }
                continue;
            };
            let from = self.carrier_name(world, &launch)?;
            let turn = searches.entry(Name::new(&from.value)).or_default();
            let task = launch_task(&self.game, world, Some(&from.value), launch.value.gate, *turn)
                .map_err(|error| error.at(from.span))?;
            if task.has_index == 0 {
                *turn += 1;
            }
            let LaunchRecord { start, by, .. } = launch.value;
            planned.push(PlannedLaunch { ship: ship.object, task, span: from.span, start, by });
        }
        Ok(planned)
    }
}

impl Fitter for LaunchFitter {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        // A mistake in the mission's keys is reported now, and not when a player's launch starts.
        self.game.mission::<MissionKeys>(world)?;
        let mut planned = self.plan(world, &ships)?;

        // A carrier that is itself launching takes its place before its riders take theirs.
        let carriers = Carriers(planned.iter().map(|launch| (launch.ship, launch.task.target)).collect());
        planned.sort_by_cached_key(|launch| carriers.chain(launch.ship).count());

        for PlannedLaunch { ship, task, span, start, by } in planned {
            if carriers.chain(ship).any(|&link| link == ship) {
                let name = world.name_of(ship);
                let message = format!("{name:?} would launch from itself, or from a ship that it carries");
                return Err(Error::new(message).help("name another carrier.").at(span));
            }
            self.game.orders(world)?.push(world, ship, &task)?;
            self.readiness.set(world, ship, by);
            if let Some(tick) = start {
                self.schedule.add(ship, tick);
            }
        }
        Ok(())
    }
}
