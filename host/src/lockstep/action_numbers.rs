//! The numbers that actions have on the wire. Each machine has its own, as its presentation may have other plugins.

use super::seat_lines::SEAT_ACTION;
use crate::input::{Change, TimedChange};
use sortie_config::Schema;
use sortie_sdk::abi::host::lockstep::{Input, InputKind};

pub struct ActionNumbers {
    /// This machine's number for each of the flight's, if it has that action.
    own: Vec<Option<usize>>,
}

impl ActionNumbers {
    /// The actions that a player may send in a flight that this machine hosts.
    pub fn players_actions(schema: &Schema) -> Vec<String> {
        let mut names = Vec::new();
        for (number, action) in schema.actions.iter().enumerate() {
            if !schema.is_for_presentation(number) && *action.name != *SEAT_ACTION {
                names.push(action.name.to_string());
            }
        }
        names
    }

    /// After the players' actions comes the one that only the machine that hosts may send.
    pub fn new(schema: &Schema, players_actions: &[String]) -> Self {
        let names = players_actions.iter().map(String::as_str).chain([SEAT_ACTION]);
        let of_simulation = |name: &str| schema.action(name).filter(|&number| !schema.is_for_presentation(number));
        Self { own: names.map(of_simulation).collect() }
    }

    /// This machine's number for the action that tells of a seat's player.
    pub fn seat_action(&self) -> Option<usize> {
        self.own.last().copied().flatten()
    }

    /// None if the action is not the flight's.
    pub fn input_of(&self, TimedChange { tick, change }: TimedChange) -> Option<Input> {
        let action = self.own.iter().position(|own| *own == Some(change.action))? as u32;
        let input = Input { tick, seat: change.seat, action, value: change.value, ..Input::default() };
        Some(match change.letter {
            Some(letter) => Input { kind: InputKind::TEXT, text: letter.to_string().into(), ..input },
            None => input,
        })
    }

    /// The changes of an input that is a value or a text.
    pub fn changes_of(&self, input: &Input) -> Vec<Change> {
        let Some(action) = self.own.get(input.action as usize).copied().flatten() else { return Vec::new() };
        match input.kind {
            InputKind::VALUE if input.value.is_finite() => {
                vec![Change { seat: input.seat, action, value: input.value, letter: None }]
            }
            InputKind::TEXT => Change::typing(input.seat, action, &input.text).collect(),
            _ => Vec::new(),
        }
    }
}
