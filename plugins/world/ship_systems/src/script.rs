//! What a mission's script can ask and do.

use crate::{
    Systems,
    keys::{Upgrade, choices_of, parse_choice},
    row::{SystemKind, SystemsRow},
};
use sortie_sdk::{
    check,
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    prelude::*,
    words::unknown,
};

/// The kinds of name that these commands take.
const SYSTEMS: &str = "systems";
const UPGRADES: &str = "upgrades";
/// The work of finding the columns and reading the settings.
const WORK_OF_SETTING_UP: u64 = 20_000;

pub fn provide_names(host: &Host) -> Result {
    provide_choices::<SystemKind>(host, SYSTEMS)?;
    provide_choices::<Upgrade>(host, UPGRADES)
}

fn provide_choices<T: Read>(host: &Host, kind: &str) -> Result {
    check::provide_listed_names(host, kind, |_, name| parse_choice::<T>(name).map(drop), |_| Ok(choices_of::<T>()))
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new("set_system", "Sets the health of a system, from 0 to 1, in the ships that have it.", set_system)
            .takes("who", Sort::SHIPS)
            .takes("system", Sort::TEXT)
            .naming(SYSTEMS)
            .takes("health", Sort::NUMBER)
            .within(0.0..=1.0),
        Command::query("system_health", "The health of a ship's system, from 0 to 1.", system_health)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .takes("system", Sort::TEXT)
            .naming(SYSTEMS)
            .gives(Sort::NUMBER),
        Command::query("energy", "What is in a ship's capacitor.", energy)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .gives(Sort::NUMBER),
        Command::new("set_crew_down", "Says whether one of a ship's crew is down.", set_crew_down)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .takes("name", Sort::TEXT)
            .takes("on", Sort::BOOL),
        Command::query("has_upgrade", "Whether a ship has an upgrade, such as \"jump_drive\".", has_upgrade)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .takes("upgrade", Sort::TEXT)
            .naming(UPGRADES)
            .gives(Sort::BOOL),
    ]
}

fn systems_for(call: &Query) -> Result<Systems> {
    call.spend(WORK_OF_SETTING_UP)?;
    Systems::new(&call.game.host)
}

/// The row of the ship that a call's first argument names.
fn row_of_who(call: &Query) -> Result<SystemsRow> {
    let systems = systems_for(call)?;
    Ok(systems.rows.read(call.view, call.first(0)?))
}

fn set_system(call: &mut Call) -> Result<Answer> {
    let systems = systems_for(&call.as_query())?;
    let system: SystemKind = parse_choice(call.text(1))?;
    let damage = 1.0 - call.number(2).clamp(0.0, 1.0) as f32;
    for ship in call.ships_costing(0, work::HEAVY)? {
        if systems.has(call.world, ship, system) && damage.is_finite() {
            systems.update(call.world, ship, |row| row.damage[system as usize] = damage);
        }
    }
    done()
}

fn system_health(call: &Query) -> Result<Value> {
    let row = row_of_who(call)?;
    let system: SystemKind = parse_choice(call.text(1))?;
    Ok(row.health(system).into())
}

fn energy(call: &Query) -> Result<Value> {
    Ok(row_of_who(call)?.charge.into())
}

fn set_crew_down(call: &mut Call) -> Result<Answer> {
    let systems = systems_for(&call.as_query())?;
    let ship = call.first(0)?;
    let name = call.text(1);
    let is_down = call.argument(2).is_true();
    if !call.world.is_alive(ship) {
        return done();
    }
    let names: Vec<String> = systems.crew_of(call.world, ship).iter().map(|member| member.name.to_string()).collect();
    let Some(member) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
        return Err(unknown(format_args!("nobody aboard is called {name:?}"), name, &names));
    };
    systems.set_down(call.world, ship, member, is_down);
    done()
}

fn has_upgrade(call: &Query) -> Result<Value> {
    let row = row_of_who(call)?;
    let upgrade: Upgrade = parse_choice(call.text(1))?;
    Ok(row.has_upgrade(upgrade).into())
}
