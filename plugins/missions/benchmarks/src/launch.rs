//! The scenario `launch`: 1,000 ships leave 100 moving, turning carriers at once.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};
use std::fmt::Write;

/// The carriers that have ten gates, and what each launches.
const KINDS: [(&str, &str); 4] =
    [("sovereign", "petrel"), ("anvil", "shrike"), ("rookery", "shrike"), ("liner", "escape_pod")];
const GATES: u32 = 10;
/// By then the slowest of these launches is over, so no idle tick flatters the figure.
const LAST_TICK: u32 = 1110;

pub struct Fleet;

impl Scenario for Fleet {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let mut text = String::new();
        for (number, (carrier, craft)) in (0..(100.0 * scale).ceil() as u32).zip(KINDS.iter().cycle()) {
            let (x, z) = (number % 10 * 200_000, number / 10 * 200_000);
            let _ = writeln!(text, "[[ship]]\nname = 'c{number}'\ntype = '{carrier}'\nposition = [{x}, 0, {z}]");
            text += "throttle = 1\nsteering = [0, 0.5, 0]\n";
            for gate in 0..GATES {
                let _ = writeln!(text, "[[ship]]\nname = 'c{number}.{gate}'\ntype = '{craft}'");
                let _ = writeln!(text, "launch = {{ from = 'c{number}', gate = {gate}, start = 0 }}");
            }
        }
        Ok(crate::plan(text, "", LAST_TICK))
    }
}
