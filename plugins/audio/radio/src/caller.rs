//! What a player can tell a wingman, the carrier or an enemy, and what comes of it. Only that player hears the answer.

use crate::{
    network::{REPLY_DELAY, RadioNetwork},
    occasions::{carrier, pilot, player},
};
use sortie_sdk::{
    events::{Backup, Commanded, Refused},
    host::call,
    prelude::*,
};

const FIGHT: Name = Name::new("fight");
const FORMATION: Name = Name::new("formation");
const ESCORT: Name = Name::new("escort");
const FIGHTER: Name = Name::new("fighter");
/// How long a report of damage takes.
const STATUS_DELAY: Ticks = Ticks(250);
/// How long a wingman who has backed off leaves that target alone.
const BACK_OFF_TIME: Ticks = Ticks(3000);
/// A wingman is well with this many quadrants' worth of armour, of four.
const GOOD_ARMOUR: f64 = 3.0;
/// Below this many, they are in a poor way.
const FAIR_ARMOUR: f64 = 2.0;

/// What can be said to a wingman.
#[derive(Clone, Copy, PartialEq)]
pub enum WingOrder {
    Attack,
    Help,
    FormUp,
    Engage,
    BackOff,
    Status,
    Praise,
    Scold,
}

impl WingOrder {
    /// The occasion of the player's line, and of the answer of a wingman who does it.
    fn occasion(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Help => "help",
            Self::FormUp => "form_up",
            Self::Engage => "engage",
            Self::BackOff => "back_off",
            Self::Status => "status",
            Self::Praise => "praise",
            Self::Scold => "scold",
        }
    }
}

/// The index of the weight in which a share of all the weights, from 0 to 1, ends.
fn weighted_index(weights: &[f64], share: f64) -> usize {
    let mut left = share * weights.iter().sum::<f64>();
    for (index, weight) in weights.iter().enumerate() {
        left -= weight;
        if left < 0.0 {
            return index;
        }
    }
    0
}

/// One player, speaking.
pub struct Caller<'a> {
    pub radio: &'a RadioNetwork,
    pub orders: &'a Lookup<OrderRef>,
    pub seat: usize,
    pub ship: Object,
}

impl Caller<'_> {
    fn is_enemy_target(&self, view: &View, other: Object) -> bool {
        self.radio.game.is_valid_target(view, other) && self.radio.game.are_enemies(view, self.ship, other)
    }

    /// The player's target, if it is an enemy.
    pub fn targeted_enemy(&self, view: &View) -> Option<Object> {
        let target = self.radio.game.aims.read(view, self.ship).target;
        if self.is_enemy_target(view, target) { Some(target) } else { None }
    }

    /// The player's carrier.
    pub fn home(&self, view: &View) -> Object {
        self.radio.game.seats.read(view, self.seat).home
    }

    /// The enemies that an order is about, which for some orders are none. If it lacks one that it needs, it cannot
    /// be given, and there is no list.
    pub fn subjects(&self, view: &View, order: WingOrder) -> Option<Vec<Object>> {
        match order {
            WingOrder::Attack | WingOrder::BackOff => Some(vec![self.targeted_enemy(view)?]),
            WingOrder::Help => {
                let mut attackers = self.radio.game.aims.matching(view, |aim| aim.target == self.ship);
                attackers.retain(|&ship| self.is_enemy_target(view, ship));
                if attackers.is_empty() {
                    attackers.push(self.targeted_enemy(view)?);
                }
                Some(attackers)
            }
            _ => Some(Vec::new()),
        }
    }

    /// Tells the player that what they asked for cannot be done.
    pub fn refuse(&self, view: &View) {
        view.announce(Refused { ship: self.ship, seat: Some(self.seat) });
    }

    fn is_busy(&self, view: &View, ship: Object) -> bool {
        let game = &self.radio.game;
        if game.is(view, ship, ShipFlags::BUSY) {
            return true;
        }
        let Some(order) = self.orders.get(view, game.tasks.read(view, ship).order) else { return false };
        call(&order, OrderRef::traits).is_some_and(|traits| traits.priority > 0)
    }

    /// The occasion of a wingman's reason not to act on an order, if they have one.
    fn excuse(&self, view: &View, ship: Object, order: WingOrder, subjects: &[Object]) -> Option<&'static str> {
        if self.is_busy(view, ship) {
            return Some(pilot::BUSY);
        }
        let is_on_subject = subjects.contains(&self.radio.game.aims.read(view, ship).target);
        match order {
            WingOrder::Attack | WingOrder::Help if is_on_subject => Some(pilot::ALREADY),
            WingOrder::BackOff if !is_on_subject => Some(pilot::ALREADY),
            _ => None,
        }
    }

    /// Ends a fight that has an order beneath it, so that fights do not pile up.
    fn end_fight(&self, world: &mut World, ship: Object) -> Result {
        let orders = self.radio.game.orders(world)?;
        if let [_, .., top] = orders.stack(world, ship)?.as_slice()
            && top.order == FIGHT
        {
            orders.pop(world, ship)?;
        }
        Ok(())
    }

    fn start_fight(&self, world: &mut World, ship: Object, target: Object) -> Result {
        self.end_fight(world, ship)?;
        self.radio.game.aims.change(world, ship, |aim| aim.shunned_until = 0);
        self.radio.game.order(world, ship, FIGHT, target)?;
        Ok(())
    }

    fn back_off(&self, world: &mut World, ship: Object, target: Object) -> Result {
        let until = world.tick() + BACK_OFF_TIME.0;
        self.radio.game.aims.change(world, ship, |aim| {
            aim.shunned = target;
            aim.shunned_until = until;
        });
        self.end_fight(world, ship)
    }

    /// Replaces all of a wingman's orders with one that is about the player.
    fn follow_player(&self, world: &mut World, ship: Object, order: Name) -> Result {
        let wing = self.radio.wingmen_of(world, self.ship);
        let number = wing.iter().position(|&wingman| wingman == ship).unwrap_or_default() as u32;
        let orders = self.radio.game.orders(world)?;
        orders.clear(world, ship)?;
        orders.push(world, ship, &Task { order, target: self.ship, number, ..Task::default() })?;
        Ok(())
    }

    fn obey(&self, world: &mut World, ship: Object, order: WingOrder, subjects: &[Object]) -> Result {
        match order {
            WingOrder::Attack | WingOrder::Help => {
                let target = subjects[world.draw() as usize % subjects.len()];
                self.start_fight(world, ship, target)
            }
            WingOrder::BackOff => self.back_off(world, ship, subjects[0]),
            WingOrder::FormUp => self.follow_player(world, ship, FORMATION),
            WingOrder::Engage => self.follow_player(world, ship, ESCORT),
            WingOrder::Status | WingOrder::Praise | WingOrder::Scold => Ok(()),
        }
    }

    /// One of those who are willing. But for backing off, the further from the player the likelier.
    fn pick_volunteer(&self, world: &mut World, willing: &[Object], order: WingOrder) -> Object {
        let weight = |&ship: &Object| match order {
            WingOrder::BackOff => 1.0,
            _ => (world.position(ship) - world.position(self.ship)).norm(),
        };
        let weights: Vec<f64> = willing.iter().map(weight).collect();
        let share = f64::from(world.draw()) / f64::from(Random::MAX + 1);
        willing[weighted_index(&weights, share)]
    }

    /// The occasion of a wingman's report of their damage.
    fn status_of(&self, view: &View, ship: Object) -> &'static str {
        let armour: f64 = self.radio.game.armour_shares(view, ship).iter().sum();
        if armour >= GOOD_ARMOUR {
            pilot::STATUS_GOOD
        } else if armour >= FAIR_ARMOUR {
            pilot::STATUS_FAIR
        } else {
            pilot::STATUS_POOR
        }
    }

    /// Has those of some wingmen who can act on an order do so, and one answer. If none can, the first says why.
    fn command(&self, world: &mut World, wingmen: &[Object], order: WingOrder, subjects: &[Object]) -> Result {
        let mut willing = wingmen.to_vec();
        willing.retain(|&ship| self.excuse(world, ship, order, subjects).is_none());
        if willing.is_empty() {
            let excuse = self.excuse(world, wingmen[0], order, subjects).unwrap_or_default();
            self.radio.reply(world, self.seat, wingmen[0], excuse, REPLY_DELAY);
            return Ok(());
        }
        let volunteer = self.pick_volunteer(world, &willing, order);
        let all_go = self.radio.settings.whole_wing || matches!(order, WingOrder::FormUp | WingOrder::Engage);
        for ship in willing {
            if all_go || ship == volunteer {
                self.obey(world, ship, order, subjects)?;
                world.emit(Commanded { ship, word: order.occasion().into() });
            }
        }
        self.radio.reply(world, self.seat, volunteer, order.occasion(), REPLY_DELAY);
        Ok(())
    }

    /// Gives an order to one wingman, or with none to them all. Other players take no orders.
    pub fn tell(&self, world: &mut World, order: WingOrder, wingman: Option<Object>) -> Result {
        let wingmen = match wingman {
            Some(wingman) => vec![wingman],
            None => self.radio.wingmen_of(world, self.ship),
        };
        let (Some(subjects), Some(&first)) = (self.subjects(world, order), wingmen.first()) else {
            self.refuse(world);
            return Ok(());
        };
        self.radio.say_own_words(world, self.seat, order.occasion());
        match order {
            WingOrder::Status => self.radio.reply(world, self.seat, first, self.status_of(world, first), STATUS_DELAY),
            WingOrder::Praise | WingOrder::Scold => {
                self.radio.reply(world, self.seat, first, order.occasion(), REPLY_DELAY);
            }
            _ => self.command(world, &wingmen, order, &subjects)?,
        }
        Ok(())
    }

    /// Taunts the player's target. A fighter that is free to, and is not another player's, turns on them.
    pub fn taunt(&self, world: &mut World, number: usize) -> Result {
        let game = &self.radio.game;
        self.radio.say_own_words(world, self.seat, &player::taunt(number));
        let Some(enemy) = self.targeted_enemy(world) else { return Ok(()) };
        let is_provoked = game.ships.read(world, enemy).class == FIGHTER
            && !self.radio.is_player(world, enemy)
            && !self.is_busy(world, enemy)
            && game.aims.read(world, enemy).target != self.ship;
        if is_provoked {
            self.radio.reply(world, self.seat, enemy, pilot::PROVOKED, REPLY_DELAY);
            self.start_fight(world, enemy, self.ship)?;
        }
        Ok(())
    }

    /// Asks the carrier for backup. An offer of it goes to whichever player asks first.
    pub fn call_for_backup(&self, world: &mut World) {
        let is_coming = self.radio.switches.backup_offered.take();
        let answer = if is_coming { carrier::BACKUP } else { carrier::BACKUP_REFUSED };
        self.radio.say_own_words(world, self.seat, player::BACKUP);
        self.radio.reply_from_bridge(world, self.seat, self.home(world), answer);
        if is_coming {
            world.emit(Backup { ship: self.ship });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_weight_takes_its_share_and_one_of_nothing_takes_none() {
        let weights = [1.0, 0.0, 3.0];
        assert_eq!([0.0, 0.24, 0.25, 0.99].map(|share| weighted_index(&weights, share)), [0, 0, 2, 2]);
    }

    #[test]
    fn with_no_weight_at_all_the_first_is_picked() {
        assert_eq!(weighted_index(&[0.0, 0.0], 0.7), 0);
    }
}
