//! Rounds in flight. A munition is a file of blocks, each of which answers triggers with actions.
//! The format and the rules: `docs/munitions.md`.
//!
//! Invariant: a round only ever moves along a line that has been swept, so none passes through anything.

mod actions;
mod beams;
mod blocks;
mod catalogue;
mod commands;
mod craft;
mod file;
mod guidance;
mod hashing;
mod impact;
mod reactions;
mod round;
mod round_list;
mod sweeps;
mod tick;
mod triggers;
mod wall;
mod waves;
mod welds;

use catalogue::Catalogue;
use round_list::RoundList;
use sortie_sdk::{
    abi::{
        game::munition::{Beams, BeamsRef, Munitions, MunitionsRef},
        host::tools::{Checker, CheckerRef},
        space::Vec3,
    },
    check,
    export::Provide,
    munition::{Beam, BeamFiring, Conduct, Firing, HookRef, Round, Stats},
    options,
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

sortie_sdk::plugin! {
    id: "munitions",
    description: "Burns beams, and flies shots and missiles, which are built from blocks, triggers and actions.",
    needs: ["collisions"],
    seats: true,
    settings: [Settings::KEYS, file::KEYS, triggers::KEYS, actions::KEYS, waves::WaveKeys::KEYS],
    actions: [action("detonate", "Set off waiting rounds", &["B"])],
    provides: triggers::all().into_iter().chain(actions::all()),
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// The most rounds that can be in flight. Past it, only the player's weapons fire.
        #[setting(default = 500_000, range = 1..=4_000_000)]
        most_rounds: u32,
        /// Whether a charged beam strikes the quadrant that it enters.
        #[switch(fix, original = false, improved = true)]
        nova_quadrant: bool,
    }
}

/// How many rounds past the limit the players may have.
const PLAYERS_EXTRA_ROUNDS: usize = 1000;
/// Within the collision phase, rounds move after `collisions` has its snapshot and `weapons` has fired.
const SYSTEM_RANK: i32 = 20;

/// The plugin's state for one mission.
struct RoundSystem {
    game: Combat,
    settings: Settings,
    catalogue: Catalogue,
    hooks: Lookup<HookRef>,
    detonate_key: ActionId,
    wall_radii: Column<f64>,
    /// Whether the trace has each round's place on each tick.
    traces_rounds: bool,
    in_flight: RefCell<RoundList>,
    /// The rounds that have been asked for, and are not flying yet.
    firings: RefCell<Vec<Firing>>,
    /// The beams that are charging or burning, the oldest first.
    beams: RefCell<Vec<beams::LiveBeam>>,
    /// The munitions that have been asked for, and that fly as ships.
    craft_firings: RefCell<Vec<Firing>>,
    /// Those that are flying.
    craft: RefCell<Vec<craft::Craft>>,
    /// The owners that have signalled since the last tick's work.
    signals: RefCell<Vec<Object>>,
    /// How many rounds are in flight. It can be read while `in_flight` is being changed.
    count: Cell<usize>,
    /// The id of the newest round.
    last_id: Cell<u64>,
}

fn start(host: &Host) -> Result {
    let system = Rc::new(RoundSystem {
        game: Combat::new(host)?,
        settings: host.settings()?,
        catalogue: Catalogue::new(host),
        hooks: host.lookup(),
        detonate_key: host.action("detonate")?,
        wall_radii: host.column(wall::WALL)?,
        traces_rounds: host.get(options::WATCH).iter().any(|watched| watched == "@rounds"),
        in_flight: RefCell::default(),
        firings: RefCell::default(),
        beams: RefCell::default(),
        craft_firings: RefCell::default(),
        craft: RefCell::default(),
        signals: RefCell::default(),
        count: Cell::new(0),
        last_id: Cell::new(0),
    });
    host.provide("munitions", MunitionsRef::of(system.clone()))?;
    host.provide("beams", BeamsRef::of(system.clone()))?;
    hashing::provide(host, &system)?;
    host.provide("munition", CheckerRef::of(system.clone()))?;
    host.provide_ranked("munitions", SYSTEM_RANK, SystemRef::of(system.clone()))?;
    actions::spawn_action(system.clone()).provide(host)?;
    let shared = system.clone();
    check::provide_names(host, catalogue::FOLDER, move |_, name| shared.catalogue.check_exists(name))?;
    waves::provide(host)?;
    commands::provide(host, &system)
}

impl RoundSystem {
    /// Whether there is room for one more of an owner's rounds, beside so many that are waiting to fly.
    /// The first refusal is a warning.
    fn has_room(&self, view: &View, owner: Object, waiting: usize) -> bool {
        let count = self.count.get() + waiting;
        let most = self.settings.most_rounds as usize;
        if count < most {
            return true;
        }
        if count == most {
            let error =
                Error::new(format_args!("{most} rounds are in flight, so no more are fired until some have ended"));
            self.game.host.warn(error.help("use fewer ships, or raise munitions.most_rounds."));
        }
        count < most + PLAYERS_EXTRA_ROUNDS && self.game.seat_of(view, owner).is_some()
    }

    fn new_id(&self) -> u64 {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }
}

fn check_finite(firing: &Firing) -> Result {
    if !(firing.pose.na().to_matrix().sum() + firing.carried.na().sum()).is_finite() {
        return Err(Error::new("a round cannot start from a place or at a speed that is not finite"));
    }
    Ok(())
}

impl Munitions for RoundSystem {
    fn load(&self, view: &View, name: RStr<'_>) -> Result<Stats> {
        Ok(self.catalogue.load(view, &name)?.stats)
    }

    fn file(&self, kind: Name) -> Result<RArc<Node>> {
        Ok(self.catalogue.get(kind)?.file.clone())
    }

    fn fire(&self, world: &mut World, firings: RSlice<'_, Firing>) -> Result {
        let mut waiting = self.firings.borrow_mut();
        for firing in firings {
            let munition = self.catalogue.get(firing.kind)?;
            check_finite(firing)?;
            if munition.keys.beam.is_some() {
                self.start_beam(world, firing, None)?;
            } else if munition.keys.flies_as.is_some() {
                self.craft_firings.borrow_mut().push(*firing);
            } else if self.has_room(world, firing.owner, waiting.len()) {
                waiting.push(*firing);
            }
        }
        Ok(())
    }

    fn signal(&self, _: &mut World, owner: Object) -> Result {
        self.signals.borrow_mut().push(owner);
        Ok(())
    }

    fn rounds(&self, view: &View, centre: Vec3, radius: f64, only_lit: bool) -> Result<RVec<Round>> {
        let Ok(list) = self.in_flight.try_borrow() else {
            return Err(Error::new("the rounds cannot be listed while they are being moved"));
        };
        let is_wanted = |round: &&Round| {
            if only_lit && !round.conduct.has(Conduct::THRUSTING) {
                return false;
            }
            (round.position.na() - centre.na()).norm_squared() <= radius * radius
        };
        let mut rounds = list.rounds.iter().map(|live| &live.round).filter(is_wanted).copied().collect();
        sortie_sdk::forecast::carry_rounds(view, &mut rounds, only_lit);
        Ok(rounds)
    }

    fn count(&self) -> Result<u32> {
        Ok(self.count.get() as u32)
    }
}

impl Beams for RoundSystem {
    fn beams(&self, _: &View) -> Result<RVec<Beam>> {
        Ok(self.beams.borrow().iter().map(|live| live.beam).collect())
    }

    fn fire_beams(&self, world: &mut World, firings: RSlice<'_, BeamFiring>) -> Result {
        for BeamFiring { firing, emitter, .. } in firings {
            check_finite(firing)?;
            self.start_beam(world, firing, Some(*emitter))?;
        }
        Ok(())
    }
}

impl Checker for RoundSystem {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        self.catalogue.check_file(world, &path)
    }
}
