//! Gives a finished line to the right member of the crew, and logs what is said.

use crate::{
    SeatConsole,
    matching::split_words,
    parser::ParsedLine,
    terminal::{EntryKind, LogEntry, Page},
};
use sortie_sdk::{
    console::{ConsoleCommandRef, Member, Response},
    events::{Answered, Ordered, Sound},
    host::call,
    prelude::*,
    words::spoken,
};

const COMPUTER_POST: &str = "computer";
/// The speaker of what the commander and the console itself say.
const NO_SPEAKER: &str = "";

impl SeatConsole<'_> {
    fn log(self, world: &mut World, speaker: &str, text: &str, kind: EntryKind) {
        let entry = LogEntry { tick: world.tick(), speaker: speaker.into(), text: text.into(), kind };
        self.terminal_mut(world).add_to_log(entry);
        let seat = Some(self.seat);
        let text = text.to_owned().into();
        let is_refusal = kind == EntryKind::Refusal;
        if kind == EntryKind::Order {
            world.emit(Ordered { text, seat });
        } else {
            world.emit(Answered { text, by: speaker.to_owned().into(), refused: is_refusal, seat });
        }
        if is_refusal {
            world.announce(Sound { name: "refusal".into(), seat, ..Sound::default() });
        }
    }

    /// Whoever stands at a post: one who is up, if any is.
    fn member_at_post(self, view: &View, post: &str) -> Option<Member> {
        if post.is_empty() {
            return None;
        }
        let at_post = self.crew(view).into_iter().filter(|member| *member.post == *post);
        at_post.min_by_key(|member| member.is_down)
    }

    /// Who answers an order for a post. Anyone can stand in, but not for the computer, nor it for them.
    fn responder(self, view: &View, post: &str, addressee: Option<&Member>) -> Option<Member> {
        if let Some(member) = addressee {
            let can_stand_in = (*member.post == *COMPUTER_POST) == (post == COMPUTER_POST);
            if can_stand_in || member.is_down {
                return Some(member.clone());
            }
        }
        self.member_at_post(view, post)
    }

    /// Has the right person carry an order out. It gives their response, unless the order was refused.
    fn carry_out(self, world: &mut World, command: &str, order: &ParsedLine) -> Option<Response> {
        let command = self.console.command(world, command)?;
        let post = call(&command, ConsoleCommandRef::about)?.post;
        let speaker = match self.responder(world, &post, order.addressee.as_ref()) {
            Some(member) if member.is_down => {
                self.log(world, NO_SPEAKER, &tr!("{name} does not respond.", name = member.name), EntryKind::Refusal);
                return None;
            }
            Some(member) => member.name.to_string(),
            None => spoken(&post),
        };
        let ship = self.ship(world);
        let response = call(&command, |command| command.run(world, ship, order.arguments.as_slice().into()))?;
        if !response.text.is_empty() {
            let kind = if response.is_refused { EntryKind::Refusal } else { EntryKind::Answer };
            self.log(world, &speaker, &response.text, kind);
        }
        if response.is_refused { None } else { Some(response) }
    }

    /// Says why the line is not an order, and clears it. The history keeps it, so that it can be put right.
    fn refuse_line(self, world: &mut World, order: &ParsedLine) {
        self.log(world, NO_SPEAKER, &order.problem(), EntryKind::Refusal);
        let mut terminal = self.terminal_mut(world);
        if self.settings().clears_refused_line {
            let line = terminal.line.clone();
            terminal.add_to_history(line);
            terminal.set_line("");
        } else {
            terminal.set_line(&order.corrected());
        }
    }

    /// Gives the line as an order, or says why it is not one. An empty line closes the console.
    pub fn submit(self, world: &mut World) {
        if split_words(&self.terminal().line).is_empty() {
            self.set_open(world, false);
            return;
        }
        let mut orders = self.interpret_line(world);
        if orders.is_empty() {
            let order = self.parse_line(world);
            if order.complete_command().is_none() {
                self.refuse_line(world, &order);
                return;
            }
            orders.push(order);
        }
        // Several orders come back from the history as they were typed, so that one Enter gives them all again.
        let remembered = match orders.as_slice() {
            [order] => order.corrected(),
            _ => self.terminal().line.clone(),
        };
        self.terminal_mut(world).add_to_history(remembered.trim_end().to_owned());
        self.terminal_mut(world).set_line("");
        for order in orders {
            self.give(world, order);
        }
    }

    /// Logs a complete order and has it carried out, and then shows its page.
    fn give(self, world: &mut World, order: ParsedLine) {
        let Some(command) = order.complete_command() else { return };
        self.log(world, NO_SPEAKER, order.corrected().trim_end(), EntryKind::Order);
        match self.carry_out(world, command, &order) {
            Some(response) if response.shows_page => {
                self.terminal_mut(world).page = Some(Page { command, arguments: order.arguments });
            }
            Some(_) if !self.settings().stays_open => self.set_open(world, false),
            _ => self.terminal_mut(world).page = None,
        }
    }

    /// Logs something that a post tells the commander unasked.
    pub fn log_report(self, world: &mut World, post: &str, text: &str) {
        if !self.has_bridge(world) {
            return;
        }
        match self.member_at_post(world, post) {
            Some(member) if !member.is_down => self.log(world, &member.name, text, EntryKind::Answer),
            _ => self.log(world, NO_SPEAKER, text, EntryKind::Answer),
        }
    }
}
