//! The shipyard: other plugins' way to the mission, its types and its names.

use crate::{
    Settings,
    file::ShipRecord,
    labels::Label,
    overlay::Carried,
    roster::{Blueprint, Members, Roster, WORK_A_MEMBER},
    types::Types,
    work::Allowance,
    wrecks::Wrecks,
};
use sortie_sdk::{
    abi::{abi_stable::std_types::ROption, game::shipyard::Shipyard, host::systems::HiddenState},
    command::{Call, Query},
    game::fault,
    options,
    prelude::*,
    state::StateWriter,
};
use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

pub struct MissionSource {
    pub path: String,
    pub file: RArc<Node>,
}

pub struct Yard {
    pub game: Game,
    pub settings: Settings,
    pub types: Types,
    pub carried: Carried,
    pub roster: RefCell<Roster>,
    pub allowance: Rc<Allowance>,
    pub mission: OnceCell<MissionSource>,
    pub fitters: Lookup<FitterRef>,
    pub wrecks: Wrecks,
    /// What a walk through a squad ran into with its fix off. It ends the mission.
    squad_fault: RefCell<Option<Error>>,
}

impl Yard {
    pub fn new(host: &Host) -> Result<Self> {
        let allowance = Rc::<Allowance>::default();
        Ok(Self {
            game: Game::new(host)?,
            settings: host.settings()?,
            types: Types::new(host),
            carried: Carried::new(host),
            roster: RefCell::new(Roster::new(host.get(options::SEATS).max(1), allowance.clone())),
            allowance,
            mission: OnceCell::new(),
            fitters: host.lookup(),
            wrecks: Wrecks::new(host)?,
            squad_fault: RefCell::default(),
        })
    }

    /// Writes the state that its [`HiddenState`] leaves out.
    pub fn write_state(&self, state: &mut StateWriter) {
        let roster = self.roster.borrow();
        state.list(&roster.entries, |state, entry| {
            state.text(&entry.name.value).plain(&entry.object);
        });
        state.list(&roster.seats, |state, seat| {
            state.flag(seat.place.is_some()).count(seat.place.unwrap_or(0)).flag(seat.is_ship_gone);
        });
        self.wrecks.write_state(state);
        state.flag(self.squad_fault.borrow().is_some());
    }

    /// Writes the state of titles, cargo and waves. A mission that has none writes nothing.
    pub fn write_labels_and_waves(&self, state: &mut StateWriter) {
        let roster = self.roster.borrow();
        for (place, entry) in roster.entries.iter().enumerate() {
            if entry.label.title.is_some() || entry.cargo().is_some() || entry.is_scanned {
                state.count(place).flag(entry.is_scanned).flag(entry.cargo().is_some());
                state.text(entry.label.title.as_deref().unwrap_or_default()).text(entry.cargo().unwrap_or_default());
            }
        }
        for waves in &roster.waves {
            waves.write_state(state);
        }
        state.count(roster.called_off);
    }

    /// All that a command's argument names, whether it has been made or not.
    pub fn members_named(&self, query: &Query, argument: usize) -> Result<Members> {
        let roster = self.roster.borrow();
        let mut all = Members::default();
        for name in query.names(argument) {
            let members = roster.members(name)?;
            self.allowance.spend(WORK_A_MEMBER * members.len() as u64)?;
            if all.is_empty() {
                all = members;
            } else {
                Rc::make_mut(&mut all).extend_from_slice(&members);
            }
        }
        Ok(all)
    }

    /// The places of those.
    pub fn places_named(&self, call: &Call, argument: usize) -> Result<Vec<usize>> {
        let members = self.members_named(&call.as_query(), argument)?;
        let roster = self.roster.borrow();
        Ok(members.iter().filter_map(|&member| roster.place_of(member)).collect())
    }

    /// All that a name stands for. A fault of the original's in its squads is kept for the end of the tick.
    fn walk(&self, roster: &Roster, name: &str) -> Result<Members> {
        let members = roster.members(name)?;
        if !self.settings.safe_squad_walk && self.squad_fault.borrow().is_none() {
            self.squad_fault.replace(roster.fault_under(name));
        }
        Ok(members)
    }

    /// Adds a table's ships to the roster. A name is used again once its last holder has gone.
    fn add_or_replace(&self, view: &View, blueprint: Blueprint) -> Result<Vec<usize>> {
        let mut roster = self.roster.borrow_mut();
        match roster.place_named(&blueprint.record.name.value) {
            Some(place) if !view.is_alive(roster.entries[place].object) => {
                let entry = &mut roster.entries[place];
                entry.label = Label::of_copy(&blueprint.record, 0);
                entry.blueprint = Some(Rc::new(blueprint));
                entry.copy = 0;
                Ok(vec![place])
            }
            _ => roster.add_ships(blueprint),
        }
    }
}

impl Shipyard for Yard {
    fn mission(&self) -> Result<RArc<Node>> {
        Ok(self.mission.get().map(|mission| mission.file.clone()).unwrap_or_default())
    }

    fn mission_path(&self) -> Result<RStr<'_>> {
        Ok(self.mission.get().map_or("", |mission| &mission.path).into())
    }

    fn ship_type(&self, name: RStr<'_>) -> Result<RArc<Node>> {
        self.types.get(&name)
    }

    fn members(&self, view: &View, name: RStr<'_>) -> Result<RVec<Object>> {
        let roster = self.roster.borrow();
        let members = self.walk(&roster, &name)?;
        self.allowance.count(WORK_A_MEMBER * members.len() as u64);
        let present = roster.entries_of(&members).filter(|entry| entry.is_present(view));
        Ok(present.map(|entry| entry.object).collect())
    }

    fn is_group(&self, name: Name) -> Result<bool> {
        Ok(self.roster.borrow().is_group(name))
    }

    fn destroy(&self, world: &mut World, ship: Object, by: Object, throes: u32) -> Result {
        self.wreck(world, ship, by, Ticks(throes))
    }

    fn make(&self, world: &mut World, table: &Node) -> Result<Object> {
        let blueprint = Blueprint { record: ShipRecord::read(table)?, table: table.clone() };
        let places = self.add_or_replace(world, blueprint)?;
        self.create(world, &places)?;
        Ok(self.roster.borrow().entries[places[0]].object)
    }

    fn first_member(&self, view: &View, name: RStr<'_>) -> Result<ROption<Object>> {
        let roster = self.roster.borrow();
        let members = self.walk(&roster, &name)?;
        for entry in roster.entries_of(&members) {
            if entry.is_present(view) {
                return Ok(ROption::RSome(entry.object));
            }
            self.allowance.count(WORK_A_MEMBER);
        }
        Ok(ROption::RSome(Object::NONE))
    }

    fn allow_work(&self, work: u64) -> Result<ROption<u64>> {
        Ok(ROption::RSome(self.allowance.replace(work)))
    }

    fn spend_work(&self, work: u64) -> Result {
        self.allowance.spend(work)
    }

    fn title(&self, view: &View, ship: Object) -> Result<ROption<RString>> {
        let roster = self.roster.borrow();
        let place = roster.place_of_object(&self.game, view, ship);
        Ok(place.and_then(|place| roster.entries[place].label.title.as_deref()).map(RString::from).into())
    }

    fn cargo(&self, view: &View, ship: Object) -> Result<ROption<RString>> {
        let roster = self.roster.borrow();
        let place = roster.place_of_object(&self.game, view, ship);
        Ok(place.and_then(|place| roster.entries[place].cargo()).map(RString::from).into())
    }

    fn names_under(&self, name: RStr<'_>) -> Result<RVec<RString>> {
        let roster = self.roster.borrow();
        let members = roster.members(&name)?;
        self.allowance.count(WORK_A_MEMBER * members.len() as u64);
        Ok(roster.entries_of(&members).map(|entry| entry.name.value.as_str().into()).collect())
    }
}

impl System for Yard {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        if let Some(cause) = self.squad_fault.take() {
            fault(&self.game.host, world, self.settings.safe_squad_walk, cause, "it is passed over");
        }
        self.clear_wrecks(world);
        self.respawn(world);
        if world.is_step() {
            self.send_waves(world);
        }
        self.report_lost_seats(world);
        Ok(())
    }
}

/// What recordings of format 1 hash. These bytes must never change.
impl HiddenState for Yard {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut state = StateWriter::default();
        for entry in &self.roster.borrow().entries {
            state.plain(&u32::from(entry.is_destroyed)).plain(&u32::from(entry.has_landed));
            state.plain(&entry.arrived_on).plain(&entry.returns_on);
        }
        Ok(state.finish())
    }
}
