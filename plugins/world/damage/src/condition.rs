//! The script commands that read and set a ship's shields, armour and components.

use crate::{DamageSystem, commands::find_parts};
use sortie_sdk::{
    abi::game::hull::{AFT, Component, FORE, LEFT, RIGHT, Role},
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

const QUADRANTS: [(&str, usize); 4] = [("fore", FORE), ("right", RIGHT), ("aft", AFT), ("left", LEFT)];
/// The word for each role, as a ship's file has it. A beam or flak is a turret too, so they come first.
const ROLES: [(&str, Role); 7] = [
    ("hull", Role::HULL),
    ("engine", Role::ENGINE),
    ("beam", Role::BEAM),
    ("flak", Role::FLAK),
    ("turret", Role::TURRET),
    ("hangar", Role::HANGAR),
    ("generator", Role::GENERATOR),
];

pub fn provide(host: &Host, system: &Rc<DamageSystem>) -> Result {
    let query = |name, help, body: fn(&Combat, Query) -> Result<Value>| {
        let system = system.clone();
        Command::query(name, help, move |query| body(&system.game, *query)).takes("who", Sort::TEXT).naming(OBJECTS)
    };
    let setter = |name, help, body: fn(&Combat, &mut Call) -> Result<Answer>| {
        let system = system.clone();
        Command::new(name, help, move |call| body(&system.game, call))
            .takes("who", Sort::SHIPS)
            .takes("share", Sort::NUMBER)
            .within(0.0..=1.0)
    };
    let quadrants = "{ [\"fore\" | \"right\" | \"aft\" | \"left\"]: { shield: number, armour: number } }";
    let commands = [
        query("shields_of", "The share of its shields that a ship has left. It is 0 if it has none.", shields_of)
            .gives(Sort::NUMBER),
        query("quadrants_of", "The share of its shield and armour that a ship has left on each side.", quadrants_of)
            .gives_typed(Sort::TABLE, quadrants),
        query("components_of", "Each component of a capital ship, with the share of its armour that is left.", components_of)
            .gives_typed(Sort::LIST, "{ { name: string, role: string, health: number, lost: boolean, position: Vec } }"),
        setter("set_shields", "Sets the ships' shields to a share of full. They fill up again as usual.", set_shields),
        setter(
            "set_health",
            "Sets the ships' hulls, or a component that they still have, to a share of full armour. Even 0 destroys nothing.",
            set_health,
        )
        .may_take("component", Sort::TEXT),
    ];
    for command in commands {
        command.provide(host)?;
    }
    Ok(())
}

fn share(left: f32, full: f32) -> f64 {
    if full > 0.0 { f64::from(left / full).max(0.0) } else { 0.0 }
}

fn shields_of(game: &Combat, query: Query) -> Result<Value> {
    let hull = game.hulls.read(query.view, query.first(0)?);
    let left = hull.shields.iter().chain(&hull.reserves).sum();
    Ok(share(left, hull.full_shield * QUADRANTS.len() as f32).min(1.0).into())
}

fn quadrants_of(game: &Combat, query: Query) -> Result<Value> {
    let hull = game.hulls.read(query.view, query.first(0)?);
    let mut quadrants = Fields::default();
    for (name, index) in QUADRANTS {
        let shield = share(hull.shields[index], hull.full_shield);
        let armour = share(hull.armour[index], hull.full_armour);
        quadrants.set(name, Fields::default().with("shield", shield).with("armour", armour));
    }
    Ok(quadrants.into())
}

fn components_of(game: &Combat, query: Query) -> Result<Value> {
    let ship = query.first(0)?;
    let Some(model) = query.view.model(ship) else { return Ok(Value::List(RVec::new())) };
    let components = game.components_of(query.view, ship);
    query.spend(work::HEAVY * components.len() as u64)?;
    let describe = |component: &Component| {
        let role = ROLES.iter().find(|(_, role)| component.role.has(*role)).map_or("fitting", |(word, _)| word);
        let position = game.mark(query.view, ship, component.part + 1, When::Now).position;
        let fields = Fields::default()
            .with("name", model.parts[component.part as usize].name.clone())
            .with("role", role)
            .with("health", share(component.armour, component.full_armour))
            .with("lost", component.armour < 0.0)
            .with("position", position.abi());
        Value::from(fields)
    };
    Ok(Value::List(components.iter().map(describe).collect()))
}

fn set_shields(game: &Combat, call: &mut Call) -> Result<Answer> {
    let share = call.number(1).clamp(0.0, 1.0) as f32;
    for ship in call.ships(0)? {
        game.hulls.change(call.world, ship, |hull| {
            hull.shields.fill(share * hull.full_shield);
            hull.reserves.fill(0.0);
        });
    }
    done()
}

fn set_health(game: &Combat, call: &mut Call) -> Result<Answer> {
    let share = call.number(1).clamp(0.0, 1.0) as f32;
    for ship in call.ships(0)? {
        let parts = match (call.argument(2).text(), call.world.model(ship)) {
            (Some(pattern), Some(model)) => Some(find_parts(call.as_query(), model, pattern)?),
            _ => None,
        };
        let count = game.components_of(call.world, ship).len();
        if count == 0 {
            if parts.is_none() {
                game.hulls.change(call.world, ship, |hull| hull.armour.fill(share * hull.full_armour));
            }
            continue;
        }
        let is_named = |component: &Component| match &parts {
            Some(parts) => parts.contains(&(component.part as usize)),
            None => component.role.has(Role::HULL),
        };
        game.components.change(call.world, ship, |components| {
            for component in components[..count].iter_mut().filter(|it| it.armour >= 0.0 && is_named(it)) {
                component.armour = share * component.full_armour;
            }
        });
    }
    done()
}
