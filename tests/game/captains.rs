//! Capital ships close, and fight to an end.

use crate::range::*;

const WARSHIPS: [&str; 8] =
    ["meridian", "sovereign", "harbour", "marauder", "anvil", "bastion", "leviathan", "rookery"];
/// From one minute to four.
const FAIR_LENGTH: std::ops::RangeInclusive<u32> = 6000..=24_000;

/// Two ships start 150,000 apart, on headings that differ with the seed.
fn duel(one: &str, other: &str, seed: u32) -> Run {
    let heading = 180 + (seed - 1) * 40;
    let ships = [
        ship("one", one, [0.0; 3], "order = 'fight', side = 'friendly'"),
        ship("other", other, [0.0, 0.0, 150_000.0], &format!("order = 'fight', side = 'hostile', heading = {heading}")),
    ];
    let end = "objective = [{ name = 'win', text = '', done = { when = 'destroyed', who = 'other' }, failed = { when = 'destroyed', who = 'one' } }]";
    range_with(end, &ships, "").flight_flags(&format!("--seed {seed}")).run_to(*FAIR_LENGTH.end())
}

/// A base goes nowhere, so two would never meet.
fn all_pairings() -> Vec<[&'static str; 2]> {
    let mut pairings = Vec::new();
    for (index, one) in WARSHIPS.into_iter().enumerate() {
        pairings.extend(WARSHIPS[index..].iter().map(|&other| [one, other]));
    }
    pairings.retain(|&pairing| pairing != ["rookery"; 2]);
    pairings
}

#[test]
fn each_pairing_of_warships_ends_in_one_to_four_minutes_with_both_sides_hit() {
    let each_once =
        [["leviathan", "marauder"], ["meridian", "anvil"], ["sovereign", "bastion"], ["harbour", "rookery"]];
    let mut faults = Vec::new();
    for [one, other] in quick_or_full(each_once.into(), all_pairings()) {
        for seed in 1..=quick_or_full(1, 10) {
            let run = duel(one, other, seed);
            let end = ["one", "other"].into_iter().flat_map(|name| run.ship(name).ticks_of("destroyed")).min();
            let hits = ["one", "other"].map(|name| run.ship(name).all("hit").count());
            if !end.is_some_and(|end| FAIR_LENGTH.contains(&end)) || hits.contains(&0) {
                faults.push(format!("{one} against {other}, seed {seed}: ended on {end:?} with {hits:?} hits"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_captain_passes_a_nearer_fighter_by_and_lies_broadside_to_the_enemy() {
    let ships = [
        ship("captain", "anvil", [0.0; 3], "order = 'fight', invulnerable = true"),
        ship("gnats", "dummy", [0.0, 0.0, -30_000.0], "side = 'hostile', count = 4, invulnerable = true"),
        ship("enemy", "station", [0.0, 0.0, 130_000.0], "side = 'hostile', invulnerable = true"),
    ];
    let run = range(&ships, "").watch(&["captain"]).run_to(12_000);
    let captain = run.ship("captain").at(12_000);
    let seen = captain.sees([0.0, 0.0, 130_000.0]);
    assert_eq!(captain.target.as_deref(), Some("enemy"));
    assert!(length(seen) < 70_000.0 && seen[0].abs() > seen[2].abs(), "{seen:?}");
}
