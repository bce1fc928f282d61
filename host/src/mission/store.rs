//! The world's memory: objects, their bodies and parts, and the events of this tick.

// Plugins share this memory through the world's token.
#![allow(unsafe_code)]

use super::{
    Start,
    columns::{self, Columns},
    names,
    pages::{Pages, with_bytes},
    state_hash::StateParts,
};
use crate::{activity::Activity, models::Models, setup::Setup};
use sortie_sdk::{
    abi::{
        call::Link,
        host::world::{ActionState, Body, Figure, MAX_OBJECTS, PartState, SEATS, Shared, WorldReader, WorldWriter},
        space::Pose,
    },
    abi_stable::std_types::ROption,
    forecast::Forecast,
    prelude::*,
    state::StateWriter,
};
use std::{
    cell::{Cell, RefCell, UnsafeCell},
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
    sync::{Arc, atomic::Ordering::Relaxed},
};
use xxhash_rust::xxh3::Xxh3;

/// The most parts that all objects may have between them.
const MOST_PARTS: u32 = 1 << 21;
/// The most events in one tick, of the simulation's and of presentation's.
const MOST_EVENTS: usize = 100_000;
/// A coordinate past this is as useless as one that is not a number.
const FARTHEST: f64 = 1e15;

/// Which slots and rows of parts are free, and what each object is called.
#[derive(Default)]
struct Occupancy {
    free_slots: BTreeSet<u32>,
    /// The first rows of runs of parts that are free, by the run's length.
    free_parts: BTreeMap<u32, Vec<u32>>,
    parts_used: u32,
    by_name: BTreeMap<Name, Object>,
    names: HashMap<Object, String>,
    /// Objects that go at the end of this phase.
    to_remove: Vec<Object>,
    /// Objects that have gone, whose names events may still need.
    removed: Vec<Removal>,
}

struct Removal {
    tick: u32,
    object: Object,
}

impl Occupancy {
    /// The first row of a run of this many parts, if there is room.
    fn take_parts(&mut self, count: u32) -> Option<u32> {
        if let Some(first) = self.free_parts.get_mut(&count).and_then(Vec::pop) {
            return Some(first);
        }
        if self.parts_used + count > MOST_PARTS {
            return None;
        }
        self.parts_used += count;
        Some(self.parts_used - count)
    }

    /// It decides which slot and which parts the next object gets, and what `find` finds.
    fn state(&self) -> RVec<u8> {
        let mut state = StateWriter::default();
        state.plain(&self.parts_used);
        state.list(&self.free_slots, |state, slot| {
            state.plain(slot);
        });
        state.list(&self.free_parts, |state, (length, runs)| {
            state.plain(length).slice(runs);
        });
        state.list(&self.by_name, |state, (name, object)| {
            state.plain(name).plain(object);
        });
        state.finish()
    }
}

pub struct Store {
    pub setup: Rc<Setup>,
    pub(super) models: Rc<Models>,
    pub activity: Arc<Activity>,
    shared: Box<UnsafeCell<Shared>>,
    generations: Pages<u32>,
    pub bodies: Pages<Body>,
    /// Each body as it was when its numbers were last found to be finite.
    sound_bodies: Pages<Body>,
    writers: Pages<u16>,
    pub figures: Pages<Figure>,
    pub parts: Pages<PartState>,
    pub actions: Pages<ActionState>,
    pub columns: RefCell<Columns>,
    occupancy: RefCell<Occupancy>,
    pub events: RefCell<Vec<Event>>,
    pub announcements: RefCell<Vec<Event>>,
    pub outcome: Cell<Outcome>,
    /// Why the mission ended, if anyone said.
    pub reason: RefCell<Error>,
    is_presenting: Cell<bool>,
}

impl Store {
    pub fn new(setup: &Rc<Setup>, start: &Start) -> Self {
        let slots = MAX_OBJECTS as usize;
        let action_count = setup.schema.actions.len();
        // A model is kept by its name, so one from the past must not meet today's.
        let models = if start.past.has_files_in("models") { Rc::default() } else { setup.models.clone() };
        let mut store = Self {
            setup: setup.clone(),
            models,
            activity: Arc::default(),
            // SAFETY: it holds only numbers and raw pointers.
            shared: Box::new(unsafe { std::mem::zeroed() }),
            generations: Pages::with_capacity(slots),
            bodies: Pages::with_capacity(slots),
            sound_bodies: Pages::with_capacity(slots),
            writers: Pages::with_capacity(slots),
            figures: Pages::with_capacity(slots),
            parts: Pages::with_capacity(MOST_PARTS as usize),
            actions: Pages::new(action_count * SEATS as usize),
            columns: RefCell::default(),
            occupancy: RefCell::default(),
            events: RefCell::default(),
            announcements: RefCell::default(),
            outcome: Cell::default(),
            reason: RefCell::default(),
            is_presenting: Cell::new(false),
        };
        let mut reserved = [0; 8];
        reserved[Shared::SEAT_COUNT] = start.seats.count;
        *store.shared.get_mut() = Shared {
            tick: 0,
            random: start.seed,
            revision: 0,
            slots: 0,
            action_count: action_count as u32,
            actions: store.actions.address(),
            generations: store.generations.address(),
            bodies: store.bodies.address(),
            writers: store.writers.address(),
            running: &raw const store.activity.running,
            figures: store.figures.address(),
            parts: store.parts.address(),
            reserved,
        };
        store
    }

    /// The one token that plugins reach the world by.
    pub fn token(&self, reader: Link, writer: Link) -> World {
        // SAFETY: the mission owns both this store and the token, and makes no other.
        unsafe { World::new(self.shared.get(), reader, writer) }
    }

    fn shared<T>(&self, touch: impl FnOnce(&mut Shared) -> T) -> T {
        // SAFETY: the SDK never holds a reference to it across a call, and `touch` makes none.
        touch(unsafe { &mut *self.shared.get() })
    }

    /// One more than the highest slot ever used.
    pub fn slots(&self) -> usize {
        self.shared(|shared| shared.slots as usize)
    }

    fn add_slot(&self) -> u32 {
        let slots = self.slots() + 1;
        self.generations.grow_to(slots);
        self.bodies.grow_to(slots);
        self.sound_bodies.grow_to(slots);
        self.writers.grow_to(slots);
        self.figures.grow_to(slots);
        columns::grow_all_to(slots);
        self.shared(|shared| shared.slots = slots as u32);
        slots as u32 - 1
    }

    /// Tells plugins that a look-up might give another answer now.
    pub fn revise(&self) {
        self.shared(|shared| shared.revision += 1);
    }

    /// Says which seat is being shown from now on, or with none, that the simulation runs.
    pub(super) fn set_shown_seat(&self, seat: Option<usize>) {
        self.is_presenting.set(seat.is_some());
        self.shared(|shared| shared.reserved[Shared::LOCAL_SEAT] = seat.unwrap_or(0));
    }

    /// Has plugins see a forecast, and its bodies in place of the world's, while `show` runs.
    pub(super) fn with_forecast<T>(&self, forecast: &mut Forecast, show: impl FnOnce() -> T) -> T {
        let confirmed = self.shared(|shared| shared.bodies);
        let has_every_body = forecast.bodies.len() == self.slots();
        let shown = if has_every_body { forecast.bodies.as_mut_ptr() } else { confirmed };
        let point_at = |bodies: *mut Body, forecast: usize| {
            self.shared(|shared| {
                shared.bodies = bodies;
                shared.reserved[Shared::FORECAST] = forecast;
            });
        };
        point_at(shown, std::ptr::from_ref(&*forecast).expose_provenance());
        let result = show();
        point_at(confirmed, 0);
        result
    }

    pub(super) fn is_presenting(&self) -> bool {
        self.is_presenting.get()
    }

    pub fn begin_tick(&self, tick: u32) {
        self.shared(|shared| shared.tick = tick);
        self.activity.beat();
        let Occupancy { removed, names, .. } = &mut *self.occupancy.borrow_mut();
        for removal in removed.extract_if(.., |removal| removal.tick + 1 < tick) {
            names.remove(&removal.object);
        }
    }

    fn is_alive(&self, object: Object) -> bool {
        object.generation % 2 == 1
            && self.generations.get(object.slot as usize).map(Cell::get) == Some(object.generation)
    }

    pub fn name(&self, object: Object) -> Option<String> {
        self.occupancy.borrow().names.get(&object).cloned()
    }

    pub fn carry_out_removals(&self) {
        let occupancy = &mut *self.occupancy.borrow_mut();
        for object in std::mem::take(&mut occupancy.to_remove) {
            if !self.is_alive(object) {
                continue;
            }
            let slot = object.slot as usize;
            let Figure { first_part, parts, .. } = self.figures[slot].take();
            for part in &self.parts[first_part as usize..][..parts as usize] {
                part.set(PartState::default());
            }
            occupancy.free_parts.entry(parts).or_default().push(first_part);
            self.generations[slot].set(object.generation.wrapping_add(1));
            self.bodies[slot].set(Body::default());
            self.columns.borrow().clear(slot);
            occupancy.free_slots.insert(object.slot);
            if let Some(name) = occupancy.names.get(&object) {
                occupancy.by_name.remove(&Name::new(name));
                occupancy.removed.push(Removal { tick: self.shared(|shared| shared.tick), object });
            }
        }
    }

    /// Undoes any write of this phase that left a position or velocity meaningless, and says whose it was.
    pub fn restore_broken_bodies(&self) {
        for (slot, writer) in self.writers[..self.slots()].iter().enumerate() {
            if writer.get() == 0 {
                continue;
            }
            let writer = writer.take();
            let body = self.bodies[slot].get();
            if is_sound(&body) {
                self.sound_bodies[slot].set(body);
            } else {
                self.bodies[slot].set(mended(body, self.sound_bodies[slot].get()));
                self.warn_of_broken_body(slot, writer);
            }
        }
    }

    #[cold]
    fn warn_of_broken_body(&self, slot: usize, writer: u16) {
        let name = self.name(Object { slot: slot as u32, generation: self.generations[slot].get() });
        let name = name.map_or("an object".into(), |name| format!("{name:?}"));
        let plugin = self.setup.libraries.get(usize::from(writer) - 1).map_or("", |library| &library.id);
        let message =
            format!("the plugin {plugin} gave {name} a position or velocity that is not finite, which was undone");
        self.setup.notices.warn(&Error::new(message).help("tell the plugin's author."));
    }

    /// The tick, the shared generator, the number of slots and the outcome.
    fn counters(&self) -> [u32; 4] {
        self.shared(|shared| [shared.tick, shared.random, shared.slots, self.outcome.get().0])
    }

    pub(super) fn add_state_parts(&self, parts: &mut StateParts) {
        let slots = self.slots();
        let occupancy = self.occupancy.borrow();
        parts.add("counters", bytemuck::bytes_of(&self.counters()));
        parts.add("occupancy", &occupancy.state());
        with_bytes(&self.generations[..slots], |bytes| parts.add("generations", bytes));
        with_bytes(&self.bodies[..slots], |bytes| parts.add("bodies", bytes));
        with_bytes(&self.figures[..slots], |bytes| parts.add("figures", bytes));
        with_bytes(&self.parts[..occupancy.parts_used as usize], |bytes| parts.add("parts", bytes));
        self.columns.borrow().add_state_parts(slots, parts);
    }

    /// A hasher that has been given the world as format 1 of recordings hashes it.
    pub(super) fn format_1_hasher(&self) -> Xxh3 {
        let slots = self.slots();
        let mut hasher = Xxh3::new();
        hasher.update(bytemuck::bytes_of(&self.counters()));
        with_bytes(&self.generations[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.bodies[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.figures[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.parts[..self.occupancy.borrow().parts_used as usize], |bytes| hasher.update(bytes));
        self.columns.borrow().hash_for_format_1(slots, &mut hasher);
        hasher
    }

    fn queue(&self, queue: &RefCell<Vec<Event>>, event: Event) -> Result {
        if queue.borrow().len() >= MOST_EVENTS {
            let error = Error::new(format_args!(
                "more than {MOST_EVENTS} events were raised in one tick, and the rest were dropped"
            ));
            self.setup.notices.warn(&error);
            return Err(error);
        }
        queue.borrow_mut().push(event);
        Ok(())
    }
}

/// A body with each of its meaningless parts put back as it last was.
fn mended(body: Body, last_sound: Body) -> Body {
    let before = if is_sound(&body.before) { body.before } else { last_sound.pose };
    Body {
        before,
        pose: if is_sound(&body.pose) { body.pose } else { before },
        next: if is_sound(&body.next) { body.next } else { last_sound.next },
        velocity: if is_sound(&body.velocity) { body.velocity } else { last_sound.velocity },
    }
}

/// Whether each of its numbers is finite, and within reach. It has no branches, so that it is checked four at a time.
fn is_sound<T: bytemuck::Pod>(numbers: &T) -> bool {
    bytemuck::cast_slice::<T, f64>(std::slice::from_ref(numbers))
        .iter()
        .fold(true, |all, number| all & (number.abs() < FARTHEST))
}

fn world_is_full() -> Error {
    let cause = format!("the world is full: it holds {MAX_OBJECTS} objects, with {MOST_PARTS} parts");
    Error::new(cause).help("use fewer.")
}

impl WorldReader for Store {
    fn find(&self, name: RStr<'_>) -> Result<Object> {
        Ok(self.occupancy.borrow().by_name.get(&Name::new(&name)).copied().unwrap_or_default())
    }

    fn name_of(&self, object: Object) -> Result<RString> {
        Ok(self.name(object).unwrap_or_default().into())
    }

    fn intern(&self, text: RStr<'_>) -> Result<Name> {
        Ok(names::intern(&text))
    }

    fn text_of(&self, name: Name) -> Result<RStr<'static>> {
        Ok(names::text_of(name).into())
    }

    fn model(&self, name: Name) -> Result<ROption<&'static Model>> {
        Ok(self.models.get(name).into())
    }

    fn announce(&self, event: Event) -> Result {
        self.queue(&self.announcements, event)
    }

    fn outcome(&self) -> Result<Outcome> {
        Ok(self.outcome.get())
    }
}

impl WorldWriter for Store {
    fn spawn(&self, name: RStr<'_>, model: Name, pose: Pose) -> Result<Object> {
        let occupancy = &mut *self.occupancy.borrow_mut();
        if occupancy.by_name.contains_key(&Name::new(&name)) {
            return Err(Error::new(format_args!("there is already something named {:?}", &*name)));
        }
        let model_parts: &[_] = match self.models.get(model) {
            Some(model) => &model.parts,
            None if model == Name::NONE => &[],
            None => return Err(Error::new("an object cannot have a model that has not been loaded")),
        };
        let parts = model_parts.len() as u32;
        if occupancy.free_slots.is_empty() && self.slots() == MAX_OBJECTS as usize {
            return Err(world_is_full());
        }
        let first_part = occupancy.take_parts(parts).ok_or_else(world_is_full)?;
        self.parts.grow_to(occupancy.parts_used as usize);
        let slot = occupancy.free_slots.pop_first().unwrap_or_else(|| self.add_slot());

        let row = slot as usize;
        let object = Object { slot, generation: self.generations[row].get().wrapping_add(1) };
        self.generations[row].set(object.generation);
        self.bodies[row].set(Body { pose, next: pose, before: pose, ..Body::default() });
        self.sound_bodies[row].set(Body::default());
        self.writers[row].set(self.activity.running.load(Relaxed) as u16);
        self.figures[row].set(Figure { model, first_part, parts });
        for (state, part) in self.parts[first_part as usize..].iter().zip(model_parts) {
            if part.hidden {
                state.set(PartState { flags: PartFlags::HIDDEN, ..PartState::default() });
            }
        }
        if !name.is_empty() {
            occupancy.by_name.insert(Name::new(&name), object);
            occupancy.names.insert(object, name.to_string());
        }
        Ok(object)
    }

    fn remove(&self, object: Object) -> Result {
        self.occupancy.borrow_mut().to_remove.push(object);
        Ok(())
    }

    fn emit(&self, event: Event) -> Result {
        self.queue(&self.events, event)
    }

    fn end_mission(&self, outcome: Outcome, reason: &Error) -> Result {
        if self.outcome.get() == Outcome::RUNNING {
            self.outcome.set(outcome);
            self.reason.replace(reason.clone());
        }
        Ok(())
    }
}
