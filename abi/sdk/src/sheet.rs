//! Drawing in the units of a layout, about the place that the layout gives an element.

use crate::paint::{Align, Colour, Pen, Point, Theme, faded};
use sortie_abi::call::Result;

/// How far a line's baseline is below its top, as a share of the text's size.
const ASCENT: f32 = 0.92;
/// The size of a heading's text.
const HEADING_SIZE: f32 = 10.0;
/// The colour behind a panel.
const PANEL_BACKING: Colour = [0.015, 0.025, 0.04, 0.74];
/// The opacity of the thin line along a panel's top.
const PANEL_EDGE_OPACITY: f32 = 0.45;
/// The width of the bright tab at a panel's top left.
const PANEL_TAB_WIDTH: f32 = 22.0;
/// The opacity of the empty part of a bar.
const EMPTY_BAR_OPACITY: f32 = 0.2;

/// A [`Pen`] whose points are measured from an origin, in units that grow with the display.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// What it draws with.
    pub pen: Pen,
    /// The pixel at which its point `[0, 0]` is.
    pub origin: Point,
    /// Pixels for each of its units.
    pub scale: f32,
    /// The share of its size by which text is lowered.
    text_drop: f32,
}

impl Pen {
    /// The sheet of the element that is being drawn.
    pub fn sheet(self, theme: &Theme) -> Sheet {
        Sheet { pen: self, origin: theme.origin, scale: theme.scale, text_drop: 0.0 }
    }
}

impl Sheet {
    /// A point, in pixels.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        [self.origin[0] + x * self.scale, self.origin[1] + y * self.scale]
    }

    /// A rectangle, in whole pixels.
    pub fn area(&self, [left, top, right, bottom]: [f32; 4]) -> [f32; 4] {
        let [left, top] = self.pixel([left, top]);
        let [right, bottom] = self.pixel([right, bottom]);
        [left, top, right, bottom].map(f32::round)
    }

    /// The same sheet with its origin at one of its points.
    pub fn moved(self, to: Point) -> Self {
        self.at(self.pixel(to))
    }

    /// The same sheet with its origin at a pixel of the frame.
    pub fn at(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    /// The same sheet, with text placed by its top and not by its baseline.
    pub fn hanging(self) -> Self {
        Self { text_drop: ASCENT, ..self }
    }

    /// Fills a rectangle given as left, top, right and bottom.
    pub fn rectangle(&self, area: [f32; 4], colour: Colour) -> Result {
        self.pen.rectangle(self.area(area), colour)
    }

    /// A dark backing, with an edge of colour.
    pub fn panel(&self, [left, top, right, bottom]: [f32; 4], colour: Colour) -> Result {
        let [.., opacity] = colour;
        self.rectangle([left, top, right, bottom], faded(PANEL_BACKING, opacity))?;
        self.rectangle([left, top, right, top + 1.0], faded(colour, PANEL_EDGE_OPACITY))?;
        self.rectangle([left, top, left + PANEL_TAB_WIDTH, top + 2.0], colour)
    }

    /// A bar that is filled from the left.
    pub fn bar(&self, [left, top, right, bottom]: [f32; 4], share: f32, colour: Colour) -> Result {
        self.rectangle([left, top, right, bottom], faded(colour, EMPTY_BAR_OPACITY))?;
        let filled_to = left + (right - left) * share.clamp(0.0, 1.0);
        self.rectangle([left, top, filled_to, bottom], colour)
    }

    /// Straight lines from each point to the next.
    pub fn path(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        let pixels: Vec<Point> = points.iter().map(|&point| self.pixel(point)).collect();
        self.pen.path(&pixels, width * self.scale, colour)
    }

    /// Part of a circle. Angles are radians clockwise from the right.
    pub fn arc(&self, centre: Point, radius: f32, angles: [f32; 2], width: f32, colour: Colour) -> Result {
        self.pen.arc(self.pixel(centre), radius * self.scale, angles, width * self.scale, colour)
    }

    /// A line of text on a baseline.
    pub fn text(&self, text: &str, [x, y]: Point, align: Align, size: f32, colour: Colour) -> Result {
        self.pen.text(text, self.pixel([x, y + self.text_drop * size]), align, size * self.scale, colour)
    }

    /// A line of small capitals.
    pub fn heading(&self, text: &str, at: Point, align: Align, colour: Colour) -> Result {
        let capitals = self.pen.0.translate(text.into())?.to_uppercase();
        self.text(&capitals, at, align, HEADING_SIZE, colour)
    }

    /// The width of a line of text.
    pub fn measure(&self, text: &str, size: f32) -> Result<f32> {
        Ok(self.pen.measure(text, size * self.scale)? / self.scale)
    }

    /// Breaks text into lines that fit a width.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Result<Vec<String>> {
        self.pen.wrap(text, size * self.scale, width * self.scale)
    }
}
