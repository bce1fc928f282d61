//! Draws whoever is speaking: their portrait, their name, a meter and the subtitle.

use super::{HEADING_BASELINE, MARGIN, TEXT_SIZE, film::Films};
use crate::{
    channel::{Manner, OnAir},
    keys::Settings,
    network::RadioNetwork,
};
use sortie_sdk::{
    libm,
    paint::{Align, Colour, Frame, HudElement, Pen, Sheet, Theme, WHITE, faded},
    portrait::{Portrait, Saying},
    prelude::*,
};
use std::rc::Rc;

const WIDTH: f32 = 302.0;
/// The height of the window without its subtitle.
const FRAME_HEIGHT: f32 = 29.0;
const FIRST_BASELINE: f32 = 35.0;
const LINE_HEIGHT: f32 = 15.5;
const RIGHT_MARGIN: f32 = 8.0;
/// The ticks that the window takes to come, and to go.
const FADE_TICKS: f64 = 20.0;

const PORTRAIT_SIZE: f32 = 84.0;
/// The space above, below and to the left of the portrait.
const PORTRAIT_MARGIN: f32 = 6.0;
const TEXT_LEFT_BESIDE_PORTRAIT: f32 = PORTRAIT_SIZE + 16.0;
/// The ticks that a portrait takes to settle out of static.
const SETTLING_TICKS: f64 = 60.0;
/// The opacity of the static that is left once it has.
const LEAST_STATIC: f64 = 0.06;
const STATIC_COLUMNS: u8 = 6;
const STATIC_ROWS: u8 = 36;
/// How long each pattern of static lasts.
const STATIC_LIFE: Ticks = Ticks(4);
/// Spreads consecutive numbers over a generator's states.
const SEED_SPREAD: u32 = 0x9e37_79b9;

const METER_BARS: u8 = 5;
/// The left edge of the meter's rightmost bar.
const METER_RIGHT: f32 = WIDTH - 10.0;
const METER_MIDDLE: f32 = 13.0;
const BAR_SPACING: f32 = 3.5;
const BAR_WIDTH: f32 = 2.0;
/// Half a bar's height in silence, and how much speech can add to that.
const BAR_REST: f32 = 0.7;
const BAR_SWING: f32 = 4.5;
/// A bar follows the product of two waves, with these rates in radians a tick.
const SYLLABLE_RATE: f64 = 0.21;
const PHRASE_RATE: f64 = 0.057;
/// The radians by which each bar's faster wave is ahead of its neighbour's.
const BAR_PHASE: f64 = 1.9;

pub struct SpeakerPanel {
    radio: Rc<RadioNetwork>,
    pen: Pen,
    films: Films,
}

/// How thick the static over a portrait is, some ticks after its window opened. Last words fade back into it.
fn static_opacity(on_air: &OnAir, age: f64) -> f32 {
    let settling = (1.0 - age / SETTLING_TICKS).max(LEAST_STATIC) as f32;
    if on_air.transmission.manner != Manner::LastWords {
        return settling;
    }
    let share_said = age as f32 / (on_air.ends() - on_air.opened) as f32;
    settling.max(share_said)
}

fn draw_static(view: &View, sheet: &Sheet, opacity: f32) -> Result {
    let mut random = Random((view.tick() / STATIC_LIFE.0).wrapping_mul(SEED_SPREAD));
    let width = PORTRAIT_SIZE / f32::from(STATIC_COLUMNS);
    let height = PORTRAIT_SIZE / f32::from(STATIC_ROWS);
    for row in 0..STATIC_ROWS {
        for column in 0..STATIC_COLUMNS {
            let x = PORTRAIT_MARGIN + width * f32::from(column);
            let y = PORTRAIT_MARGIN + height * f32::from(row);
            let grey = 0.3 + 0.3 * random.signed() as f32;
            sheet.rectangle([x, y, x + width, y + height], [grey, grey, grey, opacity])?;
        }
    }
    Ok(())
}

fn draw_meter(sheet: &Sheet, age: f64, is_speaking: bool, colour: Colour) -> Result {
    for bar in 0..METER_BARS {
        let syllable = libm::sin(age * SYLLABLE_RATE + f64::from(bar) * BAR_PHASE);
        let phrase = libm::sin(age * PHRASE_RATE + f64::from(bar));
        let loudness = if is_speaking { (syllable * phrase).abs() as f32 } else { 0.0 };
        let half_height = BAR_REST + BAR_SWING * loudness;
        let x = METER_RIGHT - BAR_SPACING * f32::from(bar);
        sheet.rectangle([x, METER_MIDDLE - half_height, x + BAR_WIDTH, METER_MIDDLE + half_height], colour)?;
    }
    Ok(())
}

impl SpeakerPanel {
    pub fn new(radio: Rc<RadioNetwork>, pen: Pen) -> Self {
        Self { radio, pen, films: Films::default() }
    }

    /// The path of the speaker's picture, and the part of it to show at a time. With none there is only static.
    fn face(&self, on_air: &OnAir, time: f64) -> Option<(String, [f32; 4])> {
        let host = &self.radio.game.host;
        let transmission = &on_air.transmission;
        let name = transmission.look.portrait.as_ref()?;
        let portrait = Portrait::find(&host.files, name)?;
        let age = time - f64::from(on_air.speech_starts);
        let saying = Saying { text: &transmission.line.text, age, length: transmission.duration().into() };
        let part = match self.films.get(host, name) {
            Some(film) => film.part(age, transmission.film_plays_once())?,
            None => portrait.frame(time, Some(saying)),
        };
        Some((portrait.path, part))
    }

    fn draw_portrait(&self, view: &View, sheet: &Sheet, on_air: &OnAir, age: f64, opacity: f32) -> Result {
        let Some((path, part)) = self.face(on_air, f64::from(on_air.opened) + age) else {
            return draw_static(view, sheet, opacity);
        };
        let far_edge = PORTRAIT_MARGIN + PORTRAIT_SIZE;
        let area = sheet.area([PORTRAIT_MARGIN, PORTRAIT_MARGIN, far_edge, far_edge]);
        self.pen.part_of_picture(view.intern(&path), part, area, faded(WHITE, opacity))?;
        draw_static(view, sheet, static_opacity(on_air, age) * opacity)
    }

    /// The window's colour, which tells whether the speaker is the listener's enemy.
    fn colour(&self, view: &View, speaker: Object, theme: &Theme) -> Colour {
        let game = &self.radio.game;
        let [_, enemy_colour, _] = theme.sides;
        match game.stance(view, view.local_seat(), game.side_of(view, speaker)) {
            Side::HOSTILE => enemy_colour,
            _ => theme.colour,
        }
    }
}

impl HudElement for SpeakerPanel {
    fn draw(&self, view: &View, frame: &Frame, _: &Seat, theme: &Theme) -> Result {
        let channel = self.radio.channel(view.local_seat());
        let Some(on_air) = &channel.on_air else { return Ok(()) };
        let transmission = &on_air.transmission;
        let age = frame.time - f64::from(on_air.opened);
        let time_left = f64::from(on_air.ends()) - frame.time;
        let opacity = (age.min(time_left) / FADE_TICKS).clamp(0.0, 1.0) as f32;
        let colour = faded(self.colour(view, transmission.from, theme), opacity);

        let sheet = self.pen.sheet(theme);
        let has_portrait = transmission.manner.has_face();
        if !has_portrait && transmission.line.text.is_empty() {
            return Ok(());
        }
        let left = if has_portrait { TEXT_LEFT_BESIDE_PORTRAIT } else { MARGIN };
        // The player may switch subtitles in flight, so this is read afresh.
        let has_subtitles = self.radio.game.host.settings::<Settings>()?.subtitles;
        let subtitle = if has_subtitles { transmission.line.text.as_str() } else { "" };
        let lines = sheet.wrap(subtitle, TEXT_SIZE, WIDTH - left - RIGHT_MARGIN)?;
        let least_height = if has_portrait { PORTRAIT_SIZE + 2.0 * PORTRAIT_MARGIN } else { 0.0 };
        let height = (FRAME_HEIGHT + LINE_HEIGHT * lines.len() as f32).max(least_height);

        sheet.panel([0.0, 0.0, WIDTH, height], colour)?;
        if has_portrait {
            self.draw_portrait(view, &sheet, on_air, age, opacity)?;
        }
        sheet.heading(transmission.title(), [left, HEADING_BASELINE], Align::Left, colour)?;
        draw_meter(&sheet, age, view.tick() >= on_air.speech_starts, colour)?;
        let (start, align) =
            if self.pen.0.is_right_to_left()? { (WIDTH - RIGHT_MARGIN, Align::Right) } else { (left, Align::Left) };
        for (row, line) in lines.iter().enumerate() {
            let y = FIRST_BASELINE + LINE_HEIGHT * row as f32;
            sheet.text(line, [start, y], align, TEXT_SIZE, faded(WHITE, opacity))?;
        }
        Ok(())
    }
}
