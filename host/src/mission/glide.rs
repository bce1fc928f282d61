//! Carries bodies and parts toward their next step, a quarter of the way on each tick.

use super::Store;
use sortie_sdk::{
    abi::{host::world::PartState, space::TICKS_PER_STEP},
    forecast::glide,
    parts::length,
    prelude::*,
};

pub fn advance(store: &Store, tick: u32) {
    let ticks_to_go = (TICKS_PER_STEP - tick % TICKS_PER_STEP) % TICKS_PER_STEP;
    // The share of what is left: a quarter, a third, a half, and then all of it.
    let share = 1.0 / f64::from(ticks_to_go + 1);
    for (body, figure) in store.bodies.iter().zip(store.figures.iter()).take(store.slots()) {
        body.update(|mut body| {
            glide(&mut body, tick);
            body
        });

        let figure = figure.get();
        for (index, cell) in store.parts[figure.first_part as usize..][..figure.parts as usize].iter().enumerate() {
            let mut part = cell.get();
            if part.track == 0 || (part.speed == 0.0 && part.before == part.next) {
                continue;
            }
            part.before = part.time;
            part.time = if ticks_to_go == 0 { part.next } else { part.time + (part.next - part.time) * share as f32 };
            if ticks_to_go == 0 && part.speed != 0.0 {
                let model = store.models.get(figure.model);
                let track = model.and_then(|model| model.parts.get(index)?.tracks.get(part.track as usize - 1));
                animate(&mut part, track.map_or(0.0, length));
            }
            cell.set(part);
        }
    }
}

/// Works out a part's time on the coming step.
fn animate(part: &mut PartState, length: f32) {
    part.next = part.time + part.speed;
    match part.repeat {
        Repeat::LOOP if length > 0.0 => {
            let laps = (part.time / length).floor() * length;
            part.before -= laps;
            part.time -= laps;
            part.next -= laps;
        }
        Repeat::BACK_AND_FORTH if !(0.0..=length).contains(&part.next) => {
            let reflected = if part.next < 0.0 { -part.next } else { 2.0 * length - part.next };
            part.next = reflected.clamp(0.0, length);
            part.speed = -part.speed;
        }
        Repeat::BACK_AND_FORTH => {}
        _ if part.next <= 0.0 || part.next >= length => {
            part.next = part.next.clamp(0.0, length);
            part.speed = 0.0;
        }
        _ => {}
    }
}
