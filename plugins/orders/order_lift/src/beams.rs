//! Draws a lifter's beams: one from each `grip` marker to the nearest upper corner of the pod, with pulses along it.

use crate::{Freight, Lifter, lift::BEAMS_TIME};
use sortie_sdk::{
    math::{locate, seen_from},
    paint::{Camera, Colour, Frame, Painter, SceneRef, Sprite, faded, glow},
    prelude::*,
};
use std::rc::Rc;

const GRIP: Name = Name::new("grip");
const COLOUR: Colour = [0.3, 0.85, 1.0, 0.9];
const CORE_COLOUR: Colour = [0.85, 1.0, 1.0, 0.9];
/// Half the width of a beam and of its core, and half the size of the flare at each end, in radii of the pod.
const BEAM_RADII: f64 = 0.13;
const CORE_RADII: f64 = 0.03;
const FLARE_RADII: f64 = 0.24;
/// A beam meets the pod this share of the way from its middle to the corner of its box.
const LUG_SHARES: Vector = Vector::new(0.6, 0.95, 0.5);
const PULSES: u32 = 3;
/// How many ticks a pulse takes to run the beam's length.
const PULSE_TICKS: f64 = 90.0;

pub struct LifterBeams {
    pub freight: Rc<Freight>,
    pub scene: SceneRef,
}

/// A sheet of light between two points, turned to the camera.
fn ribbon(camera: &Camera, [from, to]: [Vector; 2], half_width: f64, texture: Name, colour: Colour) -> Sprite {
    let middle = from.lerp(&to, 0.5);
    let half_length = (to - from) / 2.0;
    let sideways = half_length.cross(&(middle - camera.pose.position.na())).try_normalize(1e-9).unwrap_or_default();
    let down = (sideways * half_width).cast::<f32>().into();
    Sprite { across: half_length.cast::<f32>().into(), down, ..glow(camera, middle, 0.0, texture, colour) }
}

impl LifterBeams {
    fn paint_beams(&self, view: &View, frame: &Frame, ship: Object, row: &Lifter) -> Result {
        let Some(model) = view.model(row.pod) else { return Ok(()) };
        let when = When::Drawn(frame.blend);
        let camera = self.scene.camera()?;
        let lifter = view.place_at(ship, when);
        let pod = view.place_at(row.pod, when);
        let grown = ((frame.time - f64::from(row.beams_since)) / f64::from(BEAMS_TIME.0)).clamp(0.0, 1.0);
        let colour = faded(COLOUR, (grown * grown) as f32);
        let core_colour = faded(CORE_COLOUR, (grown * grown) as f32);
        let flare = view.intern("textures/flare.png");
        let sheet = view.intern("textures/ribbon.png");

        let mut starts: Vec<Vector> = view
            .attachments(ship, GRIP)
            .map(|grip| view.attachment_place(ship, grip, when).translation.vector)
            .collect();
        if starts.is_empty() {
            starts.push(lifter.translation.vector);
        }
        let mut sprites = Vec::new();
        for start in starts {
            let corner = seen_from(&lifter, start).map(f64::signum);
            let lug = Vector::new(corner.x, -1.0, corner.z).component_mul(&LUG_SHARES);
            let end = locate(&pod, lug.component_mul(&model.bounds.na().size()) / 2.0);
            sprites.push(ribbon(&camera, [start, end], BEAM_RADII * model.radius, sheet, colour));
            sprites.push(ribbon(&camera, [start, end], CORE_RADII * model.radius, sheet, core_colour));
            sprites.extend([start, end].map(|at| glow(&camera, at, FLARE_RADII * model.radius, flare, colour)));
            for pulse in 0..PULSES {
                let share = (f64::from(pulse) / f64::from(PULSES) + frame.time / PULSE_TICKS).fract();
                sprites.push(glow(&camera, end.lerp(&start, share), BEAM_RADII * model.radius, flare, core_colour));
            }
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}

impl Painter for LifterBeams {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        if !self.freight.is_in_use.get() {
            return Ok(());
        }
        for (ship, row) in self.freight.lifters.iter(view).filter(|(_, row)| row.beams_since != 0) {
            self.paint_beams(view, frame, ship, row)?;
        }
        Ok(())
    }
}
