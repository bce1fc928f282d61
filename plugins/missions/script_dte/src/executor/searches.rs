//! The orders that look through a ship, group or squad each time that they come to the top of a stack, and put another
//! order above themselves. They end when there is nothing left to find.

use super::Executor;
use crate::{
    flying,
    reference::{Member, Target},
};
use sortie_sdk::{class, prelude::*};

/// In the task of each, `index` is a [packed](Member::packed) member. This one finds something to fight.
pub const HUNT: &str = "sl_hunt";
/// This one finds something to scoop up.
pub const GATHER: &str = "sl_gather";

const FIGHT: Name = Name::new("fight");
const CIRCLE: Name = Name::new("circle");
const SCOOP: Name = Name::new("scoop");
/// A fighter leaves alone what so many others are fighting.
const MOST_ATTACKERS: u32 = 2;

pub fn is_search(order: Name) -> bool {
    order == Name::new(HUNT) || order == Name::new(GATHER)
}

/// An order that is aimed at a ship, or at the component with a number.
pub fn aimed_task(order: Name, target: Object, component: Option<u8>) -> Task {
    let index = component.map_or(0, i32::from);
    Task { order, target, index, has_index: component.is_some().into(), ..Task::default() }
}

/// A ship or component that a search might pick.
struct Prospect {
    ship: Object,
    component: Option<u8>,
    squared_distance: f64,
    /// How many ships already have each of these orders, aimed at it.
    fighting: u32,
    circling: u32,
    scooping: u32,
}

impl Prospect {
    fn task(&self, order: Name) -> Task {
        aimed_task(order, self.ship, self.component)
    }
}

/// The nearest, where each is as many times as far off, squared, as `weight` says.
fn lightest<'a>(all: impl Iterator<Item = &'a Prospect>, weight: fn(&Prospect) -> u32) -> Option<&'a Prospect> {
    let weigh = |prospect: &Prospect| prospect.squared_distance * f64::from(weight(prospect));
    all.min_by(|one, other| weigh(one).total_cmp(&weigh(other)))
}

impl Executor<'_> {
    /// The order that a search gives next, if it finds anything.
    pub(super) fn search(&self, ship: Object, task: &Task) -> Option<Task> {
        let targets = self.roster.dte.targets_in(Member::unpacked(task.index)?);
        let prospects = self.prospects(ship, &targets);
        let is = |prospect: &Prospect, flag: ShipFlags| self.game.is(self.world, prospect.ship, flag);
        if task.order == Name::new(GATHER) {
            let free = prospects.iter().filter(|prospect| prospect.scooping == 0 && !is(prospect, ShipFlags::CLOAKED));
            return Some(lightest(free, |_| 1)?.task(SCOOP));
        }

        let own_class = self.game.ships.read(self.world, ship).class;
        let aim = self.game.aims.read(self.world, ship);
        let can_fight = |prospect: &&Prospect| {
            let is_crowded = own_class == Name::new("fighter") && prospect.fighting >= MOST_ATTACKERS;
            let is_set_aside = prospect.ship == aim.shunned && self.world.tick() < aim.shunned_until;
            !is_crowded && !is_set_aside && !is(prospect, ShipFlags::CLOAKED)
        };
        let manned = || prospects.iter().filter(|prospect| !is(prospect, ShipFlags::EJECTED));
        match lightest(manned().filter(can_fight), |prospect| 1 + prospect.fighting) {
            Some(prey) if own_class == class::TORPEDO => Some(prey.task(Name::new(flying::TORPEDO))),
            Some(prey) => Some(prey.task(FIGHT)),
            None => Some(lightest(manned(), |prospect| 2 + prospect.fighting + prospect.circling)?.task(CIRCLE)),
        }
    }

    /// Those of some targets that are there to be aimed at, even if they are cloaked or their pilots have left them.
    fn prospects(&self, searcher: Object, targets: &[Target]) -> Vec<Prospect> {
        let mut prospects = Vec::new();
        for &Target { ship: record, component } in targets {
            let Some(ship) = self.object(record).filter(|&ship| ship != searcher) else { continue };
            let is_there = self.game.is_intact(self.world, ship)
                && self.game.is(self.world, ship, ShipFlags::TARGETABLE)
                && !self.game.is(self.world, ship, ShipFlags::DISABLED)
                && component.is_none_or(|component| self.has_component(ship, component));
            if is_there {
                let part = component.and_then(|index| self.part_of(ship, index)).map_or(0, |part| part as u32 + 1);
                let gap = self.game.mark(self.world, ship, part, When::Now).position - self.world.position(searcher);
                let squared_distance = gap.norm_squared();
                prospects.push(Prospect { ship, component, squared_distance, fighting: 0, circling: 0, scooping: 0 });
            }
        }
        for (_, task) in self.game.tasks.iter(self.world) {
            let is_its_aim = |prospect: &&mut Prospect| {
                let own = prospect.task(task.order);
                (own.target, own.has_index, own.index) == (task.target, task.has_index, task.index)
            };
            if [FIGHT, CIRCLE, SCOOP].contains(&task.order)
                && let Some(prospect) = prospects.iter_mut().find(is_its_aim)
            {
                prospect.fighting += u32::from(task.order == FIGHT);
                prospect.circling += u32::from(task.order == CIRCLE);
                prospect.scooping += u32::from(task.order == SCOOP);
            }
        }
        prospects
    }

    /// Whether an order is an attack on a component that is no longer there.
    pub(super) fn has_lost_its_component(&self, task: &Task) -> bool {
        let is_attack = [FIGHT, CIRCLE, Name::new(flying::TORPEDO)].contains(&task.order);
        is_attack && task.has_index != 0 && !self.has_component(task.target, task.index as u8)
    }
}
