//! The bar along the bottom of the picture: the timeline, a line that says how things stand, and the buttons.

use crate::{
    commands::Command,
    style::{ACCENT, AMBER, BACKING, DIM, Page, clock, contains, percent},
    theatre::Theatre,
    timeline::Timeline,
};
use sortie_sdk::{
    options,
    paint::{Align, Point, WHITE, faded},
    prelude::*,
    rig::RigFlags,
};

pub const COLUMNS: usize = 9;
/// Row by row.
pub const BUTTONS: [Command; 2 * COLUMNS] = [
    Command::PreviousMark,
    Command::Back,
    Command::Play,
    Command::Forward,
    Command::NextMark,
    Command::Slower,
    Command::Faster,
    Command::TakeControls,
    Command::Leave,
    Command::Seat,
    Command::NextShip,
    Command::Inside,
    Command::Free,
    Command::Paths,
    Command::Photo,
    Command::FilmFrom,
    Command::FilmTo,
    Command::Film,
];
/// The index of the button that a gamepad starts on.
pub const FIRST_FOCUS: usize = 2;

const HEIGHT: f32 = 128.0;
const MARGIN: f32 = 14.0;
/// How far below the bar's top the line of text, the timeline and the buttons are.
const STATUS_DROP: f32 = 17.0;
const TIMELINE_DROP: f32 = 42.0;
const BUTTONS_DROP: f32 = 54.0;
const ROW_HEIGHT: f32 = 35.0;
const GAP: f32 = 3.0;

pub fn area(page: &Page) -> [f32; 4] {
    [0.0, page.height - HEIGHT, page.width, page.height]
}

fn button_area(page: &Page, index: usize) -> [f32; 4] {
    let pitch = (page.width - 2.0 * MARGIN + GAP) / COLUMNS as f32;
    let left = MARGIN + (index % COLUMNS) as f32 * pitch;
    let top = page.height - HEIGHT + BUTTONS_DROP + (index / COLUMNS) as f32 * ROW_HEIGHT;
    [left, top, left + pitch - GAP, top + ROW_HEIGHT - GAP]
}

/// The index of the button at a point.
pub fn button_at(page: &Page, point: Point) -> Option<usize> {
    (0..BUTTONS.len()).find(|&index| contains(button_area(page, index), point))
}

impl Theatre {
    pub fn timeline<'a>(&'a self, page: &'a Page, view: &View) -> Result<Timeline<'a>> {
        Ok(Timeline {
            page,
            findings: &self.errands.findings,
            left: MARGIN,
            right: page.width - MARGIN,
            y: page.height - HEIGHT + TIMELINE_DROP,
            last_tick: self.length(view)?,
        })
    }

    /// All that is left of the bar while it is out of the way.
    pub fn draw_thin_bar(&self, page: &Page, view: &View) -> Result {
        let line = Timeline { left: 0.0, right: page.width, y: page.height - 1.0, ..self.timeline(page, view)? };
        line.band(0, view.tick(), 1.0, faded(ACCENT, 0.7))
    }

    pub fn draw_bar(&self, page: &Page, view: &View, is_dragging: bool) -> Result {
        page.sheet.rectangle(area(page), BACKING)?;
        self.draw_status(page, view)?;
        let pointer = self.viewing.pointer.map(|pixels| pixels / page.scale);
        let chosen = self.viewing.focus.or_else(|| button_at(page, pointer));
        for (index, command) in BUTTONS.into_iter().enumerate() {
            self.draw_button(page, view, button_area(page, index), command, chosen == Some(index))?;
        }

        let timeline = self.timeline(page, view)?;
        if self.viewing.film_from.is_some() || self.viewing.film_to.is_some() {
            let [from, to] = self.stretch(view)?;
            timeline.band(from, to, 7.0, faded(WHITE, 0.25))?;
        }
        if self.host.get(options::PREVIEW) {
            timeline.draw_lulls()?;
        }
        timeline.draw(&self.game, view)?;
        if let Some(destination) = self.destination()? {
            timeline.cursor(destination, AMBER)?;
        }
        if is_dragging || contains(timeline.area(), pointer) {
            timeline.draw_tip(pointer)?;
        }
        Ok(())
    }

    fn draw_status(&self, page: &Page, view: &View) -> Result {
        let y = page.height - HEIGHT + STATUS_DROP;
        let mut time = format!("{} / {}", clock(view.tick()), clock(self.length(view)?));
        if self.viewing.speed != 1.0 {
            time = tr!("{time}   {speed}×", time = time, speed = self.viewing.speed);
        }
        page.sheet.text(&time, [MARGIN, y], Align::Left, 14.0, WHITE)?;
        let view_left = MARGIN + 140.0;
        let view_width = 0.22 * page.width;
        page.sheet.fitted_text(&self.cameras.describe(view)?, [view_left, y], Align::Left, 13.0, view_width, ACCENT)?;

        let (hint, colour) = match self.errands.film_share {
            Some(share) => (tr!("Making the video: {percent}%", percent = percent(share)), AMBER),
            None if self.errands.is_surveying => (tr!("Finding the kills and objectives").into(), DIM),
            None => (self.camera_hint()?, DIM),
        };
        let room = page.width - 2.0 * MARGIN - view_left - view_width;
        page.sheet.fitted_text(&hint, [page.width - MARGIN, y], Align::Right, 11.0, room, colour)
    }

    /// How the camera is moved.
    pub fn camera_hint(&self) -> Result<String> {
        let is_free = self.viewing.rig.is_some();
        if self.viewing.focus.is_some() {
            return Ok(if is_free {
                tr!("Left stick flies  ·  Right stick orbits  ·  Triggers go in and out").into()
            } else {
                tr!("The D-pad picks a button, and A presses it").into()
            });
        }
        if !is_free {
            return self
                .pen
                .with_keys(tr!("[next_view] changes the view  ·  Click a ship to follow it"), &self.bindings);
        }
        let names = |keys: &[&str]| -> Result<String> {
            let names: Result<Vec<String>> = keys.iter().map(|key| self.pen.control_name(key)).collect();
            Ok(names?.join(" "))
        };
        Ok(tr!(
            "Right drag orbits  ·  Wheel goes in and out  ·  {fly} fly  ·  Arrows look  ·  {roll} roll  ·  {zoom} zoom",
            fly = names(&["W", "A", "S", "D", "R", "F"])?,
            roll = names(&["Q", "E"])?,
            zoom = names(&["Z", "X"])?
        ))
    }

    fn label_of(&self, view: &View, command: Command) -> &'static str {
        match command {
            Command::Play if self.viewing.is_paused => tr!("Play"),
            Command::Play => tr!("Pause"),
            Command::Back => tr!("Back 10 s"),
            Command::Forward => tr!("Forward 10 s"),
            Command::PreviousMark => tr!("Previous mark"),
            Command::NextMark => tr!("Next mark"),
            Command::Slower => tr!("Slower"),
            Command::Faster => tr!("Faster"),
            Command::Seat if view.seat_count() > 1 && self.viewing.rig.is_none() => tr!("Next player"),
            Command::Seat => tr!("Pilot's view"),
            Command::NextShip => tr!("Next ship"),
            Command::Inside => tr!("Look out"),
            Command::Free => tr!("Free camera"),
            Command::Paths => tr!("Paths"),
            Command::Photo => tr!("Photo mode"),
            Command::FilmFrom => tr!("Video from here"),
            Command::FilmTo => tr!("Video to here"),
            Command::Film if self.errands.film_share.is_some() => tr!("Stop the video"),
            Command::Film => tr!("Make the video"),
            Command::TakeControls => tr!("Take the controls"),
            Command::Leave => tr!("Leave"),
            // The rest have only keys.
            _ => "",
        }
    }

    fn is_on(&self, command: Command) -> bool {
        let rig = self.viewing.rig;
        match command {
            Command::Seat => rig.is_none(),
            Command::Inside => rig.is_some_and(|rig| rig.flags.has(RigFlags::INSIDE)),
            Command::Free => rig.is_some_and(|rig| rig.anchor == Object::NONE),
            Command::Paths => self.viewing.shows_paths,
            Command::Slower => self.viewing.speed < 1.0,
            Command::Faster => self.viewing.speed > 1.0,
            Command::FilmFrom => self.viewing.film_from.is_some(),
            Command::FilmTo => self.viewing.film_to.is_some(),
            _ => false,
        }
    }

    /// The name of a command's key, or while a gamepad is in use, of its button if it has one.
    pub fn control_of(&self, command: Command) -> Result<String> {
        match (self.viewing.focus, command.pad_button()) {
            (None, _) => self.pen.control_name(self.keys.key_of(command)),
            (Some(_), Some(button)) => self.pen.control_name(button),
            (Some(_), None) => Ok(String::new()),
        }
    }

    fn draw_button(&self, page: &Page, view: &View, area: [f32; 4], command: Command, is_chosen: bool) -> Result {
        let [left, top, right, bottom] = area;
        let sheet = page.sheet;
        sheet.rectangle(area, if is_chosen { faded(ACCENT, 0.35) } else { faded(DIM, 0.12) })?;
        if self.is_on(command) {
            sheet.rectangle([left, bottom - 2.0, right, bottom], ACCENT)?;
        }
        let middle = (left + right) / 2.0;
        let width = right - left - 2.0 * GAP;
        sheet.fitted_text(self.label_of(view, command), [middle, top + 14.0], Align::Centre, 12.5, width, WHITE)?;
        let key_colour = if is_chosen { WHITE } else { DIM };
        sheet.fitted_text(&self.control_of(command)?, [middle, top + 26.5], Align::Centre, 10.0, width, key_colour)
    }
}
