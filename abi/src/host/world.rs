//! The world: objects, the host's own columns, and the two tokens that give access to them.
//!
//! Reading needs a [`View`] and writing needs a `&mut` [`World`]. A call to another plugin's
//! simulation takes the `&mut World` too, so no row can stay borrowed across it.

// The tokens wrap a pointer to memory that the host owns.
#![allow(unsafe_code)]

use super::model::{Model, Repeat};
use crate::{
    call::{Error, Link},
    data::{Event, Name, Object},
    space::{Pose, Vec3},
};
use abi_stable::{
    StableAbi,
    std_types::{ROption, RStr, RString},
};
use std::sync::atomic::AtomicU32;

/// The most objects that can exist at once.
pub const MAX_OBJECTS: u32 = 65_536;
/// The most seats that a game can have. A column of seats has this many rows, however many are played.
pub const SEATS: u32 = 8;
/// The rows that ABI 1.0 has for seats. Plugins and hosts that were built with it know no others.
pub const SEATS_OF_ABI_1_0: u32 = 4;

crate::flags! {
    /// The state of a part.
    PartFlags {
        /// It is not drawn.
        HIDDEN = 1,
        /// It is gone, with its attachments.
        REMOVED = 2,
        /// It is a sliding door, not drawn where it has slid out of its frame.
        CLIPPED = 4,
    }
}

crate::codes! {
    /// How a mission stands.
    Outcome {
        /// It is not over.
        RUNNING = 0,
        /// It is won.
        SUCCESS = 1,
        /// It is lost, or could not go on.
        FAILURE = 2,
    }
}

crate::plain! {
    /// Where an object is and how it moves.
    pub struct Body {
        /// Its pose on this tick. The host moves it a quarter step toward `next` on each.
        pub pose: Pose,
        /// Its pose on the coming step.
        pub next: Pose,
        /// Its pose on the tick before, from which the picture is interpolated.
        pub before: Pose,
        /// Units a step.
        pub velocity: Vec3,
    }

    /// Which model an object has. Only the host writes it.
    pub struct Figure {
        /// The model's name, or none.
        pub model: Name,
        /// The row of its first [`PartState`].
        pub first_part: u32,
        /// How many parts it has.
        pub parts: u32,
    }

    /// What one part of one object is doing.
    pub struct PartState {
        /// One more than the index of the track that poses it. Zero leaves it at rest.
        pub track: u32,
        /// What the track does at its ends.
        pub repeat: Repeat,
        /// Track units a step. A track played once zeroes it at either end.
        pub speed: f32,
        /// The track's time on this tick.
        pub time: f32,
        /// Its time on the coming step.
        pub next: f32,
        /// Its time on the tick before.
        pub before: f32,
        /// Its state.
        pub flags: PartFlags,
        /// Light masks exclude: a light that shares a bit with this does not reach the part.
        /// Zero leaves the choice to whatever draws it.
        pub light_mask: u32,
        /// Radians that it is turned by on top of all that: about its own Y, and then its own X.
        pub swivel: [f32; 2],
    }

    /// How one seat's player is using one action.
    pub struct ActionState {
        /// From -1 to 1. A release waits until a step has seen the press.
        pub value: f32,
        /// How many times it was pressed on this tick.
        pub presses: u32,
    }
}

/// The part of the world that plugins reach without a call. The host owns it.
#[repr(C)]
#[derive(StableAbi)]
pub struct Shared {
    /// The tick being run, or the last one run.
    pub tick: u32,
    /// The state of the game's shared random generator.
    pub random: u32,
    /// Rises whenever a look-up in the registry might give another answer.
    pub revision: u32,
    /// One more than the highest slot ever used.
    pub slots: u32,
    /// The number of actions that each seat has.
    pub action_count: u32,
    /// Each seat's actions in turn.
    pub actions: *mut ActionState,
    /// Each slot's generation.
    pub generations: *const u32,
    /// Each slot's body.
    pub bodies: *mut Body,
    /// For each slot, the plugin that last wrote its body in this phase, or zero.
    pub writers: *mut u16,
    /// The plugin that is running.
    pub running: *const AtomicU32,
    /// Each slot's figure.
    pub figures: *const Figure,
    /// The parts of every figure.
    pub parts: *mut PartState,
    /// [`Shared::SEAT_COUNT`], [`Shared::LOCAL_SEAT`] and [`Shared::FORECAST`]. The rest are zero until a later release
    /// gives them a use.
    pub reserved: [usize; 8],
}

impl Shared {
    /// The index in `reserved` of the number of seats that are played. A host of ABI 1.0 leaves it zero.
    pub const SEAT_COUNT: usize = 0;
    /// The index in `reserved` of the seat that is being shown. It is zero while the simulation runs.
    pub const LOCAL_SEAT: usize = 1;
    /// The index in `reserved` of the address of the [`Forecast`](crate::picture::forecast::Forecast) that is being
    /// shown. It is zero while the simulation runs.
    pub const FORECAST: usize = 2;
}

/// Permission to read the world. Every function that only looks at the game is given one.
#[repr(C)]
#[derive(StableAbi)]
pub struct View {
    shared: *mut Shared,
    reader: Link,
}

/// Permission to change the world. Only simulation is ever given one.
#[repr(C)]
#[derive(StableAbi)]
pub struct World {
    view: View,
    writer: Link,
}

impl View {
    /// The world's memory, for the SDK's glue.
    #[inline]
    pub fn shared(&self) -> *mut Shared {
        self.shared
    }

    /// A link to a [`WorldReader`].
    #[inline]
    pub fn reader(&self) -> Link {
        self.reader
    }
}

impl World {
    /// Makes the token.
    ///
    /// # Safety
    /// `shared` must outlive it, the links must be to a [`WorldReader`] and a [`WorldWriter`], and
    /// no row borrowed through another token may be in use while this one is.
    pub unsafe fn new(shared: *mut Shared, reader: Link, writer: Link) -> Self {
        Self { view: View { shared, reader }, writer }
    }

    /// A link to a [`WorldWriter`].
    pub fn writer(&mut self) -> Link {
        self.writer
    }
}

impl std::ops::Deref for World {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        &self.view
    }
}

crate::interface! {
    /// The host's functions that leave the simulation as it is.
    WorldReader, WorldReaderRef, world_reader_table = "world_reader" {
        /// The living object with this name, or none.
        fn find(name: RStr<'_>) -> Object;
        /// The name of an object that is alive or was removed on this tick. May be empty.
        fn name_of(object: Object) -> RString;
        /// Turns text into a name, and remembers the text.
        fn intern(text: RStr<'_>) -> Name;
        /// The text of a name that was interned or provided. Otherwise it is empty.
        fn text_of(name: Name) -> RStr<'static>;
        /// A model that has been loaded.
        fn model(name: Name) -> ROption<&'static Model>;
        /// Raises an event that only presentation and the trace hear.
        fn announce(event: Event) -> ();
        /// How the mission stands.
        fn outcome() -> Outcome;
    }
}

crate::interface! {
    /// The host's functions that change the simulation.
    WorldWriter, WorldWriterRef, world_writer_table = "world_writer" {
        /// Makes an object, usable at once. The name may be empty, and the model none.
        fn spawn(name: RStr<'_>, model: Name, pose: Pose) -> Object;
        /// Removes an object at the end of the phase.
        fn remove(object: Object) -> ();
        /// Raises an event that everything hears.
        fn emit(event: Event) -> ();
        /// Ends the mission after this tick. The first call counts. The reason may be empty.
        fn end_mission(outcome: Outcome, reason: &Error) -> ();
    }
}
