//! What surfaces are made of, and the colours that the fleets share.

pub type Colour = [f32; 3];

/// Each is one material of a model.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Material {
    Panels,
    Machinery,
    Rock,
    Stripes,
    Cells,
    Plain,
    Glass,
    /// Unlit.
    Glow,
    /// Unlit instruments.
    Screens,
    /// Letters and badges, laid over a hull.
    Markings,
    /// Rows of lit windows, added to a hull.
    Windows,
    /// The inside of a sky's dome.
    Sky,
}

impl Material {
    pub fn is_lit(self) -> bool {
        !matches!(self, Self::Glow | Self::Screens | Self::Windows | Self::Sky)
    }

    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Markings | Self::Windows)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub material: Material,
    pub colour: Colour,
}

impl Paint {
    pub const fn new(material: Material, colour: Colour) -> Self {
        Self { material, colour }
    }

    pub fn shaded(self, by: f32) -> Self {
        Self { colour: self.colour.map(|channel| (channel * by).min(1.0)), ..self }
    }
}

pub const fn panels(colour: Colour) -> Paint {
    Paint::new(Material::Panels, colour)
}

pub const fn plain(colour: Colour) -> Paint {
    Paint::new(Material::Plain, colour)
}

pub const fn glow(colour: Colour) -> Paint {
    Paint::new(Material::Glow, colour)
}

pub const MACHINERY: Paint = Paint::new(Material::Machinery, [0.72, 0.75, 0.8]);
pub const STRIPES: Paint = Paint::new(Material::Stripes, [1.0; 3]);
pub const GLASS: Paint = Paint::new(Material::Glass, [0.07, 0.14, 0.22]);
pub const STEEL: Paint = panels([0.5, 0.53, 0.58]);
pub const IRON: Paint = plain([0.17, 0.18, 0.21]);

pub const RED: Colour = [1.0, 0.08, 0.04];
pub const GREEN: Colour = [0.1, 1.0, 0.3];
pub const AMBER: Colour = [1.0, 0.62, 0.15];
pub const WHITE: Colour = [0.95, 0.97, 1.0];
pub const ICE: Colour = [0.55, 0.8, 1.0];

/// The colours of one fleet.
#[derive(Clone, Copy)]
pub struct Livery {
    pub hull: Paint,
    pub armour: Paint,
    pub accent: Paint,
    pub lights: Colour,
    pub exhaust: Colour,
}

/// The player's navy: long, pale and faceted, with orange bands and blue drives.
pub const NAVY: Livery = Livery {
    hull: panels([0.86, 0.88, 0.9]),
    armour: panels([0.33, 0.42, 0.55]),
    accent: panels([1.0, 0.46, 0.1]),
    lights: [1.0, 0.92, 0.74],
    exhaust: [0.35, 0.62, 1.0],
};

/// The raiders: dark, heavy and barbed, with oxblood armour and orange drives.
pub const RAIDERS: Livery = Livery {
    hull: panels([0.47, 0.45, 0.44]),
    armour: panels([0.62, 0.15, 0.11]),
    accent: panels([0.9, 0.78, 0.55]),
    lights: [1.0, 0.55, 0.2],
    exhaust: [1.0, 0.42, 0.12],
};

/// Civilians: white and rounded, with teal and yellow.
pub const CIVIL: Livery = Livery {
    hull: panels([0.98, 0.97, 0.93]),
    armour: panels([0.1, 0.52, 0.58]),
    accent: panels([1.0, 0.78, 0.15]),
    lights: [1.0, 0.95, 0.82],
    exhaust: [0.4, 0.9, 1.0],
};
