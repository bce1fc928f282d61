//! Orders to the helm and to the guns.

use crate::Console;
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

const SPEEDS: [(&str, f32, &str); 4] = [
    ("full", 1.0, "Full ahead."),
    ("half", 0.5, "Half ahead."),
    ("slow", 0.25, "Slow ahead."),
    ("stop", 0.0, "All stop."),
];
/// The guns take a target within this distance, as far as the scanners are sound.
const SIGHT: f64 = 400_000.0;
const MOST_LISTED: usize = 24;

pub fn provide(host: &Host, console: &Rc<Console>) -> Result {
    let speed = Directive::new(console, "speed", "helm", "Sets the throttle.", |console, world, ship, words| {
        let (_, throttle, answer) = SPEEDS.into_iter().find(|(word, ..)| words == [*word]).unwrap_or(SPEEDS[0]);
        console.game.ship(world, ship).set_throttle(throttle);
        aye(answer)
    });
    speed
        .takes(|_, _, _, words| SPEEDS.iter().filter(|_| words.is_empty()).map(|speed| speed.0.into()).collect())
        .provide(host)?;
    Directive::new(console, "target", "weapons", "Aims at the nearest enemy, or at a ship by name.", Console::aim)
        .takes(|console, view, ship, words| match words {
            [] => ["nearest".into()]
                .into_iter()
                .chain(console.in_sight(view, ship).into_iter().map(|other| view.name_of(other)))
                .collect(),
            _ => Vec::new(),
        })
        .provide(host)
}

impl Console {
    /// Enemies first, and the nearest first.
    fn in_sight(&self, view: &View, ship: Object) -> Vec<Object> {
        let (game, gap) = (&self.game, |other: Object| (view.position(other) - view.position(ship)).norm());
        let reach = SIGHT * game.fitness(view, ship, sortie_sdk::abi::game::fitness::SIGHT);
        let mut seen = game.ships.matching(view, Ship::is_valid_target);
        seen.retain(|&other| other != ship && gap(other) < reach);
        seen.sort_by_key(|&other| (!game.are_enemies(view, ship, other), gap(other) as u64));
        seen.truncate(MOST_LISTED);
        seen
    }

    fn aim(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let seen = self.in_sight(world, ship);
        let named = seen.iter().find(|&&other| words == [world.name_of(other).as_str()]);
        let Some(&target) = named.or(seen.first().filter(|&&other| self.game.are_enemies(world, ship, other))) else {
            return refuse("There is no enemy on the scope.");
        };
        self.game.aims.change(world, ship, |aim| (aim.target, aim.part) = (target, 0));
        aye(format!("Tracking {}.", spoken(&world.name_of(target))))
    }
}
