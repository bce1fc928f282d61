//! One round in flight.

use crate::{blocks::BlockState, catalogue::Munition, file::VelocityMode, welds::BlockSet};
use sortie_sdk::{
    abi::{game::collision::Contact, space::TICKS_PER_STEP},
    math::nose,
    munition::{Conduct, Firing, Round, position_at},
    prelude::*,
};
use std::rc::Rc;

/// A round with no tracer is aimed at a point this far ahead.
const FAR_AHEAD: f64 = 1e9;

/// What a round is about to run into.
#[derive(Clone)]
pub struct PendingImpact {
    pub contact: Contact,
    /// When, in ticks.
    pub time: f64,
}

/// A round, with all that only this plugin knows of it. What few rounds need is boxed, so that the list stays small.
#[derive(Clone)]
pub struct LiveRound {
    pub round: Round,
    pub munition: Rc<Munition>,
    /// The time, in ticks, up to which its path has been swept.
    pub swept_to: f64,
    pub impact: Option<Box<PendingImpact>>,
    /// A plain shot has none.
    pub blocks: Option<Box<BlockState>>,
    /// The last ship that it reached. It flies on through that one.
    pub last_struck: Object,
    pub bounces: u32,
    /// It leaves the list at the end of this tick's work.
    pub is_over: bool,
}

/// Turns a round by chance as it leaves, by at most so many degrees each way.
fn scatter(world: &mut World, degrees: f64) -> Rotation {
    let mut random = Random(world.draw());
    let yaw = degrees.to_radians() * random.signed();
    let pitch = degrees.to_radians() * random.signed();
    about_y(yaw) * about_x(pitch)
}

impl LiveRound {
    pub fn new(game: &Combat, world: &mut World, id: u64, munition: Rc<Munition>, firing: &Firing) -> Self {
        let now = world.tick();
        let mut pose = firing.pose.na();
        if munition.keys.scatter > 0.0 {
            pose.rotation *= scatter(world, munition.keys.scatter);
        }
        let forward = nose(&pose);
        let inherited = munition.keys.inherited(firing);
        let is_stable = munition.keys.velocity == VelocityMode::Stable;
        let is_plain_shot = munition.blocks.is_empty() && !is_stable;
        let mark = if !is_plain_shot && world.is_alive(firing.tracer) {
            game.mark(world, firing.tracer, firing.tracer_part, When::Now).position
        } else {
            pose.translation.vector + forward * FAR_AHEAD
        };
        let round = Round {
            id,
            kind: firing.kind,
            owner: firing.owner,
            tracer: firing.tracer,
            tracer_part: firing.tracer_part,
            position: firing.pose.position,
            velocity: (forward * munition.stats.speed + inherited).abi(),
            rotation: pose.rotation.abi(),
            mark: mark.abi(),
            since: now.into(),
            growth: 1.0,
            strength: firing.strength,
            born: now,
            side: firing.side,
            conduct: if is_stable { Conduct::CARRIED } else { Conduct::default() },
            luck: firing.luck,
            ..Round::default()
        };
        let blocks = if is_plain_shot { None } else { Some(Box::new(BlockState::new(&munition, now, inherited))) };
        Self {
            round,
            munition,
            swept_to: now.into(),
            impact: None,
            blocks,
            last_struck: Object::NONE,
            bounces: 0,
            is_over: false,
        }
    }

    /// The tick on which its life ends.
    #[inline]
    pub fn expires_on(&self) -> u32 {
        self.round.born + self.munition.stats.life
    }

    /// Whether it has flown to the end of its life, with nothing in its way.
    pub fn has_expired(&self, now: u32) -> bool {
        self.impact.is_none() && self.swept_to.min(now.into()) >= self.expires_on().into()
    }

    /// The next tick on which it needs attention.
    #[inline]
    pub fn due(&self) -> u32 {
        let mut due = self.expires_on();
        if let Some(impact) = &self.impact {
            due = due.min(impact.time.ceil() as u32);
        }
        if let Some(blocks) = &self.blocks {
            due = due.min(blocks.due());
        }
        due
    }

    /// Moves it on to a time in ticks, or as far toward that as its path has been swept.
    #[inline]
    pub fn advance(&mut self, time: f64) {
        let time = time.min(self.swept_to);
        let round = &mut self.round;
        if time > round.since {
            round.flown += round.velocity.na().norm() * (time - round.since) / f64::from(TICKS_PER_STEP);
            round.position = position_at(round, time).abi();
            round.since = time;
        }
    }

    /// Its motion has changed, so what was found of its path no longer holds.
    pub fn forget_path(&mut self) {
        self.swept_to = self.round.since;
        self.impact = None;
    }

    /// The round that some of its blocks make when they come free. It has the same id.
    pub fn piece(&self, blocks: BlockSet, now: u32) -> Self {
        let mut piece = self.clone();
        if let Some(state) = &mut piece.blocks {
            state.keep_only(&self.munition, blocks, now);
        }
        if let Some(foremost) = blocks.foremost() {
            let kick = self.round.rotation.na() * self.munition.blocks[foremost].kick;
            piece.round.velocity = (self.round.velocity.na() + kick).abi();
        }
        piece.forget_path();
        piece
    }
}
