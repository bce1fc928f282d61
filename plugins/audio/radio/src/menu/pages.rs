//! What is on each page of the radio menu.

use super::{PageId, ROW_ACTIONS};
use crate::caller::{Caller, WingOrder};
use sortie_sdk::prelude::*;

/// What can be said to the whole wing, or to one of it.
const ORDERS: [(&str, WingOrder); 5] = [
    (tr!("Attack my target"), WingOrder::Attack),
    (tr!("Cover me"), WingOrder::Help),
    (tr!("Form up"), WingOrder::FormUp),
    (tr!("Break and engage"), WingOrder::Engage),
    (tr!("Back off"), WingOrder::BackOff),
];
/// What can be said only to one.
const REMARKS: [(&str, WingOrder); 3] =
    [(tr!("Report damage"), WingOrder::Status), (tr!("Praise"), WingOrder::Praise), (tr!("Scold"), WingOrder::Scold)];
const TAUNTS: [&str; 5] = [tr!("Mock"), tr!("Warn"), tr!("Insult"), tr!("Dare"), tr!("Threaten")];
/// Each pilot has a number key, and the first is for them all.
const MOST_PILOTS_LISTED: usize = ROW_ACTIONS.len() - 1;

/// What a title or a row says.
#[derive(Clone, Copy)]
pub enum Label {
    Text(&'static str),
    /// What this ship is called on the air. Only drawing needs to look that up.
    Ship(Object),
}

/// What choosing a row does.
#[derive(Clone, Copy)]
pub enum Choice {
    /// Turns to another page, which may be about a pilot.
    Open {
        page: PageId,
        pilot: Object,
    },
    /// Speaks to one wingman, or with none to them all.
    Tell {
        order: WingOrder,
        wingman: Option<Object>,
    },
    RequestLanding,
    RequestBackup,
    /// Says the taunt with this number, from 1.
    Taunt {
        number: usize,
    },
}

pub struct Item {
    pub label: Label,
    pub choice: Choice,
    /// Whether it can be chosen just now.
    pub is_enabled: bool,
}

pub struct Page {
    pub title: Label,
    pub items: Vec<Item>,
}

fn item(text: &'static str, choice: Choice, is_enabled: bool) -> Item {
    Item { label: Label::Text(text), choice, is_enabled }
}

fn open(page: PageId) -> Choice {
    Choice::Open { page, pilot: Object::NONE }
}

pub fn top(view: &View, caller: &Caller) -> Page {
    let has_wing = !caller.radio.wingmen_of(view, caller.ship).is_empty();
    let has_carrier = caller.radio.game.is_intact(view, caller.home(view));
    let has_target = caller.targeted_enemy(view).is_some();
    let items = vec![
        item(tr!("Wing"), open(PageId::WING), has_wing),
        item(tr!("Carrier"), open(PageId::CARRIER), has_carrier),
        item(tr!("Target"), open(PageId::TARGET), has_target),
    ];
    Page { title: Label::Text(tr!("Radio")), items }
}

pub fn wing(view: &View, caller: &Caller) -> Page {
    let mut items = vec![item(tr!("Everyone"), open(PageId::PILOT), true)];
    for pilot in caller.radio.wingmen_of(view, caller.ship).into_iter().take(MOST_PILOTS_LISTED) {
        let choice = Choice::Open { page: PageId::PILOT, pilot };
        items.push(Item { label: Label::Ship(pilot), choice, is_enabled: true });
    }
    Page { title: Label::Text(tr!("Wing")), items }
}

pub fn whole_wing(view: &View, caller: &Caller) -> Page {
    let mut items = Vec::new();
    for (text, order) in ORDERS {
        let has_subject = caller.subjects(view, order).is_some();
        items.push(item(text, Choice::Tell { order, wingman: None }, has_subject));
    }
    Page { title: Label::Text(tr!("Everyone")), items }
}

pub fn one_pilot(view: &View, caller: &Caller, pilot: Object) -> Page {
    let is_still_there = caller.radio.wingmen_of(view, caller.ship).contains(&pilot);
    let mut items = Vec::new();
    for (text, order) in ORDERS.into_iter().chain(REMARKS) {
        let has_subject = caller.subjects(view, order).is_some();
        items.push(item(text, Choice::Tell { order, wingman: Some(pilot) }, is_still_there && has_subject));
    }
    Page { title: Label::Ship(pilot), items }
}

pub fn carrier(can_request_landing: bool) -> Page {
    let items = vec![
        item(tr!("Request landing"), Choice::RequestLanding, can_request_landing),
        item(tr!("Request backup"), Choice::RequestBackup, true),
    ];
    Page { title: Label::Text(tr!("Carrier")), items }
}

pub fn target(view: &View, caller: &Caller) -> Page {
    let has_target = caller.targeted_enemy(view).is_some();
    let items = (1..).zip(TAUNTS).map(|(number, text)| item(text, Choice::Taunt { number }, has_target));
    Page { title: Label::Text(tr!("Target")), items: items.collect() }
}
