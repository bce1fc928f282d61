//! The order `jump_in`: a ship appears in a flash behind its place beside the target, and slows as it flies up to it.

use crate::{MissionKeys, set_targetable, views};
use sortie_sdk::{
    events::JumpedIn,
    helm::Helm,
    math::{locate, nose},
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "jump_in";

sortie_sdk::settings! {
    pub struct Record in "mission.ship" {
        /// Whether it comes out of a jump as it is made, and flies in to its position.
        #[setting(default = false)]
        jump_in: bool,
    }
}

/// The order's stages.
const APPEARING: u32 = 0;
const FLASHING: u32 = 1;
const SLOWING: u32 = 2;
const SPREADING: u32 = 3;

/// The least distance between ships that come in together.
const SPACING: f64 = 3000.0;
/// The share of its first speed that a ship loses on each tick.
const SLOWING_A_TICK: f64 = 0.003;
/// Spreading out, a ship pitches and rolls by this much for each place that it is from the middle.
const SPREADING_INPUT: f32 = 0.5;
const FLASH_TIME: Ticks = Ticks(20);
const SLOWING_TIME: Ticks = Ticks(333);

/// How a ship of some size comes in.
struct Approach {
    /// How far back it appears.
    distance: f64,
    /// Its first speed, in units a step.
    speed: f64,
    /// The throttle that it is left with.
    throttle: f32,
}

impl Approach {
    const SMALL: Self = Self { distance: 25_000.0, speed: 600.0, throttle: 1.0 };
    const CAPITAL: Self = Self { distance: 100_000.0, speed: 2400.0, throttle: 0.0 };

    fn of(helm: &Helm) -> Self {
        if helm.is_capital { Self::CAPITAL } else { Self::SMALL }
    }
}

pub fn update(flying: &mut Flying) -> Result<Then> {
    let age = Ticks(flying.age());
    match flying.memory.stage {
        APPEARING => appear(flying, is_tight(flying)?),
        FLASHING if age >= FLASH_TIME => {
            flying.ship().set_flag(ShipFlags::VANISHED, false);
            flying.enter(SLOWING);
        }
        SLOWING if age >= SLOWING_TIME => {
            if flying.task.index <= 0 || !is_tight(flying)? {
                return Ok(Then::Arrived);
            }
            flying.carry(false);
            flying.enter(SPREADING);
            let roll = SPREADING_INPUT * places_from_middle(flying.task.number) as f32;
            return Ok(Then::Steer(Controls { pitch: roll.abs(), roll, throttle: 1.0, ..Controls::default() }));
        }
        SPREADING if age.0 >= flying.task.index.cast_unsigned() => return Ok(Then::Arrived),
        _ => {}
    }
    if flying.memory.stage == SLOWING {
        fly_in(flying);
    }
    Ok(Then::Hold)
}

fn is_tight(flying: &Flying) -> Result<bool> {
    Ok(flying.combat.mission::<MissionKeys>(flying.world)?.tight_jumps)
}

/// In a tight line the first ship is in the middle, the second on its left, and the third on its right.
fn places_from_middle(number: u32) -> f64 {
    let out = f64::from(number.div_ceil(2));
    if number.is_multiple_of(2) { out } else { -out }
}

/// How far to the right of the target a ship lines up. They are numbered from 0, to the right and the left in turn.
fn place_in_line(number: u32, clearance: f64, spacing: f64) -> f64 {
    let distance = clearance + f64::from(number / 2 + 1) * spacing;
    if number.is_multiple_of(2) { distance } else { -distance }
}

/// Where a ship appears. With no target, it makes for where it is.
fn starting_place(flying: &Flying, is_tight: bool) -> Place {
    let helm = flying.helm();
    let target = flying.task.target;
    let mut destination = helm.place;
    let mut right = 0.0;
    if flying.world.is_alive(target) {
        let own_room = if helm.is_capital { helm.radius } else { 0.0 };
        let clearance = flying.combat.ships.read(flying.world, target).radius + own_room;
        destination = flying.world.place(target);
        right = if is_tight {
            SPACING * places_from_middle(flying.task.number)
        } else {
            place_in_line(flying.task.number, clearance, SPACING.max(2.0 * helm.radius))
        };
    }
    let position = locate(&destination, Vector::new(right, 0.0, -Approach::of(&helm).distance));
    place(position, destination.rotation)
}

fn appear(flying: &mut Flying, is_tight: bool) {
    let start = starting_place(flying, is_tight);
    flying.world.put(flying.ship, &start);
    flying.carry(true);
    flying.ship().set_velocity(Vector::zeros()).set_flag(ShipFlags::JUMPING, true).set_flag(ShipFlags::VANISHED, true);
    set_targetable(flying, false);
    flying.cut_to(Some(views::JUMP_IN));
    flying.world.emit(JumpedIn { ship: flying.ship });
    flying.enter(FLASHING);
}

/// It never slows below its cruising speed.
fn fly_in(flying: &mut Flying) {
    let helm = flying.helm();
    let approach = Approach::of(&helm);
    let speed = (approach.speed * (1.0 - SLOWING_A_TICK * f64::from(flying.age()))).max(helm.cruise);
    flying.send_to(&place(helm.position() + nose(&helm.place) * speed, helm.place.rotation));
    flying.ship().set_throttle(approach.throttle);
}

/// Gives the order to each new ship whose record asks for it.
pub struct JumpInFitter {
    game: Game,
}

impl JumpInFitter {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)? })
    }
}

impl Fitter for JumpInFitter {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if Record::read(&ship.record)?.jump_in {
                self.game.order(world, ship.object, Name::new(NAME), Object::NONE)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_line_up_right_and_left_in_turn_beyond_the_clearance() {
        let line = [0, 1, 2, 3].map(|number| place_in_line(number, 500.0, 3000.0));
        assert_eq!(line, [3500.0, -3500.0, 6500.0, -6500.0]);
    }
}
