//! How a ship's power is shared out, its ECM, cloak and spectral shields, and tenders. The rules: `docs/combat.md`.

mod power;
mod switched;
mod tender;
mod veil;

use power::PowerKeys;
use sortie_sdk::{abi::game::shipyard::FIT_STATS, prelude::*};
use std::rc::Rc;
use switched::SwitchedDevices;

sortie_sdk::plugin! {
    id: "devices",
    description: "Shares out a ship's power, and works its ECM, cloak and spectral shields.",
    needs: ["missions"],
    seats: true,
    settings: [switched::TypeKeys::KEYS, tender::TenderTable::KEYS],
    actions: [
        action("power_engines", "More power to the engines", &["I"]),
        action("power_guns", "More power to the guns", &["U"]),
        action("power_shields", "More power to the shields", &["O"]),
        action("power_even", "Share power evenly", &["["]),
        action("ecm", "ECM on or off", &["L"]),
        action("cloak", "Cloak on or off", &["K"]),
        action("spectral", "Spectral shields on or off", &[";"]),
    ],
    provides: [switched::set_device(), switched::fit_device()],
    start: start,
}

/// Devices are worked after the systems of rank 0 have read their keys.
const RANK: i32 = 10;

struct DeviceSystem {
    game: Combat,
    power: PowerKeys,
    switched: Rc<SwitchedDevices>,
}

fn start(host: &Host) -> Result {
    let switched = Rc::new(SwitchedDevices::new(host)?);
    host.provide_ranked("devices", FIT_STATS, FitterRef::of(switched.clone()))?;
    tender::provide(host)?;
    veil::provide(host)?;
    power::provide_commands(host)?;
    let system = DeviceSystem { game: Combat::new(host)?, power: PowerKeys::find(host)?, switched };
    host.provide_ranked("devices", RANK, SystemRef::of(system))
}

impl System for DeviceSystem {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            self.power.read(&self.game, world, seat, ship);
            self.switched.read_keys(world, seat, ship);
        }
        self.switched.update(world);
        Ok(())
    }
}
