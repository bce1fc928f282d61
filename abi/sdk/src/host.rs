//! The host as a plugin sees it: where to provide and find things.

// Links and columns come back untyped, after the host has checked their layouts.
#![allow(unsafe_code)]

use crate::{
    column::{Column, SeatColumn},
    events::FieldValue,
    options::HostOption,
    read::Read,
    world::ViewExt,
};
use sortie_abi::{
    abi_stable::StableAbi,
    bytemuck::Pod,
    call::{Error, Implementation, Interface, Result, catch},
    data::{Name, Value},
    host::{
        files::FilesRef,
        model::Model,
        registry::{Binding, Job, RegistryRef, Rows},
        world::{SEATS, View},
    },
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::OnceLock,
};

/// The name that the host provides its own interfaces under.
pub const HOST: &str = "host";

/// The name of the host's second [`FilesRef`], whose reads no recording notes. A plugin of the simulation uses it for files
/// that it only shows.
pub const SHOWN_FILES: &str = "shown";

/// An action's number, for [`ViewExt::action`].
#[derive(Clone, Copy, Debug)]
pub struct ActionId(pub(crate) u32);

/// The host, for one mission. Copy it into whatever needs it later.
#[derive(Clone, Copy)]
pub struct Host {
    registry: RegistryRef,
    /// The virtual file tree.
    pub files: FilesRef,
}

fn find<I: Interface>(registry: RegistryRef, name: &str) -> Result<Option<I>> {
    let link = registry.find(I::ID.into(), I::LAYOUT, name.into())?.into_option();
    // SAFETY: the host only returns a link whose table agrees with the layout.
    Ok(link.map(|link| unsafe { I::from_link(link) }))
}

fn need<I: Interface>(registry: RegistryRef, name: &str) -> Result<I> {
    find(registry, name)?.ok_or_else(|| Error::new(format_args!("nothing provides the {} {name:?}", I::ID)))
}

impl Host {
    pub(crate) fn new(registry: RegistryRef) -> Result<Self> {
        Ok(Self { registry, files: need(registry, HOST)? })
    }

    /// Provides an implementation under a name, replacing any there. To call the one that it
    /// replaces, [`find`](Self::find) that first.
    pub fn provide<I: Interface>(&self, name: &str, implementation: Implementation<I>) -> Result {
        self.provide_ranked(name, 0, implementation)
    }

    /// As [`provide`](Self::provide). Where all implementations are called, lower ranks go first.
    pub fn provide_ranked<I: Interface>(&self, name: &str, rank: i32, implementation: Implementation<I>) -> Result {
        self.registry.provide(I::ID.into(), name.into(), rank, implementation.into_offer())
    }

    /// The implementation now in force under a name.
    pub fn find<I: Interface>(&self, name: &str) -> Result<Option<I>> {
        find(self.registry, name)
    }

    /// As [`find`](Self::find), for one that must exist.
    pub fn need<I: Interface>(&self, name: &str) -> Result<I> {
        need(self.registry, name)
    }

    /// The implementation now in force under each name, by rank.
    pub fn find_all<I: Interface>(&self) -> Result<Vec<I>> {
        let links = self.registry.find_all(I::ID.into(), I::LAYOUT)?;
        // SAFETY: the host only returns links whose tables agree with the layout.
        Ok(links.into_iter().map(|link| unsafe { I::from_link(link) }).collect())
    }

    /// A directory of `I`'s implementations that follows overrides and failures.
    pub fn lookup<I: Interface>(&self) -> Lookup<I> {
        Lookup { host: *self, revision: Cell::new(None), all: RefCell::new(Rc::new([])) }
    }

    /// The column with this name, which has a row for each object.
    pub fn column<T: Pod + StableAbi>(&self, name: &str) -> Result<Column<T>> {
        let rows = self.registry.column(name.into(), T::LAYOUT, Rows::OBJECTS)?;
        // SAFETY: the host made the column for this layout, with a row for each slot.
        Ok(unsafe { Column::new(rows.cast()) })
    }

    /// The column with this name, which has a row for each seat.
    pub fn seat_column<T: Pod + StableAbi>(&self, name: &str) -> Result<SeatColumn<T>> {
        let rows = self.registry.column(name.into(), T::LAYOUT, Rows::SEATS)?;
        // SAFETY: the host made the column for this layout, with a row for each seat.
        Ok(unsafe { SeatColumn::new(rows.cast()) })
    }

    /// This plugin's config.
    pub fn settings<S: Read>(&self) -> Result<S> {
        S::read(&self.registry.settings()?)
    }

    /// This plugin's config as each seat has it, by the seat's number. They differ only in the keys that are `personal`.
    pub fn seat_settings<S: Read>(&self) -> Result<Vec<S>> {
        let mut all = Vec::new();
        for seat in 0..SEATS {
            match self.registry.seat_settings(seat)?.into_option() {
                Some(own) => all.push(S::read(&own)?),
                None => all.push(self.settings()?),
            }
        }
        Ok(all)
    }

    /// Something about how the game was started or is being run, such as [`options::WAV`](crate::options::WAV).
    pub fn get<T: FieldValue>(&self, option: HostOption<T>) -> T {
        T::from_value(&self.option(option.name))
    }

    /// An option by its name, with no type. [`get`](Self::get) is safer, as a misspelt name here is just absent.
    pub fn option(&self, name: &str) -> Value {
        self.registry.option(name.into()).unwrap_or_default()
    }

    /// The number of an action that some plugin declares.
    pub fn action(&self, name: &str) -> Result<ActionId> {
        self.registry.action(name.into()).map(ActionId)
    }

    /// The numbers of several actions.
    pub fn actions<const N: usize>(&self, names: [&str; N]) -> Result<[ActionId; N]> {
        let mut found = [ActionId(0); N];
        for (number, name) in found.iter_mut().zip(names) {
            *number = self.action(name)?;
        }
        Ok(found)
    }

    /// Every action, with its keys.
    pub fn bindings(&self) -> Result<Vec<Binding>> {
        self.registry.bindings().map(Into::into)
    }

    /// Tells the player, once, of a problem that the game can carry on from.
    pub fn warn(&self, warning: Error) {
        // Only a mission that is over refuses.
        let _ = self.registry.warn(&warning);
    }

    /// Loads the model `models/NAME`.
    pub fn model(&self, name: &str) -> Result<&'static Model> {
        self.files.model(name.into())
    }

    /// Reads a TOML file whose keys are declared under `scope`.
    pub fn document<T: Read>(&self, path: &str, scope: &str) -> Result<T> {
        T::read(&self.files.document(path.into(), scope.into())?)
    }

    /// Runs `work` for each of `0..count` on the host's threads.
    pub fn parallel_for<F: Fn(u32) + Sync>(&self, count: u32, work: F) -> Result {
        extern "C" fn run<F: Fn(u32) + Sync>(context: *const (), index: u32) -> bool {
            // SAFETY: the context is the closure below, which outlives the call.
            catch(|| unsafe { (*context.cast::<F>())(index) }).is_ok()
        }
        self.registry.parallel_for(count, Job { context: std::ptr::from_ref(&work).cast(), run: run::<F> })
    }

    /// Does `work` on each run of `size` items, on the host's threads, and gives the results in order.
    /// It is told the index of the run's first item.
    pub fn parallel_runs<T: Sync, R: Send + Sync>(
        &self,
        items: &[T],
        size: usize,
        work: impl Fn(usize, &[T]) -> R + Sync,
    ) -> Result<Vec<R>> {
        if items.len() <= size {
            return Ok(vec![work(0, items)]);
        }
        let runs: Vec<(&[T], OnceLock<R>)> = items.chunks(size).map(|run| (run, OnceLock::new())).collect();
        self.parallel_for(runs.len() as u32, |index| {
            let (run, result) = &runs[index as usize];
            result.get_or_init(|| work(index as usize * size, run));
        })?;
        Ok(runs.into_iter().filter_map(|(_, result)| result.into_inner()).collect())
    }

    /// Whether this mission is being drawn at all.
    pub fn is_drawn(&self) -> bool {
        !self.get_proc_address("glClear").is_null()
    }

    /// The address of an OpenGL function, for `gl::load_with`. It is null when nothing is drawn.
    pub fn get_proc_address(&self, name: &str) -> *const std::ffi::c_void {
        self.registry.get_proc_address(name.into()).unwrap_or(std::ptr::null()).cast()
    }
}

/// The implementations of an interface, looked up again only when the registry changes.
pub struct Lookup<I> {
    host: Host,
    revision: Cell<Option<u32>>,
    all: RefCell<Rc<[I]>>,
}

impl<I: Interface> Lookup<I> {
    /// The implementation in force under each name, by rank.
    pub fn all(&self, view: &View) -> Rc<[I]> {
        self.refresh(view);
        self.all.borrow().clone()
    }

    #[inline]
    fn refresh(&self, view: &View) {
        let revision = Some(view.revision());
        if self.revision.get() != revision {
            self.revision.set(revision);
            *self.all.borrow_mut() = self.host.find_all().unwrap_or_default().into();
        }
    }

    /// The implementation in force under a name.
    pub fn get(&self, view: &View, name: Name) -> Option<I> {
        self.refresh(view);
        self.all.borrow().iter().find(|found| found.link().name() == name).copied()
    }

    /// The names that are provided.
    pub fn names(&self, view: &View) -> Vec<&'static str> {
        self.all(view).iter().map(|found| found.link().text()).collect()
    }
}

/// Calls another plugin. If that returns an error, it is switched off, and the caller goes on.
pub fn call<I: Interface, T>(provider: &I, call: impl FnOnce(&I) -> Result<T>) -> Option<T> {
    call(provider).inspect_err(|error| provider.link().blame(error)).ok()
}
