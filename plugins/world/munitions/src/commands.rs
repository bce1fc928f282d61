//! The script commands `fire` and `detonate`.

use crate::{RoundSystem, catalogue::FOLDER};
use sortie_sdk::{
    abi::game::munition::Munitions,
    command::{Answer, Call, Command, OBJECTS, Sort, done, work},
    events::Fired,
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

pub fn provide(host: &Host, system: &Rc<RoundSystem>) -> Result {
    let command = |name, help, body: fn(&RoundSystem, &mut Call) -> Result<Answer>| {
        let system = system.clone();
        Command::new(name, help, move |call| body(&system, call))
    };
    command("fire", "Has each ship fire a munition from its middle, at its own target or another.", fire)
        .takes("who", Sort::SHIPS)
        .takes("munition", Sort::TEXT)
        .naming(FOLDER)
        .may_take("at", Sort::TEXT)
        .naming(OBJECTS)
        .provide(host)?;
    command("detonate", "Signals the ships' rounds.", detonate).takes("who", Sort::SHIPS).provide(host)
}

fn fire(system: &RoundSystem, call: &mut Call) -> Result<Answer> {
    let munition = system.catalogue.load(call.world, call.text(1))?;
    let target = call.first(2)?;
    for ship in call.ships_costing(0, work::HEAVY)? {
        let mut firing = system.game.firing(call.world, ship, munition.stats.kind, &call.world.place(ship));
        if target != Object::NONE {
            firing.tracer = target;
            firing.tracer_part = 0;
        }
        system.fire(call.world, [firing].as_slice().into())?;
        call.world.emit(Fired { ship, munition: munition.name.into(), ..Fired::default() });
    }
    done()
}

fn detonate(system: &RoundSystem, call: &mut Call) -> Result<Answer> {
    system.signals.borrow_mut().extend(call.ships(0)?);
    done()
}
