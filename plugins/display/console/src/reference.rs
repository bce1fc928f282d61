//! The pages that are only read: help, the log and the library.
//!
//! Lengths are in the layout's units, from the page's top left corner.

use crate::{
    Console,
    screen::{LogBox, PAGE_HEIGHT, PAGE_WIDTH},
};
use sortie_sdk::{
    console::{ConsoleCommandRef, Directive, Response, aye},
    export::Provide,
    host::call,
    paint::{Align, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::{spoken, verbatim},
};
use std::{collections::BTreeSet, rc::Rc};

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// What the console's library says of it.
        library: Option<String>,
    }
}

/// The post of an order that needs nobody.
const NO_POST: &str = "";

/// The height of the list of orders, above the hint.
const HELP_HEIGHT: f32 = PAGE_HEIGHT - 18.0;
/// The height of a line of help, and the size of its text, unless there are too many lines for that.
const HELP_LINE_HEIGHT: f32 = 17.0;
const HELP_TEXT_SIZE: f32 = 11.0;
/// Where each order's help starts, beside its name.
const HELP_LEFT: f32 = 50.0;

const FACTS_TOP: f32 = 36.0;
const FACT_WIDTH: f32 = 105.0;
const ARTICLE_TOP: f32 = 86.0;
const ARTICLE_LINE_HEIGHT: f32 = 18.0;
const ARTICLE_TEXT_SIZE: f32 = 13.0;
const MOST_ARTICLE_LINES: usize = 10;

/// What the library has on a type of ship.
struct Article {
    title: String,
    text: Option<String>,
}

pub fn provide(host: &Host, console: &Rc<Console>) -> Result {
    Directive::new(console, "help", NO_POST, "Lists the orders.", say_nothing).shows(draw_help).provide(host)?;
    Directive::new(console, "log", NO_POST, "Shows what has been said.", say_nothing).shows(draw_log).provide(host)?;
    Directive::new(console, "library", "computer", "Looks up a type of ship that is in this mission.", say_title)
        .takes(library_choices)
        .shows(draw_article)
        .provide(host)
}

fn say_nothing(_: &Console, _: &mut World, _: Object, _: &[RString]) -> Result<Response> {
    aye("")
}

fn draw_help(console: &Console, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let commands = console.offered_commands(view, ship);
    let line_height = (HELP_HEIGHT / commands.len() as f32).min(HELP_LINE_HEIGHT);
    let size = (0.8 * line_height).min(HELP_TEXT_SIZE);
    for (row, command) in commands.iter().enumerate() {
        let Some(about) = call(command, ConsoleCommandRef::about) else { continue };
        let y = line_height * row as f32;
        sheet.text(&verbatim(command.link().text()), [0.0, y], Align::Left, size, theme.colour)?;
        let help = sheet.ruler.with_distances(&sheet.pen, &about.help)?;
        let shrink_to_fit = ((PAGE_WIDTH - HELP_LEFT) / sheet.measure(&help, size)?).min(1.0);
        sheet.text(&help, [HELP_LEFT, y], Align::Left, size * shrink_to_fit, WHITE)?;
    }
    let hint = tr!("Plain words will do. Start with a name, and that person stands in.");
    sheet.fitted_text(hint, [0.0, PAGE_HEIGHT - 12.0], Align::Left, HELP_TEXT_SIZE, PAGE_WIDTH, faded(WHITE, 0.6))
}

fn draw_log(console: &Console, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let Some(seat) = console.game.seat_of(view, ship) else { return Ok(()) };
    let terminal = console.at_seat(seat).terminal();
    LogBox { width: PAGE_WIDTH, height: PAGE_HEIGHT, shows_times: true }.draw(terminal.log.iter(), sheet, theme)
}

/// The types of the ships that are in the mission.
fn library_choices(console: &Console, view: &View, _: Object, words: &[RString]) -> Vec<String> {
    if !words.is_empty() {
        return Vec::new();
    }
    let mut kinds = BTreeSet::new();
    for (_, ship) in console.game.ships.iter(view) {
        if ship.kind != Name::NONE {
            kinds.insert(view.text_of(ship.kind));
        }
    }
    kinds.into_iter().map(String::from).collect()
}

fn article(game: &Game, view: &View, words: &[RString]) -> Result<Article> {
    let name = words.first().map_or("", RString::as_str);
    let kind = game.shipyard(view)?.ship_type(name.into())?;
    let title = match kind.get("title").and_then(|title| title.value.text()) {
        Some(title) => title.to_owned(),
        None => spoken(name),
    };
    Ok(Article { title, text: TypeKeys::read(&kind)?.library })
}

fn say_title(console: &Console, world: &mut World, _: Object, words: &[RString]) -> Result<Response> {
    aye(tr!("{title}.", title = article(&console.game, world, words)?.title))
}

/// Writes a type's figures, as one of its ships has them.
fn draw_facts(game: &Combat, view: &View, ship: Object, sheet: &Sheet, theme: &Theme) -> Result {
    let hull = game.hulls.read(view, ship);
    let components = game.components_of(view, ship).iter();
    let armour = components.map(|component| component.full_armour).fold(hull.full_armour, f32::max);
    let facts = [
        (tr!("Class"), spoken(view.text_of(game.ships.read(view, ship).class))),
        (tr!("Top speed"), sheet.speed(game.handling.read(view, ship).max_speed)?),
        (tr!("Shields"), format!("{:.0}", hull.full_shield)),
        (tr!("Armour"), format!("{armour:.0}")),
    ];
    for (column, (name, value)) in facts.into_iter().enumerate() {
        let x = FACT_WIDTH * column as f32;
        sheet.heading(name, [x, FACTS_TOP], Align::Left, theme.colour)?;
        sheet.text(&value, [x, FACTS_TOP + 14.0], Align::Left, 15.0, WHITE)?;
    }
    Ok(())
}

fn draw_article(console: &Console, view: &View, _: Object, words: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let game = &console.game;
    let article = article(game, view, words)?;
    sheet.text(&article.title, [0.0, 0.0], Align::Left, 20.0, WHITE)?;
    if let Some((ship, _)) = game.ships.iter(view).find(|(_, ship)| words == [view.text_of(ship.kind)]) {
        draw_facts(game, view, ship, sheet, theme)?;
    }
    let text = article.text.as_deref().unwrap_or(tr!("Nothing more is known of it."));
    let lines = sheet.wrap(&sheet.ruler.with_distances(&sheet.pen, text)?, ARTICLE_TEXT_SIZE, PAGE_WIDTH)?;
    for (row, line) in lines.iter().take(MOST_ARTICLE_LINES).enumerate() {
        let y = ARTICLE_TOP + ARTICLE_LINE_HEIGHT * row as f32;
        sheet.text(line, [0.0, y], Align::Left, ARTICLE_TEXT_SIZE, faded(WHITE, 0.85))?;
    }
    Ok(())
}
