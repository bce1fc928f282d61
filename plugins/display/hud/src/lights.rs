//! A row of lights for what is switched on, with the charge of those that run down.

use crate::{
    colours::{SHIELD, backing},
    compression::TimeCompression,
    context::{Context, Drawing},
};
use sortie_sdk::{paint::Align, prelude::*};
use std::{cell::Cell, rc::Rc};

const TEXT_SIZE: f32 = 11.0;
/// The room to each side of a light's words, and between lights.
const PADDING: f32 = 9.0;
const GAP: f32 = 6.0;
const HEIGHT: f32 = 19.0;
/// An aid that the player has switched on or off says so for this long.
const AID_LIFE: Ticks = Ticks(300);
/// Each device with its label, in the order of their charges.
const DEVICES: [(Device, &str); 3] =
    [(Device::ECM, tr!("Missile jammer")), (Device::CLOAK, tr!("Cloak")), (Device::SPECTRAL, tr!("Spectral shields"))];

struct Light {
    label: String,
    /// The share that is left, for something that runs down.
    charge: Option<f32>,
}

impl Light {
    fn steady(label: impl Into<String>) -> Self {
        Self { label: label.into(), charge: None }
    }
}

/// Something that a player leaves on or off for a whole flight, and need not be reminded of.
#[derive(Default)]
struct Aid {
    is_on: Cell<Option<bool>>,
    changed_on: Cell<Option<u32>>,
}

impl Aid {
    fn follow(&self, view: &View, is_on: bool) {
        if self.is_on.replace(Some(is_on)) == Some(!is_on) {
            self.changed_on.set(Some(view.tick()));
        }
    }

    fn light(&self, drawing: &Drawing, on: &str, off: &str) -> Option<Light> {
        let is_on = self.is_on.get()?;
        let is_news = self.changed_on.get().is_some_and(|tick| drawing.view.tick() < tick + AID_LIFE.0);
        let is_lit = if drawing.context.settings.sparse_marks { is_news } else { is_on };
        is_lit.then(|| Light::steady(if is_on { on } else { off }))
    }
}

pub struct Lights {
    context: Rc<Context>,
    compression: Rc<TimeCompression>,
    aim_assist: Aid,
    auto_target: Aid,
}

impl Lights {
    pub fn new(context: Rc<Context>, compression: Rc<TimeCompression>) -> Self {
        Self { context, compression, aim_assist: Aid::default(), auto_target: Aid::default() }
    }

    fn lit(&self, drawing: &Drawing) -> Result<Vec<Light>> {
        let Drawing { context, game, view, seat, .. } = *drawing;
        let mut lights = Vec::new();
        let pace = self.compression.pace();
        if pace > 1 {
            lights.push(Light::steady(tr!("Time runs {pace} times as fast", pace = pace)));
        } else if self.compression.is_offered(view) {
            lights.push(Light::steady(context.with_keys(tr!("Press [compress_time] to speed up time"))?));
        }
        if seat.flags.has(SeatFlags::MATCHING_SPEED) {
            lights.push(Light::steady(tr!("Matching speed")));
        }
        lights.extend(self.aim_assist.light(drawing, tr!("Aim assist on"), tr!("Aim assist off")));
        lights.extend(self.auto_target.light(drawing, tr!("Auto target on"), tr!("Auto target off")));
        let devices = game.devices.read(view, seat.ship);
        for ((device, label), charge) in DEVICES.into_iter().zip(devices.charges) {
            if devices.working.has(device) {
                lights.push(Light { label: label.into(), charge: Some(charge) });
            }
        }
        Ok(lights)
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let colour = drawing.theme.colour;
        let sheet = drawing.sheet.without_outlines();
        let lights = self.lit(drawing)?;
        let mut widths = Vec::new();
        for light in &lights {
            widths.push(sheet.measure(&light.label, TEXT_SIZE)? + 2.0 * PADDING);
        }
        let mut left = (GAP - widths.iter().map(|width| width + GAP).sum::<f32>()) / 2.0;
        for (light, width) in lights.iter().zip(widths) {
            let right = left + width;
            sheet.rectangle([left, 0.0, right, HEIGHT], backing(0.86))?;
            sheet.text(&light.label, [left + PADDING, 13.0], Align::Left, TEXT_SIZE, colour)?;
            match light.charge {
                Some(charge) => sheet.bar([left, HEIGHT - 1.0, right, HEIGHT + 3.0], charge, SHIELD)?,
                None => sheet.rectangle([left, HEIGHT - 1.0, right, HEIGHT], colour)?,
            }
            left = right + GAP;
        }
        Ok(())
    }
}

impl Observer for Lights {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        let game = &self.context.game;
        let seat = game.local_seat(view);
        if let Some(arms) = game.arms.get(view, seat.ship) {
            self.aim_assist.follow(view, arms.gunnery.has(Gunnery::BLIND));
        }
        self.auto_target.follow(view, seat.flags.has(SeatFlags::SMART_TARGETING));
        Ok(())
    }
}
