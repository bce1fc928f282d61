//! Along the top of the frame: the lights of what is switched on, and the counts of fuel, kills and decoys.

use super::{
    brush::{Brush, ORANGE},
    cues::{Icon, IconState},
    is_lit,
};
use crate::context::Drawing;
use sortie_sdk::{paint::Align, prelude::*};

/// The lights fill a grid of two columns, which starts this far from the middle.
const GRID_LEFT: f32 = -156.0;
const GRID_STEP: [f32; 2] = [48.0, 38.0];
const BAR_LENGTH: f32 = 32.0;
const FIGURE_TOP: f32 = 30.0;
/// The period of an icon that a script has set flashing.
const ICON_FLASH: Ticks = Ticks(100);

struct Light {
    shape: u32,
    is_shown: bool,
    /// The period of one that flashes. It keeps its place while it is dark.
    flashing: Option<Ticks>,
    /// For one that runs down, the share that is left, and how far below the light its bar is.
    bar: Option<(f32, f32)>,
}

impl Light {
    fn new(shape: u32, is_shown: bool) -> Self {
        Self { shape, is_shown, flashing: None, bar: None }
    }

    fn flashing(self, period: Ticks) -> Self {
        Self { flashing: Some(period), ..self }
    }

    /// One that is out is shown if the script has lit its icon.
    fn or_icon(self, state: IconState) -> Self {
        match state {
            _ if self.is_shown => self,
            IconState::Off => self,
            IconState::On => Self { is_shown: true, ..self },
            IconState::Flashing => Self { is_shown: true, flashing: self.flashing.or(Some(ICON_FLASH)), ..self },
        }
    }

    fn with_bar(self, share: f32, below: f32) -> Self {
        Self { bar: Some((share, below)), ..self }
    }
}

fn lights(drawing: &Drawing) -> [Light; 9] {
    let Drawing { game, view, seat, .. } = *drawing;
    let gunnery = drawing.arms().map(|arms| arms.gunnery).unwrap_or_default();
    let is_chased = game.is_chased(view, seat.ship);
    let devices = game.devices.read(view, seat.ship);
    let [jammer, cloak, spectral] = devices.charges;
    let cues = drawing.context.retail.cues();
    [
        Light::new(0xCC, seat.flags.has(SeatFlags::MATCHING_SPEED)),
        Light::new(0xCB, gunnery.has(Gunnery::BLIND) && !gunnery.has(Gunnery::ALL)),
        Light::new(0xC5, seat.flags.has(SeatFlags::SMART_TARGETING)).or_icon(cues.icon(Icon::SmartTargeting)),
        Light::new(0xC3, game.is_locked_on(view, seat.ship) && !is_chased)
            .flashing(Ticks(100))
            .or_icon(cues.icon(Icon::EnemyLock)),
        Light::new(0xC4, is_chased).flashing(Ticks(50)).or_icon(cues.icon(Icon::Missile)),
        Light::new(0xC6, devices.working.has(Device::ECM)).with_bar(jammer, 35.0).or_icon(cues.icon(Icon::Ecm)),
        Light::new(0xC7, devices.fitted.has(Device::CLOAK)).with_bar(cloak, 32.0),
        Light::new(0xCA, devices.working.has(Device::SPECTRAL)).with_bar(spectral, 32.0),
        Light::new(0xC8, game.burn(view, seat.ship) == Burn::REVERSE),
    ]
}

pub fn draw_lights(drawing: &Drawing, brush: Brush) -> Result {
    let grid = brush.placed(0.5, 0.0).moved([GRID_LEFT, 0.0]);
    for (place, light) in (0_u8..).zip(lights(drawing).into_iter().filter(|light| light.is_shown)) {
        let cell = grid.moved([GRID_STEP[0] * f32::from(place % 2), GRID_STEP[1] * f32::from(place / 2)]);
        if light.flashing.is_none_or(|period| is_lit(drawing, period)) {
            cell.shape(light.shape, [0.0; 2])?;
        }
        if let Some((share, below)) = light.bar {
            cell.line([1.0, below], [1.0 + BAR_LENGTH * share, below], ORANGE)?;
        }
    }
    Ok(())
}

pub fn draw_readouts(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let top = brush.placed(0.5, 0.0);
    let readout = |shape: u32, shape_left: f32, figure_middle: f32, figure: u32| {
        top.shape(shape, [shape_left, 0.0])?;
        top.text(&figure.to_string(), [figure_middle, FIGURE_TOP], Align::Centre)
    };
    readout(0xCD, 57.0, 73.0, game.handling.read(view, seat.ship).fuel / motion::FUEL_A_SECOND)?;
    readout(0xD0, 91.0, 106.0, game.hulls.read(view, seat.ship).kills)?;
    if drawing.context.retail.cues().icon(Icon::Countermeasures) == IconState::Flashing && !is_lit(drawing, ICON_FLASH)
    {
        return Ok(());
    }
    readout(0xCF, 126.0, 143.0, drawing.arms().map_or(0, |arms| arms.countermeasures))
}
