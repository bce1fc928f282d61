//! What a shot looks like as it is fired and as it ends, and what a hit looks like.

use crate::{
    context::{Context, per_tick},
    flashes::{Flash, Shape},
    live::{Blast, LiveEffects},
    looks::Look,
    particles::Emitter,
};
use sortie_sdk::{
    events::{Bounced, Burst, Fired, Hit, Impact, Spent, Wave},
    math::{locate, seen_from},
    paint::Colour,
    prelude::*,
};
use std::rc::Rc;

/// The flash of one sort of muzzle.
struct Muzzle {
    /// As a multiple of the round's width.
    size: f64,
    life: Ticks,
}

const GUN_MUZZLE: Muzzle = Muzzle { size: 1.0, life: Ticks(9) };
const TURRET_MUZZLE: Muzzle = Muzzle { size: 2.5, life: Ticks(20) };
/// A thinner round flashes at its muzzle as one of this width does.
const MUZZLE_LEAST_WIDTH: f64 = 50.0;
/// How far a muzzle casts light, as a multiple of its flash's size.
const MUZZLE_LIGHT_REACH: f64 = 12.5;

/// The flash where a round strikes, as a multiple of its width or of `IMPACT_LEAST_WIDTH`.
const IMPACT_SIZE: f64 = 5.0;
const IMPACT_LEAST_WIDTH: f64 = 60.0;
const IMPACT_LIFE: Ticks = Ticks(16);
/// A burst of this radius looks like a fighter's explosion.
const FIGHTER_BURST_RADIUS: f64 = 5500.0;

/// The shields of the viewer's side, and of any other.
const FRIENDLY_SHIELD: Colour = [0.25, 0.7, 1.0, 1.0];
const OTHER_SHIELD: Colour = [0.3, 1.0, 0.6, 1.0];
const SHIELD_FLARE_LIFE: Ticks = Ticks(45);
/// A small ship's whole shield, and the ripple on it, as multiples of the ship's radius.
const BUBBLE_RADIUS: f64 = 1.1;
const RIPPLE_SIZE: f64 = 0.9;
/// A capital ship shows only a ripple, of this size and this far off its hull.
const CAPITAL_RIPPLE_SIZE: f64 = 1300.0;
const CAPITAL_RIPPLE_LIFT: f64 = 250.0;

/// A small ship is struck on its bounding sphere. Its sparks come from this share of the way out to there.
const SPARKS_DEPTH: f64 = 0.4;
const CAPITAL_SPARKS_SCALE: f64 = 1.8;
/// How strongly sparks are thrown outward, and the share of their ship's velocity that they keep.
const SPARKS_THROW: f64 = 0.6;
const SPARKS_DRIFT: f64 = 0.8;

pub fn show(live: &mut LiveEffects, context: &Context, event: &Event) {
    if let Some(fired) = Fired::from_event(event) {
        show_fired(live, context, &fired);
    } else if let Some(hit) = Hit::from_event(event) {
        show_hit(live, context, &hit);
    } else if let Some(impact) = Impact::from_event(event) {
        show_impact(live, context, &impact.munition, impact.by, impact.at.na());
    } else if let Some(bounced) = Bounced::from_event(event) {
        show_impact(live, context, &bounced.munition, bounced.by, bounced.at.na());
    } else if let Some(burst) = Burst::from_event(event) {
        show_burst(live, context, &burst);
    } else if let Some(spent) = Spent::from_event(event) {
        show_spent(live, context, &spent);
    } else if let Some(wave) = Wave::from_event(event) {
        show_wave(live, context, &wave);
    }
}

/// A munition's look, if it has one and what it does here is near enough to be shown.
fn noticed_look(context: &Context, munition: &str, position: Vector) -> Option<Rc<Look>> {
    if context.is_noticed(position) { context.look(Name::new(munition)) } else { None }
}

fn show_fired(live: &mut LiveEffects, context: &Context, fired: &Fired) {
    let view = context.view;
    let position = fired.at.unwrap_or_default().na();
    let forward = fired.forward.unwrap_or_default().na();
    let Some(look) = noticed_look(context, &fired.munition, position) else { return };
    let colour = context.shot_colour(&look, fired.ship);

    if look.is_beam() {
        let shape = Shape::Beam { length: look.table.length };
        let beam = Flash::new(view, shape, position, look.table.width, colour, Ticks(look.table.lingers));
        live.flashes.push(Flash { direction: forward, ..beam });
        return;
    }

    let muzzle = match fired.from.as_deref() {
        Some("gun") => GUN_MUZZLE,
        Some("turret") if context.settings.turret_flashes => TURRET_MUZZLE,
        _ => return,
    };
    let ship_place = view.place(fired.ship);
    let size = look.table.width.max(MUZZLE_LEAST_WIDTH) * muzzle.size;
    live.flashes.push(Flash {
        on: fired.ship,
        direction: ship_place.rotation.inverse() * forward,
        light_reach: if context.settings.flash_lights { MUZZLE_LIGHT_REACH * size } else { 0.0 },
        ..Flash::new(view, Shape::Muzzle, seen_from(&ship_place, position), size, colour, muzzle.life)
    });
}

fn show_impact(live: &mut LiveEffects, context: &Context, munition: &str, shooter: Object, position: Vector) {
    let Some(look) = noticed_look(context, munition, position) else { return };
    let size = IMPACT_SIZE * look.table.width.max(IMPACT_LEAST_WIDTH);
    let colour = context.shot_colour(&look, shooter);
    live.flashes.push(Flash::new(context.view, Shape::Star, position, size, colour, IMPACT_LIFE));
}

fn show_burst(live: &mut LiveEffects, context: &Context, burst: &Burst) {
    let position = burst.at.na();
    if noticed_look(context, &burst.munition, position).is_some() {
        let scale = burst.radius / FIGHTER_BURST_RADIUS;
        live.explode(context.view, Blast { position, drift: Vector::zeros(), scale });
    }
}

fn show_spent(live: &mut LiveEffects, context: &Context, spent: &Spent) {
    let position = spent.at.na();
    let Some(look) = noticed_look(context, &spent.munition, position) else { return };
    if look.table.bursts > 0.0 {
        live.explode(context.view, Blast { position, drift: Vector::zeros(), scale: look.table.bursts });
    }
}

fn show_wave(live: &mut LiveEffects, context: &Context, wave: &Wave) {
    let position = wave.at.na();
    let Some(look) = noticed_look(context, &wave.munition, position) else { return };
    let colour = context.shot_colour(&look, wave.by);
    live.flashes.push(Flash::new(context.view, Shape::Shell, position, wave.radius, colour, Ticks(wave.ticks)));
}

fn show_hit(live: &mut LiveEffects, context: &Context, hit: &Hit) {
    if !context.is_noticed(context.view.position(hit.ship)) {
        return;
    }
    let ship = context.game.ships.read(context.view, hit.ship);
    let outward = hit.at.na().try_normalize(1e-9).unwrap_or(Vector::z());
    if hit.shielded {
        live.flashes.push(shield_flare(context, hit, &ship, outward));
    }
    if hit.armour > 0.0 || !hit.shielded {
        let sparks = sparks(context.view, hit, &ship, outward);
        live.particles.start(context.view, "hit_sparks", sparks);
        live.particles.start(context.view, "hit_fire", sparks);
    }
}

/// `outward` is the way from the ship's middle to the hit, in the ship's frame.
fn shield_flare(context: &Context, hit: &Hit, ship: &Ship, outward: Vector) -> Flash {
    let colour = if context.stance(ship.side) == Side::FRIENDLY { FRIENDLY_SHIELD } else { OTHER_SHIELD };
    let flare = |bubble_radius: f64, position: Vector, size: f64| Flash {
        on: hit.ship,
        direction: outward,
        ..Flash::new(context.view, Shape::Shield { bubble_radius }, position, size, colour, SHIELD_FLARE_LIFE)
    };
    if ship.flags.has(ShipFlags::CAPITAL) {
        flare(0.0, hit.at.na() + outward * CAPITAL_RIPPLE_LIFT, CAPITAL_RIPPLE_SIZE)
    } else {
        flare(BUBBLE_RADIUS * ship.radius, hit.at.na(), RIPPLE_SIZE * ship.radius)
    }
}

fn sparks(view: &View, hit: &Hit, ship: &Ship, outward: Vector) -> Emitter {
    let ship_place = view.place(hit.ship);
    let puff = if ship.flags.has(ShipFlags::CAPITAL) {
        Emitter::puff(locate(&ship_place, hit.at.na()), CAPITAL_SPARKS_SCALE)
    } else {
        Emitter::puff(locate(&ship_place, SPARKS_DEPTH * hit.at.na()), 1.0)
    };
    Emitter {
        direction: ship_place.rotation * outward * SPARKS_THROW,
        drift: per_tick(view.velocity(hit.ship)) * SPARKS_DRIFT,
        ..puff
    }
}
