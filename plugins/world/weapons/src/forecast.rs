//! Says what the local player's guns will fire on the ticks that are not yet confirmed. It changes nothing.

use crate::{
    Weapons,
    armament::Gun,
    directions,
    guns::{aimed_muzzle, try_pay_for_shot},
};
use sortie_sdk::{
    abi::{game::devices::GUNS, host::world::Body, space::TICKS_PER_STEP},
    combat::Mark,
    forecast::{Forecast, Predictor, TickActions},
    math::nose,
    munition::{Nature, Round},
    prelude::*,
};
use std::rc::Rc;

pub struct RoundPredictor {
    weapons: Rc<Weapons>,
    fire_guns: ActionId,
}

impl RoundPredictor {
    pub fn new(host: &Host, weapons: Rc<Weapons>) -> Result<Self> {
        Ok(Self { weapons, fire_guns: host.action("fire_guns")? })
    }

    fn is_ready(&self, view: &View, ship: Object) -> bool {
        let weapons = &self.weapons;
        weapons.can_fire(view, ship)
            && weapons.jams.ticks_left(view, ship) == 0
            && !weapons.directions.is_safe(view, ship, directions::GUNS)
            && !weapons.is_silenced_by_cloak(view, ship)
    }

    /// The round that a gun fires from a ship with this body, at a target that blind fire is leading or else ahead.
    fn round(&self, view: &View, gun: &Gun, body: &Body, target: Option<Mark>) -> Result<Round> {
        let stats = &gun.ammunition.stats;
        let file = self.weapons.game.munitions(view)?.file(stats.kind)?;
        let mode = file.get("velocity").and_then(|mode| mode.value.text());
        let inherited = if mode.is_some_and(|mode| mode != "own") { body.velocity.na() } else { Vector::zeros() };
        let muzzle = aimed_muzzle(gun, &body.pose.na(), target);
        Ok(Round {
            kind: stats.kind,
            position: muzzle.translation.vector.abi(),
            velocity: (nose(&muzzle) * stats.speed + inherited).abi(),
            rotation: muzzle.rotation.abi(),
            ..Round::default()
        })
    }
}

impl Predictor for RoundPredictor {
    fn predict(&self, view: &View, forecast: &mut Forecast) -> Result {
        let Weapons { game, gun_timers, .. } = &*self.weapons;
        let ship = game.local_seat(view).ship;
        let Some(armament) = self.weapons.armament(view, ship) else { return Ok(()) };
        let mut arms = game.arms.read(view, ship);
        let power = game.power(view, ship, GUNS);
        // Charged guns and beams are shown when they are confirmed.
        let is_plain = |gun: &Gun| !gun.is_charged() && !gun.ammunition.stats.nature.has(Nature::BEAM);
        if power <= 0.0 || !self.is_ready(view, ship) || !armament.chosen_guns(&arms).all(|(_, gun)| is_plain(gun)) {
            return Ok(());
        }

        let recharging = power * self.weapons.gun_condition(view, ship);
        let blind_target = self.weapons.blind_target(view, ship);
        let side = game.side_of(view, ship);
        let mut timers = gun_timers.read(view, ship);
        let mut rounds = RVec::new();
        for (actions, body) in TickActions::ahead(view, forecast).zip(forecast.path.iter().skip(1)) {
            if !actions.is_step() {
                continue;
            }
            armament.recharge(&mut arms, recharging);
            if !actions.is_held(self.fire_guns) {
                continue;
            }
            let steps = f64::from(actions.tick - view.tick()) / f64::from(TICKS_PER_STEP);
            let target = blind_target.map(|mark| Mark { position: mark.position + mark.velocity * steps, ..mark });
            for gun in timers.start_shots(&armament, &arms, actions.tick, target.is_some()) {
                if try_pay_for_shot(&mut arms, gun) {
                    let round = self.round(view, gun, body, target)?;
                    // They are newer than any round that is confirmed.
                    let id = u64::from(u32::MAX) + u64::from(actions.tick);
                    rounds.push(Round {
                        id,
                        owner: ship,
                        side,
                        born: actions.tick,
                        since: actions.tick.into(),
                        ..round
                    });
                }
            }
        }
        forecast.rounds = rounds;
        Ok(())
    }
}
