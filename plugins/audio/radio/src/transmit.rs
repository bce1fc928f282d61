//! The commands for recorded lines, which a script pairs with a speaker and a face as it goes.

use crate::{
    channel::{Manner, OnAir, Transmission},
    check::LINES,
    keys::HowKeys,
    library::split_file_and_occasion,
    network::RadioNetwork,
    picking::Repeat,
};
use sortie_sdk::{
    abi::game::radio::Urgency,
    command::{Answer, Call, Command, Sort, done, give, wait_while},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

const HOW_TYPE: &str = "{ from: string?, speaker: string?, face: string?, portrait: string?, title: string?, once: boolean?, window: boolean? }";

pub fn provide(host: &Host, radio: &Rc<RadioNetwork>) -> Result {
    let command = |name, help, body: fn(&RadioNetwork, &mut Call) -> Result<Answer>| {
        let radio = radio.clone();
        Command::new(name, help, move |call| body(&radio, call))
    };
    command("transmit", "As say_now, with a choice of who says the line and with what face.", transmit)
        .takes("lines", Sort::TEXT)
        .naming(LINES)
        .may_take("how", Sort::TABLE)
        .typed(HOW_TYPE)
        .gives(Sort::BOOL)
        .provide(host)?;
    command("wait_for_speech", "Waits while a voice is heard on the radio.", wait_for_speech).provide(host)?;
    command("wait_for_face", "Waits while a speaker's window is open.", wait_for_face).provide(host)?;
    command("set_speaker", "Has the ships speak from a file in radio/. With \"\" they say nothing.", set_speaker)
        .takes("who", Sort::SHIPS)
        .takes("file", Sort::TEXT)
        .provide(host)
}

/// A line that cannot be read is a warning, so that the script goes on without it.
fn transmit(radio: &RadioNetwork, call: &mut Call) -> Result<Answer> {
    let how: HowKeys = call.read(1)?;
    let lines = call.text(0).to_owned();
    let everyone: Vec<usize> = (0..call.world.seat_count()).collect();
    match compose(radio, call.world, &everyone, &lines, how) {
        Ok(Some(transmission)) => give(radio.send(call.world, &everyone, transmission, Urgency::NOW)),
        Ok(None) => give(false),
        Err(problem) => {
            radio.game.host.warn(problem);
            give(false)
        }
    }
}

/// None if it is from a ship that is gone, or that has no speaker.
fn compose(
    radio: &RadioNetwork,
    world: &mut World,
    seats: &[usize],
    lines: &str,
    how: HowKeys,
) -> Result<Option<Transmission>> {
    let mut from = Object::NONE;
    let mut speaker = how.speaker;
    if let Some(name) = &how.from {
        from = radio.game.first_named(world, name)?;
        let file = speaker.get_or_insert_with(|| radio.speaker_of(world, from).into());
        if from == Object::NONE || file.is_empty() {
            return Ok(None);
        }
    }
    radio.library.check_occasion(lines)?;
    let (file, occasion) = split_file_and_occasion(lines);
    let Some(mut said) = radio.pick(world, seats, file, occasion, from, Repeat::IfNeedBe)? else { return Ok(None) };
    if let Some(speaker) = speaker {
        said.speaker = radio.library.file(&speaker)?;
    }
    said.look.portrait = how.portrait.or_else(|| said.speaker.portrait_on(how.face.as_deref().unwrap_or(occasion)));
    said.look.title = how.title;
    said.look.plays_once = how.once;
    let manner = if how.window { Manner::Usual } else { Manner::Unseen };
    Ok(Some(Transmission { manner, is_broadcast: true, ..said }))
}

/// Whether some seat has such a line of the mission's on the air, or every seat has such a line of any kind. So one
/// player's own talk does not hold the mission up for the rest.
fn is_heard(radio: &RadioNetwork, view: &View, is_such: impl Fn(&OnAir) -> bool) -> bool {
    let has_line = |seat: usize, is_missions_only: bool| {
        let channel = radio.channel(seat);
        let on_air = channel.on_air.as_ref();
        on_air.is_some_and(|on_air| is_such(on_air) && (on_air.transmission.is_broadcast || !is_missions_only))
    };
    let seats = 0..view.seat_count();
    seats.clone().any(|seat| has_line(seat, true))
        || (!seats.is_empty() && seats.clone().all(|seat| has_line(seat, false)))
}

/// A line whose window is still opening is not heard yet, but one that has just cut in is.
fn wait_for_speech(radio: &RadioNetwork, call: &mut Call) -> Result<Answer> {
    let next_tick = call.world.tick() + 1;
    wait_while(is_heard(radio, call.world, |on_air| on_air.speech_starts <= next_tick))
}

fn wait_for_face(radio: &RadioNetwork, call: &mut Call) -> Result<Answer> {
    wait_while(is_heard(radio, call.world, |on_air| on_air.transmission.manner.has_face()))
}

fn set_speaker(radio: &RadioNetwork, call: &mut Call) -> Result<Answer> {
    let file = call.text(1).to_owned();
    let mut name = Name::NONE;
    if !file.is_empty() {
        radio.library.file(&file)?;
        name = call.world.intern(&file);
    }
    for ship in call.ships(0)? {
        radio.speakers.change(call.world, ship, |speaker| *speaker = name);
    }
    done()
}
