//! What ships give off and fly through: steam, smoke, shots, flashes, fire, wreckage and dust.
//! It has a random generator of its own, so nothing here touches the simulation's.
//!
//! On each tick `effects` has `weapon_events`, `ship_events`, `beams` and `trails` add to what is `live`:
//! `particles`, `flashes`, `wreckage`, `scars` and `engine_trails`. For each frame those go into a `draw_list`, with
//! the `rounds`, `beams`, `signs` and `cloaks` of the world.

mod beams;
mod check;
mod cloaks;
mod context;
mod deaths;
mod draw_list;
mod dust;
mod effects;
mod engine_trails;
mod engines;
mod fires;
mod flashes;
mod live;
mod looks;
mod overdraw;
mod particles;
mod ragged_fire;
mod rim_light;
mod rounds;
mod scars;
mod ship_events;
mod signs;
mod super_explosion;
mod template;
mod trails;
mod weapon_events;
mod wreckage;

use sortie_sdk::{
    export::Provide,
    paint::{PainterRef, painter},
    prelude::*,
    render::{Format, Pass, SPRITES, image, job},
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "effects",
    description: "Draws shots, beams, explosions, damage, wreckage, smoke, engine trails and space dust.",
    needs: ["missions"],
    presentation: true,
    settings: [Settings::KEYS, template::Template::KEYS, looks::LookTable::KEYS],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether every shot near the camera casts light, and not only the player's last two and two others.
        #[switch(improvement, original = false, improved = true)]
        shot_lights: bool,
        /// Whether the flashes of muzzles and jumps cast light.
        #[switch(improvement, original = false, improved = true)]
        flash_lights: bool,
        /// Whether turrets' muzzles flash.
        #[switch(improvement, original = false, improved = true)]
        turret_flashes: bool,
        /// Whether smoke and fire fade where they meet a hull.
        #[switch(improvement, original = false, improved = true)]
        soft_particles: bool,
        /// Whether far particles are all drawn, and not thinned out.
        #[switch(improvement, original = false, improved = true)]
        full_particles: bool,
        /// Whether puffs of smoke differ in size and shade.
        #[switch(improvement, original = false, improved = true)]
        varied_smoke: bool,
        /// Whether 4,000 scraps stay for two minutes, and not 500 for 20 seconds.
        #[switch(improvement, original = false, improved = true)]
        lasting_debris: bool,
        /// Whether scraps are lit as ships are, and not by every light.
        #[switch(improvement, original = false, improved = true)]
        debris_lights: bool,
        /// Whether small ships leave trails in their engines' colours, and torpedoes glare.
        #[switch(improvement, original = false, improved = true)]
        engine_trails: bool,
        /// Whether flashes and your own bolts are small, so that the target can be seen.
        #[switch(improvement, original = false, improved = true)]
        small_flashes: bool,
        /// Whether small ships have lit edges when they are seen from a cockpit.
        #[switch(improvement, original = false, improved = true)]
        rim_light: bool,
        /// Whether ships lose their own wings, engines and turrets, and are not only cut in quarters.
        #[switch(improvement, original = false, improved = true)]
        ship_pieces: bool,
        /// Whether drones, fighters, bombers, torpedoes and capital ships each blow up in a way of their own.
        #[switch(improvement, original = false, improved = true)]
        varied_kills: bool,
        /// Whether capital ships show scars and fires where they are hurt, and hurt fighters throw sparks.
        #[switch(improvement, original = false, improved = true)]
        battle_damage: bool,
        /// Whether a beam is thick, has a wide halo, and glares where it strikes.
        #[switch(improvement, original = false, improved = true)]
        beam_halo: bool,
        /// Whether fireballs are ragged, have a brighter light that follows them, and burn 128 at once and not 30.
        #[switch(improvement, original = false, improved = true)]
        fuller_fireballs: bool,
        /// Whether shock waves are round, and not of eight sides.
        #[switch(improvement, original = false, improved = true)]
        round_shockwaves: bool,
        /// Whether a shield is smooth and shows 16 hits at once, and is not of flat faces with 8.
        #[switch(improvement, original = false, improved = true)]
        smooth_shields: bool,
        /// Whether a retail mission's greatest explosion has a ball of three layers, and casts a lilac light.
        #[switch(improvement, original = false, improved = true)]
        fine_super_explosion: bool,
        /// Whether the glow of earlier hits stays on a capital ship's shield when another lands.
        #[switch(fix, original = false, improved = true)]
        fix_capital_shields: bool,
        /// How many times over smoke and fire may cover the picture. Past that they are drawn with fewer puffs, which
        /// saves a slow machine much time in a close explosion.
        #[setting(default = 100.0, range = 0.5..=100.0)]
        overdraw: f64,
        /// How bright flashes and their light are, and how much engines flicker.
        #[setting(default = 1.0, range = 0.0..=1.0)]
        flashing: f64,
    }
}

/// The radius of the ship that explosions, smoke and scraps are sized for. Their `scale` is 1 for such a ship.
const FIGHTER_RADIUS: f64 = 700.0;

/// 2³² over the golden ratio, which takes neighbouring numbers far apart.
const SCATTER: u32 = 0x9e37_79b9;

/// A generator that starts the same for three ticks at a time, for flames to flicker by.
fn flicker_random(tick: u32, salt: u32) -> Random {
    const TICKS_PER_FLICKER: u32 = 3;
    Random((salt ^ (tick / TICKS_PER_FLICKER)).wrapping_mul(SCATTER))
}

/// Replaces the host's pass `sprites` with one whose shader knows how far behind each pixel the nearest hull is.
fn soft_sprites_pass() -> Pass {
    let pass = Pass::new("sprites", SPRITES, |gpu, _, scene| {
        let world = gpu.describe("world".into())?;
        gpu.make("solid_depth".into(), &image(world.size, Format::DEPTH))?;
        gpu.copy("world".into(), "solid_depth".into())?;
        gpu.draw_sprites(&job("world", "soft_sprites.glsl", &[]), scene)
    });
    pass.writes(&["world", "solid_depth"])
}

fn start(host: &Host) -> Result {
    check::provide(host)?;
    if !host.is_drawn() {
        return Ok(());
    }
    let settings: Settings = host.settings()?;
    if settings.soft_particles {
        soft_sprites_pass().provide(host)?;
    }
    let effects = Rc::new(effects::Effects::new(host, &settings)?);
    host.provide("effects", ObserverRef::of(effects.clone()))?;
    host.provide_ranked("effects", painter::SCENE, PainterRef::of(effects))?;
    host.provide_ranked("engines", painter::SCENE, PainterRef::of(engines::EngineFlames::new(host, &settings)?))?;
    host.provide_ranked("dust", painter::SCENE, PainterRef::of(dust::Dust::new(host)?))
}
