//! The commands that start cutscenes, wait for them and end them.

use crate::{framing::Framing, keys::CUTSCENES, showing::Programme, theatre::Theatre};
use sortie_sdk::{
    check,
    command::{Answer, Call, Command, Sort, done, wait_while, work},
    export::Provide,
    prelude::*,
};
use std::{collections::BTreeMap, rc::Rc};

/// How long a ship is shown for, unless the script says.
const LOOK_TIME: Ticks = Ticks(400);

pub fn provide(host: &Host, theatre: &Rc<Theatre>) -> Result {
    let shared = theatre.clone();
    check::provide_names(host, CUTSCENES, move |view, name| {
        // A script may be checked with no mission.
        if !shared.game.shipyard(view)?.mission_path()?.is_empty() {
            shared.library(view)?.named(name)?;
        }
        Ok(())
    })?;

    let command = |name, help, body: fn(&Theatre, &mut Call) -> Result<Answer>| {
        let theatre = theatre.clone();
        Command::new(name, help, move |call| body(&theatre, call))
    };
    let help = "Starts one of the mission's cutscenes for every player, or for those named. The script goes on.";
    command("play_cutscene", help, play_cutscene)
        .takes("name", Sort::TEXT)
        .naming(CUTSCENES)
        .may_take("who", Sort::SHIPS)
        .provide(host)?;
    let help = "Cuts to a view of some ships or a point for 400 ticks, or so many. Every player sees it, or those \
                named, and their ships wait unhurt. The script goes on.";
    command("show_ship", help, show_ship)
        .takes("what", Sort::SHIPS)
        .may_take("ticks", Sort::WHOLE)
        .within(1.0..=1e6)
        .may_take("who", Sort::SHIPS)
        .provide(host)?;
    let help = "Holds this thread while any player, or any of those named, watches a cutscene or is shown a ship, but \
                for no more than so many ticks.";
    command("wait_for_cutscene", help, wait_for_cutscene)
        .may_take("ticks", Sort::WHOLE)
        .within(0.0..=f64::INFINITY)
        .may_take("who", Sort::SHIPS)
        .provide(host)?;
    let help = "Says whether the ships stay where they are and hold their fire. They keep their speed for later.";
    command("hold_still", help, hold_still).takes("who", Sort::SHIPS).takes("on", Sort::BOOL).provide(host)?;
    let help = "Ends a cutscene, or the view of a ship, for every player or for those named.";
    command("end_cutscene", help, end_cutscene).may_take("who", Sort::SHIPS).provide(host)
}

fn play_cutscene(theatre: &Theatre, call: &mut Call) -> Result<Answer> {
    let record = theatre.library(call.world)?.named(call.text(0))?.clone();
    let seats = call.seats(1)?;
    call.spend(work::HEAVY * (seats.len() + record.shot.len()) as u64)?;
    let length = record.length();
    theatre.begin(call.world, Programme::Cutscene { record, subjects: BTreeMap::new() }, length, seats)?;
    done()
}

fn show_ship(theatre: &Theatre, call: &mut Call) -> Result<Answer> {
    let ships = call.ships(0)?;
    if ships.is_empty() {
        return done();
    }
    let length = call.argument(1).number().map_or(LOOK_TIME, |ticks| Ticks(ticks as u32));
    for seat in call.seats(2)? {
        call.spend(work::HEAVY + work::LIGHT * ships.len() as u64)?;
        let viewer = theatre.game.seats.read(call.world, seat).ship;
        let framing = Framing::new(&theatre.game, call.world, &ships, viewer);
        theatre.begin(call.world, Programme::Look(framing), length, vec![seat])?;
    }
    done()
}

fn wait_for_cutscene(theatre: &Theatre, call: &mut Call) -> Result<Answer> {
    let has_time = call.argument(0).number().is_none_or(|most| f64::from(call.waited) < most);
    wait_while(has_time && call.seats(1)?.into_iter().any(|seat| theatre.showing_for(seat).is_some()))
}

fn hold_still(theatre: &Theatre, call: &mut Call) -> Result<Answer> {
    let ships = call.ships_costing(0, work::HEAVY)?;
    let is_pinned = call.argument(1).is_true();
    theatre.pin(call.world, ships, is_pinned)?;
    done()
}

fn end_cutscene(theatre: &Theatre, call: &mut Call) -> Result<Answer> {
    let seats = call.seats(0)?;
    call.spend(work::HEAVY)?;
    theatre.dismiss(call.world, &seats)?;
    done()
}
