//! What a shot looks like as it is fired and as it ends, and what a hit looks like.

use crate::{
    context::{Context, per_tick},
    flashes::{Flash, Shape},
    live::{Blast, LiveEffects},
    looks::Look,
    particles::Emitter,
    scars::Spot,
};
use sortie_sdk::{
    events::{Bounced, Burst, Fired, Hit, Impact, Spent, Wave},
    math::{locate, seen_from},
    paint::{Colour, faded},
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

/// With `small_flashes`, these are the shares left of the size of a flash, of its life, and of a shield's opacity.
const SMALL_SIZE: f64 = 0.45;
const SMALL_LIFE: f64 = 0.55;
const SMALL_SHIELD_OPACITY: f32 = 0.5;
/// How many hits a shield shows at once, in the original and with `smooth_shields`.
const ORIGINAL_SHIELD_HITS: usize = 8;
const SMOOTH_SHIELD_HITS: usize = 16;

/// The flash in a cloud, and the reach of its light, as multiples of the blast's radius.
const CLOUD_FLASH_SIZE: f64 = 0.6;
const CLOUD_LIGHT_REACH: f64 = 2.5;
const CLOUD_FLASH_COLOUR: Colour = [1.0, 0.6, 0.25, 1.0];
const CLOUD_FLASH_LIFE: Ticks = Ticks(16);
/// A cloud's particles are sized for a blast of this radius.
const CLOUD_RADIUS: f64 = 2500.0;
/// With `fuller_fireballs` they are this many times as bright, and the flame in them is this many times as large.
const FULLER_CLOUD_BRIGHTNESS: f64 = 1.5;
const FULLER_CLOUD_FIRE: f64 = 1.6;

/// Half the width of the scar of a hit that costs 1 of armour. It grows as the square root of that, up to a limit.
const SCAR_SIZE: f64 = 55.0;
const LARGEST_SCAR: f64 = 1600.0;
/// The hull is looked for within this distance of a hit.
const HULL_WITHIN: f64 = 300.0;

/// A flash as it is, or with `small_flashes` smaller and briefer.
fn sized(context: &Context, flash: Flash) -> Flash {
    if !context.settings.small_flashes {
        return flash;
    }
    Flash { size: SMALL_SIZE * flash.size, life: Ticks((SMALL_LIFE * f64::from(flash.life.0)).ceil() as u32), ..flash }
}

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

    if context.is_beam(Name::new(&fired.munition)) {
        return;
    }
    let muzzle = match fired.from.as_deref() {
        Some("gun") => GUN_MUZZLE,
        Some("turret") if context.settings.turret_flashes => TURRET_MUZZLE,
        _ => return,
    };
    let ship_place = view.place(fired.ship);
    let size = look.table.width.max(MUZZLE_LEAST_WIDTH) * muzzle.size;
    let flash = Flash {
        on: fired.ship,
        direction: ship_place.rotation.inverse() * forward,
        light_reach: if context.settings.flash_lights { MUZZLE_LIGHT_REACH * size } else { 0.0 },
        ..Flash::new(view, Shape::Muzzle, seen_from(&ship_place, position), size, colour, muzzle.life)
    };
    live.flashes.push(if fired.from.as_deref() == Some("gun") { sized(context, flash) } else { flash });
}

fn show_impact(live: &mut LiveEffects, context: &Context, munition: &str, shooter: Object, position: Vector) {
    let Some(look) = noticed_look(context, munition, position) else { return };
    let size = IMPACT_SIZE * look.table.width.max(IMPACT_LEAST_WIDTH);
    let colour = context.shot_colour(&look, shooter);
    live.flashes.push(sized(context, Flash::new(context.view, Shape::Star, position, size, colour, IMPACT_LIFE)));
}

fn show_burst(live: &mut LiveEffects, context: &Context, burst: &Burst) {
    let position = burst.at.na();
    let Some(look) = noticed_look(context, &burst.munition, position) else { return };
    if let Some(cloud) = &look.table.cloud {
        let view = context.view;
        let puff = Emitter::puff(position, burst.radius / CLOUD_RADIUS);
        if context.settings.fuller_fireballs {
            live.particles.start(view, cloud, Emitter { brightness: FULLER_CLOUD_BRIGHTNESS, ..puff });
            live.particles.start(view, "cloud_fire", Emitter { scale: FULLER_CLOUD_FIRE * puff.scale, ..puff });
        } else {
            live.particles.start(view, cloud, puff);
            live.particles.start(view, "cloud_fire", puff);
        }
        live.particles.start(view, "hit_sparks", puff);
        let size = CLOUD_FLASH_SIZE * burst.radius;
        let flash = Flash::new(view, Shape::Star, position, size, CLOUD_FLASH_COLOUR, CLOUD_FLASH_LIFE);
        live.flashes.push(Flash { light_reach: CLOUD_LIGHT_REACH * burst.radius, ..flash });
    } else {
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
        show_shield(live, context, shield_flare(context, hit, &ship, outward));
    }
    if hit.armour > 0.0 || !hit.shielded {
        let sparks = sparks(context.view, hit, &ship, outward);
        live.particles.start(context.view, "hit_sparks", sparks);
        let fire_share = if context.settings.small_flashes { SMALL_SIZE } else { 1.0 };
        live.particles.start(context.view, "hit_fire", Emitter { scale: fire_share * sparks.scale, ..sparks });
    }
    // A beam leaves its own scar.
    if hit.armour > 0.0 && ship.flags.has(ShipFlags::CAPITAL) && &*hit.cause != "beam" {
        leave_scar(live, context, hit);
    }
}

fn leave_scar(live: &mut LiveEffects, context: &Context, hit: &Hit) {
    let view = context.view;
    let frame = view.place(hit.ship);
    let near =
        context.game.space(view).and_then(|space| space.within(view, locate(&frame, hit.at.na()).abi(), HULL_WITHIN));
    if let Some(contact) = near.unwrap_or_default().iter().find(|contact| contact.object == hit.ship) {
        let spot =
            Spot::new(view, hit.ship, contact.part as usize, locate(&frame, contact.at.na()), contact.normal.na());
        live.scars.burn(view, hit.ship, spot, (SCAR_SIZE * hit.armour.sqrt()).min(LARGEST_SCAR));
    }
}

/// Adds a flare to a shield, whose oldest makes room if it shows all that it can.
fn show_shield(live: &mut LiveEffects, context: &Context, mut flare: Flash) {
    let is_on_it = |flash: &Flash| flash.on == flare.on && matches!(flash.shape, Shape::Shield { .. });
    let is_capital = context.game.is(context.view, flare.on, ShipFlags::CAPITAL);
    let most = if is_capital && !context.settings.fix_capital_shields {
        1
    } else if context.settings.smooth_shields {
        SMOOTH_SHIELD_HITS
    } else {
        ORIGINAL_SHIELD_HITS
    };
    if live.flashes.iter().filter(|flash| is_on_it(flash)).count() >= most
        && let Some(oldest) = live.flashes.iter().position(is_on_it)
    {
        live.flashes.remove(oldest);
    }
    if context.settings.small_flashes {
        // Only the newest hit lights the whole shield, or a burst would make it solid.
        for older in live.flashes.iter_mut().filter(|flash| is_on_it(flash)) {
            older.shape = Shape::Shield { bubble_radius: 0.0 };
        }
        flare.colour = faded(flare.colour, SMALL_SHIELD_OPACITY);
    }
    live.flashes.push(sized(context, flare));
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
