//! The world's memory: objects, their bodies and parts, and the events of this tick.

// Plugins share this memory through the world's token.
#![allow(unsafe_code)]

use super::{
    columns::{Columns, Pages, address, rows, with_bytes},
    names,
};
use crate::{activity::Activity, setup::Setup};
use sortie_sdk::{
    abi::{
        call::Link,
        host::world::{ActionState, Body, Figure, MAX_OBJECTS, PartState, SEATS, Shared, WorldReader, WorldWriter},
        space::Pose,
    },
    abi_stable::std_types::ROption,
    prelude::*,
};
use std::{
    cell::{Cell, RefCell, UnsafeCell},
    collections::{BTreeSet, HashMap},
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

/// Who is in which slot, and what is free.
#[derive(Default)]
struct Census {
    free_slots: BTreeSet<u32>,
    /// The first rows of runs of parts that are free, by the run's length.
    free_parts: HashMap<u32, Vec<u32>>,
    parts_used: u32,
    by_name: HashMap<Name, Object>,
    names: HashMap<Object, String>,
    doomed: Vec<Object>,
    /// Removed objects whose names events may still need, with the tick of removal.
    departed: Vec<(u32, Object)>,
}

pub struct Store {
    pub setup: Rc<Setup>,
    pub activity: Arc<Activity>,
    shared: Box<UnsafeCell<Shared>>,
    generations: Pages<u32>,
    pub bodies: Pages<Body>,
    /// Each body as it was when last found sound.
    sound_bodies: Pages<Body>,
    writers: Pages<u16>,
    pub figures: Pages<Figure>,
    pub parts: Pages<PartState>,
    pub actions: Pages<ActionState>,
    pub columns: RefCell<Columns>,
    census: RefCell<Census>,
    pub events: RefCell<Vec<Event>>,
    pub announcements: RefCell<Vec<Event>>,
    pub outcome: Cell<Outcome>,
    /// Why the mission ended, if anyone said.
    pub reason: RefCell<Error>,
}

impl Store {
    pub fn new(setup: &Rc<Setup>, seed: u32) -> Self {
        let (slots, action_count) = (MAX_OBJECTS as usize, setup.schema.actions.len());
        let (generations, bodies, writers, figures) = (rows(slots), rows(slots), rows(slots), rows(slots));
        let (parts, actions) = (rows(MOST_PARTS as usize), rows(action_count * SEATS as usize));
        let mut store = Self {
            setup: setup.clone(),
            activity: Arc::default(),
            // SAFETY: it holds only numbers and raw pointers.
            shared: Box::new(unsafe { std::mem::zeroed() }),
            generations,
            bodies,
            sound_bodies: rows(slots),
            writers,
            figures,
            parts,
            actions,
            columns: RefCell::default(),
            census: RefCell::default(),
            events: RefCell::default(),
            announcements: RefCell::default(),
            outcome: Cell::default(),
            reason: RefCell::default(),
        };
        *store.shared.get_mut() = Shared {
            tick: 0,
            random: seed,
            revision: 0,
            slots: 0,
            action_count: action_count as u32,
            actions: address(&store.actions),
            generations: address(&store.generations),
            bodies: address(&store.bodies),
            writers: address(&store.writers),
            running: &raw const store.activity.running,
            figures: address(&store.figures),
            parts: address(&store.parts),
            reserved: [0; 8],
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

    /// Tells plugins that a look-up might give another answer now.
    pub fn revise(&self) {
        self.shared(|shared| shared.revision += 1);
    }

    pub fn begin_tick(&self, tick: u32) {
        self.shared(|shared| shared.tick = tick);
        self.activity.beat();
        let Census { departed, names, .. } = &mut *self.census.borrow_mut();
        for (_, object) in departed.extract_if(.., |(when, _)| *when + 1 < tick) {
            names.remove(&object);
        }
    }

    fn is_alive(&self, object: Object) -> bool {
        object.generation % 2 == 1
            && self.generations.get(object.slot as usize).map(Cell::get) == Some(object.generation)
    }

    pub fn name(&self, object: Object) -> Option<String> {
        self.census.borrow().names.get(&object).cloned()
    }

    pub fn carry_out_removals(&self) {
        let census = &mut *self.census.borrow_mut();
        for object in std::mem::take(&mut census.doomed).into_iter().filter(|&object| self.is_alive(object)) {
            let slot = object.slot as usize;
            let Figure { first_part, parts, .. } = self.figures[slot].take();
            self.parts[first_part as usize..][..parts as usize].iter().for_each(|part| part.set(PartState::default()));
            census.free_parts.entry(parts).or_default().push(first_part);
            self.generations[slot].set(object.generation.wrapping_add(1));
            self.bodies[slot].take();
            self.columns.borrow().clear(slot);
            census.free_slots.insert(object.slot);
            if let Some(name) = census.names.get(&object) {
                census.by_name.remove(&Name::new(name));
                census.departed.push((self.shared(|shared| shared.tick), object));
            }
        }
    }

    /// Undoes any write of this phase that left a position or velocity meaningless, and says whose it was.
    pub fn restore_broken_bodies(&self) {
        for (slot, writer) in self.writers[..self.slots()].iter().enumerate().filter(|(_, writer)| writer.get() != 0) {
            let (writer, body, sound) = (writer.take(), self.bodies[slot].get(), self.sound_bodies[slot].get());
            if is_sound(&body) {
                self.sound_bodies[slot].set(body);
                continue;
            }
            let or = |pose: Pose, otherwise: Pose| if is_sound(&pose) { pose } else { otherwise };
            let before = or(body.before, sound.pose);
            let velocity = if is_sound(&body.velocity) { body.velocity } else { sound.velocity };
            self.bodies[slot].set(Body {
                pose: or(body.pose, before),
                next: or(body.next, sound.next),
                before,
                velocity,
            });
            let name = self.name(Object { slot: slot as u32, generation: self.generations[slot].get() });
            let name = name.map_or("an object".into(), |name| format!("{name:?}"));
            let plugin = self.setup.libraries.get(usize::from(writer) - 1).map_or("", |library| &library.id);
            let message =
                format!("the plugin {plugin} gave {name} a position or velocity that is not finite, which was undone");
            self.setup.notices.warn(&Error::new(message).help("tell the plugin's author."));
        }
    }

    pub fn hash(&self) -> Xxh3 {
        let (mut hasher, slots) = (Xxh3::new(), self.slots());
        let head = self.shared(|shared| [shared.tick, shared.random, shared.slots, self.outcome.get().0]);
        hasher.update(bytemuck::bytes_of(&head));
        with_bytes(&self.generations[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.bodies[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.figures[..slots], |bytes| hasher.update(bytes));
        with_bytes(&self.parts[..self.census.borrow().parts_used as usize], |bytes| hasher.update(bytes));
        self.columns.borrow().hash(slots, &mut hasher);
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

fn is_sound<T: bytemuck::Pod>(numbers: &T) -> bool {
    bytemuck::cast_slice::<T, f64>(std::slice::from_ref(numbers))
        .iter()
        .fold(true, |all, number| all & (number.abs() < FARTHEST))
}

impl WorldReader for Store {
    fn find(&self, name: RStr<'_>) -> Result<Object> {
        Ok(self.census.borrow().by_name.get(&Name::new(&name)).copied().unwrap_or_default())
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
        Ok(self.setup.models.get(name).into())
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
        let census = &mut *self.census.borrow_mut();
        if census.by_name.contains_key(&Name::new(&name)) {
            return Err(Error::new(format_args!("there is already something named {:?}", &*name)));
        }
        let parts = match self.setup.models.get(model) {
            Some(model) => model.parts.len() as u32,
            None if model == Name::NONE => 0,
            None => return Err(Error::new("an object cannot have a model that has not been loaded")),
        };
        let is_full = census.free_slots.is_empty() && self.slots() == MAX_OBJECTS as usize;
        let free_run = census.free_parts.get_mut(&parts).filter(|runs| !runs.is_empty());
        if is_full || (free_run.is_none() && census.parts_used + parts > MOST_PARTS) {
            let error =
                Error::new(format_args!("the world is full: it holds {MAX_OBJECTS} objects, with {MOST_PARTS} parts"));
            return Err(error.help("use fewer."));
        }
        let first_part = free_run.and_then(Vec::pop).unwrap_or_else(|| {
            census.parts_used += parts;
            census.parts_used - parts
        });
        let slot = census.free_slots.pop_first().unwrap_or_else(|| {
            self.shared(|shared| shared.slots += 1);
            self.slots() as u32 - 1
        });
        let row = slot as usize;
        let object = Object { slot, generation: self.generations[row].get().wrapping_add(1) };
        self.generations[row].set(object.generation);
        self.bodies[row].set(Body { pose, next: pose, before: pose, ..Body::default() });
        self.sound_bodies[row].take();
        self.writers[row].set(self.activity.running.load(Relaxed) as u16);
        self.figures[row].set(Figure { model, first_part, parts });
        let modelled = self.setup.models.get(model).map_or(&[][..], |model| &model.parts);
        for (state, _) in self.parts[first_part as usize..].iter().zip(modelled).filter(|(_, part)| part.hidden) {
            state.set(PartState { flags: PartFlags::HIDDEN, ..PartState::default() });
        }
        if !name.is_empty() {
            census.by_name.insert(Name::new(&name), object);
            census.names.insert(object, name.to_string());
        }
        Ok(object)
    }

    fn remove(&self, object: Object) -> Result {
        self.census.borrow_mut().doomed.push(object);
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
