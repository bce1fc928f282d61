//! Sharing a ship's power between its engines, guns and shields.

use sortie_sdk::{
    abi::game::devices::{ENGINES, GUNS, SHIELDS},
    events::PowerShifted,
    prelude::*,
};

/// The share of the power that each system has when none is favoured.
const EVEN_SHARE: f32 = 1.0 / 3.0;
/// The share of the power that a press moves.
const SHIFT: f32 = 1.0 / 6.0;

/// What a key does.
#[derive(Clone, Copy)]
enum Change {
    /// It moves power to the system with this index.
    Favour(usize),
    Even,
}

impl Change {
    /// Both are how far each system's share is above an even one.
    fn apply(self, extras: [f32; 3]) -> [f32; 3] {
        match self {
            Self::Favour(system) => favour(extras, system),
            Self::Even => [0.0; 3],
        }
    }
}

/// Moves power to one system, from the others in proportion to what they have.
fn favour(extras: [f32; 3], system: usize) -> [f32; 3] {
    let shares = extras.map(|extra| extra + EVEN_SHARE);
    let raised = (shares[system] + SHIFT).min(1.0);
    let kept_by_others = (1.0 - raised) / (1.0 - shares[system]).max(1e-6);
    let mut shares = shares.map(|share| share * kept_by_others);
    shares[system] = raised;
    shares.map(|share| share - EVEN_SHARE)
}

pub struct PowerKeys([(ActionId, Change); 4]);

impl PowerKeys {
    pub fn find(host: &Host) -> Result<Self> {
        Ok(Self([
            (host.action("power_engines")?, Change::Favour(ENGINES)),
            (host.action("power_guns")?, Change::Favour(GUNS)),
            (host.action("power_shields")?, Change::Favour(SHIELDS)),
            (host.action("power_even")?, Change::Even),
        ]))
    }

    /// Answers each of a seat's presses.
    pub fn read(&self, game: &Combat, world: &mut World, seat: usize, ship: Object) {
        for (key, change) in self.0 {
            for _ in 0..world.action(seat, key).presses {
                game.devices.change(world, ship, |devices| devices.power = change.apply(devices.power));
                world.announce(PowerShifted { ship, seat: Some(seat) });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_shares(extras: [f32; 3], wanted: [f32; 3]) {
        for (extra, share) in extras.into_iter().zip(wanted) {
            assert!((extra + EVEN_SHARE - share).abs() < 1e-6, "{extras:?}");
        }
    }

    #[test]
    fn a_press_takes_a_sixth_from_the_others_in_proportion() {
        let guns_favoured = favour([0.0; 3], GUNS);
        assert_shares(guns_favoured, [0.25, 0.5, 0.25]);
        assert_shares(favour(guns_favoured, ENGINES), [5.0 / 12.0, 7.0 / 18.0, 7.0 / 36.0]);
    }

    #[test]
    fn a_system_that_has_all_the_power_gets_no_more() {
        let all_to_shields = [-EVEN_SHARE, -EVEN_SHARE, 1.0 - EVEN_SHARE];
        assert_shares(favour(all_to_shields, SHIELDS), [0.0, 0.0, 1.0]);
    }
}
