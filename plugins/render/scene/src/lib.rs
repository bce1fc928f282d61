//! Fills the scene list with the world's objects, their lamps, and the sky.

mod backdrop;
mod bench;
mod cut_ends;
mod fog;
mod frustum;
mod haze;
mod hung;
mod ice;
mod lamps;
mod objects;
mod sky;
mod sky_file;
mod stars;
mod wrecks;

use sortie_sdk::{
    abi::host::tools::ScenarioRef,
    paint::{PainterRef, painter},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "scene",
    description: "Puts ships, their lamps and the sky in the picture.",
    needs: ["missions"],
    presentation: true,
    settings: [
        Settings::KEYS,
        sky_file::MissionKeys::KEYS,
        sky_file::SkyFile::KEYS,
        sky_file::Planet::KEYS,
        fog::Fog::KEYS,
        hung::MunitionKeys::KEYS,
    ],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Multiplies the distance out to which each level of detail is used.
        #[setting(default = 3.0, range = 0.5..=24.0)]
        detail: f64,
        /// Whether the finer levels of detail reach eight times as far again.
        #[switch(improvement, original = false, improved = true)]
        far_detail: bool,
        /// Whether stars fade near the sun.
        #[switch(improvement, original = false, improved = true)]
        sun_hides_stars: bool,
        /// Whether the sun's picture is eight times as fine.
        #[switch(improvement, original = false, improved = true)]
        smooth_sun: bool,
        /// Whether the air round a planet is a smooth ring that fades into the night, and not 20 pieces that stop there.
        #[switch(improvement, original = false, improved = true)]
        planet_haze: bool,
        /// Whether a sky's ice is drawn out to the corners of a wide view, and not only within 49 degrees of its middle.
        #[switch(improvement, original = false, improved = true)]
        full_ice_field: bool,
        /// Whether a hangar's steady lamps are real lights that reach the ship, and not baked into its walls.
        #[switch(improvement, original = false, improved = true)]
        real_steady_lights: bool,
        /// The name of the file in skies/ for a mission that names none.
        #[setting(default = "halcyon".into())]
        sky: String,
    }
}

fn start(host: &Host) -> Result {
    host.provide("render", ScenarioRef::of(bench::Parade))?;
    host.provide("dogfight", ScenarioRef::of(bench::Dogfight))?;

    let sky = Rc::new(sky::SkyPainter::new(host)?);
    host.provide("sky", ObserverRef::of(sky.clone()))?;
    host.provide_ranked("sky", painter::SCENE - 1, PainterRef::of(sky))?;
    host.provide_ranked("objects", painter::SCENE, PainterRef::of(objects::ObjectPainter::new(host)?))
}
