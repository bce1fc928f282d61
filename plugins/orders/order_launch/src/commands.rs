//! The commands with which scripts give, start and wait for launches.

use crate::{gates::launch_task, keys::StartedBy, readiness::Readiness, schedule::Schedule};
use sortie_sdk::{
    abi::game::launch::LAUNCH,
    command::{Answer, Call, Command, OBJECTS, Sort, done, wait_while, work},
    prelude::*,
};
use std::rc::Rc;

/// A script that waits for a launch which nothing has started is warned of it this often.
const WARNING_INTERVAL: Ticks = Ticks(500);

pub fn all(schedule: Rc<Schedule>, readiness: Rc<Readiness>) -> [Command; 3] {
    let set_up_help = "Gives the ships a launch. From a ship with a gate they take that gate and the ones after it. \
                       Otherwise each searches for a launch point. `by` is as in a ship's `launch` table.";
    let start_help = "Starts the launch that each of the ships is waiting for.";
    let wait_help = "Holds this thread while any of the ships is launching or jumping.";
    [
        Command::new("setup_launch", set_up_help, move |call| set_up(call, &readiness))
            .takes("who", Sort::SHIPS)
            .may_take("from", Sort::TEXT)
            .naming(OBJECTS)
            .may_take("gate", Sort::WHOLE)
            .may_take_one_of("by", &["script", "ready", "player"]),
        Command::new("start_launch", start_help, start).takes("who", Sort::SHIPS),
        Command::new("wait_for_jump_or_launch", wait_help, move |call| wait(call, &schedule)).takes("who", Sort::SHIPS),
    ]
}

fn set_up(call: &mut Call, readiness: &Readiness) -> Result<Answer> {
    let by = if call.argument(3).text().is_some() { Some(call.read::<StartedBy>(3)?) } else { None };
    let first_gate = call.argument(2).number().map(|gate| gate as i32);
    for (number, ship) in (0..).zip(call.ships_costing(0, work::HEAVY)?) {
        // Each ship's gate search may go through all of the carriers.
        if call.argument(1).text().is_some() {
            call.ships(1)?;
        }
        let gate = first_gate.map(|first| first.saturating_add_unsigned(number));
        let task = launch_task(call.game, call.world, call.argument(1).text(), gate, number)?;
        if call.game.orders(call.world)?.push(call.world, ship, &task)? {
            readiness.set(call.world, ship, by);
        }
    }
    done()
}

fn start(call: &mut Call) -> Result<Answer> {
    for ship in call.ships_costing(0, work::HEAVY)? {
        let was_waiting = call.game.orders(call.world)?.signal(call.world, ship, LAUNCH)?;
        if !was_waiting {
            let name = call.world.name_of(ship);
            let message = format!("start_launch did nothing for {name:?}, which is not waiting to launch");
            call.game.host.warn(Error::new(message).help("call setup_launch first."));
        }
    }
    done()
}

/// Whether a ship waits for a signal that neither the mission's file nor a player is going to give.
fn is_forgotten(game: &Game, view: &View, schedule: &Schedule, ship: Object) -> bool {
    let task = game.tasks.read(view, ship);
    let is_carried_by_player = game.seat_of(view, task.target).is_some();
    task.order == LAUNCH && task.signalled == 0 && !is_carried_by_player && !schedule.will_start(ship, view.tick())
}

fn wait(call: &mut Call, schedule: &Schedule) -> Result<Answer> {
    let game = call.game;
    let ships = call.ships_costing(0, work::GLANCE)?;
    if (call.waited + 1).is_multiple_of(WARNING_INTERVAL.0)
        && let Some(&ship) = ships.iter().find(|&&ship| is_forgotten(game, call.world, schedule, ship))
    {
        let name = call.world.name_of(ship);
        let message = format!("the script is waiting for {name:?}, whose launch nothing has started");
        game.host.warn(Error::new(message).help("call start_launch before wait_for_jump_or_launch."));
    }
    wait_while(ships.iter().any(|&ship| game.order_has(call.world, ship, OrderProperties::IN_TRANSIT)))
}
