//! What ships and missiles give off on every tick: smoke, fire and trails.

use crate::{
    FIGHTER_RADIUS,
    context::{Context, NOTICED_WITHIN, per_tick},
    live::{Blast, LiveEffects},
    particles::Emitter,
};
use sortie_sdk::{math::locate, munition::position_at, prelude::*};

/// A ship smokes when less than this share of its weakest armour is left, and burns with less than this.
const SMOKES_BELOW: f64 = 0.7;
const BURNS_BELOW: f64 = 0.35;
/// Smoke comes from this share of a ship's radius behind its middle.
const TAIL: f64 = 0.7;
/// The size of a fighter's smoke and fire.
const SMOKE_SCALE: f64 = 0.5;
/// With `small_flashes` its fire is this share of that, so that its shape can be seen.
const SMALL_FIRE: f64 = 0.55;
/// With `battle_damage`, a ship that smokes throws sparks on one tick in this many. They keep a share of its velocity.
const SPARKING_ODDS: u32 = 30;
const SPARKS_SCALE: f64 = 0.7;
const SPARKS_DRIFT: f64 = 0.75;

/// On one tick in this many, an explosion breaks out on a capital ship that is wrecked, or that burns.
const WRECKED_ODDS: u32 = 14;
const BURNING_ODDS: u32 = 400;
/// The least of those explosions and the most that chance adds, as shares of the ship's scale.
const LEAST_OUTBREAK: f64 = 0.03;
const EXTRA_OUTBREAK: f64 = 0.06;

pub fn from_ships(live: &mut LiveEffects, context: &Context) {
    for (object, ship) in context.game.ships.iter(context.view) {
        let is_shown =
            ship.kind != Name::NONE && !ship.flags.has(ShipFlags::VANISHED) && !ship.flags.has(ShipFlags::SCENERY);
        if !is_shown || !context.is_noticed(context.view.position(object)) {
            continue;
        }
        if ship.flags.has(ShipFlags::CAPITAL) {
            from_capital_ship(live, context, object, ship);
        } else {
            from_small_ship(live, context, object, ship);
        }
    }
}

fn from_small_ship(live: &mut LiveEffects, context: &Context, object: Object, ship: &Ship) {
    let view = context.view;
    let health = context.game.health(view, object);
    let smoke_scale = SMOKE_SCALE * ship.radius / FIGHTER_RADIUS;
    let (name, scale) = if ship.flags.has(ShipFlags::EXPLODING) || health < BURNS_BELOW {
        ("burning", if context.settings.small_flashes { SMALL_FIRE * smoke_scale } else { smoke_scale })
    } else if health < SMOKES_BELOW {
        ("smoke", smoke_scale)
    } else if ship.flags.has(ShipFlags::TRAILING) {
        ("trail", 1.0)
    } else {
        return;
    };

    let before = view.place_at(object, When::Drawn(0.0));
    let now = view.place(object);
    let tail = locate(&now, Vector::z() * -TAIL * ship.radius);
    let moved = now.translation.vector - before.translation.vector;
    live.particles.start(view, name, Emitter { moved, ..Emitter::puff(tail, scale) });

    if context.settings.battle_damage && health < SMOKES_BELOW && live.random.draw().is_multiple_of(SPARKING_ODDS) {
        let puff = Emitter::puff(now.translation.vector, SPARKS_SCALE);
        live.particles.start(view, "hit_sparks", Emitter { drift: moved * SPARKS_DRIFT, ..puff });
    }
}

/// A capital ship leaves no smoke. When it is badly hurt, explosions break out on its hull.
fn from_capital_ship(live: &mut LiveEffects, context: &Context, object: Object, ship: &Ship) {
    let view = context.view;
    let is_due = if ship.flags.has(ShipFlags::EXPLODING) {
        live.random.draw().is_multiple_of(WRECKED_ODDS)
    } else if context.game.health(view, object) < BURNS_BELOW {
        live.random.draw().is_multiple_of(BURNING_ODDS)
    } else {
        false
    };
    let position = if is_due { live.random_point_on_hull(view, object) } else { None };
    let share = LEAST_OUTBREAK + EXTRA_OUTBREAK * live.random.share();

    if let Some(position) = position {
        let drift = per_tick(view.velocity(object));
        live.explode(view, Blast { position, drift, scale: share * ship.radius / FIGHTER_RADIUS });
    }
}

/// The trails of the rounds whose motors are lit.
pub fn from_missiles(live: &mut LiveEffects, context: &Context) -> Result {
    let view = context.view;
    let Ok(munitions) = context.game.munitions(view) else { return Ok(()) };
    for round in munitions.rounds(view, context.eye.abi(), NOTICED_WITHIN, true)? {
        let Some(look) = context.look(round.kind) else { continue };
        let Some(trail) = &look.table.trail else { continue };
        let position = position_at(&round, f64::from(view.tick()) - 1.0);
        let moved = per_tick(round.velocity.na());
        live.particles.start(view, trail, Emitter { moved, ..Emitter::puff(position, 1.0) });
    }
    Ok(())
}
