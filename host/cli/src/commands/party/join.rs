//! `sortie join`.

use super::terminal::{Measures, Terminal, check_room, in_english, rest, tell_of_contacts};
use crate::{arguments::party::JoinArguments, commands::play};
use serde_json::json;
use sortie_files::{output, report};
use sortie_host::{
    input::{TimedChange, script},
    lockstep::{self, Party},
    quit,
    session::{Context, Run},
};
use sortie_sdk::{
    abi::host::{
        lobby::{ContactKind, Joining, Reach, ReachKind, Stage},
        lockstep::Clock,
    },
    prelude::*,
};
use std::time::{Duration, Instant};

/// `--find` waits this long for answers.
const TIME_TO_FIND: Duration = Duration::from_secs(3);

pub fn join(own_context: &Context, arguments: &JoinArguments) -> Result {
    quit::listen();
    output::check_distinct(arguments.inputs.as_deref(), arguments.record.as_deref())?;
    if arguments.find {
        return find(own_context);
    }
    let began = Instant::now();
    let mut terminal = Terminal::default();
    let joined = enter(own_context, arguments, &mut terminal).and_then(|()| {
        let context = own_context.with_party_mods().unwrap_or_else(|| own_context.clone());
        let inputs = arguments.inputs.as_deref().map(|path| script::read(path, 0, &context.setup.schema));
        let inputs = inputs.transpose()?.unwrap_or_default();
        if arguments.headless {
            return fly_unseen(&context, arguments, inputs, &mut terminal, began);
        }
        context.shell.party.summons.replace(terminal.summons.take());
        play::joined(own_context, &context, arguments.size, inputs)
    });
    if joined.is_err() {
        play::leave_party(&own_context.idle()?);
    }
    joined
}

fn find(context: &Context) -> Result {
    let idle = context.idle()?;
    let lobby = Party::of(&idle)?.lobby;
    lobby.browse(true).map_err(in_english)?;
    let began = Instant::now();
    while began.elapsed() < TIME_TO_FIND && !quit::is_asked() {
        lobby.games()?;
        rest();
    }
    for game in lobby.games()? {
        let (title, invite) = (&*game.title, &*game.invite);
        let (players, most, flying) = (game.players, game.most, game.is_flying);
        report::print(json!({ "title": title, "players": players, "most": most, "flying": flying, "invite": invite }));
    }
    lobby.browse(false)
}

fn profile(arguments: &JoinArguments) -> Fields {
    let mut ship = Fields::default();
    if let Some(kind) = &arguments.ship {
        ship.set("type", kind.clone());
    }
    if let Some(team) = arguments.team {
        ship.set("team", team);
    }
    if arguments.autopilot {
        ship.set("autopilot", true);
    }
    Fields::default().with("ship", ship)
}

/// Joins the party, and waits until it has let this machine in.
fn enter(context: &Context, arguments: &JoinArguments, terminal: &mut Terminal) -> Result {
    let idle = context.idle()?;
    let party = Party::of(&idle)?;
    let text = |given: &Option<String>| given.clone().unwrap_or_default().into();
    let joining = Joining {
        reach: arguments.reach.over(Reach::default()),
        invite: text(&arguments.invite),
        code: text(&arguments.code),
        name: text(&arguments.name),
        ..Joining::default()
    };
    tell_of_contacts(party, &joining.reach, &joining.invite)?;
    party.lobby.set_profile(&profile(arguments))?;
    party.lobby.join(&joining).map_err(|error| with_hint_of_relay(party, &joining, in_english(error)))?;
    party.lobby.set_ready(true)?;
    loop {
        let room = terminal.attend(party)?;
        check_room(&room)?;
        match room.stage {
            Stage::ASKING if arguments.agree => party.lobby.agree()?,
            Stage::ASKING => {
                let help = "add --agree to take the host's for this game only, and to fetch any mod that you lack.";
                return Err(lockstep::error_of(&room.problem).help(help));
            }
            Stage::CONNECTING | Stage::FETCHING if quit::is_asked() => return Err(Error::new("joining was stopped")),
            Stage::CONNECTING | Stage::FETCHING => rest(),
            _ => return Ok(()),
        }
    }
}

fn with_hint_of_relay(party: Party, joining: &Joining, error: Error) -> Error {
    let wider = Reach { kind: ReachKind::INTERNET, ..joining.reach.clone() };
    let contacts = party.lobby.contacts(&wider, (*joining.invite).into()).unwrap_or_default();
    match contacts.iter().find(|contact| contact.kind == ContactKind::RELAY) {
        // With no invite, those are the relays that a host would use.
        Some(relay) if joining.reach != wider && !joining.invite.is_empty() => {
            error.help(format!("add --internet to contact {}", relay.address))
        }
        _ => error,
    }
}

/// Flies the next flight. `began` is when the player asked to join.
fn fly_unseen(
    context: &Context,
    arguments: &JoinArguments,
    inputs: Vec<TimedChange>,
    terminal: &mut Terminal,
    began: Instant,
) -> Result {
    let Some(mut run) = wait_for_flight(context, terminal)? else { return Ok(()) };
    if let Some(path) = &arguments.record {
        run.record(path, &[], true)?;
    }
    if let Some(link) = &mut run.link {
        link.scripted = inputs.into();
    }
    let party = Party::of(&run.mission)?;
    let measures = terminal.fly(&mut run, |_| false)?;
    let clock = party.lockstep.clock()?;
    let figures = figures(&run, &clock, &measures, began);
    run.finish()?;
    let verdict = wait_for_verdict(party, terminal);
    quit::patiently(|| party.lockstep.flush())?;
    report::print(json!({ "network": figures }));
    report::print(run.summary(measures.simulating.as_secs_f64()));
    verdict
}

/// There is none if the game is asked to quit first.
fn wait_for_flight(context: &Context, terminal: &mut Terminal) -> Result<Option<Run>> {
    loop {
        if let Some(summons) = terminal.summons.take()
            && let Some(run) = Run::follow(context, &summons, context.start(context.config()?), None)?
        {
            return Ok(Some(run));
        }
        let idle = context.idle()?;
        let party = Party::of(&idle)?;
        while terminal.summons.is_none() {
            if quit::is_asked() {
                play::leave_party(&idle);
                return Ok(None);
            }
            check_room(&terminal.attend(party)?)?;
            rest();
        }
    }
}

/// Waits to hear whether the flight has ended here as it has for the host.
fn wait_for_verdict(party: Party, terminal: &mut Terminal) -> Result {
    while !quit::is_asked() {
        let room = terminal.attend(party)?;
        let clock = party.lockstep.clock()?;
        if clock.is_settled {
            break;
        }
        check_room(&room)?;
        if clock.extras.get("cut_short").is_true() && matches!(room.stage, Stage::LOBBY | Stage::LOADING) {
            return Err(Error::new("the flight has ended while the connection was lost"));
        }
        rest();
    }
    Ok(())
}

fn figures(run: &Run, clock: &Clock, measures: &Measures, began: Instant) -> serde_json::Value {
    let seated_at = measures.seated_at.unwrap_or_else(Instant::now);
    json!({
        "seat": run.mission.local_seat(),
        "bytes_sent": clock.bytes_sent,
        "bytes_received": clock.bytes_received,
        "seconds": seated_at.elapsed().as_secs_f64(),
        "round_trip": (clock.round_trip * 1000.0).round(),
        "longest_wait": measures.longest_wait.as_millis() as u64,
        "join_seconds": (seated_at - began).as_secs_f64(),
    })
}
