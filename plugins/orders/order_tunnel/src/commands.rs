//! Opening, closing and collapsing gates: by a script's commands, and by orders to the gate itself.

use crate::{
    gate::{Gate, GatePhase},
    order,
    tunnels::Tunnels,
};
use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Sort, done, give, work},
    export::Provide,
    order::{Flying, Then},
    prelude::*,
};
use std::rc::Rc;

/// The stages of an order to a gate.
const STARTING: u32 = 0;
const WAITING: u32 = 1;

pub fn provide(host: &Host, tunnels: &Rc<Tunnels>) -> Result {
    let command = |name: &'static str, help: &'static str, body: fn(&Tunnels, &mut Call) -> Result<Answer>| {
        let tunnels = tunnels.clone();
        Command::new(name, help, move |call| body(&tunnels, call))
    };
    let link_help = "Says where gates lead, so that ships can fly into them. \
                     A gate's own name leads out of the mission. With no name, they lead nowhere.";
    let collapse_help = "Burns open gates out. Ships can get through until so many ticks have passed.";
    let state_help = "Says whether a gate is closed, opening, open, closing, collapsing or collapsed.";
    let commands = [
        command("open_gate", "Grows a tunnel at each ship or point.", open_gate).takes("gates", Sort::SHIPS),
        command("close_gate", "Shrinks each gate's tunnel away.", close_gate).takes("gates", Sort::SHIPS),
        command("link_gate", link_help, link_gate)
            .takes("gates", Sort::SHIPS)
            .may_take("to", Sort::TEXT)
            .naming(OBJECTS),
        command("collapse_gate", collapse_help, collapse_gate)
            .takes("gates", Sort::SHIPS)
            .may_take("ticks", Sort::WHOLE)
            .within(100.0..=1e6),
        command("gate_state", state_help, gate_state).takes("gate", Sort::TEXT).naming(OBJECTS).gives(Sort::TEXT),
    ];
    for command in commands {
        command.provide(host)?;
    }
    let orders = [
        order(tunnels, "gate_open", |tunnels, flying| work_gate(tunnels, flying, |gate, world| gate.open(world))),
        order(tunnels, "gate_close", |tunnels, flying| work_gate(tunnels, flying, |gate, world| gate.close(world))),
        order(tunnels, "gate_collapse", |tunnels, flying| {
            work_gate(tunnels, flying, |gate, world| gate.collapse(world, None))
        }),
    ];
    for order in orders {
        order.single_minded().provide(host)?;
    }
    Ok(())
}

/// An order that starts something at its own ship's gate, and lasts until that is over.
fn work_gate(tunnels: &Tunnels, flying: &mut Flying, start: fn(&mut Gate, &mut World)) -> Result<Then> {
    if flying.memory.stage == STARTING {
        tunnels.make_gate(flying.world, flying.ship)?;
        tunnels.change_gate(flying.ship, |gate| start(gate, flying.world));
        flying.enter(WAITING);
    }
    let phase = tunnels.gate(flying.ship).map_or(GatePhase::Closed, |gate| gate.phase);
    let is_over = matches!(phase, GatePhase::Open | GatePhase::Closed | GatePhase::Collapsed);
    Ok(if is_over { Then::Done } else { Then::Hold })
}

/// Changes each gate that a call's first argument names.
fn change_gates(tunnels: &Tunnels, call: &mut Call, change: impl Fn(&mut Gate, &mut World)) -> Result<Answer> {
    for object in call.ships_costing(0, work::HEAVY)? {
        tunnels.make_gate(call.world, object)?;
        tunnels.change_gate(object, |gate| change(gate, call.world));
    }
    done()
}

fn open_gate(tunnels: &Tunnels, call: &mut Call) -> Result<Answer> {
    change_gates(tunnels, call, |gate, world| gate.open(world))
}

fn close_gate(tunnels: &Tunnels, call: &mut Call) -> Result<Answer> {
    change_gates(tunnels, call, |gate, world| gate.close(world))
}

fn link_gate(tunnels: &Tunnels, call: &mut Call) -> Result<Answer> {
    // A misspelt name is an error now, and not when a ship flies in.
    call.first(1)?;
    let to = call.argument(1).text().map(String::from);
    change_gates(tunnels, call, |gate, _| gate.leads_to.clone_from(&to))
}

fn collapse_gate(tunnels: &Tunnels, call: &mut Call) -> Result<Answer> {
    let length = call.argument(1).number().map(|ticks| Ticks(ticks as u32));
    change_gates(tunnels, call, |gate, world| {
        if matches!(gate.phase, GatePhase::Closed | GatePhase::Closing) {
            let problem = Error::new(format_args!("{:?} is closed, so it cannot collapse", world.name_of(gate.object)));
            tunnels.game.host.warn(problem.help("call open_gate first, or destroy it."));
        }
        gate.collapse(world, length);
    })
}

/// A gate that is gone has collapsed, as far as a script need know.
fn gate_state(tunnels: &Tunnels, call: &mut Call) -> Result<Answer> {
    let object = call.first(0)?;
    let otherwise = if call.world.is_alive(object) { GatePhase::Closed } else { GatePhase::Collapsed };
    give(tunnels.gate(object).map_or(otherwise, |gate| gate.phase).word())
}
