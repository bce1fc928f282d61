//! What a mission's script can ask and do.

use crate::{
    Systems,
    keys::{Upgrade, chosen},
    plant::Unit,
};
use sortie_sdk::{
    command::{Answer, Call, Command, Sort, done, give},
    prelude::*,
    words::unknown,
};

pub fn commands() -> Vec<Command> {
    vec![
        Command::new("set_system", "Sets the health of a system, from 0 to 1, in the ships that have it.", set_system)
            .takes("who", Sort::SHIPS)
            .takes("system", Sort::TEXT)
            .takes("health", Sort::NUMBER),
        Command::new("system_health", "The health of a ship's system, from 0 to 1.", |call| {
            let plant = Systems::new(&call.game.host)?.plants.read(call.world, call.first(0)?);
            give(plant.health(chosen(call.text(1))?))
        })
        .takes("who", Sort::TEXT)
        .takes("system", Sort::TEXT)
        .gives(Sort::NUMBER),
        Command::new("energy", "What is in a ship's capacitor.", |call| {
            give(Systems::new(&call.game.host)?.plants.read(call.world, call.first(0)?).charge)
        })
        .takes("who", Sort::TEXT)
        .gives(Sort::NUMBER),
        Command::new("set_crew_down", "Says whether one of a ship's crew is down.", set_crew_down)
            .takes("who", Sort::TEXT)
            .takes("name", Sort::TEXT)
            .takes("on", Sort::BOOL),
        Command::new("has_upgrade", "Whether a ship has an upgrade, such as \"jump_drive\".", |call| {
            let plant = Systems::new(&call.game.host)?.plants.read(call.world, call.first(0)?);
            give(plant.holds(chosen::<Upgrade>(call.text(1))?))
        })
        .takes("who", Sort::TEXT)
        .takes("upgrade", Sort::TEXT)
        .gives(Sort::BOOL),
    ]
}

fn set_system(call: &mut Call) -> Result<Answer> {
    let (systems, unit) = (Systems::new(&call.game.host)?, chosen::<Unit>(call.text(1))?);
    let harm = 1.0 - call.number(2).clamp(0.0, 1.0) as f32;
    for ship in call.ships(0)? {
        if systems.has(call.world, ship, unit) && harm.is_finite() {
            systems.alter(call.world, ship, |plant| plant.harm[unit as usize] = harm);
        }
    }
    done()
}

fn set_crew_down(call: &mut Call) -> Result<Answer> {
    let (systems, ship, name) = (Systems::new(&call.game.host)?, call.first(0)?, call.text(1));
    let names: Vec<String> = systems.hands(call.world, ship).iter().map(|member| member.name.to_string()).collect();
    match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
        Some(hand) => {
            let is_down = call.argument(2).is_true();
            systems.set_down(call.world, ship, hand, is_down);
            done()
        }
        None if call.world.is_alive(ship) => {
            Err(unknown(format_args!("nobody aboard is called {name:?}"), name, &names))
        }
        None => done(),
    }
}
