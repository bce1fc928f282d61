//! What the player calls the components of a capital ship: "Fore beam", "Port flak".

use crate::context::Context;
use sortie_sdk::{
    abi::game::hull::Role,
    math::seen_from,
    prelude::*,
    words::{phrase, spoken},
};

/// A component is called after the first of these roles that it has.
const NOUNS: [(Role, Noun); 7] = [
    (Role::BEAM, Noun { alone: tr!("Beam"), in_phrase: tr!("beam") }),
    (Role::FLAK, Noun { alone: tr!("Flak"), in_phrase: tr!("flak") }),
    (Role::TURRET, Noun { alone: tr!("Turret"), in_phrase: tr!("turret") }),
    (Role::ENGINE, Noun { alone: tr!("Engine"), in_phrase: tr!("engine") }),
    (Role::GENERATOR, Noun { alone: tr!("Generator"), in_phrase: tr!("generator") }),
    (Role::HANGAR, Noun { alone: tr!("Hangar"), in_phrase: tr!("hangar") }),
    (Role::HULL, Noun { alone: tr!("Hull"), in_phrase: tr!("hull") }),
];
/// A component that is within this many units of the middle of its sort is the centre one.
const CENTRE_REACH: f64 = 300.0;

#[derive(Clone, Copy, PartialEq)]
struct Noun {
    alone: &'static str,
    in_phrase: &'static str,
}

fn noun_of(role: Role) -> Option<Noun> {
    NOUNS.iter().find(|(named, _)| role.has(*named)).map(|(_, noun)| *noun)
}

/// The pattern for something that lies this far from the middle of its sort, in the ship's frame.
fn place_pattern(offset: Vector) -> &'static str {
    let farthest = offset.amax();
    if farthest < CENTRE_REACH {
        tr!("Centre {part}")
    } else if offset.z.abs() >= farthest {
        if offset.z > 0.0 { tr!("Fore {part}") } else { tr!("Aft {part}") }
    } else if offset.x.abs() >= farthest {
        if offset.x > 0.0 { tr!("Starboard {part}") } else { tr!("Port {part}") }
    } else if offset.y > 0.0 {
        tr!("Lower {part}")
    } else {
        tr!("Upper {part}")
    }
}

impl Context {
    /// A component's name, from its role and its place. One with no role goes by `model_name`, its part's name.
    pub fn part_title(&self, view: &View, ship: Object, part: u32, model_name: &str) -> Result<String> {
        let components = self.game.components_of(view, ship);
        let noun = components.iter().find(|component| component.part == part).and_then(|found| noun_of(found.role));
        let Some(noun) = noun.filter(|_| self.settings.sparse_marks) else { return Ok(spoken(model_name)) };

        let ship_place = view.place_at(ship, When::Now);
        let place_of = |part: u32| seen_from(&ship_place, self.game.mark(view, ship, part + 1, When::Now).position);
        let same_sort = components.iter().filter(|component| noun_of(component.role) == Some(noun));
        let places: Vec<Vector> = same_sort.map(|component| place_of(component.part)).collect();
        if places.len() == 1 {
            return Ok(noun.alone.into());
        }
        let middle = places.iter().sum::<Vector>() / places.len() as f64;
        Ok(phrase(place_pattern(place_of(part) - middle), &[("part", &noun.in_phrase)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_named_for_the_way_that_it_lies_farthest() {
        assert_eq!(place_pattern(Vector::new(500.0, 0.0, 4000.0)), "Fore {part}");
        assert_eq!(place_pattern(Vector::new(-900.0, 0.0, 400.0)), "Port {part}");
        assert_eq!(place_pattern(Vector::new(0.0, -900.0, 400.0)), "Upper {part}");
        assert_eq!(place_pattern(Vector::new(0.0, 50.0, 0.0)), "Centre {part}");
    }
}
