//! One cutscene, or one look at a ship, while some players watch it.

use crate::{
    framing::Framing,
    keys::{CutsceneRecord, ShotRecord},
};
use sortie_sdk::{paint::Frame, prelude::*, state::StateWriter};
use std::{collections::BTreeMap, rc::Rc};

/// A player who is still firing as a cutscene begins has this long to let go, before that key skips it.
const UNSKIPPABLE_TIME: Ticks = Ticks(100);

/// A ship or point that the camera needs. It keeps its last place when it is gone, as it may be there to blow up.
#[derive(Clone, Copy)]
pub struct Subject {
    pub object: Object,
    last_place: Place,
}

impl Subject {
    pub fn new(view: &View, object: Object) -> Self {
        Self { object, last_place: view.place(object) }
    }

    pub fn follow(&mut self, view: &View) {
        if view.is_alive(self.object) {
            self.last_place = view.place(self.object);
        }
    }

    pub fn drawn_place(&self, view: &View, frame: &Frame) -> Place {
        if view.is_alive(self.object) { view.place_at(self.object, When::Drawn(frame.blend)) } else { self.last_place }
    }
}

pub enum Programme {
    /// A mission's cutscene, with each ship that its shots name and that has been seen so far.
    Cutscene {
        record: Rc<CutsceneRecord>,
        subjects: BTreeMap<Name, Subject>,
    },
    Look(Framing),
}

pub struct Showing {
    pub programme: Programme,
    pub since: u32,
    pub length: Ticks,
    /// The seats that are still watching.
    pub seats: Vec<usize>,
    /// Whether the last to stop watching skipped it.
    pub is_skipped: bool,
}

/// The shot that is on.
pub struct RunningShot<'a> {
    pub record: &'a ShotRecord,
    /// How far through it is, from 0 to 1.
    pub share: f64,
}

impl Showing {
    pub fn cutscene(&self) -> Option<&CutsceneRecord> {
        match &self.programme {
            Programme::Cutscene { record, .. } => Some(record),
            Programme::Look(_) => None,
        }
    }

    pub fn can_be_skipped(&self, view: &View) -> bool {
        self.cutscene().is_some_and(|cutscene| cutscene.skippable) && view.tick() - self.since >= UNSKIPPABLE_TIME.0
    }

    /// The shot of a cutscene at a time in ticks.
    pub fn shot_at(&self, time: f64) -> Option<RunningShot<'_>> {
        let mut age = time - f64::from(self.since);
        let mut running = None;
        for Located { value: record, .. } in &self.cutscene()?.shot {
            let length = f64::from(record.ticks);
            running = Some(RunningShot { record, share: (age / length).clamp(0.0, 1.0) });
            if age < length {
                break;
            }
            age -= length;
        }
        running
    }

    /// Notes where its ships are, and finds those that have come into the mission since it began.
    pub fn follow_subjects(&mut self, game: &Game, view: &View) {
        match &mut self.programme {
            Programme::Look(framing) => framing.follow(view),
            Programme::Cutscene { record, subjects } => {
                for name in record.shot.iter().flat_map(|shot| [&shot.value.on, &shot.value.watch]).flatten() {
                    if let Some(subject) = subjects.get_mut(&Name::new(&name.value)) {
                        subject.follow(view);
                        continue;
                    }
                    match game.first_named(view, &name.value) {
                        Ok(Object::NONE) => {}
                        Ok(object) => {
                            subjects.insert(Name::new(&name.value), Subject::new(view, object));
                        }
                        Err(unknown) => game.host.warn(unknown.at(name.span)),
                    }
                }
            }
        }
    }

    /// The ships that it keeps still. A player's is held only while they have its controls.
    pub fn held_ships(&self, game: &Game, view: &View) -> Result<Vec<Object>> {
        let mut held = Vec::new();
        if self.cutscene().is_none_or(|cutscene| cutscene.hold_players) {
            held.extend(self.seats.iter().map(|&seat| game.seats.read(view, seat).ship));
            held.retain(|&ship| game.order_has(view, ship, OrderProperties::PILOTED));
        }
        for name in self.cutscene().into_iter().flat_map(|cutscene| &cutscene.hold) {
            match game.shipyard(view)?.members(view, name.value.as_str().into()) {
                // A player who has skipped it flies on, though their group is held.
                Ok(members) => held.extend(members.into_iter().filter(|&ship| game.seat_of(view, ship).is_none())),
                Err(unknown) => game.host.warn(unknown.at(name.span)),
            }
        }
        Ok(held)
    }

    /// The camera's own state is left out, as nothing in the simulation depends on it.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.text(self.cutscene().map_or("", |cutscene| &cutscene.name.value));
        state.plain(&self.since).plain(&self.length.0).flag(self.is_skipped);
        state.list(&self.seats, |state, &seat| {
            state.count(seat);
        });
    }
}
