//! Keeps a ship, or one of its components, from being hurt below a share of its armour.

use crate::{DamageSystem, commands::find_parts};
use sortie_sdk::{
    abi::game::hull::{Component, Role},
    command::{Answer, Call, Command, Sort, done},
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

const FROM_ALL: &str = "all";
const FROM_ALL_BUT_PLAYERS: &str = "all_but_players";
const FROM_NOBODY: &str = "nobody";

/// What is protected: a ship's hull, or the component that is one of its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ward {
    ship: Object,
    part: Option<u32>,
}

/// The least share of its armour that blows may leave it.
#[derive(Clone, Copy, Default)]
struct Floors {
    from_all: Option<f32>,
    from_all_but_players: Option<f32>,
}

#[derive(Default)]
pub struct Protections(RefCell<BTreeMap<Ward, Floors>>);

impl Protections {
    pub fn forget_ships_gone(&self, view: &View) {
        self.0.borrow_mut().retain(|ward, _| view.is_alive(ward.ship));
    }
}

/// How much armour can be taken before only a share of the full amount is left.
pub fn to_spare(armour: f32, full_armour: f32, least_share: f32) -> f32 {
    (armour - least_share * full_armour).max(0.0)
}

impl DamageSystem {
    /// The least share that a blow may leave of the component that it strikes, or of a small ship's armour.
    pub fn least_share(&self, view: &View, blow: &Blow, struck: Option<&Component>) -> Option<f32> {
        let protections = self.protections.0.borrow();
        let floors_of = |part: Option<u32>| protections.get(&Ward { ship: blow.victim, part });
        let is_hull = struck.is_none_or(|component| component.role.has(Role::HULL));
        let of_ship = floors_of(None).filter(|_| is_hull);
        let of_component = struck.and_then(|component| floors_of(Some(component.part)));
        let is_players = || self.game.seat_of(view, blow.by).is_some();
        let shares = |floors: &Floors| [floors.from_all, floors.from_all_but_players.filter(|_| !is_players())];
        of_ship.into_iter().chain(of_component).flat_map(shares).flatten().reduce(f32::max)
    }
}

pub fn provide(host: &Host, system: &Rc<DamageSystem>) -> Result {
    let shared = system.clone();
    let help = "Keeps blows from taking the ships' hulls, or a component such as \"engine*\", below a share of their \
                armour, which is all of it unless given. Protection from nobody ends it.";
    Command::new("protect", help, move |call| protect(&shared, call))
        .takes("who", Sort::SHIPS)
        .takes_one_of("from", &[FROM_ALL, FROM_ALL_BUT_PLAYERS, FROM_NOBODY])
        .may_take("least", Sort::NUMBER)
        .within(0.0..=1.0)
        .may_take("component", Sort::TEXT)
        .provide(host)?;
    let system = system.clone();
    provide_state(host, "sortie.protection", move |state| {
        state.list(system.protections.0.borrow().iter(), |state, (ward, floors)| {
            state.plain(&ward.ship).slice(ward.part.as_slice());
            state.slice(floors.from_all.as_slice()).slice(floors.from_all_but_players.as_slice());
        });
    })
}

fn protect(system: &DamageSystem, call: &mut Call) -> Result<Answer> {
    let least = call.argument(2).number().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    let mut protections = system.protections.0.borrow_mut();
    for ship in call.ships(0)? {
        let parts = match (call.argument(3).text(), call.world.model(ship)) {
            (Some(pattern), Some(model)) => {
                find_parts(call.as_query(), model, pattern)?.into_iter().map(|part| Some(part as u32)).collect()
            }
            _ => vec![None],
        };
        for part in parts {
            let floors = protections.entry(Ward { ship, part }).or_default();
            match call.text(1) {
                FROM_ALL => floors.from_all = Some(least),
                FROM_ALL_BUT_PLAYERS => floors.from_all_but_players = Some(least),
                _ => *floors = Floors::default(),
            }
        }
    }
    done()
}
