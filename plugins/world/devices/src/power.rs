//! Sharing a ship's power between its engines, guns and shields.

use sortie_sdk::{
    abi::game::devices::{Devices, ENGINES, GUNS, SHIELDS},
    command::{Call, Command, OBJECTS, Query, Sort, done},
    events::PowerShifted,
    export::Provide,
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

/// Provides the commands `power_of` and `set_power`.
pub fn provide_commands(host: &Host) -> Result {
    let column = host.column::<Devices>("devices")?;
    let power_of = move |query: &Query| {
        let shares = column.read(query.view, query.first(0)?).power.map(|extra| f64::from(extra + EVEN_SHARE).max(0.0));
        let fields = Fields::default()
            .with("engines", shares[ENGINES])
            .with("guns", shares[GUNS])
            .with("shields", shares[SHIELDS]);
        Ok(fields.into())
    };
    Command::query("power_of", "The share of a ship's power that each of its systems has.", power_of)
        .takes("who", Sort::TEXT)
        .naming(OBJECTS)
        .gives_typed(Sort::TABLE, "{ engines: number, guns: number, shields: number }")
        .provide(host)?;

    let set_power = move |call: &mut Call| {
        let amounts = [ENGINES, GUNS, SHIELDS].map(|system| call.number(1 + system));
        let total: f64 = amounts.iter().sum();
        if total <= 0.0 {
            return Err(Error::new("the power must go somewhere").help("give one of the systems more than 0."));
        }
        let extras = amounts.map(|amount| (amount / total) as f32 - EVEN_SHARE);
        for ship in call.ships(0)? {
            column.change(call.world, ship, |devices| devices.power = extras);
        }
        done()
    };
    let mut command = Command::new("set_power", "Shares out the ships' power, in these proportions.", set_power)
        .takes("who", Sort::SHIPS);
    for system in ["engines", "guns", "shields"] {
        command = command.takes(system, Sort::NUMBER).within(0.0..=100.0);
    }
    command.provide(host)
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
