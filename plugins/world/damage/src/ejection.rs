//! How a pilot gets out in a pod, and what becomes of a player who does.

use crate::{
    DamageSystem,
    customs::Custom,
    fit::HullTable,
    loss::{Pending, WRECK_TUMBLE},
};
use sortie_sdk::{
    events::{Ejected, Fate, SeatLost},
    game::fault,
    math::locate,
    prelude::*,
};

/// A pod leaves upward at this speed, in units a step.
const POD_SPEED: f64 = 50.0;
/// It starts this share of its ship's radius above the ship's middle.
const POD_HEIGHT: f64 = 0.2;
/// How long a ship lasts after its pilot has left it.
pub const HULK_LIFE: Ticks = Ticks(200);
/// The fastest that a player's hulk tumbles, in radians a step.
const HULK_TUMBLE: f64 = WRECK_TUMBLE / 4.0;
/// How long a player waits in the pod.
const POD_WAIT: Ticks = Ticks(700);

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The odds that a player who ejects is rescued, captured or killed.
        #[setting(default = Vector::new(100.0, 0.0, 0.0), range = 0.0..=RescueOdds::MOST)]
        rescue_odds: Vector,
    }
}

/// What becomes of a player who ejects.
#[derive(Clone, Copy, PartialEq)]
enum PilotFate {
    Rescued,
    Captured,
    Killed,
}

impl PilotFate {
    /// What events call it.
    fn word(self) -> &'static str {
        match self {
            Self::Rescued => "rescued",
            Self::Captured => "captured",
            Self::Killed => "killed",
        }
    }
}

/// How likely each fate is, beside the others.
#[derive(Clone, Copy)]
pub struct RescueOdds {
    pub rescued: f64,
    pub captured: f64,
    pub killed: f64,
}

impl RescueOdds {
    /// The most that any of them may be.
    pub const MOST: f64 = 1e6;

    fn total(self) -> f64 {
        self.rescued + self.captured + self.killed
    }

    /// The fate that a draw of the game's generator picks. With no odds at all, it is rescue.
    fn pick(self, draw: u32) -> PilotFate {
        let pick = f64::from(draw) / f64::from(Random::MAX + 1) * self.total();
        if pick < self.rescued || self.total() == 0.0 {
            PilotFate::Rescued
        } else if pick < self.rescued + self.captured {
            PilotFate::Captured
        } else {
            PilotFate::Killed
        }
    }
}

impl DamageSystem {
    /// Ejects each player who has pressed the key, and is free to.
    pub fn eject_players(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            if world.is_pressed(seat, self.eject_key) && self.can_eject(world, ship)? {
                self.eject_player(world, seat, ship)?;
            }
        }
        Ok(())
    }

    /// A player must be aboard, and their ship under no order but to obey them.
    fn can_eject(&self, view: &View, ship: Object) -> Result<bool> {
        let is_aboard = self.game.is_intact(view, ship) && !self.game.is(view, ship, ShipFlags::EJECTED);
        if !is_aboard || !self.customs.has(Custom::Ejection) {
            return Ok(false);
        }
        Ok(self.game.orders(view)?.stack(view, ship)?.len() <= 1)
    }

    /// The pod becomes the seat's ship.
    fn eject_player(&self, world: &mut World, seat: usize, ship: Object) -> Result {
        let Some(pod) = self.launch_pod(world, ship)? else { return Ok(()) };
        self.game.orders(world)?.clear(world, ship)?;
        self.set_adrift(world, ship, HULK_TUMBLE);
        self.schedule(world, ship, Pending::DESTRUCTION, HULK_LIFE);
        self.schedule(world, pod, Pending::FATE, POD_WAIT);
        let mut seat = self.game.seat(world, seat);
        seat.row().ship = pod;
        seat.set_flag(SeatFlags::DOOMED, false).set_flag(SeatFlags::ENGINE, false).lock_view("eject");
        Ok(())
    }

    /// Throws a ship's pod clear and returns it, if the ship has one and its pilot can get out.
    pub fn launch_pod(&self, world: &mut World, ship: Object) -> Result<Option<Object>> {
        let game = &self.game;
        let Some(pod_type) = game.type_table::<HullTable>(world, ship, "hull")?.pod else { return Ok(None) };
        let name = format!("{}.pod", world.name_of(ship));
        if world.find(&name).is_some() || game.is(world, ship, ShipFlags::LOCKED_IN) {
            return Ok(None);
        }
        let record = Fields::default().with("name", name).with("type", pod_type.value);
        let pod = game.shipyard(world)?.make(world, &Node::from_value("", &record.into()))?;

        let from = world.place(ship);
        let Ship { radius, side, .. } = game.ships.read(world, ship);
        let position = locate(&from, Vector::y() * -POD_HEIGHT * radius);
        let velocity = world.velocity(ship) + from.rotation * Vector::y() * -POD_SPEED;
        world.put(pod, &place(position, from.rotation));
        game.ships.change(world, pod, |pod| pod.side = side);
        game.ship(world, pod).set_velocity(velocity).pass_through(ship).set_flag(ShipFlags::EJECTED, true);
        game.ship(world, ship).set_flag(ShipFlags::EJECTED, true);
        world.emit(Ejected { ship, pod });
        Ok(Some(pod))
    }

    fn current_rescue_odds(&self, view: &View) -> Result<RescueOdds> {
        if let Some(odds) = self.rescue_odds.get() {
            return Ok(odds);
        }
        let [rescued, captured, killed] = self.game.mission::<MissionKeys>(view)?.rescue_odds.into();
        Ok(RescueOdds { rescued, captured, killed })
    }

    /// A player's wait in their pod is over. Whatever becomes of them, they are out of the mission.
    pub fn decide_fate(&self, world: &mut World, pod: Object) -> Result {
        // They may have been given another ship meanwhile.
        let Some(seat) = self.game.seat_of(world, pod) else { return Ok(()) };
        let odds = self.current_rescue_odds(world)?;
        if odds.total() == 0.0 {
            let is_fixed = self.settings.zero_rescue_odds;
            let cause = Error::new("the mission's rescue_odds are all zero");
            fault(&self.game.host, world, is_fixed, cause, "the pilot is rescued");
            if !is_fixed {
                return Ok(());
            }
        }
        let fate = odds.pick(world.draw()).word();
        world.emit(Fate { ship: pod, fate: fate.into(), seat: Some(seat) });
        world.emit(SeatLost { seat, ship: pod, cause: fate.into() });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fate_has_its_share_of_the_32768_draws() {
        let odds = RescueOdds { rescued: 2.0, captured: 1.0, killed: 1.0 };
        let count = |fate: PilotFate| (0..=Random::MAX).filter(|&draw| odds.pick(draw) == fate).count();
        assert_eq!(count(PilotFate::Rescued), 16_384);
        assert_eq!(count(PilotFate::Captured), 8192);
        assert_eq!(count(PilotFate::Killed), 8192);
    }
}
