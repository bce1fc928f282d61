//! Helpers for painters: shapes and text on the canvas, and sprites in the scene.

pub use crate::sheet::Sheet;
use crate::{
    game::Game,
    host::{HOST, Host, Lookup, call},
    math::{Place, ToAbi, ToNalgebra, Vector},
    words::spoken_control,
    world::ViewExt,
};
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

/// Light masks exclude: a light skips whatever shares a bit with it.
pub mod mask {
    /// The key and fill lights of capital ships and cockpits.
    pub const FIRST_KEY: u32 = 0x01;
    /// See [`FIRST_KEY`].
    pub const FIRST_FILL: u32 = 0x02;
    /// The dim ambient light that reaches everything.
    pub const FIRST_AMBIENT: u32 = 0x04;
    /// The key and fill lights of small ships.
    pub const SECOND_KEY: u32 = 0x08;
    /// See [`SECOND_KEY`].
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
        call(&self.0.get(view, CURRENT)?, |current| current.shot(view, &undrawn_frame(view), game.local_seat(view)))
    }

    /// Its place, or with no camera that of the player's ship.
    pub fn place(&self, game: &Game, view: &View) -> Place {
        self.shot(game, view).map_or_else(|| view.place(game.local_seat(view).ship), |shot| shot.pose.na())
    }
}

/// The same colour with its opacity multiplied.
pub fn faded([red, green, blue, alpha]: Colour, opacity: f32) -> Colour {
    [red, green, blue, alpha * opacity]
}

/// A sprite that faces the camera and adds its light to the world.
pub fn glow(camera: &Camera, position: Vector, half_size: f64, texture: Name, colour: Colour) -> Sprite {
    let axis = |axis: Vector| (camera.pose.rotation.na() * axis * half_size).cast::<f32>().into();
    let (across, down) = (axis(Vector::x()), axis(Vector::y()));
    Sprite { position: position.abi(), texture, across, down, colour, blend: Blend::ADD, ..Sprite::default() }
}

/// Where a point of the world is drawn, unless it is behind the camera.
pub fn project(camera: &Camera, frame: &Frame, position: Vector) -> Option<Point> {
    let seen = camera.pose.na().inverse_transform_point(&position.into());
    let (x, y) = (0.5 + seen.x / seen.z * camera.across, 0.5 + seen.y / seen.z * camera.down);
    (seen.z > 0.0).then_some([x as f32 * frame.width, y as f32 * frame.height])
}

/// Which end of a line of text its position names.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Draws flat shapes and text over the picture.
#[derive(Clone, Copy)]
pub struct Pen(pub CanvasRef);

impl Pen {
    const EVERYWHERE: [f32; 4] = [0.0, 0.0, 1e6, 1e6];

    /// A pen on the host's canvas.
    pub fn new(host: &Host) -> Result<Self> {
        host.need(HOST).map(Self)
    }

    /// Fills the strip between pairs of points, each point with a colour of its own.
    pub fn strip(&self, rungs: &[[(Point, Colour); 2]]) -> Result {
        let corner = |(position, colour): (Point, Colour)| Corner { position, uv: [0.0; 2], colour };
        let quads =
            rungs.windows(2).map(|pair| [pair[0][0], pair[0][1], pair[1][1], pair[0][0], pair[1][1], pair[1][0]]);
        let corners: Vec<Corner> = quads.flatten().map(corner).collect();
        self.0.triangles(Name::NONE, &Self::EVERYWHERE, corners.as_slice().into())
    }

    /// Fills a rectangle given as left, top, right and bottom.
    pub fn rectangle(&self, [left, top, right, bottom]: [f32; 4], colour: Colour) -> Result {
        self.strip(&[top, bottom].map(|y| [([left, y], colour), ([right, y], colour)]))
    }

    /// Draws a line through the points, with soft edges.
    pub fn line(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        let rail = |offset: f32, colour: Colour| {
            (0..points.len()).map(move |index| {
                let (from, to) = (points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]);
                let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
                let across = offset / libm::hypotf(dx, dy).max(1e-6);
                ([points[index][0] - dy * across, points[index][1] + dx * across], colour)
            })
        };
        let (core, clear) = ((width - 1.0).max(0.0) / 2.0, faded(colour, 0.0));
        let rails = [(-core - 1.0, clear), (-core, colour), (core, colour), (core + 1.0, clear)];
        rails.windows(2).try_for_each(|pair| {
            let rungs = rail(pair[0].0, pair[0].1).zip(rail(pair[1].0, pair[1].1));
            self.strip(&rungs.map(Into::into).collect::<Vec<_>>())
        })
    }

    /// Draws part of a circle, over a shadow. Angles are radians clockwise from the right.
    pub fn arc(&self, centre: Point, radius: f32, [from, to]: [f32; 2], width: f32, colour: Colour) -> Result {
        let pieces = ((to - from).abs() * radius / 4.0).clamp(6.0, 96.0) as usize;
        let angles = (0..=pieces).map(|piece| from + (to - from) * piece as f32 / pieces as f32);
        with_shadow(colour, |drop, colour| {
            let points = angles.clone().map(|angle| on_circle(centre.map(|at| at + drop), radius, angle));
            self.line(&points.collect::<Vec<_>>(), width, colour)
        })
    }

    /// Draws straight lines from each point to the next, with sharp corners, over a shadow.
    pub fn path(&self, points: &[Point], width: f32, colour: Colour) -> Result {
        with_shadow(colour, |drop, colour| {
            let dropped = |edge: &[Point]| [edge[0], edge[1]].map(|point| point.map(|at| at + drop));
            points.windows(2).try_for_each(|edge| self.line(&dropped(edge), width, colour))
        })
    }

    /// Fills a rectangle with a picture, given by its interned path.
    pub fn picture(&self, texture: Name, [left, top, right, bottom]: [f32; 4], colour: Colour) -> Result {
        let corner = |uv: [f32; 2]| Corner {
            position: [left + (right - left) * uv[0], top + (bottom - top) * uv[1]],
            uv,
            colour,
        };
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner);
        self.0.triangles(texture, &Self::EVERYWHERE, corners.as_slice().into())
    }

    /// Translates a pattern such as `{} km`, and puts the translation of each piece in place of a `{}`.
    pub fn fill(&self, pattern: &str, pieces: &[&dyn std::fmt::Display]) -> Result<String> {
        let (pattern, mut pieces) = (self.0.translate(pattern.into())?, pieces.iter());
        let mut runs = pattern.split("{}");
        let mut text = runs.next().unwrap_or_default().to_owned();
        for run in runs {
            text += &self.0.translate(pieces.next().map(ToString::to_string).unwrap_or_default().as_str().into())?;
            text += run;
        }
        Ok(text)
    }

    /// Translates a text, and puts its first key in place of each action's name in square brackets.
    pub fn with_keys(&self, text: &str, bindings: &[Binding]) -> Result<String> {
        let text = String::from(self.0.translate(text.into())?);
        let key =
            |action: &str| Some(spoken_control(bindings.iter().find(|found| *found.action == *action)?.keys.first()?));
        let keyed = |piece: &str| piece.split_once(']').and_then(|(action, rest)| Some(key(action)? + rest));
        let mut pieces = text.split('[');
        let first = pieces.next().unwrap_or_default().to_owned();
        Ok(pieces.fold(first, |text, piece| text + &keyed(piece).unwrap_or_else(|| format!("[{piece}"))))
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
        with_shadow(colour, |drop, colour| {
            self.0
                .text(text.into(), &Lettering { position: [x + drop, y + drop], colour, size, ..Lettering::default() })
        })
    }

    /// Breaks text into lines that fit a width.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Result<Vec<String>> {
        let mut lines: Vec<String> = Vec::new();
        for word in self.0.translate(text.into())?.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.measure(&format!("{line} {word}"), size)? <= width => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        Ok(lines)
    }
}

/// Draws a thing dark and a pixel lower and further right, and then as it is, so that it shows against a bright sky.
fn with_shadow(colour: Colour, draw: impl Fn(f32, Colour) -> Result) -> Result {
    draw(1.0, [0.0, 0.0, 0.0, 0.8 * colour[3]])?;
    draw(0.0, colour)
}

/// The point of a circle at an angle in radians, clockwise from the right.
pub fn on_circle([x, y]: Point, radius: f32, angle: f32) -> Point {
    [x + radius * libm::cosf(angle), y + radius * libm::sinf(angle)]
}
