//! The lines that come and go in the middle of the display, and the name of an outside view.

use crate::{colours::backing, context::Context, log::MessageLog};
use sortie_sdk::{
    abi::game::seat::Presence,
    events::{self, ComponentLost, Destroyed, Supplied},
    paint::{Align, Colour, Frame, HudElement, ShotFlags, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::{cell::RefCell, rc::Rc};

/// More would lie over the radar. The log keeps them all.
const MOST_MESSAGES: usize = 2;
/// How many ticks a message stays unless its mission says otherwise, and how many of those it spends fading.
const USUAL_LIFE: f64 = 300.0;
const FADE: f64 = 40.0;
/// Longer lines are wrapped. A second line lies over a cockpit's dashboard, so there is room for a whole lesson.
const LINE_WIDTH: f32 = 640.0;
const LINE_GAP: f32 = 5.0;

enum Content {
    /// A mission's own words, in which `[action]` stands for a key. There is one at a time, and it is at the top.
    FromMission { text: String },
    /// The display's own words.
    Notice { text: String },
}

struct Message {
    content: Content,
    /// The tick on which it has faded away.
    until: f64,
}

impl Message {
    fn is_from_mission(&self) -> bool {
        matches!(self.content, Content::FromMission { .. })
    }

    /// A mission takes its message down by sending an empty one.
    fn is_empty(&self) -> bool {
        matches!(&self.content, Content::FromMission { text } if text.is_empty())
    }
}

/// A message as it is written.
struct StyledText {
    text: String,
    size: f32,
    colour: Colour,
}

pub struct Messages {
    context: Rc<Context>,
    log: Rc<MessageLog>,
    /// From the top down.
    shown: RefCell<Vec<Message>>,
}

impl Messages {
    pub fn new(context: Rc<Context>, log: Rc<MessageLog>) -> Self {
        Self { context, log, shown: RefCell::default() }
    }

    /// Shows an answer to one of the player's keys, which is not worth a place in the log.
    pub fn notify(&self, view: &View, text: &'static str) {
        let content = Content::Notice { text: text.into() };
        self.add(Message { content, until: f64::from(view.tick()) + USUAL_LIFE });
    }

    fn write_in_log(&self, view: &View, content: &Content) {
        let (Content::FromMission { text } | Content::Notice { text }) = content;
        self.log.add(view, String::new(), text.clone());
    }

    /// What an event tells the player of this ship, if anything.
    fn message_for(&self, view: &View, event: &Event, own_ship: Object) -> Option<Message> {
        let now = f64::from(view.tick());
        let notice = |text: String| Some(Message { content: Content::Notice { text }, until: now + USUAL_LIFE });
        if let Some(message) = events::Message::from_event(event) {
            let content = Content::FromMission { text: message.text.to_string() };
            let life = message.ticks.map_or(USUAL_LIFE, f64::from);
            return Some(Message { content, until: now + life });
        }
        if let Some(objective) = events::Objective::from_event(event) {
            let text = objective.text.to_string();
            return match &*objective.state {
                "done" => notice(tr!("Done: {objective}", objective = text)),
                "failed" => notice(tr!("Failed: {objective}", objective = text)),
                // Those that the mission starts with are no news.
                _ if view.tick() == 0 => None,
                _ => notice(tr!("New objective: {objective}", objective = text)),
            };
        }
        if let Some(destroyed) = Destroyed::from_event(event).filter(|destroyed| destroyed.by == own_ship) {
            return notice(tr!("{name} destroyed", name = self.context.title(view, destroyed.ship)));
        }
        if let Some(lost) = ComponentLost::from_event(event).filter(|lost| lost.by == own_ship) {
            let title = self.context.part_title(view, lost.ship, lost.part, &lost.name);
            return notice(tr!("{name} destroyed", name = title.unwrap_or_else(|_| spoken(&lost.name))));
        }
        if Supplied::from_event(event).is_some_and(|supplied| supplied.ship == own_ship) {
            return notice(tr!("Repaired and rearmed").into());
        }
        None
    }

    /// Puts a message above the older ones, but below the mission's.
    fn add(&self, message: Message) {
        let mut shown = self.shown.borrow_mut();
        if message.is_from_mission() {
            shown.retain(|older| !older.is_from_mission());
        }
        let row = shown.iter().take_while(|older| older.is_from_mission()).count();
        shown.insert(row, message);
        shown.truncate(MOST_MESSAGES);
    }

    fn styled(&self, content: &Content, theme: &Theme) -> Result<StyledText> {
        Ok(match content {
            Content::FromMission { text } => {
                StyledText { text: self.context.written_out(text, theme)?, size: 14.0, colour: WHITE }
            }
            Content::Notice { text } => StyledText { text: text.clone(), size: 12.5, colour: theme.colour },
        })
    }

    /// Names a view that the player has picked, if it has no instruments.
    fn draw_view_name(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let camera = self.context.scene.camera()?;
        let name = view.text_of(camera.view);
        let is_cutscene = seat.view != Name::NONE || ShotFlags(camera.flags).has(ShotFlags::BARS);
        // A player who is out of the mission is told whose ship they are watching.
        let is_out = self.context.game.standings.read(view, view.local_seat()).presence != Presence::FLYING;
        if theme.instruments != 0 || is_cutscene || is_out || name.is_empty() {
            return Ok(());
        }
        let text = view_title(name);
        let top_middle = [frame.width / 2.0, 26.0 * theme.scale];
        self.context.pen.text(&text, top_middle, Align::Centre, 14.0 * theme.scale, theme.colour)
    }
}

fn view_title(name: &str) -> String {
    let title = match name {
        "left" => tr!("Left view"),
        "right" => tr!("Right view"),
        "rear" => tr!("Rear view"),
        "flyby" => tr!("Flyby view"),
        "target" => tr!("Target view"),
        "external" => tr!("External view"),
        "missile" => tr!("Missile view"),
        _ => return tr!("{name} view", name = spoken(name)),
    };
    title.into()
}

impl Observer for Messages {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let own_ship = self.context.game.local_seat(view).ship;
        if own_ship != Object::NONE {
            for event in events.iter() {
                if let Some(message) = self.message_for(view, event, own_ship) {
                    self.write_in_log(view, &message.content);
                    self.add(message);
                }
            }
        }
        let now = f64::from(view.tick());
        self.shown.borrow_mut().retain(|message| now < message.until && !message.is_empty());
        Ok(())
    }
}

impl HudElement for Messages {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        self.draw_view_name(view, frame, seat, theme)?;
        let sheet = self.context.pen.sheet(theme).without_outlines();
        let mut baseline = 0.0;
        for message in self.shown.borrow().iter() {
            let opacity = ((message.until - frame.time) / FADE).clamp(0.0, 1.0) as f32;
            let StyledText { text, size, colour } = self.styled(&message.content, theme)?;
            for line in sheet.wrap(&text, size, LINE_WIDTH)? {
                let half_width = sheet.measure(&line, size)? / 2.0 + 8.0;
                let area = [-half_width, baseline - size, half_width, baseline + LINE_GAP];
                sheet.rectangle(area, backing(0.8 * opacity))?;
                sheet.text(&line, [0.0, baseline], Align::Centre, size, faded(colour, opacity))?;
                baseline += size + LINE_GAP;
            }
        }
        Ok(())
    }
}
