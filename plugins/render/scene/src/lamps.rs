//! A model's lamps: their flares, and the light that they cast. A lamp that blinks is a beacon.

use sortie_sdk::{
    abi::host::model::Lamp,
    math::locate,
    paint::{Camera, Light, LightKind, Sprite, glow, mask},
    prelude::*,
};

/// How far a beacon's clock runs in a tick.
const CLOCK_RATE: f64 = 10.0;
/// How long a beacon takes to go dark, by that clock.
const FADE: f64 = 200.0;
/// How far each object's clock is ahead of the one before, so that a fleet does not blink in step.
const CLOCK_OFFSET: f64 = 370.0;
/// The share of a beacon's light that the hangar's walls throw back.
const BOUNCE: f32 = 0.1;
/// How many times as far a hangar's beacons reach, when they reach further.
const FURTHER: f32 = 2.0;

/// A flare grows with distance, up to this many times its height at `FULLY_GROWN_AT`.
const MOST_GROWTH: f64 = 7.0;
const FULLY_GROWN_AT: f64 = 6000.0;
/// A flare starts to dim at this distance, and over `DIMS_OVER` more it falls to `DIMMEST`.
const DIMS_FROM: f64 = 1000.0;
const DIMS_OVER: f64 = 14_000.0;
const DIMMEST: f64 = 0.1;
const FLARE_OPACITY: f32 = 0.5;
/// A flare is drawn up to this share of the way toward the camera.
const MOST_LIFT: f64 = 0.25;
/// A lamp that is at least this lit has a pale core.
const CORE_FROM_LEVEL: f32 = 0.9;
/// The core's half size as a share of the flare's height, and its least as a share of its distance.
const CORE_SIZE: f64 = 0.3;
const LEAST_CORE_SIZE: f64 = 0.004;
/// The shares of white and of the lamp's colour in the core.
const CORE_WHITE: f32 = 0.45;
const CORE_COLOUR: f32 = 0.55;

/// What one object's lamps do. All of these are for a player's hangar.
pub struct LampRules {
    /// Steady lamps are lights in the scene, and are not baked into the model.
    pub steady_lamps_are_lights: bool,
    pub beacons_reach_further: bool,
    /// The walls throw the beacons' light back.
    pub beacons_bounce: bool,
}

/// The sprites and lights of one frame's lamps.
pub struct Lamps {
    camera: Camera,
    /// The frame's time, in ticks.
    time: f64,
    flare_texture: Name,
    pub sprites: Vec<Sprite>,
    pub lights: Vec<Light>,
}

fn is_beacon(lamp: &Lamp) -> bool {
    lamp.off != 0
}

/// How lit a lamp is, from 0 to 1, at a time of its object's clock.
fn level(lamp: &Lamp, clock: f64) -> f32 {
    if !is_beacon(lamp) {
        return 1.0;
    }
    let period = f64::from(lamp.on) + f64::from(lamp.off);
    let since_lit = (clock - f64::from(lamp.phase)).rem_euclid(period);
    let since_put_out = since_lit - f64::from(lamp.on);
    (1.0 - since_put_out / FADE).clamp(0.0, 1.0) as f32
}

impl Lamps {
    pub fn new(view: &View, camera: Camera, time: f64) -> Self {
        Self { camera, time, flare_texture: view.intern("textures/flare.png"), sprites: Vec::new(), lights: Vec::new() }
    }

    /// Adds the lamps on those of an object's parts that have a place.
    pub fn add(&mut self, object: Object, model: &Model, part_places: &[Option<Place>], rules: &LampRules) {
        let clock = CLOCK_RATE * self.time + f64::from(object.slot) * CLOCK_OFFSET;
        for lamp in &model.lamps {
            let Some(part) = &part_places[lamp.part as usize] else { continue };
            let level = level(lamp, clock);
            if level == 0.0 {
                continue;
            }
            let position = locate(part, lamp.position.na());
            self.add_flare(lamp, position, level);
            self.add_light(lamp, position, level, rules);
        }
    }

    fn add_light(&mut self, lamp: &Lamp, position: Vector, level: f32, rules: &LampRules) {
        let colour = lamp.colour.map(|channel| channel * lamp.brightness * level);
        let mut reach = lamp.brightness * lamp.range;
        if is_beacon(lamp) && rules.beacons_reach_further {
            reach *= FURTHER;
        }
        if reach > 0.0 && (is_beacon(lamp) || rules.steady_lamps_are_lights) {
            self.lights.push(Light { position: position.abi(), colour, reach, kind: LightKind::POINT, mask: 0 });
        }
        if is_beacon(lamp) && rules.beacons_bounce {
            let colour = colour.map(|channel| channel * BOUNCE);
            self.lights.push(Light { colour, kind: LightKind::AMBIENT, mask: mask::BOUNCE, ..Light::default() });
        }
    }

    /// A flare grows with distance and dims, so that a far ship is a cluster of lights.
    fn add_flare(&mut self, lamp: &Lamp, position: Vector, level: f32) {
        let height = f64::from(lamp.flare);
        if height == 0.0 {
            return;
        }
        let to_camera = self.camera.pose.position.na() - position;
        let distance = to_camera.norm().max(1.0);
        let half_size = height * (MOST_GROWTH * distance / FULLY_GROWN_AT).clamp(1.0, MOST_GROWTH);
        let brightness = (1.0 - (1.0 - DIMMEST) * (distance - DIMS_FROM) / DIMS_OVER).clamp(DIMMEST, 1.0) as f32;
        // Nearer than the hull that it stands on, which would otherwise cut it in half.
        let lifted = position + to_camera * (half_size / distance).min(MOST_LIFT);
        self.add_glow(lifted, half_size, lamp.colour, FLARE_OPACITY * brightness * level);

        if level >= CORE_FROM_LEVEL {
            let core_size = (CORE_SIZE * height).max(distance * LEAST_CORE_SIZE).min(half_size);
            let pale = lamp.colour.map(|channel| CORE_WHITE + CORE_COLOUR * channel);
            self.add_glow(lifted, core_size, pale, 1.0);
        }
    }

    fn add_glow(&mut self, position: Vector, half_size: f64, [red, green, blue]: [f32; 3], opacity: f32) {
        self.sprites.push(glow(&self.camera, position, half_size, self.flare_texture, [red, green, blue, opacity]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beacon_is_lit_then_fades_then_is_dark_until_its_period_ends() {
        let beacon = Lamp { on: 1000, off: 500, phase: 50, ..Lamp::default() };
        let levels = [50.0, 1050.0, 1150.0, 1250.0, 1549.0, 1550.0].map(|clock| level(&beacon, clock));
        assert_eq!(levels, [1.0, 1.0, 0.5, 0.0, 0.0, 1.0]);
    }
}
