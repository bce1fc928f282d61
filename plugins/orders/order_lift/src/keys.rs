//! What ship types and missions say of lifters, of places for pods, and of pods that start in one.

use crate::Freight;
use sortie_sdk::{command::OBJECTS, math::attitude, prelude::*};

sortie_sdk::settings! {
    pub struct LifterTable in "ship.lifter" {
        /// Where the middle of the pod that it carries is, in its own frame.
        #[setting(range = -1e6..=1e6)]
        hold: Vector,
        /// How far above a pod or a place it hovers.
        #[setting(default = 2500.0, range = 0.0..=1e6)]
        stand_off: f64,
        /// Whether a pod cannot be hurt from when the lifter sets off for it until it is in the claws.
        #[setting(default = true)]
        protects_pod: bool,
        /// Whether a pod that it has lifted is disabled, so that nothing aims at it.
        #[setting(default = true)]
        disables_pod: bool,
        /// The track that opens its arms.
        #[setting(default = "reach".into())]
        reach: String,
        /// The track that closes its claws.
        #[setting(default = "grip".into())]
        grip: String,
        /// The track that readies it to fly off with a pod.
        #[setting(default = "carry".into())]
        carry: String,
    }

    pub struct TypeKeys in "ship" {
        /// The places on it that hold a cargo pod. They are numbered from 0.
        pod_place: Vec<PlaceRecord>,
    }

    pub struct PlaceRecord in "ship.pod_place" {
        /// Where the middle of the pod is, in the ship's frame.
        #[setting(range = -1e6..=1e6)]
        at: Vector,
        /// The pod's pitch, yaw and roll there, in degrees. A lifter comes from above the pod.
        #[setting(default = Vector::zeros(), range = -360.0..=360.0)]
        turn: Vector,
        /// A hidden part of the model. A pod that is fitted here leaves the mission, and the part shows in its stead.
        shows: Option<Located<String>>,
    }

    pub struct MissionKeys in "mission" {
        /// Whether lifters come up under a pod that floats free, and not down on it.
        #[setting(default = false)]
        lifts_from_below: bool,
        /// Whether a lifter at work passes through all pods of its pod's type, and the last ship that it hovered at.
        #[setting(default = false)]
        packed_pods: bool,
    }

    pub struct ShipRecord in "mission.ship" {
        /// The ship in whose first free place for a pod it starts.
        #[setting(names = OBJECTS)]
        stowed_on: Option<Located<String>>,
    }
}

impl PlaceRecord {
    /// Where its pod is, in the ship's frame.
    pub fn mount(&self) -> Place {
        place(self.at, attitude(self.turn))
    }

    /// The index of the part that it shows.
    pub fn shown_part(&self, view: &View, ship: Object) -> Option<usize> {
        view.part(ship, &self.shows.as_ref()?.value)
    }
}

impl Freight {
    fn type_of(&self, view: &View, ship: Object) -> Result<RArc<Node>> {
        let kind = view.text_of(self.game.ships.read(view, ship).kind);
        self.game.shipyard(view)?.ship_type(kind.into())
    }

    /// A ship's keys, if it is a lifter.
    pub fn lifter_keys(&self, view: &View, ship: Object) -> Result<Option<LifterTable>> {
        self.type_of(view, ship)?.get("lifter").map(LifterTable::read).transpose()
    }

    pub fn places_of(&self, view: &View, ship: Object) -> Result<Vec<PlaceRecord>> {
        if !self.game.is_intact(view, ship) {
            return Ok(Vec::new());
        }
        Ok(TypeKeys::read(&*self.type_of(view, ship)?)?.pod_place)
    }

    /// The numbers of a ship's places that have no pod, and that no lifter is bringing one to.
    pub fn free_places(&self, view: &View, ship: Object) -> Result<Vec<u32>> {
        let filled = self.held.iter(view).filter(|(_, held)| held.by == ship).map(|(_, held)| held.place);
        let claimed = self.lifters.iter(view).filter(|(_, row)| row.wanted == ship).map(|(_, row)| row.place);
        let taken: Vec<u32> = filled.chain(claimed).collect();
        let mut free = Vec::new();
        for (number, record) in (0..).zip(self.places_of(view, ship)?) {
            let part = record.shown_part(view, ship);
            let is_shown = part.is_some_and(|part| !view.parts(ship)[part].flags.has(PartFlags::HIDDEN));
            if !is_shown && !taken.contains(&(number + 1)) {
                free.push(number);
            }
        }
        Ok(free)
    }

    fn stow(&self, world: &mut World, pod: Object, name: &str) -> Result {
        let ship = self.game.first_named(world, name)?;
        let Some(&number) = self.free_places(world, ship)?.first() else {
            let problem = Error::new(format_args!("{name:?} has no free place for a pod"));
            return Err(
                problem.help("name a ship that is in the mission by now, and whose type has enough of pod_place.")
            );
        };
        let mount = self.places_of(world, ship)?[number as usize].mount();
        let start = world.place(ship) * mount;
        world.put(pod, &start);
        self.hold(world, pod, ship, &mount, Some(number));
        Ok(())
    }
}

/// Finds the mistakes in a type's keys as its ship is made, and not in the middle of an order.
fn check_type(view: &View, ship: &NewShip) -> Result {
    if let Some(table) = ship.kind.get("lifter") {
        LifterTable::read(table)?;
    }
    for record in TypeKeys::read(&ship.kind)?.pod_place {
        if let Some(name) = &record.shows
            && record.shown_part(view, ship.object).is_none()
        {
            let problem = Error::new(format_args!("the model has no part {:?}", name.value));
            return Err(problem.help("name the part that stands for a pod in this place.").at(name.span));
        }
    }
    Ok(())
}

impl Fitter for Freight {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            check_type(world, ship)?;
            if let Some(name) = ShipRecord::read(&ship.record)?.stowed_on {
                self.stow(world, ship.object, &name.value).map_err(|error| error.at(name.span))?;
            }
        }
        Ok(())
    }
}
