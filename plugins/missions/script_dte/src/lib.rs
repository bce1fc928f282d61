//! Reads StarLancer's DTE missions into the mission that a TOML file would give, and runs their scripts through the
//! commands that Luau has. The manual: `docs/starlancer.md`.

mod commands;
mod describe;
mod events;
mod executor;
mod file;
mod instruction;
mod machine;
mod mission;
mod proximity;
mod reference;
mod roster;
mod strings;
mod table;

use executor::{CommandState, Services, values};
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
    start: start,
}

const NOTICE: &str = "StarLancer's missions have not been tried on a retail copy.";
const NOTICE_TIME: Ticks = Ticks(600);

/// The nebula whose sky a mission starts with.
const FIRST_NEBULA: u32 = 0;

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
        let table = table::mission(&roster, executor::sky(host, FIRST_NEBULA));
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
        self.toml_reader.summary(view)
    }

    fn bearing(&self, view: &View) -> Result<u64> {
        self.toml_reader.bearing(view)
    }
}

impl Checker for DtePlugin {
    /// Ships are only read in full as they are made, so it makes them all.
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        let roster = self.load_roster(world, path)?;
        describe::commands(&roster.dte)?;
        let everyone = roster.ship_names(0..roster.dte.ships.len());
        self.services.executor(world, &roster, &mut CommandState::default()).ask("create", values![everyone])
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
        if let Some(mission) = &mut *self.mission.borrow_mut()
            && let Err(problem) = mission.advance(&self.services, world)
        {
            self.services.game.host.warn(problem);
        }
        Ok(())
    }
}

impl Listener for DtePlugin {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        let Some(mission) = &mut *self.mission.borrow_mut() else { return Ok(()) };
        for event in events {
            if let Err(problem) = mission.hear(&self.services, world, event) {
                self.services.game.host.warn(problem);
            }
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
