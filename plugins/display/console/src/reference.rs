//! The pages that are only read: help, the log and the library.

use crate::{Console, screen::draw_log};
use sortie_sdk::{
    console::{ConsoleCommandRef, Directive, PAGE, aye},
    export::Provide,
    host::call,
    paint::{Align, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// What the console's library says of it.
        library: Option<String>,
    }
}

pub fn provide(host: &Host, console: &Rc<Console>) -> Result {
    Directive::new(console, "help", "", "Lists the orders.", |_, _, _, _| aye(""))
        .shows(Console::draw_help)
        .provide(host)?;
    let log = Directive::new(console, "log", "", "Shows what has been said.", |_, _, _, _| aye(""));
    log.shows(|console, _, _, _, sheet, theme| draw_log(console.desk.borrow().log.iter(), sheet, PAGE, true, theme))
        .provide(host)?;
    let help = "Looks up a type of ship that is in this mission.";
    Directive::new(console, "library", "computer", help, |console, world, _, words| {
        aye(console.article(world, words)?.0 + ".")
    })
    .takes(|console, view, _, words| {
        let kinds = console.game.ships.iter(view).filter(|(_, ship)| words.is_empty() && ship.kind != Name::NONE);
        let kinds: std::collections::BTreeSet<&str> = kinds.map(|(_, ship)| view.text_of(ship.kind)).collect();
        kinds.into_iter().map(Into::into).collect()
    })
    .shows(Console::draw_article)
    .provide(host)
}

impl Console {
    fn draw_help(&self, view: &View, _: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
        let offered = self.offered(view);
        let pitch = ((PAGE[1] - 18.0) / offered.len() as f32).min(17.0);
        for (row, command) in offered.iter().enumerate() {
            let Some(about) = call(command, ConsoleCommandRef::about) else { continue };
            let (y, size) = (pitch * row as f32, (0.8 * pitch).min(11.0));
            sheet.text(command.link().text(), [0.0, y], Align::Left, size, theme.colour)?;
            let help = sheet.pen.0.translate((*about.help).into())?;
            let fitted = size * ((PAGE[0] - 50.0) / sheet.measure(&help, size)?).min(1.0);
            sheet.text(&help, [50.0, y], Align::Left, fitted, WHITE)?;
        }
        let hint = "Start with a name, and that person stands in at the post.";
        sheet.text(hint, [0.0, PAGE[1] - 12.0], Align::Left, 11.0, faded(WHITE, 0.6))
    }

    /// A type's title, and what is known of it.
    fn article(&self, view: &View, words: &[RString]) -> Result<(String, Option<String>)> {
        let name = words.first().map_or("", |name| name);
        let kind = self.game.shipyard(view)?.ship_type(name.into())?;
        let title = kind.get("title").and_then(|title| title.value.text()).map_or_else(|| spoken(name), Into::into);
        Ok((title, TypeKeys::read(&kind)?.library))
    }

    fn draw_article(&self, view: &View, _: Object, words: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
        let (game, (title, text)) = (&self.game, self.article(view, words)?);
        sheet.text(&title, [0.0, 0.0], Align::Left, 20.0, WHITE)?;
        if let Some((ship, row)) = game.ships.iter(view).find(|(_, row)| words == [view.text_of(row.kind)]) {
            let (hull, parts) = (game.hulls.read(view, ship), game.components_of(view, ship));
            let armour = parts.iter().map(|part| part.full_armour).fold(hull.full_armour, f32::max);
            let facts = [
                ("Class", spoken(view.text_of(row.class))),
                ("Top speed", format!("{:.0}", game.handling.read(view, ship).max_speed)),
                ("Shields", format!("{:.0}", hull.full_shield)),
                ("Armour", format!("{armour:.0}")),
            ];
            for ((name, fact), x) in facts.into_iter().zip([0.0, 105.0, 210.0, 315.0]) {
                sheet.heading(name, [x, 36.0], Align::Left, theme.colour)?;
                sheet.text(&fact, [x, 50.0], Align::Left, 15.0, WHITE)?;
            }
        }
        let lines = sheet.wrap(text.as_deref().unwrap_or("Nothing more is known of it."), 13.0, PAGE[0])?;
        let mut rows = lines.iter().zip((0..10).map(|row| 86.0 + 18.0 * row as f32));
        rows.try_for_each(|(line, y)| sheet.text(line, [0.0, y], Align::Left, 13.0, faded(WHITE, 0.85)))
    }
}
