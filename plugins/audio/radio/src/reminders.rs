//! What each player is told of their own situation: a missile, leave to land, a jump on offer, a pod nearby.

use crate::{
    channel::Manner,
    chatter::{Chatter, Topic, WARNING_LIFE},
    occasions::{controller, pilot},
};
use sortie_sdk::{abi::game::order::OrderProperties, prelude::*};

impl Chatter {
    fn warn_of_missile(&self, world: &mut World, seat: usize, ship: Object) -> Result {
        let is_chased = self.radio.game.is_chased(world, ship);
        if is_chased && self.may_remark(seat) && self.try_topic(world, seat, Topic::Missile) {
            self.controller_says(world, &[seat], controller::MISSILE, Some(WARNING_LIFE))?;
        }
        Ok(())
    }

    fn remind_to_land(&self, world: &mut World, seat: usize) -> Result {
        let is_cleared = self.radio.game.seats.read(world, seat).flags.has(SeatFlags::CLEARED_TO_LAND);
        if is_cleared && !self.is_silenced() && self.try_topic(world, seat, Topic::Landing) {
            self.controller_says(world, &[seat], controller::LAND, None)?;
        }
        Ok(())
    }

    fn remind_to_jump(&self, world: &mut World, seat: usize) -> Result {
        let is_offered = world.is_alive(self.radio.game.seats.read(world, seat).jump);
        if !is_offered {
            self.rows.change(world, seat, |row| {
                row.jump_calls = 0;
                row.rests_until[Topic::Jump as usize] = 0;
            });
            return Ok(());
        }
        let calls_made = self.rows.read(world, seat).jump_calls as usize;
        if let Some(occasion) = controller::JUMP_CALLS.get(calls_made)
            && self.try_topic(world, seat, Topic::Jump)
        {
            self.rows.change(world, seat, |row| row.jump_calls += 1);
            self.controller_says(world, &[seat], occasion, None)?;
        }
        Ok(())
    }

    fn report_pod(&self, world: &mut World, seat: usize, ship: Object) {
        let row = self.rows.read(world, seat);
        let is_seen = world.tick() == row.pod_seen_on && self.radio.game.is_intact(world, row.pod);
        if !is_seen || !self.radio.channel(seat).is_free() {
            return;
        }
        if let Some(&wingman) = self.radio.wingmen_of(world, ship).last() {
            self.pilot_says(world, &[seat], wingman, pilot::POD_SEEN, Manner::Usual);
        }
    }
}

impl System for Chatter {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        let game = &self.radio.game;
        for (seat, ship) in game.players(world) {
            if game.order_has(world, ship, OrderProperties::PILOTED) {
                self.warn_of_missile(world, seat, ship)?;
                self.remind_to_land(world, seat)?;
                self.remind_to_jump(world, seat)?;
                self.report_pod(world, seat, ship);
                self.call_sightings(world, seat, ship)?;
            }
        }
        Ok(())
    }
}
