//! One mission's directory of what each plugin provides, and what happens when one fails.

// Tables arrive untyped. They get their types back here, once their layouts are found to agree.
#![allow(unsafe_code)]

use super::{Store, names};
use crate::{
    loader::{
        agree,
        order::{self, Status},
    },
    screen::Screen,
    setup::Setup,
};
use rayon::prelude::*;
use sortie_config::Config;
use sortie_sdk::{
    abi::{
        self,
        call::{Guard, Implementation, Link, Offer, catch},
        host::{
            readers::MissionReaderRef,
            registry::{self, Binding, Job, RegistryRef, Rows},
            shell::FrontRef,
            systems::HiddenStateRef,
            world::WorldWriter,
        },
    },
    abi_stable::{std_types::ROption, type_layout::TypeLayout},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::atomic::Ordering::Relaxed,
};

/// The interfaces through which a plugin is handed the world to change.
const SIMULATION: [&str; 4] = [SystemRef::ID, ListenerRef::ID, HiddenStateRef::ID, MissionReaderRef::ID];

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

pub struct Registry {
    setup: Rc<Setup>,
    store: Rc<Store>,
    config: RefCell<Config>,
    options: RefCell<Fields>,
    screen: Option<Rc<Screen>>,
    /// The libraries, in the order in which they start.
    order: RefCell<Vec<usize>>,
    /// The host's, and then one for each library.
    guards: Box<[Guard]>,
    /// The status of each library.
    pub statuses: RefCell<Vec<Status>>,
    starting: Cell<Option<u32>>,
    /// Each interface's implementations, in the order in which they were provided.
    entries: RefCell<BTreeMap<String, Vec<Entry>>>,
    offers: RefCell<Vec<Offer>>,
}

extern "C" fn on_failure(registry: *const (), plugin: u32, error: &Error) {
    // SAFETY: each guard's context is the registry that owns it. A panic here is in the log.
    let _ = catch(|| unsafe { &*registry.cast::<Registry>() }.fail(plugin, error));
}

impl Registry {
    pub fn new(
        setup: &Rc<Setup>,
        store: &Rc<Store>,
        config: Config,
        options: Fields,
        screen: Option<Rc<Screen>>,
    ) -> Rc<Self> {
        Rc::new_cyclic(|this: &std::rc::Weak<Self>| {
            let ids = std::iter::once("host").chain(setup.libraries.iter().map(|library| &*library.id));
            // SAFETY: the registry owns its guards, and keeps the store alive.
            let guard = |(plugin, id): (u32, &str)| unsafe {
                Guard::new(
                    names::text_of(names::intern(id)),
                    plugin,
                    &raw const store.activity.running,
                    this.as_ptr().cast(),
                    on_failure,
                )
            };
            Self {
                setup: setup.clone(),
                store: store.clone(),
                config: config.into(),
                options: options.into(),
                order: RefCell::default(),
                screen,
                guards: (0..).zip(ids).map(guard).collect(),
                statuses: RefCell::default(),
                starting: Cell::new(None),
                entries: RefCell::default(),
                offers: RefCell::default(),
            }
        })
    }

    pub fn start_plugins(self: &Rc<Self>) {
        let (order, statuses) = order::plan(&self.setup.libraries, |id| self.config.borrow().is_enabled(id));
        for (library, status) in self.setup.libraries.iter().zip(&statuses) {
            if let Status::Failed(error) = status {
                self.tell_of_failure(&library.id, format!("playing without {}", library.path.display()), error);
            }
        }
        self.statuses.replace(statuses);
        order.iter().for_each(|&index| self.start_plugin(index));
        let running = order.iter().filter(|&&index| matches!(self.statuses.borrow()[index], Status::Loaded));
        self.set_option(
            "plugins",
            running.map(|&index| self.setup.libraries[index].id.clone().into()).collect::<Vec<Value>>(),
        );
        self.order.replace(order);
    }

    fn start_plugin(self: &Rc<Self>, index: usize) {
        let (guard, Ok(plugin)) = (&self.guards[index + 1], &self.setup.libraries[index].plugin) else { return };
        // SAFETY: the link was made just now from a registry.
        let this = unsafe { RegistryRef::from_link(self.keep(RegistryRef::of(self.clone()))) };
        self.starting.set(Some(guard.plugin));
        self.store.activity.beat();
        if let Err(error) = guard.enter(|| plugin.start(this)) {
            self.fail(guard.plugin, &error);
        }
        self.starting.set(None);
    }

    /// Takes new settings. Each plugin that only shows the game starts again if its own have changed, unless it is the front.
    pub fn reconfigure(self: &Rc<Self>, config: Config, view: &View) {
        let (before, order) = (self.config.replace(config.clone()), self.order.borrow());
        for &index in order.iter() {
            let (library, is_own) =
                (&self.setup.libraries[index], |link: Link| link.guard().plugin as usize == index + 1);
            let can_restart = library.manifest().is_some_and(|manifest| manifest.presentation)
                && !self.all::<FrontRef>().iter().any(|front| is_own(*front.link()));
            if can_restart
                && matches!(self.statuses.borrow()[index], Status::Loaded)
                && before.get(&library.id) != config.get(&library.id)
            {
                self.all::<ObserverRef>()
                    .iter()
                    .filter(|observer| is_own(*observer.link()))
                    .for_each(|observer| drop(observer.finish(view)));
                // What it provided stays in memory, as others may still hold links to it.
                self.entries.borrow_mut().values_mut().for_each(|entries| entries.retain(|entry| !is_own(entry.link)));
                self.store.revise();
                self.start_plugin(index);
            }
        }
        let turn = |entry: &Entry| order.iter().position(|index| index + 1 == entry.link.guard().plugin as usize);
        self.entries.borrow_mut().values_mut().for_each(|entries| entries.sort_by_key(turn));
    }

    pub fn set_option(&self, name: &'static str, value: impl Into<Value>) {
        let mut options = self.options.take();
        options.0.retain(|field| *field.key != *name);
        self.options.replace(options.with(name, value));
    }

    fn tell_of_failure(&self, id: &str, what: String, error: &Error) {
        let help = if error.help.is_empty() { "tell its author. Details: logs/sortie.log" } else { &error.help };
        let told = Error::new(format_args!("{what}: {error}")).help(help).at(error.span);
        self.setup.notices.plugin_failed(id, &told);
    }

    /// Switches a plugin off, and those that need it. What they overrode takes over.
    fn fail(&self, plugin: u32, error: &Error) {
        let Some(index) = (plugin as usize).checked_sub(1) else { return self.setup.notices.warn(error) };
        if !matches!(self.statuses.borrow()[index], Status::Loaded) {
            return;
        }
        self.statuses.borrow_mut()[index] = Status::Failed(error.clone());
        self.guards[index + 1].switch_off();
        self.store.revise();
        let library = &self.setup.libraries[index];
        self.tell_of_failure(&library.id, format!("the plugin {} is switched off", library.id), error);
        if library.manifest().is_some_and(|manifest| manifest.essential && !manifest.presentation) {
            let reason = Error::new(format_args!("the mission cannot go on without the plugin {}", library.id));
            let _ = self.store.end_mission(Outcome::FAILURE, &reason);
        }
        for (number, other) in (1..).zip(&self.setup.libraries) {
            if other.manifest().is_some_and(|manifest| manifest.needs.iter().any(|need| **need == library.id)) {
                self.fail(number, &order::need_failed(&library.id));
            }
        }
    }

    fn link(&self, plugin: u32, name: &str, offer: Offer) -> Link {
        let name = names::text_of(names::intern(name));
        // SAFETY: the guards last as long as the registry, and `close` turns each off before dropping its offers.
        let link = unsafe { offer.link(name.into(), &raw const self.guards[plugin as usize]) };
        self.offers.borrow_mut().push(offer);
        link
    }

    /// Keeps one of the host's own tables alive, without listing it.
    pub fn keep<I>(&self, implementation: Implementation<I>) -> Link {
        self.link(0, "host", implementation.into_offer())
    }

    /// Lists one of the host's own implementations.
    pub fn offer<I: Interface>(&self, name: &str, rank: i32, implementation: Implementation<I>) -> Result {
        self.list(0, I::ID, name, rank, implementation.into_offer())
    }

    fn list(&self, plugin: u32, interface: &str, name: &str, rank: i32, offer: Offer) -> Result {
        let layout = offer.layout();
        let known = abi::known_interfaces().into_iter().find(|&(id, _)| id == interface).map(|(_, layout)| layout);
        if let Some(known) = known.or_else(|| self.entries.borrow().get(interface)?.first().map(|entry| entry.layout)) {
            self.check(interface, known, layout)?;
        }
        let link = self.link(plugin, name, offer);
        self.entries.borrow_mut().entry(interface.into()).or_default().push(Entry { link, rank, layout });
        self.store.revise();
        Ok(())
    }

    fn check(&self, interface: &str, one: &'static TypeLayout, other: &'static TypeLayout) -> Result {
        if agree(one, other) {
            return Ok(());
        }
        let error = Error::new(format_args!("it was built for an incompatible version of the interface {interface:?}"));
        Err(error.help("update Sortie, or ask its author for a new build. Details: logs/sortie.log"))
    }

    /// The entry in force under each name, by rank and then plugin id.
    fn in_force(&self, interface: &str) -> Vec<Entry> {
        let all = self.entries.borrow().get(interface).cloned().unwrap_or_default();
        let by_name: BTreeMap<Name, Entry> =
            all.into_iter().filter(Entry::is_on).map(|entry| (entry.link.name(), entry)).collect();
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

    pub fn named<I: Interface>(&self, name: &str) -> Option<I> {
        self.all().into_iter().find(|found: &I| found.link().name() == Name::new(name))
    }

    /// What a library provides, as `interface:name`, each with the plugin that it overrides.
    pub fn provided_by(&self, library: usize) -> Vec<(String, Option<String>)> {
        let mut provided = Vec::new();
        for (interface, entries) in self.entries.borrow().iter() {
            for (at, entry) in entries.iter().enumerate() {
                if entry.link.guard().plugin as usize == library + 1 && entry.is_on() {
                    let below =
                        entries[..at].iter().rfind(|other| other.link.name() == entry.link.name() && other.is_on());
                    provided.push((
                        format!("{interface}:{}", entry.link.text()),
                        below.map(|other| other.link.guard().id.into()),
                    ));
                }
            }
        }
        provided
    }

    /// How many calls have crossed into any library or into the host. It wraps round.
    pub fn crossings(&self) -> u32 {
        self.guards.iter().fold(0, |sum, guard| sum.wrapping_add(guard.calls.load(Relaxed)))
    }

    /// The manifest of the plugin whose code is running.
    pub fn caller(&self) -> Option<&abi::root::Manifest> {
        self.setup.libraries.get((self.store.activity.running.load(Relaxed) as usize).checked_sub(1)?)?.manifest()
    }

    /// Drops every implementation, the last provided first, which also frees the host's own parts.
    pub fn close(&self) {
        self.guards[1..].iter().for_each(|guard| guard.switch_off());
        self.entries.take();
        self.offers.take().into_iter().rev().for_each(drop);
        self.guards[0].switch_off();
    }
}

impl registry::Registry for Registry {
    fn provide(&self, interface: RStr<'_>, name: RStr<'_>, rank: i32, offer: Offer) -> Result {
        let plugin =
            self.starting.get().ok_or_else(|| Error::new("a plugin may only provide things while it starts"))?;
        if SIMULATION.contains(&&*interface) && self.caller().is_some_and(|manifest| manifest.presentation) {
            return Err(Error::new(format_args!("it says that it is only presentation, but provides a {interface}")));
        }
        self.list(plugin, &interface, &name, rank, offer)
    }

    fn find(&self, interface: RStr<'_>, layout: &'static TypeLayout, name: RStr<'_>) -> Result<ROption<Link>> {
        let found = self.in_force(&interface).into_iter().find(|entry| entry.link.name() == Name::new(&name));
        Ok(found.map(|entry| self.check(&interface, layout, entry.layout).map(|()| entry.link)).transpose()?.into())
    }

    fn find_all(&self, interface: RStr<'_>, layout: &'static TypeLayout) -> Result<RVec<Link>> {
        let checked = |entry: Entry| self.check(&interface, layout, entry.layout).map(|()| entry.link);
        // Each provider was checked as it arrived, so the odd one out is the caller.
        let blame_caller = |error: &Error| self.fail(self.store.activity.running.load(Relaxed), error);
        self.in_force(&interface).into_iter().map(checked).collect::<Result<_>>().inspect_err(blame_caller)
    }

    fn column(&self, name: RStr<'_>, layout: &'static TypeLayout, rows: Rows) -> Result<*mut ()> {
        self.store.columns.borrow_mut().find(&name, layout, rows)
    }

    fn settings(&self) -> Result<Node> {
        Ok(self.caller().map(|manifest| self.config.borrow().section(&manifest.id)).unwrap_or_default())
    }

    fn option(&self, name: RStr<'_>) -> Result<Value> {
        Ok(self.options.borrow().get(&name).clone())
    }

    fn action(&self, name: RStr<'_>) -> Result<u32> {
        let number = self.setup.schema.action(&name).map(|number| number as u32);
        number.ok_or_else(|| Error::new(format_args!("no plugin declares the action {:?}", &*name)))
    }

    fn bindings(&self) -> Result<RVec<Binding>> {
        let section = self.config.borrow().section("bindings");
        let binding = |action: &abi::root::Action| {
            let keys = section.get(&action.name).map_or(Ok(Vec::new()), Vec::<String>::read)?;
            Ok(Binding {
                action: action.name.clone(),
                help: action.help.clone(),
                keys: keys.into_iter().map(Into::into).collect(),
                ..Binding::default()
            })
        };
        self.setup.schema.actions.iter().map(binding).collect()
    }

    fn warn(&self, warning: &Error) -> Result {
        self.setup.notices.warn(warning);
        Ok(())
    }

    fn parallel_for(&self, count: u32, job: Job) -> Result {
        let context = job.context.expose_provenance();
        let run = job.run;
        let all_done = (0..count).into_par_iter().all(|index| run(std::ptr::with_exposed_provenance(context), index));
        all_done.then_some(()).ok_or_else(|| Error::new("its parallel work panicked"))
    }

    fn get_proc_address(&self, name: RStr<'_>) -> Result<*const ()> {
        Ok(self.screen.as_ref().map_or(std::ptr::null(), |screen| screen.proc_address(&name)))
    }
}
