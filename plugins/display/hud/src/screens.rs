//! Finds where the cockpit's screens are in the picture, so that instruments can be drawn on them.

use sortie_sdk::{
    abi::game::camera::CockpitRef,
    host::call,
    libm,
    math::locate,
    paint::{Camera, Frame, Point, project},
    parts::place_in_model,
    prelude::*,
};

/// An area of this many units fits on every screen.
const WIDTH: f64 = 160.0;
const HEIGHT: f64 = 120.0;
/// How far a screen's bezel reaches beyond that.
const BEZEL: f64 = 16.0;
/// A cockpit's screens are only used if, with the pilot facing ahead, their corners are within this share of the frame
/// from its middle. With a narrow view or a narrow window they are not.
const FARTHEST_CORNER: f64 = 0.53;
/// A screen that the pilot has looked this far away from, as a share of the frame, is not drawn on.
const OUT_OF_SIGHT: f32 = 0.8;

sortie_sdk::choice! {
    pub enum ScreenName {
        /// The screen to the pilot's left.
        Left = "left",
        /// The screen straight ahead.
        Centre = "centre",
        /// The screen to the pilot's right.
        Right = "right",
    }
}

impl ScreenName {
    const ALL: [Self; 3] = [Self::Left, Self::Centre, Self::Right];

    /// The kind of the attachment that marks it.
    fn marker(self) -> Name {
        match self {
            Self::Left => const { Name::new("screen_left") },
            Self::Centre => const { Name::new("screen_centre") },
            Self::Right => const { Name::new("screen_right") },
        }
    }
}

/// A screen's glass, in the cockpit's frame.
struct Pane {
    place: Place,
    /// The length of one unit of the display on it.
    unit: f64,
}

impl Pane {
    fn find(model: &Model, name: ScreenName) -> Option<Self> {
        let marker = model.attachments.iter().find(|attachment| attachment.kind == name.marker())?;
        let place = place_in_model(model, &[], marker.part as usize, When::Now) * marker.pose.na();
        let unit = (marker.size.x / WIDTH).min(marker.size.y / HEIGHT);
        (unit > 0.0).then_some(Self { place, unit })
    }

    fn point(&self, x: f64, y: f64) -> Vector {
        locate(&self.place, Vector::new(x, y, 0.0) * self.unit)
    }

    /// Whether all of it is in the picture while the pilot faces ahead.
    fn is_in_usual_view(&self, camera: &Camera) -> bool {
        [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].into_iter().all(|[x, y]| {
            let corner = self.point(x * WIDTH, y * HEIGHT);
            let from_middle = (corner.x.abs() * camera.across).max(corner.y.abs() * camera.down);
            from_middle < FARTHEST_CORNER * corner.z
        })
    }

    /// How far it reaches to the side while the pilot faces ahead, as a share of the frame's width from its middle.
    fn reach(&self, camera: &Camera) -> f32 {
        let corners =
            [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(|[x, y]| self.point(x * WIDTH, y * HEIGHT));
        corners.iter().map(|corner| corner.x.abs() * camera.across / corner.z).fold(0.0, f64::max) as f32
    }

    /// How it looks in this frame, unless it is out of sight.
    fn seen(&self, cockpit: &Place, camera: &Camera, frame: &Frame) -> Option<Screen> {
        let pixel = |x: f64, y: f64| project(camera, frame, locate(cockpit, self.point(x, y)));
        let middle = pixel(0.0, 0.0)?;
        if (middle[0] / frame.width - 0.5).abs().max((middle[1] / frame.height - 0.5).abs()) > OUT_OF_SIGHT {
            return None;
        }
        let step = |from: Point, to: Point, units: f64| [0, 1].map(|axis| (to[axis] - from[axis]) / units as f32);
        let across = step(pixel(-WIDTH / 2.0, 0.0)?, pixel(WIDTH / 2.0, 0.0)?, WIDTH);
        let down = step(pixel(0.0, -HEIGHT / 2.0)?, pixel(0.0, HEIGHT / 2.0)?, HEIGHT);
        let scale = libm::hypotf(across[0], across[1]).min(libm::hypotf(down[0], down[1]));
        (scale > 0.0).then(|| Screen { middle, scale, axes: [across, down].map(|axis| axis.map(|part| part / scale)) })
    }
}

/// A screen, as it lies in the picture.
#[derive(Clone, Copy)]
pub struct Screen {
    /// The pixel at its middle.
    middle: Point,
    /// Pixels for each of its units.
    pub scale: f32,
    /// Where a unit across it and a unit down it go, as shares of `scale`.
    pub axes: [Point; 2],
}

impl Screen {
    /// The pixel of a point that is measured from its middle.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        let [across, down] = self.axes;
        [0, 1].map(|axis| self.middle[axis] + (x * across[axis] + y * down[axis]) * self.scale)
    }
}

/// The three screens of a cockpit that has them, in one frame.
#[derive(Clone, Copy)]
pub struct Dashboard {
    screens: [Option<Screen>; 3],
    /// How many pixels its screens reach to each side of the middle, while the pilot faces ahead.
    pub half_width: f32,
}

impl Dashboard {
    /// That of the cockpit that is being drawn, if it has all three screens and the player can see them.
    pub fn find(view: &View, cockpits: &Lookup<CockpitRef>, camera: &Camera, frame: &Frame) -> Option<Self> {
        let drawn = call(&cockpits.get(view, const { Name::new("cockpit") })?, CockpitRef::drawn)?;
        let model = view.model_named(drawn.model)?;
        let mut screens = [None; 3];
        let mut half_width: f32 = 0.0;
        for name in ScreenName::ALL {
            let pane = Pane::find(model, name).filter(|pane| pane.is_in_usual_view(camera))?;
            half_width = half_width.max(pane.reach(camera) * frame.width);
            screens[name as usize] = pane.seen(&drawn.pose.na(), camera, frame);
        }
        Some(Self { screens, half_width })
    }

    /// Whether a pixel is on one of the screens or its bezel, or below them.
    pub fn covers(&self, [x, y]: Point) -> bool {
        self.screens.iter().flatten().any(|Screen { middle, scale, .. }| {
            let [half_width, half_height] = [WIDTH, HEIGHT].map(|size| (size / 2.0 + BEZEL) as f32 * scale);
            (x - middle[0]).abs() < half_width && y > middle[1] - half_height
        })
    }

    /// A screen, unless the pilot has looked away from it.
    pub fn screen(&self, name: ScreenName) -> Option<Screen> {
        self.screens[name as usize]
    }
}
