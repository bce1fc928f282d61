//! Where each element goes: `hud/layout.toml`, and over it every other file in `hud/`.

use crate::screens::{Dashboard, Screen, ScreenName};
use sortie_sdk::{
    check::Inspector,
    paint::{Frame, HudElementRef, Point, Theme},
    prelude::*,
    words,
};
use std::collections::HashMap;

/// The game's own layout, which is read before any other.
const BASE_LAYOUT: &str = "hud/layout.toml";
/// A panel whose origin is this many units to the side of a cockpit's screens is not raised.
const ROOM_FOR_A_PANEL: f32 = 180.0;

sortie_sdk::settings! {
    pub struct LayoutFile in "hud" {
        /// The elements that it places.
        element: Vec<Placement>,
    }

    pub struct Placement in "hud.element" {
        /// The element's name.
        name: Located<String>,
        /// Its anchor, as a share of the way across.
        #[setting(range = 0.0..=1.0)]
        across: Option<f64>,
        /// Its anchor, as a share of the way down.
        #[setting(range = 0.0..=1.0)]
        down: Option<f64>,
        /// How far right of that it is, in the units of a frame of 800 by 600.
        #[setting(range = -4000.0..=4000.0)]
        x: Option<f64>,
        /// How far below.
        #[setting(range = -4000.0..=4000.0)]
        y: Option<f64>,
        /// What its size is multiplied by.
        #[setting(range = 0.25..=4.0)]
        scale: Option<f64>,
        /// Whether it is left out.
        hidden: Option<bool>,
        /// Which of the cockpit's screens it is drawn on, where there are any. Moving it takes it off its screen.
        screen: Option<ScreenName>,
        /// How far right of that screen's middle it is. A screen is 160 units by 120.
        #[setting(range = -4000.0..=4000.0)]
        screen_x: Option<f64>,
        /// How far below.
        #[setting(range = -4000.0..=4000.0)]
        screen_y: Option<f64>,
        /// How far it is raised to clear the dashboard, in a cockpit that has screens.
        #[setting(range = -4000.0..=4000.0)]
        raised: Option<f64>,
        /// Whether it stays with the ship's nose as the pilot looks round.
        on_nose: Option<bool>,
    }
}

impl Placement {
    fn warn_if_unknown(&self, host: &Host, known: &[&str]) {
        let name = &self.name.value;
        if !known.contains(&name.as_str()) {
            let problem = words::unknown(format_args!("the display has no element {name:?}"), name, known);
            host.warn(problem.at(self.name.span));
        }
    }
}

/// What `sortie check` looks for in `hud/`.
pub struct LayoutFiles {
    pub host: Host,
}

impl Inspector for LayoutFiles {
    fn inspect(&self, view: &View, path: RStr<'_>) -> Result<bool> {
        if !path.ends_with(".toml") {
            return Ok(false);
        }
        let file: LayoutFile = self.host.document(&path, "hud")?;
        let known = self.host.lookup::<HudElementRef>().names(view);
        for placement in &file.element {
            placement.warn_if_unknown(&self.host, &known);
        }
        Ok(true)
    }
}

/// Where one element goes, once every file has had its say. The fields are those of a [`Placement`].
#[derive(Clone, Copy)]
struct Position {
    across: f32,
    down: f32,
    x: f32,
    y: f32,
    scale: f32,
    is_hidden: bool,
    screen: Option<ScreenName>,
    screen_x: f32,
    screen_y: f32,
    raised: f32,
    is_on_nose: bool,
}

impl Position {
    const MIDDLE: Self = Self {
        across: 0.5,
        down: 0.5,
        x: 0.0,
        y: 0.0,
        scale: 1.0,
        is_hidden: false,
        screen: None,
        screen_x: 0.0,
        screen_y: 0.0,
        raised: 0.0,
        is_on_nose: false,
    };

    /// The same position, but for the keys that a placement gives.
    fn overlaid_with(self, placement: &Placement) -> Self {
        let given_or = |given: Option<f64>, before: f32| given.map_or(before, |given| given as f32);
        // Whoever moves an element wants it where they have put it, in any cockpit.
        let is_moved = [placement.across, placement.down, placement.x, placement.y].iter().any(Option::is_some);
        let in_cockpit = if is_moved { Self::MIDDLE } else { self };
        Self {
            screen: placement.screen.or(in_cockpit.screen),
            screen_x: given_or(placement.screen_x, in_cockpit.screen_x),
            screen_y: given_or(placement.screen_y, in_cockpit.screen_y),
            raised: given_or(placement.raised, in_cockpit.raised),
            is_on_nose: placement.on_nose.unwrap_or(in_cockpit.is_on_nose),
            across: given_or(placement.across, self.across),
            down: given_or(placement.down, self.down),
            x: given_or(placement.x, self.x),
            y: given_or(placement.y, self.y),
            scale: given_or(placement.scale, self.scale),
            is_hidden: placement.hidden.unwrap_or(self.is_hidden),
        }
    }

    /// The pixel of the element's origin. `widest` is the greatest width that the display takes, in frame heights.
    fn origin(&self, frame: &Frame, pixels_a_unit: f32, widest: f32) -> Point {
        let usable_width = frame.width.min(widest * frame.height);
        let anchor_x = frame.width / 2.0 + (self.across - 0.5) * usable_width;
        let anchor_y = self.down * frame.height;
        [(anchor_x + self.x * pixels_a_unit).round(), (anchor_y + self.y * pixels_a_unit).round()]
    }
}

/// What decides where elements go in one frame.
pub struct Surroundings<'a> {
    pub frame: &'a Frame,
    /// The theme of an element that the layout does not mention.
    pub base: Theme,
    /// The greatest width that the display takes, in frame heights.
    pub widest: f32,
    pub dashboard: Option<Dashboard>,
    /// How many pixels the ship's nose is from the middle, unless the pilot is looking right away from it.
    pub nose_offset: Option<Point>,
}

/// How one element is drawn in one frame.
pub struct Placed {
    pub theme: Theme,
    pub screen: Option<Screen>,
}

/// The position of each element that some file mentions.
pub struct Layout {
    positions: HashMap<Name, Position>,
}

impl Layout {
    /// Reads every layout file. One that cannot be read is a warning, and so is a name that is not `known`.
    pub fn read(host: &Host, known: &[&str]) -> Self {
        let mut paths = host.files.list("hud".into()).unwrap_or_default();
        paths.retain(|path| path.ends_with(".toml"));
        paths.sort_by_key(|path| path != BASE_LAYOUT);

        let mut positions = HashMap::new();
        for path in &paths {
            let file: LayoutFile = match host.document(path, "hud") {
                Ok(file) => file,
                Err(problem) => {
                    host.warn(problem);
                    continue;
                }
            };
            for placement in &file.element {
                // The game's own file places elements whose plugins may have been left out.
                if path != BASE_LAYOUT {
                    placement.warn_if_unknown(host, known);
                }
                let position = positions.entry(Name::new(&placement.name.value)).or_insert(Position::MIDDLE);
                *position = position.overlaid_with(placement);
            }
        }
        Self { positions }
    }

    /// How an element is drawn, unless it is hidden or out of sight.
    pub fn place(&self, name: Name, surroundings: &Surroundings) -> Option<Placed> {
        let Surroundings { frame, base, widest, dashboard, nose_offset } = surroundings;
        let mut position = *self.positions.get(&name).unwrap_or(&Position::MIDDLE);
        if position.is_hidden {
            return None;
        }
        if let Some(dashboard) = dashboard {
            if let Some(name) = position.screen {
                let screen = dashboard.screen(name)?;
                let origin = screen.pixel([position.screen_x, position.screen_y]);
                let theme = Theme { origin, scale: screen.scale * position.scale, ..*base };
                return Some(Placed { theme, screen: Some(screen) });
            }
            let [x, _] = position.origin(frame, base.scale, *widest);
            let room = (x - frame.width / 2.0).abs() - dashboard.half_width;
            if room < ROOM_FOR_A_PANEL * base.scale * position.scale {
                position.y -= position.raised;
            }
        }
        let [x, y] = position.origin(frame, base.scale, *widest);
        let [dx, dy] = if position.is_on_nose { (*nose_offset)? } else { [0.0, 0.0] };
        let theme = Theme { origin: [x + dx, y + dy], scale: base.scale * position.scale, ..*base };
        Some(Placed { theme, screen: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOWER_RIGHT: Position = Position { across: 1.0, down: 1.0, x: -14.0, y: -14.0, ..Position::MIDDLE };

    fn frame(width: f32, height: f32) -> Frame {
        Frame { width, height, ..Frame::default() }
    }

    #[test]
    fn an_offset_grows_with_the_display() {
        assert_eq!(LOWER_RIGHT.origin(&frame(1600.0, 1200.0), 2.0, 2.0), [1572.0, 1172.0]);
    }

    #[test]
    fn on_a_wide_screen_the_display_keeps_to_the_middle() {
        // Of 3000 pixels it takes the middle 1200, which end at 2100.
        assert_eq!(LOWER_RIGHT.origin(&frame(3000.0, 600.0), 1.0, 2.0), [2086.0, 586.0]);
    }
}
