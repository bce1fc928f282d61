//! The commands that any mission's script has.

use crate::file::{FARTHEST, SideWord};
use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, wait_while, work},
    events::{Log, Message, MissionDecided, Music, Sky, Sound},
    prelude::*,
};

/// How long a message stays on the display, unless the script says.
const MESSAGE_TIME: Ticks = Ticks(500);
/// The fastest that a track can be played, in track units a step.
const FASTEST_TRACK: f64 = 1e6;
/// The work of writing each byte of a line in the log, which keeps a script from filling the disk in a tick.
const WORK_A_LOGGED_BYTE: u64 = 100;
/// The bytes that the log adds to each line.
const LOG_LINE_HEAD: usize = 100;
/// The flags of a ship that is left out for now.
const ABSENT: ShipFlags =
    ShipFlags(ShipFlags::DISABLED.0 | ShipFlags::VANISHED.0 | ShipFlags::INTANGIBLE.0 | ShipFlags::ADRIFT.0);

pub fn all() -> Vec<Command> {
    [about_the_mission(), for_players(), about_ships(), setting_flags()].into_iter().flatten().collect()
}

fn about_the_mission() -> Vec<Command> {
    vec![
        Command::new("wait", "Holds this thread for some ticks. There are 100 in a second.", wait)
            .takes("ticks", Sort::NUMBER)
            .needing_within(0.0..=f64::INFINITY),
        Command::query("now", "The tick that is being run.", now).gives(Sort::WHOLE),
        Command::query("player_count", "How many seats the game has. `players` names their ships.", player_count)
            .gives(Sort::WHOLE),
        Command::new("log", "Writes a line in the trace and the log.", log).takes("text", Sort::TEXT),
        Command::new("end_mission", "Ends the mission after this tick.", end_mission)
            .takes_one_of("outcome", &["success", "failure"]),
    ]
}

fn for_players() -> Vec<Command> {
    vec![
        Command::new(
            "show_message",
            "Writes a line on every player's display, or on those of the ships named. An action's name in square \
             brackets becomes its key.",
            show_message,
        )
        .takes("text", Sort::TEXT)
        .may_take("ticks", Sort::WHOLE)
        .within(0.0..=f64::INFINITY)
        .may_take("who", Sort::SHIPS),
        Command::new(
            "play_sound",
            "Plays sounds/NAME in the cockpit, or on a ship or point. Every player hears it, or those named.",
            play_sound,
        )
        .takes("name", Sort::TEXT)
        .naming("sounds")
        .may_take("on", Sort::TEXT)
        .naming(OBJECTS)
        .may_take("who", Sort::SHIPS),
        Command::new("play_music", "Plays music/NAME over and over, in place of the mission's own.", play_music)
            .takes("name", Sort::TEXT)
            .naming("music"),
        Command::new(
            "play_movie",
            "Shows movies/NAME, with sounds/SOUND in place of its own sound if that is given.",
            play_movie,
        )
        .takes("name", Sort::TEXT)
        .naming("movies")
        .may_take("sound", Sort::TEXT)
        .naming("sounds"),
        Command::new("set_sky", "Puts skies/NAME round the mission.", set_sky)
            .takes("name", Sort::TEXT)
            .naming("skies"),
    ]
}

fn about_ships() -> Vec<Command> {
    vec![
        Command::new(
            "play_track",
            "Plays a track on each part that has it: from its start, or at a speed of 0 or less from where it is.",
            play_track,
        )
        .takes("who", Sort::SHIPS)
        .takes("track", Sort::TEXT)
        .takes("speed", Sort::NUMBER)
        .within(-FASTEST_TRACK..=FASTEST_TRACK),
        Command::query("count", "How many of the ships are intact.", count)
            .takes("who", Sort::SHIPS)
            .gives(Sort::WHOLE),
        Command::new("destroy", "Blows the ships up.", destroy).takes("who", Sort::SHIPS),
        Command::new("remove", "Takes the ships out of the mission at once, as when they jump away.", remove)
            .takes("who", Sort::SHIPS),
        Command::new("move_by", "Moves the ships at once, along the world's axes.", move_by)
            .takes("who", Sort::SHIPS)
            .takes("x", Sort::NUMBER)
            .needing_within(-2.0 * FARTHEST..=2.0 * FARTHEST)
            .takes("y", Sort::NUMBER)
            .needing_within(-2.0 * FARTHEST..=2.0 * FARTHEST)
            .takes("z", Sort::NUMBER)
            .needing_within(-2.0 * FARTHEST..=2.0 * FARTHEST),
        Command::new("move_to", "Puts the ships where a ship or point is, turned as it is, and at rest.", move_to)
            .takes("who", Sort::SHIPS)
            .takes("to", Sort::TEXT)
            .naming(OBJECTS),
        Command::query("distance", "How far apart the first of each are, or math.huge if either has gone.", distance)
            .takes("one", Sort::TEXT)
            .naming(OBJECTS)
            .takes("other", Sort::TEXT)
            .naming(OBJECTS)
            .gives(Sort::NUMBER),
        Command::new("set_side", "Puts the ships on a side.", set_side)
            .takes("who", Sort::SHIPS)
            .takes_one_of("side", SideWord::ALL),
        Command::new(
            "set_targetable",
            "Says whether the ships can be targeted, if their type ever can.",
            set_targetable,
        )
        .takes("who", Sort::SHIPS)
        .takes("on", Sort::BOOL),
    ]
}

fn setting_flags() -> Vec<Command> {
    vec![
        Command::flag("set_invulnerable", "Says whether nothing can hurt the ships.", ShipFlags::INVULNERABLE),
        Command::flag(
            "set_disabled",
            "Says whether the ships are out of action: not firing, and not aimed at.",
            ShipFlags::DISABLED,
        ),
        Command::flag(
            "set_absent",
            "Says whether the ships are left out for now: unseen, untouched and without power.",
            ABSENT,
        ),
        Command::flag("set_locked_in", "Says whether the pilots are kept from ejecting.", ShipFlags::LOCKED_IN),
        Command::flag(
            "set_heedless",
            "Says whether the pilots give up steering round what is in their way.",
            ShipFlags::HEEDLESS,
        ),
        Command::flag("hold_fire", "Says whether the ships keep their weapons safe.", ShipFlags::HOLDING_FIRE),
        Command::flag("do_not_disturb", "Says whether the pilots turn down the player's orders.", ShipFlags::BUSY),
    ]
}

fn wait(call: &mut Call) -> Result<Answer> {
    let ticks = call.number(0);
    if ticks < 0.0 {
        return Err(Error::new(format_args!("wait cannot take {ticks} ticks")).help("give 0 or more."));
    }
    wait_while(f64::from(call.waited) < ticks)
}

fn now(query: &Query) -> Result<Value> {
    Ok(query.view.tick().into())
}

fn player_count(query: &Query) -> Result<Value> {
    Ok((query.view.seat_count() as u32).into())
}

fn log(call: &mut Call) -> Result<Answer> {
    let text = call.text(0).to_owned();
    call.spend(WORK_A_LOGGED_BYTE * (LOG_LINE_HEAD + text.len()) as u64)?;
    sortie_sdk::tracing::info!("{text}");
    call.world.announce(Log { text: text.into() });
    done()
}

fn end_mission(call: &mut Call) -> Result<Answer> {
    let outcome = call.text(0).to_owned().into();
    call.world.emit(MissionDecided { outcome });
    done()
}

/// The `seat` of each event that a command raises: one for each player named, or one with none for everybody.
fn audience(call: &Call, argument: usize) -> Result<Vec<Option<usize>>> {
    if *call.argument(argument) == Value::None {
        return Ok(vec![None]);
    }
    let seats = call.seats(argument)?;
    call.spend((work::HEAVY + call.text(0).len() as u64) * seats.len() as u64)?;
    Ok(seats.into_iter().map(Some).collect())
}

fn show_message(call: &mut Call) -> Result<Answer> {
    let ticks = call.argument(1).number().map_or(MESSAGE_TIME.0, |ticks| ticks as u32);
    for seat in audience(call, 2)? {
        call.world.announce(Message { text: call.text(0).to_owned().into(), ticks: Some(ticks), seat });
    }
    done()
}

fn play_sound(call: &mut Call) -> Result<Answer> {
    let on = if call.argument(1).text().is_some() { Some(call.first(1)?) } else { None };
    for seat in audience(call, 2)? {
        call.world.announce(Sound { name: call.text(0).to_owned().into(), on, at: None, seat });
    }
    done()
}

fn play_movie(call: &mut Call) -> Result<Answer> {
    let sound = call.argument(1).text().map(|sound| sound.to_owned().into());
    let movie = sortie_sdk::events::Movie { name: call.text(0).to_owned().into(), sound };
    call.world.emit(movie);
    done()
}

fn play_music(call: &mut Call) -> Result<Answer> {
    call.world.announce(Music { name: call.text(0).to_owned().into(), seat: None });
    done()
}

fn set_sky(call: &mut Call) -> Result<Answer> {
    call.world.announce(Sky { name: call.text(0).to_owned().into(), seat: None });
    done()
}

fn play_track(call: &mut Call) -> Result<Answer> {
    let track = call.text(1);
    let speed = call.number(2).clamp(-FASTEST_TRACK, FASTEST_TRACK) as f32;
    let play = if speed > 0.0 { Play::from_start(track, speed) } else { Play::onward(track, speed) };
    for ship in call.ships(0)? {
        let parts = call.world.parts(ship).len();
        call.spend(work::LIGHT * parts as u64)?;
        for part in 0..parts {
            play.on(call.world, ship, part);
        }
    }
    done()
}

fn count(query: &Query) -> Result<Value> {
    Ok((query.ships_costing(0, work::GLANCE)?.len() as u32).into())
}

fn destroy(call: &mut Call) -> Result<Answer> {
    let shipyard = call.game.shipyard(call.world)?;
    for ship in call.ships_costing(0, work::HEAVY)? {
        shipyard.destroy(call.world, ship, Object::NONE, 0)?;
    }
    done()
}

fn remove(call: &mut Call) -> Result<Answer> {
    for ship in call.ships_costing(0, work::HEAVY)? {
        if let Ok(orders) = call.game.orders(call.world) {
            orders.clear(call.world, ship)?;
        }
        call.world.remove(ship);
    }
    done()
}

fn move_by(call: &mut Call) -> Result<Answer> {
    let offset = Vector::new(call.number(1), call.number(2), call.number(3));
    for ship in call.ships(0)? {
        let from = call.world.place(ship);
        let to = from.translation.vector + offset;
        if to.amax() > FARTHEST {
            let error = Error::new(format_args!("that is over {FARTHEST:e} units from the origin"));
            return Err(error.help("move them less far."));
        }
        call.world.put(ship, &place(to, from.rotation));
    }
    done()
}

fn move_to(call: &mut Call) -> Result<Answer> {
    let destination = call.first(1)?;
    let ships = call.ships(0)?;
    if destination == Object::NONE {
        return done();
    }
    for ship in ships {
        let there = call.world.place(destination);
        call.world.put(ship, &there);
        call.game.ship(call.world, ship).set_velocity(Vector::zeros()).set_rates([0.0; 3]);
    }
    done()
}

fn distance(query: &Query) -> Result<Value> {
    let one = query.first(0)?;
    let other = query.first(1)?;
    if one == Object::NONE || other == Object::NONE {
        return Ok(f64::INFINITY.into());
    }
    Ok((query.view.position(one) - query.view.position(other)).norm().into())
}

fn set_side(call: &mut Call) -> Result<Answer> {
    let side = SideWord::read(&Node::from_value("", call.argument(1)))?.into();
    for ship in call.ships(0)? {
        call.game.ships.change(call.world, ship, |ship| ship.side = side);
        if let Some(seat) = call.game.seat_of(call.world, ship) {
            call.game.standings.all_mut(call.world)[seat].side = side;
        }
    }
    done()
}

fn set_targetable(call: &mut Call) -> Result<Answer> {
    let on = call.argument(1).is_true();
    for ship in call.ships(0)? {
        call.game.ship(call.world, ship).set_targetable(on);
    }
    done()
}
