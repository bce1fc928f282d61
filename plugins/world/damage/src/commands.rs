//! The script commands that hurt ships, and that ask how they stand.

use crate::{DamageSystem, ejection::RescueOdds, fit::parts_named};
use sortie_sdk::{
    command::{Answer, Call, Command, Query, Sort, done, work},
    export::Provide,
    prelude::*,
    read::Read,
};
use std::rc::Rc;

/// The most that `hurt` deals, however much it is asked for.
const MOST_HURT: f64 = 1e9;

pub fn provide(host: &Host, system: &Rc<DamageSystem>) -> Result {
    let command = |name, help, body: fn(&DamageSystem, &mut Call) -> Result<Answer>| {
        let system = system.clone();
        Command::new(name, help, move |call| body(&system, call))
    };
    let query = |name, help, body: fn(&DamageSystem, Query) -> Result<Value>| {
        let system = system.clone();
        Command::query(name, help, move |query| body(&system, *query))
    };
    command("hurt", "Strikes the ships from ahead, or the component with this name, as a torpedo would.", hurt)
        .takes("who", Sort::SHIPS)
        .takes("amount", Sort::NUMBER)
        .within(0.0..=f64::INFINITY)
        .may_take("component", Sort::TEXT)
        .provide(host)?;
    query("health", "The share of its armour that the worst hurt of the ships has left.", health)
        .takes("who", Sort::SHIPS)
        .gives(Sort::NUMBER)
        .provide(host)?;
    query("kills", "How many enemies the ships have destroyed.", kills)
        .takes("who", Sort::SHIPS)
        .gives(Sort::WHOLE)
        .provide(host)?;
    query("difficulty", "How hard the game is: easy, medium or hard.", difficulty).gives(Sort::TEXT).provide(host)?;
    query("has_component", "Whether one of the ships still has a component, such as \"engine*\".", has_component)
        .takes("who", Sort::SHIPS)
        .takes("component", Sort::TEXT)
        .gives(Sort::BOOL)
        .provide(host)?;
    command("set_rescue_odds", "Sets the odds of what becomes of a player who ejects.", set_rescue_odds)
        .takes("rescued", Sort::NUMBER)
        .within(0.0..=RescueOdds::MOST)
        .takes("captured", Sort::NUMBER)
        .within(0.0..=RescueOdds::MOST)
        .takes("killed", Sort::NUMBER)
        .within(0.0..=RescueOdds::MOST)
        .provide(host)
}

/// The parts of a model that a script names, which it pays for by the parts that are looked at.
pub fn find_parts(query: Query, model: &Model, pattern: &str) -> Result<Vec<usize>> {
    query.spend((work::LIGHT + pattern.len() as u64) * model.parts.len() as u64)?;
    parts_named(model, pattern)
}

fn hurt(system: &DamageSystem, call: &mut Call) -> Result<Answer> {
    let amount = call.number(1).clamp(0.0, MOST_HURT) as f32;
    for victim in call.ships_costing(0, work::HEAVY)? {
        let part = match (call.argument(2).text(), call.world.model(victim)) {
            (Some(name), Some(model)) => find_parts(call.as_query(), model, name)?[0],
            _ => 0,
        };
        system.queue.borrow_mut().push(Blow {
            victim,
            at: Vector::z().abi(),
            part: part as u32,
            cause: Cause::TORPEDO,
            shield: amount,
            hull: amount,
            component: amount,
            ..Blow::default()
        });
    }
    done()
}

fn health(system: &DamageSystem, query: Query) -> Result<Value> {
    let healths = query.ships(0)?.into_iter().map(|ship| system.game.health(query.view, ship));
    Ok(healths.reduce(f64::min).unwrap_or(0.0).into())
}

fn kills(system: &DamageSystem, query: Query) -> Result<Value> {
    let kills = query.ships(0)?.into_iter().map(|ship| system.game.hulls.read(query.view, ship).kills);
    Ok(kills.sum::<u32>().into())
}

fn difficulty(system: &DamageSystem, _: Query) -> Result<Value> {
    Ok(system.settings.difficulty.value())
}

fn has_component(system: &DamageSystem, query: Query) -> Result<Value> {
    for ship in query.ships(0)? {
        let Some(model) = query.view.model(ship) else { continue };
        let parts = find_parts(query, model, query.text(1))?;
        for component in system.game.components_of(query.view, ship) {
            if component.armour >= 0.0 && parts.contains(&(component.part as usize)) {
                return Ok(true.into());
            }
        }
    }
    Ok(false.into())
}

fn set_rescue_odds(system: &DamageSystem, call: &mut Call) -> Result<Answer> {
    let odds = |argument: usize| call.number(argument).clamp(0.0, RescueOdds::MOST);
    system.rescue_odds.set(Some(RescueOdds { rescued: odds(0), captured: odds(1), killed: odds(2) }));
    done()
}
