//! A firing range: ships and munitions with round numbers, so that results can be worked out by hand.

pub use crate::support::*;

/// A sphere of radius 700 with 59 shield and 59 armour in each quadrant, whose shields all but never
/// come back. It is at full speed, or at rest, as soon as its throttle says so.
const DUMMY: &str = "[flight]\nmax_speed = 300\ninertia = 0\nmax_rates = [0.06, 0.06, 0.1]\n\
    [hull]\nshield_power = 10\narmour_class = 10\nrecharge_seconds = 1e6\npod = 'escape_pod'";

/// One ship of a mission, as an item of a list.
pub fn ship(name: &str, kind: &str, [x, y, z]: [f64; 3], keys: &str) -> String {
    let comma = if keys.is_empty() { "" } else { ", " };
    format!("{{ name = '{name}', type = '{kind}', position = [{x:?}, {y:?}, {z:?}]{comma}{keys} }},\n")
}

/// A hostile dummy, this far ahead of the origin.
pub fn enemy(name: &str, z: f64) -> String {
    ship(name, "dummy", [0.0, 0.0, z], "side = 'hostile'")
}

/// A dummy named `gunner` at the origin.
pub fn gunner(keys: &str) -> String {
    ship("gunner", "dummy", [0.0; 3], keys)
}

/// A mission of these ships. Its types are `dummy`, and `wall`, which is scenery 20,000 square and 2 thick.
pub fn range(ships: &[String], script: &str) -> Sim {
    range_with("", ships, script)
}

/// As [`range`], with more of the mission's keys after its ships.
pub fn range_with(keys: &str, ships: &[String], script: &str) -> Sim {
    let dummy = Block("hull", [0.0; 3], [-200.0, -300.0, -600.0], [200.0, 300.0, 600.0]);
    let wall = Block("hull", [0.0; 3], [-1e4, -1e4, -1.0], [1e4, 1e4, 1.0]);
    let sim = Sim::scripted(&format!("ship = [\n{}]\n{keys}", ships.concat()), script);
    let sim = with_type(sim, "dummy", DUMMY, &[dummy], Vec::new());
    with_type(sim, "wall", "class = 'scenery'", &[wall], Vec::new())
}

/// Adds things to a range.
pub trait RangeExt {
    /// Adds a munition. It flies 100 a tick for 1000 ticks, unless its keys say otherwise.
    fn munition(self, name: &str, keys: &str) -> Self;
    /// Adds a type that is a dummy with more keys.
    fn variant(self, name: &str, keys: &str) -> Self;
}

impl RangeExt for Sim {
    fn munition(self, name: &str, keys: &str) -> Self {
        let mut text = String::new();
        for (key, usual) in [("speed", 400), ("life", 1000)] {
            if !keys.lines().any(|line| line.starts_with(key)) {
                text += &format!("{key} = {usual}\n");
            }
        }
        text += keys;
        self.data(&format!("munitions/{name}.toml"), text)
    }

    fn variant(self, name: &str, keys: &str) -> Self {
        self.data(&format!("ships/{name}.toml"), format!("base = 'dummy'\n{keys}"))
    }
}

/// The keys of a munition that is one block with these reactions.
pub fn block(reactions: &str) -> String {
    format!("[[block]]\nname = 'only'\non = [{reactions}]\n")
}

/// A gunner fires one `test` round at tick 0, at the ship named `mark` if there is one.
pub fn fired(others: &[String], keys: &str) -> Sim {
    let at = if others.iter().any(|ship| ship.contains("'mark'")) { ", 'mark'" } else { "" };
    range(&[&[gunner("")], others].concat(), &format!("fire('gunner', 'test'{at})"))
        .munition("test", keys)
        .watch(&["@rounds"])
}

/// The tick of each event of one name.
pub fn ticks(run: &Run, event: &str) -> Vec<u64> {
    run.all(event).map(|event| event["tick"].as_u64().unwrap()).collect()
}

pub fn vector(json: &Json) -> [f64; 3] {
    [0, 1, 2].map(|axis| json[axis].as_f64().unwrap_or_else(|| panic!("{json} is not a vector")))
}

/// One field of each round that is in flight at the end of a tick.
pub fn rounds(run: &Run, tick: u32, field: &str) -> Vec<[f64; 3]> {
    run.all("round").filter(|round| round["tick"] == tick).map(|round| vector(&round[field])).collect()
}

pub fn distance(one: [f64; 3], other: [f64; 3]) -> f64 {
    length([0, 1, 2].map(|axis| one[axis] - other[axis]))
}

/// Seeded numbers from -1 to 1.
pub fn chances(seed: u32) -> impl FnMut() -> f64 {
    let mut all = draws(seed);
    move || f64::from(all.next().unwrap()) / 16_383.5 - 1.0
}

/// The hash of one named part of the state, such as `state sortie.damage`, at the end of a tick.
pub fn state_part(sim: &Sim, tick: u32, name: &str) -> String {
    let output = finish(sim.flight("sim", &format!("--ticks {tick} --state-parts"))).exits(0);
    let parts: Json = serde_json::from_str(output.stdout.lines().next().unwrap()).unwrap();
    parts[name].as_str().unwrap_or_else(|| panic!("{parts} has no part {name:?}")).into()
}
