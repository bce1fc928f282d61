//! The explosion of order 43. A ball spreads from it, and each ship that the ball reaches is lost as it ends.

use super::Executor;
use crate::rules::kind;
use sortie_sdk::{abi::space::Vec3, events::Sound, prelude::*, state::StateWriter};

const SIZE: f64 = 50_000.0;
const LIFE: Ticks = Ticks(1500);
/// The ball appears this long after the flash, and spreads evenly to this radius.
const BALL_DELAY: Ticks = Ticks(450);
const REACH: f64 = 5.0 * SIZE;
const MOST_CAUGHT: usize = 80;
/// A ship that it reaches is thrown at this speed, and tumbles at up to this rate, both by the step.
const THROWN_SPEED: f64 = 200.0;
const TUMBLE: f64 = 0.15;
const LAST_SHAKE: f32 = 2.0;

sortie_sdk::events! {
    /// A retail mission's greatest explosion has begun, or its ball has appeared.
    pub struct SuperExplosion = "super_explosion" in Presentation {
        /// Where, in the world.
        at: Vec3,
        /// Its size. The ball spreads to five times that.
        size: f64,
        /// How long it has left.
        ticks: u32,
        /// Whether this is the ball.
        is_ball: bool,
    }
}

pub struct Blast {
    at: Vector,
    since: u32,
    /// The ships that were in reach as it began, and that the ball has yet to get to.
    caught: Vec<Object>,
    reached: Vec<Object>,
}

impl Blast {
    pub fn write_state(&self, state: &mut StateWriter) {
        state.vector(&self.at).plain(&self.since).slice(&self.caught).slice(&self.reached);
    }
}

impl Executor<'_> {
    /// It takes the place of any that is going on.
    pub(super) fn set_off_blast(&mut self, owner: Object) {
        let at = self.world.position(owner);
        let mut caught = self.game.ships.matching(self.world, |ship| {
            ship.kind != Name::NONE && ship.side != Side::NEUTRAL && !ship.flags.has(ShipFlags::DISABLED)
        });
        caught.retain(|&ship| {
            let is_proof = self.kind_of(ship).is_some_and(|kind| kind::PROOF_AGAINST_BLAST.contains(&kind));
            !is_proof
                && self.game.seat_of(self.world, ship).is_none()
                && (self.world.position(ship) - at).norm() <= REACH
        });
        caught.truncate(MOST_CAUGHT);
        self.state.blast = Some(Blast { at, since: self.world.tick(), caught, reached: Vec::new() });
        self.world.announce(SuperExplosion { at: at.abi(), size: SIZE, ticks: LIFE.0, is_ball: false });
        self.world.announce(Sound { name: "capital_explosion".into(), ..Sound::default() });
    }

    pub(super) fn advance_blast(&mut self) -> Result {
        let Some(mut blast) = self.state.blast.take() else { return Ok(()) };
        let age = self.world.tick() - blast.since;
        let ball_life = LIFE.0 - BALL_DELAY.0;
        if age == BALL_DELAY.0 {
            self.world.announce(SuperExplosion { at: blast.at.abi(), size: SIZE, ticks: ball_life, is_ball: true });
        }
        if age > BALL_DELAY.0 {
            let spread = f64::from(age - BALL_DELAY.0) / f64::from(ball_life);
            for seat in 0..self.world.seat_count() {
                self.game.seat(self.world, seat).shake(LAST_SHAKE * spread as f32);
            }
            let is_reached = |ship: &mut Object| (self.world.position(*ship) - blast.at).norm() <= REACH * spread;
            let reached: Vec<Object> = blast.caught.extract_if(.., is_reached).collect();
            for &ship in &reached {
                self.throw(ship, blast.at)?;
            }
            blast.reached.extend(reached);
        }
        if age < LIFE.0 {
            self.state.blast = Some(blast);
            return Ok(());
        }
        for ship in blast.reached {
            self.game.shipyard(self.world)?.destroy(self.world, ship, Object::NONE, 0)?;
        }
        Ok(())
    }

    fn throw(&mut self, ship: Object, from: Vector) -> Result {
        if !self.game.is_intact(self.world, ship) {
            return Ok(());
        }
        self.game.orders(self.world)?.clear(self.world, ship)?;
        let away = (self.world.position(ship) - from).try_normalize(1.0).unwrap_or_default();
        let rates = [TUMBLE; 3].map(|most| most * self.game.ship(self.world, ship).signed());
        self.game
            .ship(self.world, ship)
            .set_velocity(away * THROWN_SPEED)
            .set_rates(rates)
            .set_flag(ShipFlags::ADRIFT, true);
        Ok(())
    }
}
