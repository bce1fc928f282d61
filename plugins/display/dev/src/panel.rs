//! The panel at the left: the tick, the keys, the player's ship, news of hot reload, and the time that plugins take.

use crate::{BACKING, CYAN, RED, Settings, YELLOW, labels::describe_ship};
use sortie_sdk::{
    options,
    paint::{Align, Colour, Frame, Pen, WHITE},
    prelude::*,
};
use std::cmp::Reverse;

/// Only so many of the busiest plugins are listed.
const MOST_PLUGINS: usize = 10;
/// How far down the frame it starts, as a share of the height.
const TOP: f32 = 0.2;
/// These are multiples of the text's size.
const WIDTH: f32 = 26.0;
const MARGIN: f32 = 1.0;
const LINE_HEIGHT: f32 = 1.3;

struct Line {
    text: String,
    colour: Colour,
}

pub struct Panel {
    game: Game,
    pen: Pen,
}

impl Panel {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, pen: Pen::new(host)? })
    }

    fn status_lines(&self, view: &View, keys: &Settings, is_held: bool) -> Vec<Line> {
        let Settings { overlay_key, hold_key, step_key, camera_key, prompt_key, .. } = keys;
        let tick = format!("Tick {}{}", view.tick(), if is_held { ", held" } else { "" });
        let help =
            format!("{hold_key}  hold     {step_key}  step     {camera_key}  free camera     {overlay_key}  hide");
        let mut lines = vec![Line { text: tick, colour: YELLOW }, Line { text: help, colour: WHITE }];
        lines.push(Line { text: format!("{prompt_key}  Luau prompt"), colour: WHITE });
        let ship = self.game.local_seat(view).ship;
        if view.is_alive(ship) {
            lines.push(Line { text: describe_ship(&self.game, view, ship), colour: YELLOW });
        }
        lines
    }

    /// Why the last hot reload failed, or else what it reloaded.
    fn reload_news(&self) -> Option<Line> {
        match self.game.host.get(options::RELOAD_PROBLEM) {
            Some(text) => Some(Line { text, colour: RED }),
            None => Some(Line { text: self.game.host.get(options::RELOADED)?, colour: CYAN }),
        }
    }

    fn time_lines(&self) -> Vec<Line> {
        let Fields(mut times) = self.game.host.get(options::TIMES);
        times.sort_by_key(|time| Reverse(time.value.number().unwrap_or_default() as u32));
        let mut lines = Vec::new();
        for time in times.iter().take(MOST_PLUGINS) {
            let milliseconds = time.value.number().unwrap_or_default();
            lines.push(Line { text: format!("{milliseconds:>4} ms a second   {}", time.key), colour: WHITE });
        }
        lines
    }

    pub fn draw(&self, view: &View, frame: &Frame, text_size: f32, keys: &Settings, is_held: bool) -> Result {
        let mut lines = self.status_lines(view, keys, is_held);
        if let Some(news) = self.reload_news() {
            for text in self.pen.wrap(&news.text, text_size, (WIDTH - 2.0 * MARGIN) * text_size)? {
                lines.push(Line { text, colour: news.colour });
            }
        }
        lines.extend(self.time_lines());

        let top = TOP * frame.height;
        let line_height = LINE_HEIGHT * text_size;
        let bottom = top + line_height * (lines.len() as f32 + 0.6);
        self.pen.rectangle([0.0, top, WIDTH * text_size, bottom], BACKING)?;
        for (index, line) in lines.iter().enumerate() {
            let baseline = top + line_height * (index + 1) as f32;
            self.pen.text(&line.text, [MARGIN * text_size, baseline], Align::Left, text_size, line.colour)?;
        }
        Ok(())
    }
}
