//! Orders to the helm and to the guns.

use crate::{Console, matching::split_words, plain::Nameable};
use sortie_sdk::{
    abi::game::fitness,
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
    words::english,
};
use std::rc::Rc;

/// One of the words that can follow `speed`.
struct Speed {
    word: &'static str,
    throttle: f32,
    answer: &'static str,
}

const SPEEDS: [Speed; 4] = [
    Speed { word: "full", throttle: 1.0, answer: tr!("Full ahead.") },
    Speed { word: "half", throttle: 0.5, answer: tr!("Half ahead.") },
    Speed { word: "slow", throttle: 0.25, answer: tr!("Slow ahead.") },
    Speed { word: "stop", throttle: 0.0, answer: tr!("All stop.") },
];
/// The guns take a target within this many units, while the scanners are sound.
const TARGETING_RANGE: f64 = 400_000.0;
const MOST_TARGETS_LISTED: usize = 24;

pub fn provide(host: &Host, console: &Rc<Console>) -> Result {
    Directive::new(console, "speed", "helm", "Sets the throttle.", set_speed).takes(speed_choices).provide(host)?;
    Directive::new(console, "target", "weapons", "Aims at the nearest enemy, or at a ship by name.", set_target)
        .takes(target_choices)
        .provide(host)
}

fn speed_choices(_: &Console, _: &View, _: Object, words: &[RString]) -> Vec<String> {
    if !words.is_empty() {
        return Vec::new();
    }
    SPEEDS.iter().map(|speed| speed.word.into()).collect()
}

fn set_speed(console: &Console, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
    let [full, ..] = &SPEEDS;
    let speed = SPEEDS.iter().find(|speed| words == [speed.word]).unwrap_or(full);
    console.game.ship(world, ship).set_throttle(speed.throttle);
    aye(speed.answer)
}

/// What a ship can aim at: its enemies first, and the nearest first.
pub fn targets_in_range(game: &Combat, view: &View, ship: Object) -> Vec<Object> {
    let distance = |other: Object| (view.position(other) - view.position(ship)).norm();
    let range = TARGETING_RANGE * game.fitness(view, ship, fitness::SIGHT);
    let mut targets = game.ships.matching(view, Ship::is_valid_target);
    targets.retain(|&other| other != ship && distance(other) < range);
    targets.sort_by_key(|&other| (!game.are_enemies(view, ship, other), distance(other) as u64));
    targets.truncate(MOST_TARGETS_LISTED);
    targets
}

/// The one word that a player types for a ship: `gtt_hope` for the title "GTT Hope", and with no title its name.
fn typed_name(game: &Game, view: &View, ship: Object) -> String {
    match game.given_title(view, ship) {
        Some(title) => english(&title).to_lowercase().replace(' ', "_"),
        None => view.name_of(ship),
    }
}

/// What a ship can aim at, with the words of each one's title, type and class.
pub fn nameable_ships(game: &Combat, view: &View, ship: Object) -> Vec<Nameable> {
    let mut ships = Vec::new();
    for target in targets_in_range(game, view, ship) {
        let row = game.ships.read(view, target);
        let choice = typed_name(game, view, target);
        let kind = game.shipyard(view).and_then(|shipyard| shipyard.ship_type(view.text_of(row.kind).into())).ok();
        let type_title = kind.as_ref().and_then(|kind| kind.get("title")?.value.text()).unwrap_or_default();
        let words = split_words(&format!("{choice} {type_title} {}", view.text_of(row.class)));
        ships.push(Nameable { choice, words });
    }
    ships
}

fn target_choices(console: &Console, view: &View, ship: Object, words: &[RString]) -> Vec<String> {
    if !words.is_empty() {
        return Vec::new();
    }
    let mut choices = vec!["nearest".to_owned()];
    for target in targets_in_range(&console.game, view, ship) {
        choices.push(typed_name(&console.game, view, target));
    }
    choices
}

fn set_target(console: &Console, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
    let game = &console.game;
    let targets = targets_in_range(game, world, ship);
    let named = targets.iter().find(|&&other| words == [typed_name(game, world, other).as_str()]);
    let nearest_enemy = targets.first().filter(|&&other| game.are_enemies(world, ship, other));
    let Some(&target) = named.or(nearest_enemy) else {
        return refuse(tr!("There is no enemy on the scope."));
    };
    game.aims.change(world, ship, |aim| {
        aim.target = target;
        aim.part = 0;
    });
    aye(tr!("Tracking {ship}.", ship = game.title(world, target)))
}
