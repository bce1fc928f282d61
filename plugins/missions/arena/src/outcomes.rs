//! The command `judge_seat`, by which a script gives each seat an outcome of its own.

use sortie_sdk::{
    abi::{data::Text, host::world::SEATS},
    command::{Answer, Call, Command, Sort, done},
    prelude::*,
};

sortie_sdk::events! {
    /// A script has said how the mission ends for one seat.
    pub struct SeatJudged = "seat_judged" in Simulation {
        /// The number of the seat.
        player: usize,
        /// `success` or `failure`.
        outcome: Text,
    }
}

pub fn judge_seat() -> Command {
    let help = "Says how the mission ends for one seat, counted from 0. Call it for each seat just before end_mission.";
    Command::new("judge_seat", help, run)
        .takes("seat", Sort::WHOLE)
        .within(0.0..=f64::from(SEATS - 1))
        .takes_one_of("outcome", &["success", "failure"])
}

fn run(call: &mut Call) -> Result<Answer> {
    let seat = call.number(0) as usize;
    let count = call.world.seat_count();
    if seat >= count {
        let error = Error::new(format_args!("this game has no seat {seat}"));
        return Err(error.help(format_args!("give a number below player_count(), which is {count}.")));
    }
    let word = call.text(1).to_owned();
    let outcome = if word == "success" { Outcome::SUCCESS } else { Outcome::FAILURE };
    call.game.standings.change(call.world, seat, |standing| standing.outcome = outcome);
    call.world.emit(SeatJudged { player: seat, outcome: word.into() });
    done()
}
