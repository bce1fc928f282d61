//! Each player's choice of target. It is simulation, as missiles and blind fire go by it.

mod keys;
mod scanner;

use keys::{Pick, SMART_TARGETING};
use scanner::{Scanner, Target};
use sortie_sdk::{
    abi::game::shipyard::FIT_STATS,
    command::{Answer, Call, Command, OBJECTS, Sort, done},
    events::{Refused, Targeted},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "targeting",
    description: "Picks each player's target: the next, the nearest, the one ahead or the attacker.",
    needs: ["missions"],
    seats: true,
    settings: [Settings::KEYS],
    actions: keys::declared(),
    provides: [
        Command::new("set_target", "Has the ships aim at something, or at nothing.", set_target)
            .takes("who", Sort::SHIPS)
            .may_take("target", Sort::TEXT).naming(OBJECTS),
    ],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether smart targeting starts on: "next" goes by distance, and the nearest enemy replaces a lost target.
        #[setting(personal)]
        #[switch(improvement, original = false, improved = true)]
        smart: bool,
    }
}

struct Targeting {
    game: Combat,
    /// Each seat's own settings.
    settings: Vec<Settings>,
    pick_keys: Vec<(ActionId, Pick)>,
    smart_key: ActionId,
}

fn start(host: &Host) -> Result {
    let targeting = Rc::new(Targeting {
        game: Combat::new(host)?,
        settings: host.seat_settings()?,
        pick_keys: keys::find(host)?,
        smart_key: host.action(SMART_TARGETING)?,
    });
    host.provide_ranked("targeting", FIT_STATS, FitterRef::of(targeting.clone()))?;
    host.provide("targeting", ListenerRef::of(targeting.clone()))?;
    host.provide("targeting", SystemRef::of(targeting))
}

fn set_target(call: &mut Call) -> Result<Answer> {
    let target = call.first(1)?;
    let aims = call.game.host.column::<Aim>("aim")?;
    for ship in call.ships(0)? {
        aims.change(call.world, ship, |aim| Target::whole(target).write_to(aim));
    }
    done()
}

impl Targeting {
    /// What a seat's player is to have as their target after this tick's keys.
    fn choose(&self, view: &View, seat: usize, scanner: &Scanner) -> Target {
        let mut chosen = scanner.what_is_left_of_target();
        // A lost target is replaced at once, but with none to begin with the search waits for a step.
        let may_search = view.is_step() || scanner.current.ship != Object::NONE;
        if chosen == Target::NONE && scanner.is_smart() && may_search {
            chosen = scanner.replacement().unwrap_or(Target::NONE);
        }
        for &(key, pick) in &self.pick_keys {
            if !view.is_pressed(seat, key) {
                continue;
            }
            match scanner.pick(pick) {
                Some(picked) => chosen = picked,
                None => view.announce(Refused { ship: scanner.seat.ship, seat: Some(seat) }),
            }
        }
        chosen
    }

    fn update(&self, world: &mut World, seat: usize, ship: Object) {
        if world.is_pressed(seat, self.smart_key) {
            let was_smart = self.game.seats.all(world)[seat].flags.has(SeatFlags::SMART_TARGETING);
            self.game.seat(world, seat).set_flag(SeatFlags::SMART_TARGETING, !was_smart);
        }
        let scanner = Scanner::new(&self.game, world, seat);
        let chosen = self.choose(world, seat, &scanner);
        if chosen != scanner.current {
            self.game.aims.change(world, ship, |aim| chosen.write_to(aim));
            world.emit(Targeted { ship, target: chosen.ship, part: chosen.part, seat: Some(seat) });
        }
    }
}

impl Fitter for Targeting {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if let Some(seat) = self.game.seat_of(world, ship.object) {
                self.game.seat(world, seat).set_flag(SeatFlags::SMART_TARGETING, self.settings[seat].smart);
            }
        }
        Ok(())
    }
}

/// A player who takes over a ship starts as they would in one that was made for them.
impl Listener for Targeting {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events.iter().filter(|event| event.is("took_over")) {
            if let Some(seat) = self.game.seat_of(world, event.get("ship").object()) {
                self.game.seat(world, seat).set_flag(SeatFlags::SMART_TARGETING, self.settings[seat].smart);
            }
        }
        Ok(())
    }
}

impl System for Targeting {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            self.update(world, seat, ship);
        }
        Ok(())
    }
}
