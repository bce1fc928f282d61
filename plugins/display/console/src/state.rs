//! Puts the terminals into the state hash. Released recordings depend on these bytes.

use crate::{Console, terminal::Terminal};
use sortie_sdk::{
    abi::host::systems::{HiddenState, HiddenStateRef},
    prelude::*,
    state::{StateWriter, provide_state},
};
use std::rc::Rc;

pub fn provide(host: &Host, console: &Rc<Console>) -> Result {
    host.provide("console", HiddenStateRef::of(Format1State { console: console.clone() }))?;
    let console = console.clone();
    provide_state(host, "sortie.console", move |state| {
        for terminal in &console.terminals {
            write_terminal(state, &terminal.borrow());
        }
    })
}

fn write_terminal(state: &mut StateWriter, terminal: &Terminal) {
    let Terminal { is_open, line, highlighted, history, history_position, log, page } = terminal;
    state.flag(*is_open).text(line).count(*highlighted).count(*history_position);
    state.list(history, |state, order| {
        state.text(order);
    });
    // Only the picture reads the log. Its words are left out, so that an answer can be reworded.
    state.list(log, |state, entry| {
        state.plain(&entry.tick).plain(&(entry.kind as u8));
    });
    state.list(page, |state, page| {
        state.text(page.command).list(&page.arguments, |state, argument| {
            state.text(argument);
        });
    });
}

/// What recordings of format 1 hash: a part of the first seat's terminal, while it is open.
struct Format1State {
    console: Rc<Console>,
}

impl HiddenState for Format1State {
    fn bytes(&self) -> Result<RVec<u8>> {
        let terminal = self.console.at_seat(0).terminal();
        let Terminal { is_open, line, highlighted, history, history_position, .. } = &*terminal;
        if !is_open {
            return Ok(RVec::new());
        }
        Ok(format!("{line:?}{highlighted} {history_position}{history:?}").into_bytes().into())
    }
}
