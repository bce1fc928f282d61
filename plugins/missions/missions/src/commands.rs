//! The commands that any mission's script has.

use crate::file::{FARTHEST, SideWord};
use sortie_sdk::{
    command::{Answer, Call, Command, Sort, done, give, wait_while},
    prelude::*,
};

const ABSENT: ShipFlags =
    ShipFlags(ShipFlags::DISABLED.0 | ShipFlags::VANISHED.0 | ShipFlags::INTANGIBLE.0 | ShipFlags::ADRIFT.0);

pub fn all() -> Vec<Command> {
    vec![
        Command::new("wait", "Holds this thread for some ticks. There are 100 in a second.", wait)
            .takes("ticks", Sort::NUMBER),
        Command::new("now", "The tick that is being run.", |call| give(call.world.tick())).gives(Sort::WHOLE),
        Command::new(
            "show_message",
            "Writes a line on the display. An action's name in square brackets becomes its key.",
            show_message,
        )
        .takes("text", Sort::TEXT)
        .may_take("ticks", Sort::WHOLE),
        Command::new("play_sound", "Plays sounds/NAME in the cockpit, or on a ship or point.", |call| {
            let (sound, on) = (Event::new("sound").with("name", call.text(0).to_owned()), call.first(1)?);
            call.world.announce(if call.argument(1).text().is_some() { sound.with("on", on) } else { sound });
            done()
        })
        .takes("name", Sort::TEXT)
        .may_take("on", Sort::TEXT),
        Command::new("play_music", "Plays music/NAME over and over, in place of the mission's own.", |call| {
            show(call, "music")
        })
        .takes("name", Sort::TEXT),
        Command::new("set_sky", "Puts skies/NAME round the mission.", |call| show(call, "sky"))
            .takes("name", Sort::TEXT),
        Command::new(
            "play_track",
            "Plays a track on each part that has it: from its start, or at a speed of 0 or less from where it is.",
            play_track,
        )
        .takes("who", Sort::SHIPS)
        .takes("track", Sort::TEXT)
        .takes("speed", Sort::NUMBER),
        Command::new("log", "Writes a line in the trace and the log.", log).takes("text", Sort::TEXT),
        Command::new("count", "How many of the ships are intact.", |call| give(call.ships(0)?.len() as u32))
            .takes("who", Sort::SHIPS)
            .gives(Sort::WHOLE),
        Command::new("destroy", "Blows the ships up.", destroy).takes("who", Sort::SHIPS),
        Command::new("remove", "Takes the ships out of the mission at once, as when they jump away.", remove)
            .takes("who", Sort::SHIPS),
        Command::new("move_by", "Moves the ships at once, along the world's axes.", move_by)
            .takes("who", Sort::SHIPS)
            .takes("x", Sort::NUMBER)
            .takes("y", Sort::NUMBER)
            .takes("z", Sort::NUMBER),
        Command::new("move_to", "Puts the ships where a ship or point is, turned as it is, and at rest.", move_to)
            .takes("who", Sort::SHIPS)
            .takes("to", Sort::TEXT),
        Command::new("distance", "How far apart the first of each are, or math.huge if either has gone.", distance)
            .takes("one", Sort::TEXT)
            .takes("other", Sort::TEXT)
            .gives(Sort::NUMBER),
        Command::new("set_side", "Puts the ships on a side.", set_side)
            .takes("who", Sort::SHIPS)
            .takes_one_of("side", &["friendly", "hostile", "neutral"]),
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
        Command::new("set_targetable", "Says whether the ships can be targeted, if their type ever can.", |call| {
            for ship in call.ships(0)? {
                let on = call.argument(1).is_true();
                call.game.ship(call.world, ship).set_targetable(on);
            }
            done()
        })
        .takes("who", Sort::SHIPS)
        .takes("on", Sort::BOOL),
        Command::flag("set_locked_in", "Says whether the pilots are kept from ejecting.", ShipFlags::LOCKED_IN),
        Command::flag(
            "set_heedless",
            "Says whether the pilots give up steering round what is in their way.",
            ShipFlags::HEEDLESS,
        ),
        Command::flag("hold_fire", "Says whether the ships keep their weapons safe.", ShipFlags::HOLDING_FIRE),
        Command::flag("do_not_disturb", "Says whether the pilots turn down the player's orders.", ShipFlags::BUSY),
        Command::new("end_mission", "Ends the mission after this tick.", end_mission)
            .takes_one_of("outcome", &["success", "failure"]),
    ]
}

fn wait(call: &mut Call) -> Result<Answer> {
    if call.number(0) < 0.0 {
        return Err(Error::new(format_args!("wait cannot take {} ticks", call.number(0))).help("give 0 or more."));
    }
    wait_while(f64::from(call.waited) < call.number(0))
}

fn show_message(call: &mut Call) -> Result<Answer> {
    let ticks = call.argument(1).number().unwrap_or(500.0);
    call.world.announce(Event::new("message").with("text", call.text(0).to_owned()).with("ticks", ticks));
    done()
}

/// Asks whichever plugin shows such things for one by its name.
fn show(call: &mut Call, event: &'static str) -> Result<Answer> {
    call.world.announce(Event::new(event).with("name", call.text(0).to_owned()));
    done()
}

fn play_track(call: &mut Call) -> Result<Answer> {
    let (track, speed) = (call.text(1), call.number(2).clamp(-1e6, 1e6) as f32);
    let play = if speed > 0.0 { Play::from_start(track, speed) } else { Play::onward(track, speed) };
    for ship in call.ships(0)? {
        (0..call.world.parts(ship).len()).for_each(|part| play.on(call.world, ship, part));
    }
    done()
}

fn move_to(call: &mut Call) -> Result<Answer> {
    let to = call.first(1)?;
    for ship in call.ships(0)?.into_iter().filter(|_| to != Object::NONE) {
        let there = call.world.place(to);
        call.world.put(ship, &there);
        call.game.ship(call.world, ship).set_velocity(Vector::zeros()).set_rates([0.0; 3]);
    }
    done()
}

fn log(call: &mut Call) -> Result<Answer> {
    sortie_sdk::tracing::info!("{}", call.text(0));
    call.world.announce(Event::new("log").with("text", call.text(0).to_owned()));
    done()
}

fn destroy(call: &mut Call) -> Result<Answer> {
    let shipyard = call.game.shipyard(call.world)?;
    call.ships(0)?.into_iter().try_for_each(|ship| shipyard.destroy(call.world, ship, Object::NONE, 0))?;
    done()
}

fn remove(call: &mut Call) -> Result<Answer> {
    for ship in call.ships(0)? {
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
            return Err(
                Error::new(format_args!("that is over {FARTHEST:e} units from the origin")).help("move them less far.")
            );
        }
        call.world.put(ship, &place(to, from.rotation));
    }
    done()
}

fn distance(call: &mut Call) -> Result<Answer> {
    let (one, other) = (call.first(0)?, call.first(1)?);
    if [one, other].contains(&Object::NONE) {
        return give(f64::INFINITY);
    }
    give((call.world.position(one) - call.world.position(other)).norm())
}

fn set_side(call: &mut Call) -> Result<Answer> {
    let side = SideWord::read(&Node::from_value("", call.argument(1)))?.into();
    call.ships(0)?.into_iter().for_each(|ship| call.game.ships.change(call.world, ship, |ship| ship.side = side));
    done()
}

fn end_mission(call: &mut Call) -> Result<Answer> {
    let outcome = if call.text(0) == "success" { Outcome::SUCCESS } else { Outcome::FAILURE };
    call.world.end_mission(outcome, Error::default());
    done()
}
