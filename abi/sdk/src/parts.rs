//! A model's parts: finding them by role, where they are, and playing their tracks.

use crate::{
    math::{Place, ToNalgebra, about_x, about_y, between},
    world::{Ticks, ViewExt, WorldExt},
};
use sortie_abi::{
    data::{Name, Object},
    host::{
        model::{Attachment, Model, Part, Repeat, Track},
        world::{PartFlags, PartState, View, World},
    },
    space::TICKS_PER_STEP,
};

/// Which moment's place is wanted.
#[derive(Clone, Copy, Debug)]
pub enum When {
    /// This tick.
    Now,
    /// The coming step.
    Next,
    /// A share of the way from the tick before to this one, as a frame's `blend` is.
    Drawn(f64),
}

/// The index of the part with this role, such as `gate3.lower_door`.
pub fn find_part(model: &Model, role: &str) -> Option<usize> {
    model.parts.iter().position(|part| part.name.eq_ignore_ascii_case(role))
}

/// A track's length in track units.
pub fn length(track: &Track) -> f32 {
    track.keys.last().map_or(0.0, |key| key.time as f32)
}

/// The indices of the parts that a pattern names: a role, or the start of some followed by `*`, which
/// stands for a number.
pub fn find_parts<'a>(model: &'a Model, pattern: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_named = move |name: &str| match pattern.strip_suffix('*') {
        Some(start) => name.trim_end_matches(|letter: char| letter.is_ascii_digit()).eq_ignore_ascii_case(start),
        None => name.eq_ignore_ascii_case(pattern),
    };
    (0..model.parts.len()).filter(move |&index| is_named(&model.parts[index].name))
}

/// A part, and then each that it hangs from.
pub fn lineage(model: &Model, part: usize) -> impl Iterator<Item = usize> {
    let parts = std::iter::successors(Some(part), |&part| Some(model.parts.get(part)?.parent as usize));
    parts.take_while(|&part| part < model.parts.len())
}

/// A part's place in its parent's frame.
pub fn local_place(part: &Part, state: &PartState, when: When) -> Place {
    let played = played_place(part, state, when);
    if state.swivel == [0.0; 2] {
        return played;
    }
    let [yaw, pitch] = state.swivel.map(f64::from);
    played * about_y(yaw) * about_x(pitch)
}

/// The track that a part is playing. `PartState::track` counts from 1, and 0 is none.
fn playing_track<'a>(part: &'a Part, state: &PartState) -> Option<&'a Track> {
    let index = (state.track as usize).checked_sub(1)?;
    part.tracks.get(index)
}

/// Where a part's track has put it, before any swivel.
fn played_place(part: &Part, state: &PartState, when: When) -> Place {
    let Some(track) = playing_track(part, state) else { return part.rest.na() };
    let mut time = f64::from(match when {
        When::Now => state.time,
        When::Next => state.next,
        When::Drawn(blend) => state.before + (state.time - state.before) * blend as f32,
    });
    if state.repeat == Repeat::LOOP {
        time = time.rem_euclid(f64::from(length(track)).max(1e-9));
    }
    let passed = track.keys.partition_point(|key| key.time <= time);
    let key_before = track.keys[..passed].last();
    let key_after = track.keys.get(passed);
    match (key_before, key_after) {
        (Some(from), Some(to)) => {
            let share = (time - from.time) / (to.time - from.time);
            between(&from.pose.na(), &to.pose.na(), share)
        }
        (Some(key), None) | (None, Some(key)) => key.pose.na(),
        (None, None) => part.rest.na(),
    }
}

/// A part's place in its model's frame. With no `states`, every part is at rest.
pub fn place_in_model(model: &Model, states: &[PartState], mut index: usize, when: When) -> Place {
    let mut place = Place::identity();
    // The host refuses a model whose parts hang in a ring.
    while let Some(part) = model.parts.get(index) {
        let in_parent = match states.get(index) {
            Some(state) => local_place(part, state, when),
            None => part.rest.na(),
        };
        place = in_parent * place;
        index = part.parent as usize;
    }
    place
}

/// Where objects and their parts are.
pub trait PartsExt: ViewExt {
    /// An object's place at some moment.
    #[inline]
    fn place_at(&self, object: Object, when: When) -> Place {
        let Some(body) = self.body(object) else { return Place::identity() };
        match when {
            When::Now => body.pose.na(),
            When::Next => body.next.na(),
            When::Drawn(blend) => between(&body.before.na(), &body.pose.na(), blend),
        }
    }

    /// Where an object will be on the next step if it keeps its velocity. It is for an order, which runs before any
    /// ship has been moved.
    fn place_ahead(&self, object: Object) -> Place {
        let mut place = self.place(object);
        place.translation.vector += self.velocity(object);
        place
    }

    /// The index of an object's part with this role.
    fn part(&self, object: Object, role: &str) -> Option<usize> {
        find_part(self.model(object)?, role)
    }

    /// A part's place in the world.
    fn part_place(&self, object: Object, part: usize, when: When) -> Place {
        let root = self.place_at(object, when);
        let Some(model) = self.model(object) else { return root };
        root * place_in_model(model, self.parts(object), part, when)
    }

    /// An object's attachments of one kind, in order, without those on removed parts.
    fn attachments(&self, object: Object, kind: Name) -> impl Iterator<Item = &'static Attachment> {
        let parts = self.parts(object);
        let all = self.model(object).map_or(&[][..], |model| &model.attachments);
        all.iter().filter(move |found| found.kind == kind && !parts[found.part as usize].flags.has(PartFlags::REMOVED))
    }

    /// An attachment's place in the world.
    fn attachment_place(&self, object: Object, attachment: &Attachment, when: When) -> Place {
        self.part_place(object, attachment.part as usize, when) * attachment.pose.na()
    }
}

impl PartsExt for View {}

/// A request to play a track.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    track: Name,
    speed: f32,
    from_start: bool,
    repeat: Option<Repeat>,
}

impl Play {
    /// Plays a track from time 0, at a speed in track units a step.
    pub const fn from_start(track: &str, speed: f32) -> Self {
        Self { track: Name::new(track), speed, from_start: true, repeat: None }
    }

    /// Plays a track from where the part is now.
    pub const fn onward(track: &str, speed: f32) -> Self {
        Self { from_start: false, ..Self::from_start(track, speed) }
    }

    /// Says what happens at the ends, in place of the track's own way.
    pub const fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat: Some(repeat), ..self }
    }

    /// Starts it on every part that has the track, at the speed that plays all of that in this long. Its own speed
    /// only says which way: forward, or if it is negative backward.
    pub fn on_all(self, world: &mut World, object: Object, lasting: Ticks) {
        let Some(model) = world.model(object) else { return };
        let steps = lasting.0.max(1) as f32 / TICKS_PER_STEP as f32;
        for (index, part) in model.parts.iter().enumerate() {
            if let Some(track) = part.tracks.iter().find(|track| track.name == self.track) {
                Self { speed: (length(track) / steps).copysign(self.speed), ..self }.on(world, object, index);
            }
        }
    }

    /// Starts it on a part. A part without the track stays as it is.
    pub fn on(self, world: &mut World, object: Object, part: usize) {
        let Some(model) = world.model(object) else { return };
        let Some(Part { tracks, .. }) = model.parts.get(part) else { return };
        let Some(index) = tracks.iter().position(|track| track.name == self.track) else { return };
        let state = &mut world.parts_mut(object)[part];
        let track_number = index as u32 + 1;
        if self.from_start || state.track != track_number {
            state.before = 0.0;
            state.time = 0.0;
            state.next = 0.0;
        }
        state.track = track_number;
        state.speed = self.speed;
        state.repeat = self.repeat.unwrap_or(tracks[index].repeat);
    }
}
