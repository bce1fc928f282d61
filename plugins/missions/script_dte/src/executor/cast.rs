//! Which object stands for each of the file's records, and what the script has said of each.

use crate::roster::Roster;
use sortie_sdk::{abi::game::hull::MOST_COMPONENTS, prelude::*, state::StateWriter};
use std::collections::{BTreeMap, BTreeSet};

/// An object that stands for a record, or once did.
#[derive(Clone)]
pub struct Actor {
    pub record: usize,
    /// Its level of invulnerability, and each of its components'.
    pub level: u8,
    pub component_levels: [u8; MOST_COMPONENTS],
    /// The tick until which it holds its trigger, or 0.
    pub fires_until: u32,
    pub has_engines_off: bool,
    pub has_missiles_off: bool,
    /// A torpedo does not make it lurch.
    pub is_steady: bool,
    /// It is on its way out of the mission.
    pub is_leaving: bool,
    /// It has jumped in, and has yet to slow down.
    pub is_jumping_in: bool,
}

pub struct Cast {
    /// The latest object of each record, which may be gone, or none.
    objects: Vec<Object>,
    pub actors: BTreeMap<Object, Actor>,
    /// The pilot of each record.
    pub pilots: Vec<Option<usize>>,
    /// Points that stand where the file puts a ship that is not in the world.
    pub stand_ins: BTreeMap<usize, Object>,
    /// The records of the points that are not in the mission as the script sees it, though they are in the world.
    pub unmade_points: BTreeSet<usize>,
}

impl Cast {
    /// The mission's points are all in the world from the start. Those of a group are only made with it, unless a
    /// curve starts or ends at them.
    pub fn new(view: &View, roster: &Roster) -> Self {
        let records = 0..roster.dte.ships.len();
        let mut cast = Self {
            objects: vec![Object::NONE; records.len()],
            actors: BTreeMap::new(),
            pilots: records.clone().map(|record| roster.pilot(record)).collect(),
            stand_ins: BTreeMap::new(),
            unmade_points: BTreeSet::new(),
        };
        let is_grouped_point = |&record: &usize| !roster.is_ship(record) && roster.dte.ships[record].group.is_some();
        cast.unmade_points.extend(records.clone().filter(is_grouped_point));
        for end in roster.dte.curves.iter().flat_map(|curve| [curve.start, curve.end]).flatten() {
            if let Some(record) = end.ship() {
                cast.unmade_points.remove(&record);
            }
        }
        for record in records {
            if let Some(point) = roster.find(view, record) {
                cast.enter(record, point);
            }
        }
        cast
    }

    /// Has an object stand for a record from now on.
    pub fn enter(&mut self, record: usize, object: Object) {
        self.objects[record] = object;
        let actor = Actor {
            record,
            level: 0,
            component_levels: [0; MOST_COMPONENTS],
            fires_until: 0,
            has_engines_off: false,
            has_missiles_off: false,
            is_steady: false,
            is_leaving: false,
            is_jumping_in: false,
        };
        self.actors.insert(object, actor);
    }

    pub fn object(&self, view: &View, record: usize) -> Option<Object> {
        self.objects.get(record).copied().filter(|&object| view.is_alive(object))
    }

    pub fn change(&mut self, objects: &[Object], change: impl Fn(&mut Actor)) {
        for object in objects {
            if let Some(actor) = self.actors.get_mut(object) {
                change(actor);
            }
        }
    }

    /// Drops the actors that are gone, and whose records have others.
    pub fn tidy(&mut self, view: &View) {
        self.actors.retain(|&object, actor| view.is_alive(object) || self.objects[actor.record] == object);
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.slice(&self.objects);
        state.list(&self.actors, |state, (object, actor)| {
            state.plain(object).count(actor.record).plain(&actor.level).slice(&actor.component_levels);
            state.plain(&actor.fires_until).flag(actor.has_engines_off).flag(actor.has_missiles_off);
            state.flag(actor.is_steady).flag(actor.is_leaving).flag(actor.is_jumping_in);
        });
        state.list(&self.pilots, |state, pilot| {
            state.count(pilot.map_or(0, |pilot| pilot + 1));
        });
        state.list(&self.stand_ins, |state, (&record, object)| {
            state.count(record).plain(object);
        });
        super::write_records(state, &self.unmade_points);
    }
}
