//! The scenarios that time the drawing of a crowd, and of a fight.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};
use std::fmt::Write;

/// 500 ships, all in view.
pub struct Parade;

impl Scenario for Parade {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let mut text = String::from(
            "[[ship]]\nname = 'stand'\ntype = 'petrel'\n[[shot]]\non = 'stand'\nfrom = [0, -900, -2500]\naim = [0, 0, 30000]\n",
        );
        for (kind, count, depth) in [
            ("petrel", 245.0, 60_000),
            ("shrike", 245.0, 75_000),
            ("meridian", 4.0, 190_000),
            ("bastion", 5.0, 260_000),
        ] {
            let (count, [x, y, z]) = ((count * scale).ceil(), [depth / 2, depth / 5, depth / 4]);
            let _ = writeln!(
                text,
                "[[ship]]\nname = '{kind}'\ntype = '{kind}'\ncount = {count}\nheading = 130\nthrottle = 0.05"
            );
            let _ = writeln!(text, "position = [0, 0, {depth}]\nspacing = [0, 0, 0]\nscatter = [{x}, {y}, {z}]");
        }
        Ok(Plan {
            mission: "parade.toml".into(),
            files: Fields::default().with("missions/parade.toml", text),
            ticks: 60,
            drawn: true,
            ..Plan::default()
        })
    }
}

/// The autopilot's cockpit, from the first shots of `skirmish` through its first kills.
pub struct Dogfight;

impl Scenario for Dogfight {
    fn plan(&self, _: f64) -> Result<Plan> {
        let options = Fields::default().with("autopilot", true);
        Ok(Plan {
            mission: "skirmish.toml".into(),
            timed_from: 2200,
            ticks: 4300,
            drawn: true,
            options,
            ..Plan::default()
        })
    }
}
