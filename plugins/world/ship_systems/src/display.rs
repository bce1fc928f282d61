//! What the player sees of their systems: the panel, a failing viewscreen, and the tractor beam.

use crate::{
    Systems,
    plant::{Plant, State, Unit},
};
use sortie_sdk::{
    host::HOST,
    paint::{
        Align, Blend, Colour, Frame, HudElement, HudElementRef, Painter, PainterRef, Pen, SceneRef, Sheet, Sprite,
        Theme, WHITE, faded, glow,
    },
    prelude::*,
};
use std::rc::Rc;

/// Each system's lamp, in the order of [`Unit::ALL`].
const LAMPS: [&str; 15] =
    ["LRS", "SCN", "VID", "LIFE", "NAV", "ENG", "LAS", "HOLD", "LCH", "SHD", "CPU", "WARP", "TGT", "TRAC", "CLK"];
const WIDTH: f32 = 176.0;
const LAMP_HEIGHT: f32 = 17.0;
/// The lines of a frame that static is drawn in.
const SCAN_LINES: u32 = 180;
const BEAM: Colour = [0.35, 0.9, 0.8, 0.55];

struct Panel(Rc<Systems>);
struct Static(Rc<Systems>);
struct Beams(Rc<Systems>, SceneRef);

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    host.provide("systems", HudElementRef::of(Panel(systems.clone())))?;
    host.provide_ranked("viewscreen", -1000, HudElementRef::of(Static(systems.clone())))?;
    host.find(HOST)?.map_or(Ok(()), |scene| host.provide("tractor", PainterRef::of(Beams(systems.clone(), scene))))
}

pub fn colour_of(state: State, theme: &Theme) -> Colour {
    match state {
        State::Working => theme.sides[0],
        State::Damaged => [1.0, 0.85, 0.2, 1.0],
        State::Offline => theme.sides[1],
    }
}

impl Panel {
    /// The capacitor and the hold, under a top edge.
    fn stores(plant: &Plant, sheet: &Sheet, top: f32, theme: &Theme) -> Result {
        let colour = if plant.is_starved == 0 { theme.colour } else { theme.sides[1] };
        sheet.heading("Capacitor", [7.0, top + 6.0], Align::Left, colour)?;
        if plant.has(Unit::TorpedoHold) {
            sheet.heading(
                &sheet.pen.fill("Hold {}", &[&plant.hold])?,
                [WIDTH - 7.0, top + 6.0],
                Align::Right,
                WHITE,
            )?;
        }
        sheet.bar([7.0, top + 20.0, WIDTH - 7.0, top + 25.0], plant.charge / plant.capacity, colour)
    }
}

impl HudElement for Panel {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let plant = self.0.plants.read(view, seat.ship);
        if theme.instruments == 0 || seat.view != Name::NONE || plant.fitted == 0 {
            return Ok(());
        }
        let (sheet, count) = (Pen::new(&self.0.game.host)?.sheet(theme).hanging(), plant.units().count());
        let columns = if count == 6 { 6 } else { 5 };
        let (width, lamps) = ((WIDTH - 10.0) / columns as f32, -3.0 - LAMP_HEIGHT * count.div_ceil(columns) as f32);
        let top = lamps - if plant.capacity > 0.0 { 30.0 } else { 4.0 };
        sheet.panel([0.0, top, WIDTH, 0.0], theme.colour)?;
        if plant.capacity > 0.0 {
            Self::stores(&plant, &sheet, top, theme)?;
        }
        for (index, unit) in plant.units().enumerate() {
            let (x, y) = (5.0 + width * (index % columns) as f32, lamps + LAMP_HEIGHT * (index / columns) as f32);
            let (state, is_dark) = (plant.state(unit), view.tick() % 60 >= 40);
            let colour = faded(
                colour_of(state, theme),
                if state == State::Working || (state == State::Offline && is_dark) { 0.6 } else { 1.0 },
            );
            sheet.text(LAMPS[unit as usize], [x + width / 2.0, y + 1.0], Align::Centre, 9.0, colour)?;
            sheet.bar([x + 2.0, y + 12.5, x + width - 2.0, y + 14.0], plant.health(unit), colour)?;
        }
        if plant.scanned > 0.0 && self.0.game.is_intact(view, plant.scanning) {
            let text = match plant.scanned < 1.0 {
                true => sheet.pen.fill("Scanning {}%", &[&(100.0 * plant.scanned).round()])?,
                false => self.0.findings(view, plant.scanning),
            };
            for (row, line) in sheet.wrap(&text, 11.0, WIDTH)?.iter().rev().enumerate() {
                sheet.text(line, [0.0, top - 17.0 - 13.0 * row as f32], Align::Left, 11.0, WHITE)?;
            }
        }
        Ok(())
    }
}

impl HudElement for Static {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, _: &Theme) -> Result {
        let lost = 1.0 - self.0.plants.read(view, seat.ship).output(Unit::Viewscreen, &self.0.settings) as f32;
        if lost == 0.0 || seat.view != Name::NONE {
            return Ok(());
        }
        let (pen, mut random) = (Pen::new(&self.0.game.host)?, Random((view.tick() / 6).wrapping_mul(0x9e37_79b9)));
        pen.rectangle([0.0, 0.0, frame.width, frame.height], [0.02, 0.03, 0.04, 0.96 * lost * lost])?;
        let (pitch, band) = (frame.height / SCAN_LINES as f32, view.tick() / 3 % SCAN_LINES);
        for line in 0..SCAN_LINES {
            let (y, is_rolling) = (pitch * line as f32, line.abs_diff(band) < 7);
            pen.rectangle([0.0, y, frame.width, y + pitch / 2.0], [0.0, 0.0, 0.0, 0.35])?;
            for _ in 0..if is_rolling { 12 } else { 2 } {
                let [x, length, grey] = [(); 3].map(|()| random.share() as f32);
                let area = [x * frame.width, y + pitch / 2.0, (x + 0.07 * length * length) * frame.width, y + pitch];
                pen.rectangle(area, [0.75, 0.82, 0.9, 0.3 * grey])?;
            }
        }
        Ok(())
    }
}

impl Painter for Beams {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let Self(systems, scene) = self;
        for (ship, plant) in systems.plants.iter(view).filter(|(_, plant)| view.is_alive(plant.towed)) {
            let [from, to] =
                [ship, plant.towed].map(|end| view.place_at(end, When::Drawn(frame.blend)).translation.vector);
            let (camera, radius) = (scene.camera()?, systems.game.ships.read(view, plant.towed).radius);
            let (middle, along) = (from.lerp(&to, 0.5), (to - from) / 2.0);
            let aside = along.cross(&(middle - camera.pose.position.na())).try_normalize(1e-9).unwrap_or_default();
            let [across, down] = [aside * radius * 0.7, along * 1.1].map(|half| half.cast::<f32>().into());
            let halo = glow(&camera, to, 3.0 * radius, view.intern("textures/flare.png"), BEAM);
            let mut sprites = vec![
                halo,
                Sprite {
                    position: middle.abi(),
                    across,
                    down,
                    texture: view.intern("textures/bolt.png"),
                    blend: Blend::ADD,
                    ..halo
                },
            ];
            let rings = (0..8).map(|ring| 1.0 - (f64::from(ring) / 8.0 + frame.time / 300.0).fract());
            let ring = view.intern("textures/ring.png");
            sprites.extend(rings.map(|share| glow(&camera, from.lerp(&to, share), radius * (0.5 + share), ring, BEAM)));
            scene.add_sprites(sprites[..].into())?;
        }
        Ok(())
    }
}
