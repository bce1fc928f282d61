//! When the six vents of a player's hangar blow. The `effects` plugin draws what they let out.

use crate::{
    Yamato,
    bay::{FIRST_DOOR, SECOND_DOOR},
};
use sortie_sdk::{events::Particles, launch::prelude::*};
use std::ops::Range;

sortie_sdk::choice! {
    pub enum Steam {
        /// Full brightness.
        Original = "original",
        /// About a third as bright, and otherwise the same.
        Soft = "soft",
    }
}

impl Steam {
    fn brightness(self) -> f64 {
        match self {
            Self::Original => 1.0,
            Self::Soft => 0.35,
        }
    }
}

/// One vent. Its vectors are in the frame of its part.
struct Vent {
    /// The role of the hangar's part that it is on.
    part: &'static str,
    at: Vector,
    direction: Vector,
    /// How far each puff may stray from that direction, along each axis.
    spread: Vector,
}

impl Vent {
    const fn in_hull(at: Vector, direction: Vector) -> Self {
        Self { part: "hull", at, direction, spread: Vector::new(0.0, 0.1, 0.1) }
    }

    const fn in_door(part: &'static str, at: Vector, direction: Vector) -> Self {
        Self { part, at, direction, spread: Vector::new(0.1, 0.1, 0.1) }
    }
}

const HULL_VENTS: [Vent; 2] = [
    Vent::in_hull(Vector::new(-779.0, -600.0, 40.0), Vector::new(1.0, 0.0, 0.0)),
    Vent::in_hull(Vector::new(935.0, -600.0, 40.0), Vector::new(-1.0, 0.0, 0.0)),
];
const DOOR_VENTS: [Vent; 4] = [
    Vent::in_door(SECOND_DOOR, Vector::new(-370.0, -610.0, -25.0), Vector::new(0.5, 0.5, -1.0)),
    Vent::in_door(SECOND_DOOR, Vector::new(-370.0, 450.0, -25.0), Vector::new(0.5, -0.5, -1.0)),
    Vent::in_door(FIRST_DOOR, Vector::new(370.0, -610.0, -25.0), Vector::new(-0.5, 0.5, -1.0)),
    Vent::in_door(FIRST_DOOR, Vector::new(370.0, 450.0, -25.0), Vector::new(-0.5, -0.5, -1.0)),
];

/// How long the door vents blow.
const DOOR_BURST: Ticks = Ticks(200);
/// The ticks before a hull vent first blows.
const FIRST_PAUSE: Range<u32> = 0..100;
/// The ticks for which it blows.
const BURST: Range<u32> = 20..100;
/// The ticks between its bursts.
const PAUSE: Range<u32> = 20..120;
/// For each hull vent, the index in a launch's memory of the tick after which it next blows.
const NEXT_BURST: [usize; 2] = [1, 2];

/// Draws from the shared generator.
fn draw_within(launch: &mut Yamato, range: Range<u32>) -> u32 {
    range.start + launch.world.draw() % (range.end - range.start)
}

/// Only the ship's own player sees and hears it.
fn blow(launch: &mut Yamato, vent: &Vent, length: Ticks) {
    let Some(hangar) = launch.hangar() else { return };
    let Some(part) = launch.world.part(hangar, vent.part) else { return };
    let steam = Particles {
        name: "steam".into(),
        on: hangar,
        part: Some(part as u32),
        at: vent.at.abi(),
        direction: vent.direction.abi(),
        spread: vent.spread.abi(),
        ticks: Some(length.0),
        brightness: Some(launch.settings.steam.brightness()),
        seat: launch.seat_number(),
    };
    launch.world.emit(steam);
    let heard_at = locate(&launch.world.part_place(hangar, part, When::Now), vent.at);
    launch.sound_for_player_at("steam", heard_at);
}

pub fn open_door_vents(launch: &mut Yamato) {
    for vent in &DOOR_VENTS {
        blow(launch, vent, DOOR_BURST);
    }
}

pub fn prime_hull_vents(launch: &mut Yamato) {
    for index in NEXT_BURST {
        let next = launch.now() + draw_within(launch, FIRST_PAUSE);
        launch.change(|state| state.memory[index] = next);
    }
}

/// They blow, on and off, for as long as there is a hangar.
pub fn run_hull_vents(launch: &mut Yamato) {
    if launch.hangar().is_none() {
        return;
    }
    for (vent, index) in HULL_VENTS.iter().zip(NEXT_BURST) {
        if launch.now() > launch.state().memory[index] {
            let burst = draw_within(launch, BURST);
            let pause = draw_within(launch, PAUSE);
            let next = launch.now() + burst + pause;
            launch.change(|state| state.memory[index] = next);
            blow(launch, vent, Ticks(burst));
        }
    }
}
