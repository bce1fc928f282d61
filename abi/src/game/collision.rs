//! Finding what is where. The answers are as of the last step's collisions.

use super::ship::Side;
use crate::{data::Object, host::world::View, space::Vec3};
use abi_stable::std_types::{ROption, RSlice, RVec};

/// The most of each sort that a [`Lookout`] watches.
pub const MOST_WATCHED: usize = 10;

crate::flags! {
    /// What a sweep passes through.
    Misses {
        /// Small ships that it starts inside.
        INSIDE = 1,
        /// All but the valid targets among the enemies of its side.
        BYSTANDERS = 2,
    }
}

crate::plain! {
    /// A ball that moves in a straight line, during the current step.
    pub struct Sweep {
        /// Where it is at the first time.
        pub from: Vec3,
        /// Where it is at the second.
        pub to: Vec3,
        /// The two times, in ticks.
        pub times: [f64; 2],
        /// Its radius, which may be zero.
        pub radius: f64,
        /// Objects that it passes through.
        pub ignores: [Object; 2],
        /// What else it does.
        pub misses: Misses,
        /// Whose side it is on.
        pub side: Side,
    }

    /// Where something touches a ship, or comes nearest to it.
    pub struct Contact {
        /// The ship.
        pub object: Object,
        /// The index of the sweep, in the list that was given.
        pub sweep: u32,
        /// The index of the part. A small ship is one sphere, whose part is 0.
        pub part: u32,
        /// The share of the sweep that came before it, or its distance from the middle of a search.
        pub along: f64,
        /// The point, in the ship's frame.
        pub at: Vec3,
        /// Which way the surface faces there, in the world's frame.
        pub normal: Vec3,
    }

    /// The column `lookout`: what a ship under orders might run into. Each list ends at the first none.
    pub struct Lookout {
        /// Capital ships that it is near to touching.
        pub capitals: [Object; MOST_WATCHED],
        /// Other ships that are due to pass close.
        pub others: [Object; MOST_WATCHED],
        /// If it is about to fly into a capital ship's hull, the way to turn. Otherwise it is zero.
        pub escape: Vec3,
    }

    /// The column `sortie.swerve`: how a small ship is being kept off hulls.
    pub struct Swerve {
        /// The most throttle that it may use while it swerves. Otherwise it is 0.
        pub safe_throttle: f32,
        /// 1 if it will be made to swerve in time, so that its pilot need only pick a way round.
        pub is_guarded: u32,
    }
}

crate::interface! {
    /// The ships as solid things, provided as `space`.
    Space, SpaceRef, space_table = "space" {
        /// The first contact of each sweep that has one, in order.
        fn sweep(view: &View, sweeps: RSlice<'_, Sweep>) -> RVec<Contact>;
        /// The nearest point of each ship that has one within a radius, in slot order.
        fn within(view: &View, centre: Vec3, radius: f64) -> RVec<Contact>;
        /// Up to `most` valid targets of one side, those with the nearest middles first. If some are near, far
        /// ones may be left out.
        fn nearest(view: &View, point: Vec3, side: Side, most: u32) -> RVec<Object>;
        /// How far a point is above the ground, or with no ground above the plane where Y is 0.
        fn altitude(view: &View, point: Vec3) -> f64;
        /// As `nearest`, among all the sides that `side` fights. With none, the caller asks `nearest` for each.
        fn nearest_enemies(view: &View, point: Vec3, side: Side, most: u32) -> ROption<RVec<Object>> = ROption::RNone;
    }
}
