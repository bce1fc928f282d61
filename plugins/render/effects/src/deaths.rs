//! How a ship blows apart. With `varied_kills`, that depends on its size.

use crate::{
    context::Context,
    engines::{self, ENGINE},
    flashes::{Flash, Shape},
    live::{Blast, LiveEffects, random_vector},
    particles::Emitter,
    ship_events::Subject,
};
use sortie_sdk::{class, paint::Colour, prelude::*};

/// How one sort of ship blows apart. Explosions are shares of the ship's scale.
struct Demise {
    main_blast: f64,
    /// How many lesser explosions break out on its hull, their size, and the ticks over which they are spread.
    hull_blasts: u32,
    hull_blast: f64,
    hull_blast_ticks: u32,
    /// The scale of the burning streamers that it throws out, or 0.
    streamers: f64,
    scraps: usize,
    /// One in this many sends out a shock ring. With 0 none does.
    ring_odds: u32,
    /// How far that spreads, as a multiple of its radius.
    ring_size: f64,
    ring_life: Ticks,
}

const ORIGINAL_SMALL: Demise = Demise {
    main_blast: 1.15,
    hull_blasts: 0,
    hull_blast: 0.0,
    hull_blast_ticks: 0,
    streamers: 0.0,
    scraps: 14,
    ring_odds: 4,
    ring_size: 10.0,
    ring_life: Ticks(120),
};
const ORIGINAL_CAPITAL: Demise = Demise {
    main_blast: 0.35,
    hull_blasts: 9,
    hull_blast: 0.22,
    scraps: 80,
    ring_odds: 1,
    ring_size: 4.0,
    ring_life: Ticks(400),
    ..ORIGINAL_SMALL
};
/// A drone pops.
const DRONE: Demise = Demise { main_blast: 0.8, scraps: 6, ring_odds: 0, ..ORIGINAL_SMALL };
/// A fighter's fire is small enough for its pieces to be seen flying out of it.
const FIGHTER: Demise = Demise { main_blast: 0.8, streamers: 1.0, ring_odds: 0, ..ORIGINAL_SMALL };
/// A heavy fighter or a bomber goes up again and again.
const HEAVY: Demise = Demise { hull_blasts: 4, hull_blast: 0.55, hull_blast_ticks: 200, scraps: 26, ..FIGHTER };
/// A torpedo's warhead is far larger than it is.
const TORPEDO: Demise = Demise { main_blast: 2.6, ring_odds: 1, ring_size: 16.0, ring_life: Ticks(70), ..DRONE };
const CAPITAL: Demise = Demise {
    main_blast: 0.62,
    hull_blasts: 22,
    hull_blast: 0.22,
    hull_blast_ticks: 450,
    streamers: 0.45,
    ..ORIGINAL_CAPITAL
};

/// A small ship is a drone under the first radius, and heavy from the second.
const DRONE_RADIUS: f64 = 560.0;
const HEAVY_RADIUS: f64 = 1250.0;
/// Scraps grow as the square root of the ship's scale, but are at least this share of it.
const LEAST_SCRAP_SHARE: f64 = 0.3;
const RING_COLOUR: Colour = [1.0, 0.75, 0.5, 0.9];
/// How far chance tips the ring out of the ship's plane.
const RING_TILT: f64 = 0.4;

fn demise_of(context: &Context, ship: &Subject) -> Demise {
    if !context.settings.varied_kills {
        if ship.is_capital { ORIGINAL_CAPITAL } else { ORIGINAL_SMALL }
    } else if ship.is_capital {
        CAPITAL
    } else if ship.class == class::TORPEDO {
        TORPEDO
    } else if ship.radius < DRONE_RADIUS {
        DRONE
    } else if ship.radius < HEAVY_RADIUS {
        FIGHTER
    } else {
        HEAVY
    }
}

/// With `varied_kills`, a ring has the colour of its ship's engines.
fn ring_colour(context: &Context, ship: &Subject) -> Colour {
    match context.view.attachments(ship.object, ENGINE).next() {
        Some(engine) if context.settings.varied_kills => engines::colour_of(engine),
        _ => RING_COLOUR,
    }
}

/// `wreck` is what stays in the ship's place, if anything does.
pub fn blow_apart(live: &mut LiveEffects, context: &Context, ship: &Subject, wreck: Option<Object>) {
    let view = context.view;
    let demise = demise_of(context, ship);
    let scale = ship.scale();
    live.explode(view, ship.blast(demise.main_blast * scale));
    for index in 0..demise.hull_blasts {
        let Some(position) = live.random_point_on_hull(view, ship.object) else { continue };
        // Most come early.
        let delay = demise.hull_blast_ticks * index.pow(2) / demise.hull_blasts.pow(2);
        let position = position + ship.drift * f64::from(delay);
        live.explode_on(view.tick() + delay, Blast { position, ..ship.blast(demise.hull_blast * scale) });
    }
    if demise.streamers > 0.0 {
        let puff = Emitter::puff(ship.position(), demise.streamers * scale);
        live.particles.start(view, "streamers", Emitter { drift: ship.drift, ..puff });
    }

    match wreck {
        Some(wreck) => {
            live.wreckage.throw_lost_parts(view, &mut live.random, ship, wreck);
            live.scars.hand_over(ship.object, wreck);
        }
        None => live.wreckage.break_up(view, &mut live.random, ship),
    }
    let scrap_scale = scale.sqrt().max(LEAST_SCRAP_SHARE * scale);
    live.wreckage.scatter_scraps(view, &mut live.random, ship.blast(scrap_scale), demise.scraps);

    if demise.ring_odds > 0 && live.random.draw().is_multiple_of(demise.ring_odds) {
        let size = demise.ring_size * ship.radius;
        let ring = Flash::new(view, Shape::Ring, ship.position(), size, ring_colour(context, ship), demise.ring_life);
        let direction = ship.place.rotation * Vector::y() + random_vector(&mut live.random) * RING_TILT;
        live.flashes.push(Flash { direction, ..ring });
    }
}
