//! How the fight stands for the local player, and what has just happened that deserves a cue.

use crate::moment::Moment;
use sortie_sdk::{
    class,
    events::{Created, Destroyed, JumpedIn},
    prelude::*,
};
use std::collections::{HashMap, HashSet};

/// There is a fight while an enemy is this near the camera, and tension while one is this near.
const FIGHT_DISTANCE: f64 = 90_000.0;
const TENSION_DISTANCE: f64 = 300_000.0;
/// A fight is desperate with less than this share of armour, or against this many enemies for each friend.
const DESPERATE_HEALTH: f64 = 0.5;
const DESPERATE_ODDS: usize = 4;
/// The music calms down only after this long with no cause for its mood.
const CALMING_TIME: Ticks = Ticks(800);
/// Arrivals of one kind are marked at most once in this long.
const BETWEEN_ARRIVALS: Ticks = Ticks(4500);
/// Ships that come in this soon after the player are not news.
const SETTLING_TIME: Ticks = Ticks(500);
/// Ships of these classes make no fight.
const BYSTANDERS: [Name; 5] =
    [Name::new("cargo"), Name::new("pod"), Name::new("satellite"), Name::new("scenery"), class::TORPEDO];

/// From the calmest to the fiercest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Calm,
    Tension,
    Fight,
    Desperate,
    Ace,
}

impl Mood {
    pub const ALL: [Self; 5] = [Self::Calm, Self::Tension, Self::Fight, Self::Desperate, Self::Ace];
}

/// From the slightest to the weightiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Occasion {
    Opening,
    Friends,
    Enemies,
    Ace,
    Victory,
    Loss,
}

/// The ships round the camera.
#[derive(Default)]
struct Surroundings {
    is_any_enemy_near: bool,
    is_enemy_about: bool,
    near_enemies: usize,
    near_friends: usize,
    is_ace_near: bool,
}

pub struct Listener {
    /// It is not 0 for a ship that an ace flies.
    aces: Column<u32>,
    surroundings: Surroundings,
    mood: Mood,
    /// The last tick on which there was cause for that mood.
    mood_felt_on: u32,
    aces_met: HashSet<Object>,
    players_arrival: u32,
    last_marked: HashMap<Occasion, u32>,
    /// Whether an enemy has been destroyed in this fight.
    has_enemy_fallen: bool,
    has_ended: bool,
}

impl Listener {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            aces: host.column("sortie.ace")?,
            surroundings: Surroundings::default(),
            mood: Mood::Calm,
            mood_felt_on: 0,
            aces_met: HashSet::new(),
            players_arrival: 0,
            last_marked: HashMap::new(),
            has_enemy_fallen: false,
            has_ended: false,
        })
    }

    pub fn mood(&self) -> Mood {
        self.mood
    }

    /// Whether an enemy of any class is near.
    pub fn is_enemy_near(&self) -> bool {
        self.surroundings.is_any_enemy_near
    }

    /// Takes in a tick, and gives the weightiest occasion in it.
    pub fn follow(&mut self, moment: &Moment, events: &[Event]) -> Option<Occasion> {
        let mut occasion = None;
        for event in events {
            occasion = occasion.max(self.hear(moment, event));
        }
        if moment.view.is_step() {
            occasion = occasion.max(self.look_round(moment));
            occasion = occasion.max(self.change_mood(moment));
        }
        let outcome = moment.game.standings.all(moment.view)[moment.view.local_seat()].outcome;
        if outcome != Outcome::RUNNING {
            occasion = self.end(if outcome == Outcome::SUCCESS { Occasion::Victory } else { Occasion::Loss });
        }
        occasion
    }

    fn end(&mut self, occasion: Occasion) -> Option<Occasion> {
        let had_ended = std::mem::replace(&mut self.has_ended, true);
        self.mood = Mood::Calm;
        (!had_ended).then_some(occasion)
    }

    fn hear(&mut self, moment: &Moment, event: &Event) -> Option<Occasion> {
        if let Some(Destroyed { ship, .. }) = Destroyed::from_event(event) {
            if moment.is_own(ship) {
                return self.end(Occasion::Loss);
            }
            let is_enemy = moment.is_enemy(moment.game.side_of(moment.view, ship));
            self.has_enemy_fallen |= is_enemy && self.mood >= Mood::Fight;
            None
        } else if let Some(JumpedIn { ship }) = JumpedIn::from_event(event) {
            self.arrival(moment, ship)
        } else if let Some(Created { ship }) = Created::from_event(event)
            && self.mood < Mood::Fight
            && moment.is_enemy(moment.game.side_of(moment.view, ship))
        {
            // In a fight, ships that are made with no jump are only a carrier's next wave.
            self.arrival(moment, ship)
        } else {
            None
        }
    }

    fn arrival(&mut self, moment: &Moment, object: Object) -> Option<Occasion> {
        let now = moment.view.tick();
        if moment.is_own(object) {
            self.players_arrival = now;
        }
        let ship = moment.game.ships.read(moment.view, object);
        if now - self.players_arrival < SETTLING_TIME.0 || BYSTANDERS.contains(&ship.class) || self.has_ended {
            return None;
        }
        let occasion = match moment.game.stance(moment.view, moment.view.local_seat(), ship.side) {
            Side::HOSTILE => Occasion::Enemies,
            Side::FRIENDLY => Occasion::Friends,
            _ => return None,
        };
        if self.last_marked.get(&occasion).is_some_and(|marked| now - marked < BETWEEN_ARRIVALS.0) {
            return None;
        }
        self.last_marked.insert(occasion, now);
        Some(occasion)
    }

    /// Counts the ships round the camera. An ace who is near for the first time is an occasion.
    fn look_round(&mut self, moment: &Moment) -> Option<Occasion> {
        let Moment { game, view, .. } = *moment;
        let mut found = Surroundings::default();
        let mut occasion = None;
        for (object, ship) in game.ships.iter(view) {
            let distance = moment.distance_to(object);
            if distance - ship.radius > TENSION_DISTANCE || !ship.is_valid_target() || moment.is_own(object) {
                continue;
            }
            let stance = game.stance(view, view.local_seat(), ship.side);
            found.is_any_enemy_near |= stance == Side::HOSTILE && distance < FIGHT_DISTANCE;
            if BYSTANDERS.contains(&ship.class) {
                continue;
            }
            found.is_enemy_about |= stance == Side::HOSTILE;
            if distance - ship.radius > FIGHT_DISTANCE {
                continue;
            }
            if stance == Side::FRIENDLY {
                found.near_friends += 1;
            } else if stance == Side::HOSTILE {
                found.near_enemies += 1;
                if self.aces.read(view, object) != 0 {
                    found.is_ace_near = true;
                    if self.aces_met.insert(object) && !self.has_ended {
                        occasion = Some(Occasion::Ace);
                    }
                }
            }
        }
        self.surroundings = found;
        occasion
    }

    fn felt_mood(&self, moment: &Moment) -> Mood {
        let around = &self.surroundings;
        let is_hurt = || moment.game.health(moment.view, moment.seat.ship) < DESPERATE_HEALTH;
        if !around.is_enemy_about {
            Mood::Calm
        } else if around.near_enemies == 0 {
            Mood::Tension
        } else if around.is_ace_near {
            Mood::Ace
        } else if around.near_enemies >= DESPERATE_ODDS * (around.near_friends + 1) || is_hurt() {
            Mood::Desperate
        } else {
            Mood::Fight
        }
    }

    /// A fight that ends with enemies destroyed, and none left about, is a victory.
    fn change_mood(&mut self, moment: &Moment) -> Option<Occasion> {
        if self.has_ended {
            // A player who is given another ship flies on.
            let is_judged =
                moment.game.standings.all(moment.view)[moment.view.local_seat()].outcome != Outcome::RUNNING;
            self.has_ended = is_judged || !moment.game.is_intact(moment.view, moment.seat.ship);
            return None;
        }
        let now = moment.view.tick();
        let felt = self.felt_mood(moment);
        if felt < self.mood && now - self.mood_felt_on < CALMING_TIME.0 {
            return None;
        }
        self.mood = felt;
        self.mood_felt_on = now;
        let is_won = felt < Mood::Fight && std::mem::take(&mut self.has_enemy_fallen) && felt == Mood::Calm;
        is_won.then_some(Occasion::Victory)
    }
}
