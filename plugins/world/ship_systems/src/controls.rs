//! The keys that give an order without the console.

use crate::{Systems, row::SystemKind, sectors::sector_at, warp::EMERGENCY};
use sortie_sdk::{
    abi::{host::world::ActionState, root::Action},
    console::{Response, report},
    events::Refused,
    prelude::*,
};
use std::rc::Rc;

/// The keys are read after the autopilot has pressed its own, and before `order_jump` refuses the jump key.
const RANK: i32 = -1;

pub fn actions() -> Vec<Action> {
    vec![action("tractor", "Tractor beam on or off", &["9"]), action("emergency_warp", "Emergency warp", &["Ctrl+J"])]
}

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let keys = SystemKeys {
        systems: systems.clone(),
        jump: host.action("jump").ok(),
        emergency_warp: host.action("emergency_warp")?,
        tractor: host.action("tractor")?,
    };
    host.provide_ranked("system_keys", RANK, SystemRef::of(keys))
}

struct SystemKeys {
    systems: Rc<Systems>,
    /// The key of `order_jump`, if that is loaded.
    jump: Option<ActionId>,
    emergency_warp: ActionId,
    tractor: ActionId,
}

impl SystemKeys {
    /// The name of the sector that the jump key leads to: the goal's, unless a script has offered a jump.
    fn goal_sector(&self, view: &View, seat: usize) -> Option<String> {
        let row = self.systems.game.seats.read(view, seat);
        if !view.is_alive(row.goal) || row.jump != Object::NONE {
            return None;
        }
        let sectors = self.systems.sectors(view);
        let index = sector_at(&sectors, view.position(row.goal))?;
        Some(sectors[index].name.clone())
    }

    fn read_keys(&self, world: &mut World, seat: usize, ship: Object) -> Result {
        let systems = &self.systems;
        let is_asked = |key, system| world.is_pressed(seat, key) && systems.has(world, ship, system);
        if is_asked(self.emergency_warp, SystemKind::WarpDrive) {
            let response = systems.warp(world, ship, EMERGENCY)?;
            answer(world, seat, ship, "helm", &response);
        } else if is_asked(self.tractor, SystemKind::TractorBeam) {
            let response = systems.toggle_tractor(world, ship, &[])?;
            answer(world, seat, ship, "engineering", &response);
        } else if let Some(jump) = self.jump
            && is_asked(jump, SystemKind::WarpDrive)
            && systems.is_travelling(world, ship)
        {
            world.set_action(seat, jump, ActionState::default());
            systems.stop_travelling(world, ship)?;
        } else if let Some(jump) = self.jump
            && is_asked(jump, SystemKind::WarpDrive)
            && let Some(sector) = self.goal_sector(world, seat)
        {
            // The press is used up, so `order_jump` does not refuse it.
            world.set_action(seat, jump, ActionState::default());
            let response = systems.warp(world, ship, &sector)?;
            answer(world, seat, ship, "helm", &response);
        }
        Ok(())
    }
}

/// Has whoever stands at a post tell a player what came of their key.
fn answer(world: &mut World, seat: usize, ship: Object, post: &'static str, response: &Response) {
    if response.is_refused {
        world.announce(Refused { ship, seat: Some(seat) });
    }
    world.emit(report(ship, post, response.text.to_string()));
}

impl System for SystemKeys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.systems.game.players(world) {
            if self.systems.game.is_intact(world, ship) {
                self.read_keys(world, seat, ship)?;
            }
        }
        Ok(())
    }
}
