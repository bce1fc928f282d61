//! The machine on a few instructions, with no game. `tests/game/retail/machine.rs` runs whole missions.

use super::*;
use crate::reference::NULL;
use sortie_sdk::state::StateWriter;

const ASSIGN: u8 = 0x16;
const SUBTRACT: u8 = 0x1C;
const DIVIDE: u8 = 0x1E;
const COMMAND: u8 = 0x21;
const RETURN: u8 = 0x25;
const PUSH_SHIP: u8 = 0x2C;
const PUSH_BYTE: u8 = 0x2E;
const SELECT_VARIABLE: u8 = 0x3F;
const PUSH_RESULT: u8 = 0x4C;

const WAIT: u8 = 0x05;
const SETUP_LAUNCH: u8 = 0x13;
const IS_SHIP_THIS_PLAYER: u8 = 0x45;

/// A variable that the game has no use for.
const ANSWER: u8 = 100;

/// Notes what a script does.
#[derive(Default)]
struct Recorder {
    /// The arguments of each call.
    calls: Vec<Vec<u32>>,
    warnings: Vec<Error>,
    /// For how many ticks each command waits.
    delay: u32,
}

impl Environment for Recorder {
    fn run(&mut self, call: &Call, _: &mut usize) -> Result<Status> {
        self.calls.push(call.arguments.iter().map(|slot| slot.value).collect());
        Ok(if call.waited < self.delay { Status::Waiting } else { Status::Done })
    }

    fn draw_random(&mut self) -> u32 {
        0
    }

    fn damage(&self, _: Target) -> u32 {
        0
    }

    fn warn(&mut self, problem: Error) {
        self.warnings.push(problem);
    }
}

/// Starts a script that stores what some instructions leave on the stack in [`ANSWER`].
fn evaluate(expression: &[u8], players: usize, recorder: &mut Recorder) -> Machine {
    let code = [&[SELECT_VARIABLE, ANSWER], expression, &[ASSIGN, RETURN]].concat();
    Machine::start(&Rc::new(Dte::with_code(&code)), players, recorder)
}

fn answer(machine: &Machine) -> u32 {
    machine.variables[usize::from(ANSWER)]
}

#[test]
fn whole_numbers_are_unsigned_and_wrap_round() {
    let machine = evaluate(&[PUSH_BYTE, 1, PUSH_BYTE, 3, SUBTRACT, PUSH_BYTE, 2, DIVIDE], 1, &mut Recorder::default());
    assert_eq!(answer(&machine), 0x7FFF_FFFF);
}

#[test]
fn a_division_by_zero_ends_the_thread_with_a_warning() {
    let mut recorder = Recorder::default();
    let machine = evaluate(&[PUSH_BYTE, 1, PUSH_BYTE, 0, DIVIDE], 1, &mut recorder);
    assert!(recorder.warnings[0].message.ends_with("it divides by zero"));
    assert!(machine.threads.iter().all(Option::is_none));
}

#[test]
fn a_wait_counts_seconds_and_not_ticks() {
    let mut recorder = Recorder::default();
    let mut machine = evaluate(&[PUSH_BYTE, 2, COMMAND, WAIT, PUSH_BYTE, 7], 1, &mut recorder);
    for is_new_second in [true, false, false, true] {
        machine.advance(&[], is_new_second, &mut recorder);
    }
    assert_eq!(answer(&machine), 0);
    machine.advance(&[], true, &mut recorder);
    assert_eq!(answer(&machine), 7);
}

#[test]
fn a_command_that_waits_gets_the_same_arguments_again_with_null_for_the_missing() {
    let mut recorder = Recorder { delay: 1, ..Recorder::default() };
    let dte = Dte::with_code(&[PUSH_BYTE, 5, COMMAND, SETUP_LAUNCH, RETURN]);
    let mut machine = Machine::start(&Rc::new(dte), 1, &mut recorder);
    for _ in 0..3 {
        machine.advance(&[], false, &mut recorder);
    }
    assert_eq!(recorder.calls, [[NULL, NULL, 5], [NULL, NULL, 5]]);
}

#[test]
fn the_first_ships_are_the_players_and_variable_15_counts_them() {
    let is_ship_2_a_player = [PUSH_SHIP, 2, COMMAND, IS_SHIP_THIS_PLAYER, PUSH_RESULT];
    let of_two = evaluate(&is_ship_2_a_player, 2, &mut Recorder::default());
    let of_three = evaluate(&is_ship_2_a_player, 3, &mut Recorder::default());
    assert_eq!([answer(&of_two), answer(&of_three)], [2, 1]);
    assert_eq!([of_two.variables[15], of_three.variables[15]], [2, 3]);
}

#[test]
fn the_state_tells_apart_threads_that_differ_only_in_when_they_wake() {
    let asleep_for = |seconds: u8| evaluate(&[PUSH_BYTE, seconds, COMMAND, WAIT], 1, &mut Recorder::default());
    let state_of = |machine: &Machine| {
        let mut state = StateWriter::default();
        machine.write_state(&mut state);
        state.finish()
    };
    assert_eq!(state_of(&asleep_for(2)), state_of(&asleep_for(2)));
    assert_ne!(state_of(&asleep_for(2)), state_of(&asleep_for(3)));
}
