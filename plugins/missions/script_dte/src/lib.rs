//! Reads StarLancer's DTE missions into the mission that a TOML file would give, and runs their scripts through the
//! commands that Luau has. The manual: `docs/starlancer-missions.md`.

mod commands;
mod crossings;
mod describe;
mod events;
mod executor;
mod file;
mod flying;
mod instruction;
mod machine;
mod mission;
mod order_numbers;
mod path;
mod picture;
mod proximity;
mod reference;
mod roster;
mod rules;
mod story;
mod strings;
mod table;
mod wing;

use executor::{CommandState, Executor, Services, values};
use mission::Mission;
use roster::Roster;
use sortie_sdk::{
    abi::host::{
        readers::{MissionReader, MissionReaderRef},
        systems::{HiddenState, HiddenStateRef},
        tools::{Checker, CheckerRef, Describer, DescriberRef},
    },
    events::Message,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "script_dte",
    description: "Reads StarLancer's DTE missions, and runs their scripts.",
    needs: ["missions"],
    seats: true,
    settings: [roster::Tables::KEYS],
    events: [
        story::RetailEnding::DECLARATION,
        executor::SuperExplosion::DECLARATION,
        executor::display::Instrument::DECLARATION,
        executor::display::HudIcon::DECLARATION,
        executor::display::CurrentObjective::DECLARATION,
    ],
    provides: flying::orders(),
    provides: executor::placeholders(),
    start: start,
}

const NOTICE: &str = "StarLancer's missions have not been tried on a retail copy.";
const NOTICE_TIME: Ticks = Ticks(600);

/// The nebula whose sky a mission starts with.
const FIRST_NEBULA: u32 = 0;

/// Ranks within a phase.
const BEFORE_TARGETING: i32 = -1;
const LAST: i32 = 2000;

type Work = fn(&mut Executor);

/// Something that a mission has to do in another phase than its script's.
struct Chore {
    plugin: Rc<DtePlugin>,
    phase: Phase,
    work: Work,
}

impl System for Chore {
    fn phase(&self) -> Result<Phase> {
        Ok(self.phase)
    }

    fn run(&self, world: &mut World) -> Result {
        if let Some(mission) = &mut *self.plugin.mission.borrow_mut() {
            (self.work)(&mut mission.executor(&self.plugin.services, world));
        }
        Ok(())
    }
}

struct DtePlugin {
    services: Services,
    /// The reader of TOML missions, which makes the ships.
    toml_reader: MissionReaderRef,
    /// None unless the mission is a DTE.
    mission: RefCell<Option<Mission>>,
}

fn start(host: &Host) -> Result {
    let plugin = Rc::new(DtePlugin {
        services: Services::new(host)?,
        toml_reader: host.need("toml")?,
        mission: RefCell::default(),
    });
    host.provide_ranked("dte", 1, MissionReaderRef::of(plugin.clone()))?;
    host.provide("dte", CheckerRef::of(plugin.clone()))?;
    host.provide("dte", DescriberRef::of(plugin.clone()))?;
    host.provide("dte", SystemRef::of(plugin.clone()))?;
    let chores: [(&str, Phase, i32, Work); 3] = [
        ("dte_keys", Phase::INPUT, BEFORE_TARGETING, |executor| executor.pick_primary_target()),
        ("dte_controls", Phase::ORDERS, LAST, |executor| executor.overrule_controls()),
        ("dte_hoops", Phase::MOTION, LAST, |executor| {
            if executor.world.is_step() {
                executor.watch_crossings();
            }
        }),
    ];
    for (name, phase, rank, work) in chores {
        host.provide_ranked(name, rank, SystemRef::of(Chore { plugin: plugin.clone(), phase, work }))?;
    }
    picture::provide(host, &plugin)?;
    // It judges a landing before the rules can.
    host.provide_ranked("dte", -1, ListenerRef::of(plugin.clone()))?;
    host.provide("dte", HiddenStateRef::of(plugin.clone()))?;
    provide_state(host, "sortie.script_dte", move |state| {
        if let Some(mission) = &*plugin.mission.borrow() {
            mission.write_state(state);
        }
    })
}

impl DtePlugin {
    /// Reads a file, and has the reader of TOML missions load its ships, all in reserve.
    fn load_roster(&self, world: &mut World, path: RStr<'_>) -> Result<Roster> {
        let host = &self.services.game.host;
        let roster = Roster::new(host, &path, world.seat_count())?;
        let table = table::mission(host, &roster, executor::sky(host, FIRST_NEBULA));
        if !self.toml_reader.load_table(world, path, table)? {
            return Err(Error::new("the plugin that reads TOML missions takes no others"));
        }
        Ok(roster)
    }
}

impl MissionReader for DtePlugin {
    fn load(&self, world: &mut World, path: RStr<'_>) -> Result {
        let roster = self.load_roster(world, path)?;
        world.announce(Message { text: NOTICE.into(), ticks: Some(NOTICE_TIME.0), seat: None });
        let mission = Mission::start(&self.services, world, roster);
        self.mission.replace(Some(mission));
        Ok(())
    }

    fn summary(&self, view: &View) -> Result<Fields> {
        let mut summary = self.toml_reader.summary(view)?;
        if let Some(mission) = &*self.mission.borrow() {
            let notes: Vec<Value> = mission.notes(&self.services.game, view).into_iter().map(Value::from).collect();
            if !notes.is_empty() {
                summary.set("notes", notes);
            }
        }
        Ok(summary)
    }

    fn bearing(&self, view: &View) -> Result<u64> {
        self.toml_reader.bearing(view)
    }
}

impl Checker for DtePlugin {
    /// Ships are only read in full as they are made, so it makes them all.
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        let roster = self.load_roster(world, path)?;
        describe::uses(&roster.dte)?;
        let everyone = roster.ship_names(0..roster.dte.ships.len());
        let mut state = CommandState::new(world, &roster);
        self.services.executor(world, &roster, &mut state).ask("create", values![everyone])
    }
}

impl Describer for DtePlugin {
    fn describe(&self, name: RStr<'_>, bytes: RSlice<'_, u8>) -> Result<Fields> {
        describe::mission(&file::Dte::read(&name, bytes.to_vec())?)
    }
}

impl System for DtePlugin {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        if let Some(mission) = &mut *self.mission.borrow_mut() {
            mission.advance(&self.services, world);
        }
        Ok(())
    }
}

impl Listener for DtePlugin {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        let Some(mission) = &mut *self.mission.borrow_mut() else { return Ok(()) };
        for event in events {
            mission.hear(&self.services, world, event);
        }
        Ok(())
    }
}

impl HiddenState for DtePlugin {
    fn bytes(&self) -> Result<RVec<u8>> {
        match &*self.mission.borrow() {
            Some(mission) => Ok(mission.format_1_digest().into()),
            None => Ok(RVec::new()),
        }
    }
}
