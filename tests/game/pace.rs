//! Where a flight dragged or repeated itself, by its trace. The figures cannot show that a mission is good.

use crate::support::*;
use std::collections::BTreeMap;

/// A stretch is quiet if the player does not fire, hit, get hit or meet an objective for longer than this.
const LULL: u64 = 1500;

#[derive(Debug)]
pub struct Pace {
    /// The share of the flight, from the launch on, that is in quiet stretches.
    pub quiet_share: f64,
    pub longest_lull: u64,
    /// The most ticks that a player who fails may have to fly again.
    pub longest_without_checkpoint: u64,
    /// How often the commonest line is said.
    pub most_repeats: usize,
}

fn tick(event: &Json) -> u64 {
    event["tick"].as_u64().unwrap()
}

/// The ticks between a start, each moment after it, and an end.
fn gaps(start: u64, moments: impl Iterator<Item = u64>, end: u64) -> Vec<u64> {
    let mut ticks: Vec<u64> = moments.filter(|&tick| tick > start).chain([start, end]).collect();
    ticks.sort_unstable();
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

impl Pace {
    /// Of a flight with one seat.
    pub fn of(run: &Run) -> Self {
        let player = run.all("seated").next().unwrap()["ship"].as_str().unwrap();
        let start = run.ship(player).all("launched").next().map_or(0, tick);
        let end = run.last["ticks"].as_u64().unwrap();
        let hits = run.all("hit").filter(|hit| hit["ship"] == player || hit["by"] == player);
        let met = run.all("objective").filter(|objective| objective["state"] == "done");
        let pauses = gaps(start, run.ship(player).all("fired").chain(hits).chain(met).map(tick), end);

        let mut repeats = BTreeMap::new();
        for (_, line) in run.texts("radio", "text") {
            *repeats.entry(line).or_insert(0) += 1;
        }
        Self {
            quiet_share: pauses.iter().filter(|&&pause| pause > LULL).sum::<u64>() as f64 / (end - start) as f64,
            longest_lull: pauses.into_iter().max().unwrap(),
            longest_without_checkpoint: gaps(0, run.all("checkpoint").map(tick), end).into_iter().max().unwrap(),
            most_repeats: repeats.into_values().max().unwrap_or(0),
        }
    }
}

#[test]
fn only_the_long_pauses_between_a_players_shots_are_quiet() {
    let script = "wait(1000) fire('me', 'laser') checkpoint() wait(2000) fire('me', 'laser')";
    let pace =
        Pace::of(&Sim::scripted("ship = [{ name = 'me', type = 'petrel', player = true }]", script).run_to(4000));
    assert_eq!((pace.quiet_share, pace.longest_lull, pace.longest_without_checkpoint), (0.5, 2000, 3000));
}
