//! What a mission holds and which commands it uses, found without running it.

use crate::{
    commands::{Command, Support},
    file::{Dte, Global, Group, Part, Ship, Trigger},
    instruction::{self, Instruction, ROLLS},
    machine::condition,
    order_numbers,
    reference::{Member, Reference},
};
use sortie_sdk::prelude::*;
use std::collections::{BTreeSet, HashSet};

/// What some path through a script reaches.
#[derive(Default)]
pub struct Uses {
    commands: BTreeSet<Command>,
    /// The orders that `SetAI` is given as plain numbers.
    orders: BTreeSet<u32>,
}

/// The last three values that have been pushed, the latest last, if they are plain numbers.
type Pushed = [Option<u32>; 3];

/// A path that goes wrong is an error.
pub fn uses(dte: &Dte) -> Result<Uses> {
    let file = dte.bytes();
    let part_blocks = dte.parts.iter().chain(&dte.second_parts).filter_map(|part| part.block);
    let live_triggers = dte.triggers.iter().filter(|trigger| trigger.subject.is_some());
    let trigger_blocks = live_triggers.filter_map(|trigger| trigger.block);

    let mut uses = Uses::default();
    let mut seen = HashSet::new();
    for block in part_blocks.chain(trigger_blocks) {
        let code = instruction::block(&file, block)?;
        let mut waiting = vec![(code.start, Pushed::default())];
        while let Some((at, pushed)) = waiting.pop() {
            if !seen.insert(at) {
                continue;
            }
            let (instruction, next) = instruction::decode(&file, at..code.end)?;
            let mut number = None;
            let mut onward = vec![next];
            match instruction {
                Instruction::Return => onward.clear(),
                Instruction::Jump(target) => onward = vec![target],
                Instruction::BranchIfZero(target) => onward.push(target),
                Instruction::Random { arms, otherwise } => {
                    onward = arms.iter().map(|arm| arm.target).collect();
                    if arms.iter().all(|arm| arm.threshold < ROLLS) {
                        onward.push(otherwise);
                    }
                }
                Instruction::Command(command) => {
                    let command = Command::numbered(command, &file, at)?;
                    uses.commands.insert(command);
                    if let (Command::SetAI, [Some(order), ..]) = (command, pushed) {
                        uses.orders.insert(order);
                    }
                }
                Instruction::PushValue(value) if Reference::from_value(value).is_none() => number = Some(value),
                Instruction::PushConstant(index) => {
                    number = file.part(code.end + 4 * index, 4, "a constant").ok().map(|constant| constant.u32(0));
                }
                _ => {}
            }
            waiting.extend(onward.into_iter().map(|at| (at, [pushed[1], pushed[2], number])));
        }
    }
    Ok(uses)
}

/// The orders that it gives, and the conditions that it waits for, which nobody has described.
fn unknowns(dte: &Dte, uses: &Uses) -> Vec<Value> {
    let mut unknowns = Vec::new();
    for order in uses.orders.iter().filter(|&&order| !order_numbers::is_described(order)) {
        unknowns.push(format!("order {order}").into());
    }
    for number in unraised_conditions(dte) {
        unknowns.push(format!("condition {number:#04x}").into());
    }
    unknowns
}

/// The conditions that some trigger waits for, and that nothing raises.
pub fn unraised_conditions(dte: &Dte) -> BTreeSet<u8> {
    let live = dte.triggers.iter().filter(|trigger| trigger.subject.is_some() && trigger.block.is_some());
    live.map(|trigger| trigger.condition).filter(|&number| !condition::is_raised(number)).collect()
}

/// All that `sortie starlancer dump` prints of a mission.
pub fn mission(dte: &Dte) -> Result<Fields> {
    let uses = uses(dte)?;
    let in_part = uses.commands.iter().filter(|command| command.support() == Support::Partial);
    Ok(Fields::default()
        .with("ships", list(&dte.ships, ship))
        .with("groups", list(&dte.groups, group))
        .with("squads", list(&dte.squads, |squad| list(squad, member)))
        .with("globals", list(&dte.globals, global))
        .with("triggers", list(&dte.triggers, trigger))
        .with("parts", list(&dte.parts, part))
        .with("commands", list(&uses.commands, command))
        .with("has_in_part", list(in_part, command))
        .with("lacks", unknowns(dte, &uses)))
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
