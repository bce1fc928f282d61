//! What a mission can ask of the radio.

use crate::{check::LINES, network::RadioNetwork};
use sortie_sdk::{
    abi::game::radio::{Radio, Urgency},
    command::{Answer, Call, Command, OBJECTS, Sort, done, give, wait_while},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

pub fn provide(host: &Host, radio: &Rc<RadioNetwork>) -> Result {
    let help = "Queues a line of radio/FILE.toml, given as FILE.OCCASION. It gives false if the line is dropped.";
    saying(radio, "say", help, Urgency::QUEUE).provide(host)?;
    saying(radio, "say_now", "As say, but cuts off the line on the air.", Urgency::NOW).provide(host)?;
    saying(radio, "say_if_free", "As say, but only if no line plays or waits.", Urgency::IF_FREE).provide(host)?;

    let help = "Allows or silences the remarks that no script asks for, such as the launch line.";
    switching(radio, "generic_comms", help, |radio, on| radio.switches.remarks_silenced.set(!on)).provide(host)?;
    let help = "Allows or silences the enemy's taunts.";
    switching(radio, "taunts", help, |radio, on| radio.switches.taunts_silenced.set(!on)).provide(host)?;
    let help = "Says whether the player's next call for backup raises the event backup.";
    switching(radio, "offer_backup", help, |radio, on| radio.switches.backup_offered.set(on)).provide(host)?;

    let radio = radio.clone();
    let wait = move |call: &mut Call| wait_while(!radio.is_idle(call.world));
    Command::new("wait_for_radio", "Waits until no line plays or waits.", wait).provide(host)
}

/// A command `name(lines, from)` that says a line to every seat.
fn saying(radio: &Rc<RadioNetwork>, name: &'static str, help: &'static str, urgency: Urgency) -> Command {
    let radio = radio.clone();
    Command::new(name, help, move |call| say(&radio, call, urgency))
        .takes("lines", Sort::TEXT)
        .naming(LINES)
        .may_take("from", Sort::TEXT)
        .naming(OBJECTS)
        .gives(Sort::BOOL)
}

/// A command `name(on)` that sets a switch.
fn switching(
    radio: &Rc<RadioNetwork>,
    name: &'static str,
    help: &'static str,
    set: fn(&RadioNetwork, bool),
) -> Command {
    let radio = radio.clone();
    let body = move |call: &mut Call| {
        set(&radio, call.argument(0).is_true());
        done()
    };
    Command::new(name, help, body).takes("on", Sort::BOOL)
}

fn say(radio: &RadioNetwork, call: &mut Call, urgency: Urgency) -> Result<Answer> {
    let lines = call.text(0).to_owned();
    let from = call.first(1)?;
    radio.library.check_occasion(&lines)?;
    let is_speaker_lost = from == Object::NONE && call.argument(1).text().is_some();
    if is_speaker_lost {
        return give(false);
    }
    give(radio.say(call.world, lines.as_str().into(), from, urgency)?)
}
