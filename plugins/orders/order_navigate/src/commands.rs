//! The commands with which a script flies a ship itself.

use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Sort, done, give},
    math::{bearing, seen_from},
    prelude::*,
};

pub fn all() -> [Command; 2] {
    let angle_help = "The radians that a ship must pitch up, or yaw right, to face a ship or point.";
    let steer_help = "Sets the controls of ships that have no order. Steering runs from -1 to 1, and the throttle from 0. \
         A number past either end counts as that end.";
    [
        Command::new("angle_to", angle_help, angle_to)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .takes("to", Sort::TEXT)
            .naming(OBJECTS)
            .takes_one_of("axis", &["pitch", "yaw"])
            .gives(Sort::NUMBER),
        Command::new("steer", steer_help, steer)
            .takes("who", Sort::SHIPS)
            .takes("pitch", Sort::NUMBER)
            .takes("yaw", Sort::NUMBER)
            .takes("roll", Sort::NUMBER)
            .takes("throttle", Sort::NUMBER),
    ]
}

fn angle_to(call: &mut Call) -> Result<Answer> {
    let from = call.world.place(call.first(0)?);
    let to = call.world.position(call.first(1)?);
    let [pitch, yaw] = bearing(&seen_from(&from, to));
    give(if call.text(2) == "yaw" { yaw } else { pitch })
}

fn steer(call: &mut Call) -> Result<Answer> {
    let input = |index: usize| call.number(index).clamp(-1.0, 1.0) as f32;
    let controls =
        Controls { pitch: input(1), yaw: input(2), roll: input(3), throttle: input(4).max(0.0), ..Controls::default() };
    for ship in call.ships(0)? {
        call.game.ship(call.world, ship).steer(controls);
    }
    done()
}
