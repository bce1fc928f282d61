//! A model being put together: its parts, markers and lamps, and the light that is baked into it.

use super::{AMBER, Colour, GREEN, Number, Pose, RED, Shape, Turn, V, WHITE, nozzle, pose, turn, v};
use serde_json::{Value as Json, json};

/// An engine of this radius or more is a part of its own, so that it can be shot off.
const COMPONENT_ENGINE: f32 = 500.0;

/// How a part moves over one track.
#[derive(Clone, Copy)]
pub enum Move {
    Slide(V),
    /// About its origin, by degrees about X, Y and Z.
    Swing(V),
}

/// A simpler shape that stands in for a part's own.
pub struct Level {
    /// The distance from which it is drawn, before the detail setting multiplies that.
    pub from: f32,
    pub shape: Shape,
}

pub struct Part {
    pub name: String,
    /// The point that it turns about.
    pub origin: V,
    /// How its own axes lie.
    pub turn: Turn,
    /// The part that it hangs from, which comes just before it.
    pub parent: Option<usize>,
    /// In the model's frame.
    pub shape: Shape,
    /// Its further levels of detail, from the nearest.
    pub coarser: Vec<Level>,
    pub hidden: bool,
    /// Its name, its length in track units, and what it does.
    pub track: Option<(&'static str, f32, Move)>,
}

impl Part {
    fn new(name: String, origin: V, shape: Shape) -> Self {
        Self {
            name,
            origin,
            turn: Turn::identity(),
            parent: None,
            shape,
            coarser: Vec::new(),
            hidden: false,
            track: None,
        }
    }

    pub fn frame(&self) -> Pose {
        pose(self.origin, self.turn)
    }
}

pub struct Marker {
    pub kind: &'static str,
    pub part: usize,
    pub pose: Pose,
    pub size: V,
    pub properties: Json,
}

/// A lamp, in the terms of `docs/models.md` but in the game's units.
#[derive(Clone, Copy, Default)]
pub struct Lamp {
    pub colour: Colour,
    pub flare: f32,
    pub brightness: f32,
    pub range: f32,
    /// Time lit, time dark, and how late it is.
    pub blink: [u32; 3],
}

impl Lamp {
    /// One that shows, but lights nothing.
    pub fn marker(colour: Colour, flare: impl Number) -> Self {
        Self { colour, flare: flare.get(), ..Self::default() }
    }

    pub fn blinking(self, on: u32, off: u32, phase: u32) -> Self {
        Self { blink: [on, off, phase], ..self }
    }

    pub fn lighting(self, brightness: impl Number, range: impl Number) -> Self {
        Self { brightness: brightness.get(), range: range.get(), ..self }
    }
}

/// A light that exists only in the baked colours.
pub struct Flood {
    pub at: V,
    pub colour: Colour,
    pub reach: f32,
}

pub struct Model {
    pub name: String,
    /// The first is the hull.
    pub parts: Vec<Part>,
    pub markers: Vec<Marker>,
    pub floods: Vec<Flood>,
    /// The width that a tiling texture covers.
    pub tile: f32,
    /// Baked light that reaches whatever is in the open.
    pub ambient: Colour,
    /// What the paint at each point is multiplied by.
    pub stain: Box<dyn Fn(V) -> Colour + Sync>,
}

impl Model {
    pub fn new(name: &str, tile: impl Number) -> Self {
        Self {
            name: name.into(),
            parts: vec![Part::new("hull".into(), V::zeros(), Shape::default())],
            markers: Vec::new(),
            floods: Vec::new(),
            tile: tile.get(),
            ambient: [0.13, 0.14, 0.16],
            stain: Box::new(|_| [1.0; 3]),
        }
    }

    /// Adds to the hull.
    pub fn add(&mut self, shape: Shape) {
        self.parts[0].shape += shape;
    }

    pub fn part(&mut self, name: impl Into<String>, origin: V, shape: Shape) -> &mut Part {
        self.parts.push(Part::new(name.into(), origin, shape));
        self.parts.last_mut().expect("a part was just added")
    }

    /// A word and the first number that no part has after it.
    pub fn next_name(&self, word: &str) -> String {
        let is_free = |name: &String| self.parts.iter().all(|part| part.name != *name);
        (0..).map(|number| format!("{word}{number}")).find(is_free).expect("the numbers do not run out")
    }

    pub fn door(&mut self, name: impl Into<String>, origin: V, shape: Shape, length: i32, opening: Move) -> &mut Part {
        let part = self.part(name, origin, shape);
        part.track = Some(("opendoor", length as f32, opening));
        part
    }

    /// Adds a marker to the hull. Those of one kind are numbered in the order in which they are added.
    pub fn mark(&mut self, kind: &'static str, at: V, turn: Turn) -> &mut Marker {
        self.markers.push(Marker {
            kind,
            part: 0,
            pose: pose(at, turn),
            size: V::repeat(100.0),
            properties: json!({}),
        });
        self.markers.last_mut().expect("a marker was just added")
    }

    pub fn lamp(&mut self, at: V, lamp: Lamp) -> &mut Marker {
        let Lamp { colour, flare, brightness, range, blink: [on, off, phase] } = lamp;
        let marker = self.mark("lamp", at, Turn::identity());
        let flare = flare / 100.0;
        let range = range / 100.0;
        marker.properties = json!({ "colour": colour, "flare": flare, "brightness": brightness, "range": range, "on": on, "off": off, "phase": phase });
        marker
    }

    /// Red to port and green to starboard.
    pub fn running_lights(&mut self, port: V, flare: impl Number) {
        self.lamp(port, Lamp::marker(RED, flare));
        self.lamp(v(-port.x, port.y, port.z), Lamp::marker(GREEN, flare));
    }

    pub fn strobe(&mut self, at: V, flare: impl Number) {
        self.lamp(at, Lamp::marker(WHITE, flare).blinking(60, 1500, self.markers.len() as u32 * 230));
    }

    /// A row of amber lamps, down which a flash runs.
    pub fn chaser(&mut self, from: V, to: V, count: u32, flare: impl Number) {
        for index in 0..count {
            self.lamp(
                from.lerp(&to, index as f32 / (count - 1) as f32),
                Lamp::marker(AMBER, flare).blinking(300, 900, index * 110),
            );
        }
    }

    pub fn flood(&mut self, at: V, colour: Colour, strength: impl Number, reach: impl Number) {
        self.floods.push(Flood { at, colour: colour.map(|channel| channel * strength.get()), reach: reach.get() });
    }

    /// A nozzle with its lip here, and its twin if it is off the centre line.
    pub fn engines(&mut self, at: V, radius: impl Number, exhaust: Colour) {
        let radius = radius.get();
        for x in [at.x, -at.x].into_iter().take(if at.x == 0.0 { 1 } else { 2 }) {
            let bell = nozzle(radius, exhaust).at(x, at.y, at.z);
            let part = if radius < COMPONENT_ENGINE {
                self.add(bell);
                0
            } else {
                self.part(self.next_name("engine"), v(x, at.y, at.z), bell);
                self.parts.len() - 1
            };
            self.flame(part, v(x, at.y, at.z), radius, exhaust);
        }
    }

    /// Marks the lip of a part's nozzle.
    pub(super) fn flame(&mut self, part: usize, at: V, radius: f32, exhaust: Colour) {
        let marker = self.mark("engine", at, turn(0, 0, 0));
        marker.part = part;
        marker.size = v(radius, radius, radius * 9.0);
        marker.properties = json!({ "colour": exhaust });
    }
}
