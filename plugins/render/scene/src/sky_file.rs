//! The keys of a file in `skies/`, and the key by which a mission names one.

use sortie_sdk::prelude::*;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The name of a file in skies/.
        #[setting(names = "skies")]
        sky: Option<Located<String>>,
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
    }
}
