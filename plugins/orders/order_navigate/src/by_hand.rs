//! The commands with which a script flies a ship itself.

use sortie_sdk::{
    command::{Answer, Call, Command, Sort, done, give},
    math::{bearing, seen_from},
    prelude::*,
};

pub fn commands() -> [Command; 2] {
    let help = "The radians that a ship must pitch up, or yaw right, to face a ship or point.";
    let angle = Command::new("angle_to", help, angle_to).takes("who", Sort::TEXT).takes("to", Sort::TEXT);
    let help = "Sets the controls of ships that have no order. Steering runs from -1 to 1, and the throttle from 0.";
    let steer = Command::new("steer", help, steer).takes("who", Sort::SHIPS);
    [
        angle.takes_one_of("axis", &["pitch", "yaw"]).gives(Sort::NUMBER),
        ["pitch", "yaw", "roll", "throttle"].into_iter().fold(steer, |command, name| command.takes(name, Sort::NUMBER)),
    ]
}

fn angle_to(call: &mut Call) -> Result<Answer> {
    let (from, to) = (call.world.place(call.first(0)?), call.world.position(call.first(1)?));
    give(bearing(&seen_from(&from, to))[usize::from(call.text(2) == "yaw")])
}

fn steer(call: &mut Call) -> Result<Answer> {
    let [pitch, yaw, roll, throttle] = [1, 2, 3, 4].map(|index| call.number(index).clamp(-1.0, 1.0) as f32);
    for ship in call.ships(0)? {
        call.game.ship(call.world, ship).steer(Controls {
            pitch,
            yaw,
            roll,
            throttle: throttle.max(0.0),
            ..Controls::default()
        });
    }
    done()
}
