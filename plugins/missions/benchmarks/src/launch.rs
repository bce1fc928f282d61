//! The scenario `launch`: 1,000 ships leave 100 moving, turning carriers at once.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};

/// A type of carrier that has ten gates, and the type that it launches.
struct Pairing {
    carrier: &'static str,
    craft: &'static str,
}

const PAIRINGS: [Pairing; 4] = [
    Pairing { carrier: "sovereign", craft: "petrel" },
    Pairing { carrier: "anvil", craft: "shrike" },
    Pairing { carrier: "rookery", craft: "shrike" },
    Pairing { carrier: "liner", craft: "escape_pod" },
];
const CARRIERS: f64 = 100.0;
const GATES: u32 = 10;
const CARRIERS_A_ROW: u32 = 10;
/// The distance between neighbouring carriers, in units.
const SPACING: u32 = 200_000;
/// By then the slowest of these launches is over, so no idle tick flatters the figure.
const LAST_TICK: u32 = 1110;

pub struct MassLaunch;

impl Scenario for MassLaunch {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let carriers = (CARRIERS * scale).ceil() as u32;
        let mut mission = String::new();
        for (number, Pairing { carrier, craft }) in (0..carriers).zip(PAIRINGS.iter().cycle()) {
            let x = number % CARRIERS_A_ROW * SPACING;
            let z = number / CARRIERS_A_ROW * SPACING;
            mission += &format!("[[ship]]\nname = 'c{number}'\ntype = '{carrier}'\nposition = [{x}, 0, {z}]\n");
            mission += "throttle = 1\nsteering = [0, 0.5, 0]\n";
            for gate in 0..GATES {
                mission += &format!("[[ship]]\nname = 'c{number}.{gate}'\ntype = '{craft}'\n");
                mission += &format!("launch = {{ from = 'c{number}', gate = {gate}, start = 0 }}\n");
            }
        }
        Ok(crate::plan(&mission, "", LAST_TICK))
    }
}
