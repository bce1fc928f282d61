//! What it looks like when a ship collides, is destroyed, blows apart, loses a component or jumps.

use crate::{
    FIGHTER_RADIUS,
    context::{Context, per_tick},
    flashes::{Flash, Shape},
    live::{Blast, LiveEffects, random_vector},
    particles::Emitter,
};
use sortie_sdk::{
    events::{Collided, ComponentLost, Destroyed, Ejected, Exploded, JumpedIn, JumpedOut},
    math::{nose, seen_from},
    paint::Colour,
    prelude::*,
};

/// The share of a ship's velocity that its fire and its wreckage keep.
const DRIFT: f64 = 0.45;
const COLLISION_SPARKS_SCALE: f64 = 0.5;
const COLLISION_SPARKS_LIFE: Ticks = Ticks(4);
/// The first explosion of a small ship that is destroyed, as a share of the ship's scale.
const DESTROYED_BLAST: f64 = 0.4;
/// The explosion that throws a pod clear, whatever the size of the ship.
const EJECTION_BLAST: f64 = 0.2;

/// How one sort of ship blows apart. Explosions are shares of the ship's scale.
struct Demise {
    /// How many lesser explosions break out on its hull.
    hull_blasts: usize,
    main_blast: f64,
    scraps: usize,
    /// How far its shock ring spreads, as a multiple of its radius.
    ring_size: f64,
    ring_life: Ticks,
}

const SMALL_DEMISE: Demise =
    Demise { hull_blasts: 0, main_blast: 1.15, scraps: 14, ring_size: 10.0, ring_life: Ticks(120) };
const CAPITAL_DEMISE: Demise =
    Demise { hull_blasts: 9, main_blast: 0.35, scraps: 80, ring_size: 4.0, ring_life: Ticks(400) };
const HULL_BLAST: f64 = 0.22;
/// Scraps grow as the square root of the ship's scale, but are at least this share of it.
const LEAST_SCRAP_SHARE: f64 = 0.3;
/// One small ship in this many sends out a ring. Every capital ship does.
const RING_ODDS: u32 = 4;
const RING_COLOUR: Colour = [1.0, 0.75, 0.5, 0.9];
/// How far chance tips the ring out of the ship's plane.
const RING_TILT: f64 = 0.4;

/// A component's explosion is this many times that of a ship of its size.
const COMPONENT_BLAST: f64 = 1.3;
/// Its scraps and the fire that it leaves, as shares of that explosion.
const COMPONENT_SCRAP_SHARE: f64 = 1.5;
const COMPONENT_FIRE_SHARE: f64 = 0.8;
const COMPONENT_SCRAPS: usize = 12;
const COMPONENT_FIRE_LIFE: Ticks = Ticks(3000);

const JUMP_COLOUR: Colour = [0.5, 0.7, 1.0, 1.0];
/// A jump's star and the reach of its light, as multiples of the ship's radius.
const SMALL_JUMP_STAR: f64 = 7.0;
const CAPITAL_JUMP_STAR: f64 = 2.0;
const JUMP_LIGHT_REACH: f64 = 20.0;
const JUMP_STAR_LIFE: Ticks = Ticks(70);
/// Its ring and its wake, as multiples of the star's size.
const JUMP_RING_SIZE: f64 = 0.6;
const JUMP_WAKE_WIDTH: f64 = 0.08;
const JUMP_WAKE_LENGTH: f64 = 40.0;
const JUMP_WAKE_LIFE: Ticks = Ticks(80);

/// The ship that an event is about, as it is now.
struct Subject {
    object: Object,
    place: Place,
    radius: f64,
    is_capital: bool,
    /// How far its fire and its wreckage move in a tick.
    drift: Vector,
}

impl Subject {
    fn new(context: &Context, object: Object) -> Self {
        let ship = context.game.ships.read(context.view, object);
        Self {
            object,
            place: context.view.place(object),
            radius: ship.radius,
            is_capital: ship.flags.has(ShipFlags::CAPITAL),
            drift: per_tick(context.view.velocity(object)) * DRIFT,
        }
    }

    fn position(&self) -> Vector {
        self.place.translation.vector
    }

    /// Its size, where a fighter's is 1.
    fn scale(&self) -> f64 {
        self.radius / FIGHTER_RADIUS
    }

    /// A blast at its middle.
    fn blast(&self, scale: f64) -> Blast {
        Blast { position: self.position(), drift: self.drift, scale }
    }
}

pub fn show(live: &mut LiveEffects, context: &Context, event: &Event) {
    let view = context.view;
    if let Some(collided) = Collided::from_event(event) {
        let puff = Emitter::puff(collided.at.na(), COLLISION_SPARKS_SCALE);
        live.particles.start(view, "sparks", Emitter { life: COLLISION_SPARKS_LIFE, ..puff });
    } else if let Some(destroyed) = Destroyed::from_event(event) {
        let ship = Subject::new(context, destroyed.ship);
        if !ship.is_capital {
            live.explode(view, ship.blast(DESTROYED_BLAST * ship.scale()));
        }
    } else if let Some(exploded) = Exploded::from_event(event) {
        blow_apart(live, view, &Subject::new(context, exploded.ship));
    } else if let Some(lost) = ComponentLost::from_event(event) {
        blow_off_component(live, context, &Subject::new(context, lost.ship), lost.part);
    } else if let Some(jumped) = JumpedIn::from_event(event) {
        let ship = Subject::new(context, jumped.ship);
        show_jump(live, context, &ship, -nose(&ship.place));
    } else if let Some(jumped) = JumpedOut::from_event(event) {
        let ship = Subject::new(context, jumped.ship);
        show_jump(live, context, &ship, nose(&ship.place));
    } else if let Some(ejected) = Ejected::from_event(event) {
        live.explode(view, Subject::new(context, ejected.ship).blast(EJECTION_BLAST));
    }
}

fn blow_apart(live: &mut LiveEffects, view: &View, ship: &Subject) {
    let demise = if ship.is_capital { CAPITAL_DEMISE } else { SMALL_DEMISE };
    let scale = ship.scale();
    for _ in 0..demise.hull_blasts {
        if let Some(position) = live.random_point_on_hull(view, ship.object) {
            live.explode(view, Blast { position, ..ship.blast(HULL_BLAST * scale) });
        }
    }
    live.explode(view, ship.blast(demise.main_blast * scale));

    live.wreckage.break_up(view, &mut live.random, ship.object, ship.drift, ship.is_capital);
    let scrap_scale = scale.sqrt().max(LEAST_SCRAP_SHARE * scale);
    live.wreckage.scatter_scraps(view, &mut live.random, ship.blast(scrap_scale), demise.scraps);

    if ship.is_capital || live.random.draw().is_multiple_of(RING_ODDS) {
        let size = demise.ring_size * ship.radius;
        let ring = Flash::new(view, Shape::Ring, ship.position(), size, RING_COLOUR, demise.ring_life);
        let direction = ship.place.rotation * Vector::y() + random_vector(&mut live.random) * RING_TILT;
        live.flashes.push(Flash { direction, ..ring });
    }
}

fn blow_off_component(live: &mut LiveEffects, context: &Context, ship: &Subject, part: u32) {
    let view = context.view;
    // A mark counts parts from 1, as 0 is the whole ship.
    let component = context.game.mark(view, ship.object, part.saturating_add(1), When::Now);
    let scale = component.radius / FIGHTER_RADIUS * COMPONENT_BLAST;
    let blast = Blast { position: component.position, drift: ship.drift, scale };
    live.explode(view, blast);

    let scraps = Blast { scale: COMPONENT_SCRAP_SHARE * scale, ..blast };
    live.wreckage.scatter_scraps(view, &mut live.random, scraps, COMPONENT_SCRAPS);

    let puff = Emitter::puff(seen_from(&ship.place, component.position), COMPONENT_FIRE_SHARE * scale);
    live.particles.start(view, "burning", Emitter { on: ship.object, life: COMPONENT_FIRE_LIFE, ..puff });
}

/// `direction` is the way that the wake goes: where the ship has gone, or where it has come from.
fn show_jump(live: &mut LiveEffects, context: &Context, ship: &Subject, direction: Vector) {
    let flash = |shape: Shape, size: f64, life: Ticks| {
        Flash::new(context.view, shape, ship.position(), size, JUMP_COLOUR, life)
    };
    let size = ship.radius * if ship.is_capital { CAPITAL_JUMP_STAR } else { SMALL_JUMP_STAR };
    let light_reach = if context.settings.flash_lights { JUMP_LIGHT_REACH * ship.radius } else { 0.0 };
    let wake = Shape::Beam { length: JUMP_WAKE_LENGTH * size };

    live.flashes.push(Flash { light_reach, ..flash(Shape::Star, size, JUMP_STAR_LIFE) });
    live.flashes.push(Flash { direction, ..flash(Shape::Ring, JUMP_RING_SIZE * size, JUMP_WAKE_LIFE) });
    live.flashes.push(Flash { direction, ..flash(wake, JUMP_WAKE_WIDTH * size, JUMP_WAKE_LIFE) });
}
