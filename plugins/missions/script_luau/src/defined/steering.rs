//! What an order's `update` may return, and how that flies the ship.

use super::table::KnownTable;
use crate::values::as_vector;
use mlua::Value as Luau;
use sortie_sdk::{
    order::{Flying, Then},
    prelude::*,
    words,
};

const KEYS: [&str; 9] = ["toward", "face", "throttle", "pitch", "yaw", "roll", "strafe", "afterburner", "fire"];
/// A point this near the ship gives it no way to turn.
const NEAREST_POINT: f64 = 1e-3;
/// Sums with a point that is further away than this would not stay finite.
const FURTHEST_POINT: f64 = 1e15;

pub fn obey(flying: &mut Flying, returned: &Luau) -> Result<Then> {
    match returned {
        Luau::Nil => Ok(Then::Hold),
        Luau::String(word) => match &*word.to_string_lossy() {
            "done" => Ok(Then::Done),
            "arrived" => Ok(Then::Arrived),
            other => Err(words::unknown(format_args!("update cannot return {other:?}"), other, &["done", "arrived"])),
        },
        _ => steer(flying, &KnownTable::new(returned, "what update returns", &KEYS)?).map(Then::Steer),
    }
}

fn steer(flying: &mut Flying, steering: &KnownTable) -> Result<Controls> {
    let input = |key: &str| Ok::<_, Error>(steering.number(key)?.map(|value| value.clamp(-1.0, 1.0) as f32));
    let throttle = input("throttle")?.map(|throttle| throttle.max(0.0));
    let mut controls = match (point(flying, steering, "toward")?, point(flying, steering, "face")?) {
        (Some(_), Some(_)) => return Err(Error::new("update returns both toward and face").help("give one of them.")),
        (Some(point), None) => flying.toward(point, throttle.unwrap_or(1.0).into()),
        (None, Some(point)) => Controls { throttle: throttle.unwrap_or(0.0), ..flying.helm().face(point) },
        (None, None) => Controls { throttle: throttle.unwrap_or(0.0), ..Controls::default() },
    };
    controls.pitch = input("pitch")?.unwrap_or(controls.pitch);
    controls.yaw = input("yaw")?.unwrap_or(controls.yaw);
    controls.roll = input("roll")?.unwrap_or(controls.roll);
    controls.strafe = input("strafe")?.unwrap_or(controls.strafe);
    if steering.flag("afterburner")? {
        controls.burn = Burn::AFTERBURNER;
    }
    let is_firing = steering.flag("fire")?;
    flying.combat.aims.change(flying.world, flying.ship, |aim| aim.triggers.set(Triggers::GUNS, is_firing));
    Ok(controls)
}

/// The point that a key gives, as a vector or by name. There is none if the ship is there, or what is named has gone.
fn point(flying: &Flying, steering: &KnownTable, key: &str) -> Result<Option<Vector>> {
    let point = match steering.get(key) {
        Luau::String(name) => {
            let object = flying.combat.first_named(flying.world, &name.to_string_lossy())?;
            if object == Object::NONE { None } else { Some(flying.world.position(object)) }
        }
        _ => {
            let within_reach = |value: &Luau| as_vector(value).filter(|point| point.amax() <= FURTHEST_POINT);
            steering.read(key, "a name, or a vector that lies in the world", within_reach)?
        }
    };
    Ok(point.filter(|point| (point - flying.world.position(flying.ship)).norm() > NEAREST_POINT))
}
