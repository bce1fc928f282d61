//! The command `set_veil`: a cloak that a mission puts on any ship. It needs no charge, and the ship can fire through it.

use sortie_sdk::{
    command::{Call, Command, Sort, done},
    export::Provide,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

const LONGEST: f64 = 60_000.0;
/// It is laid over the ship's own cloak, so it comes after the devices.
const RANK: i32 = crate::RANK + 1;

sortie_sdk::plain! {
    /// A row of the column `sortie.veil`.
    struct Veil {
        /// How far it has closed, from 0 to 1.
        closed: f32,
        /// How far it is to close.
        goal: f32,
        /// How many more ticks it takes to get there.
        ticks_left: u32,
    }
}

struct Veils {
    game: Combat,
    veils: Column<Veil>,
    /// Whether the command has been called, so that other missions pay nothing for it.
    is_in_use: Cell<bool>,
}

pub fn provide(host: &Host) -> Result {
    let veils =
        Rc::new(Veils { game: Combat::new(host)?, veils: host.column("sortie.veil")?, is_in_use: Cell::new(false) });
    host.provide_ranked("veils", RANK, SystemRef::of(veils.clone()))?;

    let set_veil = move |call: &mut Call| {
        let goal = call.number(1) as f32;
        let ticks_left = call.number(2) as u32;
        veils.is_in_use.set(true);
        for ship in call.ships(0)? {
            let closed = if ticks_left == 0 { goal } else { veils.veils.read(call.world, ship).closed };
            veils.store(call.world, ship, Veil { closed, goal, ticks_left });
        }
        done()
    };
    let help = "Hides a share of each ship as a cloak does, at once or over some ticks. With any share but 0 it cannot be \
                targeted, and can still fire.";
    Command::new("set_veil", help, set_veil)
        .takes("who", Sort::SHIPS)
        .takes("share", Sort::NUMBER)
        .within(0.0..=1.0)
        .may_take("ticks", Sort::WHOLE)
        .within(0.0..=LONGEST)
        .provide(host)
}

impl Veils {
    /// Keeps a ship's veil, and shows it in the ship's flags and cloak.
    fn store(&self, world: &mut World, ship: Object, veil: Veil) {
        self.veils.change(world, ship, |row| *row = veil);
        let Some(devices) = self.game.devices.get_mut(world, ship) else { return };
        let has_own_cloak = devices.working.has(Device::CLOAK);
        devices.cloak = if has_own_cloak { devices.cloak.max(veil.closed) } else { veil.closed };
        let is_veiled = veil.goal > 0.0;
        self.game
            .ship(world, ship)
            .set_flag(ShipFlags::VEILED, is_veiled)
            .set_flag(ShipFlags::CLOAKED, is_veiled || has_own_cloak);
    }
}

impl System for Veils {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        if !self.is_in_use.get() {
            return Ok(());
        }
        for ship in self.veils.matching(world, |veil| veil.goal > 0.0 || veil.ticks_left > 0) {
            let mut veil = self.veils.read(world, ship);
            if veil.ticks_left > 0 {
                veil.closed += (veil.goal - veil.closed) / veil.ticks_left as f32;
                veil.ticks_left -= 1;
            }
            self.store(world, ship, veil);
        }
        Ok(())
    }
}
