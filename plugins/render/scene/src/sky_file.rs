//! The keys of a file in `skies/`, and the keys by which a mission names one and fills it with fog.

use crate::fog::Fog;
use sortie_sdk::prelude::*;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The name of a file in skies/.
        #[setting(names = "skies")]
        sky: Option<Located<String>>,
        /// A nebula's fog, which fills the whole of the mission's space.
        fog: Option<Fog>,
    }

    pub struct SkyFile in "sky" {
        /// The model that is drawn round everything.
        #[setting(names = "models")]
        dome: Option<Located<String>>,
        /// The direction of the sun.
        #[setting(default = Vector::new(1.0, -0.5, 0.2))]
        sun: Vector,
        /// The colour of its light.
        #[setting(default = Vector::new(1.0, 1.0, 0.8), range = 0.0..=4.0)]
        sun_colour: Vector,
        /// The direction that the fill light comes from.
        #[setting(default = Vector::new(-1.0, 0.5, 0.0))]
        fill: Vector,
        /// The fill light's colour, which is usually the nebula's.
        #[setting(default = Vector::new(0.24, 0.5, 1.0), range = 0.0..=4.0)]
        fill_colour: Vector,
        /// How many stars there are.
        #[setting(default = 5000, range = 0..=100_000)]
        stars: u32,
        /// How many far lumps of ice tumble in a band round the sky.
        #[setting(default = 0, range = 0..=10_000)]
        ice: u32,
        /// Planets and moons, the farthest first.
        planet: Vec<Planet>,
    }

    pub struct Planet in "sky.planet" {
        /// The path of its picture, whose top is toward -Y.
        #[setting(names = sortie_sdk::check::PATHS)]
        picture: String,
        /// The direction of its centre.
        direction: Vector,
        /// How wide its picture is, in degrees.
        #[setting(range = 0.0..=150.0)]
        size: f64,
        /// The colour of the ring of air round its edge. With none it has no ring.
        #[setting(range = 0.0..=1.0)]
        haze: Option<Vector>,
        /// The share of its picture's width that the globe fills, which places that ring.
        #[setting(default = 0.93, range = 0.0..=1.0)]
        globe: f64,
    }
}
