//! The panel of the target as the player sees it, with what is left of it. Its origin is its lower right corner,
//! or on a cockpit's screen its middle.

use crate::{
    colours::{SHIELD, ThemeColours},
    context::{Drawing, ORIGIN},
    hologram::Hologram,
    lettering::fitted_size,
    status::draw_quadrants,
};
use sortie_sdk::{
    abi::game::hull::{Component, Role},
    paint::{Align, Colour, Point, Sheet, WHITE, faded},
    prelude::*,
    words::{phrase, spoken},
};

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// What the display calls it.
        title: Option<String>,
    }
}

/// How the panel is laid out, from its upper left corner.
struct Shape {
    width: f32,
    margin: f32,
    /// The middle of the picture, and what its size is multiplied by.
    picture: Point,
    picture_scale: f32,
    /// Where the figures start.
    figures_left: f32,
}

impl Shape {
    const PANEL: Self =
        Self { width: 214.0, margin: 9.0, picture: [50.0, 75.0], picture_scale: 1.0, figures_left: 104.0 };
    const SCREEN: Self =
        Self { width: 160.0, margin: 7.0, picture: [41.0, 75.0], picture_scale: 0.86, figures_left: 83.0 };

    fn of(drawing: &Drawing) -> &'static Self {
        if drawing.is_on_screen() { &Self::SCREEN } else { &Self::PANEL }
    }

    fn figures_width(&self) -> f32 {
        self.width - self.margin - self.figures_left
    }
}

const HEIGHT: f32 = 120.0;
const TITLE_SIZE: f32 = 13.0;
const TEXT_SIZE: f32 = 11.5;
/// A small ship's picture leaves room round it for its shields and armour.
const CAPITAL_PICTURE_RADIUS: f32 = 46.0;
const SMALL_PICTURE_RADIUS: f32 = 30.0;
const QUADRANTS_RADIUS: f32 = 38.0;

pub fn draw(drawing: &Drawing) -> Result {
    let Drawing { game, view, theme, .. } = *drawing;
    let Some(aim) = drawing.target() else {
        if drawing.is_on_screen() {
            drawing.sheet.heading(tr!("No target"), ORIGIN, Align::Centre, faded(theme.colour, 0.6))?;
        }
        return Ok(());
    };
    let ship = aim.target;
    let shape = Shape::of(drawing);
    let mut sheet = drawing.sheet.without_outlines();
    if drawing.is_on_screen() {
        sheet = sheet.moved([-shape.width / 2.0, -HEIGHT / 2.0]);
    } else {
        sheet = sheet.moved([-shape.width, -HEIGHT]);
        sheet.panel([0.0, 0.0, shape.width, HEIGHT], drawing.colour_of(ship))?;
    }
    draw_names(drawing, &sheet, ship)?;

    let mut picture = sheet.moved(shape.picture);
    picture.scale *= shape.picture_scale;
    draw_picture(drawing, &picture, &aim)?;

    let figures = sheet.moved([shape.figures_left, 50.0]);
    let health = game.health(view, ship) as f32;
    let hull_label = tr!("Hull {percent}%", percent = (health * 100.0).ceil());
    draw_labelled_bar(drawing, &figures, &hull_label, health, theme.armour(health, theme.colour))?;
    if game.is(view, ship, ShipFlags::CAPITAL) {
        return draw_components(drawing, &figures.moved([0.0, 28.0]), &aim);
    }

    draw_quadrants(drawing, &picture, ship, QUADRANTS_RADIUS)?;
    let shields = shield_share(drawing, ship);
    let shields_label = tr!("Shields {percent}%", percent = (shields * 100.0).round());
    draw_labelled_bar(drawing, &figures.moved([0.0, 26.0]), &shields_label, shields, SHIELD)?;
    let speed = tr!("Speed {speed}", speed = sheet.speed(view.velocity(ship).norm())?);
    let size = fitted_size(&sheet, &speed, TEXT_SIZE, shape.figures_width())?;
    figures.text(&speed, [0.0, 54.0], Align::Left, size, theme.colour)
}

/// What is left of the weakest shield, which is the one that the ship dies through, or else of all four.
fn shield_share(drawing: &Drawing, ship: Object) -> f32 {
    let hull = drawing.game.hulls.read(drawing.view, ship);
    if drawing.context.settings.sparse_marks {
        let weakest = hull.shields.into_iter().fold(f32::INFINITY, f32::min);
        return weakest.max(0.0) / hull.full_shield.max(1.0);
    }
    let full_shields = (hull.shields.len() as f32 * hull.full_shield).max(1.0);
    hull.shields.iter().sum::<f32>() / full_shields
}

/// The ship's name and distance, over the name of its type, or once it has been scanned its cargo.
fn draw_names(drawing: &Drawing, sheet: &Sheet, ship: Object) -> Result {
    let Drawing { context, game, view, .. } = *drawing;
    let &Shape { width, margin, .. } = Shape::of(drawing);
    let colour = drawing.colour_of(ship);
    let range = drawing.range_text(view.position(ship))?;
    sheet.text(&range, [width - margin, 17.0], Align::Right, TITLE_SIZE, colour)?;
    let title = context.tagged_title(view, ship)?;
    let room = width - 3.0 * margin - sheet.measure(&range, TITLE_SIZE)?;
    sheet.text(&title, [margin, 17.0], Align::Left, fitted_size(sheet, &title, TITLE_SIZE, room)?, colour)?;

    let type_name = view.text_of(game.ships.read(view, ship).kind);
    let type_file = game.shipyard(view)?.ship_type(type_name.into())?;
    let detail = match context.known_cargo(view, ship) {
        Some(cargo) => tr!("Cargo: {cargo}", cargo = cargo),
        None => TypeKeys::read(&type_file)?.title.unwrap_or_else(|| spoken(type_name)),
    };
    let size = fitted_size(sheet, &detail, TEXT_SIZE, width - 2.0 * margin)?;
    sheet.text(&detail, [margin, 31.0], Align::Left, size, WHITE)
}

/// The target, turned as it would look if the player faced it.
fn draw_picture(drawing: &Drawing, sheet: &Sheet, aim: &Aim) -> Result {
    let Some(model) = drawing.view.model(aim.target) else { return Ok(()) };
    let own = drawing.place(drawing.seat.ship);
    let target = drawing.place(aim.target);
    let facing_it = look_at(own.translation.vector, target.translation.vector, own.rotation);
    let is_capital = drawing.game.is(drawing.view, aim.target, ShipFlags::CAPITAL);
    let hologram = Hologram {
        model,
        scatter: 0.0,
        highlighted_part: aimed_part(aim),
        rotation: facing_it.rotation.inverse() * target.rotation,
        radius: if is_capital { CAPITAL_PICTURE_RADIUS } else { SMALL_PICTURE_RADIUS },
        colour: drawing.colour_of(aim.target),
    };
    drawing.context.holograms.draw(sheet, &hologram)
}

/// The index of the part that is aimed at, unless the whole ship is.
fn aimed_part(aim: &Aim) -> Option<usize> {
    (aim.part as usize).checked_sub(1)
}

fn draw_labelled_bar(drawing: &Drawing, sheet: &Sheet, label: &str, share: f32, colour: Colour) -> Result {
    let width = Shape::of(drawing).figures_width();
    sheet.text(label, ORIGIN, Align::Left, fitted_size(sheet, label, TEXT_SIZE, width)?, WHITE)?;
    sheet.bar([0.0, 5.0, width, 9.0], share, colour)
}

/// A capital ship's chosen component, or how many of each sort it has left.
fn draw_components(drawing: &Drawing, sheet: &Sheet, aim: &Aim) -> Result {
    let components = drawing.game.components_of(drawing.view, aim.target);
    let chosen = components.iter().find(|component| Some(component.part as usize) == aimed_part(aim));
    if let Some(chosen) = chosen
        && let Some(model) = drawing.view.model(aim.target)
    {
        let name = drawing.context.part_title(
            drawing.view,
            aim.target,
            chosen.part,
            &model.parts[chosen.part as usize].name,
        )?;
        return draw_labelled_bar(drawing, sheet, &name, chosen.armour / chosen.full_armour, WHITE);
    }

    let sorts = [
        (tr!("Turrets {working}/{fitted}"), Role::TURRET),
        (tr!("Engines {working}/{fitted}"), Role::ENGINE),
        (tr!("Generators {working}/{fitted}"), Role::GENERATOR),
    ];
    let mut baseline = -2.0;
    for (pattern, role) in sorts {
        let fitted: Vec<&Component> = components.iter().filter(|component| component.role.has(role)).collect();
        if fitted.is_empty() {
            continue;
        }
        let working = fitted.iter().filter(|component| component.armour >= 0.0).count();
        let line = phrase(pattern, &[("working", &working), ("fitted", &fitted.len())]);
        let size = fitted_size(sheet, &line, 10.5, Shape::of(drawing).figures_width())?;
        sheet.text(&line, [0.0, baseline], Align::Left, size, faded(WHITE, 0.85))?;
        baseline += 12.0;
    }
    Ok(())
}
