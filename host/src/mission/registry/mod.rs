//! One mission's directory of what each plugin provides.

// Tables arrive untyped. They get their types back here, once their layouts are found to agree.
#![allow(unsafe_code)]

mod declared;
mod failures;
mod guards;
mod interfaces;
mod starting;
mod table;

pub use starting::Started;

use super::{Seats, Start, Store, names};
use crate::{
    loader::{Library, agree, order::Status},
    screen::Screen,
    setup::Setup,
};
use guards::Guards;
use sortie_config::Config;
use sortie_sdk::{
    abi::{
        self,
        call::{Guard, Implementation, Link, Offer},
        host::registry,
    },
    abi_stable::type_layout::TypeLayout,
    events::FieldValue,
    options::{self, HostOption},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

/// One implementation that has been provided.
#[derive(Clone, Copy)]
struct Entry {
    link: Link,
    rank: i32,
    layout: &'static TypeLayout,
}

impl Entry {
    fn is_on(&self) -> bool {
        !self.link.guard().is_off()
    }
}

/// Whether a link leads into the library with this index.
fn is_from(link: &Link, library: usize) -> bool {
    link.guard().plugin as usize == library + 1
}

fn check_layouts(interface: &str, one: &'static TypeLayout, other: &'static TypeLayout) -> Result {
    if agree(one, other) {
        return Ok(());
    }
    let error = Error::new(format_args!("it was built for an incompatible version of the interface {interface:?}"));
    Err(error.help("update Sortie, or ask its author for a new build. Details: logs/sortie.log"))
}

/// One implementation that a plugin provides.
pub struct Provided {
    pub interface: String,
    pub name: String,
    /// The id of the plugin whose implementation it overrides.
    pub overridden: Option<String>,
}

pub struct Registry {
    setup: Rc<Setup>,
    store: Rc<Store>,
    config: RefCell<Config>,
    seats: Seats,
    options: RefCell<Fields>,
    screen: Option<Rc<Screen>>,
    guards: Guards,
    /// The indices of the libraries, in the order in which they start.
    start_order: RefCell<Vec<usize>>,
    /// The status of each library.
    pub statuses: RefCell<Vec<Status>>,
    /// The library that is starting now.
    starting: Cell<Option<usize>>,
    /// Whether every plugin has had its turn to start.
    has_begun: Cell<bool>,
    /// Libraries that are to start in place of their failed replacements.
    stand_ins: RefCell<Vec<usize>>,
    /// Each interface's implementations, in the order in which they were provided.
    entries: RefCell<BTreeMap<String, Vec<Entry>>>,
    /// What the links lead to.
    plugin_offers: RefCell<Vec<Offer>>,
    host_offers: RefCell<Vec<Offer>>,
}

impl Registry {
    pub fn new(setup: &Rc<Setup>, store: &Rc<Store>, start: &Start, screen: Option<Rc<Screen>>) -> Rc<Self> {
        let mut options = start.options.clone();
        options::SEATS.write(&mut options, start.seats.count);
        let manifests = setup.libraries.iter().filter_map(Library::manifest);
        let events = manifests.flat_map(|manifest| manifest.extras.get("events").items());
        options::EVENTS.write(&mut options, events.cloned().collect());
        options::DECLARED_ACTIONS.write(&mut options, setup.declared.action_names());
        options::DECLARED_SETTINGS.write(&mut options, declared::settings(setup, &start.config, &start.seats));
        Rc::new_cyclic(|this| Self {
            setup: setup.clone(),
            store: store.clone(),
            config: start.config.clone().into(),
            seats: start.seats.clone(),
            options: options.into(),
            screen,
            guards: Guards::new(&setup.libraries, &store.activity, this),
            start_order: RefCell::default(),
            statuses: RefCell::default(),
            starting: Cell::new(None),
            has_begun: Cell::new(false),
            stand_ins: RefCell::default(),
            entries: RefCell::default(),
            plugin_offers: RefCell::default(),
            host_offers: RefCell::default(),
        })
    }

    /// An option as it stands now.
    pub fn get<T: FieldValue>(&self, option: HostOption<T>) -> T {
        option.read(&self.options.borrow())
    }

    pub fn set<T: FieldValue>(&self, option: HostOption<T>, value: T) {
        option.write(&mut self.options.borrow_mut(), value);
    }

    fn is_running(&self, library: usize) -> bool {
        matches!(self.statuses.borrow().get(library), Some(Status::Loaded))
    }

    /// The plugins that are running and take part in the simulation.
    pub fn simulation_plugins(&self) -> Vec<&Library> {
        let mut running = Vec::new();
        for (index, library) in self.setup.libraries.iter().enumerate() {
            if self.is_running(index) && !library.is_presentation() {
                running.push(library);
            }
        }
        running
    }

    /// The plugin whose code is running.
    pub fn caller(&self) -> Option<&Library> {
        self.setup.libraries.get(self.store.activity.running_library()?)
    }

    fn link(&self, guard: &'static Guard, name: &str, offer: Offer) -> Link {
        let name = names::text_of(names::intern(name));
        // SAFETY: a guard is never freed, and `close` switches each off before it drops that guard's offers.
        let link = unsafe { offer.link(name.into(), guard) };
        let offers = if guard.plugin == 0 { &self.host_offers } else { &self.plugin_offers };
        offers.borrow_mut().push(offer);
        link
    }

    /// Keeps one of the host's own tables alive, without listing it.
    pub fn keep<I>(&self, implementation: Implementation<I>) -> Link {
        self.link(self.guards.host, "host", implementation.into_offer())
    }

    /// Lists one of the host's own implementations.
    pub fn offer<I: Interface>(&self, name: &str, rank: i32, implementation: Implementation<I>) -> Result {
        self.list(self.guards.host, I::ID, name, rank, implementation.into_offer())
    }

    fn list(&self, guard: &'static Guard, interface: &str, name: &str, rank: i32, offer: Offer) -> Result {
        let layout = offer.layout();
        if let Some(expected) = self.expected_layout(interface) {
            check_layouts(interface, expected, layout)?;
        }
        let link = self.link(guard, name, offer);
        self.entries.borrow_mut().entry(interface.into()).or_default().push(Entry { link, rank, layout });
        self.store.revise();
        Ok(())
    }

    /// The ABI's layout of an interface, or for a mod's own, that of its first provider.
    fn expected_layout(&self, interface: &str) -> Option<&'static TypeLayout> {
        match abi::known_interfaces().into_iter().find(|&(id, _)| id == interface) {
            Some((_, layout)) => Some(layout),
            None => Some(self.entries.borrow().get(interface)?.first()?.layout),
        }
    }

    /// The entry in force under each name, by rank and then plugin id.
    fn in_force(&self, interface: &str) -> Vec<Entry> {
        let mut by_name = BTreeMap::new();
        for entry in self.entries.borrow().get(interface).into_iter().flatten() {
            if entry.is_on() {
                by_name.insert(entry.link.name(), *entry);
            }
        }
        let mut entries: Vec<Entry> = by_name.into_values().collect();
        entries.sort_by_key(|entry| (entry.rank, entry.link.guard().id, entry.link.text()));
        entries
    }

    /// Each implementation in force of an interface that the ABI defines.
    pub fn all<I: Interface>(&self) -> Vec<I> {
        let links = registry::Registry::find_all(self, I::ID.into(), I::LAYOUT).unwrap_or_default();
        // SAFETY: `find_all` checks each table against the layout.
        links.into_iter().map(|link| unsafe { I::from_link(link) }).collect()
    }

    /// The rank of each of those, in the same order.
    pub fn ranks<I: Interface>(&self) -> Vec<i32> {
        self.in_force(I::ID).iter().map(|entry| entry.rank).collect()
    }

    pub fn named<I: Interface>(&self, name: &str) -> Option<I> {
        self.all().into_iter().find(|found: &I| found.link().name() == Name::new(name))
    }

    /// What a library provides.
    pub fn provided_by(&self, library: usize) -> Vec<Provided> {
        let mut provided = Vec::new();
        for (interface, entries) in self.entries.borrow().iter() {
            for (place, entry) in entries.iter().enumerate() {
                if !is_from(&entry.link, library) || !entry.is_on() {
                    continue;
                }
                let below =
                    entries[..place].iter().rfind(|other| other.link.name() == entry.link.name() && other.is_on());
                let overridden = below.map(|other| other.link.guard().id.into());
                provided.push(Provided { interface: interface.clone(), name: entry.link.text().into(), overridden });
            }
        }
        provided
    }

    /// How many calls have crossed into any library or into the host. It wraps round.
    pub fn crossings(&self) -> u32 {
        self.guards.calls()
    }

    /// Drops every implementation, the last provided first, which also frees the host's own parts.
    /// A plugin may still call the host as its implementations are dropped.
    pub fn close(&self) {
        self.guards.switch_plugins_off();
        self.entries.take();
        drop_last_first(self.plugin_offers.take());
        self.guards.host.switch_off();
        drop_last_first(self.host_offers.take());
    }
}

fn drop_last_first(mut offers: Vec<Offer>) {
    while let Some(offer) = offers.pop() {
        drop(offer);
    }
}
