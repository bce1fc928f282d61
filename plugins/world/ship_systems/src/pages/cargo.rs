//! The list of stores and upgrades.

use super::PAGE_WIDTH;
use crate::{Systems, display::friend_colour, keys::Upgrade};
use sortie_sdk::{
    console::{Response, aye},
    paint::{Align, Sheet, Theme, WHITE, faded},
    prelude::*,
};

const LINE_HEIGHT: f32 = 18.0;
const UPGRADES_TOP: f32 = 88.0;
const UPGRADE_HEIGHT: f32 = 32.0;
const TEXT_SIZE: f32 = 13.0;

pub fn summary(systems: &Systems, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
    let row = systems.rows.read(world, ship);
    aye(tr!(
        "Torpedoes in the hold: {torpedoes}. Upgrades: {upgrades}.",
        torpedoes = row.torpedoes,
        upgrades = row.upgrades.count_ones()
    ))
}

fn effect(upgrade: Upgrade) -> &'static str {
    match upgrade {
        Upgrade::JumpDrive => tr!("A warp takes a third of the energy."),
        Upgrade::LaserCouplings => tr!("The guns recharge half as fast again."),
        Upgrade::PhasedLasers => tr!("Every shot deals half as much again."),
        Upgrade::LayeredShields => tr!("The shields hold half as much again."),
        Upgrade::AntimatterTorpedoes => tr!("The last rack is loaded. Stand well back."),
    }
}

pub fn draw(systems: &Systems, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let row = systems.rows.read(view, ship);
    let stores = [
        (tr!("Energy"), row.charge as u32),
        (tr!("Torpedoes in the hold"), row.torpedoes),
        (tr!("Decoys"), systems.game.arms.read(view, ship).countermeasures),
    ];
    sheet.heading(tr!("Stores"), [0.0, 0.0], Align::Left, theme.colour)?;
    let mut y = LINE_HEIGHT;
    for (name, count) in stores {
        sheet.text(name, [0.0, y], Align::Left, TEXT_SIZE, WHITE)?;
        sheet.text(&count.to_string(), [PAGE_WIDTH, y], Align::Right, TEXT_SIZE, theme.colour)?;
        y += LINE_HEIGHT;
    }

    sheet.heading(tr!("Upgrades"), [0.0, UPGRADES_TOP], Align::Left, theme.colour)?;
    let mut y = UPGRADES_TOP + LINE_HEIGHT;
    for upgrade in Upgrade::ALL {
        let name = upgrade.wording().title;
        if row.has_upgrade(upgrade) {
            sheet.text(name, [0.0, y], Align::Left, TEXT_SIZE, WHITE)?;
            sheet.text(tr!("Fitted"), [PAGE_WIDTH, y], Align::Right, 12.0, friend_colour(theme))?;
        } else {
            let grey = faded(WHITE, 0.45);
            sheet.text(name, [0.0, y], Align::Left, TEXT_SIZE, grey)?;
            sheet.text(tr!("Not found"), [PAGE_WIDTH, y], Align::Right, 12.0, grey)?;
        }
        sheet.text(effect(upgrade), [0.0, y + 15.0], Align::Left, 10.0, faded(WHITE, 0.55))?;
        y += UPGRADE_HEIGHT;
    }
    Ok(())
}
