//! What a round does when it reaches a ship: it stops, rips through or bounces.

use crate::{RoundSystem, file::Struck, round::LiveRound};
use sortie_sdk::{
    abi::game::collision::Contact,
    events::{Bounced, Impact},
    host::call,
    math::seen_from,
    munition::{HookRef, Verdict},
    prelude::*,
};

/// A round that bounces starts again this far off the surface.
const BOUNCE_CLEARANCE: f64 = 2.0;

impl RoundSystem {
    /// Carries out a round's impact, if that is due.
    pub fn resolve_impact(&self, world: &mut World, live: &mut LiveRound) -> Result {
        let now = world.tick();
        let Some(impact) = live.impact.take_if(|impact| impact.time <= now.into()) else { return Ok(()) };
        let contact = &impact.contact;
        live.advance(impact.time);
        let struck = self.classify(world, contact.object);
        let mut verdict = if world.is_alive(contact.object) && !self.is_craft_of(world, contact.object, live.round.side)
        {
            self.ask_hooks(world, |hook, world| hook.hit(world, &live.round, contact))
        } else {
            Verdict::PASS
        };
        if verdict == Verdict::USUAL && self.can_bounce(world, live, contact.object) {
            verdict = self.ask_hooks(world, |hook, world| hook.bounce(world, &live.round, contact));
            if verdict == Verdict::USUAL {
                bounce(world, live, contact);
                return Ok(());
            }
        }
        live.last_struck = contact.object;
        live.is_over = verdict == Verdict::VANISH;
        if matches!(verdict, Verdict::PASS | Verdict::VANISH) {
            return Ok(());
        }
        self.deal_blow(world, live, contact)?;
        world.emit(Impact {
            munition: live.munition.name.into(),
            ship: contact.object,
            by: live.round.owner,
            with: struck.word().into(),
            at: live.round.position,
            normal: contact.normal,
        });
        let rips_through = live.munition.keys.rips && verdict == Verdict::USUAL && struck != Struck::Scenery;
        if !rips_through {
            stop(live, struck, now);
        }
        Ok(())
    }

    fn classify(&self, view: &View, ship: Object) -> Struck {
        let flags = self.game.ships.read(view, ship).flags;
        if flags.has(ShipFlags::SCENERY) {
            Struck::Scenery
        } else if flags.has(ShipFlags::INERT) || flags.has(ShipFlags::EXPLODING) {
            Struck::Inert
        } else {
            Struck::Living
        }
    }

    /// The first verdict of any hook that is not the usual one.
    fn ask_hooks(&self, world: &mut World, ask: impl Fn(&HookRef, &mut World) -> Result<Verdict>) -> Verdict {
        for hook in self.hooks.all(world).iter() {
            let verdict = call(hook, |hook| ask(hook, world)).unwrap_or(Verdict::USUAL);
            if verdict != Verdict::USUAL {
                return verdict;
            }
        }
        Verdict::USUAL
    }

    fn can_bounce(&self, view: &View, live: &LiveRound, off: Object) -> bool {
        live.bounces < live.munition.keys.bounces && self.game.is(view, off, ShipFlags::CAPITAL)
    }

    fn deal_blow(&self, world: &mut World, live: &LiveRound, contact: &Contact) -> Result {
        let round = &live.round;
        let keys = &live.munition.keys;
        let impact_share = live.blocks.as_ref().map_or(1.0, |blocks| blocks.impact_share);
        let mut blow = Blow {
            victim: contact.object,
            by: round.owner,
            munition: round.kind,
            at: contact.at,
            part: contact.part,
            cause: keys.cause(),
            ..keys.damage.blow(round.strength * impact_share)
        };
        // The original takes the point where its beam enters, which is in the ship's frame, for one in the world's.
        if keys.charged && !self.settings.nova_quadrant {
            blow.at = seen_from(&world.place(contact.object), contact.at.na()).abi();
        }
        for hook in self.hooks.all(world).iter() {
            call(hook, |hook| hook.damage(world, round, &mut blow));
        }
        if blow.shield + blow.hull + blow.component > 0.0 {
            self.game.strike(world, &[blow])?;
        }
        Ok(())
    }
}

/// A plain shot is over at once. A round with blocks stays where it hit while they answer.
fn stop(live: &mut LiveRound, struck: Struck, now: u32) {
    match &mut live.blocks {
        Some(blocks) => blocks.stop(&live.munition, struck, now),
        None => live.is_over = true,
    }
    live.round.since = now.into();
}

/// A velocity after a bounce off a moving surface, which keeps a share of the speed between the two.
fn rebound(velocity: Vector, surface_velocity: Vector, normal: Vector, share_kept: f64) -> Vector {
    let closing = velocity - surface_velocity;
    surface_velocity + (closing - normal * 2.0 * closing.dot(&normal)) * share_kept
}

fn bounce(world: &mut World, live: &mut LiveRound, contact: &Contact) {
    let round = &mut live.round;
    let normal = contact.normal.na();
    let velocity =
        rebound(round.velocity.na(), world.velocity(contact.object), normal, live.munition.keys.bounce_speed);
    round.position = (round.position.na() + normal * BOUNCE_CLEARANCE).abi();
    round.velocity = velocity.abi();
    round.rotation = look_at(Vector::zeros(), velocity, round.rotation.na()).rotation.abi();
    live.bounces += 1;
    if let Some(blocks) = &mut live.blocks {
        blocks.ask_triggers_again(&live.munition, world.tick());
    }
    world.emit(Bounced {
        munition: live.munition.name.into(),
        ship: contact.object,
        by: round.owner,
        at: round.position,
        normal: contact.normal,
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bounce_mirrors_the_speed_into_the_surface_and_keeps_its_share() {
        let after = rebound(Vector::new(100.0, 0.0, 400.0), Vector::zeros(), -Vector::z(), 0.5);
        assert_eq!(after, Vector::new(50.0, 0.0, -200.0));
    }

    #[test]
    fn a_surface_that_is_coming_on_adds_twice_its_speed() {
        let after = rebound(Vector::z() * 400.0, Vector::z() * -30.0, -Vector::z(), 1.0);
        assert_eq!(after, Vector::z() * -460.0);
    }
}
