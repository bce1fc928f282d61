//! Watches a whole flight, in a process of its own, for its marks, its ships' paths and its lulls.

use crate::findings::{Findings, LULL, Lull, Mark, MarkKind, Path, Waypoint};
use sortie_sdk::{
    abi::host::playback::Surveyor,
    events::{Destroyed, Fired, Hit, Launched, Objective},
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap};

/// A path has a waypoint once in this many ticks, and where it runs straight, at least once in that many.
const WAYPOINT_INTERVAL: u32 = 16;
const LONGEST_LEG: u32 = 200;
/// A waypoint is needless if it is this near to where those on either side would put the ship.
const TOLERANCE: f64 = 20.0;
/// Past this many, only players' ships get a path, and only what players do or suffer gets a mark.
const MOST_PATHS: usize = 200;
const MOST_MARKS: usize = 1000;

#[derive(Default)]
struct Notes {
    marks: Vec<Mark>,
    /// Of each ship that has moved.
    paths: BTreeMap<Object, Path>,
    launch_tick: Option<u32>,
    /// Each tick on which a player was busy.
    busy_ticks: Vec<u32>,
    /// The players' ships on the tick before. A tick's events name those, though a player may be in a pod by then.
    players: Vec<Object>,
}

pub struct FlightSurveyor {
    game: Game,
    notes: RefCell<Notes>,
}

impl FlightSurveyor {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, notes: RefCell::default() })
    }

    fn mark_of_loss(&self, view: &View, players: &[Object], Destroyed { ship, by }: Destroyed) -> Option<Mark> {
        let game = &self.game;
        let side = game.side_of(view, ship);
        let kind = if players.contains(&ship) {
            MarkKind::Death
        } else if !side.is_combatant() && !game.is(view, ship, ShipFlags::CAPITAL) {
            return None;
        } else if players.contains(&by) {
            MarkKind::Kill
        } else {
            MarkKind::Loss
        };
        let title = game.title(view, ship);
        let text = if view.is_alive(by) && by != ship {
            tr!("{ship} destroyed by {attacker}", ship = title, attacker = game.title(view, by))
        } else {
            tr!("{ship} destroyed", ship = title)
        };
        Some(Mark { tick: view.tick(), kind, side, text })
    }

    fn mark_of(&self, view: &View, players: &[Object], event: &Event) -> Option<Mark> {
        if let Some(destroyed) = Destroyed::from_event(event) {
            return self.mark_of_loss(view, players, destroyed);
        }
        let objective = Objective::from_event(event)?;
        let (kind, text) = match &*objective.state {
            "done" => (MarkKind::Met, tr!("Done: {objective}", objective = objective.text)),
            "failed" => (MarkKind::Failed, tr!("Failed: {objective}", objective = objective.text)),
            _ => return None,
        };
        Some(Mark { tick: view.tick(), kind, side: Side::NEUTRAL, text })
    }

    fn extend_paths(&self, view: &View, notes: &mut Notes) {
        for ship in view.objects() {
            if !self.game.is_intact(view, ship) || view.velocity(ship) == Vector::zeros() {
                continue;
            }
            let side = self.game.side_of(view, ship);
            let is_players = notes.players.contains(&ship);
            let is_wanted =
                is_players || (notes.paths.len() < MOST_PATHS && !self.game.is(view, ship, ShipFlags::SCENERY));
            if is_wanted || notes.paths.contains_key(&ship) {
                let path = notes.paths.entry(ship).or_insert(Path { side, is_players, waypoints: Vec::new() });
                path.is_players |= is_players;
                add_waypoint(&mut path.waypoints, Waypoint { tick: view.tick(), position: view.position(ship) });
            }
        }
    }
}

/// Adds a waypoint, in place of the last if that makes no difference.
fn add_waypoint(waypoints: &mut Vec<Waypoint>, new: Waypoint) {
    if let [.., before, last] = waypoints[..]
        && new.tick - before.tick <= LONGEST_LEG
        && (before.toward(new, last.tick.into()) - last.position).norm() < TOLERANCE
    {
        waypoints.pop();
    }
    waypoints.push(new);
}

fn keeps_a_player_busy(players: &[Object], event: &Event) -> bool {
    Fired::from_event(event).is_some_and(|fired| players.contains(&fired.ship))
        || Hit::from_event(event).is_some_and(|hit| players.contains(&hit.ship) || players.contains(&hit.by))
        || Objective::from_event(event).is_some_and(|objective| &*objective.state == "done")
}

/// The long gaps between a start, each busy tick after it, and an end.
fn lulls_between(start: u32, busy_ticks: &[u32], end: u32) -> Vec<Lull> {
    let mut lulls = Vec::new();
    let mut from = start;
    for &to in busy_ticks.iter().filter(|&&tick| tick > start).chain([&end]) {
        if to - from > LULL {
            lulls.push(Lull { from, to });
        }
        from = to;
    }
    lulls
}

impl Surveyor for FlightSurveyor {
    fn watch(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let notes = &mut *self.notes.borrow_mut();
        let players_now: Vec<Object> = self.game.players(view).map(|(_, ship)| ship).collect();
        let mut players = std::mem::replace(&mut notes.players, players_now);
        players.extend(&notes.players);

        for event in events.iter() {
            if let Some(mark) = self.mark_of(view, &players, event)
                && (mark.is_notable() || notes.marks.len() < MOST_MARKS)
            {
                notes.marks.push(mark);
            }
        }
        if Launched::all(&events).any(|launched| players.contains(&launched.ship)) {
            notes.launch_tick.get_or_insert(view.tick());
        }
        if events.iter().any(|event| keeps_a_player_busy(&players, event)) {
            notes.busy_ticks.push(view.tick());
        }
        if view.tick().is_multiple_of(WAYPOINT_INTERVAL) {
            self.extend_paths(view, notes);
        }
        Ok(())
    }

    fn findings(&self, view: &View) -> Result<Fields> {
        let notes = self.notes.take();
        let launch_tick = notes.launch_tick.unwrap_or_default();
        let lulls = lulls_between(launch_tick, &notes.busy_ticks, view.tick());
        let paths = notes.paths.into_values().collect();
        Ok(Findings { marks: notes.marks, paths, lulls, launch_tick }.into_fields())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_gap_of_over_fifteen_seconds_after_the_launch_is_a_lull() {
        let lulls = lulls_between(2000, &[100, 3500, 5001, 5100], 9000);
        assert_eq!(lulls, [Lull { from: 3500, to: 5001 }, Lull { from: 5100, to: 9000 }]);
    }
}
