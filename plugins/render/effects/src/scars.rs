//! What a fight leaves on a capital ship's hull: scars that glow and cool to soot, and fires.

use crate::{context::Context, draw_list::DrawList, fires::Fire};
use sortie_sdk::{
    abi::game::collision::Sweep,
    libm,
    math::{locate, seen_from},
    paint::{Blend, Colour, Sprite, faded},
    prelude::*,
};
use std::f64::consts::PI;

/// A hull keeps this many scars, and the oldest make room.
const MOST_SCARS: usize = 90;
/// A burn within this share of its size of a scar heats that again, and widens it by a share, up to so many times.
const SAME_PLACE: f64 = 0.55;
const GROWTH: f64 = 1.004;
const MOST_GROWTH: f64 = 1.8;
/// A scar of `USUAL_SIZE` cools in this many ticks, and others in proportion.
const COOLING_TICKS: f64 = 1500.0;
const USUAL_SIZE: f64 = 700.0;
const SOOT: Colour = [0.05, 0.04, 0.035, 0.85];
/// The soot's size as a multiple of the scar's, and how far both stand off the hull as a share of it.
const SOOT_SIZE: f64 = 1.5;
const LIFT: f64 = 0.08;
/// A scar of fewer pixels than this is not drawn.
const SMALLEST_PIXELS: f64 = 0.8;

/// A wreck gains scars until it has this many, of about this share of its radius. Its scars never cool below this heat.
const WRECK_SCARS: usize = 40;
const WRECK_SCAR_SIZE: f64 = 0.04;
const EMBER_HEAT: f64 = 0.4;

/// A hull that is all but lost has this many fires, besides those of its lost components. A wreck has as many.
const MOST_FIRES: f64 = 10.0;
/// Half the width of such a fire, as a share of the ship's radius.
const FIRE_SIZE: f64 = 0.048;
/// Hulls are looked at for new fires once in this many ticks.
const KINDLED_EVERY: u32 = 25;

/// A place on a hull, in the frame of one of its parts.
#[derive(Clone, Copy)]
pub struct Spot {
    pub part: usize,
    pub position: Vector,
    pub normal: Vector,
}

impl Spot {
    /// From a point and a normal in the world's frame.
    pub fn new(view: &View, ship: Object, part: usize, position: Vector, normal: Vector) -> Self {
        let frame = view.part_place(ship, part, When::Now);
        Self { part, position: seen_from(&frame, position), normal: frame.rotation.inverse() * normal }
    }

    /// One on the outside of a ship that chance picks. There is none if the line that it tries misses.
    fn random(context: &Context, random: &mut Random, ship: Object) -> Option<Self> {
        let view = context.view;
        let model = view.model(ship)?;
        let frame = view.place(ship);
        let bounds = model.bounds.na();
        let on_keel = bounds.centre() + Vector::z() * 0.45 * bounds.size().z * random.signed();
        let outward = about_z(PI * random.signed()) * Vector::x() * bounds.size().xy().max();
        let [from, to] = [on_keel + outward, on_keel - outward].map(|point| locate(&frame, point).abi());
        let sweep = Sweep { from, to, times: [f64::from(view.tick()); 2], ..Sweep::default() };
        let contacts = context.game.space(view).ok()?.sweep(view, [sweep].as_slice().into()).ok()?;
        let contact = contacts.first().filter(|contact| contact.object == ship)?;
        Some(Self::new(view, ship, contact.part as usize, locate(&frame, contact.at.na()), contact.normal.na()))
    }

    fn is_there(&self, view: &View, ship: Object) -> bool {
        view.parts(ship).get(self.part).is_some_and(|state| !state.flags.has(PartFlags::REMOVED))
    }
}

struct Scar {
    spot: Spot,
    /// Half its width.
    size: f64,
    /// The last tick on which it was burnt.
    heated_on: u32,
}

struct Hull {
    ship: Object,
    /// The oldest first.
    scars: Vec<Scar>,
    /// Those that show how hurt it is, and those where it has lost components.
    fires: Vec<Fire>,
    stumps: Vec<Fire>,
}

pub struct Scars {
    is_on: bool,
    hulls: Vec<Hull>,
}

impl Scars {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, hulls: Vec::new() }
    }

    fn hull(&mut self, ship: Object) -> &mut Hull {
        let index = self.hulls.iter().position(|hull| hull.ship == ship).unwrap_or(self.hulls.len());
        if index == self.hulls.len() {
            self.hulls.push(Hull { ship, scars: Vec::new(), fires: Vec::new(), stumps: Vec::new() });
        }
        &mut self.hulls[index]
    }

    /// Leaves a scar of some half width, or heats the one that is there.
    pub fn burn(&mut self, view: &View, ship: Object, spot: Spot, size: f64) {
        if !self.is_on {
            return;
        }
        let scars = &mut self.hull(ship).scars;
        let is_same = |scar: &&mut Scar| {
            scar.spot.part == spot.part && (scar.spot.position - spot.position).norm() < SAME_PLACE * size
        };
        if let Some(scar) = scars.iter_mut().find(is_same) {
            scar.heated_on = view.tick();
            scar.size = (scar.size * GROWTH).clamp(size, (MOST_GROWTH * size).max(scar.size));
            return;
        }
        if scars.len() == MOST_SCARS {
            // Small ones go first, so that a fighter's guns do not wipe out a beam's work.
            let smallest = (0..scars.len()).min_by_key(|&index| scars[index].size as u32 / 200).unwrap_or(0);
            scars.remove(smallest);
        }
        scars.push(Scar { spot, size, heated_on: view.tick() });
    }

    /// Leaves a fire where a component was.
    pub fn add_stump(&mut self, ship: Object, fire: Fire) {
        self.hull(ship).stumps.push(fire);
    }

    /// A wreck has its ship's scars and fires.
    pub fn hand_over(&mut self, ship: Object, wreck: Object) {
        self.hull(ship).ship = wreck;
    }

    /// Forgets what has gone, and gives each hull as many fires as its hurts deserve.
    pub fn kindle(&mut self, context: &Context, random: &mut Random) {
        let view = context.view;
        self.hulls.retain(|hull| view.is_alive(hull.ship));
        if !self.is_on || !view.tick().is_multiple_of(KINDLED_EVERY) {
            return;
        }
        for (object, ship) in context.game.ships.iter(view) {
            let is_lost = ship.flags.has(ShipFlags::WRECK) || ship.flags.has(ShipFlags::EXPLODING);
            if !ship.flags.has(ShipFlags::CAPITAL) || (ship.flags.has(ShipFlags::SCENERY) && !is_lost) {
                continue;
            }
            let health = if is_lost { 0.0 } else { context.game.health(view, object) };
            let wanted = (MOST_FIRES * (1.0 - health)).round() as usize;
            let hull = self.hull(object);
            hull.fires.retain(|fire| fire.spot.is_there(view, object));
            hull.fires.truncate(wanted);
            if hull.fires.len() < wanted
                && let Some(spot) = hull.unlit_scar(view, ship.radius).or_else(|| Spot::random(context, random, object))
            {
                hull.fires.push(Fire::new(view, random, spot, FIRE_SIZE * ship.radius));
            }
            if is_lost
                && hull.scars.len() < WRECK_SCARS
                && let Some(spot) = Spot::random(context, random, object)
            {
                self.burn(view, object, spot, WRECK_SCAR_SIZE * ship.radius * (0.5 + random.share()));
            }
        }
    }

    pub fn draw(&self, context: &Context, list: &mut DrawList) {
        let view = context.view;
        let unseen = context.game.local_seat(view).unseen;
        for hull in &self.hulls {
            let ship = hull.ship;
            if ship == unseen || ship == list.camera.inside || context.game.is(view, ship, ShipFlags::VANISHED) {
                continue;
            }
            let is_smouldering = context.game.is(view, ship, ShipFlags::WRECK);
            for scar in hull.scars.iter().filter(|scar| scar.spot.is_there(view, ship)) {
                scar.draw(list, &view.part_place(ship, scar.spot.part, list.when()), is_smouldering);
            }
            for fire in hull.fires.iter().chain(&hull.stumps) {
                fire.draw(list, &view.part_place(ship, fire.spot.part, list.when()), is_smouldering);
            }
        }
    }
}

impl Hull {
    /// The place of the newest scar that has no fire near it.
    fn unlit_scar(&self, view: &View, radius: f64) -> Option<Spot> {
        let is_clear = |spot: &Spot| {
            self.fires.iter().all(|fire| (fire.spot.position - spot.position).norm() > 3.0 * FIRE_SIZE * radius)
        };
        self.scars.iter().rev().map(|scar| scar.spot).find(|spot| spot.is_there(view, self.ship) && is_clear(spot))
    }
}

impl Scar {
    /// `frame` is the place of its part.
    fn draw(&self, list: &mut DrawList, frame: &Place, is_smouldering: bool) {
        let normal = frame.rotation * self.spot.normal;
        let position = locate(frame, self.spot.position) + normal * LIFT * self.size;
        let faces_the_camera = normal.dot(&(list.eye() - position)) > 0.0;
        if !faces_the_camera || self.size < SMALLEST_PIXELS * list.pixel_size(position) {
            return;
        }
        // Each is turned differently, by a number that stays the same.
        let roll = self.spot.position.sum();
        let turned = frame.rotation * look_at(Vector::zeros(), self.spot.normal, Rotation::identity()).rotation;
        let facing = turned * about_z(roll);
        let soot = list.flat(position, facing, SOOT_SIZE * self.size, list.textures.billow, SOOT);
        list.add_sprite(Sprite { blend: Blend::ALPHA, ..soot });

        let age = (list.frame.time - f64::from(self.heated_on)).max(0.0);
        let least_heat = if is_smouldering { EMBER_HEAT } else { 0.0 };
        let heat = (1.0 - age / (COOLING_TICKS * self.size / USUAL_SIZE)).max(least_heat) as f32;
        let glow = faded([1.0, 0.15 + 0.85 * libm::powf(heat, 3.0), libm::powf(heat, 8.0), 1.0], heat);
        list.add_sprite(list.flat(position, facing, self.size * f64::from(0.5 + 0.5 * heat), list.textures.fire, glow));
    }
}
