//! The line being written, the orders before it and the log, and what each key does to them.

use crate::{
    Console, LAYER, TEXT,
    parse::{Reading, starting, words_of},
};
use sortie_sdk::{
    abi::host::systems::HiddenState,
    console::{ConsoleCommandRef, Member, Response},
    game::{LOCAL_SEAT, sound},
    host::call,
    prelude::*,
    words::{one_of, spoken},
};
use std::collections::VecDeque;

const LONGEST_LINE: usize = 120;
const MOST_HISTORY: usize = 50;
const MOST_LOGGED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Order,
    Answer,
    Refusal,
}

pub struct Entry {
    pub tick: u32,
    /// Who said it, or nobody.
    pub by: String,
    pub text: String,
    pub tone: Tone,
}

#[derive(Default)]
pub struct Desk {
    pub is_open: bool,
    pub line: String,
    /// Which of the suggestions is lit.
    pub lit: usize,
    /// The newest first, and how many of them the player has gone back by.
    history: VecDeque<String>,
    recalled: usize,
    /// The newest first.
    pub log: VecDeque<Entry>,
    pub page: Option<(ConsoleCommandRef, Vec<RString>)>,
}

/// What can follow a line's whole words, and fits what has been typed of the next.
pub struct Suggestions {
    pub stem: Reading,
    pub words: Vec<String>,
}

impl Console {
    pub fn suggest(&self, view: &View, line: &str) -> Suggestions {
        let (whole, begun) = line.split_at(line.trim_end_matches(char::is_alphanumeric).len());
        let stem = self.read(view, whole);
        let typed = [stem.rest.clone(), words_of(begun)].concat();
        let words: Vec<String> = starting(&typed, &stem.choices).into_iter().cloned().collect();
        if words.is_empty() && !begun.is_empty() {
            // It is a slip, or the end of a choice of several words.
            let stem = self.read(view, line);
            return Suggestions { words: stem.choices.clone(), stem };
        }
        Suggestions { stem, words }
    }

    fn set_open(&self, world: &mut World, is_open: bool) {
        let desk = &mut *self.desk.borrow_mut();
        (desk.is_open, desk.line, desk.lit, desk.recalled, desk.page) = (is_open, String::new(), 0, 0, None);
        world.announce(Event::new("input_layer").with("layer", LAYER).with("open", is_open).with("text", TEXT));
    }

    fn set_line(&self, line: String) {
        let desk = &mut *self.desk.borrow_mut();
        (desk.line, desk.lit) = (line.chars().take(LONGEST_LINE).collect(), 0);
    }

    fn note(&self, world: &mut World, by: &str, text: &str, tone: Tone) {
        let log = &mut self.desk.borrow_mut().log;
        log.push_front(Entry { tick: world.tick(), by: by.into(), text: text.into(), tone });
        log.truncate(MOST_LOGGED);
        let event = Event::new(if tone == Tone::Order { "ordered" } else { "answered" }).with("text", text.to_owned());
        world.emit(if tone == Tone::Order {
            event
        } else {
            event.with("by", by.to_owned()).with("refused", tone == Tone::Refusal)
        });
        (tone == Tone::Refusal).then(|| world.announce(sound("refusal")));
    }

    /// Whoever stands at a post: one who is up, if any is.
    fn manning(&self, view: &View, post: &str) -> Option<Member> {
        self.crew(view)
            .into_iter()
            .filter(|member| !post.is_empty() && *member.post == *post)
            .min_by_key(|member| member.is_down)
    }

    /// Has the right person carry an order out, and says whether they did.
    fn carry_out(&self, world: &mut World, command: &ConsoleCommandRef, reading: &Reading) -> Option<Response> {
        let post = call(command, ConsoleCommandRef::about)?.post;
        // Anyone can stand in at a post, but not for the computer, nor it for them.
        let is_machine = |post: &str| post == "computer";
        let named = reading.to.clone().filter(|member| member.is_down || is_machine(&member.post) == is_machine(&post));
        let member = named.or_else(|| self.manning(world, &post));
        let name = member.as_ref().map_or_else(|| spoken(&post), |member| member.name.to_string());
        if member.is_some_and(|member| member.is_down) {
            self.note(world, "", &format!("{name} does not respond."), Tone::Refusal);
            return None;
        }
        let ship = self.ship(world);
        let response = call(command, |it| it.run(world, ship, reading.words[..].into()))?;
        if !response.text.is_empty() {
            self.note(world, &name, &response.text, if response.is_refused { Tone::Refusal } else { Tone::Answer });
        }
        Some(response).filter(|response| !response.is_refused)
    }

    fn enter(&self, world: &mut World) {
        let line = self.desk.borrow().line.clone();
        if words_of(&line).is_empty() {
            return self.set_open(world, false);
        }
        let reading = self.read(world, &line);
        let Some(command) = reading.command.as_ref().filter(|_| reading.is_whole()) else {
            let meant = starting(&reading.rest[..reading.rest.len().min(1)], &reading.choices);
            let problem = match reading.rest.first() {
                None => "Go on: the order is not whole.".into(),
                Some(word) if meant.is_empty() => format!("{word:?} means nothing here."),
                Some(word) => format!("{word:?} could be {}.", one_of(meant.into_iter().map(String::as_str))),
            };
            self.note(world, "", &problem, Tone::Refusal);
            return self.set_line(reading.line());
        };
        let order = reading.line().trim_end().to_owned();
        self.note(world, "", &order, Tone::Order);
        self.desk.borrow_mut().remember(order);
        self.set_line(String::new());
        match self.carry_out(world, command, &reading) {
            Some(response) if response.shows_page => self.desk.borrow_mut().page = Some((*command, reading.words)),
            Some(_) => self.set_open(world, false),
            None => self.desk.borrow_mut().page = None,
        }
    }

    /// Writes the lit suggestion into the line.
    fn complete(&self, view: &View) {
        let (line, lit) = (self.desk.borrow().line.clone(), self.desk.borrow().lit);
        let Suggestions { stem, words } = self.suggest(view, &line);
        let word = words.get(lit % words.len().max(1)).map_or("", String::as_str);
        self.set_line(self.read(view, &(stem.line() + word)).line());
    }

    fn take_back(&self, world: &mut World) {
        let line = self.desk.borrow().line.clone();
        let mut reading = self.read(world, &line);
        let had_any = !std::mem::take(&mut reading.rest).is_empty()
            || reading.words.pop().is_some()
            || reading.command.take().is_some()
            || reading.to.take().is_some();
        if had_any { self.set_line(reading.line()) } else { self.set_open(world, false) }
    }

    fn type_in(&self, world: &mut World, text: &str) {
        for letter in text.chars().take_while(|_| self.desk.borrow().is_open) {
            let mut line = self.desk.borrow().line.clone();
            match letter {
                '\n' => self.enter(world),
                '\t' => self.complete(world),
                '\u{8}' => self.set_line(line.pop().map(|_| line).unwrap_or_default()),
                // The key that opens the console may type as well.
                _ if letter.is_control() || (line.is_empty() && !letter.is_alphanumeric()) => {}
                _ => self.set_line(format!("{line}{letter}")),
            }
        }
    }
}

impl Desk {
    fn remember(&mut self, order: String) {
        self.history.retain(|earlier| *earlier != order);
        self.history.push_front(order);
        self.history.truncate(MOST_HISTORY);
        self.recalled = 0;
    }

    fn recall(&mut self, back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(self.history.len());
        self.line = self.recalled.checked_sub(1).map(|index| self.history[index].clone()).unwrap_or_default();
        self.lit = 0;
    }
}

impl System for Console {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let [open, close, older, newer, previous, next, choose, back] =
            self.keys.map(|key| world.action(LOCAL_SEAT, key).presses as isize);
        if !self.desk.borrow().is_open {
            (open > 0 && self.is_manned(world)).then(|| self.set_open(world, true));
        } else if close + open > 0 || !self.game.is_intact(world, self.ship(world)) {
            self.set_open(world, false);
        } else if older != newer {
            self.desk.borrow_mut().recall(older - newer);
        } else if previous != next {
            let line = self.desk.borrow().line.clone();
            let count = self.suggest(world, &line).words.len().max(1) as isize;
            let desk = &mut *self.desk.borrow_mut();
            desk.lit = (desk.lit as isize + next - previous).rem_euclid(count) as usize;
        } else if choose > 0 {
            self.complete(world);
            let line = self.desk.borrow().line.clone();
            self.read(world, &line).is_whole().then(|| self.enter(world));
        } else if back > 0 {
            self.take_back(world);
        }
        Ok(())
    }
}

impl Listener for Console {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            let text = |key| event.get(key).text().unwrap_or_default();
            if event.is("typed") && text("action") == TEXT {
                self.type_in(world, text("text"));
            } else if event.is("report") && event.get("ship").object() == self.ship(world) && self.is_manned(world) {
                let by = self.manning(world, text("post")).filter(|member| !member.is_down);
                self.note(world, by.as_ref().map_or("", |member| &member.name), text("text"), Tone::Answer);
            }
        }
        Ok(())
    }
}

impl HiddenState for Console {
    fn bytes(&self) -> Result<RVec<u8>> {
        let Desk { is_open, line, lit, history, recalled, .. } = &*self.desk.borrow();
        Ok(if *is_open { format!("{line:?}{lit} {recalled}{history:?}").into_bytes().into() } else { RVec::new() })
    }
}
