//! The functions that a script has asked to have called for events.
//!
//! Handlers are found by their event and their ship, so a thousand ships that each listen to their own cost no more for
//! an event than one does.

use super::Script;
use crate::values;
use mlua::Function;
use sortie_sdk::{
    abi::game::shipyard::ShipyardRef,
    events::{self, Scope},
    prelude::*,
    state::StateWriter,
    words,
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    mem,
};

const MOST_HANDLERS: usize = 100_000;
/// The work of looking among the declared events for a name that is new to the script.
const WORK_A_NEW_NAME: u64 = 500_000;
/// The field of an event that says which ship it concerns.
const SHIP: &str = "ship";

struct Handler {
    function: Function,
    event: Name,
    /// The ship or group that it is for, or none for any.
    who: Name,
    /// The ship that it ends with, or none.
    owner: Object,
}

/// The handlers of one event that are for one name.
#[derive(Default)]
struct Listeners {
    who: String,
    ids: BTreeSet<u32>,
}

/// An event that has yet to be given to its handlers.
struct Heard {
    event: Name,
    /// Each name that handlers wait for, and that its ship goes by.
    names: Vec<Name>,
    fields: Value,
}

#[derive(Default)]
pub struct Handlers {
    /// Ids rise in the order in which handlers were added.
    by_id: BTreeMap<u32, Handler>,
    /// An event stays here once its last handler has gone, so that its name is only checked once.
    by_event: BTreeMap<Name, BTreeMap<Name, Listeners>>,
    inbox: Vec<Heard>,
    /// A handler with a higher id was added after those events were heard.
    last_id_heard: u32,
    /// The owners that were gone when handlers last ran. The events that tell of that may not have been heard by then.
    owners_gone: BTreeSet<Object>,
}

impl Handlers {
    pub fn owners(&self) -> impl Iterator<Item = Object> {
        self.by_id.values().map(|handler| handler.owner)
    }

    pub fn has_work(&self, owners_gone: &BTreeSet<Object>) -> bool {
        !self.inbox.is_empty() || !owners_gone.is_empty() || !self.owners_gone.is_empty()
    }

    /// The events' fields are left out, as a later release may add to them.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(&self.by_id, |state, (id, handler)| {
            state.plain(id).plain(&handler.event).plain(&handler.who).plain(&handler.owner);
        });
        state.list(&self.inbox, |state, heard| {
            state.plain(&heard.event).slice(&heard.names);
        });
        state.list(&self.owners_gone, |state, owner| {
            state.plain(owner);
        });
    }

    fn ids_for(&self, heard: &Heard) -> BTreeSet<u32> {
        let by_who = self.by_event.get(&heard.event);
        let listeners = heard.names.iter().filter_map(|name| by_who?.get(name));
        listeners.flat_map(|listeners| listeners.ids.range(..=self.last_id_heard)).copied().collect()
    }
}

/// For each ship, the flight groups and squads that it is in and that handlers wait for.
fn groups_by_ship(shipyard: ShipyardRef, by_who: &BTreeMap<Name, Listeners>) -> Result<HashMap<Name, Vec<Name>>> {
    let mut groups: HashMap<Name, Vec<Name>> = HashMap::new();
    for (&who, listeners) in by_who {
        if shipyard.is_group(who)? {
            for member in shipyard.names_under(listeners.who.as_str().into()).unwrap_or_default() {
                groups.entry(Name::new(&member)).or_default().push(who);
            }
        }
    }
    Ok(groups)
}

fn check_is_heard(host: &Host, event: &str) -> Result {
    let mut declared = events::declared(host);
    declared.retain(|declared| declared.scope == Scope::Simulation);
    let known: Vec<&str> = declared.iter().map(|declared| &*declared.name).collect();
    if known.iter().any(|known| Name::new(known) == Name::new(event)) {
        return Ok(());
    }
    Err(words::unknown(format_args!("no plugin declares an event {event:?} that scripts can hear"), event, &known))
}

impl Script {
    /// Returns the handler's id. With `who`, it only hears the events of that ship or group.
    pub fn add_handler(&self, event: &str, who: Option<String>, function: Function) -> mlua::Result<u32> {
        if self.handlers.borrow().by_id.len() >= MOST_HANDLERS {
            return Err(mlua::Error::runtime(format!("a script may have {MOST_HANDLERS} handlers at once")));
        }
        if !self.handlers.borrow().by_event.contains_key(&Name::new(event)) {
            self.sandbox.budget.charge(WORK_A_NEW_NAME);
            // The handler is added all the same, as a mod may raise an event that it has not declared.
            if let Err(undeclared) = check_is_heard(&self.game.host, event) {
                self.warn(undeclared);
            }
        }
        let id = self.keep(&function)?;
        let who = who.unwrap_or_default();
        self.sandbox.budget.charge(values::work_of_text(event.len() + who.len()));
        let handler = Handler { function, event: Name::new(event), who: Name::new(&who), owner: self.owner.get() };
        let mut handlers = self.handlers.borrow_mut();
        let listeners = handlers.by_event.entry(handler.event).or_default().entry(handler.who).or_default();
        listeners.who = who;
        listeners.ids.insert(id);
        handlers.by_id.insert(id, handler);
        Ok(id)
    }

    pub fn remove_handler(&self, id: u32) -> mlua::Result<()> {
        let handlers = &mut *self.handlers.borrow_mut();
        let Some(handler) = handlers.by_id.remove(&id) else { return Ok(()) };
        if let Some(by_who) = handlers.by_event.get_mut(&handler.event)
            && let Some(listeners) = by_who.get_mut(&handler.who)
        {
            listeners.ids.remove(&id);
            if listeners.ids.is_empty() {
                by_who.remove(&handler.who);
            }
        }
        self.release(id)
    }

    /// Keeps each event that a handler waits for, until the script next runs.
    pub fn hear(&self, view: &View, events: &[Event]) -> Result {
        let handlers = &mut *self.handlers.borrow_mut();
        if handlers.by_id.is_empty() {
            return Ok(());
        }
        handlers.last_id_heard = self.kept_count.get();
        let shipyard = self.game.shipyard(view)?;
        let mut groups_by_event = HashMap::new();
        for event in events {
            let name = Name::new(&event.name);
            let Some(by_who) = handlers.by_event.get(&name) else { continue };
            let mut names = vec![Name::NONE];
            if let Value::Object(ship) = event.get(SHIP) {
                let ship = Name::new(&view.name_of(*ship));
                let groups = groups_by_event.entry(name).or_insert_with(|| groups_by_ship(shipyard, by_who));
                names.push(ship);
                names.extend(groups.as_ref().map_err(Error::clone)?.get(&ship).into_iter().flatten());
            }
            names.retain(|name| by_who.contains_key(name));
            if !names.is_empty() {
                let mut fields = event.fields.clone().into();
                values::name_objects(view, &mut fields);
                handlers.inbox.push(Heard { event: name, names, fields });
            }
        }
        Ok(())
    }

    /// A ship's handlers hear the events of its last tick, and what they start then outlives it.
    pub(super) fn run_handlers(&self, owners_gone: &BTreeSet<Object>) {
        let inbox = mem::take(&mut self.handlers.borrow_mut().inbox);
        let result = inbox.iter().try_for_each(|heard| self.deliver(heard, owners_gone));
        let mut handlers = self.handlers.borrow_mut();
        let long_gone = mem::take(&mut handlers.owners_gone);
        handlers.owners_gone = owners_gone - &long_gone;
        drop(handlers);
        if let Err(error) = result.and_then(|()| self.remove_handlers_of(&long_gone)) {
            self.end_with_error(&error, None);
        }
    }

    fn deliver(&self, heard: &Heard, owners_gone: &BTreeSet<Object>) -> mlua::Result<()> {
        let ids = self.handlers.borrow().ids_for(heard);
        if ids.is_empty() {
            return Ok(());
        }
        let fields = self.to_luau(&heard.fields)?;
        for id in ids {
            let handlers = self.handlers.borrow();
            // An earlier handler may have taken it off.
            let Some(handler) = handlers.by_id.get(&id) else { continue };
            let function = handler.function.clone();
            let owner = if owners_gone.contains(&handler.owner) { Object::NONE } else { handler.owner };
            drop(handlers);
            self.as_owner(owner, || self.start(&function, &fields));
        }
        Ok(())
    }

    fn remove_handlers_of(&self, owners: &BTreeSet<Object>) -> mlua::Result<()> {
        if owners.is_empty() {
            return Ok(());
        }
        let handlers = self.handlers.borrow();
        let owned = handlers.by_id.iter().filter(|(_, handler)| owners.contains(&handler.owner));
        let ids: Vec<u32> = owned.map(|(&id, _)| id).collect();
        drop(handlers);
        for id in ids {
            self.remove_handler(id)?;
        }
        Ok(())
    }
}
