//! A row of lights for what is switched on, with the charge of those that run down.

use crate::{
    colours::{SHIELD, backing},
    context::Drawing,
};
use sortie_sdk::{paint::Align, prelude::*};

/// From the middle of one light to the middle of the next.
const SPACING: f32 = 70.0;
const HALF_WIDTH: f32 = 32.0;
const HEIGHT: f32 = 18.0;
/// Each device with its label, in the order of their charges.
const DEVICES: [(Device, &str); 3] = [(Device::ECM, "ECM"), (Device::CLOAK, "Cloak"), (Device::SPECTRAL, "Spectral")];

struct Light {
    label: &'static str,
    /// The share that is left, for something that runs down.
    charge: Option<f32>,
}

fn lit_lights(drawing: &Drawing) -> Vec<Light> {
    let Drawing { game, view, seat, .. } = *drawing;
    let mut lights = Vec::new();
    if seat.flags.has(SeatFlags::MATCHING_SPEED) {
        lights.push(Light { label: "Match", charge: None });
    }
    if drawing.arms().is_some_and(|arms| arms.gunnery.has(Gunnery::BLIND)) {
        lights.push(Light { label: "Assist", charge: None });
    }
    if seat.flags.has(SeatFlags::SMART_TARGETING) {
        lights.push(Light { label: "Smart", charge: None });
    }
    let devices = game.devices.read(view, seat.ship);
    for ((device, label), charge) in DEVICES.into_iter().zip(devices.charges) {
        if devices.working.has(device) {
            lights.push(Light { label, charge: Some(charge) });
        }
    }
    lights
}

pub fn draw(drawing: &Drawing) -> Result {
    let colour = drawing.theme.colour;
    let lights = lit_lights(drawing);
    for (index, light) in lights.iter().enumerate() {
        let x = (index as f32 + 0.5 - lights.len() as f32 / 2.0) * SPACING;
        let sheet = drawing.sheet.moved([x, 0.0]);
        sheet.rectangle([-HALF_WIDTH, 0.0, HALF_WIDTH, HEIGHT], backing(0.5))?;
        sheet.heading(light.label, [0.0, 12.0], Align::Centre, colour)?;
        match light.charge {
            Some(charge) => sheet.bar([-HALF_WIDTH, HEIGHT - 1.0, HALF_WIDTH, HEIGHT + 3.0], charge, SHIELD)?,
            None => sheet.bar([-HALF_WIDTH, HEIGHT - 1.0, HALF_WIDTH, HEIGHT], 1.0, colour)?,
        }
    }
    Ok(())
}
