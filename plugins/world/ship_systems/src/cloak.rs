//! The order `cloak`. The cloak itself belongs to the plugin `devices`.

use crate::{Systems, row::SystemKind};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "cloak", "science", "Hides the ship, or shows it again.", Systems::toggle_cloak)
        .when(|systems, view, ship| systems.game.devices.read(view, ship).fitted.has(Device::CLOAK))
        .provide(host)
}

impl Systems {
    fn toggle_cloak(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        if self.output(world, ship, SystemKind::Cloak) == 0.0 {
            return refuse(tr!("The cloak is offline."));
        }
        let was_wanted = self.game.devices.read(world, ship).wanted.has(Device::CLOAK);
        self.game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, !was_wanted));
        aye(if was_wanted { tr!("Dropping the cloak.") } else { tr!("Cloaking.") })
    }
}
