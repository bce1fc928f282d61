//! Helpers for painters: shapes and text on the canvas, and sprites in the scene.

use crate::{
    game::Game,
    host::{HOST, Host, Lookup, call},
    math::{Place, ToAbi, ToNalgebra, Vector},
    words::{control_phrase, spoken_control_on},
    world::ViewExt,
};
pub use crate::{ruler::Ruler, sheet::Sheet};
use sortie_abi::{
    call::Result,
    data::Name,
    game::camera::CURRENT,
    host::{registry::Binding, world::View},
};
pub use sortie_abi::{
    game::{
        camera::{CameraView, CameraViewRef, Shot, ShotFlags},
        hud::{HudElement, HudElementRef, Theme},
    },
    host::model::Blend,
    picture::{
        canvas::{CanvasRef, Corner, Lettering},
        painter::{self, Frame, Painter, PainterRef},
        scene::{Camera, Layer, Light, LightKind, MeshDraw, MeshFlags, SceneRef, Sprite},
    },
};

/// Red, green, blue and opacity, each from 0 to 1.
pub type Colour = [f32; 4];
/// Pixels from the top left.
pub type Point = [f32; 2];

/// The colour of plain text.
pub const WHITE: Colour = [0.92, 0.95, 1.0, 1.0];

/// How far a shadow lies below and to the right of what casts it, in pixels.
const SHADOW_OFFSET: f32 = 1.0;
/// A shadow's opacity, as a share of that of what casts it.
const SHADOW_OPACITY: f32 = 0.8;
/// An arc is drawn in straight pieces of about this many pixels.
const ARC_PIECE_LENGTH: f32 = 4.0;
const FEWEST_ARC_PIECES: f32 = 6.0;
const MOST_ARC_PIECES: f32 = 96.0;

/// Light masks exclude: a light skips whatever shares a bit with it.
pub mod mask {
    /// The key light of capital ships and cockpits.
    pub const FIRST_KEY: u32 = 0x01;
    /// The fill light of capital ships.
    pub const FIRST_FILL: u32 = 0x02;
    /// The dim ambient light that reaches everything.
    pub const FIRST_AMBIENT: u32 = 0x04;
    /// The key light of small ships.
    pub const SECOND_KEY: u32 = 0x08;
    /// The fill light of small ships.
    pub const SECOND_FILL: u32 = 0x10;
    /// The ambient light of open space.
    pub const SECOND_AMBIENT: u32 = 0x20;
    /// Beacon light thrown back from a hangar's walls.
    pub const BOUNCE: u32 = 0x40;

    /// The lights that come from the sun.
    pub const KEYS: u32 = FIRST_KEY | SECOND_KEY;

    /// A capital ship's mask.
    pub const CAPITAL: u32 = SECOND_KEY | SECOND_FILL;
    /// Any other ship's mask.
    pub const SMALL_SHIP: u32 = FIRST_KEY | FIRST_FILL;
    /// A cockpit's mask.
    pub const COCKPIT: u32 = FIRST_FILL | SECOND_FILL;
    /// A hangar's mask: of the backdrop's lights, only the first ambient reaches it.
    pub const HANGAR: u32 = CAPITAL | SMALL_SHIP | SECOND_AMBIENT | BOUNCE;
}

/// A frame of no size that shows the last tick, for asking a view where the camera is when nothing is drawn.
pub fn undrawn_frame(view: &View) -> Frame {
    Frame { time: view.tick().into(), blend: 1.0, width: 1.0, height: 1.0, ..Frame::default() }
}

/// Tells where the camera is on each tick, whether or not anything is drawn.
pub struct Eye(Lookup<CameraViewRef>);

impl Eye {
    /// It follows whichever plugin provides the current view.
    pub fn new(host: &Host) -> Self {
        Self(host.lookup())
    }

    /// What the camera is doing, if there is one.
    pub fn shot(&self, game: &Game, view: &View) -> Option<Shot> {
        let current = self.0.get(view, CURRENT)?;
        call(&current, |current| current.shot(view, &undrawn_frame(view), game.local_seat(view)))
    }

    /// Its place, or with no camera that of the player's ship.
    pub fn place(&self, game: &Game, view: &View) -> Place {
        match self.shot(game, view) {
            Some(shot) => shot.pose.na(),
            None => view.place(game.local_seat(view).ship),
        }
    }
}

/// The same colour with its opacity multiplied.
pub fn faded([red, green, blue, alpha]: Colour, opacity: f32) -> Colour {
    [red, green, blue, alpha * opacity]
}

/// A sprite that faces the camera and adds its light to the world.
pub fn glow(camera: &Camera, position: Vector, half_size: f64, texture: Name, colour: Colour) -> Sprite {
    let axis = |axis: Vector| (camera.pose.rotation.na() * axis * half_size).cast::<f32>().into();
    let across = axis(Vector::x());
    let down = axis(Vector::y());
    Sprite { position: position.abi(), texture, across, down, colour, blend: Blend::ADD, ..Sprite::default() }
}

/// Where a point of the world is drawn, unless it is behind the camera.
pub fn project(camera: &Camera, frame: &Frame, position: Vector) -> Option<Point> {
    let seen = camera.pose.na().inverse_transform_point(&position.into());
    let x = 0.5 + seen.x / seen.z * camera.across;
    let y = 0.5 + seen.y / seen.z * camera.down;
    if seen.z > 0.0 { Some([x as f32 * frame.width, y as f32 * frame.height]) } else { None }
}

/// Which end of a line of text its position names.
#[derive(Clone, Copy)]
pub enum Align {
    /// The text starts at its position.
    Left,
    /// The text's middle is at its position.
    Centre,
    /// The text ends at its position.
    Right,
}

/// Draws flat shapes and text over the picture.
#[derive(Clone, Copy)]
pub struct Pen(pub CanvasRef);

impl Pen {
    /// A clipping rectangle that clips nothing.
    pub(crate) const EVERYWHERE: [f32; 4] = [0.0, 0.0, 1e6, 1e6];

    /// A pen on the host's canvas.
    pub fn new(host: &Host) -> Result<Self> {
        host.need(HOST).map(Self)
    }

    /// Fills the strip between pairs of points, each point with a colour of its own.
    pub fn strip(&self, rungs: &[[(Point, Colour); 2]]) -> Result {
        let corner = |(position, colour): (Point, Colour)| Corner { position, uv: [0.0; 2], colour };
        let mut corners: Vec<Corner> = Vec::new();
        for pair in rungs.windows(2) {
            let [near_left, near_right] = pair[0];
            let [far_left, far_right] = pair[1];
            corners.extend([near_left, near_right, far_right].map(corner));
            corners.extend([near_left, far_right, far_left].map(corner));
        }
        self.0.triangles(Name::NONE, &Self::EVERYWHERE, corners.as_slice().into())
    }

    /// Fills a rectangle given as left, top, right and bottom.
    pub fn rectangle(&self, [left, top, right, bottom]: [f32; 4], colour: Colour) -> Result {
        self.strip(&[top, bottom].map(|y| [([left, y], colour), ([right, y], colour)]))
    }

    /// Draws a line through the points, with soft edges.
    pub fn line(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        // A solid core, with a band one pixel wide on each side that fades to nothing.
        let core = (width - 1.0).max(0.0) / 2.0;
        let clear = faded(colour, 0.0);
        let rails = [
            Rail { offset: -core - 1.0, colour: clear },
            Rail { offset: -core, colour },
            Rail { offset: core, colour },
            Rail { offset: core + 1.0, colour: clear },
        ];
        for pair in rails.windows(2) {
            let rung = |index: usize| [pair[0].beside(points, index), pair[1].beside(points, index)];
            let rungs: Vec<_> = (0..points.len()).map(rung).collect();
            self.strip(&rungs)?;
        }
        Ok(())
    }

    /// Draws part of a circle, over a shadow. Angles are radians clockwise from the right.
    pub fn arc(&self, centre: Point, radius: f32, [from, to]: [f32; 2], width: f32, colour: Colour) -> Result {
        let pieces = arc_pieces(radius, to - from);
        with_shadow(colour, |offset, colour| {
            let mut points = Vec::with_capacity(pieces + 1);
            for piece in 0..=pieces {
                let angle = from + (to - from) * piece as f32 / pieces as f32;
                points.push(on_circle(shifted(centre, offset), radius, angle));
            }
            self.line(&points, width, colour)
        })
    }

    /// Draws straight lines from each point to the next, with sharp corners, over a shadow.
    pub fn path(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        with_shadow(colour, |offset, colour| {
            for edge in points.windows(2) {
                self.line(&[shifted(edge[0], offset), shifted(edge[1], offset)], width, colour)?;
            }
            Ok(())
        })
    }

    /// Fills a rectangle with a part of a picture, whose edges are given as shares of the whole.
    pub fn part_of_picture(&self, texture: Name, part: [f32; 4], area: [f32; 4], colour: Colour) -> Result {
        let corners = [[0, 1], [2, 1], [2, 3], [0, 1], [2, 3], [0, 3]].map(|[x, y]| Corner {
            position: [area[x], area[y]],
            uv: [part[x], part[y]],
            colour,
        });
        self.0.triangles(texture, &Self::EVERYWHERE, corners.as_slice().into())
    }

    /// Fills a rectangle with a picture, given by its interned path.
    pub fn picture(&self, texture: Name, area: [f32; 4], colour: Colour) -> Result {
        self.part_of_picture(texture, [0.0, 0.0, 1.0, 1.0], area, colour)
    }

    /// A text or a phrase in the player's language. Drawing translates, so this is for text that is then changed.
    pub fn translate(&self, text: &str) -> Result<String> {
        Ok(self.0.translate(text.into())?.into())
    }

    /// Translates a pattern such as `{} km`, and puts the translation of each piece in place of a `{}`.
    /// [`tr!`](crate::tr) also lets a translation change their order.
    pub fn fill(&self, pattern: &str, pieces: &[&dyn std::fmt::Display]) -> Result<String> {
        let pattern = self.0.translate(pattern.into())?;
        let mut pieces = pieces.iter();
        let mut runs = pattern.split("{}");
        let mut text = runs.next().unwrap_or_default().to_owned();
        for run in runs {
            let piece = pieces.next().map(ToString::to_string).unwrap_or_default();
            text += &self.0.translate(piece.as_str().into())?;
            text += run;
        }
        Ok(text)
    }

    /// A control of the bindings, as the player would say it. A key has the name that their keyboard now gives it.
    pub fn control_name(&self, control: &str) -> Result<String> {
        let name = spoken_control_on(control, |key| self.0.key_name(key.into()).ok()?.into_option().map(String::from));
        self.translate(&control_phrase(&name))
    }

    /// Translates a text, and puts its first key in place of each action's name in square brackets.
    pub fn with_keys(&self, text: &str, bindings: &[Binding]) -> Result<String> {
        let translated = self.0.translate(text.into())?;
        let mut pieces = translated.split('[');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if let Some((action, rest)) = piece.split_once(']')
                && let Some(key) = first_control(bindings, action)
            {
                text += &self.control_name(key)?;
                text += rest;
            } else {
                text += "[";
                text += piece;
            }
        }
        Ok(text)
    }

    /// The width of a line of text.
    pub fn measure(&self, text: &str, size: f32) -> Result<f32> {
        self.0.measure(text.into(), &Lettering { size, ..Lettering::default() })
    }

    /// Writes a line of text on a baseline, over a shadow that keeps it legible.
    pub fn text(&self, text: &str, [x, y]: Point, align: Align, size: f32, colour: Colour) -> Result {
        let x = match align {
            Align::Left => x,
            Align::Centre => x - self.measure(text, size)? / 2.0,
            Align::Right => x - self.measure(text, size)?,
        };
        with_shadow(colour, |offset, colour| {
            let lettering = Lettering { position: shifted([x, y], offset), colour, size, ..Lettering::default() };
            self.0.text(text.into(), &lettering)
        })
    }

    /// Breaks text into lines that fit a width.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Result<Vec<String>> {
        let translated = self.translate(text)?;
        let words: Vec<&str> = translated.split_ascii_whitespace().collect();
        let lines = self.0.wrap(words.join(" ").as_str().into(), &Lettering { size, ..Lettering::default() }, width)?;
        Ok(lines.into_iter().map(String::from).collect())
    }
}

/// A line of one colour that runs beside another line.
struct Rail {
    /// How far to the side it runs, in pixels.
    offset: f32,
    colour: Colour,
}

impl Rail {
    /// Its corner beside one of the other line's points.
    fn beside(&self, points: &[Point], index: usize) -> (Point, Colour) {
        let [x, y] = points[index];
        let before = points[index.saturating_sub(1)];
        let after = points[(index + 1).min(points.len() - 1)];
        let dx = after[0] - before[0];
        let dy = after[1] - before[1];
        let across = self.offset / libm::hypotf(dx, dy).max(1e-6);
        ([x - dy * across, y + dx * across], self.colour)
    }
}

/// The first control that an action is bound to.
fn first_control<'a>(bindings: &'a [Binding], action: &str) -> Option<&'a str> {
    let binding = bindings.iter().find(|binding| *binding.action == *action)?;
    Some(binding.keys.first()?)
}

/// How many straight pieces an arc is drawn in. Its radius is in pixels.
pub(crate) fn arc_pieces(radius: f32, angle: f32) -> usize {
    (angle.abs() * radius / ARC_PIECE_LENGTH).clamp(FEWEST_ARC_PIECES, MOST_ARC_PIECES) as usize
}

/// A point moved down and to the right.
fn shifted([x, y]: Point, offset: f32) -> Point {
    [x + offset, y + offset]
}

/// Draws a thing dark and a pixel lower and further right, and then as it is, so that it shows against a bright sky.
fn with_shadow(colour: Colour, draw: impl Fn(f32, Colour) -> Result) -> Result {
    let [.., opacity] = colour;
    draw(SHADOW_OFFSET, [0.0, 0.0, 0.0, SHADOW_OPACITY * opacity])?;
    draw(0.0, colour)
}

/// The point of a circle at an angle in radians, clockwise from the right.
pub fn on_circle([x, y]: Point, radius: f32, angle: f32) -> Point {
    [x + radius * libm::cosf(angle), y + radius * libm::sinf(angle)]
}
