//! Who flies in the players' wing in a campaign, and who takes the place of a pilot who dies.

use crate::rules;

/// How many places after the first ship's are filled from the spares. The story chooses who has the rest.
const JUNIOR_PLACES: usize = 3;

/// The numbers in a fact such as `85,108,86`.
fn numbers(fact: &str) -> Vec<usize> {
    fact.split(',').map_while(|number| number.trim().parse().ok()).collect()
}

pub fn with_commas<T: ToString>(numbers: impl IntoIterator<Item = T>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

#[derive(Clone, Default)]
pub struct Wing {
    /// The pilots of the second ship, and of those after it.
    pub pilots: Vec<usize>,
    /// Those who are called on, in turn.
    pub spares: Vec<usize>,
}

impl Wing {
    pub fn read(pilots: &str, spares: &str) -> Self {
        Self { pilots: numbers(pilots), spares: numbers(spares) }
    }

    /// The pilot in a place, from 0 for the second ship.
    pub fn pilot(&self, mission: usize, place: usize) -> Option<usize> {
        if self.pilots.len() == JUNIOR_PLACES && place >= JUNIOR_PLACES {
            return rules::senior_pilots(mission).get(place - JUNIOR_PLACES).copied();
        }
        self.pilots.get(place).copied()
    }

    /// With no spare left, a pilot who has died keeps their place.
    pub fn replace(&mut self, dead: &[usize]) {
        for pilot in &mut self.pilots {
            if dead.contains(pilot) && !self.spares.is_empty() {
                *pilot = self.spares.remove(0);
            }
        }
    }
}
