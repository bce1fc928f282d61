//! The action sphere, which keeps fights round a ship, a point or the players.

use sortie_sdk::{
    command::{Call, Command, OBJECTS, Sort, done},
    prelude::*,
    state::StateWriter,
};
use std::{cell::RefCell, rc::Rc};

/// A pilot never turns back with a player within this distance.
const NEAR_PLAYER: f64 = 100_000.0;
/// A pilot outside the sphere keeps after a target that is inside it, if that is this far away or more.
const LONG_CHASE: f64 = 200_000.0;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The ship or point that fights are kept round. It is the nearest player unless given.
        action_centre: Option<Located<String>>,
        /// How far from that pilots go before they turn back.
        #[setting(default = 220_000.0, range = 1000.0..=1e12)]
        action_radius: f64,
    }
}

/// The sphere as the mission or its script gives it.
struct Definition {
    /// The name of what it is round. With none, there is one round each player.
    centre: Option<String>,
    radius: f64,
}

pub struct ActionSphere {
    game: Game,
    /// It is read from the mission when first needed, unless a script has set it by then.
    definition: RefCell<Option<Definition>>,
}

/// Where the sphere is on one step.
pub struct Boundary {
    /// Its middle, or each player's position. With none, pilots go where they like.
    centres: Vec<Vector>,
    radius: f64,
}

impl Boundary {
    /// The middle that a pilot at this point would turn back to.
    pub fn nearest_centre(&self, point: Vector) -> Option<Vector> {
        let distance = |centre: &Vector| (centre - point).norm();
        self.centres.iter().copied().min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    pub fn is_outside(&self, point: Vector) -> bool {
        self.nearest_centre(point).is_some_and(|centre| (point - centre).norm() > self.radius)
    }

    /// Whether a pilot who is after a target has left the sphere, and no player would miss them.
    pub fn has_strayed(&self, game: &Game, view: &View, here: Vector, target: Object) -> bool {
        let distance = |other: Object| (view.position(other) - here).norm();
        let is_involved = |player: Object| player == target || distance(player) < NEAR_PLAYER;
        self.is_outside(here)
            && !game.players(view).any(|(_, player)| is_involved(player))
            && (self.is_outside(view.position(target)) || distance(target) < LONG_CHASE)
    }
}

impl ActionSphere {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, definition: RefCell::default() })
    }

    fn read_mission(&self, view: &View) -> Result<Definition> {
        let MissionKeys { action_centre, action_radius } = self.game.mission(view)?;
        if let Some(name) = &action_centre {
            self.game.first_named(view, &name.value).map_err(|error| error.at(name.span))?;
        }
        Ok(Definition { centre: action_centre.map(|name| name.value), radius: action_radius })
    }

    pub fn boundary(&self, view: &View) -> Boundary {
        let mut definition = self.definition.borrow_mut();
        let definition = definition.get_or_insert_with(|| {
            self.read_mission(view).unwrap_or_else(|problem| {
                self.game.host.warn(problem);
                Definition { centre: None, radius: f64::MAX }
            })
        });
        let centres = match &definition.centre {
            Some(name) => view.find(name).iter().map(|&centre| view.position(centre)).collect(),
            None => self.game.players(view).map(|(_, player)| view.position(player)).collect(),
        };
        Boundary { centres, radius: definition.radius }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        let definition = self.definition.borrow();
        state.flag(definition.is_some());
        if let Some(Definition { centre, radius }) = &*definition {
            state.flag(centre.is_some()).text(centre.as_deref().unwrap_or_default()).plain(radius);
        }
    }
}

/// The command `set_action_centre`.
pub fn set_action_centre(sphere: Rc<ActionSphere>) -> Command {
    let run = move |call: &mut Call| {
        // A name that the mission lacks is an error.
        call.first(0)?;
        let definition = Definition { centre: Some(call.text(0).into()), radius: call.number(1) };
        sphere.definition.replace(Some(definition));
        done()
    };
    Command::new("set_action_centre", "Keeps fights within a radius of a ship or point.", run)
        .takes("centre", Sort::TEXT)
        .naming(OBJECTS)
        .takes("radius", Sort::NUMBER)
        .within(0.0..=f64::INFINITY)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn along_x(x: f64) -> Vector {
        Vector::new(x, 0.0, 0.0)
    }

    #[test]
    fn a_point_is_inside_if_it_is_near_any_centre() {
        let boundary = Boundary { centres: vec![along_x(0.0), along_x(1000.0)], radius: 100.0 };
        assert!(!boundary.is_outside(along_x(100.0)));
        assert!(!boundary.is_outside(along_x(950.0)));
        assert!(boundary.is_outside(along_x(101.0)));
        assert_eq!(boundary.nearest_centre(along_x(501.0)), Some(along_x(1000.0)));
    }

    #[test]
    fn with_no_centre_nothing_is_outside() {
        let boundary = Boundary { centres: Vec::new(), radius: 100.0 };
        assert!(!boundary.is_outside(along_x(1e9)));
    }
}
