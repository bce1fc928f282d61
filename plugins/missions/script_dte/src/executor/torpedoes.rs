//! What a torpedo's blow does, besides the damage to what it strikes.

use super::Executor;
use sortie_sdk::{abi::game::hull::Role, events::Hit, math::nose, prelude::*};

const TORPEDO_BLOW: f32 = 5001.0;
/// An assembly with less armour than this passes the blow on to the hull.
const LIGHT_ARMOUR: f32 = 1000.0;
/// The one light part that passes nothing on.
const SPARING_PART: &str = "ulysses fin";

/// A torpedo that has gone off on this tick. The game reports its blow next, as one by whoever launched it.
#[derive(Clone, Copy, Default)]
pub struct Strike {
    pub torpedo: Object,
    /// What it struck, once that has been reported.
    pub victim: Object,
}

impl Executor<'_> {
    /// Follows up a hit, if it is that of the torpedo that has just gone off.
    pub fn note_torpedo_hit(&mut self, hit: &Hit) -> Result {
        let Strike { torpedo, victim } = self.state.strike;
        if &*hit.cause != "torpedo" || hit.by == Object::NONE || torpedo == Object::NONE || victim != Object::NONE {
            if hit.ship == victim {
                self.state.strike = Strike::default();
            }
            return Ok(());
        }
        self.state.strike.victim = hit.ship;
        self.pass_on_to_hull(hit)?;
        self.lurch(hit.ship, torpedo)
    }

    /// Whom a script is told of as a ship's attacker. A torpedo is named itself, but a small ship is its own attacker.
    pub fn blamed(&self, ship: Object, by: Object) -> Object {
        if self.state.strike.victim != ship {
            by
        } else if self.game.components_of(self.world, ship).is_empty() {
            ship
        } else {
            self.state.strike.torpedo
        }
    }

    fn pass_on_to_hull(&mut self, hit: &Hit) -> Result {
        let Some(part) = self.world.model(hit.ship).and_then(|model| model.parts.get(hit.part as usize)) else {
            return Ok(());
        };
        let components = self.game.components_of(self.world, hit.ship);
        let worn = part.extras.get("counts_on").number();
        let struck = components.iter().find(|component| Some(f64::from(component.part)) == worn);
        let is_light = struck.is_none_or(|struck| struck.full_armour < LIGHT_ARMOUR && !struck.role.has(Role::HULL));
        let is_linked = part.extras.get("assembly").number().is_some();
        let hull = components.iter().find(|component| component.role.has(Role::HULL));
        let Some(hull) = hull.filter(|_| is_light && is_linked && part.name != SPARING_PART) else { return Ok(()) };
        let blow = Blow {
            victim: hit.ship,
            part: hull.part,
            cause: Cause::TORPEDO,
            component: TORPEDO_BLOW,
            ..Blow::default()
        };
        self.game.strike(self.world, &[blow])
    }

    /// A capital ship heels the way that the torpedo was going, unless it is in the middle of a set piece.
    fn lurch(&mut self, ship: Object, torpedo: Object) -> Result {
        let is_steady = self.state.cast.actors.get(&ship).is_none_or(|actor| actor.is_steady);
        let order = self.game.tasks.read(self.world, ship).order;
        let is_free = self.game.controls.read(self.world, ship).motion == motion::NORMAL
            && !["dock", "lurch_left", "lurch_right"].map(Name::new).contains(&order)
            && !self.game.order_has(self.world, ship, OrderProperties::SKIPPABLE);
        if self.game.is(self.world, ship, ShipFlags::CAPITAL) && is_free && !is_steady {
            let heading = self.world.place(ship).rotation.inverse() * nose(&self.world.place(torpedo));
            let order = if heading.x < 0.0 { "lurch_left" } else { "lurch_right" };
            self.game.order(self.world, ship, Name::new(order), Object::NONE)?;
        }
        Ok(())
    }
}
