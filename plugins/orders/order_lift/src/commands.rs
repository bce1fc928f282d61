//! The commands `fit_pod` and `holder_of`.

use crate::{Freight, unload::FIT};
use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    export::Provide,
    prelude::*,
};

pub fn provide(host: &Host, freight: &Freight) -> Result {
    Command::new("fit_pod", "Has a lifter fit its pod to one place of a ship. Places are numbered from 0.", fit_pod)
        .takes("who", Sort::SHIPS)
        .takes("on", Sort::TEXT)
        .naming(OBJECTS)
        .takes("place", Sort::WHOLE)
        .within(0.0..=1e6)
        .provide(host)?;

    let held = freight.held;
    let holder_of = move |query: &Query| Ok(query.view.name_of(held.read(query.view, query.first(0)?).by).into());
    let help = "The name of the lifter or the ship that has a pod. It is empty if the pod floats free, or is gone.";
    Command::query("holder_of", help, holder_of)
        .takes("pod", Sort::TEXT)
        .naming(OBJECTS)
        .gives(Sort::TEXT)
        .provide(host)
}

fn fit_pod(call: &mut Call) -> Result<Answer> {
    let index = call.number(2) as i32;
    let task = Task { order: Name::new(FIT), target: call.first(1)?, index, has_index: 1, ..Task::default() };
    for ship in call.ships_costing(0, work::HEAVY)? {
        call.game.orders(call.world)?.push(call.world, ship, &task)?;
    }
    done()
}
