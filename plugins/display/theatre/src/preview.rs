//! The panel that tells a mission's author how the autopilot fares, and how much of its flight is quiet.

use crate::{
    errands::{Errands, SEEDS},
    style::{ACCENT, AMBER, BACKING, BAD, DIM, GOOD, Page, clock, percent},
};
use sortie_sdk::{
    paint::{Align, WHITE, faded},
    prelude::*,
};

const MARGIN: f32 = 12.0;
/// The size of the box that each seed has.
const BOX_WIDTH: f32 = 34.0;
const BOX_HEIGHT: f32 = 20.0;
const HEIGHT: f32 = 88.0;

fn describe_lulls(errands: &Errands) -> String {
    let Some(last_tick) = errands.last_tick else { return String::new() };
    let lulls = &errands.findings.lulls;
    let Some(longest) = lulls.iter().max_by_key(|lull| lull.ticks()) else {
        return tr!("No lull is longer than 15 seconds.").into();
    };
    let quiet_ticks: u32 = lulls.iter().map(|lull| lull.ticks()).sum();
    let quiet_share = f64::from(quiet_ticks) / f64::from(last_tick - errands.findings.launch_tick);
    tr!(
        "{percent}% is lulls. The longest lasts {length}, from {start}.",
        percent = percent(quiet_share),
        length = clock(longest.ticks()),
        start = clock(longest.from)
    )
}

pub fn draw(page: &Page, errands: &Errands) -> Result {
    let inner_width = SEEDS as f32 * BOX_WIDTH;
    let left = page.width - inner_width - 2.0 * MARGIN;
    let sheet = page.sheet.moved([left, MARGIN]);
    sheet.rectangle([-MARGIN, 0.0, inner_width + MARGIN / 2.0, HEIGHT], BACKING)?;
    let heading = match errands.trials.len() {
        0 => tr!("The autopilot is trying ten seeds").into(),
        flown => tr!("The autopilot wins {wins} of {flown}", wins = errands.wins(), flown = flown),
    };
    sheet.fitted_text(&heading, [0.0, 22.0], Align::Left, 15.0, inner_width, ACCENT)?;

    for index in 0..SEEDS as usize {
        let trial = errands.trials.get(index);
        let colour = match trial.map(|trial| &*trial.outcome) {
            Some("success") => GOOD,
            Some("failure") => BAD,
            Some(_) => AMBER,
            None => faded(DIM, 0.4),
        };
        let [left, top] = [index as f32 * BOX_WIDTH, 34.0];
        let [right, bottom] = [left + BOX_WIDTH - 3.0, top + BOX_HEIGHT];
        sheet.rectangle([left, top, right, bottom], faded(colour, 0.3))?;
        sheet.rectangle([left, bottom, right, bottom + 2.0], colour)?;
        if let Some(trial) = trial {
            sheet.text(&clock(trial.ticks), [(left + right) / 2.0, bottom - 6.0], Align::Centre, 10.0, WHITE)?;
        }
    }
    sheet.fitted_text(&describe_lulls(errands), [0.0, 76.0], Align::Left, 12.0, inner_width, AMBER)
}
