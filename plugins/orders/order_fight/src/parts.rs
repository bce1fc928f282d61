//! Which parts of a capital ship are worth attacking, and whether they can be seen.

use sortie_sdk::{
    abi::game::{
        collision::{Misses, Sweep},
        hull::{Component, Role},
    },
    combat::Mark,
    munition::Nature,
    prelude::*,
};

/// Guns are no use against more armour than this.
const HEAVY_ARMOUR: f32 = 2499.0;
/// A part is in sight if a line to it meets the hull within this many of its radii.
pub const SIGHT_MARGIN: f64 = 1.5;

pub fn can_guns_hurt(component: &Component) -> bool {
    component.armour >= 0.0 && component.full_armour <= HEAVY_ARMOUR && !component.role.has(Role::HULL)
}

/// Whether a part has been shot off. It is one more than the part's index, and zero is the whole ship.
pub fn is_lost(view: &View, ship: Object, part: u32) -> bool {
    let Some(index) = (part as usize).checked_sub(1) else { return false };
    view.parts(ship).get(index).is_some_and(|part| part.flags.has(PartFlags::REMOVED))
}

pub fn has_torpedoes(game: &Combat, view: &View, ship: Object) -> bool {
    let Some(arms) = game.arms.get(view, ship) else { return false };
    let mut fitted = arms.racks.iter().take_while(|rack| rack.full > 0);
    fitted.any(|rack| rack.count > 0 && rack.nature.has(Nature::TORPEDO))
}

/// Whether no hull, rock or wreck lies between a point and a mark.
pub fn is_in_sight(game: &Combat, view: &View, from: Vector, mark: &Mark) -> bool {
    let line = Sweep {
        from: from.abi(),
        to: mark.position.abi(),
        times: [view.tick().into(); 2],
        misses: Misses::INSIDE,
        ..Sweep::default()
    };
    let hits = game.space(view).and_then(|space| space.sweep(view, [line].as_slice().into())).unwrap_or_default();
    let distance = (mark.position - from).norm();
    hits.iter().all(|hit| {
        let short_by = (1.0 - hit.along) * distance;
        !game.is(view, hit.object, ShipFlags::CAPITAL) || short_by <= SIGHT_MARGIN * mark.radius
    })
}
