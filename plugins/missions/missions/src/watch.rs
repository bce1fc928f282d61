//! Puts the state of the ships that `--watch` names in the trace, at the end of each tick.

use crate::{roster::Member, yard::Yard};
use sortie_sdk::{events::ShipState, options, prelude::*};
use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

pub struct Watch {
    game: Combat,
    yard: Rc<Yard>,
    watched: RefCell<Vec<Member>>,
}

impl Watch {
    pub fn new(host: &Host, yard: Rc<Yard>) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, yard, watched: RefCell::default() })
    }

    /// Looks the names up, once the roster is whole.
    pub fn resolve(&self) -> Result {
        let roster = self.yard.roster.borrow();
        for name in self.game.host.get(options::WATCH) {
            // Such a name is some other plugin's to answer.
            if name.starts_with('@') {
                continue;
            }
            let blame_flag = |error: Error| Error { message: format!("--watch: {error}").into(), ..error };
            let members = roster.members(&name).map_err(blame_flag)?;
            self.watched.borrow_mut().extend_from_slice(&members);
        }
        Ok(())
    }

    fn state_of(&self, view: &View, object: Object) -> ShipState {
        let ship = self.game.ships.read(view, object);
        let controls = self.game.controls.read(view, object);
        let hull = self.game.hulls.read(view, object);
        let arms = self.game.arms.read(view, object);
        let place = view.place(object);
        let steering = [controls.pitch, controls.yaw, controls.roll].map(as_typed);
        let racks = arms.racks.iter().take_while(|rack| rack.munition != Name::NONE);
        ShipState {
            ship: object,
            position: place.translation.vector.abi(),
            velocity: view.velocity(object).abi(),
            forward: (place.rotation * Vector::z()).abi(),
            down: (place.rotation * Vector::y()).abi(),
            throttle: as_typed(controls.throttle),
            steering: Vector::from(steering).abi(),
            motion: text_or_none(view, controls.motion),
            order: text_or_none(view, self.game.tasks.read(view, object).order),
            targetable: ship.flags.has(ShipFlags::TARGETABLE),
            collides: !ship.flags.has(ShipFlags::INTANGIBLE),
            passes_through: ship.passes_through.into_iter().filter(|&other| view.is_alive(other)).collect(),
            shields: hull.shields.to_vec(),
            reserves: hull.reserves.to_vec(),
            armour: hull.armour.to_vec(),
            charge: arms.charge,
            fuel: self.game.handling.read(view, object).fuel,
            racks: racks.map(|rack| rack.count).collect(),
            lock: arms.lock,
            cloak: self.game.devices.read(view, object).cloak,
            target: self.game.aims.read(view, object).target,
        }
    }
}

/// The number as it would be typed: 0.1 as an `f32` would otherwise show as 0.10000000149.
fn as_typed(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn text_or_none(view: &View, name: Name) -> Value {
    if name == Name::NONE { Value::None } else { view.text_of(name).into() }
}

impl System for Watch {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        let roster = self.yard.roster.borrow();
        let places: BTreeSet<usize> =
            self.watched.borrow().iter().filter_map(|&member| roster.place_of(member)).collect();
        for place in places {
            let object = roster.entries[place].object;
            if world.is_alive(object) {
                world.announce(self.state_of(world, object));
            }
        }
        Ok(())
    }
}
