//! Each player's triggers, and their choice of guns and missiles.

use crate::{
    Weapons,
    racks::{Direction, choose_other_missile},
};
use sortie_sdk::{
    abi::{game::seat::Presence, root::Action},
    events::WeaponChosen,
    prelude::*,
};
use std::rc::Rc;

pub fn actions() -> [Action; 9] {
    [
        action("fire_guns", "Fire guns", &["Space"]),
        action("launch_missile", "Launch missile", &["Return"]),
        action("countermeasure", "Drop a decoy", &["H"]),
        action("next_guns", "Next group of guns", &["G"]),
        action("all_guns", "All guns, or one group", &["F"]),
        action("alternate_guns", "Guns together or in turn", &["Ctrl+G"]),
        action("blind_fire", "Blind fire on or off", &["Shift+F"]),
        action("next_missile", "Next missile", &["."]),
        action("previous_missile", "Previous missile", &[","]),
    ]
}

pub struct WeaponKeys {
    weapons: Rc<Weapons>,
    fire_guns: ActionId,
    launch_missile: ActionId,
    countermeasure: ActionId,
    next_guns: ActionId,
    all_guns: ActionId,
    alternate_guns: ActionId,
    blind_fire: ActionId,
    next_missile: ActionId,
    previous_missile: ActionId,
}

/// Which of the keys that choose weapons a player has pressed on this tick.
#[derive(Default, PartialEq)]
struct Choices {
    next_guns: bool,
    all_guns: bool,
    alternate_guns: bool,
    blind_fire: bool,
    next_missile: bool,
    previous_missile: bool,
}

fn toggle(gunnery: &mut Gunnery, flag: Gunnery) {
    gunnery.set(flag, !gunnery.has(flag));
}

impl Choices {
    fn apply(&self, arms: &mut Arms, group_count: u32) {
        if self.next_guns {
            arms.group = if arms.gunnery.has(Gunnery::ALL) { 0 } else { (arms.group + 1) % group_count.max(1) };
            arms.gunnery.set(Gunnery::ALL, false);
        }
        if self.all_guns {
            toggle(&mut arms.gunnery, Gunnery::ALL);
        }
        if self.alternate_guns {
            toggle(&mut arms.gunnery, Gunnery::ALTERNATE);
        }
        if self.blind_fire && arms.gunnery.has(Gunnery::BLIND_FITTED) {
            toggle(&mut arms.gunnery, Gunnery::BLIND);
        }
        if self.next_missile != self.previous_missile {
            choose_other_missile(arms, if self.next_missile { Direction::Next } else { Direction::Previous });
        }
    }
}

impl WeaponKeys {
    pub fn new(host: &Host, weapons: Rc<Weapons>) -> Result<Self> {
        Ok(Self {
            weapons,
            fire_guns: host.action("fire_guns")?,
            launch_missile: host.action("launch_missile")?,
            countermeasure: host.action("countermeasure")?,
            next_guns: host.action("next_guns")?,
            all_guns: host.action("all_guns")?,
            alternate_guns: host.action("alternate_guns")?,
            blind_fire: host.action("blind_fire")?,
            next_missile: host.action("next_missile")?,
            previous_missile: host.action("previous_missile")?,
        })
    }

    fn choose_weapons(&self, world: &mut World, seat: usize, ship: Object) {
        let choices = Choices {
            next_guns: world.is_pressed(seat, self.next_guns),
            all_guns: world.is_pressed(seat, self.all_guns),
            alternate_guns: world.is_pressed(seat, self.alternate_guns),
            blind_fire: world.is_pressed(seat, self.blind_fire),
            next_missile: world.is_pressed(seat, self.next_missile),
            previous_missile: world.is_pressed(seat, self.previous_missile),
        };
        if choices == Choices::default() {
            return;
        }
        let Some(armament) = self.weapons.armament(world, ship) else { return };
        let Some(arms) = self.weapons.game.arms.get_mut(world, ship) else { return };
        choices.apply(arms, armament.group_count);
        self.weapons.update_gunsight(&armament, arms);
        world.announce(WeaponChosen { ship, seat: Some(seat) });
    }

    /// The guns' trigger follows its key. The others stay pulled until the next step answers them.
    fn pull_triggers(&self, world: &mut World, seat: usize, ship: Object) {
        let aims = &self.weapons.game.aims;
        let mut triggers = aims.read(world, ship).triggers;
        triggers.set(Triggers::GUNS, world.is_held(seat, self.fire_guns));
        if world.is_pressed(seat, self.launch_missile) {
            triggers.set(Triggers::MISSILE, true);
        }
        if world.is_pressed(seat, self.countermeasure) {
            triggers.set(Triggers::COUNTERMEASURE, true);
        }
        aims.change(world, ship, |aim| aim.triggers = triggers);
    }
}

impl System for WeaponKeys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let game = &self.weapons.game;
        for (seat, ship) in game.players(world) {
            if game.standings.read(world, seat).presence == Presence::FLYING {
                self.choose_weapons(world, seat, ship);
                self.pull_triggers(world, seat, ship);
            } else {
                // A player who is out of the mission may still have a ship, while the others fight on.
                game.aims.change(world, ship, |aim| aim.triggers = Triggers::default());
            }
        }
        Ok(())
    }
}
