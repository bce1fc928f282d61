//! What a script has the camera show: the director's shots, which wait their turn, a chase, or a missile.
//!
//! All the players are shown the same. The shots run by the clock, whoever is able to watch them.

use super::{Executor, values};
use crate::{
    machine::{Call, Status, TriggerEvent, condition},
    reference::{Reference, Target},
};
use sortie_sdk::{
    abi::{
        game::{munition::Round, seat::Presence},
        space::TICKS_PER_SECOND,
    },
    prelude::*,
    state::StateWriter,
};
use std::collections::{BTreeMap, VecDeque};

/// The view that a watching seat is locked in.
pub const VIEW: &str = "director";
/// With the one that is on. Any further shots are dropped.
const MOST_SHOTS: usize = 10;
const LONGEST_SECONDS: u32 = 3600;
/// A ship's missile is looked for within this distance of it.
const MISSILE_REACH: f64 = 1e6;

pub struct Shot {
    /// The index of the path that the camera flies along. With none it stands at `stand`.
    pub path: Option<usize>,
    pub stand: Object,
    /// What it looks at, or none.
    pub watched: Object,
    /// What the path moves with, or none.
    pub carrier: Object,
    pub ticks: u32,
    /// The ships that are held still while it is on.
    held: Vec<Object>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Subject {
    /// Each player has their own camera.
    #[default]
    Free,
    /// The first of the shots, since a tick.
    Shot {
        since: u32,
    },
    Chase(Object),
    Missile {
        owner: Object,
        id: u64,
    },
}

/// What a seat was showing when the script took its camera.
#[derive(Clone, Copy)]
struct Interrupted {
    view: Name,
    unseen: Object,
}

#[derive(Default)]
pub struct Camera {
    pub subject: Subject,
    /// One that was stopped stays at the front, and so keeps the rest waiting, as in the original.
    pub shots: VecDeque<Shot>,
    held: Vec<Object>,
    interrupted: BTreeMap<usize, Interrupted>,
}

/// A ship's missiles that are in flight.
pub fn missiles_of(game: &Combat, view: &View, ship: Object) -> Result<Vec<Round>> {
    let racks = game.arms.read(view, ship).racks;
    let mut rounds = game.munitions(view)?.rounds(view, view.position(ship).abi(), MISSILE_REACH, false)?.into_vec();
    rounds.retain(|round| round.owner == ship && racks.iter().any(|rack| rack.munition == round.kind));
    Ok(rounds)
}

impl Camera {
    pub fn status(&self) -> Status {
        if matches!(self.subject, Subject::Shot { .. }) { Status::Waiting } else { Status::Done }
    }

    pub fn forget_shots(&mut self) {
        self.shots.clear();
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        match &self.subject {
            Subject::Free => state.plain(b"-"),
            Subject::Shot { since } => state.plain(b"s").plain(since),
            Subject::Chase(ship) => state.plain(b"c").plain(ship),
            Subject::Missile { owner, id } => state.plain(b"m").plain(owner).plain(id),
        };
        state.list(&self.shots, |state, shot| {
            state.count(shot.path.map_or(0, |path| path + 1)).slice(&[shot.stand, shot.watched, shot.carrier]);
            state.plain(&shot.ticks).slice(&shot.held);
        });
        state.slice(&self.held).list(&self.interrupted, |state, (&seat, interrupted)| {
            state.count(seat).plain(&interrupted.view).plain(&interrupted.unseen);
        });
    }
}

impl Executor<'_> {
    /// Adds a shot after those that are waiting. With none waiting, it begins.
    pub(super) fn queue_shot(&mut self, call: &Call) -> Result {
        let path = match call.reference(0) {
            Some(Reference::Curve(first)) if first < self.roster.paths.len() => Some(first),
            _ => None,
        };
        let mut held = self.objects_of(&self.targets_in(call, 4));
        held.retain(|&object| self.is_ship(object));
        let shot = Shot {
            path,
            stand: self.first_in(call, 0),
            watched: self.first_in(call, 1),
            carrier: self.first_in(call, 3),
            ticks: (call.number(2).min(LONGEST_SECONDS) * TICKS_PER_SECOND).max(1),
            held,
        };
        if self.state.camera.shots.len() < MOST_SHOTS {
            self.state.camera.shots.push_back(shot);
        }
        if self.state.camera.shots.len() == 1 { self.cut_to_next_shot() } else { Ok(()) }
    }

    fn cut_to_next_shot(&mut self) -> Result {
        let since = self.world.tick();
        self.cut_to(if self.state.camera.shots.is_empty() { Subject::Free } else { Subject::Shot { since } })
    }

    pub(super) fn free_camera(&mut self) -> Result {
        self.cut_to(Subject::Free)
    }

    pub(super) fn chase(&mut self, ship: Object) -> Result {
        self.cut_to(if ship == Object::NONE { Subject::Free } else { Subject::Chase(ship) })
    }

    /// With no missile in flight, the camera stays as it is.
    pub(super) fn watch_missile(&mut self, owner: Object) -> Result {
        match missiles_of(self.game, self.world, owner)?.iter().map(|round| round.id).max() {
            Some(id) => self.cut_to(Subject::Missile { owner, id }),
            None => Ok(()),
        }
    }

    fn cut_to(&mut self, subject: Subject) -> Result {
        let camera = &mut self.state.camera;
        camera.subject = subject;
        let held = match (subject, camera.shots.front()) {
            (Subject::Shot { .. }, Some(shot)) => shot.held.clone(),
            _ => Vec::new(),
        };
        let released = std::mem::replace(&mut camera.held, held.clone());
        self.take_or_give_views();
        for (mut ships, is_held) in [(released, false), (held, true)] {
            ships.retain(|&ship| self.world.is_alive(ship));
            if !ships.is_empty() {
                self.ask("hold_still", values![self.names(&ships), is_held])?;
            }
        }
        Ok(())
    }

    /// One tick. It raises the events of the places that a shot passes.
    pub(super) fn advance_camera(&mut self) -> Result {
        match (self.state.camera.subject, self.state.camera.shots.front()) {
            (Subject::Shot { since }, Some(shot)) => {
                let age = self.world.tick() - since;
                for record in shot.path.iter().flat_map(|&path| self.roster.paths[path].reached_on(age, shot.ticks)) {
                    self.state.events.push(TriggerEvent::new(Target::whole(record), condition::CAMERA_REACHED, &[]));
                }
                if age >= shot.ticks {
                    self.state.camera.shots.pop_front();
                    self.cut_to_next_shot()?;
                }
            }
            (Subject::Chase(ship), _) if !self.world.is_alive(ship) => self.free_camera()?,
            (Subject::Missile { owner, id }, _) => {
                let is_flying = missiles_of(self.game, self.world, owner)?.iter().any(|round| round.id == id);
                if !is_flying {
                    self.free_camera()?;
                }
            }
            _ => {}
        }
        self.take_or_give_views();
        Ok(())
    }

    /// A player who is lost keeps their own view. A launch or a jump gets its own back afterwards.
    fn take_or_give_views(&mut self) {
        const LOST: ShipFlags = ShipFlags(ShipFlags::EXPLODING.0 | ShipFlags::EJECTED.0);
        for index in 0..self.world.seat_count() {
            let Seat { ship, view, unseen, flags, .. } = self.game.seats.read(self.world, index);
            let can_watch = self.game.standings.read(self.world, index).presence == Presence::FLYING
                && !flags.has(SeatFlags::DOOMED)
                && !self.game.is(self.world, ship, LOST);
            let is_to_watch = can_watch && self.state.camera.subject != Subject::Free;
            let is_watching = view == Name::new(VIEW);
            let mut seat = self.game.seat(self.world, index);
            if is_to_watch && !is_watching {
                self.state.camera.interrupted.insert(index, Interrupted { view, unseen });
                seat.lock_view(VIEW).row().unseen = Object::NONE;
            } else if !is_to_watch && is_watching {
                match self.state.camera.interrupted.remove(&index).filter(|before| before.view != Name::NONE) {
                    Some(before) => {
                        seat.row().view = before.view;
                        seat.row().unseen = before.unseen;
                    }
                    None => {
                        seat.end_cutaway();
                    }
                }
            }
        }
    }
}
