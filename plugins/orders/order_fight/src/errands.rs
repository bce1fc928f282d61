//! The commands `hunt` and `head_for`, by which a script tells a fighting pilot, or the autopilot, what to do next.
//!
//! An errand is no order: a player's ship may have one, and takes no notice of it while the player flies.

use crate::{autopilot::cover, pilots::GUN_RANGE};
use sortie_sdk::{
    abi::space::Vec3,
    command::{Call, Command, OBJECTS, Sort, done},
    export::Provide,
    helm::Helm,
    math::seen_from,
    prelude::*,
};

/// Within this distance a pilot flies straight for the place, however near it is to a rock or a hull.
const LAST_STRETCH: f64 = 9000.0;
const LEAST_THROTTLE: f64 = 0.25;
/// The afterburner is lit beyond this distance, with the place within this many radians of the nose.
const BURNING_RANGE: f64 = 15_000.0;
const BURNING_ANGLE: f64 = 0.3;
/// On the way, a pilot looks at this many of the nearest enemies, and fires at one whose lead point is within this many
/// of its radii of the nose's line.
const ENEMIES_WATCHED: u32 = 3;
const SPREAD: f64 = 2.5;
const DECOY_INTERVAL: Ticks = Ticks(100);

sortie_sdk::codes! {
    Purpose {
        NONE = 0,
        /// To fight a ship.
        HUNT = 1,
        /// To fly to an object, or with none to a place.
        VISIT = 2,
    }
}

sortie_sdk::plain! {
    /// A row of the column `sortie.errand`.
    struct Errand {
        place: Vec3,
        object: Object,
        purpose: Purpose,
        /// Padding. It stays zero.
        spare: u32,
    }
}

/// What an errand has a pilot do on one step.
pub enum Plan {
    Fight(Object),
    Fly { controls: Controls, triggers: Triggers },
}

pub struct Errands {
    game: Combat,
    errands: Column<Errand>,
}

impl Errands {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, errands: host.column("sortie.errand")? })
    }

    /// None if the ship has no errand, or what that is about has gone.
    pub fn plan(&self, view: &View, ship: Object) -> Result<Option<Plan>> {
        let Some(&errand) = self.errands.get(view, ship).filter(|errand| errand.purpose != Purpose::NONE) else {
            return Ok(None);
        };
        let helm = Helm::new(&self.game, view, ship);
        let controls = if let Some(to_cover) = cover::make_for_cover(&self.game, view, &helm) {
            to_cover
        } else if errand.purpose == Purpose::HUNT {
            let is_there = errand.object != ship && self.game.is_intact(view, errand.object);
            return Ok(is_there.then_some(Plan::Fight(errand.object)));
        } else if errand.object == Object::NONE {
            self.fly_to(view, &helm, errand.place.na(), Object::NONE)
        } else if view.is_alive(errand.object) {
            self.fly_to(view, &helm, view.position(errand.object), errand.object)
        } else {
            return Ok(None);
        };

        let mut triggers = Triggers::default();
        triggers.set(Triggers::GUNS, self.has_passing_shot(view, &helm)?);
        let is_decoy_due = view.tick().is_multiple_of(DECOY_INTERVAL.0);
        triggers.set(Triggers::COUNTERMEASURE, is_decoy_due && self.game.is_chased(view, ship));
        Ok(Some(Plan::Fly { controls, triggers }))
    }

    fn fly_to(&self, view: &View, helm: &Helm, goal: Vector, object: Object) -> Controls {
        let distance = (goal - helm.position()).norm();
        let must_swerve =
            self.game.lookouts.get(view, helm.ship).is_some_and(|lookout| lookout.escape != Vec3::default());
        let is_straight = distance < LAST_STRETCH && !must_swerve;
        let way = if is_straight { goal } else { helm.clear_way(&self.game, view, goal, object) };
        let burns = distance > BURNING_RANGE && helm.off_nose(goal) < BURNING_ANGLE && !must_swerve;
        let burn = if burns { Burn::AFTERBURNER } else { Burn::NONE };
        Controls { burn, ..helm.haul(way, helm.throttle_to_reach(way).max(LEAST_THROTTLE)) }
    }

    fn has_passing_shot(&self, view: &View, helm: &Helm) -> Result<bool> {
        let game = &self.game;
        let shot_speed = game.arms.get(view, helm.ship).map_or(0.0, |arms| arms.shot_speed);
        let enemies = game.nearest_enemies(view, helm.position(), game.side_of(view, helm.ship), ENEMIES_WATCHED)?;
        Ok(enemies.iter().any(|&enemy| {
            let mark = game.mark(view, enemy, 0, When::Now);
            let seen = seen_from(&helm.place, mark.lead(helm.position(), shot_speed));
            seen.z > 0.0 && seen.z < GUN_RANGE && seen.xy().norm() < SPREAD * mark.radius
        }))
    }
}

pub fn provide_commands(host: &Host) -> Result {
    let errands = Errands::new(host)?.errands;
    let give = move |call: &mut Call, purpose: Purpose| {
        let errand = match call.argument(1) {
            Value::None => Errand::default(),
            _ => Errand { place: call.vector(1).abi(), object: call.first(1)?, purpose, spare: 0 },
        };
        let has_gone = call.argument(1).text().is_some() && errand.object == Object::NONE;
        for ship in call.ships(0)? {
            errands.change(call.world, ship, |row| *row = if has_gone { Errand::default() } else { errand });
        }
        done()
    };

    let help =
        "Has ships that are fighting, or on autopilot, go for one ship, even a cloaked one. With none, they choose.";
    Command::new("hunt", help, move |call| give(call, Purpose::HUNT))
        .takes("who", Sort::SHIPS)
        .may_take("target", Sort::TEXT)
        .naming(OBJECTS)
        .provide(host)?;
    let help = "Has ships that are fighting, or on autopilot, fly through a place, and shoot what crosses their sights. \
                With none, they fight again.";
    Command::new("head_for", help, move |call| give(call, Purpose::VISIT))
        .takes("who", Sort::SHIPS)
        .may_take("at", Sort::PLACE)
        .provide(host)
}
