//! Draws the console: the page or the log, the line, and the words that can come next.

use crate::{
    Console,
    desk::{Desk, Entry, Tone},
};
use sortie_sdk::{
    console::{ConsoleCommandRef, PAGE},
    host::call,
    paint::{Align, Frame, HudElement, Pen, Point, Sheet, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

const MARGIN: f32 = 10.0;
/// The widths of the menu and of the whole.
const MENU: f32 = 132.0;
const WIDTH: f32 = MENU + PAGE[0] + 2.0 * MARGIN;
const ROW: f32 = 15.0;
/// The height of the line with its hint, and of the log under a page and without one.
const FOOT: f32 = 44.0;
const LOG: [f32; 2] = [ROW, 7.0 * ROW];
/// While it is shut, the latest lines show in a box of this size, for so long.
const RECENT: Point = [240.0, 6.0 * ROW];
const LINGER: Ticks = Ticks(700);

/// Draws as many entries as fit in a box at the sheet's origin, the first lowest.
pub fn draw_log<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    sheet: &Sheet,
    [width, height]: Point,
    is_timed: bool,
    theme: &Theme,
) -> Result {
    let (mut y, left) = (height, if is_timed { 36.0 } else { 0.0 });
    for Entry { tick, by, text, tone } in entries {
        let (said, colour) = match tone {
            Tone::Order => (format!("> {text}"), theme.colour),
            _ if by.is_empty() => (text.clone(), WHITE),
            _ => (format!("{by}: {text}"), WHITE),
        };
        let colour = if *tone == Tone::Refusal { [1.0, 0.55, 0.45, 1.0] } else { colour };
        for line in sheet.wrap(&said, 12.0, width - left)?.iter().rev() {
            y -= ROW;
            if y < 0.0 {
                return Ok(());
            }
            sheet.text(line, [left, y], Align::Left, 12.0, colour)?;
        }
        if is_timed {
            sheet.text(
                &format!("{}:{:02}", tick / 6000, tick / 100 % 60),
                [0.0, y + 1.0],
                Align::Left,
                10.0,
                faded(WHITE, 0.5),
            )?;
        }
    }
    Ok(())
}

impl Console {
    /// The words that can come next, in a column of some height. It returns what the lit one is for.
    fn draw_menu(&self, view: &View, desk: &Desk, sheet: &Sheet, height: f32, theme: &Theme) -> Result<String> {
        let (suggested, rows) = (self.suggest(view, &desk.line), (height / ROW) as usize);
        let (words, lit) = (&suggested.words, desk.lit % suggested.words.len().max(1));
        let first = lit.saturating_sub(rows / 2).min(words.len().saturating_sub(rows));
        for (index, word) in words.iter().enumerate().skip(first).take(rows) {
            let y = ROW * (index - first) as f32;
            if index == lit {
                sheet.rectangle([-4.0, y, MENU - 18.0, y + ROW], faded(theme.colour, 0.28))?;
            }
            sheet.text(
                &word.replace('_', " "),
                [0.0, y + 0.5],
                Align::Left,
                12.0,
                if index == lit { WHITE } else { theme.colour },
            )?;
        }
        let [top, bottom] =
            [first, (first + rows).min(words.len())].map(|row| height * row as f32 / words.len().max(1) as f32);
        sheet.rectangle([MENU - 15.0, top, MENU - 13.5, bottom], faded(theme.colour, 0.5))?;
        let word = words.get(lit).map_or("", String::as_str);
        let about = suggested
            .stem
            .command
            .or_else(|| self.commands.get(view, Name::new(word)))
            .and_then(|it| call(&it, ConsoleCommandRef::about));
        let member = || self.crew(view).into_iter().find(|member| member.name.to_lowercase() == word);
        let post = || {
            member().map(|member| format!("{}: {}", member.name, if member.is_down { "down" } else { &member.post }))
        };
        Ok(about.map(|about| about.help.to_string()).or_else(post).unwrap_or_default())
    }

    fn draw_open(&self, view: &View, desk: &Desk, sheet: Sheet, theme: &Theme) -> Result {
        let (log, page) = if desk.page.is_some() { (LOG[0], PAGE[1] + 4.0) } else { (LOG[1], 0.0) };
        let (left, top) = (-WIDTH / 2.0, -(FOOT + log + page + MARGIN));
        sheet.rectangle([left, top, -left, 0.0], [0.01, 0.02, 0.03, 0.7])?;
        sheet.panel([left, top, -left, 0.0], theme.colour)?;
        let help = self.draw_menu(view, desk, &sheet.moved([left + MARGIN, top + MARGIN]), log + page, theme)?;
        let body = sheet.moved([left + MARGIN + MENU, top + MARGIN]);
        if let Some((command, words)) = &desk.page {
            call(command, |it| {
                it.draw(view, self.ship(view), words[..].into(), &Theme { origin: body.origin, ..*theme })
            });
        }
        let latest = desk.log.iter().take(if desk.page.is_some() { 1 } else { usize::MAX });
        draw_log(latest, &body.moved([0.0, page]), [PAGE[0], log], false, theme)?;

        sheet.rectangle([left, 4.0 - FOOT, -left, 26.0 - FOOT], faded(theme.colour, 0.14))?;
        let (line, room) = (format!("> {}", desk.line), WIDTH - 2.0 * MARGIN);
        let size = 15.0 * (room / sheet.measure(&line, 15.0)?).min(1.0);
        sheet.text(&line, [left + MARGIN, 6.0 - FOOT], Align::Left, size, WHITE)?;
        if view.tick() % 70 < 45 {
            let x = left + MARGIN + sheet.measure(&line, size)? + 1.0;
            sheet.rectangle([x, 8.0 - FOOT, x + 1.5, 23.0 - FOOT], theme.colour)?;
        }
        sheet.text(&help, [left + MARGIN, -15.0], Align::Left, 10.0, faded(WHITE, 0.75))?;
        sheet.text("Tab completes", [-left - MARGIN, -15.0], Align::Right, 10.0, faded(theme.colour, 0.7))
    }
}

impl HudElement for Console {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let (desk, sheet) = (&*self.desk.borrow(), Pen::new(&self.game.host)?.sheet(theme).hanging());
        if desk.is_open { self.draw_open(view, desk, sheet, theme) } else { Ok(()) }
    }
}

/// The latest orders and answers, while the console is shut.
pub struct Answers(pub Rc<Console>);

impl HudElement for Answers {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let (desk, sheet) = (self.0.desk.borrow(), Pen::new(&self.0.game.host)?.sheet(theme).hanging());
        let recent = desk.log.iter().take_while(|entry| !desk.is_open && view.tick() < entry.tick + LINGER.0);
        draw_log(recent, &sheet.moved([0.0, -RECENT[1]]), RECENT, false, theme)
    }
}
