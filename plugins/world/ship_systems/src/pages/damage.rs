//! The damage report: each system on the left, and the crew on the right.

use super::PAGE_WIDTH;
use crate::{
    Systems,
    display::{condition_colour, enemy_colour},
    row::Condition,
};
use sortie_sdk::{
    console::{Response, aye},
    paint::{Align, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};

const FIRST_LINE_TOP: f32 = 18.0;
const LINE_HEIGHT: f32 = 16.0;
const BAR_LEFT: f32 = 136.0;
const BAR_RIGHT: f32 = 184.0;
const CONDITION_LEFT: f32 = 190.0;
const CREW_LEFT: f32 = 258.0;
/// The least room after a column's text.
const GAP: f32 = 4.0;
const NAME_SIZE: f32 = 12.0;
const NOTE_SIZE: f32 = 10.0;

pub fn summary(systems: &Systems, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
    let row = systems.rows.read(world, ship);
    let count = |condition| row.systems().filter(|&system| row.condition(system) == condition).count();
    let hull = 100.0 * systems.game.health(world, ship);
    let damaged = count(Condition::Damaged);
    let offline = count(Condition::Offline);
    let down = row.crew_down.count_ones();
    aye(tr!(
        "Hull {hull}%. Damaged: {damaged}. Offline: {offline}. Crew down: {down}.",
        hull = format_args!("{hull:.0}"),
        damaged = damaged,
        offline = offline,
        down = down
    ))
}

fn line_top(index: usize) -> f32 {
    FIRST_LINE_TOP + LINE_HEIGHT * index as f32
}

pub fn draw(systems: &Systems, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let row = systems.rows.read(view, ship);
    sheet.heading(tr!("Systems"), [0.0, 0.0], Align::Left, theme.colour)?;
    for (index, system) in row.systems().enumerate() {
        let y = line_top(index);
        let condition = row.condition(system);
        let colour = condition_colour(condition, theme);
        sheet.fitted_text(system.wording().title, [0.0, y], Align::Left, NAME_SIZE, BAR_LEFT - GAP, WHITE)?;
        sheet.bar([BAR_LEFT, y + 5.0, BAR_RIGHT, y + 10.0], row.health(system), colour)?;
        let width = CREW_LEFT - CONDITION_LEFT - GAP;
        sheet.fitted_text(condition.wording(), [CONDITION_LEFT, y + 1.0], Align::Left, NOTE_SIZE, width, colour)?;
    }

    sheet.heading(tr!("Crew"), [CREW_LEFT, 0.0], Align::Left, theme.colour)?;
    for (index, member) in systems.crew_of(view, ship).iter().enumerate() {
        let y = line_top(index);
        let write_duty = |duty: &str, colour| sheet.text(duty, [PAGE_WIDTH, y + 1.0], Align::Right, NOTE_SIZE, colour);
        sheet.text(&member.name, [CREW_LEFT, y], Align::Left, NAME_SIZE, WHITE)?;
        if member.is_down {
            write_duty(tr!("Out of action"), enemy_colour(theme))?;
        } else if let Some(system) = row.job_of(index) {
            write_duty(system.wording().title, theme.colour)?;
        } else {
            write_duty(&spoken(&member.post), faded(WHITE, 0.6))?;
        }
    }
    Ok(())
}
