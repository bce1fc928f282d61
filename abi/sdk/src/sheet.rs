//! Drawing in the units of a layout, about the place that the layout gives an element.

use crate::paint::{Align, Colour, Lettering, Pen, Point, Ruler, Theme, arc_pieces, faded, on_circle};
use sortie_abi::call::Result;

/// How far a line's baseline is below its top, as a share of the text's size.
const ASCENT: f32 = 0.92;
/// The size of a heading's text.
const HEADING_SIZE: f32 = 10.0;
/// The colour behind a panel.
const PANEL_BACKING: Colour = [0.015, 0.025, 0.04, 0.86];
/// The opacity of the thin line along a panel's top.
const PANEL_EDGE_OPACITY: f32 = 0.45;
/// The width of the bright tab at a panel's top left.
const PANEL_TAB_WIDTH: f32 = 22.0;
/// The opacity of the empty part of a bar.
const EMPTY_BAR_OPACITY: f32 = 0.2;
/// The colour of the outline round lines and text, which is what makes them show against a bright sky.
const OUTLINE: Colour = [0.0, 0.0, 0.0, 0.85];
/// How far the outline reaches beyond what it surrounds, in the sheet's units. It is at least a pixel.
const OUTLINE_WIDTH: f32 = 0.9;
/// Text on a sheet that slants less than this is written level.
const LEVEL_SLOPE: f32 = 0.04;
/// Text that is too wide for its room shrinks, but not below this share of its size.
const LEAST_FITTED_SHARE: f32 = 0.6;
/// The way that an upright sheet's X and Y go.
const UPRIGHT: [Point; 2] = [[1.0, 0.0], [0.0, 1.0]];

/// A [`Pen`] whose points are measured from an origin, in units that grow with the display.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// What it draws with.
    pub pen: Pen,
    /// The pixel at which its point `[0, 0]` is.
    pub origin: Point,
    /// Pixels for each of its units.
    pub scale: f32,
    /// Writes distances and speeds as the player has chosen to see them.
    pub ruler: Ruler,
    /// The share of its size by which text is lowered.
    text_drop: f32,
    /// Where a unit of X and a unit of Y go on the frame, as shares of `scale`.
    axes: [Point; 2],
    is_outlined: bool,
}

impl Pen {
    /// The sheet of the element that is being drawn.
    pub fn sheet(self, theme: &Theme) -> Sheet {
        Sheet {
            pen: self,
            origin: theme.origin,
            scale: theme.scale,
            ruler: Ruler::of(theme),
            text_drop: 0.0,
            axes: UPRIGHT,
            is_outlined: true,
        }
    }
}

impl Sheet {
    /// A point, in pixels.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        let [across, down] = self.axes;
        [0, 1].map(|axis| self.origin[axis] + (x * across[axis] + y * down[axis]) * self.scale)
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

    /// The same sheet with no outline round its lines and text. It is quicker, for drawing on something dark.
    pub fn without_outlines(self) -> Self {
        Self { is_outlined: false, ..self }
    }

    /// The same sheet, lying on a surface that is seen at a slant. `axes` are where a unit of X and a unit of Y go, as
    /// shares of its scale. Text follows the slant, but each letter stays upright.
    pub fn slanted(self, axes: [Point; 2]) -> Self {
        Self { axes, ..self }
    }

    /// Fills a rectangle given as left, top, right and bottom.
    pub fn rectangle(&self, area: [f32; 4], colour: Colour) -> Result {
        if self.axes == UPRIGHT {
            return self.pen.rectangle(self.area(area), colour);
        }
        let [left, top, right, bottom] = area;
        // A wide line has soft edges, which a slanting shape needs.
        let ends = [left, right].map(|x| self.pixel([x, (top + bottom) / 2.0]));
        self.pen.line(&ends, (bottom - top) * self.scale, colour)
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

    /// How far an outline reaches, in whole pixels.
    fn outline_pixels(&self) -> f32 {
        (OUTLINE_WIDTH * self.scale).round().max(1.0)
    }

    /// Draws each run of pixels as a line. All of the outlines go first, so that none cuts another line.
    fn stroke<'a>(&self, runs: impl Iterator<Item = &'a [Point]> + Clone, width: f32, colour: Colour) -> Result {
        let width = width * self.scale;
        let [.., opacity] = colour;
        if self.is_outlined {
            for run in runs.clone() {
                self.pen.line(run, width + 2.0 * self.outline_pixels(), faded(OUTLINE, opacity))?;
            }
        }
        for run in runs {
            self.pen.line(run, width, colour)?;
        }
        Ok(())
    }

    /// Straight lines from each point to the next.
    pub fn path(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        let pixels: Vec<Point> = points.iter().map(|&point| self.pixel(point)).collect();
        self.stroke(pixels.windows(2), width, colour)
    }

    /// Part of a circle. Angles are radians clockwise from the right.
    pub fn arc(&self, centre: Point, radius: f32, [from, to]: [f32; 2], width: f32, colour: Colour) -> Result {
        let pieces = arc_pieces(radius * self.scale, to - from);
        let angles = (0..=pieces).map(|piece| from + (to - from) * piece as f32 / pieces as f32);
        let pixels: Vec<Point> = angles.map(|angle| self.pixel(on_circle(centre, radius, angle))).collect();
        self.stroke(std::iter::once(pixels.as_slice()), width, colour)
    }

    /// A line of text on a baseline.
    pub fn text(&self, text: &str, [x, y]: Point, align: Align, size: f32, colour: Colour) -> Result {
        let [x, y] = self.pixel([x, y + self.text_drop * size]);
        let size = size * self.scale;
        let left = match align {
            Align::Left => x,
            Align::Centre => x - self.pen.measure(text, size)? / 2.0,
            Align::Right => x - self.pen.measure(text, size)?,
        };
        let [[run, rise], _] = self.axes;
        let is_level = rise.abs() < LEVEL_SLOPE * run.abs();
        let slope = if is_level { 0.0 } else { (rise / run).clamp(-1.0, 1.0) };
        self.write(text, [left, y + (left - x) * slope], slope, size, colour)
    }

    /// As [`Sheet::text`], but smaller if that is what it takes to fit a width. A translation is often longer.
    pub fn fitted_text(&self, text: &str, at: Point, align: Align, size: f32, width: f32, colour: Colour) -> Result {
        let [x, y] = at;
        let fitted = self.fitted_size(text, size, width)?;
        // It keeps the baseline that it would have had.
        self.text(text, [x, y + self.text_drop * (size - fitted)], align, fitted, colour)
    }

    /// The size, no larger than `size`, at which a line of text fits a width.
    pub fn fitted_size(&self, text: &str, size: f32, width: f32) -> Result<f32> {
        let full_width = self.measure(text, size)?;
        if full_width <= width {
            return Ok(size);
        }
        // Letters come in whole pixels.
        let fitted = (size * self.scale * width / full_width).floor() / self.scale;
        Ok(fitted.max(size * LEAST_FITTED_SHARE))
    }

    /// Writes text from a pixel, at a size in pixels.
    fn write(&self, text: &str, [left, y]: Point, slope: f32, size: f32, colour: Colour) -> Result {
        let write = |position: Point, colour: Colour| {
            let lettering = Lettering { position, colour, size, ..Lettering::default() };
            self.pen.0.text_within(text.into(), &lettering, &Pen::EVERYWHERE, slope)
        };
        if self.is_outlined {
            let [.., opacity] = colour;
            let reach = self.outline_pixels();
            for [dx, dy] in [[-reach, 0.0], [reach, 0.0], [0.0, -reach], [0.0, reach]] {
                // The copies overlap, so they have to fade sooner than the text for it to fade evenly.
                write([left + dx, y + dy], faded(OUTLINE, opacity * opacity))?;
            }
        }
        write([left, y], colour)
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

    /// A distance in the game's units, as the player reads it, in their language.
    pub fn distance(&self, units: f64) -> Result<String> {
        self.ruler.distance(&self.pen, units)
    }

    /// A speed in units a step, as the player reads it, in their language.
    pub fn speed(&self, units_a_step: f64) -> Result<String> {
        self.ruler.speed(&self.pen, units_a_step)
    }
}
