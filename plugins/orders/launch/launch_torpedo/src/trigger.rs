//! A bomber's trigger: each press starts the next torpedo.

use crate::racked;
use sortie_sdk::{
    abi::{game::launch::LAUNCH, host::world::ActionState},
    prelude::*,
};

pub const FIRE: &str = "launch_missile";

struct Trigger {
    game: Game,
    fire: ActionId,
}

pub fn provide(host: &Host) -> Result {
    let trigger = Trigger { game: Game::new(host)?, fire: host.action(FIRE)? };
    host.provide("torpedo_trigger", SystemRef::of(trigger))
}

impl System for Trigger {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, bomber) in self.game.players(world) {
            let presses = world.action(seat, self.fire).presses;
            for _ in 0..presses {
                let Some(&next) = racked(&self.game, world, bomber).first() else { break };
                self.game.orders(world)?.signal(world, next, LAUNCH)?;
                // The press has been answered, and must not fire a missile too.
                world.set_action(seat, self.fire, ActionState::default());
            }
        }
        Ok(())
    }
}
