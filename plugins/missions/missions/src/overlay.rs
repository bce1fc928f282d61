//! Lays keys over a mission's `[[ship]]` tables: those that a flight carries in, and those that seating changes.

use sortie_sdk::{options, prelude::*};

/// What a campaign, a menu or `--carry` gave the flight.
pub struct Carried {
    table: Node,
}

impl Carried {
    pub fn new(host: &Host) -> Self {
        Self { table: Node::from_value("", &host.get(options::CARRIED)) }
    }

    /// Lays the keys of `ships.NAME` over a ship's own.
    pub fn lay_over_named(&self, ship: &mut Node) {
        if let Some(name) = ship.get("name").and_then(|name| name.value.text())
            && let Some(keys) = self.table.get("ships").and_then(|ships| ships.get(name))
        {
            lay_over(ship, keys);
        }
    }

    /// Lays a seat's loadout over a ship's keys. It is `players[seat]`, and for seat 0 also `player`.
    pub fn lay_over_seated(&self, ship: &mut Node, seat: usize) {
        if seat == 0
            && let Some(keys) = self.table.get("player")
        {
            lay_over(ship, keys);
        }
        if let Some(keys) = self.table.get("players").and_then(|players| players.children.get(seat)) {
            lay_over(ship, keys);
        }
    }
}

/// Gives a table each key of another, in place of its own.
pub fn lay_over(table: &mut Node, keys: &Node) {
    for key in &keys.children {
        remove_key(table, &key.key);
        table.children.push(key.clone());
    }
}

pub fn remove_key(table: &mut Node, key: &str) {
    table.children.retain(|own| Name::new(&own.key) != Name::new(key));
}

pub fn get_mut<'a>(table: &'a mut Node, key: &str) -> Option<&'a mut Node> {
    table.children.iter_mut().find(|own| Name::new(&own.key) == Name::new(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flying(kind: &'static str) -> Fields {
        Fields::default().with("type", kind)
    }

    fn type_in_seat(carried: Fields, seat: usize) -> Value {
        let mut ship = Node::from_value("", &Fields::default().with("TYPE", "petrel").into());
        Carried { table: Node::from_value("", &carried.into()) }.lay_over_seated(&mut ship, seat);
        assert_eq!(ship.children.len(), 1);
        ship.children[0].value.clone()
    }

    #[test]
    fn the_key_player_is_for_seat_0_alone() {
        let carried = Fields::default().with("player", flying("heron"));
        assert_eq!(type_in_seat(carried.clone(), 0), "heron".into());
        assert_eq!(type_in_seat(carried, 1), "petrel".into());
    }

    #[test]
    fn a_seats_own_loadout_wins_over_the_key_player() {
        let players = vec![Value::from(flying("shrike"))];
        let carried = Fields::default().with("player", flying("heron")).with("players", players);
        assert_eq!(type_in_seat(carried, 0), "shrike".into());
    }
}
