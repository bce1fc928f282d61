//! The original's orders, by their numbers, and its curves.

use super::{Executor, values};
use crate::{file::Curve, reference::Reference};
use sortie_sdk::{
    abi::space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    class,
    prelude::*,
};

// The orders that need more than the name of one of Sortie's.
const FIRE_LIGHT_MISSILE: u32 = 2;
const FIRE_HEAVY_MISSILE: u32 = 3;
const FLY: u32 = 6;
const ATTACK: u32 = 10;
const EXPLODE: u32 = 11;
const TOGGLE_CLOAK: u32 = 16;
const GATE_IN: u32 = 25;
const GATE_OUT: u32 = 26;
const CLEAR: u32 = 100;
const LAUNCH: u32 = 104;

const HEAVY_MISSILE: Name = Name::new("sl_missile3");

/// The most curves that one path goes through. They may form a ring.
const LONGEST_PATH: usize = 64;
/// The most points of a path that a pilot is sent through.
const MOST_LEGS: usize = 8;

/// The order of Sortie's that is most like one of the original's.
fn order_named_by(number: u32) -> Option<&'static str> {
    Some(match number {
        0 | 44 => "stop",
        1 => "wander",
        4 | 19 | GATE_IN | 40 => "jump_in",
        5 | 20 | GATE_OUT | 41 => "jump_out",
        FLY => "fly",
        7 => "flee",
        8 => "land",
        9 => "escort",
        ATTACK | 105 => "fight",
        14 | 27 => "formation",
        15 => "patrol",
        18 | 22..=24 => "spin",
        21 | 107 => "scoop",
        32 => "match_speed",
        45 => "back",
        103 => "ram",
        109 => "dock",
        120 => "circle",
        _ => return None,
    })
}

impl Executor<'_> {
    /// Gives some ships an order. Where that depends on the ship, the first one stands for all.
    pub(super) fn set_order(&mut self, ships: &[usize], number: u32, target: Value) -> Result {
        let who = self.roster.ship_names(ships.iter().copied());
        let first = ships.iter().find_map(|&ship| self.roster.object(self.world, ship)).unwrap_or_default();
        match number {
            FIRE_LIGHT_MISSILE | FIRE_HEAVY_MISSILE => {
                let Some(munition) = self.missile_of(first, number == FIRE_HEAVY_MISSILE) else { return Ok(()) };
                self.ask("fire", values![who, self.world.text_of(munition), target])
            }
            FLY if target == Value::None => self.ask("order", values![who, "cruise", target]),
            ATTACK if self.game.ships.read(self.world, first).class == class::TORPEDO => {
                self.ask("order", values![who, "ram", target])
            }
            EXPLODE => self.ask("destroy", values![who]),
            TOGGLE_CLOAK => {
                let is_cloaked = self.game.is(self.world, first, ShipFlags::CLOAKED);
                self.ask("set_device", values![who, "cloak", !is_cloaked])
            }
            CLEAR => self.ask("clear_orders", values![who]),
            LAUNCH => self.ask("setup_launch", values![who, target]),
            _ => {
                let Some(order) = order_named_by(number) else {
                    self.warn_of_missing(format_args!("SetAI's order {number}"));
                    return Ok(());
                };
                if number == GATE_IN || number == GATE_OUT {
                    self.state.using_gate.extend(ships);
                }
                self.ask("order", values![who, order, target])
            }
        }
    }

    /// The munition of a ship's first rack that holds the heavy missile, or any other.
    fn missile_of(&self, ship: Object, is_heavy: bool) -> Option<Name> {
        let munitions = self.game.arms.read(self.world, ship).racks.map(|rack| rack.munition);
        munitions.into_iter().find(|&munition| munition != Name::NONE && (munition == HEAVY_MISSILE) == is_heavy)
    }

    /// The records that a curve, and those that go on from it, pass through. A ship is a path of its own.
    pub(super) fn path(&self, start: Option<Reference>) -> Vec<usize> {
        let dte = &self.roster.dte;
        let stops = match start {
            Some(Reference::Curve(first)) => stops_along(&dte.curves, first),
            Some(other) => vec![other],
            None => Vec::new(),
        };
        stops.into_iter().filter_map(Reference::ship).filter(|&record| record < dte.ships.len()).collect()
    }

    /// Has some ships fly through a path's points in about so many seconds.
    pub(super) fn follow(&mut self, who: Value, curve: Option<Reference>, seconds: u32, is_backwards: bool) -> Result {
        let mut path = self.path(curve);
        let position = |point: usize| self.roster.dte.ships[point].position;
        let length: f64 = path.windows(2).map(|leg| (position(leg[1]) - position(leg[0])).norm()).sum();
        let steps = f64::from(seconds.max(1)) * f64::from(TICKS_PER_SECOND / TICKS_PER_STEP);
        let speed = (length / steps).ceil() as i32;
        // The last order to be given runs first.
        if !is_backwards {
            path.reverse();
        }
        let stride = path.len().div_ceil(MOST_LEGS).max(1);
        for &point in path.iter().step_by(stride) {
            self.ask("order", values![who.clone(), "fly", self.roster.ship_name(point), speed])?;
        }
        Ok(())
    }
}

/// The start of a curve and its end, and then the end of each curve that starts where the last one ended.
fn stops_along(curves: &[Curve], first: usize) -> Vec<Reference> {
    let Some(mut curve) = curves.get(first) else { return Vec::new() };
    let mut stops = Vec::from_iter(curve.start);
    for _ in 0..LONGEST_PATH {
        let Some(end) = curve.end else { break };
        stops.push(end);
        let Some(next) = curves.iter().find(|next| next.start == Some(end)) else { break };
        curve = next;
    }
    stops
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(start: usize, end: usize) -> Curve {
        Curve { start: Some(Reference::Ship(start)), end: Some(Reference::Ship(end)) }
    }

    #[test]
    fn a_path_joins_curves_end_to_start_and_a_ring_is_cut_short() {
        assert_eq!(stops_along(&[curve(2, 3), curve(1, 2), curve(7, 8)], 1), [1, 2, 3].map(Reference::Ship));
        assert_eq!(stops_along(&[curve(1, 2), curve(2, 1)], 0).len(), 1 + LONGEST_PATH);
    }
}
