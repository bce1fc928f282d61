//! The player's choice of target. It is simulation, as missiles and blind fire go by it.

use sortie_sdk::{
    abi::{
        game::{fitness::SIGHT, shipyard::FIT_STATS},
        root::Action,
    },
    command::{Command, Sort, done},
    math::{angle_between, nose},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "targeting",
    description: "Picks the player's target: the next, the nearest, the one ahead or the attacker.",
    needs: ["missions"],
    settings: [Settings::KEYS],
    actions: actions(),
    provides: [
        Command::new("set_target", "Has the ships aim at something, or at nothing.", |call| {
            let (target, aims) = (call.first(1)?, call.game.host.column::<Aim>("aim")?);
            call.ships(0)?.into_iter().for_each(|ship| aims.change(call.world, ship, |aim| (aim.target, aim.part) = (target, 0)));
            done()
        })
        .takes("who", Sort::SHIPS)
        .may_take("target", Sort::TEXT),
    ],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether smart targeting starts on: "next" goes by distance, and the nearest enemy replaces a lost target.
        #[switch(improvement, original = false, improved = true)]
        smart: bool,
    }
}

/// Nothing further away than this can be picked by a key.
const RANGE: f64 = 500_000.0;
/// Poor sight reaches a share of this, as the radar does.
const SIGHT_RANGE: f64 = 230_000.0;
/// Smart targeting looks this far for a new target.
const SMART_RANGE: f64 = 150_000.0;
/// A ship is under the reticle if its edge is within this many radians of the nose.
const RETICLE: f64 = 0.2;

#[derive(Clone, Copy)]
enum Pick {
    /// Among enemies or the rest, and forward or back.
    Cycle {
        enemies: bool,
        back: bool,
    },
    Nearest {
        enemies: bool,
    },
    Reticle,
    Attacker,
    Torpedo,
    Primary,
    Part {
        back: bool,
    },
}

const PICKS: [(&str, &str, &str, Pick); 12] = [
    ("target_next", "Next enemy", "E", Pick::Cycle { enemies: true, back: false }),
    ("target_previous", "Previous enemy", "Shift+E", Pick::Cycle { enemies: true, back: true }),
    ("target_friend", "Next friend", "Q", Pick::Cycle { enemies: false, back: false }),
    ("target_previous_friend", "Previous friend", "Shift+Q", Pick::Cycle { enemies: false, back: true }),
    ("target_nearest", "Nearest enemy", "R", Pick::Nearest { enemies: true }),
    ("target_nearest_friend", "Nearest friend", "W", Pick::Nearest { enemies: false }),
    ("target_reticle", "Target under the reticle", "Y", Pick::Reticle),
    ("target_attacker", "Target the attacker", "Shift+R", Pick::Attacker),
    ("target_torpedo", "Nearest torpedo", "T", Pick::Torpedo),
    ("target_primary", "Target the objective", "A", Pick::Primary),
    ("target_part", "Next component", "S", Pick::Part { back: false }),
    ("target_previous_part", "Previous component", "Shift+S", Pick::Part { back: true }),
];

fn actions() -> impl Iterator<Item = Action> {
    let picks = PICKS.into_iter().map(|(name, help, key, _)| action(name, help, &[key]));
    picks.chain([action("smart_targeting", "Smart targeting on or off", &["Ctrl+E"])])
}

struct Scanner {
    game: Combat,
    settings: Settings,
    picks: [ActionId; PICKS.len()],
    smart: ActionId,
}

fn start(host: &Host) -> Result {
    let (picks, smart) = (host.actions(PICKS.map(|(name, ..)| name))?, host.action("smart_targeting")?);
    let scanner = Rc::new(Scanner { game: Combat::new(host)?, settings: host.settings()?, picks, smart });
    host.provide_ranked("targeting", FIT_STATS, FitterRef::of(scanner.clone()))?;
    host.provide("targeting", SystemRef::of(scanner))
}

/// The item after one in a ring, or before it. With none to start from, it is the first or the last.
fn after<T: Copy + PartialEq>(ring: &[T], current: T, back: bool) -> Option<T> {
    let step = if back { ring.len().checked_sub(1)? } else { 1 };
    let index = ring.iter().position(|&item| item == current).map_or(if back { step } else { 0 }, |index| index + step);
    ring.get(index.checked_rem(ring.len())?).copied()
}

impl Scanner {
    /// A ship whose sight is as usual can keep a target at any distance.
    fn can_see(&self, view: &View, own: Object, ship: Object) -> bool {
        let sight = self.game.fitness(view, own, SIGHT);
        self.game.is_valid_target(view, ship)
            && (sight >= 1.0 || (view.position(ship) - view.position(own)).norm() < SIGHT_RANGE * sight)
    }

    /// The valid targets in range that pass a test, in slot order or nearest first.
    fn scan(&self, view: &View, own: Object, by_distance: bool, test: impl Fn(Object) -> bool) -> Vec<Object> {
        let distance = |ship: Object| (view.position(ship) - view.position(own)).norm();
        let mut ships = self.game.ships.matching(view, Ship::is_valid_target);
        ships.retain(|&ship| ship != own && distance(ship) <= RANGE && self.can_see(view, own, ship) && test(ship));
        if by_distance {
            ships.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
        }
        ships
    }

    fn pick(&self, view: &View, seat: &Seat, pick: Pick) -> Option<(Object, u32)> {
        let (game, own) = (&self.game, seat.ship);
        let (aim, from) = (game.aims.read(view, own), view.place(own));
        let among = |enemies: bool| move |ship: Object| game.are_enemies(view, own, ship) == enemies;
        let ship = match pick {
            Pick::Cycle { enemies, back } => after(
                &self.scan(view, own, seat.flags.has(SeatFlags::SMART_TARGETING), among(enemies)),
                aim.target,
                back,
            ),
            Pick::Nearest { enemies } => self.scan(view, own, true, among(enemies)).first().copied(),
            Pick::Torpedo => {
                let is_torpedo =
                    |ship: Object| among(true)(ship) && game.ships.read(view, ship).class == Name::new("torpedo");
                self.scan(view, own, true, is_torpedo).first().copied()
            }
            Pick::Reticle => {
                let off = |ship: Object| {
                    let toward = view.position(ship) - from.translation.vector;
                    (angle_between(&nose(&from), &toward)
                        - 0.3 * game.ships.read(view, ship).radius / toward.norm().max(1.0))
                    .abs()
                };
                self.scan(view, own, true, |ship| off(ship) <= RETICLE)
                    .into_iter()
                    .min_by(|&one, &other| off(one).total_cmp(&off(other)))
            }
            Pick::Attacker => Some(game.hulls.read(view, own).attacker),
            Pick::Primary => Some(seat.goal),
            Pick::Part { back } => {
                let left = game.components_of(view, aim.target).iter().filter(|component| component.armour >= 0.0);
                let ring: Vec<u32> = left.map(|component| component.part + 1).collect();
                return Some((aim.target, after(&ring, aim.part, back)?));
            }
        };
        ship.filter(|&ship| self.can_see(view, own, ship)).map(|ship| (ship, 0))
    }

    fn update(&self, world: &mut World, index: usize, own: Object) {
        let game = &self.game;
        if world.is_pressed(index, self.smart) {
            game.seat(world, index).row().flags.0 ^= SeatFlags::SMART_TARGETING.0;
        }
        let (seat, before) = (game.seats.all(world)[index], game.aims.read(world, own));
        let is_lost = |component: &sortie_sdk::abi::game::hull::Component| {
            component.part + 1 == before.part && component.armour < 0.0
        };
        let mut chosen = match self.can_see(world, own, before.target) {
            true if game.components_of(world, before.target).iter().any(is_lost) => (before.target, 0),
            true => (before.target, before.part),
            false => (Object::NONE, 0),
        };
        if chosen.0 == Object::NONE
            && seat.flags.has(SeatFlags::SMART_TARGETING)
            && (world.is_step() || before.target != Object::NONE)
        {
            let is_near =
                |(ship, _): &(Object, u32)| (world.position(*ship) - world.position(own)).norm() <= SMART_RANGE;
            chosen = self.pick(world, &seat, Pick::Nearest { enemies: true }).filter(is_near).unwrap_or(chosen);
        }
        for ((.., pick), _) in PICKS.iter().zip(self.picks).filter(|&(_, key)| world.is_pressed(index, key)) {
            match self.pick(world, &seat, *pick) {
                Some(picked) => chosen = picked,
                None => world.announce(Event::new("refused").with("ship", own)),
            }
        }
        if chosen != (before.target, before.part) {
            game.aims.change(world, own, |aim| (aim.target, aim.part) = chosen);
            world.emit(Event::new("targeted").with("ship", own).with("target", chosen.0).with("part", chosen.1));
        }
    }
}

impl Fitter for Scanner {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if let Some(seat) = self.game.seat_of(world, ship.object) {
                self.game.seat(world, seat).set_flag(SeatFlags::SMART_TARGETING, self.settings.smart);
            }
        }
        Ok(())
    }
}

impl System for Scanner {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        self.game.players(world).for_each(|(seat, ship)| self.update(world, seat, ship));
        Ok(())
    }
}
