//! The panel of the target as the player sees it, with what is left of it. Its origin is its lower right corner.

use crate::{
    colours::{SHIELD, ThemeColours},
    context::{Drawing, ORIGIN},
    hologram::Hologram,
    status::draw_quadrants,
};
use sortie_sdk::{
    abi::game::hull::{Component, Role},
    paint::{Align, Colour, Sheet, WHITE, faded},
    prelude::*,
    words::spoken,
};

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// What the display calls it.
        title: Option<String>,
    }
}

const WIDTH: f32 = 214.0;
const HEIGHT: f32 = 120.0;
const MARGIN: f32 = 9.0;
const TEXT_SIZE: f32 = 11.0;
/// A small ship's picture leaves room round it for its shields and armour.
const CAPITAL_PICTURE_RADIUS: f32 = 46.0;
const SMALL_PICTURE_RADIUS: f32 = 30.0;
const QUADRANTS_RADIUS: f32 = 38.0;

pub fn draw(drawing: &Drawing) -> Result {
    let Drawing { game, view, theme, .. } = *drawing;
    let Some(aim) = drawing.target() else { return Ok(()) };
    let ship = aim.target;
    let sheet = drawing.sheet.moved([-WIDTH, -HEIGHT]);
    sheet.panel([0.0, 0.0, WIDTH, HEIGHT], drawing.colour_of(ship))?;
    draw_names(drawing, &sheet, ship)?;

    let picture = sheet.moved([50.0, 75.0]);
    draw_picture(drawing, &picture, &aim)?;

    let figures = sheet.moved([104.0, 50.0]);
    let health = game.health(view, ship) as f32;
    let hull_label = sheet.pen.fill("Hull {}%", &[&(health * 100.0).ceil()])?;
    draw_labelled_bar(&figures, &hull_label, health, theme.armour(health, theme.colour))?;
    if game.is(view, ship, ShipFlags::CAPITAL) {
        return draw_components(drawing, &figures.moved([0.0, 28.0]), &aim);
    }

    draw_quadrants(drawing, &picture, ship, QUADRANTS_RADIUS)?;
    let hull = game.hulls.read(view, ship);
    let full_shields = (hull.shields.len() as f32 * hull.full_shield).max(1.0);
    let shields = hull.shields.iter().sum::<f32>() / full_shields;
    let shields_label = sheet.pen.fill("Shields {}%", &[&(shields * 100.0).round()])?;
    draw_labelled_bar(&figures.moved([0.0, 26.0]), &shields_label, shields, SHIELD)?;
    let speed = sheet.pen.fill("Speed {}", &[&view.velocity(ship).norm().round()])?;
    figures.text(&speed, [0.0, 54.0], Align::Left, TEXT_SIZE, theme.colour)
}

/// The ship's name and distance, over the name of its type.
fn draw_names(drawing: &Drawing, sheet: &Sheet, ship: Object) -> Result {
    let Drawing { context, game, view, .. } = *drawing;
    let colour = drawing.colour_of(ship);
    sheet.heading(&context.tagged_title(view, ship)?, [MARGIN, 16.0], Align::Left, colour)?;
    sheet.heading(&drawing.range_text(view.position(ship))?, [WIDTH - MARGIN, 16.0], Align::Right, colour)?;

    let type_name = view.text_of(game.ships.read(view, ship).kind);
    let type_file = game.shipyard(view)?.ship_type(type_name.into())?;
    let type_title = TypeKeys::read(&type_file)?.title.unwrap_or_else(|| spoken(type_name));
    sheet.text(&type_title, [MARGIN, 30.0], Align::Left, TEXT_SIZE, WHITE)
}

/// The target, turned as it would look if the player faced it.
fn draw_picture(drawing: &Drawing, sheet: &Sheet, aim: &Aim) -> Result {
    let own = drawing.place(drawing.seat.ship);
    let target = drawing.place(aim.target);
    let facing_it = look_at(own.translation.vector, target.translation.vector, own.rotation);
    let is_capital = drawing.game.is(drawing.view, aim.target, ShipFlags::CAPITAL);
    let hologram = Hologram {
        ship: aim.target,
        highlighted_part: aimed_part(aim),
        rotation: facing_it.rotation.inverse() * target.rotation,
        radius: if is_capital { CAPITAL_PICTURE_RADIUS } else { SMALL_PICTURE_RADIUS },
        colour: drawing.colour_of(aim.target),
    };
    drawing.context.holograms.draw(sheet, drawing.view, &hologram)
}

/// The index of the part that is aimed at, unless the whole ship is.
fn aimed_part(aim: &Aim) -> Option<usize> {
    (aim.part as usize).checked_sub(1)
}

fn draw_labelled_bar(sheet: &Sheet, label: &str, share: f32, colour: Colour) -> Result {
    sheet.text(label, ORIGIN, Align::Left, TEXT_SIZE, WHITE)?;
    sheet.bar([0.0, 5.0, 100.0, 9.0], share, colour)
}

/// A capital ship's chosen component, or how many of each sort it has left.
fn draw_components(drawing: &Drawing, sheet: &Sheet, aim: &Aim) -> Result {
    let components = drawing.game.components_of(drawing.view, aim.target);
    let chosen = components.iter().find(|component| Some(component.part as usize) == aimed_part(aim));
    if let Some(chosen) = chosen
        && let Some(model) = drawing.view.model(aim.target)
    {
        let name = spoken(&model.parts[chosen.part as usize].name);
        return draw_labelled_bar(sheet, &name, chosen.armour / chosen.full_armour, WHITE);
    }

    let sorts =
        [("Turrets {}/{}", Role::TURRET), ("Engines {}/{}", Role::ENGINE), ("Generators {}/{}", Role::GENERATOR)];
    let mut baseline = -2.0;
    for (pattern, role) in sorts {
        let fitted: Vec<&Component> = components.iter().filter(|component| component.role.has(role)).collect();
        if fitted.is_empty() {
            continue;
        }
        let working = fitted.iter().filter(|component| component.armour >= 0.0).count();
        let line = sheet.pen.fill(pattern, &[&working, &fitted.len()])?;
        sheet.text(&line, [0.0, baseline], Align::Left, 10.0, faded(WHITE, 0.8))?;
        baseline += 11.0;
    }
    Ok(())
}
