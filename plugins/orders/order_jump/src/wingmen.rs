//! Which computer pilots jump with which player.

use sortie_sdk::{abi::game::seat::Presence, prelude::*};

/// A computer pilot in a player's flight group.
pub struct Wingman {
    pub ship: Object,
    /// The player's ship that it jumps with.
    pub leader: Object,
}

/// The wingmen of all the players who are still flying, in slot order. No player is another's wingman.
pub fn all(game: &Game, view: &View) -> Result<Vec<Wingman>> {
    let mut leaders = Vec::new();
    for (seat, ship) in game.players(view) {
        let can_fly = game.is_intact(view, ship) && !game.is(view, ship, ShipFlags::EJECTED);
        if can_fly && game.standings.read(view, seat).presence == Presence::FLYING {
            leaders.push(ship);
        }
    }

    let mut wingmen = Vec::new();
    for ship in game.ships.matching(view, |ship| ship.group != Name::NONE) {
        if game.seat_of(view, ship).is_none()
            && let Some(leader) = leader_of(game, view, ship, &leaders)?
        {
            wingmen.push(Wingman { ship, leader });
        }
    }
    Ok(wingmen)
}

/// The player of its group that a ship has been ordered to keep with, or else that group's first player.
fn leader_of(game: &Game, view: &View, ship: Object, leaders: &[Object]) -> Result<Option<Object>> {
    let group_of = |ship: Object| game.ships.read(view, ship).group;
    let in_group: Vec<Object> = leaders.iter().copied().filter(|&leader| group_of(leader) == group_of(ship)).collect();
    let Some(&first) = in_group.first() else { return Ok(None) };

    let stack = game.orders(view)?.stack(view, ship)?;
    let followed = stack.iter().rev().map(|task| task.target).find(|target| in_group.contains(target));
    Ok(Some(followed.unwrap_or(first)))
}
