//! What it looks like when a ship collides, is destroyed, blows apart, loses a component or jumps.

use crate::{
    FIGHTER_RADIUS,
    context::{Context, per_tick},
    deaths,
    fires::Fire,
    flashes::{Flash, Shape},
    live::{Blast, LiveEffects},
    particles::Emitter,
    scars::Spot,
    wreckage::largest_part,
};
use sortie_sdk::{
    events::{Collided, ComponentLost, Destroyed, Ejected, Emerged, Exploded, JumpedIn, JumpedOut, Wrecked},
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

/// A component's explosion is this many times that of a ship of its size.
const COMPONENT_BLAST: f64 = 1.3;
/// Its scraps and the fire that it leaves, as shares of that explosion.
const COMPONENT_SCRAP_SHARE: f64 = 1.5;
const COMPONENT_FIRE_SHARE: f64 = 0.8;
const COMPONENT_SCRAPS: usize = 12;
const COMPONENT_FIRE_LIFE: Ticks = Ticks(3000);
/// With `battle_damage` it burns for good, in a fire of this share of its radius, up to a limit.
const STUMP_FIRE_SIZE: f64 = 0.7;
const LARGEST_STUMP_FIRE: f64 = 1300.0;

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
pub struct Subject {
    pub object: Object,
    pub class: Name,
    pub place: Place,
    pub radius: f64,
    pub is_capital: bool,
    /// How far its fire and its wreckage move in a tick.
    pub drift: Vector,
}

impl Subject {
    fn new(context: &Context, object: Object) -> Self {
        let ship = context.game.ships.read(context.view, object);
        Self {
            object,
            class: ship.class,
            place: context.view.place(object),
            radius: ship.radius,
            is_capital: ship.flags.has(ShipFlags::CAPITAL),
            drift: per_tick(context.view.velocity(object)) * DRIFT,
        }
    }

    pub fn position(&self) -> Vector {
        self.place.translation.vector
    }

    /// Its size, where a fighter's is 1.
    pub fn scale(&self) -> f64 {
        self.radius / FIGHTER_RADIUS
    }

    /// A blast at its middle.
    pub fn blast(&self, scale: f64) -> Blast {
        Blast { position: self.position(), drift: self.drift, scale }
    }
}

/// `events` are all of the tick's.
pub fn show(live: &mut LiveEffects, context: &Context, event: &Event, events: &[Event]) {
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
        let wreck = Wrecked::all(events).find(|wrecked| wrecked.ship == exploded.ship).map(|wrecked| wrecked.wreck);
        deaths::blow_apart(live, context, &Subject::new(context, exploded.ship), wreck);
    } else if let Some(lost) = ComponentLost::from_event(event) {
        blow_off_component(live, context, &Subject::new(context, lost.ship), lost.part);
    } else if let Some(jumped) = JumpedIn::from_event(event)
        && !Emerged::all(events).any(|emerged| emerged.ship == jumped.ship)
    {
        let ship = Subject::new(context, jumped.ship);
        show_jump(live, context, &ship, -nose(&ship.place));
    } else if let Some(jumped) = JumpedOut::from_event(event) {
        let ship = Subject::new(context, jumped.ship);
        show_jump(live, context, &ship, nose(&ship.place));
    } else if let Some(ejected) = Ejected::from_event(event) {
        live.explode(view, Subject::new(context, ejected.ship).blast(EJECTION_BLAST));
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

    if context.settings.ship_pieces {
        live.wreckage.throw_part(view, &mut live.random, ship, part as usize, true);
    }

    if context.settings.battle_damage
        && let Some(hull) = view.model(ship.object).and_then(largest_part)
    {
        // It burns away from the ship's keel line.
        let seen = seen_from(&ship.place, component.position);
        let outward = ship.place.rotation * Vector::new(seen.x, seen.y, 0.0).try_normalize(1.0).unwrap_or(-Vector::z());
        let spot = Spot::new(view, ship.object, hull, component.position, outward);
        let fire =
            Fire::new(view, &mut live.random, spot, (STUMP_FIRE_SIZE * component.radius).min(LARGEST_STUMP_FIRE));
        live.scars.add_stump(ship.object, fire);
    } else {
        let puff = Emitter::puff(seen_from(&ship.place, component.position), COMPONENT_FIRE_SHARE * scale);
        live.particles.start(view, "burning", Emitter { on: ship.object, life: COMPONENT_FIRE_LIFE, ..puff });
    }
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
