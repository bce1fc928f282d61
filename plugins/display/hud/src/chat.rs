//! A party's chat in flight: its latest lines, the line that is being typed, and a mark for a bad connection.

use crate::{
    colours::{ThemeColours, backing},
    context::Context,
    lettering::draw_label,
};
use sortie_sdk::{
    abi::host::{
        lobby::{LineKind, LobbyRef, Room, Stage},
        shell::Wishes,
    },
    chat::sentence,
    events::front::{Pause, Press, Typed},
    options,
    paint::{Align, Frame, HudElement, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::verbatim,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::{Duration, Instant},
};

pub const CHAT: &str = "chat";

/// The original shows four lines, each for ten seconds.
const MOST_LINES: usize = 4;
const LINE_LIFE: Duration = Duration::from_secs(10);
const FADE: Duration = Duration::from_millis(500);
/// The party is asked how it stands this often. It goes by the wall's clock, as the mission's may have stopped.
const ASKING_INTERVAL: Duration = Duration::from_millis(100);
/// The most letters that can be typed in a line.
const LONGEST_LINE: usize = 100;
/// A round trip of more milliseconds than this is marked.
const BAD_PING: u32 = 250;
const TEXT_SIZE: f32 = 11.5;
const LINE_HEIGHT: f32 = 15.0;
const WIDTH: f32 = 230.0;

struct ShownLine {
    text: String,
    is_said: bool,
    since: Instant,
}

pub struct Chat {
    context: Rc<Context>,
    lobbies: Lookup<LobbyRef>,
    asked_at: Cell<Option<Instant>>,
    /// The serial of the newest line that is known. Those from before the flight are not shown.
    newest: Cell<Option<u32>>,
    /// The oldest is first.
    lines: RefCell<VecDeque<ShownLine>>,
    /// What is wrong with the player's own connection, if anything.
    warning: RefCell<Option<String>>,
    /// The line that is being typed, if one is.
    draft: RefCell<Option<String>>,
}

fn warning_for(room: &Room) -> Option<String> {
    let own = room.members.iter().find(|member| room.own.into_option() == Some(member.id));
    match room.stage {
        Stage::CONNECTING => Some(tr!("The host does not answer. Trying again…").into()),
        Stage::LOADING => Some(tr!("Waiting for the other players…").into()),
        _ if own?.is_lagging || own?.ping > BAD_PING => Some(tr!("Bad connection: {ping} ms", ping = own?.ping)),
        _ => None,
    }
}

/// A bit for the seat of each member whose connection is bad.
fn seats_with_bad_connections(room: &Room) -> u32 {
    let bad = room.members.iter().filter(|member| member.is_lagging || !member.is_connected || member.ping > BAD_PING);
    bad.filter_map(|member| 1_u32.checked_shl(member.seat.into_option()?)).fold(0, |bits, bit| bits | bit)
}

impl Chat {
    pub fn new(context: Rc<Context>) -> Self {
        Self {
            lobbies: context.game.host.lookup(),
            context,
            asked_at: Cell::default(),
            newest: Cell::default(),
            lines: RefCell::default(),
            warning: RefCell::default(),
            draft: RefCell::default(),
        }
    }

    /// There is one in a flight over the network.
    fn lobby(&self, view: &View) -> Option<LobbyRef> {
        self.lobbies
            .get(view, const { Name::new("network") })
            .filter(|_| self.context.game.host.get(options::NETWORKED))
    }

    /// Takes what is new from the party.
    fn follow(&self, lobby: LobbyRef) -> Result {
        let is_first = match self.asked_at.get() {
            Some(asked_at) if asked_at.elapsed() < ASKING_INTERVAL => return Ok(()),
            asked_at => asked_at.is_none(),
        };
        let now = Instant::now();
        self.asked_at.set(Some(now));
        let room = lobby.room()?;
        let mut lines = self.lines.borrow_mut();
        if is_first {
            let text = verbatim(&self.context.with_keys(tr!("Press [chat] to chat."))?);
            lines.push_back(ShownLine { text, is_said: false, since: now });
        }
        for line in room.chat.iter().filter(|line| !is_first && Some(line.serial) > self.newest.get()) {
            let text = sentence(line);
            sortie_sdk::tracing::debug!("the chat shows {:?}", sortie_sdk::words::english(&text));
            lines.push_back(ShownLine { text, is_said: line.kind == LineKind::SAID, since: now });
            if lines.len() > MOST_LINES {
                lines.pop_front();
            }
        }
        self.newest.set(room.chat.last().map(|line| line.serial));
        self.warning.replace(warning_for(&room));
        self.context.bad_connections.set(seats_with_bad_connections(&room));
        Ok(())
    }

    /// Hears the frame's inputs first. While a line is being typed it has them all, and says what it wishes.
    pub fn frame(&self, view: &View, inputs: &[Event]) -> Result<Option<Wishes>> {
        let Some(lobby) = self.lobby(view) else { return Ok(None) };
        self.follow(lobby)?;
        let mut draft = self.draft.borrow_mut();
        let Some(text) = draft.as_mut() else {
            let is_flying = !self.context.game.host.get(options::MENU_IS_OPEN) && view.outcome() == Outcome::RUNNING;
            if is_flying && inputs.iter().any(|input| self.context.is_press_of(CHAT, input)) {
                sortie_sdk::tracing::debug!("the chat is open");
                *draft = Some(String::new());
                return Ok(Some(typing()));
            }
            return Ok(None);
        };
        for input in inputs {
            match edit(text, input) {
                Editing::GoesOn => continue,
                Editing::Sent if !text.trim().is_empty() => lobby.say(text.trim().into())?,
                Editing::Sent | Editing::Cancelled => {}
            }
            *draft = None;
            return Ok(Some(Wishes::default()));
        }
        // The menus have a mission that is over to attend to.
        if view.outcome() != Outcome::RUNNING {
            *draft = None;
            return Ok(None);
        }
        Ok(Some(typing()))
    }

    /// Writes a text upwards from a baseline, and returns the baseline above it.
    fn draw_text(sheet: &Sheet, text: &str, mut baseline: f32, colour: [f32; 4]) -> Result<f32> {
        for piece in sheet.wrap(text, TEXT_SIZE, WIDTH)?.iter().rev() {
            draw_label(sheet, &verbatim(piece), [0.0, baseline], Align::Left, TEXT_SIZE, colour)?;
            baseline -= LINE_HEIGHT;
        }
        Ok(baseline)
    }
}

fn typing() -> Wishes {
    Wishes { takes_input: 1, ..Wishes::default() }.with_display_kept(true)
}

#[derive(Debug, PartialEq)]
enum Editing {
    GoesOn,
    Sent,
    Cancelled,
}

fn edit(text: &mut String, input: &Event) -> Editing {
    if let Some(typed) = Typed::from_event(input) {
        let room = LONGEST_LINE.saturating_sub(text.chars().count());
        text.extend(typed.text.chars().filter(|letter| !letter.is_control()).take(room));
    } else if input.is(Pause::NAME) {
        return Editing::Cancelled;
    } else if let Some(press) = Press::from_event(input) {
        match &*press.control {
            "Return" | "Keypad Enter" | "pad/a" => return Editing::Sent,
            "Escape" | "pad/b" | "pad/start" => return Editing::Cancelled,
            "Backspace" => {
                text.pop();
            }
            _ => {}
        }
    }
    Editing::GoesOn
}

/// Its origin is the left end of its lowest line.
impl HudElement for Chat {
    fn draw(&self, _: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let sheet = self.context.pen.sheet(theme);
        let mut baseline = 0.0;
        let draft = self.draft.borrow();
        if let Some(text) = &*draft {
            sheet.rectangle([-3.5, -0.93 * TEXT_SIZE, WIDTH + 3.5, 0.29 * TEXT_SIZE], backing(0.6))?;
            baseline = Self::draw_text(&sheet, &tr!("Say: {text}_", text = verbatim(text)), baseline, theme.friend())?;
        }
        for line in self.lines.borrow().iter().rev() {
            // Whoever is answering can still read what they answer.
            let time_left = if draft.is_some() { FADE } else { LINE_LIFE.saturating_sub(line.since.elapsed()) };
            let opacity = time_left.div_duration_f32(FADE).min(1.0);
            if opacity > 0.0 {
                let colour = if line.is_said { WHITE } else { theme.colour };
                baseline = Self::draw_text(&sheet, &line.text, baseline, faded(colour, opacity))?;
            }
        }
        if let Some(warning) = &*self.warning.borrow() {
            draw_bad_connection(&sheet.moved([0.0, LINE_HEIGHT + 3.0]), theme)?;
            draw_label(&sheet, warning, [17.0, LINE_HEIGHT + 3.0], Align::Left, TEXT_SIZE, theme.enemy())?;
        }
        Ok(())
    }
}

/// Three rising bars, of which only the first is lit. They stand on the sheet's origin, and are 11 wide.
pub fn draw_bad_connection(sheet: &Sheet, theme: &Theme) -> Result {
    sheet.rectangle([-2.0, -11.0, 13.0, 2.0], backing(0.7))?;
    for (bar, opacity) in [(0.0, 1.0), (1.0, 0.35), (2.0, 0.35)] {
        sheet.rectangle([4.0 * bar, -3.0 - 3.0 * bar, 4.0 * bar + 3.0, 0.0], faded(theme.enemy(), opacity))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_typed_rubbed_out_cut_to_length_and_sent() {
        let press = |control: &'static str| Event::from(Press { control: control.into(), ..Press::default() });
        let mut text = String::new();
        edit(&mut text, &Typed { text: "gré\nß".into() }.into());
        edit(&mut text, &press("Backspace"));
        assert_eq!(text, "gré");
        edit(&mut text, &Typed { text: "é".repeat(500).into() }.into());
        assert_eq!(text.chars().count(), 100);
        assert_eq!(edit(&mut text, &press("Return")), Editing::Sent);
        assert_eq!(edit(&mut text, &press("Escape")), Editing::Cancelled);
    }
}
