//! The views that have a key of their own: aside, fly-by, target, external and missile.

use crate::orbit::{self, Orbit, OrbitKeys};
use sortie_sdk::{
    abi::root::Action,
    math::{locate, nose},
    munition::{Round, position_at},
    paint::{Frame, ShotFlags},
    prelude::*,
};
use std::{
    cell::Cell,
    f64::consts::{FRAC_PI_2, PI},
};

/// Where the fly-by camera stands in the ship's frame, in the ship's radii.
const FLYBY_STAND: Vector = Vector::new(0.0, 1.0, 4.0);
/// The fly-by camera moves on when the ship is this far from it.
const FLYBY_RANGE: f64 = 23_000.0;
/// Where the camera rides in a missile's frame.
const BEHIND_MISSILE: Vector = Vector::new(0.0, -160.0, -800.0);
/// How far from its owner a missile is looked for.
const MISSILE_RANGE: f64 = 400_000.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ExtraView {
    Left,
    Right,
    Rear,
    Flyby,
    Target,
    External,
    Missile,
}

impl ExtraView {
    const ALL: [Self; 7] =
        [Self::Left, Self::Right, Self::Rear, Self::Flyby, Self::Target, Self::External, Self::Missile];

    /// Its name in the trace, and on the screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Rear => "rear",
            Self::Flyby => "flyby",
            Self::Target => "target",
            Self::External => "external",
            Self::Missile => "missile",
        }
    }

    fn action(self) -> Action {
        match self {
            Self::Left => action("view_left", "Look left", &["2"]),
            Self::Right => action("view_right", "Look right", &["3"]),
            Self::Rear => action("view_rear", "Look behind", &["4"]),
            Self::Flyby => action("view_flyby", "Fly-by view", &["5"]),
            Self::Target => action("view_target", "Target view", &["6"]),
            Self::External => action("view_external", "External view", &["7"]),
            Self::Missile => action("view_missile", "Missile view", &["8"]),
        }
    }
}

pub fn actions() -> impl Iterator<Item = Action> {
    ExtraView::ALL.map(ExtraView::action).into_iter().chain(orbit::actions())
}

/// How a view holds the camera on one tick.
#[derive(Clone, Copy)]
enum Mount {
    /// In the pilot's seat, turned right by so many radians.
    InCockpit {
        turn: f64,
    },
    /// At a point of the world, facing the ship.
    Standing {
        at: Vector,
    },
    Orbiting {
        centre: Object,
        orbit: Orbit,
    },
    OnMissile,
}

#[derive(Clone, Copy)]
struct Chosen {
    view: ExtraView,
    mount: Mount,
}

pub struct ExtraViews {
    game: Combat,
    keys: Vec<(ActionId, ExtraView)>,
    orbit_keys: OrbitKeys,
    chosen: Cell<Option<Chosen>>,
}

impl ExtraViews {
    pub fn new(host: &Host) -> Result<Self> {
        let mut keys = Vec::new();
        for view in ExtraView::ALL {
            keys.push((host.action(&view.action().name)?, view));
        }
        Ok(Self { game: Combat::new(host)?, keys, orbit_keys: OrbitKeys::new(host)?, chosen: Cell::default() })
    }

    /// The one that is on, if any is.
    pub fn current(&self) -> Option<ExtraView> {
        self.chosen.get().map(|chosen| chosen.view)
    }

    /// Goes back to the usual view.
    pub fn leave(&self) {
        self.chosen.set(None);
    }

    /// Runs a tick. A view's key goes to it, and back from it.
    pub fn update(&self, view: &View, ship: Object) {
        let pressed = self.keys.iter().find(|&&(key, _)| view.is_pressed(view.local_seat(), key));
        match (pressed, self.chosen.get()) {
            (Some(&(_, pressed)), Some(chosen)) if pressed == chosen.view => self.leave(),
            (Some(&(_, pressed)), _) => self.choose(view, ship, pressed, None),
            (None, Some(chosen)) => self.choose(view, ship, chosen.view, Some(chosen.mount)),
            (None, None) => {}
        }
    }

    /// Turns a view on, or keeps it on from how it was held on the tick before. With nothing to look at, it ends.
    fn choose(&self, view: &View, ship: Object, wanted: ExtraView, before: Option<Mount>) {
        let mount = match wanted {
            ExtraView::Left => Mount::InCockpit { turn: -FRAC_PI_2 },
            ExtraView::Right => Mount::InCockpit { turn: FRAC_PI_2 },
            ExtraView::Rear => Mount::InCockpit { turn: PI },
            ExtraView::Flyby => self.flyby_mount(view, ship, before),
            ExtraView::External => self.orbit_mount(view, ship, nose(&view.place(ship)), before),
            ExtraView::Target => {
                let target = self.game.aims.read(view, ship).target;
                if !view.is_alive(target) {
                    return self.leave();
                }
                self.orbit_mount(view, target, view.position(target) - view.position(ship), before)
            }
            ExtraView::Missile => {
                if self.newest_missile(view, ship).is_none() {
                    return self.leave();
                }
                Mount::OnMissile
            }
        };
        self.chosen.set(Some(Chosen { view: wanted, mount }));
    }

    fn radius_of(&self, view: &View, ship: Object) -> f64 {
        self.game.ships.read(view, ship).radius
    }

    fn flyby_mount(&self, view: &View, ship: Object, before: Option<Mount>) -> Mount {
        match before {
            Some(Mount::Standing { at }) if (view.position(ship) - at).norm() <= FLYBY_RANGE => Mount::Standing { at },
            _ => Mount::Standing { at: locate(&view.place(ship), FLYBY_STAND * self.radius_of(view, ship)) },
        }
    }

    /// An orbit of a new centre starts by looking along `line`.
    fn orbit_mount(&self, view: &View, centre: Object, line: Vector, before: Option<Mount>) -> Mount {
        match before {
            Some(Mount::Orbiting { centre: centre_before, mut orbit }) if centre_before == centre => {
                orbit.steer(view, &self.orbit_keys, self.radius_of(view, centre));
                Mount::Orbiting { centre, orbit }
            }
            _ => Mount::Orbiting { centre, orbit: Orbit::looking_along(line) },
        }
    }

    /// The missile that a ship fired last, of those still flying.
    fn newest_missile(&self, view: &View, ship: Object) -> Option<Round> {
        let munitions = self.game.munitions(view).ok()?;
        let rounds = munitions.rounds(view, view.position(ship).abi(), MISSILE_RANGE, true).ok()?;
        let racks = &self.game.arms.get(view, ship)?.racks;
        let is_own_missile =
            |round: &Round| round.owner == ship && racks.iter().any(|rack| rack.munition == round.kind);
        rounds.into_iter().filter(is_own_missile).max_by_key(|round| round.id)
    }

    /// The camera's place, if one of these views is on. `eye` is the place of the pilot's.
    pub fn place(&self, view: &View, frame: &Frame, ship: Object, eye: &Place) -> Option<Place> {
        let drawn_at = |object: Object| view.place_at(object, When::Drawn(frame.blend)).translation.vector;
        Some(match self.chosen.get()?.mount {
            Mount::InCockpit { turn } => eye * about_y(turn),
            Mount::Standing { at } => facing_ship(at, drawn_at(ship), self.radius_of(view, ship)),
            Mount::Orbiting { centre, orbit } => {
                orbit.place(drawn_at(centre), self.radius_of(view, centre), frame.blend)
            }
            Mount::OnMissile => behind(&self.newest_missile(view, ship)?, frame.time.min(view.tick().into())),
        })
    }

    /// How the view that is on is shown.
    pub fn flags(&self) -> ShotFlags {
        match self.chosen.get() {
            Some(Chosen { mount: Mount::InCockpit { .. }, .. }) => ShotFlags::INSIDE,
            _ => ShotFlags::default(),
        }
    }
}

/// Looks at a ship from a stand, or from further back if the ship would fly through the camera.
fn facing_ship(stand: Vector, centre: Vector, radius: f64) -> Place {
    let offset = stand - centre;
    let stretch = (radius / offset.norm().max(1.0)).max(1.0);
    look_at(centre + offset * stretch, centre, Rotation::identity())
}

/// The camera's place behind a missile, at a time in ticks.
fn behind(missile: &Round, time: f64) -> Place {
    let missile_place = place(position_at(missile, time), missile.rotation.na());
    place(locate(&missile_place, BEHIND_MISSILE), missile_place.rotation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fly_by_camera_keeps_a_radius_away_from_the_ship() {
        let camera_at = |z: f64| facing_ship(Vector::new(0.0, 0.0, z), Vector::zeros(), 700.0).translation.vector;
        assert_eq!(camera_at(2800.0), Vector::new(0.0, 0.0, 2800.0));
        assert_eq!(camera_at(100.0), Vector::new(0.0, 0.0, 700.0));
    }
}
