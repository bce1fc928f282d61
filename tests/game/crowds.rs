//! Large groups get the same answers as small ones, without each ship measuring the way to each other.

use crate::{limits::capped, range::*};

/// Forty ships in a row along X, 3,000 apart.
fn row(name: &str, keys: &str) -> String {
    format!("[[ship]]\nname = '{name}'\ncount = 40\n{keys}\n")
}

#[test]
fn near_between_two_large_groups_counts_each_ship_that_is_within_the_distance() {
    // The rows lie 4,000 apart and overlap by 20 ships. The next of `a` is exactly 5,000 from the first of `b`.
    let rows = row("a", "type = 'satellite'") + &row("b", "type = 'satellite'\nposition = [60000, 0, 4000]");
    for (to, within, count, is_met) in [
        ("b", 5000.0, 21, true),
        ("b", 5000.0, 22, false),
        ("b", 4999.9, 21, false),
        ("b", 3999.9, 1, false),
        ("a", 3000.0, 40, true),
        ("a", 2999.9, 1, false),
    ] {
        let trigger = format!("[[trigger]]\nwhen = 'near'\nwho = 'a'\nto = '{to}'\nwithin = {within}\ncount = {count}");
        let run = Sim::mission(format!("{rows}{trigger}")).run_to(0);
        assert_eq!(run.all("trigger").count(), usize::from(is_met), "{to} {within} {count}");
    }
}

#[test]
fn a_ship_that_fights_a_large_group_picks_its_nearest_member() {
    let hunter =
        "[[ship]]\nname = 'hunter'\ntype = 'petrel'\norder = 'fight'\ntarget = 'prey'\nposition = [1700000, 0, -20000]";
    let prey = row("prey", "type = 'shrike'\nside = 'hostile'\nspacing = [100000, 0, 0]");
    let run = Sim::mission(format!("{prey}{hunter}")).watch(&["hunter"]).run_to(49);
    assert_eq!(run.ship("hunter").at(49).target.as_deref(), Some("prey18"));
}

/// With a child worked out for each that is asked for, this is 500 million of them.
#[test]
fn spawning_past_the_cap_on_rounds_costs_nothing_more() {
    let spawning =
        |next: &str| block(&format!("{{ trigger = 'time', action = 'spawn', munition = '{next}', count = 1000 }}"));
    let sim = fired(&[], &spawning("a")).munition("a", &spawning("b")).munition("b", &spawning("c")).munition("c", "");
    capped(&sim.flight("sim", "--ticks 24"), 15).exits(0).says(&["500000 rounds are in flight"]);
}
