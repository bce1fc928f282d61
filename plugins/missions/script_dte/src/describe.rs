//! What a mission holds and which commands it uses, found without running it.

use crate::{
    commands::{Command, Support},
    file::{Dte, Global, Group, Part, Ship, Trigger},
    instruction::{self, Instruction, ROLLS},
    reference::{Member, Reference},
};
use sortie_sdk::prelude::*;
use std::collections::{BTreeSet, HashSet};

/// The commands that some path through the script reaches. A path that goes wrong is an error.
pub fn commands(dte: &Dte) -> Result<BTreeSet<Command>> {
    let file = dte.bytes();
    let part_blocks = dte.parts.iter().chain(&dte.second_parts).filter_map(|part| part.block);
    let live_triggers = dte.triggers.iter().filter(|trigger| trigger.subject.is_some());
    let trigger_blocks = live_triggers.filter_map(|trigger| trigger.block);

    let mut commands = BTreeSet::new();
    let mut seen = HashSet::new();
    for block in part_blocks.chain(trigger_blocks) {
        let code = instruction::block(&file, block)?;
        let mut waiting = vec![code.start];
        while let Some(at) = waiting.pop() {
            if !seen.insert(at) {
                continue;
            }
            let (instruction, next) = instruction::decode(&file, at..code.end)?;
            match instruction {
                Instruction::Return => {}
                Instruction::Jump(target) => waiting.push(target),
                Instruction::BranchIfZero(target) => waiting.extend([target, next]),
                Instruction::Random { arms, otherwise } => {
                    waiting.extend(arms.iter().map(|arm| arm.target));
                    if arms.iter().all(|arm| arm.threshold < ROLLS) {
                        waiting.push(otherwise);
                    }
                }
                Instruction::Command(number) => {
                    commands.insert(Command::numbered(number, &file, at)?);
                    waiting.push(next);
                }
                _ => waiting.push(next),
            }
        }
    }
    Ok(commands)
}

/// All that `sortie starlancer dump` prints of a mission.
pub fn mission(dte: &Dte) -> Result<Fields> {
    let used = commands(dte)?;
    let used_with = |support: Support| used.iter().filter(move |command| command.support() == support);
    Ok(Fields::default()
        .with("ships", list(&dte.ships, ship))
        .with("groups", list(&dte.groups, group))
        .with("squads", list(&dte.squads, |squad| list(squad, member)))
        .with("globals", list(&dte.globals, global))
        .with("triggers", list(&dte.triggers, trigger))
        .with("parts", list(&dte.parts, part))
        .with("commands", list(&used, command))
        .with("has_in_part", list(used_with(Support::Partial), command))
        .with("lacks", list(used_with(Support::Missing), command)))
}

fn list<T>(items: impl IntoIterator<Item = T>, describe: impl Fn(T) -> Value) -> Value {
    Value::List(items.into_iter().map(describe).collect())
}

fn optional_number(number: Option<impl TryInto<i64>>) -> Value {
    match number.map(TryInto::try_into) {
        Some(Ok(number)) => Value::Int(number),
        _ => Value::None,
    }
}

fn command(command: &Command) -> Value {
    format!("{command:?}").into()
}

fn ship(ship: &Ship) -> Value {
    Fields::default()
        .with("name", ship.name.clone())
        .with("type", u32::from(ship.kind))
        .with("group", optional_number(ship.group))
        .with("pilot", optional_number(ship.pilot))
        .with("position", ship.position.abi())
        .with("angles", list(ship.angles, |angle| i32::from(angle).into()))
        .with("carrier_type", optional_number(ship.launch.map(|launch| launch.carrier_kind)))
        .with("gate", optional_number(ship.launch.map(|launch| launch.gate)))
        .into()
}

fn group(group: &Group) -> Value {
    let ships = list(&group.ships, |&ship| Value::Int(ship as i64));
    Fields::default().with("name", group.name.clone()).with("ships", ships).into()
}

fn member(member: &Member) -> Value {
    let (kind, index) = match member.reference {
        Reference::Ship(index) => ("ship", index),
        Reference::Group(index) => ("group", index),
        Reference::Squad(index) => ("squad", index),
        _ => return Value::None,
    };
    Fields::default().with(kind, index as i64).with("component", optional_number(member.component)).into()
}

fn global(global: &Global) -> Value {
    Fields::default().with("name", global.name.clone()).with("value", global.value).into()
}

fn trigger(trigger: &Trigger) -> Value {
    let subject = match trigger.subject {
        Some(reference) => member(&Member { reference, component: trigger.component }),
        None => Value::None,
    };
    Fields::default()
        .with("subject", subject)
        .with("condition", u32::from(trigger.condition))
        .with("repeat", u32::from(trigger.repeat))
        .with("offset", optional_number(trigger.block))
        .into()
}

fn part(part: &Part) -> Value {
    Fields::default()
        .with("name", part.name.clone())
        .with("offset", optional_number(part.block))
        .with("starts", part.is_start)
        .with("arguments", part.arguments as u32)
        .into()
}
