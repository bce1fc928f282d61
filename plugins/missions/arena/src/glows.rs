//! The command `set_glow`, which marks a ship out with a light and three turning rings.

use sortie_sdk::{
    command::{Call, Command, Sort, done},
    export::Provide,
    host::HOST,
    paint::{Frame, Painter, PainterRef, SceneRef, Sprite, faded, glow},
    prelude::*,
};

/// The rings' radius, in the ship's own, unless the script gives one.
const USUAL_RADII: f64 = 1.3;
const LARGEST: f64 = 1e6;
/// The light's size, in radii of the rings.
const LIGHT_RADII: f64 = 2.2;
const LIGHT_OPACITY: f32 = 0.55;
/// However far off the light is, it spans this many radians, so that it can be seen.
const LEAST_ANGLE: f64 = 0.035;
const RADIANS_A_TICK: f64 = 0.02;

sortie_sdk::plain! {
    /// A row of the column `sortie.glow`. A ship that does not glow has no radius.
    struct Glow {
        colour: [f32; 3],
        radius: f32,
    }
}

struct Glows {
    game: Game,
    glows: Column<Glow>,
    scene: SceneRef,
}

pub fn provide(host: &Host) -> Result {
    let glows = host.column::<Glow>("sortie.glow")?;
    host.provide("glows", PainterRef::of(Glows { game: Game::new(host)?, glows, scene: host.need(HOST)? }))?;

    let set_glow = move |call: &mut Call| {
        let colour = call.vector(1).map(|channel| channel.clamp(0.0, 1.0)).cast::<f32>().into();
        let is_on = *call.argument(1) != Value::None;
        for ship in call.ships(0)? {
            let usual = USUAL_RADII * call.game.ships.read(call.world, ship).radius;
            let radius = if is_on { call.argument(2).number().unwrap_or(usual) as f32 } else { 0.0 };
            glows.change(call.world, ship, |row| *row = Glow { colour, radius });
        }
        done()
    };
    let help = "Puts a light and turning rings round the ships. The colour is vec(red, green, blue), each from 0 to 1. \
                With none, the glow ends.";
    Command::new("set_glow", help, set_glow)
        .takes("who", Sort::SHIPS)
        .may_take("colour", Sort::VECTOR)
        .may_take("radius", Sort::NUMBER)
        .within(0.0..=LARGEST)
        .provide(host)
}

impl Painter for Glows {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let camera = self.scene.camera()?;
        let mut sprites = Vec::new();
        for (ship, row) in self.glows.iter(view) {
            if row.radius == 0.0 || ship == camera.inside || self.game.is(view, ship, ShipFlags::VANISHED) {
                continue;
            }
            let [red, green, blue] = row.colour;
            let colour = [red, green, blue, 1.0];
            let radius = f64::from(row.radius);
            let position = view.place_at(ship, When::Drawn(frame.blend)).translation.vector;
            let size = (LIGHT_RADII * radius).max(LEAST_ANGLE * (position - camera.pose.position.na()).norm());
            sprites.push(glow(
                &camera,
                position,
                size,
                view.intern("textures/flare.png"),
                faded(colour, LIGHT_OPACITY),
            ));

            let angle = RADIANS_A_TICK * frame.time;
            let turn = about_y(angle) * about_x(angle / 2.0);
            let axes = [Vector::x(), Vector::y(), Vector::z()].map(|axis| (turn * axis * radius).cast::<f32>().into());
            let ring = glow(&camera, position, 0.0, view.intern("textures/ring.png"), colour);
            for first in 0..axes.len() {
                sprites.push(Sprite { across: axes[first], down: axes[(first + 1) % axes.len()], ..ring });
            }
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
