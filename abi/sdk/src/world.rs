//! Reading and changing the world: objects, their bodies, events and the player's actions.

// The world is memory that the host shares. Its tokens say who may touch it.
#![allow(unsafe_code)]

use crate::{
    host::ActionId,
    math::{Place, ToAbi, ToNalgebra, Vector},
    random::Random,
};
use sortie_abi::{
    call::{Error, Interface, Result},
    data::{Event, Name, Object},
    host::{
        model::Model,
        world::{
            ActionState, Body, Figure, Outcome, PartState, SEATS, SEATS_OF_ABI_1_0, Shared, View, World,
            WorldReaderRef, WorldWriterRef,
        },
    },
    picture::forecast::Forecast,
    space::TICKS_PER_STEP,
};
use std::{slice, sync::atomic::Ordering::Relaxed};

/// A length of game time. There are 100 ticks in a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u32);

#[inline]
fn shared(view: &View) -> &Shared {
    // SAFETY: the host keeps the shared state alive for as long as any token.
    unsafe { &*view.shared() }
}

#[inline]
fn generations(view: &View) -> &[u32] {
    // SAFETY: there is a generation for each slot, and nothing spawns while the view is borrowed.
    unsafe { slice::from_raw_parts(shared(view).generations, shared(view).slots as usize) }
}

/// How many seats the host has rows for.
#[inline]
pub(crate) fn seat_rows(view: &View) -> usize {
    let is_older_host = shared(view).reserved[Shared::SEAT_COUNT] == 0;
    if is_older_host { SEATS_OF_ABI_1_0 as usize } else { SEATS as usize }
}

/// The place of one seat's action among all the actions, if there is such a seat and such an action.
fn action_index(view: &View, seat: usize, action: ActionId) -> Option<usize> {
    let action_count = shared(view).action_count;
    if seat >= seat_rows(view) || action.0 >= action_count {
        return None;
    }
    Some(seat * action_count as usize + action.0 as usize)
}

#[inline]
fn reader(view: &View) -> WorldReaderRef {
    // SAFETY: the host makes each token with a link to its reader.
    unsafe { WorldReaderRef::from_link(view.reader()) }
}

fn writer(world: &mut World) -> WorldWriterRef {
    // SAFETY: the host makes each token with a link to its writer.
    unsafe { WorldWriterRef::from_link(world.writer()) }
}

/// What can be read from the world.
// Anyone may implement this trait, and override any of its methods. So its `unsafe` code asks `self` for one `View`,
// and trusts only what that `View` says.
pub trait ViewExt {
    #[doc(hidden)]
    fn view(&self) -> &View;

    /// The tick being run, or the last one run.
    #[inline]
    fn tick(&self) -> u32 {
        shared(self.view()).tick
    }

    /// Whether motion and animation advance on this tick.
    fn is_step(&self) -> bool {
        self.tick().is_multiple_of(TICKS_PER_STEP)
    }

    /// How many players there are, from 1 to 8. Their seats are numbered from 0.
    fn seat_count(&self) -> usize {
        shared(self.view()).reserved[Shared::SEAT_COUNT].max(1)
    }

    /// The seat that this machine shows. It is for presentation: the simulation is told 0 on every machine.
    fn local_seat(&self) -> usize {
        shared(self.view()).reserved[Shared::LOCAL_SEAT]
    }

    /// Rises whenever a look-up in the registry might give another answer.
    fn revision(&self) -> u32 {
        shared(self.view()).revision
    }

    /// One more than the highest slot in use.
    fn slots(&self) -> usize {
        generations(self.view()).len()
    }

    /// Whether the handle still finds its object.
    #[inline]
    fn is_alive(&self, object: Object) -> bool {
        object.generation % 2 == 1 && generations(self.view()).get(object.slot as usize) == Some(&object.generation)
    }

    /// The living objects, in slot order.
    fn objects(&self) -> impl Iterator<Item = Object> {
        let slots = (0..).zip(generations(self.view()));
        slots.filter(|(_, generation)| *generation % 2 == 1).map(|(slot, &generation)| Object { slot, generation })
    }

    /// Where an object is and how it moves.
    #[inline]
    fn body(&self, object: Object) -> Option<&Body> {
        let view = self.view();
        if !view.is_alive(object) {
            return None;
        }
        // SAFETY: a living object's slot is in range, and nothing writes while the view is borrowed.
        Some(unsafe { &*shared(view).bodies.add(object.slot as usize) })
    }

    /// An object's place on this tick. One that is gone is at the origin.
    #[inline]
    fn place(&self, object: Object) -> Place {
        self.body(object).map_or_else(Place::identity, |body| body.pose.na())
    }

    /// Where an object's middle is on this tick.
    #[inline]
    fn position(&self, object: Object) -> Vector {
        self.body(object).map_or_else(Vector::zeros, |body| body.pose.position.na())
    }

    /// An object's velocity in units a step.
    fn velocity(&self, object: Object) -> Vector {
        self.body(object).map_or_else(Vector::zeros, |body| body.velocity.na())
    }

    /// Which model an object has.
    #[inline]
    fn figure(&self, object: Object) -> Figure {
        let view = self.view();
        if !view.is_alive(object) {
            return Figure::default();
        }
        // SAFETY: a living object's slot is in range.
        unsafe { *shared(view).figures.add(object.slot as usize) }
    }

    /// An object's model.
    fn model(&self, object: Object) -> Option<&'static Model> {
        self.model_named(self.figure(object).model)
    }

    /// A model that has been loaded.
    fn model_named(&self, name: Name) -> Option<&'static Model> {
        reader(self.view()).model(name).ok()?.into_option()
    }

    /// What each of an object's parts is doing.
    #[inline]
    fn parts(&self, object: Object) -> &[PartState] {
        let view = self.view();
        let Figure { first_part, parts, .. } = view.figure(object);
        // SAFETY: the host gives each figure rows of its own, and nothing writes while the view is borrowed.
        unsafe { slice::from_raw_parts(shared(view).parts.add(first_part as usize), parts as usize) }
    }

    /// How a seat's player is using an action.
    fn action(&self, seat: usize, action: ActionId) -> ActionState {
        let view = self.view();
        let Some(index) = action_index(view, seat, action) else {
            return ActionState::default();
        };
        // SAFETY: there is a state for each action of each seat.
        unsafe { *shared(view).actions.add(index) }
    }

    /// How a seat's player is using every action.
    fn actions(&self, seat: usize) -> &[ActionState] {
        let view = self.view();
        let Some(first) = action_index(view, seat, ActionId(0)) else { return &[] };
        // SAFETY: there is a state for each action of each seat, and nothing writes while the view is borrowed.
        unsafe { slice::from_raw_parts(shared(view).actions.add(first), shared(view).action_count as usize) }
    }

    /// The forecast by which a networked game is being shown. The simulation never has one.
    fn forecast(&self) -> Option<&Forecast> {
        let address = shared(self.view()).reserved[Shared::FORECAST];
        // SAFETY: the host gives an address only for as long as it lends the view, and changes nothing there meanwhile.
        unsafe { std::ptr::with_exposed_provenance::<Forecast>(address).as_ref() }
    }

    /// Whether a seat's player is holding an action down.
    fn is_held(&self, seat: usize, action: ActionId) -> bool {
        self.action(seat, action).value != 0.0
    }

    /// Whether a seat's player pressed an action on this tick.
    fn is_pressed(&self, seat: usize, action: ActionId) -> bool {
        self.action(seat, action).presses != 0
    }

    /// The living object with this name.
    fn find(&self, name: &str) -> Option<Object> {
        reader(self.view()).find(name.into()).ok().filter(|&object| object != Object::NONE)
    }

    /// An object's name, which may be empty.
    fn name_of(&self, object: Object) -> String {
        reader(self.view()).name_of(object).unwrap_or_default().into()
    }

    /// Turns text into a name, and has the host remember the text.
    fn intern(&self, text: &str) -> Name {
        reader(self.view()).intern(text.into()).unwrap_or_default()
    }

    /// The text of a name that was interned or provided.
    fn text_of(&self, name: Name) -> &'static str {
        reader(self.view()).text_of(name).map_or("", |text| text.as_str())
    }

    /// Raises an event that only presentation and the trace hear.
    fn announce(&self, event: impl Into<Event>) {
        // The host warns of an event that it drops.
        let _ = reader(self.view()).announce(event.into());
    }

    /// How the mission stands.
    fn outcome(&self) -> Outcome {
        reader(self.view()).outcome().unwrap_or_default()
    }
}

impl ViewExt for View {
    #[inline]
    fn view(&self) -> &View {
        self
    }
}

/// What can be changed in the world.
pub trait WorldExt {
    #[doc(hidden)]
    fn world(&mut self) -> &mut World;

    /// An object's body, to change.
    #[inline]
    fn body_mut(&mut self, object: Object) -> Option<&mut Body> {
        let world = self.world();
        if !world.is_alive(object) {
            return None;
        }
        let shared = shared(world);
        // SAFETY: a living object's slot is in range, and the world is borrowed for this row alone.
        unsafe {
            *shared.writers.add(object.slot as usize) = (*shared.running).load(Relaxed) as u16;
            Some(&mut *shared.bodies.add(object.slot as usize))
        }
    }

    /// Puts an object somewhere at once, without passing through the space between.
    fn put(&mut self, object: Object, place: &Place) {
        if let Some(body) = self.body_mut(object) {
            let pose = place.abi();
            body.before = pose;
            body.pose = pose;
            body.next = pose;
        }
    }

    /// What each of an object's parts is doing, to change.
    fn parts_mut(&mut self, object: Object) -> &mut [PartState] {
        let world = self.world();
        let Figure { first_part, parts, .. } = world.figure(object);
        // SAFETY: the host gives each figure rows of its own, and the world is borrowed for them alone.
        unsafe { slice::from_raw_parts_mut(shared(world).parts.add(first_part as usize), parts as usize) }
    }

    /// Says how a seat's player is using an action, for the rest of this tick. An autopilot presses
    /// keys this way, and a plugin that has answered a press can keep it from later ones.
    fn set_action(&mut self, seat: usize, action: ActionId, state: ActionState) {
        let world = self.world();
        if let Some(index) = action_index(world, seat, action) {
            // SAFETY: there is a state for each action of each seat, and the world is borrowed for this change alone.
            unsafe { *shared(world).actions.add(index) = state }
        }
    }

    /// Draws from the game's shared generator: a number from 0 to [`Random::MAX`].
    fn draw(&mut self) -> u32 {
        // SAFETY: the world is borrowed for this change alone.
        let state = unsafe { &mut (*self.world().shared()).random };
        let mut random = Random(*state);
        let number = random.draw();
        *state = random.0;
        number
    }

    /// Makes an object, usable at once. The name may be empty.
    fn spawn(&mut self, name: &str, model: Option<&Model>, place: &Place) -> Result<Object> {
        writer(self.world()).spawn(name.into(), model.map_or(Name::NONE, |model| model.name), place.abi())
    }

    /// Removes an object at the end of the phase. One that is gone stays gone.
    fn remove(&mut self, object: Object) {
        let _ = writer(self.world()).remove(object);
    }

    /// Raises an event that everything hears.
    fn emit(&mut self, event: impl Into<Event>) {
        // The host warns of an event that it drops.
        let _ = writer(self.world()).emit(event.into());
    }

    /// Ends the mission after this tick. The reason, if it has a message, is shown to the player.
    fn end_mission(&mut self, outcome: Outcome, reason: Error) {
        let _ = writer(self.world()).end_mission(outcome, &reason);
    }
}

impl WorldExt for World {
    #[inline]
    fn world(&mut self) -> &mut World {
        self
    }
}
