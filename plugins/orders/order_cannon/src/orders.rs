//! The orders `siege` and `siege_shot`, and the command `hold_lock`.

use crate::{Cannons, gun::Stage};
use sortie_sdk::{
    command::{Call, Command, Sort, done},
    export::Provide,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::rc::Rc;

/// Shoots one target after another.
pub const SIEGE: &str = "siege";
/// Shoots once.
pub const SHOT: &str = "siege_shot";

pub fn provide(host: &Host, cannons: &Rc<Cannons>) -> Result {
    for name in [SIEGE, SHOT] {
        let cannons = cannons.clone();
        let order = SimpleOrder::new(name, move |flying| cannons.review(flying));
        order.single_minded().properties(OrderProperties::FIGHTS).provide(host)?;
    }

    let states = cannons.states;
    let hold_lock = move |call: &mut Call| {
        let holds_lock = call.argument(1).is_true().into();
        for ship in call.ships(0)? {
            states.change(call.world, ship, |state| state.holds_lock = holds_lock);
        }
        done()
    };
    let help = "Says whether the ships' siege cannon keep a lock, once they have it, whatever their targets do.";
    Command::new("hold_lock", help, hold_lock).takes("who", Sort::SHIPS).takes("on", Sort::BOOL).provide(host)
}

impl Cannons {
    /// Ends an order that can come to nothing.
    fn review(&self, flying: &mut Flying) -> Result<Then> {
        let Flying { ship, task, .. } = *flying;
        let Some(gun) = self.gun_of(ship) else {
            let problem =
                Error::new(format_args!("{:?} has no siege cannon, so its order ends", flying.world.name_of(ship)));
            self.game.host.warn(problem.help("give its type a [cannon] table, or use the type siege_gun."));
            return Ok(Then::Done);
        };
        if self.states.read(flying.world, ship).stage != Stage::AIMING {
            return Ok(Then::Hold);
        }
        let has_searched_enough = task.order == Name::new(SHOT) && flying.age() >= gun.keys.search;
        let has_target = task.target != Object::NONE;
        let are_targets_gone = has_target && self.ships_under(flying.world, &gun, &task)?.is_empty();
        Ok(if gun.is_shot_off(flying.world) || has_searched_enough || are_targets_gone {
            Then::Done
        } else {
            Then::Hold
        })
    }
}
